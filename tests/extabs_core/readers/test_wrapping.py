import pytest

from extabs_core.readers.wrapping import Unwrapper


@pytest.mark.parametrize(
    ("wrapped", "elsewhere", "joined"),
    [
        ("an imple-\nmentation", "", "an implementation"),
        ("the high-\nest peak", "", "the highest peak"),
        ("a data-\ndriven rule", "", "a data-driven rule"),
        ("we pre-\ntrain", "it is pre-train", "we pre-train"),
        ("we pre-\ntrain", "it pretrains", "we pretrain"),
        ("a sea-\nice model", "the sea has ice", "a sea-ice model"),
        ("HMM-\nstyle and GPT-\n2", "", "HMM-style and GPT-2"),
        ("state-of-\nthe-art", "", "state-of-the-art"),
        ("pre-\nand post-training", "", "pre- and post-training"),
        ("years 1990–\n2000 -\nall", "", "years 1990–2000 - all"),
    ],
)
def test_a_line_end_hyphen_stays_only_in_a_compound(wrapped, elsewhere, joined):
    assert Unwrapper(f"{wrapped} {elsewhere}").unwrap(wrapped) == joined
