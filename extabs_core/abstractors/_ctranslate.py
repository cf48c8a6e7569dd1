"""BART in 8 bits through CTranslate2. Converted as it loads, so bundles stay safetensors."""

from collections.abc import Sequence
from tempfile import TemporaryDirectory
from typing import Any

import ctranslate2
import torch
from ctranslate2.converters import TransformersConverter
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from extabs_core.abstractors.architecture import Decoder, Lengths

_SOURCES_PER_BATCH = 16


def int8_decoder(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, beams: int) -> Decoder:
    threads = torch.get_num_threads()
    with TemporaryDirectory(prefix="extabs-") as scratch:
        _convert(model, tokenizer, scratch)
        # One batch a core is faster than all cores on one batch.
        translator = ctranslate2.Translator(
            scratch, compute_type="int8", inter_threads=threads, intra_threads=1
        )
    # CTranslate2 has just set the OpenMP threads of the whole process, which PyTorch shares.
    torch.set_num_threads(threads)

    def decode(sources: Sequence[list[int]], lengths: Lengths) -> list[list[int]]:
        results = translator.translate_batch(
            [tokenizer.convert_ids_to_tokens(source) for source in sources],
            target_prefix=[[tokenizer.bos_token]] * len(sources),
            beam_size=beams,
            min_decoding_length=lengths.least + 1,
            max_decoding_length=lengths.most + 1,
            max_input_length=0,
            max_batch_size=min(_SOURCES_PER_BATCH, -(-len(sources) // threads)),
        )
        written: list[Any] = [tokenizer.convert_tokens_to_ids(one.hypotheses[0]) for one in results]
        return written

    return decode


def _convert(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, folder: str) -> None:
    converter = TransformersConverter(model.name_or_path)
    # The converter reads this field of old BART configs, which transformers no longer writes.
    model.config.normalize_before = False
    converter.load_model = lambda *_, **__: model
    converter.load_tokenizer = lambda *_, **__: tokenizer
    converter.convert(folder, quantization="int8", force=True)
