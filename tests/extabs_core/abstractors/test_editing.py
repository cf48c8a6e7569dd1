from collections import Counter

import pytest

from extabs_core.abstractors.editing import UNSUPPORTED, WRITTEN, edit
from extabs_core.abstractors.material import Material
from extabs_core.settings.models import Budget
from support.papers import body_of

SOURCE = "We show that FlowRL beats GPT-4 by 85.6% on 5 tasks from Zürich, with 1,000 LLMs."
MATERIAL = Material(body_of(SOURCE))
SOUND = "FlowRL gains 85.6% over GPT-4 on five tasks."


def edited(*draft, strict=True, **budget):
    counts = Counter()
    return edit(MATERIAL, [draft], Budget(**budget), counts, strict=strict), counts


@pytest.mark.parametrize(
    "term", ["86.5%", "85%", "GPT-5", "FlowLR", "Geneva", "six", "https://a.test"]
)
def test_a_sentence_with_a_term_that_the_paper_lacks_is_dropped(term):
    summary, counts = edited(SOUND, f"Later trials also reached {term} quite easily.")
    assert summary == [SOUND]
    assert (counts[WRITTEN], counts[UNSUPPORTED]) == (2, 1)


@pytest.mark.parametrize("term", ["1000", "an LLM", "Zürich", "GPT4"])
def test_another_spelling_of_a_term_is_supported(term):
    assert edited(f"Later trials also reached {term} quite easily.")[1][UNSUPPORTED] == 0


@pytest.mark.parametrize(
    "faulty",
    [
        SOUND,
        "On five tasks FlowRL gains over GPT-4.",
        "Later trials reached a point where the",
        "Later trials were robust and robust in every way.",
        "Later trials show that the leader is the leader.",
    ],
)
def test_a_sentence_that_repeats_or_breaks_off_is_dropped(faulty):
    assert edited(SOUND, faulty)[0] == [SOUND]


def test_with_no_sound_sentence_the_summary_is_extracted():
    assert edited("It reached 99 points in all the trials.")[0] == [SOURCE]


def test_an_unedited_draft_is_kept_whole_and_its_faults_are_counted():
    draft = [f"Trial number {n + 10} went well, as we had hoped." for n in range(40)]
    summary, counts = edited(*draft, strict=False)
    assert (summary, counts[UNSUPPORTED]) == (draft, 40)


def test_a_budget_holds_for_generated_text():
    assert edited(SOUND, "Later trials went just as well.", words=10)[0] == [SOUND]


def test_a_method_is_introduced_first_and_the_paper_is_announced_once():
    proposal, study = "In this paper, we propose FlowRL for planning.", " study why rewards drift."
    summary, _ = edited(SOUND, proposal, f"In this work, we{study}")
    assert summary == [proposal, SOUND, f"We{study}"]
