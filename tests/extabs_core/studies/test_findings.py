import pytest

from extabs_core.studies.findings import findings

FREE, GUIDED = "reference-free", "reference-guided"
ALONE = [10.0, 50.0, 30.0, 20.0]


@pytest.mark.parametrize(
    ("gains", "verdict"),
    [([1, 2, 1, 2], "holds"), ([-1, -2, -1, -2], "is reversed"), ([3, -3, 2, -1], "is not shown")],
)
def test_a_conclusion_is_judged_paper_by_paper(gains, verdict):
    with_extract = [score + gain for score, gain in zip(ALONE, gains, strict=True)]
    by_paper = {
        ("GPT-2 with no condition", FREE): ALONE,
        ("GPT-2 on the extract", GUIDED): with_extract,
    }
    (found,) = findings(by_paper)
    assert (found.claim, found.protocol, found.verdict) == ("The extract helps", GUIDED, verdict)
    assert found.difference == sum(gains) / 4
