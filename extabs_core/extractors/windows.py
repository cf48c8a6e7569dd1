"""A paper's shortlist, laid out for an encoder: title, section names, and sentences in order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from transformers import PreTrainedTokenizerBase

from extabs_core.arrays import Ints
from extabs_core.corpus.paper import Body
from extabs_core.extractors.base import Assessment
from extabs_core.text.terms import pair_ids, stem_id
from extabs_core.training.pretrained import encode

_WORD = re.compile(r"[A-Za-z0-9]+")


@dataclass(frozen=True)
class Window:
    ids: list[int]
    grams: Ints
    """For each token, the word that starts there and the bigram that it begins; else 0."""


@dataclass(frozen=True)
class Windows:
    tokenizer: PreTrainedTokenizerBase
    max_tokens: int
    shortlist: int

    def of(self, body: Body, assessment: Assessment) -> list[Window]:
        title = encode(self.tokenizer, [body.title])[0][: self.max_tokens // 8]
        opening = _unlabelled([self.tokenizer.cls_token_id, *title])
        headings = encode(self.tokenizer, [f" {name}:" for name in body.section_names])
        places = sorted(assessment.ranking[: self.shortlist])
        windows: list[list[Window]] = []
        size, section = self.max_tokens, None
        for place, sentence in zip(places, self._sentences(body.at(places)), strict=True):
            name = headings[body.section_of[place]][: self.max_tokens // 32]
            heading = _unlabelled([self.tokenizer.sep_token_id, *name])
            if size + len(heading.ids) + len(sentence.ids) > self.max_tokens:
                windows.append([opening])
                size, section = len(opening.ids), None
            pieces = [sentence] if section == body.section_of[place] else [heading, sentence]
            windows[-1] += pieces
            size, section = size + sum(len(piece.ids) for piece in pieces), body.section_of[place]
        return [_joined(pieces) for pieces in windows]

    def _sentences(self, sentences: list[str]) -> Iterator[Window]:
        texts = [f" {sentence}" for sentence in sentences]
        encoded = self.tokenizer(
            texts,
            add_special_tokens=False,
            split_special_tokens=True,
            truncation=True,
            max_length=self.max_tokens // 2,
            return_offsets_mapping=True,
        )
        for text, ids, spans in zip(
            texts, encoded["input_ids"], encoded["offset_mapping"], strict=True
        ):
            matches = list(_WORD.finditer(text))
            words = np.array([stem_id(match[0]) for match in matches], np.int64)
            bigrams = np.append(pair_ids(words), 0)[: len(words)]
            starts = [match.start() for match in matches]
            tokens = np.searchsorted([end for _, end in spans], starts, side="right")
            read = tokens < len(ids)
            grams = np.zeros((len(ids), 2), np.int64)
            grams[tokens[read]] = np.stack([words, bigrams], axis=1)[read]
            yield Window(ids, grams)


def _unlabelled(ids: list[int]) -> Window:
    return Window(ids, np.zeros((len(ids), 2), np.int64))


def _joined(pieces: list[Window]) -> Window:
    ids = [token for piece in pieces for token in piece.ids]
    return Window(ids, np.concatenate([piece.grams for piece in pieces]))
