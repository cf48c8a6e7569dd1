import pytest

from extabs_core.registry.drift import changes
from extabs_core.summarizing.bundle import CorpusProfile

BEFORE = CorpusProfile(
    papers=1000, training_papers=900, rejected_share=0.01, body_words=4000, abstract_words=200
)


@pytest.mark.parametrize(
    ("now", "share", "words"),
    [
        ({"papers": 500}, 0.5, "papers went from 1000 to 500"),
        ({"papers": 2000}, 0.5, "papers went from 1000 to 2000"),
        ({"body_words": 400}, 0.9, "body"),
        ({"abstract_words": 0}, 1, "abstract"),
        ({"rejected_share": 0.2}, 0.75, "rejects went from 1% to 20%"),
    ],
)
def test_a_change_is_measured_and_described(now, share, words):
    largest = max(changes(BEFORE, BEFORE.model_copy(update=now)))
    assert largest.share == pytest.approx(share)
    assert words in largest.description


def test_a_few_more_rejects_or_far_fewer_are_no_change():
    few, many = (BEFORE.model_copy(update={"rejected_share": share}) for share in (0.04, 0.2))
    assert max(changes(BEFORE, few)).share == max(changes(many, BEFORE)).share == 0
