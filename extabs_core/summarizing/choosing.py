"""From what a user asked for to a summarizer. Opens the store only if it may hold a model."""

import logging
from pathlib import Path

from extabs_core.errors import InputError
from extabs_core.extractors.untrained import UNTRAINED
from extabs_core.settings.models import Budget
from extabs_core.summarizing.summarizer import Summarizer

log = logging.getLogger(__name__)


def choose_summarizer(
    model: str | None, store: str, method: str | None, *, words: int | None, sentences: int | None
) -> Summarizer:
    budget = checked_budget(words, sentences)
    if method in UNTRAINED:
        return Summarizer(None, method, budget)
    if model or "://" in store or Path(store).expanduser().exists():
        from extabs_core.registry.lookup import default_name
        from extabs_core.store.store import Store
        from extabs_core.summarizing.loading import load_model

        if name := model or default_name(Store(store)):
            return Summarizer(load_model(name, store), method, budget)
    summarizer = Summarizer(None, method, budget)
    log.info("%s has no champion, so this is the untrained method '%s'.", store, summarizer.method)
    return summarizer


def checked_budget(words: int | None, sentences: int | None) -> Budget:
    limits = [limit for limit in (words, sentences) if limit is not None]
    if len(limits) > 1 or min(limits, default=1) < 1:
        raise InputError("Give a number of words or of sentences, not both, and at least 1.")
    return Budget(words=words, sentences=sentences)
