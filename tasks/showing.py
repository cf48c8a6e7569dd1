"""The tables, charts and samples that a run leaves in Prefect's UI."""

import base64
import re
from collections.abc import Mapping

from prefect.artifacts import (
    create_image_artifact,
    create_markdown_artifact,
    create_table_artifact,
)

from extabs.tasks.watching import best_effort
from extabs_core.evaluation.results import SCORE_COLUMNS, Results, read_results
from extabs_core.registry.history import Decision
from extabs_core.report.charts import loss_chart
from extabs_core.store.manifest import Manifest
from extabs_core.store.store import Store
from extabs_core.studies.study import Study

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def show_artifact(store: Store, manifest: Manifest, name: str) -> None:
    with best_effort:
        _show_counts(manifest, name)
        show_training(manifest, name)
        if manifest.stage == "evaluate":
            _show_results(read_results(store, manifest), name)


def show_training(manifest: Manifest, name: str = "gpu-run") -> None:
    figures = manifest.figures
    if "training_loss" not in figures:
        return
    peak = figures["peak_gpu_gigabytes"]
    row = {
        "Device": f"{figures['processes']} × {figures['device']}",
        "Tokens a second": figures["tokens_per_second"],
        "Peak GPU memory": "no GPU" if peak is None else f"{peak:.1f} GB",
        "Seconds": round(manifest.seconds),
        "Resumed from step": figures["resumed_from_step"],
        "Best step": figures["best_step"],
    }
    caption = f"{manifest.stage} ({manifest.protocol})"
    image = f"data:image/svg+xml;base64,{base64.b64encode(loss_chart(figures).encode()).decode()}"
    with best_effort:
        create_table_artifact([row], _key(f"{manifest.stage}-speed", name), caption)
        create_image_artifact(image, _key(f"{manifest.stage}-loss", name), caption)


def show_decision(decision: Decision, name: str) -> None:
    rows = [{"Figure": figure, "Value": value} for figure, value in decision.figures.items()]
    caption = f"{decision.action} ({decision.model.protocol}): {decision.reason}"
    with best_effort:
        create_table_artifact(rows, _key("promotion", name), _as_text(caption))


def show_study(study: Study, name: str) -> None:
    for table in study.tables():
        cells = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
        with best_effort:
            create_table_artifact(cells, _key(table.name, name), _as_text(table.caption))


def samples_page(results: Results) -> str:
    """Each trained system's best, middling and worst summary, as Markdown."""
    return "\n\n".join(
        f"### {system} ({results.scores[system].protocol}): {rank}, mean ROUGE {sample.score}\n\n"
        f"{_as_text(f'{sample.title} ({sample.article_id})')}\n\n"
        f"**Summary.** {_as_text(' '.join(sample.summary))}\n\n"
        f"**True abstract.** {_as_text(' '.join(sample.abstract))}"
        for system, samples in results.samples.items()
        for rank, sample in samples.items()
    )


def _show_results(results: Results, name: str) -> None:
    rows = [dict(zip(SCORE_COLUMNS, row, strict=True)) for row in results.score_rows()]
    create_table_artifact(rows, _key("scores", name), _as_text(results.caption))
    create_markdown_artifact(samples_page(results), _key("samples", name), "Test summaries")


def _show_counts(manifest: Manifest, name: str) -> None:
    kept: Mapping[str, int] = manifest.figures["papers"] if manifest.stage == "split" else {}
    counts = {f"kept: {split}": count for split, count in kept.items()} | manifest.counts
    if rows := [{"Reason": reason, "Count": count} for reason, count in counts.items() if count]:
        caption = f"What {manifest.stage} kept, dropped or repaired"
        create_table_artifact(rows, _key(f"{manifest.stage}-counts", name), caption)


def _as_text(text: str) -> str:
    """Markdown that shows `text` as it is: any ASCII punctuation may be escaped."""
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))


def _key(kind: str, name: str) -> str:
    return f"{kind}-{name.replace('_', '-')}"
