"""Whether a challenger is better than the champion, on the same papers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from extabs_core.evaluation.scores import bootstrap_means
from extabs_core.settings.pipeline import PromotionSettings


class Verdict(NamedTuple):
    wins: bool
    reason: str
    figures: dict[str, Any]


def judge(
    papers: Sequence[tuple[float, float]], rival: str, settings: PromotionSettings
) -> Verdict:
    """A paired bootstrap over each paper's (challenger, rival) scores."""
    if len(papers) < settings.min_papers:
        reason = (
            f"{len(papers)} papers are too few to decide on; "
            f"promotion.min_papers asks for {settings.min_papers}"
        )
        return Verdict(False, reason, {"papers": len(papers), "rival": rival})
    ours, theirs = np.array(sorted(papers)).T
    share = float((bootstrap_means(ours - theirs) > settings.margin).mean())
    reason = (
        f"{ours.mean():.2f} against {theirs.mean():.2f} for {rival}, in mean ROUGE on "
        f"{len(papers)} papers; ahead by more than {settings.margin:g} in {share:.1%} of bootstrap "
        f"samples, where {settings.confidence:.1%} is needed"
    )
    figures = {
        "papers": len(papers),
        "rival": rival,
        "score": round(float(ours.mean()), 4),
        "rival_score": round(float(theirs.mean()), 4),
        "share_ahead": share,
    }
    # With skewed scores, half the samples can be ahead where the papers themselves are not.
    is_ahead = bool(ours.mean() - theirs.mean() > settings.margin)
    return Verdict(is_ahead and share >= settings.confidence, reason, figures)
