import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extabs_core.corpus.paper import count_words
from extabs_core.extractors.base import Assessment
from extabs_core.extractors.coverage import Coverage, Expectation
from extabs_core.extractors.selection import extract
from extabs_core.settings.models import Budget
from extabs_core.text.terms import unigrams
from support.papers import body_of, made_up

PLAIN = "Glaciers lose mass in every warm summer."


def first_is_best(*sentences, **budget):
    scores = np.arange(len(sentences), 0, -1.0)
    return extract(body_of(*sentences), Assessment(scores), Budget(**budget)).sentences


def expecting(*sentences):
    words = unigrams(sentences)
    grams, counts = np.unique(np.concatenate([words.ids, words.bigrams().ids]), return_counts=True)
    return Expectation(grams, np.ones(len(grams)), counts - 1.0, len(words.ids))


@pytest.mark.parametrize(
    "awkward",
    [
        "Our scores are given in Table 3.",
        "We compare both methods in Sec. IV below.",
        "In this section we describe the whole method.",
        "Our main contributions are the following three:",
        "This shows that the method works well.",
        "However, they fail on all long inputs.",
        "Given these results, nobody should be surprised.",
        "Another challenge is the cost of each run.",
        "We then repeat the measurement in winter.",
        "Energy-Based Models and Diffusion Models.",
        "of the cases that Lee had studied before.",
        "8 % of the original QA accuracy.",
    ],
)
def test_a_sentence_that_cannot_stand_alone_is_passed_over(awkward):
    assert first_is_best(awkward, PLAIN, sentences=1) == [PLAIN]


def test_a_sentence_may_refer_to_the_one_before_it():
    both = [PLAIN, "This raises the sea a little each year."]
    assert first_is_best(*both, words=50) == both


@pytest.mark.parametrize(
    "opening", ["However, g", "(2) G", "To address this issue, g", "• G", "-G", "Secondly , g"]
)
def test_an_opening_that_points_at_nothing_is_dropped(opening):
    assert first_is_best(opening + PLAIN[1:], words=50) == [PLAIN]


@pytest.mark.parametrize("label", ["A New Probe: ", "Our contributions are threefold: (i) "])
def test_a_run_in_heading_is_dropped(label):
    claim = "We measure the ice from orbit."
    assert first_is_best(label + claim, words=50) == [claim]


def test_a_method_is_introduced_once():
    first, other = "We propose IceNet, a fast probe.", "We propose GlacierBench to test all probes."
    again = "In this work, we introduced Ice Sounding Network (IceNet) for weighing glaciers."
    assert first_is_best(first, again, other, words=50) == [first, other]


def test_a_finding_is_not_said_twice():
    again, other = "In warm summers all glaciers lose mass.", "Rivers then carry far more sediment."
    assert first_is_best(PLAIN, again, other, words=50) == [PLAIN, other]


@given(st.integers(1, 120), st.integers(0, 20))
def test_a_word_budget_is_never_passed_and_the_summary_is_never_empty(words, number):
    paper = made_up(number)
    view = Assessment(np.zeros(len(paper.body.sentences)), expecting(*paper.abstract))
    assert 0 < count_words(extract(paper.body, view, Budget(words=words)).sentences) <= words


def test_with_no_budget_the_expected_coverage_sets_the_length():
    paper = made_up(3)
    view = Assessment(np.zeros(len(paper.body.sentences)), expecting(*paper.abstract))
    assert [s[:7] for s in extract(paper.body, view, Budget()).sentences] == ["We show"] * 3


def test_a_certain_expectation_gives_the_true_f1():
    coverage = Coverage(expecting("ice melts fast"), ["ice melts", "seas rise", "ice melts"])
    worth, with_each = coverage.with_each([0])
    assert worth == pytest.approx(2 * (2 + 1) / (3 + 2))
    assert with_each[1] == with_each[2] == pytest.approx(2 * (2 + 1) / (3 + 4))


def test_a_short_awkward_sentence_is_better_than_a_cut_one():
    assert first_is_best(PLAIN, "It melts.", words=4) == ["It melts."]
