"""Takes each paper's value from its extra columns, and gives it a fold."""

import pyarrow as pa

from extabs.tasks.stage import Stage, Work
from extabs_core.citations.targets import COLUMNS, Target, targets_of
from extabs_core.errors import InputError
from extabs_core.settings.studies import TargetSettings
from extabs_core.store.manifest import Manifest
from extabs_core.store.output import Output
from extabs_core.store.store import Store

_MOST_WITHOUT_ABSTRACT = 0.2
_TARGETS = pa.schema(
    {"uid": "string", "article_id": "string", "value": "double", "year": "double", "fold": "int32"}
)


def build(work: Work[TargetSettings], out: Output) -> None:
    papers = work.store.rows(work.inputs["papers"], "papers", COLUMNS)
    targets = targets_of(papers, work.settings, out.counts)
    lengths = work.store.rows(work.inputs["papers"], "papers", ["uid", "abstract_words"])
    lacking = {row["uid"] for row in lengths if not row["abstract_words"]}
    out.figures["without_abstract"] = sum(target.uid in lacking for target in targets)
    out.write_table("targets", _TARGETS, map(Target._asdict, targets))


def require_abstracts(targets: Manifest) -> None:
    lacking, papers = targets.figures["without_abstract"], targets.tables["targets"].count
    if lacking > _MOST_WITHOUT_ABSTRACT * papers:
        raise InputError(f"{lacking} of the {papers} papers have no abstract.")


def read_targets(store: Store, targets: Manifest) -> list[Target]:
    return sorted(Target(**row) for row in store.rows(targets, "targets"))


TARGET = Stage("target", 1, TargetSettings, build)
