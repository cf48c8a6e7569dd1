"""Each paper's value, and the fold in which it is tested."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from extabs_core.errors import InputError
from extabs_core.hashing import lot
from extabs_core.settings.studies import TargetSettings

COLUMNS = ("uid", "article_id", "title", "fingerprint", "source_split", "extra")
"""What is read of a cleaned paper."""

_FEWEST_PAPERS = 20
_MISSING = {"", "na", "n/a", "nan", "none", "null", "-", "?"}
_MOST_UNREADABLE = 0.05


class Target(NamedTuple):
    uid: str
    article_id: str
    value: float
    year: float | None
    fold: int | None
    """None for a paper that is only trained on."""


def targets_of(
    papers: Iterable[Mapping[str, Any]], settings: TargetSettings, drops: Counter[str]
) -> list[Target]:
    """Counts each paper that it leaves out."""
    usable: dict[str, tuple[Mapping[str, Any], float, float | None]] = {}
    columns: set[str] = set()
    unreadable = []
    for paper in sorted(papers, key=lambda paper: (paper["source_split"] != "test", paper["uid"])):
        extra = json.loads(paper["extra"])
        columns.update(extra)
        cell = _cell(extra, settings.column)
        value = _number(cell)
        if value is None:
            is_missing = str(cell).strip().lower() in _MISSING
            fault = "missing" if is_missing else "not a number"
            unreadable += [] if is_missing else [cell]
            drops[f"rejected: {settings.column} is {fault}"] += 1
        elif value < 0:
            drops[f"rejected: {settings.column} is negative"] += 1
        elif paper["fingerprint"] in usable:
            drops["duplicate"] += 1
        else:
            usable[paper["fingerprint"]] = paper, value, _number(_cell(extra, settings.year_column))
    _check_column(settings.column, columns, unreadable, len(usable))
    folds = _folds([paper for paper, *_ in usable.values()], settings, drops)
    targets = [
        Target(paper["uid"], paper["article_id"], value, year, folds[paper["uid"]])
        for paper, value, year in usable.values()
        if paper["uid"] in folds
    ]
    _check_enough(targets, settings, drops)
    return targets


def _folds(
    papers: list[Mapping[str, Any]], settings: TargetSettings, drops: Counter[str]
) -> dict[str, int | None]:
    work_of = dict(zip((paper["uid"] for paper in papers), _works(papers), strict=True))
    declared = {paper["uid"] for paper in papers if paper["source_split"] == "test"}
    if 0 < len(declared) < len(papers):
        tested = {work_of[uid] for uid in declared}
        training = [uid for uid, work in work_of.items() if work not in tested]
        drops += Counter({"a version of a test paper": len(papers) - len(declared) - len(training)})
        return {**dict.fromkeys(declared, 0), **dict.fromkeys(training)}
    folds = {uid: int(settings.folds * lot("fold", work)) for uid, work in work_of.items()}
    is_large = len(papers) >= settings.cross_validate_below
    return {uid: None if fold and is_large else fold for uid, fold in folds.items()}


def _works(papers: list[Mapping[str, Any]]) -> list[str]:
    """A paper's conference and journal versions share a title, and so a fold."""
    titles = [re.sub(r"\W", "", paper["title"].lower()) for paper in papers]
    uses = Counter(titles)
    return [
        title if title and uses[title] <= 3 else paper["fingerprint"]
        for title, paper in zip(titles, papers, strict=True)
    ]


def _cell(extra: Mapping[str, object], column: str) -> object:
    alike = (cell for name, cell in extra.items() if name.strip().lower() == column.lower())
    return extra.get(column, next(alike, None))


def _number(cell: object) -> float | None:
    with suppress(ValueError):
        return number if math.isfinite(number := float(str(cell))) else None
    return None


def _check_column(column: str, columns: set[str], unreadable: list[object], usable: int) -> None:
    if column.lower() not in {name.strip().lower() for name in columns}:
        raise InputError(
            f"The source has no column '{column}'. Its other columns are: "
            f"{', '.join(sorted(columns)) or 'none'}. Name one with citations.target.column."
        )
    # Dropping every "1,200" or "3,5" would leave a study of the small or the round values alone.
    if len(unreadable) > _MOST_UNREADABLE * (usable + len(unreadable)):
        raise InputError(
            f"{len(unreadable)} values of '{column}' are not numbers, such as {unreadable[0]!r}. "
            "Write them with a decimal point and without thousands separators."
        )


def _check_enough(targets: list[Target], settings: TargetSettings, drops: Counter[str]) -> None:
    sizes = Counter(target.fold for target in targets)
    training = len(targets) - max((n for fold, n in sizes.items() if fold is not None), default=0)
    if len(targets) < _FEWEST_PAPERS or training < _FEWEST_PAPERS // 2:
        dropped = "".join(f" Left out: {count} ({reason})." for reason, count in drops.items())
        raise InputError(
            f"Too few papers: {len(targets)} have a value, and {training} of them can be trained "
            f"on, where {_FEWEST_PAPERS} and {_FEWEST_PAPERS // 2} are the least.{dropped}"
        )
    if len({target.value for target in targets if target.fold is not None}) < 2:
        raise InputError(f"'{settings.column}' is the same for all tested papers.")
