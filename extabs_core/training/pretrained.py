"""Loading transformers and their tokenizers. No model's own code is ever run."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers import AddedToken, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

from extabs_core.errors import InputError, UnavailableError
from extabs_core.settings.models import TrainingSettings
from extabs_core.text.markers import MARKERS

_ATTENTION_DROPOUTS = ("attention_probs_dropout_prob", "attention_dropout", "attn_pdrop")
_ENCODER_LAYER = re.compile(r"encoder\.layers?\.(\d+)\.")
_EMBEDDING = re.compile(r"embed|shared|\.w[tp]e\.")

# Else a model that has only a .bin is downloaded again, by a thread that delays the exit.
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


@dataclass(frozen=True)
class Pretrained:
    """A hub model at one commit, or a folder."""

    name: str
    commit: str | None = None
    safetensors_only: bool = False

    @classmethod
    def saved(cls, folder: Path) -> "Pretrained":
        """One of our own models. It never holds a pickle, which could run code."""
        return cls(str(folder), safetensors_only=True)

    def tokenizer(self) -> PreTrainedTokenizerBase:
        with self._loading():
            tokenizer: PreTrainedTokenizerBase = AutoTokenizer.from_pretrained(
                self.name, revision=self.commit, trust_remote_code=False
            )
        return tokenizer

    def model(
        self, auto_class: Any, device: torch.device | None = None, **options: Any
    ) -> PreTrainedModel:
        with self._loading():
            model: PreTrainedModel = auto_class.from_pretrained(
                self.name,
                revision=self.commit,
                trust_remote_code=False,
                use_safetensors=self.safetensors_only or None,
                dtype=torch.float32,
                **options,
            )
        torch.nn.Module.to(model, device)
        return model

    def for_tuning(
        self,
        auto_class: Any,
        tokenizer: PreTrainedTokenizerBase,
        settings: TrainingSettings,
        **options: Any,
    ) -> PreTrainedModel:
        """The model, with the tokens that were added to `tokenizer`."""
        if not settings.attention_dropout:
            options |= {name: 0.0 for name in _ATTENTION_DROPOUTS if hasattr(self._config(), name)}
        model = self.model(auto_class, **options)
        self._embed_new_tokens(model, tokenizer)
        for name, weights in model.named_parameters() if settings.frozen_layers else ():
            layer = _ENCODER_LAYER.search(name)
            if int(layer[1]) < settings.frozen_layers if layer else _EMBEDDING.search(name):
                weights.requires_grad_(False)
        return model

    def copy_to(self, folder: Path, auto_class: Any) -> None:
        """As safetensors, whatever the hub holds, and with its tokenizer."""
        self.model(auto_class).save_pretrained(folder)
        self.tokenizer().save_pretrained(folder)

    def window(self) -> int:
        """The most tokens that the model can read."""
        config = self._config()
        # RoBERTa keeps its first two positions for padding.
        reserved = 2 if "roberta" in config.model_type else 0
        return int(getattr(config, "max_position_embeddings", sys.maxsize)) - reserved

    def require_window(self, tokens: int, setting: str) -> None:
        if tokens > (window := self.window()):
            raise InputError(f"{self.name} reads {window} tokens, but {setting} asks for {tokens}.")

    @torch.no_grad()
    def _embed_new_tokens(self, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> None:
        """Each starts as the mean of its old pieces.

        transformers starts them all alike, and a short or frozen training never tells them apart.
        """
        if len(tokenizer) > model.config.vocab_size:
            model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
        original, embeddings = (
            self.tokenizer(),
            model.get_input_embeddings().get_parameter("weight"),
        )
        new = range(len(original), len(tokenizer))
        spelt = encode(original, tokenizer.convert_ids_to_tokens(list(new)))
        for token, pieces in zip(new, spelt, strict=True):
            embeddings[token] = embeddings[pieces].mean(dim=0)

    def _config(self) -> Any:
        with self._loading():
            return transformers.AutoConfig.from_pretrained(
                self.name, revision=self.commit, trust_remote_code=False
            )

    @contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UnavailableError(f"Cannot load the model {self.name}: {error}") from error
        except ValueError as error:
            cause = str(error).splitlines()[0]
            raise InputError(f"The model {self.name} does not fit this stage: {cause}") from error


def add_markers(tokenizer: PreTrainedTokenizerBase, others: Sequence[str] = ()) -> None:
    """Make each marker one token. They are not special tokens, so decoding keeps them."""
    new = [token for token in (*MARKERS, *others) if token not in tokenizer.get_vocab()]
    tokenizer.add_tokens([AddedToken(token, normalized=False, special=False) for token in new])


def encode(tokenizer: PreTrainedTokenizerBase, texts: Sequence[str]) -> list[list[int]]:
    """Token ids with nothing added. A `</s>` in a paper stays text."""
    if not texts:
        return []
    ids: list[list[int]] = tokenizer(
        list(texts), add_special_tokens=False, split_special_tokens=True, verbose=False
    )["input_ids"]
    return ids
