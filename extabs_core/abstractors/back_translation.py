"""Paraphrasing by translation to German and back, sentence by sentence."""

from collections.abc import Sequence

from transformers import AutoModelForSeq2SeqLM

from extabs_core.abstractors.decoding import Lengths, decode_each, seq2seq_decoder
from extabs_core.settings.models import GenerationSettings
from extabs_core.training.hardware import pick_device
from extabs_core.training.pretrained import Pretrained

_MOST_TOKENS = 200
_LENGTH_STEP = 64


class Translator:
    """A Marian model, which knows its languages, or a T5 model, which has to be told them."""

    def __init__(self, pretrained: Pretrained, direction: str, device: str) -> None:
        self._tokenizer = pretrained.tokenizer()
        model = pretrained.model(AutoModelForSeq2SeqLM, pick_device(device))
        self._prompt = f"translate {direction}: " if "t5" in model.config.model_type else ""
        self._decode = seq2seq_decoder(model, self._tokenizer, GenerationSettings(beams=1))

    def __call__(self, sentences: Sequence[str]) -> list[str]:
        """A sentence that is too long, or whose translation does not end, comes back empty."""
        sources = {
            sentence: tuple(self._tokenizer(self._prompt + sentence, verbose=False)["input_ids"])
            for sentence in sentences
            if sentence
        }
        fitting = {sentence: ids for sentence, ids in sources.items() if len(ids) <= _MOST_TOKENS}
        written = decode_each(self._decode, fitting.values(), _room_to_grow)
        return [self._text(written[fitting[one]]) if one in fitting else "" for one in sentences]

    def _text(self, ids: list[int]) -> str:
        if self._tokenizer.eos_token_id not in ids:
            return ""
        return str(self._tokenizer.decode(ids, skip_special_tokens=True)).strip()


def _room_to_grow(source_tokens: int) -> Lengths:
    """About twice the source, in steps, so that like sentences share a batch."""
    return Lengths(0, _LENGTH_STEP * (1 + 2 * source_tokens // _LENGTH_STEP))


class BackTranslator:
    def __init__(self, to_german: Pretrained, to_english: Pretrained, device: str) -> None:
        self.to_german = Translator(to_german, "English to German", device)
        self.to_english = Translator(to_english, "German to English", device)

    def __call__(self, extracts: Sequence[Sequence[str]]) -> list[list[str]]:
        """As many sentences as went in: an empty translation keeps its original."""
        originals = [sentence for extract in extracts for sentence in extract]
        returned = iter(self.to_english(self.to_german(originals)))
        return [[next(returned) or sentence for sentence in extract] for extract in extracts]
