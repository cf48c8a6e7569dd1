"""What the abstractor reads of a paper, fitted to its window."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from transformers import PreTrainedTokenizerBase

from extabs_core.abstractors.material import Material
from extabs_core.corpus.structure import Role
from extabs_core.hashing import seed_of
from extabs_core.settings.models import AbstractorSettings
from extabs_core.training.pretrained import encode

Part = Sequence[tuple[int, str]]
"""Sentences with their places, the most wanted first."""

_LEFT_OUT_OF_LATER_DRAFTS = 0.4


@dataclass(frozen=True)
class Conditioner:
    tokenizer: PreTrainedTokenizerBase
    settings: AbstractorSettings
    window: int

    def source(self, material: Material, draft: int = 0) -> list[int]:
        """Shares the window among the parts, so that a long one never pushes another out."""
        parts = [self._encoded(part) for part in self._parts(material, draft) if part]
        separator = encode(self.tokenizer, ["\n"])[0]
        needs = [sum(len(ids) for _, ids in part) for part in parts]
        source: list[int] = []
        room = self.window - len(separator) * len(parts)
        for part, share in zip(parts, fair_shares(needs, room), strict=True):
            source += _fitted(part, share) + separator
        return source

    def target(self, abstract: Sequence[str], tokens: int) -> list[int]:
        return _fitted(self._encoded(list(enumerate(abstract))), tokens)

    def _parts(self, material: Material, draft: int) -> list[Part]:
        body = material.body
        parts: dict[str, Part] = {
            "none": [],
            "introduction": list(enumerate(body.part(Role.INTRODUCTION)[: self.window])),
            "extract": self._extract(material, draft),
            "back-translated-extract": list(enumerate(material.paraphrase or ())),
            "conclusion": list(enumerate(body.part(Role.CONCLUSION)[: self.window])),
        }
        reads_title = self.settings.title and body.title and self.settings.condition != "none"
        title: Part = [(0, body.title)] if reads_title else []
        return [title, *(parts[name] for name in self.settings.condition.split("+"))]

    def _extract(self, material: Material, draft: int) -> Part:
        places = [*material.picks, *(material.ranking if self.settings.fill_window else ())]
        places = list(dict.fromkeys(places))
        if draft:
            # Varying the source, not sampling, keeps drafts the same in any batch and engine.
            rng = random.Random(seed_of(draft, places))
            places = [n for n in places if rng.random() > _LEFT_OUT_OF_LATER_DRAFTS] or places
        return list(zip(places, material.body.at(places), strict=True))

    def _encoded(self, part: Part) -> list[tuple[int, list[int]]]:
        ids = encode(self.tokenizer, [f" {sentence}" for _, sentence in part])
        return [(place, tokens) for (place, _), tokens in zip(part, ids, strict=True)]


def fair_shares(needs: Sequence[int], room: int) -> list[int]:
    """Equal shares, where what one part does not need goes to the others."""
    shares = [0] * len(needs)
    for served, part in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        shares[part] = min(needs[part], (room - sum(shares)) // (len(needs) - served))
    return shares


def _fitted(part: Sequence[tuple[int, list[int]]], room: int) -> list[int]:
    """The most wanted whole sentences, in the paper's order; only a lone one is ever cut."""
    kept: list[tuple[int, list[int]]] = []
    used = 0
    for place, ids in part:
        if (used := used + len(ids)) > room and kept:
            break
        kept.append((place, ids[:room]))
    return [token for _, ids in sorted(kept) for token in ids]
