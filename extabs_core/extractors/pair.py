"""The published extractor: a classifier of (abstract sentence, candidate) pairs.

It needs the true abstract, so it cannot summarize a new paper, and its scores are inflated.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import (
    AutoModelForSequenceClassification,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)

from extabs_core.corpus.paper import Paper
from extabs_core.extractors.base import Assessment, Lesson, Lessons
from extabs_core.extractors.tuning import encoder_task
from extabs_core.labelling.overlap import Overlap
from extabs_core.settings.models import ExtractorSettings
from extabs_core.training.batching import Example, predict_logits
from extabs_core.training.context import Context
from extabs_core.training.fine_tuning import Task, fine_tune
from extabs_core.training.hardware import pick_device
from extabs_core.training.pretrained import Pretrained, encode

_CLS = "[CLS]"
_BUILT_LIKE_BERT = {"bert", "electra", "roberta"}


@dataclass(frozen=True)
class PairEncoder:
    """Lays a pair out as published: CLS, abstract sentence, CLS, candidate."""

    tokenizer: PreTrainedTokenizerBase
    max_tokens: int

    def examples(self, paper: Paper, pairs: Iterable[Sequence[int]]) -> list[Example]:
        abstract = encode(self.tokenizer, paper.abstract)
        body = encode(self.tokenizer, paper.body.sentences)
        cls, half = self.tokenizer.convert_tokens_to_ids(_CLS), self.max_tokens // 2 - 1
        has_segments = "token_type_ids" in self.tokenizer.model_input_names
        examples: list[Example] = []
        for first, second, *_ in pairs:
            left, right = [cls, *abstract[first][:half]], [cls, *body[second][:half]]
            segments = {"token_type_ids": [0] * len(left) + [1] * len(right)}
            examples.append({"input_ids": left + right, **(segments if has_segments else {})})
        return examples

    def labelled(self, lessons: Iterable[Lesson]) -> Iterator[tuple[str, list[Example]]]:
        for paper, labels in lessons:
            examples = zip(self.examples(paper, labels.pairs), labels.pairs, strict=True)
            yield paper.id, [{**one, "labels": [float(pair[2]), 0.0]} for one, pair in examples]


@dataclass(frozen=True)
class PairClassifier:
    model: PreTrainedModel
    encoder: PairEncoder
    candidates: int | None

    def assess_against_reference(self, papers: Sequence[Paper]) -> list[Assessment]:
        return [self._assess(paper) for paper in papers]

    def _assess(self, paper: Paper) -> Assessment:
        overlaps = Overlap(paper.abstract, paper.body.sentences).pair_scores().mean(axis=0)
        ranks = np.argsort(np.argsort(-overlaps, axis=1, kind="stable"), axis=1)
        is_read = ranks < (self.candidates or len(paper.body.sentences))
        examples = self.encoder.examples(paper, np.argwhere(is_read).tolist())
        read = torch.cat(predict_logits(self.model, examples)).numpy()
        logits = np.full(is_read.shape, read.min() - 1)
        logits[is_read] = read
        # Each abstract sentence's best match goes first; the others follow by their best pair.
        best = np.unique(logits.argmax(axis=1))
        scores = logits.max(axis=0)
        scores[best] += np.ptp(scores) + 1
        return Assessment(scores, sentences=len(best))


def train(
    lessons: Lessons, settings: ExtractorSettings, folder: Path, context: Context
) -> dict[str, Assessment]:
    task, tokenizer = encoder_task(
        AutoModelForSequenceClassification, settings, context, outputs=1, tokens=[_CLS]
    )
    encoder = PairEncoder(tokenizer, settings.max_tokens)
    fine_tune(
        lightened(task),
        train=encoder.labelled(lessons.train()),
        tune=encoder.labelled(lessons.tune()),
        settings=settings.training,
        folder=folder,
        context=context,
    )
    tokenizer.save_pretrained(folder)
    return {}


def load(folder: Path, settings: ExtractorSettings, device: str) -> PairClassifier:
    saved = Pretrained.saved(folder)
    make_model = partial(saved.model, AutoModelForSequenceClassification, pick_device(device))
    encoder = PairEncoder(saved.tokenizer(), settings.max_tokens)
    return PairClassifier(_ending_on_first_token(make_model), encoder, settings.candidates)


def lightened(task: Task) -> Task:
    return replace(task, make_model=partial(_ending_on_first_token, task.make_model))


def _ending_on_first_token(make_model: Callable[[], PreTrainedModel]) -> PreTrainedModel:
    """The head reads only the first token, so after the last attention the others are dropped."""
    model = make_model()
    if model.config.model_type in _BUILT_LIKE_BERT:
        encoder: Any = model.base_model.encoder
        encoder.layer[-1].attention.output.register_forward_pre_hook(
            lambda _, inputs: tuple(states[:, :1] for states in inputs)
        )
    return model
