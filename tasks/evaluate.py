"""Scores the run's systems on the test papers, beside lead, LexRank and the oracle."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from extabs.tasks import tables
from extabs.tasks.bundle import SYSTEMS
from extabs.tasks.extract import Extraction
from extabs.tasks.stage import Stage, Work
from extabs_core.corpus.paper import Paper
from extabs_core.evaluation.quality import Inspector, Quality
from extabs_core.evaluation.results import REPORT_FILE, RESULTS_FILE, Tally
from extabs_core.evaluation.rouge import Rouge, rouge
from extabs_core.extractors.untrained import UNTRAINED
from extabs_core.report.run import run_report
from extabs_core.settings.models import Budget
from extabs_core.settings.pipeline import EvaluationSettings
from extabs_core.store.manifest import Protocol
from extabs_core.store.output import Output
from extabs_core.summarizing.summary import find_sources

_SCORED = pa.schema(
    [
        *tables.TEXTS,
        ("system", pa.string()),
        ("protocol", pa.string()),
        *((name, pa.float64()) for name in (*Rouge._fields, *Quality._fields)),
    ]
)


def build(work: Work[EvaluationSettings], out: Output) -> None:
    protocols: dict[str, Protocol] = {
        **{method: work.inputs[t].protocol for t, method in SYSTEMS.items() if t in work.inputs},
        **dict.fromkeys(UNTRAINED, "reference-free"),
        "oracle": "reference-guided",
    }
    tally = Tally(protocols, markers=work.settings.count_markers)
    out.write_table("scored", _SCORED, _scored(work, tally))
    results = tally.results()
    out.path(RESULTS_FILE).write_bytes(results.to_bytes())
    out.path(REPORT_FILE).write_bytes(run_report(results, work.inputs).encode())


def _scored(work: Work[EvaluationSettings], tally: Tally) -> Iterator[dict[str, Any]]:
    total = work.inputs["splits"].figures["papers"]["test"]
    for done, (paper, rows) in enumerate(tables.Corpus(work.store, work.inputs).papers("test")):
        work.progress(done / total, f"paper {done + 1} of {total}")
        inspect = Inspector(paper.body)
        for system, (summary, places) in _summaries(work, paper, rows).items():
            scores = rouge(summary, paper.abstract, markers=work.settings.count_markers)
            quality = inspect(summary)
            tally.add(system, paper, summary, places, scores, quality)
            yield {
                **tables.text_row(paper, summary),
                "system": system,
                "protocol": tally.protocols[system],
                **scores._asdict(),
                **quality._asdict(),
            }


def _summaries(
    work: Work[EvaluationSettings], paper: Paper, rows: tables.Rows
) -> dict[str, tuple[list[str], list[int]]]:
    """Each system's summary, and the places in the paper that it draws on."""
    summaries = {"extract": (rows["extracts"]["summary"], rows["extracts"]["picks"])}
    if "abstracts" in rows:
        written = rows["abstracts"]["summary"]
        summaries["abstract"] = (
            written,
            [n for one in find_sources(paper.body, written) for n in one],
        )
    budget = baseline_budget(work.inputs["extracts"].settings, work.inputs["splits"].figures)
    for name, method in UNTRAINED.items():
        chosen = method(paper.body, budget)
        summaries[name] = chosen.sentences, chosen.picks
    best = rows["labels"]["oracle" if work.settings.oracle == "greedy" else "best_matches"]
    return summaries | {"oracle": (paper.body.at(best), best)}


def baseline_budget(extract: dict[str, Any], splits: dict[str, Any]) -> Budget:
    """The extractor's own budget or, where it has none, the length of a usual abstract."""
    budget = Extraction.model_validate(extract).budget
    return Budget(words=splits["usual_words"]) if budget == Budget() else budget


EVALUATE = Stage("evaluate", 1, EvaluationSettings, build)
