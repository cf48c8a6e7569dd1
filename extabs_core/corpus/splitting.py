"""Which paper is for training, tuning, promotion or testing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from extabs_core.errors import InputError
from extabs_core.hashing import lot
from extabs_core.settings.corpus import SplitSettings

Split = Literal["train", "tune", "gate", "test"]
"""`tune` and `gate` are the halves of validation: one tunes, the other only decides promotions."""

_PRECEDENCE: tuple[Split, ...] = ("test", "gate", "tune", "train")


class Candidate(NamedTuple):
    uid: str
    article_id: str
    fingerprint: str
    """The same for two papers whose bodies have the same words."""
    source_split: str | None
    unfit: str | None
    words: int
    abstract_words: int


def assign_splits(
    papers: Sequence[Candidate], settings: SplitSettings, drops: Counter[str]
) -> dict[Candidate, Split]:
    """Depends on no paper's place in the source, and counts each one that it leaves out."""
    declared = {paper.source_split for paper in papers}
    wanted = {paper: _split_of(paper, declared, settings) for paper in papers}
    ordered = sorted(
        papers,
        key=lambda p: (
            _PRECEDENCE.index(wanted[p]),
            lot("sample", p.article_id),
            p.fingerprint,
            p.uid,
        ),
    )
    room = _room(settings)
    sizes: Counter[Split] = Counter()
    assigned = {}
    for paper in _without_duplicates(ordered, drops):
        split = wanted[paper]
        if split == "train" and paper.unfit:
            drops[paper.unfit] += 1
        elif sizes[split] == room[split]:
            drops[f"beyond the limit for {split} papers"] += 1
        else:
            sizes[split] += 1
            assigned[paper] = split
    _require_papers(sizes, drops)
    return assigned


def _split_of(paper: Candidate, declared: set[str | None], settings: SplitSettings) -> Split:
    split = paper.source_split
    if split is None or (split == "train" and not declared >= {"test", "validation"}):
        drawn = lot("split", paper.article_id)
        if drawn < settings.test_share:
            split = "train" if split and "test" in declared else "test"
        elif drawn < settings.test_share + settings.validation_share:
            split = "train" if split and "validation" in declared else "validation"
    if split == "validation":
        return "tune" if lot("half", paper.article_id) < 0.5 else "gate"
    return "test" if split == "test" else "train"


def _without_duplicates(papers: Iterable[Candidate], drops: Counter[str]) -> Iterator[Candidate]:
    ids, fingerprints = set(), set()
    for paper in papers:
        if paper.fingerprint in fingerprints:
            drops["duplicate"] += 1
        elif paper.article_id in ids:
            drops["another paper has the same id"] += 1
        else:
            ids.add(paper.article_id)
            fingerprints.add(paper.fingerprint)
            yield paper


def _room(settings: SplitSettings) -> dict[Split, int | None]:
    half = settings.max_validation and settings.max_validation // 2
    return {"train": settings.max_train, "tune": half, "gate": half, "test": settings.max_test}


def _require_papers(sizes: Mapping[Split, int], drops: Mapping[str, int]) -> None:
    if sizes["train"] >= 2 and sizes["tune"] and sizes["test"]:
        return
    dropped = "".join(f" Left out: {count} ({reason})." for reason, count in drops.items())
    raise InputError(
        f"Too few papers: {sizes['train']} to train on, {sizes['tune']} to tune on and "
        f"{sizes['test']} to test on, where 2, 1 and 1 are the least.{dropped} Add papers, or "
        "change split.validation_share, split.test_share or the length limits under clean."
    )
