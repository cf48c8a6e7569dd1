import random

import pytest

from extabs_core.registry.gate import judge
from extabs_core.settings.pipeline import PromotionSettings


def papers(gain, noise, count=60, seed=0):
    rng = random.Random(seed)
    levels = [rng.uniform(10, 50) for _ in range(count)]
    return [(level + gain + rng.gauss(0, noise), level) for level in levels]


@pytest.mark.parametrize(
    ("scores", "settings", "wins"),
    [
        (papers(0.5, 0.5), {}, True),  # Too small a gain for a test that is not paired.
        (papers(0.5, 0.5), {"margin": 1}, False),
        (papers(0, 0), {}, False),
        (papers(-0.5, 0.5), {}, False),
        (papers(-0.5, 0.5), {"margin": -1}, True),
        (papers(20, 1, count=19), {}, False),
        (papers(20, 1, count=20), {}, True),
        ([], {}, False),
        ([(31.0, 30.0)] * 19 + [(50.0, 0.0)] + [(0.0, 70.0)], {"confidence": 0.5}, False),
    ],
)
def test_who_wins(scores, settings, wins):
    assert judge(scores, "the champion", PromotionSettings(**settings)).wins is wins


def test_the_order_of_the_papers_does_not_count():
    scores, settings = papers(0.3, 2), PromotionSettings()
    assert judge(scores, "lead", settings) == judge(scores[::-1], "lead", settings)


def test_an_equal_model_seldom_wins_by_luck():
    trials = [papers(0, 3, count=30, seed=seed) for seed in range(30)]
    assert sum(judge(one, "the champion", PromotionSettings()).wins for one in trials) <= 4
