"""Pair labelling, per core, beside `rouge-score` and rouge-score-rs on the same real pairs.

Usage: python benchmarks/labelling.py SOURCE

Ours scores all papers of SOURCE from a cold start, learning each word's stem on the way. The peers
cost the same for every pair, so they score an even sample, on which the scores must agree.
"""

import os
import sys
from tempfile import TemporaryDirectory

os.environ["RAYON_NUM_THREADS"] = "1"

import numpy as np
import rouge_score_rs
from measuring import cpu_seconds, print_hardware, print_ratio, read_papers
from rouge_score.rouge_scorer import RougeScorer

from extabs.tasks.clean import CLEAN
from extabs.tasks.label import LABEL
from extabs.tasks.scan import SCAN, pin
from extabs.tasks.stage import Job, Work
from extabs_core.labelling.overlap import Overlap
from extabs_core.settings.pipeline import Settings
from extabs_core.store.store import Store
from extabs_core.text import terms

MEASURES = ["rouge1", "rouge2", "rougeL"]
PEER_PAPERS = 12


def main(source: str) -> None:
    papers = read_papers(source)
    sample = papers[:: max(1, len(papers) // PEER_PAPERS)]
    pairs = [(a, b) for paper in sample for a in paper.abstract for b in paper.body.sentences]
    all_pairs = sum(len(paper.abstract) * len(paper.body.sentences) for paper in papers)

    def score(some):
        return [Overlap(p.abstract, p.body.sentences, markers=True).pair_scores() for p in some]

    ours = 1e6 * cpu_seconds(lambda: score(papers)) / all_pairs
    expected = np.concatenate([scores.reshape(3, -1).T for scores in score(sample)])
    print_hardware()
    print(f"{len(papers)} papers, {all_pairs} pairs; the peers score {len(pairs)} of them")
    costs = {}
    for name, scorer in {
        "rouge-score": RougeScorer,
        "rouge-score-rs": rouge_score_rs.RougeScorer,
    }.items():
        costs[name] = peer_cost(scorer(MEASURES, use_stemmer=True), pairs, expected)
        print_ratio("Pair scores", name, ours, costs[name], "µs a pair")
    stage = 1e6 * label_stage_seconds(source) / all_pairs
    print_ratio("The label stage", "rouge-score", stage, costs["rouge-score"], "µs a pair")


def peer_cost(scorer, pairs, expected):
    results = []
    seconds = cpu_seconds(lambda: results.extend(scorer.score(a, b) for a, b in pairs))
    scores = [[result[name].fmeasure for name in MEASURES] for result in results]
    np.testing.assert_allclose(scores, expected, atol=1e-9)
    return 1e6 * seconds / len(pairs)


def label_stage_seconds(source):
    """With reading, the oracles, hashing and writing."""
    settings = Settings()
    with TemporaryDirectory() as store:
        Store(store).create()

        def build(stage, group, **inputs):
            job = Job(
                store=store,
                stage=stage.name,
                settings=group.model_dump(),
                inputs=inputs,
                commits={},
            )
            return Work(stage, job).build().ref

        scanned = build(SCAN, pin(source, settings.clean.columns))
        papers = build(CLEAN, settings.clean, source=scanned)
        terms._STEMS.clear()
        return cpu_seconds(lambda: build(LABEL, settings.label, papers=papers))


if __name__ == "__main__":
    main(sys.argv[1])
