"""Gathers the predictions of a citation study's rows into its table and its report."""

import numpy as np
import pyarrow as pa

from extabs.tasks.clean import REJECTED
from extabs.tasks.stage import Stage, Work
from extabs.tasks.tabulate import write_study
from extabs_core.citations.measures import Errors, errors_of
from extabs_core.evaluation.rouge import Rouge
from extabs_core.report.citations import citations_report
from extabs_core.settings.base import Group
from extabs_core.store.manifest import Manifest
from extabs_core.store.output import Output
from extabs_core.store.store import Store
from extabs_core.studies.citations import Citations, Reading, Row

_MEASURES = ("r2", "mse", "mae", "raw_mae", "raw_mae_without_highest")
_ROWS = pa.schema(
    {
        **dict.fromkeys(("name", "failure"), pa.string()),
        **dict.fromkeys((*_MEASURES, *Reading.model_fields, "published_r2"), pa.float64()),
        "spread": pa.struct(dict.fromkeys(_MEASURES, pa.float64())),
        "r2_interval": pa.list_(pa.float64()),
        "papers": pa.int64(),
    }
)


class Rows(Group):
    column: str
    seeds: int
    rows: tuple[Row, ...]
    """What row n made is in the inputs `n-predictions`, `n-selections` and `n-vectors`."""


def build(work: Work[Rows], out: Output) -> None:
    rows, store, inputs = [], work.store, work.inputs
    for n, row in enumerate(work.settings.rows):
        errors = _errors(store, made) if (made := inputs.get(f"{n}-predictions")) else None
        vectors = inputs.get(f"{n}-vectors")
        reading = _reading(store, inputs[f"{n}-selections"], vectors) if vectors else Reading()
        rows.append(row.model_copy(update={"errors": errors, "reading": reading}))
    rejects = {why: n for why, n in inputs["papers"].counts.items() if why.startswith(REJECTED)}
    study = Citations(
        column=work.settings.column,
        seeds=work.settings.seeds,
        counts=rejects | inputs["targets"].counts,
        without_abstract=inputs["targets"].figures["without_abstract"],
        rows=rows,
    )
    write_study(out, study, _ROWS, citations_report(study))


def _errors(store: Store, predicted: Manifest) -> Errors:
    rows = sorted(store.rows(predicted, "predictions"), key=lambda row: row["uid"])
    predictions, values = (np.array([r[name] for r in rows]) for name in ("predictions", "value"))
    return errors_of(predictions.T, values)


def _reading(store: Store, selections: Manifest, vectors: Manifest) -> Reading:
    tokens = [row["tokens"] for row in store.rows(vectors, "vectors", ["tokens"])]
    shards = [*selections.shards, *vectors.shards]
    seconds = sum(store.manifest(shard.ref).figures["seconds"] for shard in shards)
    rows = store.rows(selections, "selections", Rouge._fields)
    scores = sorted(tuple(row.values()) for row in rows if row["rouge1"] is not None)
    means = Rouge(*np.mean(scores, axis=0).round(4))._asdict() if scores else {}
    return Reading(
        tokens=np.mean(tokens).round(1), seconds=round(seconds / len(tokens), 4), **means
    )


TABULATE_CITATIONS = Stage("tabulate-citations", 1, Rows, build)
