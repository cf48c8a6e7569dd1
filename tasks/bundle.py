"""Gathers the trained parts into one self-contained model."""

from collections import defaultdict

import numpy as np

from extabs.tasks import tables
from extabs.tasks.models import MODEL, settings_of
from extabs.tasks.split import profile
from extabs.tasks.stage import Stage, Work
from extabs_core.evaluation.rouge import Rouge, rouge
from extabs_core.hashing import digest_of
from extabs_core.settings.base import Group
from extabs_core.settings.corpus import TextSettings
from extabs_core.settings.models import (
    AbstractorSettings,
    BackTranslationSettings,
    Budget,
    ExtractorSettings,
    GenerationSettings,
)
from extabs_core.store.output import Output
from extabs_core.summarizing import bundle
from extabs_core.summarizing.bundle import Bundle, TrainedMethod
from extabs_core.summarizing.card import model_card

SYSTEMS: dict[str, TrainedMethod] = {"extracts": "extract", "abstracts": "abstract"}
"""The method behind each input that holds summaries."""


class Usage(Group):
    """The settings that a bundle is used with, beside those of its models."""

    text: TextSettings
    extract: Budget
    generation: GenerationSettings


def build(work: Work[Usage], out: Output) -> None:
    described = _describe(work)
    for part in work.inputs.keys() & {bundle.EXTRACTOR, bundle.ABSTRACTOR}:
        work.store.fetch(work.inputs[part], out.folder / part, MODEL)
    if described.abstractor.condition == "back-translated-extract" and "abstracts" in work.inputs:
        _add_translators(work, out)
    out.path(bundle.BUNDLE_FILE).write_bytes(described.to_bytes())
    out.path(bundle.CARD_FILE).write_text(model_card(described), "utf-8")
    splits = work.store.rows(work.inputs["splits"], "splits")
    seen = (row for row in splits if row["split"] in {"train", "tune"})
    out.write_table(bundle.SEEN_PAPERS, tables.SPLITS, seen)


def _describe(work: Work[Usage]) -> Bundle:
    inputs, validation = work.inputs, _validation(work)
    parts = [
        inputs[name].digest for name in (bundle.EXTRACTOR, bundle.ABSTRACTOR) if name in inputs
    ]
    default = max(validation, key=lambda method: validation[method].overall)
    return Bundle(
        identity=digest_of([parts, work.settings.model_dump(exclude_defaults=True)])[:16],
        protocol=work.recipe.protocol,
        default_method=default,
        extractor=settings_of(work, bundle.EXTRACTOR, ExtractorSettings),
        abstractor=settings_of(work, bundle.ABSTRACTOR, AbstractorSettings)
        if bundle.ABSTRACTOR in inputs
        else AbstractorSettings(),
        **dict(work.settings),
        validation={method: scores._asdict() for method, scores in validation.items()},
        corpus=profile(inputs["papers"], inputs["splits"]),
    )


def _validation(work: Work[Usage]) -> dict[TrainedMethod, Rouge]:
    scores = defaultdict(list)
    for paper, rows in tables.Corpus(work.store, work.inputs).papers("tune"):
        for table, method in SYSTEMS.items():
            if table in rows:
                scores[method].append(rouge(rows[table]["summary"], paper.abstract))
    return {m: Rouge(*np.mean(sorted(s), axis=0).round(4).tolist()) for m, s in scores.items()}


def _add_translators(work: Work[Usage], out: Output) -> None:
    from transformers import AutoModelForSeq2SeqLM

    from extabs_core.training.pretrained import Pretrained

    settings = settings_of(work, "paraphrases", BackTranslationSettings)
    names = {bundle.TO_GERMAN: settings.to_german, bundle.TO_ENGLISH: settings.to_english}
    for folder, name in names.items():
        translator = Pretrained(name, work.inputs["paraphrases"].inputs[name])
        translator.copy_to(out.folder / folder, AutoModelForSeq2SeqLM)


BUNDLE = Stage("bundle", 1, Usage, build)
