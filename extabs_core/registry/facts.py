"""What a model was made from, and how it scored.

A bundle names its inputs only by digest, and `gc` frees them. So the history keeps these facts.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from extabs_core.evaluation.results import read_results
from extabs_core.hashing import digest_of
from extabs_core.settings.pipeline import Settings
from extabs_core.store.manifest import Manifest
from extabs_core.store.record import DamagedError, Value
from extabs_core.store.runs import Run
from extabs_core.store.store import Store
from extabs_core.summarizing.bundle import Bundle, CorpusProfile, read_bundle

_MEASURES = ("rouge1", "rouge2", "rougeL", "rougeLsum")
_GROUP_OF_STAGE = {
    "clean": "clean",
    "split": "split",
    "label": "label",
    "train-extractor": "extractor",
    "extract": "extract",
    "back-translate": "back_translation",
    "train-abstractor": "abstractor",
    "generate": "generation",
}


class Facts(Value):
    origin: str
    """The same for two trainings of the same code, settings and data, even if they differ."""
    source: str | None
    data: str
    """A digest of the cleaned papers and their splits."""
    corpus: CorpusProfile
    settings: dict[str, Any]
    """Those that are not at their default, by the names that `--set` takes."""
    pretrained: dict[str, str]
    """The commit of each pretrained model."""
    default_method: str
    validation: dict[str, dict[str, float]]
    test: dict[str, dict[str, float]]

    def flat(self) -> dict[str, Any]:
        """Every fact by a dotted name, with the settings that are at their default too."""
        facts = self.model_dump(exclude={"origin", "settings"})
        return dict(flattened({**facts, "settings": _default_settings() | self.settings}))


def facts_of(store: Store, model: Manifest, run: Run | None) -> Facts:
    """`run` is one that used the model. Without it, only what the bundle holds is known."""
    bundle, stages = read_bundle(store, model), _stages_of(store, run)
    training = {stage: one for stage, one in stages.items() if stage in _GROUP_OF_STAGE}
    data = digest_of([model.inputs["papers"], model.inputs["splits"]])[:16]
    settings, pretrained = _settings(bundle, training), _pretrained(training)
    versions = {stage: manifest.version for stage, manifest in training.items()}
    return Facts(
        origin=digest_of([data, settings, pretrained, versions])[:16],
        source=run.source if run else None,
        data=data,
        corpus=bundle.corpus,
        settings=settings,
        pretrained=pretrained,
        default_method=bundle.default_method,
        validation={str(method): scores for method, scores in bundle.validation.items()},
        test=_test_scores(store, stages["evaluate"]) if "evaluate" in stages else {},
    )


def differences(first: Facts, second: Facts) -> dict[str, tuple[Any, Any]]:
    before, after = first.flat(), second.flat()
    pairs = {name: (before.get(name), after.get(name)) for name in before | after}
    return {name: (old, new) for name, (old, new) in pairs.items() if old != new}


def flattened(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def _stages_of(store: Store, run: Run | None) -> dict[str, Manifest]:
    """What each of the run's stages ended with, as far as it is still there."""
    urls = [stage.url for stage in run.stages if stage.url] if run else []
    manifests = {}
    for ref in run.uses if run else ():
        if any(url.endswith(ref.path) for url in urls):  # The store may have been moved.
            with suppress(DamagedError):
                manifest = store.manifest(ref)
                manifests[manifest.stage] = manifest
    return manifests


def _settings(bundle: Bundle, training: Mapping[str, Manifest]) -> dict[str, Any]:
    held = bundle.model_dump(mode="json")
    groups = {
        "clean": {"text": held["text"]},
        **{group: held[group] for group in _GROUP_OF_STAGE.values() if group in held},
        **{_GROUP_OF_STAGE[stage]: manifest.settings for stage, manifest in training.items()},
    }
    used, defaults = dict(flattened(groups)), sorted(_default_settings().items())
    return {name: used[name] for name, default in defaults if used.get(name, default) != default}


def _default_settings() -> dict[str, Any]:
    return dict(flattened(Settings().model_dump(mode="json")))


def _pretrained(training: Mapping[str, Manifest]) -> dict[str, str]:
    """A stage's inputs that are not tables are named by one of its settings, or by a hub's name."""
    return {
        name: commit
        for _, manifest in sorted(training.items())
        for name, commit in manifest.inputs.items()
        if "/" in name or name in manifest.settings.values()
    }


def _test_scores(store: Store, evaluation: Manifest) -> dict[str, dict[str, float]]:
    scores = read_results(store, evaluation).scores
    return {
        system: {measure: getattr(scores[system], measure) for measure in _MEASURES}
        for system in ("extract", "abstract")
        if system in scores
    }
