"""Everything that the extractors learn from, for one paper."""

import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from extabs_core.arrays import Floats
from extabs_core.corpus.paper import Paper
from extabs_core.hashing import seed_of
from extabs_core.labelling.overlap import Overlap
from extabs_core.settings.corpus import LabelSettings


class Pair(NamedTuple):
    abstract_sentence: int
    body_sentence: int
    positive: int


@dataclass(frozen=True)
class Labels:
    pairs: list[Pair]
    """The published positives and negatives."""
    best_matches: list[int]
    """The published oracle: the best body sentence for each abstract sentence."""
    oracle: list[int]
    """The greedy oracle."""
    targets: list[int]
    """For each body sentence, the thousandths of its words and word pairs in the abstract."""


def label_paper(paper: Paper, settings: LabelSettings) -> Labels:
    overlap = Overlap(paper.abstract, paper.body.sentences, markers=settings.count_markers)
    scores = overlap.pair_scores().mean(axis=0)
    shares = (overlap.unigrams.share_in_abstract() + overlap.bigrams.share_in_abstract()) / 2
    return Labels(
        pairs=published_pairs(scores, settings, random.Random(seed_of(settings.seed, paper.id))),
        best_matches=np.unique(scores.argmax(axis=1)).tolist(),
        oracle=greedy_oracle(overlap),
        targets=np.rint(1000 * shares).astype(int).tolist(),
    )


def published_pairs(scores: Floats, settings: LabelSettings, rng: random.Random) -> list[Pair]:
    """The best pairs are positives; random other body sentences make negatives."""
    width = scores.shape[1]
    groups = scores.reshape(1, -1) if settings.per == "paper" else scores
    best = np.argsort(-groups, axis=1, kind="stable")[:, : settings.positives]
    pairs = []
    for group, cells in enumerate(best.tolist()):
        positives = [Pair(group + cell // width, cell % width, 1) for cell in cells]
        taken = {pair.body_sentence for pair in positives}
        drawn = rng.sample(range(width), min(width, settings.negatives + len(taken)))
        others = [index for index in drawn if index not in taken][: settings.negatives]
        pairs += positives
        pairs += [
            Pair(positives[n % len(positives)].abstract_sentence, index, 0)
            for n, index in enumerate(others)
        ]
    return pairs


def greedy_oracle(overlap: Overlap) -> list[int]:
    """Add the sentence that raises ROUGE-1 + ROUGE-2 most, while one does."""
    orders = overlap.unigrams, overlap.bigrams
    uncovered = [order.in_whole_abstract for order in orders]
    matched, lengths = [0, 0], [len(order.abstract.ids) for order in orders]
    chosen: list[int] = []
    best = 0.0
    while True:
        gains = [
            np.minimum(order.in_body, left[:, None]).sum(axis=0)
            for order, left in zip(orders, uncovered, strict=True)
        ]
        totals = np.sum(
            [
                (matched[n] + gains[n]) / np.maximum(lengths[n] + order.body.lengths, 1)
                for n, order in enumerate(orders)
            ],
            axis=0,
        )
        totals[chosen] = 0
        pick = int(totals.argmax())
        if totals[pick] <= best:
            return sorted(chosen)
        best = totals[pick]
        chosen.append(pick)
        for n, order in enumerate(orders):
            uncovered[n] = np.maximum(uncovered[n] - order.in_body[:, pick], 0)
            matched[n] += gains[n][pick]
            lengths[n] += order.body.lengths[pick]
