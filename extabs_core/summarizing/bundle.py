"""A bundle's own description: all that is needed, beside the weights, to use it and to judge it."""

from typing import Literal

from extabs_core.settings.corpus import TextSettings
from extabs_core.settings.models import (
    AbstractorSettings,
    Budget,
    ExtractorSettings,
    GenerationSettings,
)
from extabs_core.store.manifest import Manifest, Protocol
from extabs_core.store.record import Record, Value
from extabs_core.store.store import Store

BUNDLE_FILE = "bundle.json"
CARD_FILE = "README.md"
SEEN_PAPERS = "seen-papers"
"""The table of the papers that it trained or tuned on."""
EXTRACTOR, ABSTRACTOR, TO_GERMAN, TO_ENGLISH = "extractor", "abstractor", "to-german", "to-english"
"""The folders of a bundle."""

TrainedMethod = Literal["extract", "abstract"]


class CorpusProfile(Value):
    papers: int
    training_papers: int
    rejected_share: float
    body_words: float
    """The median, as is the next."""
    abstract_words: float


class Bundle(Record):
    identity: str
    """The same for two bundles that write the same summaries."""
    protocol: Protocol
    default_method: TrainedMethod
    text: TextSettings
    extractor: ExtractorSettings
    extract: Budget
    abstractor: AbstractorSettings
    generation: GenerationSettings
    validation: dict[TrainedMethod, dict[str, float]]
    """Each method's ROUGE on the tuning half of validation."""
    corpus: CorpusProfile


def read_bundle(store: Store, manifest: Manifest) -> Bundle:
    return Bundle.from_bytes(store.read(manifest, BUNDLE_FILE), store.backend.url_of(manifest.path))
