import pytest
from hypothesis import given
from hypothesis import strategies as st

from extabs_core.text.citations import strip_citations


@pytest.mark.parametrize(
    "debris",
    [
        "[13, 32]",
        "[1-4]",
        "[1]–[3]",
        "[2], [5], and [9]",
        "[7, Theorem 2]",
        "[ABC+20]",
        "[Kim19, LS21a]",
        "(Smith et al., 2020; Lee 2019a)",
        "(van der Berg & Núñez, 1998, 2001)",
        "(Lee, Kim, and Roy 2019, p. 4)",
        "(WHO, 2020)",
        "[Durmus and Moulines, 2017]",
        "(see, e.g., Lee, 2019, and references therein)",
        "(see also [3, 4])",
        "(Lee et al. (2019))",
        "(see Fig. 2)",
        "(Figs. 2a and 3)",
        "(Table 1)",
        "(Appendix B)",
        "(§4.2)",
        "(see Section IV-B for a longer account)",
        "[3] (Table 1)",
    ],
)
def test_debris_goes_wherever_it_stands(debris):
    assert strip_citations(f"Priors help {debris}.") == "Priors help."
    assert strip_citations(f"Priors {debris}, we find, help.") == "Priors, we find, help."
    assert strip_citations(f"Priors {debris} help.") == "Priors help."


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Gelman et al. [2013] use priors.", "Gelman et al. use priors."),
        ("We follow Lee and Kim (2019a).", "We follow Lee and Kim."),
        ("It is due to Lee et al. (2019).", "It is due to Lee et al."),
        ("Lee (2019) agrees.", "Lee agrees."),
        ("We tune BERT[3] well.", "We tune BERT well."),
        ("It holds, as shown in [3].", "It holds, as shown in prior work."),
        ("It is in Ref. [3] too.", "It is in prior work too."),
        ("[4] proposed it.", "Prior work proposed it."),
        ("[4] and [5] use it.", "Prior works use it."),
        ("(Lee, 2019) describes it.", "Prior work describes it."),
        ("Following [4], we prune.", "Following prior work, we prune."),
        ("It aids instruction following [4].", "It aids instruction following."),
        ("It is known, see, e.g., [4].", "It is known."),
        ("It helps cats,[3] dogs,[4] and birds.", "It helps cats, dogs, and birds."),
        ("It is slow, [3] which is bad.", "It is slow, which is bad."),
        ("However, [3] computes it.", "However, prior work computes it."),
        ("We refer to, e.g., [3] for proofs.", "We refer to, e.g., prior work for proofs."),
        ("[4] in which it starts.", "in which it starts."),
        ("It—like BERT (Lee, 2019)—fails.", "It—like BERT—fails."),
        ("[4] The next one starts.", "The next one starts."),
        ("It is an encoder (BERT; Devlin et al., 2019).", "It is an encoder (BERT)."),
        ("They are models (LLMs, Lee et al., 2020).", "They are models (LLMs)."),
        ("It rose (p < 0.05; Fig. 2).", "It rose (p < 0.05)."),
        ("We use nets (such as LeNet [3]).", "We use nets (such as LeNet)."),
        ("stars form ( smith et al . , 2020 ; lee & kim 1999 ) .", "stars form ."),
        ("stars form [ 1 , 2 ] , then die ( see fig . 2 ) .", "stars form , then die ."),
    ],
)
def test_what_is_left_reads_as_a_sentence(sentence, expected):
    assert strip_citations(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Scores are in [0, 1].",
        "It lies in [1, 5] for k ∈ [2, 8].",
        "We draw from the range [10, 100].",
        "Take x[1] and the interval [0.5, 2].",
        "Language models (LMs) work (if large).",
        "It fell sharply (in 2020) and rose (March 2021).",
        "Hurricane Katrina (2005) hit after the Olympics (2004).",
        "The war (1939–1945) had many records (n = 2000).",
        "We test on a contest (AIME 2024).",
        "We (1) prune and (2) tune.",
        "So [math] gives [equation] in [table] and [graph] for [missing].",
        "it fell ( since 2019 ) by half ( table salt ) .",
    ],
)
def test_other_brackets_stay(sentence):
    assert strip_citations(sentence) == sentence


PIECES = ["(", ")", "[", "]", "1", "2019", ", ", "; ", " ", ".", "see ", "Lee", " et al.", "Fig. 2"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_no_working_mark_is_left_and_the_prose_survives(noise):
    stripped = strip_citations(f"Priors help {noise} very much indeed")
    assert stripped.isascii()
    assert stripped.startswith("Priors help")
    assert stripped.endswith("very much indeed")
