"""Ridge regression on TF-IDF, which needs far fewer papers than a GRU does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.preprocessing import normalize

from extabs_core.arrays import Floats, Ints

_PENALTIES = (0.03, 0.1, 0.3, 1.0, 3.0)
_WEIGHTS = "words.parquet"


def count_words(texts: Iterable[str]) -> list[sparse.csr_matrix]:
    """A row for each text, with a column for each hashed word."""
    return list(HashingVectorizer(alternate_sign=False, norm=None).transform(texts))


@dataclass(frozen=True)
class TfIdf:
    words: Ints
    idf: Floats
    weights: Floats
    intercept: float

    def predict(self, papers: Sequence[sparse.csr_matrix]) -> Floats:
        values: Floats = _vectors(papers, self.words, self.idf) @ self.weights + self.intercept
        return values

    def save(self, folder: Path) -> None:
        columns = {"word": self.words, "idf": self.idf, "weight": self.weights}
        table = pa.table(columns, metadata={"intercept": repr(self.intercept)})
        pq.write_table(table, folder / _WEIGHTS, compression="zstd")


def load(folder: Path) -> TfIdf:
    table = pq.read_table(folder / _WEIGHTS)
    words, idf, weights = (column.to_numpy() for column in table)
    return TfIdf(words, idf, weights, float(table.schema.metadata[b"intercept"]))


def fit(papers: Sequence[sparse.csr_matrix], values: Floats, seed: int) -> TfIdf:
    """The penalty is chosen by a cross-validation within `papers`."""
    words, holders = np.unique(np.concatenate([one.indices for one in papers]), return_counts=True)
    is_shared = holders >= min(2, holders.max())
    words, idf = words[is_shared], 1 + np.log((1 + len(papers)) / (1 + holders[is_shared]))
    search = GridSearchCV(
        Ridge(solver="sparse_cg"),
        {"alpha": _PENALTIES},
        scoring="neg_mean_squared_error",
        cv=KFold(4, shuffle=True, random_state=seed),
    )
    ridge = search.fit(_vectors(papers, words, idf), values).best_estimator_
    return TfIdf(words, idf, ridge.coef_, float(ridge.intercept_))


def _vectors(papers: Sequence[sparse.csr_matrix], words: Ints, idf: Floats) -> sparse.csr_matrix:
    counts = sparse.vstack(papers, format="csr")[:, words]
    counts.data = (1 + np.log(counts.data)) * idf[counts.indices]
    return normalize(counts)
