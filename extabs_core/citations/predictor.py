"""A stored predictor: self-contained, and applied the way that it was trained."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from extabs_core.citations.inputs import Input
from extabs_core.citations.learners import Fitted, Learner
from extabs_core.citations.measures import to_values
from extabs_core.corpus.cleaning import clean_paper
from extabs_core.corpus.paper import Paper
from extabs_core.document import Document, Reject
from extabs_core.errors import InputError, UnreadableError, require_transformers
from extabs_core.registry.lookup import open_folder
from extabs_core.settings.base import Group
from extabs_core.settings.corpus import TextSettings
from extabs_core.store.record import Record, if_damaged

STAGE = "train-predictor"
PREDICTOR_FILE = "predictor.json"
ENCODER = "encoder"


class Design(Group):
    learner: Learner
    input: Input
    text: TextSettings
    column: str
    chunk_tokens: int


class Description(Record):
    design: Design
    papers: int
    """How many it learnt from."""


class Prediction(NamedTuple):
    article_id: str
    column: str
    value: float


class Predictor:
    def __init__(self, folder: Path, device: str = "auto") -> None:
        described = Description.from_bytes((folder / PREDICTOR_FILE).read_bytes(), str(folder))
        self.design = described.design
        self._features, self._model = _parts(folder, self.design, device)

    def __call__(self, document: Document) -> Prediction | Reject:
        reads = self.design.input
        try:
            cleaned = clean_paper(document, self.design.text, for_training=False)
        except UnreadableError as error:
            return Reject(document.id, error.reason, error.detail)
        paper = Paper(document.id, document.id, *cleaned)
        if not (text := reads.text(paper, reads.picks(paper))):
            return Reject(document.id, "no abstract", "This predictor reads only the abstract.")
        (value,) = to_values(self._model.predict(self._features([text])))
        return Prediction(document.id, self.design.column, round(float(value), 4))


@if_damaged("It was not used. Run the study again, which rebuilds it.")
def load_predictor(url: str) -> Predictor:
    if not (found := open_folder(url, STAGE, "predictor")):
        raise InputError(f"'{url}' is no predictor's folder. `extabs study citations` prints one.")
    holder, manifest = found
    return Predictor(holder.local_copy(manifest))


def _parts(
    folder: Path, design: Design, device: str
) -> tuple[Callable[[list[str]], Sequence[Any]], Fitted]:
    if design.learner.kind == "tf-idf":
        from extabs_core.citations import tfidf

        count = partial(tfidf.count_words, cited_years=design.learner.cited_years)
        return count, tfidf.load(folder)
    require_transformers()
    from extabs_core.citations import schubert
    from extabs_core.citations.chunks import ChunkEncoder
    from extabs_core.training.pretrained import Pretrained

    encoder = ChunkEncoder(Pretrained.saved(folder / ENCODER), design.chunk_tokens, device)
    model = schubert.load(folder, design.learner.gru)
    return lambda texts: [chunks.vectors for chunks in encoder(texts)], model
