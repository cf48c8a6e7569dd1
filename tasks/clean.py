"""Reads and cleans the documents of a pinned source.

The shards of the last run over the same source are kept while all their documents are still there,
and whatever is left makes new ones. So new papers cost only themselves, wherever they were put.
"""

import json
import logging
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

import pyarrow as pa

from extabs.tasks import tables
from extabs.tasks.scan import changed, unchanged
from extabs.tasks.shards import Fill, Sharder, Unit
from extabs.tasks.stage import Stage, Work
from extabs_core.corpus.cleaning import clean_paper, fingerprint, unfit_for_training
from extabs_core.corpus.paper import count_words
from extabs_core.corpus.structure import roles_of
from extabs_core.document import Document, Reject
from extabs_core.errors import InputError, UnreadableError
from extabs_core.hashing import digest_of
from extabs_core.settings.corpus import CleanSettings
from extabs_core.sources import UNREADABLE_FILE, Item, SourceFile, iter_items, read_item
from extabs_core.store.manifest import Folder, Manifest, Recipe, key_path
from extabs_core.store.output import Output

log = logging.getLogger(__name__)

REJECTED = "rejected: "
_PLAN = pa.schema({"shard": pa.string(), "item": pa.string()})
_MOST_SHARD_BYTES = 64_000_000


class Cleaning(CleanSettings):
    for_training: bool = True
    """Whether a document needs an abstract and English text."""


def build(work: Work[Cleaning], out: Output) -> None:
    source, sharder = work.inputs["source"], Sharder(work, _prepare)
    waiting = {row["digest"] for row in work.store.rows(source, "items")}
    out.counts += {"merged: identical records": source.tables["items"].count - len(waiting)}
    shards: list[tuple[Folder, list[str]]] = []
    for digests in _last_plan(work):
        if waiting.issuperset(digests) and (kept := sharder.find(_inputs(digests))):
            shards.append((kept, digests))
            waiting.difference_update(digests)
    shards += _new_shards(work, sharder, waiting, out) if waiting else []
    shards.sort(key=lambda entry: entry[0].digest)
    for shard, _ in shards:
        out.add_shard(shard)
    _check_rejects(work, out)
    work.store.build(_plan_recipe(work), partial(_write_plan, shards))


def _write_plan(shards: list[tuple[Folder, list[str]]], hint: Output) -> None:
    plan = ({"shard": shard.path, "item": item} for shard, items in shards for item in items)
    hint.write_table("plan", _PLAN, plan)
    hint.serves = [shard.path for shard, _ in shards]


def _plan_recipe(work: Work[Cleaning]) -> Recipe:
    """Points to a source's latest plan. It is only a hint: any plan gives the same digest."""
    return work.recipe_for("clean-plan", {"url": digest_of(work.inputs["source"].settings["url"])})


def _last_plan(work: Work[Cleaning]) -> list[list[str]]:
    plan, last = defaultdict(list), work.store.find(_plan_recipe(work))
    for row in work.store.rows(last, "plan") if last else ():
        plan[row["shard"]].append(row["item"])
    return list(plan.values())


def _new_shards(
    work: Work[Cleaning],
    sharder: Sharder[Cleaning, list[Item]],
    waiting: set[str],
    out: Output,
) -> list[tuple[Folder, list[str]]]:
    source, settings = work.inputs["source"], work.settings
    files = [SourceFile(**row) for row in work.store.rows(source, "notes/files")]
    plan: list[list[str]] = []

    def units() -> Iterator[Unit[list[Item]]]:
        for items in _batches(iter_items(files, settings.columns), waiting, settings.shard_size):
            plan.append([item.digest for item in items])
            yield Unit(_inputs(plan[-1]), items)

    with unchanged(source.settings["url"], files):
        shards = list(sharder.build(units(), math.ceil(len(waiting) / settings.shard_size), out))
    if waiting:  # A file was rewritten under an unchanged stamp, or changed and changed back.
        work.store.backend.delete(key_path(source.stage, source.key))
        raise changed(source.settings["url"])
    return list(zip(shards, plan, strict=True))


def _batches(items: Iterable[Item], waiting: set[str], size: int) -> Iterator[list[Item]]:
    batch: list[Item] = []
    for item in items:
        if item.digest in waiting:
            waiting.remove(item.digest)
            batch.append(item)
            if len(batch) == size or sum(one.size for one in batch) > _MOST_SHARD_BYTES:
                yield batch
                batch = []
        if not waiting:
            break
    if batch:
        yield batch


def _inputs(digests: Collection[str]) -> dict[str, str]:
    return {"items": digest_of(sorted(digests))}


def _prepare(work: Work[Cleaning]) -> Fill[list[Item]]:
    return partial(_clean_shard, work.settings)


def _clean_shard(settings: Cleaning, items: list[Item], out: Output) -> None:
    papers, rejects = [], []
    for item in sorted(items, key=lambda item: item.digest):
        read = read_item(item, settings.columns)
        try:
            if isinstance(read, Document):
                papers.append(_row(item, read, settings, out))
            else:
                rejects.append(read)
        except UnreadableError as error:
            rejects.append(Reject(item.where, error.reason, error.detail))
    out.counts.update(REJECTED + reject.reason for reject in rejects)
    out.write_table("papers", tables.PAPERS, papers)
    out.write_table("notes/rejects", tables.REJECTS, map(asdict, rejects))


def _row(item: Item, document: Document, settings: Cleaning, out: Output) -> dict[str, Any]:
    body, abstract = clean_paper(document, settings.text, for_training=settings.for_training)
    unfit = unfit_for_training(body, abstract, settings) if settings.for_training else None
    out.counts.update({f"repaired: {reason}": n for reason, n in document.repairs.items()})
    out.counts.update([f"not for training: {unfit}"] if unfit else [])
    out.counts.update(["read with a warning"] if document.warnings else [])
    for warning in document.warnings:
        log.warning("%s: %s", item.where, warning)
    return {
        "uid": item.digest[:24],
        "article_id": document.id,
        "title": body.title,
        "abstract_text": abstract,
        "section_names": body.section_names,
        "section_roles": [role.name.lower() for role in roles_of(body.section_names)],
        "sections": body.sections,
        "extra": json.dumps(document.extra, sort_keys=True),
        "words": count_words(body.sentences),
        "abstract_words": count_words(abstract),
        "fingerprint": fingerprint(body),
        "source_split": item.split,
        "unfit": unfit,
    }


def rejected_share(cleaned: Manifest | Output) -> float:
    rejects = cleaned.tables["notes/rejects"].count
    return rejects / (rejects + cleaned.tables["papers"].count)


def _check_rejects(work: Work[Cleaning], out: Output) -> None:
    failing = [shard for shard in out.shards if shard.tables["notes/rejects"].count]
    rejects = [Reject(**row) for one in failing for row in work.store.rows(one, "notes/rejects")]
    broken = [reject for reject in rejects if reject.reason == UNREADABLE_FILE]
    share = max(rejected_share(out), work.inputs["source"].figures["broken_share"])
    examples = [*broken, *{r.reason: r for r in rejects if r.reason != UNREADABLE_FILE}.values()]
    if share > work.settings.max_unreadable_share or not out.tables["papers"].count:
        shown = "".join(f"\n  {reject}" for reject in examples[:5])
        raise InputError(
            f"{share:.0%} of the source cannot be used, and clean.max_unreadable_share allows "
            f"{work.settings.max_unreadable_share:.0%}. For example:{shown}"
        )
    for reject in examples[:10]:
        count = out.counts[REJECTED + reject.reason]
        log.warning("Rejected %d (%s), such as %s", count, reject.reason, reject)


CLEAN = Stage("clean", 1, Cleaning, build)
