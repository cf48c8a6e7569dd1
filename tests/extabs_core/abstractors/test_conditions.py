import pytest

from extabs_core.abstractors.conditions import Conditioner, fair_shares
from extabs_core.abstractors.material import Material
from extabs_core.settings.models import AbstractorSettings
from extabs_core.training.pretrained import Pretrained
from support.papers import body_of

BODY = body_of(Introduction=["Opening."], Methods=["Picked.", "Next."], Conclusion=["Closing."])
MATERIAL = Material(BODY, picks=[1], ranking=[2, 1], paraphrase=["Paraphrased."])


def source(tiny, material, window=200, draft=0, **settings):
    tokenizer = Pretrained(tiny("bart")).tokenizer()
    ids = Conditioner(tokenizer, AbstractorSettings(**settings), window).source(material, draft)
    assert len(ids) <= window
    return tokenizer.decode(ids).split()


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("none", []),
        ("extract", ["Picked."]),
        ("back-translated-extract", ["Paraphrased."]),
        ("introduction", ["Opening."]),
        ("introduction+conclusion", ["Opening.", "Closing."]),
        ("introduction+extract+conclusion", ["Opening.", "Picked.", "Closing."]),
    ],
)
def test_the_published_conditions(tiny, condition, expected):
    assert source(tiny, MATERIAL, condition=condition, fill_window=False) == expected


def test_the_next_best_sentences_fill_the_window_in_the_order_of_the_paper(tiny):
    assert source(tiny, Material(BODY, picks=[2], ranking=[0, 2])) == ["Opening.", "Next."]


@pytest.mark.parametrize("introduction", [["Long opening here now."] * 500, ["Long " * 2000]])
def test_a_2000_word_introduction_leaves_room_for_the_other_parts(tiny, introduction):
    body = body_of(Introduction=introduction, Methods=["Picked."], Conclusion=["Closing."])
    material = Material(body, picks=[len(introduction)])
    words = source(tiny, material, condition="introduction+extract+conclusion")
    assert (words[0], *words[-2:]) == ("Long", "Picked.", "Closing.")


def test_later_drafts_read_other_sentences_but_always_the_same_ones(tiny):
    material = Material(body_of(*(f"S{n}." for n in range(20))), picks=range(20))
    first, second, again = (source(tiny, material, draft=n) for n in (0, 1, 1))
    assert set(second) < set(first)
    assert second == again


def test_what_one_part_does_not_need_goes_to_the_others():
    assert fair_shares([500, 10, 500], 100) == [45, 10, 45]
