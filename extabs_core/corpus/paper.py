"""A cleaned paper. Its body and its abstract are apart, so that no summarizer can see both."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from extabs_core.arrays import Ints
from extabs_core.corpus.structure import Role, roles_of


@dataclass(frozen=True)
class Body:
    """All that a summarizer is given. Sentences are numbered through all sections."""

    title: str
    section_names: Sequence[str]
    sections: Sequence[Sequence[str]]

    @cached_property
    def sentences(self) -> list[str]:
        return [sentence for section in self.sections for sentence in section]

    @cached_property
    def section_of(self) -> Ints:
        return np.repeat(np.arange(len(self.sections)), [len(part) for part in self.sections])

    @cached_property
    def role_of(self) -> Ints:
        return np.array(roles_of(self.section_names), dtype=np.int64)[self.section_of]

    def part(self, role: Role) -> list[str]:
        return self.at(np.flatnonzero(self.role_of == role))

    def at(self, indices: Iterable[int]) -> list[str]:
        return [self.sentences[index] for index in indices]


@dataclass(frozen=True)
class Paper:
    uid: str
    """Names one record of the source, where `id` may be shared by several."""
    id: str
    body: Body
    abstract: Sequence[str]

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Paper":
        body = Body(row["title"], row["section_names"], row["sections"])
        return cls(row["uid"], row["article_id"], body, row["abstract_text"])


def count_words(sentences: Iterable[str]) -> int:
    return sum(len(sentence.split()) for sentence in sentences)
