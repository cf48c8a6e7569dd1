"""Ridge regression on TF-IDF, which needs far fewer papers than a GRU does."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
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
_WORD_COLUMNS = 2**20
_YEAR = r"\b(?:19|20)\d\d\b"
_WEIGHT_OF_YEARS = 0.3


def count_words(texts: Collection[str], *, cited_years: bool = False) -> list[sparse.csr_matrix]:
    """A row for each text, with a column for each hashed word, and then for each year."""
    counter = partial(HashingVectorizer, n_features=_WORD_COLUMNS, alternate_sign=False, norm=None)
    counters = [counter(), *([counter(token_pattern=_YEAR)] if cited_years else [])]
    return list(sparse.hstack([one.transform(texts) for one in counters], format="csr"))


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
    is_year = words >= _WORD_COLUMNS
    if not is_year.any():
        return normalize(counts)
    # The years that a paper cites date it, but would be lost among its thousand other words.
    halves = [normalize(counts[:, ~is_year]), _WEIGHT_OF_YEARS * normalize(counts[:, is_year])]
    return sparse.hstack(halves, format="csr")
