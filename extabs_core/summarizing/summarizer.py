"""The one inference path, for the command line, the Python API and the flows."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast, get_args

from extabs_core.abstractors.material import Material, material_of
from extabs_core.corpus.paper import Body
from extabs_core.errors import InputError, require_transformers
from extabs_core.extractors.base import Extractor
from extabs_core.extractors.kinds import KINDS
from extabs_core.extractors.selection import Extract, extract
from extabs_core.extractors.untrained import UNTRAINED
from extabs_core.settings.corpus import TextSettings
from extabs_core.settings.models import Budget
from extabs_core.summarizing import bundle
from extabs_core.summarizing.bundle import BUNDLE_FILE, Bundle
from extabs_core.summarizing.summary import Method, Summary, evidence_at, find_sources

if TYPE_CHECKING:
    from extabs_core.abstractors.abstractor import Abstractor
    from extabs_core.abstractors.back_translation import BackTranslator


class Model:
    """A trained summarizer in a local folder. Its parts load when they are first needed."""

    def __init__(self, folder: Path, *, name: str | None = None, device: str = "auto") -> None:
        self.name = name or str(folder)
        self._folder, self._device = folder, device
        self.bundle = Bundle.from_bytes((folder / BUNDLE_FILE).read_bytes(), self.name)
        if self.bundle.protocol != "reference-free":
            raise InputError(
                f"{self.name} is reference-guided: it needs a paper's true abstract, so it cannot "
                "summarize one. Train with extractor.kind=trees or encoder."
            )

    def extracts(self, bodies: Sequence[Body], budget: Budget) -> list[Extract]:
        budget = self.bundle.extract if budget == Budget() else budget
        views = self._extractor.assess(bodies)
        return [extract(body, view, budget) for body, view in zip(bodies, views, strict=True)]

    def abstracts(self, bodies: Sequence[Body], budget: Budget) -> list[list[str]]:
        return self._abstractor.write(self.materials(bodies), budget, Counter())

    def materials(self, bodies: Sequence[Body]) -> list[Material]:
        if not self.bundle.abstractor.reads_extract:
            return [Material(body) for body in bodies]
        views = self._extractor.assess(bodies)
        extracts = [
            extract(body, view, self.bundle.extract)
            for body, view in zip(bodies, views, strict=True)
        ]
        paraphrases: Sequence[list[str] | None] = [None] * len(bodies)
        if self.bundle.abstractor.condition == "back-translated-extract":
            paraphrases = self._back_translator([one.sentences for one in extracts])
        return list(map(material_of, bodies, views, extracts, paraphrases))

    @cached_property
    def _extractor(self) -> Extractor:
        settings = self.bundle.extractor
        code = KINDS[settings.kind].code()
        return cast(Extractor, code.load(self._folder / bundle.EXTRACTOR, settings, self._device))

    @cached_property
    def _abstractor(self) -> "Abstractor":
        require_transformers()
        from extabs_core.abstractors.abstractor import Abstractor

        settings, generation = self.bundle.abstractor, self.bundle.generation
        return Abstractor(self._folder / bundle.ABSTRACTOR, settings, generation, self._device)

    @cached_property
    def _back_translator(self) -> "BackTranslator":
        from extabs_core.abstractors.back_translation import BackTranslator
        from extabs_core.training.pretrained import Pretrained

        there, back = (self._folder / name for name in (bundle.TO_GERMAN, bundle.TO_ENGLISH))
        return BackTranslator(Pretrained.saved(there), Pretrained.saved(back), self._device)


class Summarizer:
    """One method, with its model if it needs one, and one budget."""

    def __init__(self, model: Model | None, method: str | None, budget: Budget) -> None:
        self.method = _resolved(method, model)
        self.model = None if self.method in UNTRAINED else model
        self.text = self.model.bundle.text if self.model else TextSettings()
        self._budget = budget

    def __call__(self, ids: Sequence[str], bodies: Sequence[Body]) -> list[Summary]:
        name = self.model.name if self.model else None
        return [
            Summary(id_, name, self.method, sentences, [evidence_at(body, one) for one in sources])
            for id_, body, (sentences, sources) in zip(ids, bodies, self._run(bodies), strict=True)
        ]

    def _run(self, bodies: Sequence[Body]) -> list[tuple[list[str], list[list[int]]]]:
        if self.model is None:
            extracts = [UNTRAINED[self.method](body, self._budget) for body in bodies]
        elif self.method == "extract":
            extracts = self.model.extracts(bodies, self._budget)
        else:
            written = self.model.abstracts(bodies, self._budget)
            return list(zip(written, map(find_sources, bodies, written), strict=True))
        return [(one.sentences, [[place] for place in one.picks]) for one in extracts]


def _resolved(method: str | None, model: Model | None) -> Method:
    if method not in (None, *get_args(Method)):
        raise InputError(
            f"There is no method '{method}'. Choose from {', '.join(get_args(Method))}."
        )
    if method == "abstract" and (model is None or model.bundle.abstractor.kind == "none"):
        has = f"{model.name} has none" if model else "there is no model"
        raise InputError(
            f"The method 'abstract' needs an abstractor, and {has}. Train one with --preset cpu."
        )
    if model is None and method in (None, "extract"):
        return "salience"
    return cast(Method, method or (model and model.bundle.default_method))
