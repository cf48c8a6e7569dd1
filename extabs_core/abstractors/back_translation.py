"""Paraphrasing by translation to German and back, sentence by sentence."""

from collections.abc import Sequence

from transformers import AutoModelForSeq2SeqLM

from extabs_core.abstractors.architecture import generate
from extabs_core.training.batching import Example, Padder, in_batches
from extabs_core.training.hardware import pick_device
from extabs_core.training.pretrained import Pretrained

_MOST_TOKENS = 200
_MOST_GROWTH = 1.6


class Translator:
    """A Marian model, which knows its languages, or a T5 model, which has to be told them."""

    def __init__(self, pretrained: Pretrained, direction: str, device: str) -> None:
        self.tokenizer = pretrained.tokenizer()
        self.model = pretrained.model(AutoModelForSeq2SeqLM, device=pick_device(device))
        self._prompt = f"translate {direction}: " if "t5" in self.model.config.model_type else ""

    def __call__(self, sentences: Sequence[str]) -> list[str]:
        """A sentence that is too long, or whose translation does not end, comes back empty."""
        encoded = {
            sentence: self.tokenizer(self._prompt + sentence, verbose=False)["input_ids"]
            for sentence in sentences
            if sentence
        }
        fitting = {sentence: ids for sentence, ids in encoded.items() if len(ids) <= _MOST_TOKENS}
        prompts: list[Example] = [{"input_ids": ids} for ids in fitting.values()]
        # Counting what is written too keeps long and short sentences in different batches.
        lengths = [4 * len(ids) for ids in fitting.values()]
        written = in_batches(self._translate, prompts, lengths, self.model.device)
        translations = dict(zip(fitting, written, strict=True))
        return [translations.get(sentence, "").strip() for sentence in sentences]

    def _translate(self, batch: list[Example]) -> list[str]:
        inputs = Padder(self.tokenizer.pad_token_id)(batch)
        most = int(_MOST_GROWTH * inputs["input_ids"].shape[1]) + 8
        written = generate(self.model, inputs, max_new_tokens=most)
        ended = [ids if self.tokenizer.eos_token_id in ids[1:] else [] for ids in written]
        return [str(self.tokenizer.decode(ids, skip_special_tokens=True)) for ids in ended]


class BackTranslator:
    def __init__(self, to_german: Pretrained, to_english: Pretrained, device: str) -> None:
        self.to_german = Translator(to_german, "English to German", device)
        self.to_english = Translator(to_english, "German to English", device)

    def __call__(self, extracts: Sequence[Sequence[str]]) -> list[list[str]]:
        """As many sentences as went in: an empty translation keeps its original."""
        originals = [sentence for extract in extracts for sentence in extract]
        returned = iter(self.to_english(self.to_german(originals)))
        return [[next(returned) or sentence for sentence in extract] for extract in extracts]
