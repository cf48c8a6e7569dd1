"""Paraphrases extracts through German."""

from itertools import chain
from typing import get_args

from extabs.tasks import tables
from extabs.tasks.shards import Fill, Parts, shard_by_shard, with_progress
from extabs.tasks.stage import Stage, Work
from extabs_core.corpus.splitting import Split
from extabs_core.settings.models import BackTranslationSettings
from extabs_core.store.output import Output


def prepare(work: Work[BackTranslationSettings]) -> Fill[Parts]:
    from extabs_core.abstractors.back_translation import BackTranslator
    from extabs_core.training.pretrained import Pretrained

    corpus, settings = tables.Corpus(work.store, work.inputs), work.settings
    there, back = (Pretrained(name, work.job.commits[name]) for name in _models(settings))
    translate = BackTranslator(there, back, work.job.compute.device)
    # The table of splits is in a random order that depends on the ids alone.
    training = [uid for uid, split in corpus.split_of.items() if split == "train"]
    wanted = set(training[: settings.augment_papers] or corpus.split_of)

    def fill(parts: Parts, out: Output) -> None:
        found = [one for one in corpus.papers_in(parts, get_args(Split)) if one[0].uid in wanted]
        extracts = [rows["extracts"]["summary"] for _, rows in found]
        paraphrases = with_progress(work, translate, extracts)
        for before, after in zip(chain(*extracts), chain(*paraphrases), strict=True):
            out.counts["sentences unchanged" if before == after else "sentences paraphrased"] += 1
        rows = map(tables.text_row, (paper for paper, _ in found), paraphrases)
        out.write_table("paraphrases", tables.TEXTS, rows)

    return fill


def _models(settings: BackTranslationSettings) -> list[str]:
    return [settings.to_german, settings.to_english]


BACK_TRANSLATE = Stage(
    "back-translate",
    1,
    BackTranslationSettings,
    shard_by_shard(prepare),
    models=_models,
    runs_transformer=lambda _: True,
    follows_shards=True,
)
