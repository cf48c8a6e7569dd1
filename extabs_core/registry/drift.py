"""How far today's corpus is from the one that the champion learnt from."""

from typing import NamedTuple

from extabs_core.summarizing.bundle import CorpusProfile

WORTH_REPORTING = 0.2
_USUAL_REJECTS = 0.05
"""A smaller share counts as this, so that a second bad file is no doubling."""


class Change(NamedTuple):
    share: float
    description: str


def changes(before: CorpusProfile, now: CorpusProfile) -> list[Change]:
    """Each as a share of the larger value, so that halving and doubling both are 0.5."""
    sizes = {
        "the number of papers": (before.papers, now.papers),
        "the median body, in words,": (before.body_words, now.body_words),
        "the median abstract, in words,": (before.abstract_words, now.abstract_words),
    }
    rejects = f"rejects went from {before.rejected_share:.0%} to {now.rejected_share:.0%}"
    shares = [max(one.rejected_share, _USUAL_REJECTS) for one in (before, now)]
    return [
        *(
            Change(1 - min(old, new) / max(old, new, 1), f"{what} went from {old:.0f} to {new:.0f}")
            for what, (old, new) in sizes.items()
        ),
        Change(1 - shares[0] / shares[1], rejects),
    ]
