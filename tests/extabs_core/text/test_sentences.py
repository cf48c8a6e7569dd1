import pytest
from hypothesis import given
from hypothesis import strategies as st

from extabs_core.text.markers import CLOSE, OPEN, span
from extabs_core.text.sentences import split_sentences

CASES = [
    "Lee et al. use priors (e.g. Fig. 2).|It works.",
    "Lee et al. (2020) agree.|So do Wu et al.|We do not.",
    "It is by J. R. Smith.|E. coli grows at 3.5 h.|Cells divide.",
    "Take the matrix A.|Rows are sorted.|See Appendix B.|Results follow.",
    "The U.S. Army and Dr. Wu tried cats, dogs, etc.|Nothing helped.",
    "Use Eq. (3), Sec. IV and No. 5.|The answer is no.|We stop.",
    "Cells grow.|mRNA decays.|p53 binds.|α is small.|20 runs agree.",
    'He said "stop."|Did it?|Yes!|(It did.)|Good.',
    "It was shown (Phys. Lett. Nine) twice.|It holds.",
    "It is common.12|Others agree.[3, 4]|We do too.",
    "1. Mix the salt.|2. Wait.",
    "cats purr.|dogs bark.",
    "see fig . 2 and lee et al . 1996 , i.e. the rest .|it works .|so does j. smith .",
    "the size is 3 Å .|it is small .|we agree .|so do they .",
    f"Let {span('math', 'x. Y')} be small.|{span('math', 'n')} is large.",
    f"We get {span('equation', 'x = 1.')}|Then we stop.",
    f"We get {span('equation', 'x = 1,')} where x is real.",
]
PIECES = ["Fig.", "et al.", "A.", "we", "The", ".", " ", "\n", "(", ")", "3", "?", '"', "e.g."]
TEXTS = st.lists(st.sampled_from([*PIECES, span("math", "a. B")]) | st.text(max_size=3)).map(
    "".join
)


@pytest.mark.parametrize("case", CASES)
def test_splits_at_the_bars(case):
    assert split_sentences(case.replace("|", " ")) == case.split("|")


@given(TEXTS)
def test_loses_only_white_space(text):
    sentences = split_sentences(text)
    assert " ".join(sentences).split() == text.split()
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)


@given(st.lists(st.sampled_from([*PIECES, span("math", "a. B"), span("equation", "c. D.")])))
def test_never_splits_a_span(pieces):
    sentences = split_sentences(" ".join(pieces))
    assert all(sentence.count(OPEN) == sentence.count(CLOSE) for sentence in sentences)


@given(st.lists(st.sampled_from(["Cats purr.", "Lee et al. agree.", "Is Fig. 2 right?"])))
def test_undoes_joining(sentences):
    assert split_sentences(" ".join(sentences)) == sentences
