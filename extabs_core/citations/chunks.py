"""SChuBERT's first half: a frozen encoder gives one vector for each chunk of a text."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from transformers import AutoModel

from extabs_core.arrays import Floats
from extabs_core.training.batching import Example, predict
from extabs_core.training.hardware import pick_device
from extabs_core.training.pretrained import Pretrained, encode


class Chunks(NamedTuple):
    vectors: Floats
    """One row a chunk: the mean of its tokens in the last layer."""
    tokens: int


class ChunkEncoder:
    def __init__(self, pretrained: Pretrained, tokens: int, device: str) -> None:
        pretrained.require_window(tokens, "citations.encoder.tokens")
        self._tokenizer, self._room = pretrained.tokenizer(), tokens - 2
        self._model = pretrained.model(AutoModel, pick_device(device))

    def __call__(self, texts: Sequence[str]) -> list[Chunks]:
        encoded = encode(self._tokenizer, texts)
        chunked = list(map(self._chunks, encoded))
        vectors = iter(predict(self._model, [one for text in chunked for one in text], _mean))
        return [
            Chunks(np.stack(list(islice(vectors, len(text)))), len(ids))
            for text, ids in zip(chunked, encoded, strict=True)
        ]

    def _chunks(self, ids: list[int]) -> list[Example]:
        first, last = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        starts = range(0, len(ids) or 1, self._room)
        return [{"input_ids": [first, *ids[start : start + self._room], last]} for start in starts]


def _mean(outputs: dict[str, torch.Tensor], mask: torch.Tensor) -> torch.Tensor:
    weights = mask / mask.sum(dim=1, keepdim=True)
    return (outputs["last_hidden_state"].float() * weights[:, :, None]).sum(dim=1)
