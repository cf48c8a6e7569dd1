"""Models in 8 bits through CTranslate2. Converted as they load, so bundles stay safetensors."""

from collections.abc import Sequence
from typing import Any

import ctranslate2
import torch
from ctranslate2.converters import TransformersConverter
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from extabs_core.scratch import scratch_folder

_SOURCES_PER_BATCH = 16


class Int8Model:
    def __init__(
        self,
        model: PreTrainedModel,
        tokenizer: PreTrainedTokenizerBase,
        beams: int,
        opening: Sequence[int],
    ) -> None:
        self._tokenizer: Any = tokenizer
        self._beams, self._threads = beams, torch.get_num_threads()
        self._opening = tokenizer.convert_ids_to_tokens(list(opening))
        with scratch_folder() as scratch:
            _convert(model, tokenizer, str(scratch))
            # One batch a core is faster than all cores on one batch.
            self._translator = ctranslate2.Translator(
                str(scratch), compute_type="int8", inter_threads=self._threads, intra_threads=1
            )
        # CTranslate2 has just set the OpenMP threads of the whole process, which PyTorch shares.
        torch.set_num_threads(self._threads)

    def __call__(
        self, sources: Sequence[list[int]], limits: Sequence[tuple[int, int]]
    ) -> list[list[int]]:
        """One call to CTranslate2 takes one pair of limits."""
        written: dict[int, list[int]] = {}
        for least, most in set(limits):
            places = [n for n, pair in enumerate(limits) if pair == (least, most)]
            alike = [sources[n] for n in places]
            written.update(zip(places, self._decode(alike, least, most), strict=True))
        return [written[n] for n in range(len(sources))]

    def _decode(self, sources: Sequence[list[int]], least: int, most: int) -> list[list[int]]:
        given = len(self._opening)
        results = self._translator.translate_batch(
            list(map(self._tokenizer.convert_ids_to_tokens, sources)),
            target_prefix=[self._opening] * len(sources) if given else None,
            beam_size=self._beams,
            min_decoding_length=given + least,
            max_decoding_length=given + most,
            max_input_length=0,
            max_batch_size=min(_SOURCES_PER_BATCH, -(-len(sources) // self._threads)),
            return_end_token=True,
        )
        return [self._tokenizer.convert_tokens_to_ids(one.hypotheses[0][given:]) for one in results]


def _convert(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, folder: str) -> None:
    converter = TransformersConverter(model.name_or_path)
    # The converter reads this field of old BART configs, which transformers no longer writes.
    model.config.normalize_before = False
    converter.load_model = lambda *_, **__: model
    converter.load_tokenizer = lambda *_, **__: tokenizer
    converter.convert(folder, quantization="int8", force=True)
