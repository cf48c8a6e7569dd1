"""From drafts to a summary that repeats nothing, breaks off nowhere and invents no term."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extabs_core.abstractors.material import Material
from extabs_core.corpus.paper import Body, count_words
from extabs_core.extractors.coverage import Coverage
from extabs_core.extractors.selection import Chooser, Value, by_score
from extabs_core.extractors.untrained import most_salient
from extabs_core.settings.models import Budget
from extabs_core.text.grounding import Vocabulary
from extabs_core.text.likeness import introduced
from extabs_core.text.standalone import is_finished, refers_back, stutters

WRITTEN = "sentences written"
UNSUPPORTED = "sentences with a term that the paper lacks"

_FEWEST_WORDS = 40
_SAME_SHARE = 0.5
"""Drafts paraphrase each other, so fewer shared words than in an extract make a repeat."""
_IN_THIS_PAPER = re.compile(r"In this (?:paper|work|study), we\b")


class _Line(NamedTuple):
    place: float
    """How far into its draft it stands, from 0 to 1."""
    text: str
    follows: bool


def is_too_short_to_rewrite(body: Body) -> bool:
    return len(body.sentences) == 1 or count_words(body.sentences) < _FEWEST_WORDS


def edit(
    material: Material,
    drafts: Sequence[Sequence[str]],
    budget: Budget,
    counts: Counter[str],
    *,
    strict: bool = True,
) -> list[str]:
    """Without `strict`, faults are only counted, and the draft is only cut to the budget."""
    lines = _sound_lines(material.body, drafts, counts, strict)
    if not lines and not strict:
        return []
    if not lines:
        counts["papers summarized by extraction, since no sentence was sound"] += 1
        return most_salient(material.body, budget).sentences
    texts = [line.text for line in lines]
    if material.expectation and strict:
        value: Value = Coverage(material.expectation, texts).with_each
    else:
        value = by_score(1 / np.arange(1, len(lines) + 1))
    follows = [line.follows for line in lines]
    chooser = Chooser(texts, follows, value, budget, tidy=strict, same_share=_SAME_SHARE)
    chosen = chooser.choose()
    shown = dict(zip(chosen, chooser.present(chosen), strict=True))
    summary = [shown[n] for n in _in_reading_order(lines, chosen)]
    return _opening_once(_introducing_first(summary)) if strict else summary


def _sound_lines(
    body: Body, drafts: Sequence[Sequence[str]], counts: Counter[str], strict: bool
) -> list[_Line]:
    vocabulary = Vocabulary([body.title, *body.section_names, *body.sentences])
    lines: list[_Line] = []
    for draft in drafts:
        follows = False
        for number, text in enumerate(draft):
            faults = {
                UNSUPPORTED: bool(vocabulary.unsupported_terms(text)),
                "sentences that break off": not is_finished(text),
                "sentences that repeat themselves": stutters(text),
                "sentences written twice": any(text == line.text for line in lines),
            }
            counts.update([WRITTEN, *(fault for fault, found in faults.items() if found)])
            if is_kept := not (strict and any(faults.values())):
                lines.append(_Line(number / len(draft), text, follows))
            follows = is_kept
    return lines


def _in_reading_order(lines: Sequence[_Line], chosen: Sequence[int]) -> list[int]:
    """By place in their drafts, but a sentence stays behind the one that it follows."""
    places: dict[int, float] = {}
    for n in chosen:
        places[n] = places[n - 1] if lines[n].follows and n - 1 in places else lines[n].place
    return sorted(chosen, key=places.__getitem__)


def _introducing_first(summary: list[str]) -> list[str]:
    """Move "We propose Foo" before the first mention of Foo, unless the next one leans on it."""
    ordered: list[str] = []
    for sentence, following in zip(summary, [*summary[1:], ""], strict=True):
        name = "" if refers_back(following) else introduced(sentence)
        mentions = (n for n, earlier in enumerate(ordered) if name and name in earlier)
        ordered.insert(next(mentions, len(ordered)), sentence)
    return ordered


def _opening_once(summary: list[str]) -> list[str]:
    """Each draft has its own "In this paper"."""
    first = next((n for n, text in enumerate(summary) if _IN_THIS_PAPER.match(text)), len(summary))
    return summary[: first + 1] + [_IN_THIS_PAPER.sub("We", text) for text in summary[first + 1 :]]
