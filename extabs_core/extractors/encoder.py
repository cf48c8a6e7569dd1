"""The reference-free transformer: it reads the trees' shortlist, and corrects their expectation.

For each word and word pair it learns what to add to the trees' log-odds that the abstract holds it.
That is a thousand labels a paper where sentence labels give forty, and the encoder spends nothing
on what the trees already know.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit
from transformers import AutoModelForTokenClassification, PreTrainedModel

from extabs_core.arrays import Bools, Floats, Ints
from extabs_core.corpus.paper import Body, Paper
from extabs_core.extractors import trees
from extabs_core.extractors.base import Assessment, Lesson, Lessons
from extabs_core.extractors.coverage import Expectation
from extabs_core.extractors.tuning import encoder_task
from extabs_core.extractors.windows import Window, Windows
from extabs_core.settings.models import ExtractorSettings
from extabs_core.text.terms import positions_in, unigrams
from extabs_core.training.batching import IGNORED, Example, predict_logits
from extabs_core.training.context import Context
from extabs_core.training.fine_tuning import fine_tune
from extabs_core.training.hardware import pick_device
from extabs_core.training.pretrained import Pretrained

_TREES_ALONE = (1.0, 0.0, 0.0, 0.0)
_MOST_BLENDING_PAPERS = 500


@dataclass(frozen=True)
class Encoder:
    trees: trees.Trees
    model: PreTrainedModel
    windows: Windows
    blend: Sequence[float] = _TREES_ALONE
    """The weights of the trees' log-odds, the mean and the highest correction, and a constant."""

    def assess(self, bodies: Sequence[Body]) -> list[Assessment]:
        views = self.trees.assess(bodies)
        chances = (expit(opinions @ self.blend) for opinions in self.opinions(bodies, views))
        return [
            replace(view, expectation=replace(_expected(view), chance=chance.astype(np.float32)))
            for view, chance in zip(views, chances, strict=True)
        ]

    def opinions(self, bodies: Sequence[Body], views: Sequence[Assessment]) -> Iterator[Floats]:
        """For each paper, what `blend` weighs: one row a gram."""
        papers = list(map(self.windows.of, bodies, views))
        examples = [{"input_ids": window.ids} for paper in papers for window in paper]
        logits = iter(predict_logits(self.model, examples))
        for paper, view in zip(papers, views, strict=True):
            corrections = [next(logits)[: len(window.ids)].numpy() for window in paper]
            grams = np.concatenate([window.grams for window in paper])
            yield _pooled(_expected(view), grams.ravel(), np.concatenate(corrections).ravel())


def train(
    lessons: Lessons, settings: ExtractorSettings, folder: Path, context: Context
) -> dict[str, Assessment]:
    task, tokenizer = encoder_task(AutoModelForTokenClassification, settings, context, outputs=2)
    held_out = trees.train(lessons, settings, folder / "trees", context)
    windows = Windows(tokenizer, settings.max_tokens, settings.trees.shortlist)
    labelled = partial(_labelled, trees.load(folder / "trees", settings), held_out, windows)
    fine_tune(
        task,
        train=labelled(lessons.train()),
        tune=labelled(lessons.tune()),
        settings=settings.training,
        folder=folder / "encoder",
        context=context,
    )
    tokenizer.save_pretrained(folder / "encoder")
    tuning = sorted((paper for paper, _ in lessons.tune()), key=lambda paper: paper.id)
    blend = _fit_blend(
        _load(folder, settings, context.device), islice(tuning, _MOST_BLENDING_PAPERS)
    )
    (folder / "blend.json").write_text(json.dumps(blend))
    return held_out


def load(folder: Path, settings: ExtractorSettings, device: str) -> Encoder:
    blend = json.loads((folder / "blend.json").read_text())
    return replace(_load(folder, settings, device), blend=blend)


def _load(folder: Path, settings: ExtractorSettings, device: str) -> Encoder:
    tokenizer = Pretrained.saved(folder / "encoder").tokenizer()
    return Encoder(
        trees.load(folder / "trees", settings),
        Pretrained.saved(folder / "encoder").model(
            AutoModelForTokenClassification, pick_device(device)
        ),
        Windows(tokenizer, settings.max_tokens, settings.trees.shortlist),
    )


def _labelled(
    first_step: trees.Trees,
    held_out: Mapping[str, Assessment],
    windows: Windows,
    lessons: Iterable[Lesson],
) -> Iterator[tuple[str, list[Example]]]:
    for paper, _ in lessons:
        view = held_out.get(paper.id) or first_step.assess([paper.body])[0]
        expected = _expected(view)
        labels = np.stack([_in_abstract(expected, paper), _log_odds(expected)], axis=1)
        yield paper.id, [_example(one, expected, labels) for one in windows.of(paper.body, view)]


def _example(window: Window, expected: Expectation, labels: Floats) -> Example:
    rows = positions_in(expected.grams, window.grams.ravel())
    by_token = np.vstack([labels, [IGNORED, IGNORED]])[rows]
    return {"input_ids": window.ids, "labels": by_token.ravel().astype(np.float32)}


def _pooled(expected: Expectation, grams: Ints, corrections: Floats) -> Floats:
    rows = positions_in(expected.grams, grams)
    rows, corrections, size = rows[rows >= 0], corrections[rows >= 0], len(expected.grams)
    uses = np.bincount(rows, minlength=size)
    highest = np.where(uses > 0, -np.inf, 0)
    np.maximum.at(highest, rows, corrections)
    mean = np.bincount(rows, corrections, size) / uses.clip(min=1)
    return np.stack([_log_odds(expected), mean, highest, np.ones(size)], axis=1)


def _fit_blend(encoder: Encoder, tuning: Iterable[Paper]) -> list[float]:
    """Logistic regression on the tuning papers, so an encoder that learnt little counts little."""
    papers = list(tuning)
    bodies = [paper.body for paper in papers]
    views = encoder.trees.assess(bodies)
    opinions = np.vstack(list(encoder.opinions(bodies, views)))
    held = np.concatenate(list(map(_in_abstract, map(_expected, views), papers)))

    def loss(blend: Floats) -> float:
        misfit = -log_expit(np.where(held, 1, -1) * (opinions @ blend)).sum()
        return float(misfit + np.square(blend - _TREES_ALONE).sum()) / max(len(held), 1)

    blend: list[float] = minimize(loss, _TREES_ALONE).x.round(4).tolist()
    return blend


def _in_abstract(expected: Expectation, paper: Paper) -> Bools:
    words = unigrams(paper.abstract)
    return np.isin(expected.grams, np.concatenate([words.ids, words.bigrams().ids]))


def _log_odds(expected: Expectation) -> Floats:
    log_odds: Floats = logit(expected.chance.clip(1e-4, 1 - 1e-4))
    return log_odds


def _expected(view: Assessment) -> Expectation:
    if view.expectation is None:
        raise TypeError("The trees always give an expectation.")
    return view.expectation
