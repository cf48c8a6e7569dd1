"""The DAG that trains a summarizer, from a source to its scores."""

from collections.abc import Iterator

from extabs.tasks.back_translate import BACK_TRANSLATE
from extabs.tasks.bundle import BUNDLE, Usage
from extabs.tasks.clean import CLEAN, Cleaning
from extabs.tasks.evaluate import EVALUATE
from extabs.tasks.extract import EXTRACT, Extraction
from extabs.tasks.generate import GENERATE
from extabs.tasks.label import LABEL
from extabs.tasks.scan import SCAN, Source
from extabs.tasks.split import SPLIT
from extabs.tasks.train_abstractor import TRAIN_ABSTRACTOR
from extabs.tasks.train_extractor import TRAIN_EXTRACTOR
from extabs.tasks.walker import Walker
from extabs_core.settings.pipeline import Settings
from extabs_core.store.manifest import Ref


def pipeline(run: Walker, source: Source, s: Settings) -> Iterator[tuple[str, Ref]]:
    """Yields after each stage, so that the caller can look at it, or stop."""
    yield "clean", (papers := run(CLEAN, Cleaning(**dict(s.clean)), source=run(SCAN, source)))
    yield "split", (splits := run(SPLIT, s.split, papers=papers))
    yield "label", (labels := run(LABEL, s.label, papers=papers))
    corpus = {"papers": papers, "splits": splits}

    extractor = run(TRAIN_EXTRACTOR, s.extractor, **corpus, labels=labels)
    yield "train-extractor", extractor
    models, written = {"extractor": extractor}, {}
    extraction = Extraction(**dict(s.extract), every_paper=s.rewrites_extracts)
    written["extracts"] = run(EXTRACT, extraction, **corpus, extractor=extractor)
    yield "extract", written["extracts"]

    if s.back_translates:
        written["paraphrases"] = run(BACK_TRANSLATE, s.back_translation, **corpus, **written)
        yield "back-translate", written["paraphrases"]
    if s.abstractor.kind != "none":
        reading = {**corpus, **written} if s.rewrites_extracts else corpus
        models["abstractor"] = run(TRAIN_ABSTRACTOR, s.abstractor, **reading)
        yield "train-abstractor", models["abstractor"]
        written["abstracts"] = run(
            GENERATE, s.generation, **reading, abstractor=models["abstractor"]
        )
        yield "generate", written["abstracts"]

    usage = Usage(text=s.clean.text, extract=s.extract, generation=s.generation)
    yield "bundle", run(BUNDLE, usage, **corpus, **models, **written)
    yield "evaluate", run(EVALUATE, s.evaluation, **corpus, **models, **written, labels=labels)
