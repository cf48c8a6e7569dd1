"""Gathers the evaluations of an ablation's rows into its table, its findings and its report."""

import pyarrow as pa

from extabs.tasks.stage import Stage, Work
from extabs_core.evaluation.results import REPORT_FILE, RESULTS_FILE, read_results
from extabs_core.evaluation.rouge import Rouge
from extabs_core.report.ablation import ablation_report
from extabs_core.settings.base import Group
from extabs_core.store.output import Output
from extabs_core.studies.findings import Ablation, Row, findings
from extabs_core.studies.study import Study

_ROWS = pa.schema(
    {
        **dict.fromkeys(("name", "protocol", "note", "failure"), pa.string()),
        **dict.fromkeys(Rouge._fields, pa.float64()),
        "papers": pa.int64(),
        "published": pa.list_(pa.float64()),
    }
)


class Table(Group):
    rows: tuple[tuple[Row, str], ...]
    """Each row, and its system. Unless row n failed, the input `n` is its evaluation."""


def build(work: Work[Table], out: Output) -> None:
    rows, by_paper = [], {}
    for number, (row, system) in enumerate(work.settings.rows):
        if evaluation := work.inputs.get(str(number)):
            scores = read_results(work.store, evaluation).scores[system]
            row = row.model_copy(update={"scores": scores})
            scored = work.store.rows(evaluation, "scored", ["uid", "system", *Rouge._fields])
            own = sorted(tuple(one.values()) for one in scored if one["system"] == system)
            by_paper[row.name, row.protocol] = [Rouge(*one[2:]).overall for one in own]
        rows.append(row)
    study = Ablation(rows=rows, findings=list(findings(by_paper)))
    write_study(out, study, _ROWS, ablation_report(study))


def write_study(out: Output, study: Study, schema: pa.Schema, report: str) -> None:
    out.write_table("rows", schema, study.to_json()["rows"])
    out.path(RESULTS_FILE).write_bytes(study.to_bytes())
    out.path(REPORT_FILE).write_bytes(report.encode())


TABULATE = Stage("tabulate", 1, Table, build)
