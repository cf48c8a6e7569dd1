"""Stores the vector of each chunk of one input, so that no fold or seed runs the encoder again."""

import time

import pyarrow as pa

from extabs.tasks.shards import Fill, Parts, shard_by_shard, with_progress
from extabs.tasks.stage import Stage, Work
from extabs_core.citations.inputs import Input
from extabs_core.corpus.paper import Paper
from extabs_core.settings.studies import ChunkSettings
from extabs_core.store.output import Output

_VECTORS = pa.schema(
    {"uid": pa.string(), "tokens": pa.int32(), "vectors": pa.list_(pa.list_(pa.float32()))}
)


def prepare(work: Work[ChunkSettings]) -> Fill[Parts]:
    from extabs_core.citations.chunks import ChunkEncoder
    from extabs_core.training.pretrained import Pretrained

    settings, store = work.settings, work.store
    pretrained = Pretrained(settings.model, work.job.commits[settings.model])
    encoder = ChunkEncoder(pretrained, settings.tokens, work.job.compute.device)

    def fill(parts: Parts, out: Output) -> None:
        papers = {row["uid"]: Paper.from_row(row) for row in store.rows(parts["papers"], "papers")}
        texts = {
            row["uid"]: Input(abstract=row["abstract"]).text(papers[row["uid"]], row["picks"])
            for row in store.rows(parts["selections"], "selections")
        }
        started = time.perf_counter()
        encoded = with_progress(work, encoder, list(texts.values()))
        out.figures["seconds"] = time.perf_counter() - started
        rows = (
            {"uid": uid, "tokens": chunks.tokens, "vectors": list(chunks.vectors)}
            for uid, chunks in zip(texts, encoded, strict=True)
        )
        out.write_table("vectors", _VECTORS, rows)

    return fill


ENCODE = Stage(
    "encode",
    1,
    ChunkSettings,
    shard_by_shard(prepare),
    models=lambda settings: [settings.model],
    runs_transformer=lambda _: True,
    follows_shards=True,
)
