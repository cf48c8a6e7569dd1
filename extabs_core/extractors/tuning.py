"""What the two transformer extractors share: a pretrained encoder under a binary head."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from transformers import PreTrainedTokenizerBase

from extabs_core.settings.models import ExtractorSettings
from extabs_core.training.context import Context
from extabs_core.training.fine_tuning import Task
from extabs_core.training.losses import binary_loss
from extabs_core.training.pretrained import Pretrained, add_markers


def encoder_task(
    auto_class: Any,
    settings: ExtractorSettings,
    context: Context,
    *,
    outputs: int,
    tokens: Sequence[str] = (),
) -> tuple[Task, PreTrainedTokenizerBase]:
    """The task, and its tokenizer with the markers and `tokens` added."""
    pretrained = Pretrained(settings.model, context.commits.get(settings.model))
    pretrained.require_window(settings.max_tokens, "extractor.max_tokens")
    tokenizer = pretrained.tokenizer()
    add_markers(tokenizer, tokens)
    make_model = partial(
        pretrained.for_tuning, auto_class, tokenizer, settings.training, num_labels=outputs
    )
    return Task(make_model, binary_loss, tokenizer.pad_token_id), tokenizer
