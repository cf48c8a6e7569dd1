"""Scoring summaries that come as text: from files, or from a program."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from extabs_core.errors import InputError
from extabs_core.evaluation.rouge import rouge
from extabs_core.evaluation.scores import Scores, mean_scores
from extabs_core.readers.decoding import decode
from extabs_core.text.normalize import normalize
from extabs_core.text.sentences import split_sentences

Text = str | Sequence[str]
"""A summary, as one string or as its sentences."""

_TAG = re.compile(r"</?s>|<n>|\n", re.IGNORECASE)
_LOST = re.compile(r"@xmath\d*|@xcite")
_PREDICTION_FIELDS = ("summary", "prediction", "abstract_text", "abstract", "text")
_REFERENCE_FIELDS = ("abstract_text", "abstract", "reference", "summary", "text")


def score_texts(predictions: Sequence[Text], references: Sequence[Text]) -> Scores:
    if len(predictions) != len(references) or not references:
        raise InputError(
            f"There are {len(predictions)} predictions and {len(references)} references. "
            "Give one prediction for each reference; an empty one scores 0."
        )
    ours, theirs = list(map(_sentences, predictions)), list(map(_sentences, references))
    if [] in theirs:
        raise InputError(f"Reference {theirs.index([]) + 1} is empty, so nothing can match it.")
    return mean_scores(list(map(rouge, ours, theirs)), empty=ours.count([]))


def score_files(predictions: Path, references: Path) -> Scores:
    """Two text files with a summary a line, or two JSON Lines files joined on `article_id`."""
    ours, theirs = _lines(predictions), _lines(references)
    if _is_json(predictions, ours) != _is_json(references, theirs):
        raise InputError(f"{predictions} and {references} must both be text, or both JSON Lines.")
    if not _is_json(references, theirs):
        return score_texts(*_aligned(ours, theirs))
    predicted = _by_id(predictions, ours, _PREDICTION_FIELDS)
    expected = _by_id(references, theirs, _REFERENCE_FIELDS)
    if unmatched := sorted(predicted.keys() ^ expected.keys()):
        raise InputError(
            f"{predictions} has {len(predicted)} ids and {references} has {len(expected)}; "
            f"{len(unmatched)} are in only one of them, such as {unmatched[0]!r}."
        )
    return score_texts([predicted[name] for name in expected], list(expected.values()))


def _sentences(text: Text) -> list[str]:
    parts = [text] if isinstance(text, str) else text
    lines = (normalize(_LOST.sub(" ", line)) for part in parts for line in _TAG.split(part))
    return [sentence for line in lines if line for sentence in split_sentences(line)]


def _lines(path: Path) -> list[str]:
    try:
        text = decode(path.read_bytes())
    except (OSError, InputError) as error:
        raise InputError(f"Cannot read {path}: {error}") from error
    return text.removesuffix("\n").split("\n") if text else []


def _aligned(ours: list[str], theirs: list[str]) -> tuple[list[str], list[str]]:
    """A blank line is an empty prediction only where a reference stands opposite it."""
    filled = [[line for line in lines if line.strip()] for lines in (ours, theirs)]
    if len(filled[0]) == len(filled[1]):
        return filled[0], filled[1]
    while theirs and not theirs[-1].strip():
        theirs = theirs[:-1]
    while len(ours) > len(theirs) and not ours[-1].strip():
        ours = ours[:-1]
    return ours, theirs


def _is_json(path: Path, lines: Sequence[str]) -> bool:
    first = next((line.strip() for line in lines if line.strip()), "")
    return path.suffix.lower() == ".jsonl" or bool(re.match(r'\{\s*"', first))


def _by_id(path: Path, lines: Sequence[str], fields: Sequence[str]) -> dict[str, Text]:
    texts: dict[str, Text] = {}
    for number, line in enumerate(lines, start=1):
        if line.strip():
            name, text = _entry(line, fields, f"{path}, line {number}")
            if texts.setdefault(name, text) != text:
                raise InputError(f"{path}, line {number}: the id {name!r} was used before.")
    return texts


def _entry(line: str, fields: Sequence[str], where: str) -> tuple[str, Text]:
    try:
        record: dict[str, Any] = {key.lower(): value for key, value in json.loads(line).items()}
    except (ValueError, AttributeError) as error:
        raise InputError(f"{where}: this is not a JSON object.") from error
    field = next((field for field in fields if field in record), None)
    if field is None or "article_id" not in record:
        raise InputError(
            f"{where}: it needs article_id and one of {', '.join(fields)}, "
            f"but has {', '.join(record)}."
        )
    text = record[field] or ""
    if not isinstance(text, str | list) or not all(isinstance(part, str) for part in text):
        raise InputError(f"{where}: {field} must be a string or a list of sentences.")
    return str(record["article_id"]), text
