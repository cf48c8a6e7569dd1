"""Predicts each tested paper's value, with each seed, by a model that never saw the paper."""

from typing import Any

import numpy as np
import pyarrow as pa

from extabs.tasks.citations.target import read_targets
from extabs.tasks.stage import Stage, Work
from extabs_core.citations.learners import Learner, cross_validate
from extabs_core.citations.targets import Target
from extabs_core.corpus.paper import Paper
from extabs_core.settings.base import Group
from extabs_core.store.output import Output

_PREDICTIONS = pa.schema(
    {
        "uid": pa.string(),
        "article_id": pa.string(),
        "value": pa.float64(),
        "predictions": pa.list_(pa.float64()),
    }
)


class Trial(Group):
    learner: Learner
    seeds: int


def build(work: Work[Trial], out: Output) -> None:
    targets, trial = read_targets(work.store, work.inputs["targets"]), work.settings
    papers = features_of(work, targets)
    predictions = cross_validate(trial.learner.fit, papers, targets, trial.seeds, work.progress)
    rows = (
        {**target._asdict(), "predictions": by_seed}
        for target, by_seed in zip(targets, predictions.T.round(6), strict=True)
        if target.fold is not None
    )
    out.write_table("predictions", _PREDICTIONS, rows)


def features_of(work: Work[Any], targets: list[Target]) -> list[Any]:
    """For each target: its chunks' vectors, its words or its year, as the inputs provide."""
    if "vectors" in work.inputs:
        features = _vectors(work)
    elif "papers" in work.inputs:
        features = _words(work)
    else:
        return [target.year for target in targets]
    return [features[target.uid] for target in targets]


def _vectors(work: Work[Any]) -> dict[str, Any]:
    rows = work.store.rows(work.inputs["vectors"], "vectors")
    return {row["uid"]: np.array(row["vectors"], np.float32) for row in rows}


def _words(work: Work[Any]) -> dict[str, Any]:
    from extabs_core.citations.tfidf import count_words

    words: dict[str, Any] = {}
    for shard in work.inputs["papers"].shards:
        papers = map(Paper.from_row, work.store.rows(shard, "papers"))
        if texts := {paper.uid: " ".join(paper.body.sentences) for paper in papers}:
            counts = count_words(texts.values(), cited_years=work.settings.learner.cited_years)
            words.update(zip(texts, counts, strict=True))
    return words


CROSS_VALIDATE = Stage("cross-validate", 1, Trial, build)
