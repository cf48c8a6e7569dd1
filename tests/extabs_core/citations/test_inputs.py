from dataclasses import replace

import numpy as np
import pytest

from extabs_core.citations.chunks import ChunkEncoder
from extabs_core.citations.inputs import Input
from extabs_core.training.pretrained import Pretrained
from support.papers import made_up

PAPER = made_up(0)


@pytest.mark.parametrize("body", ["random", "lexrank", "published-lexrank"])
def test_a_summary_is_as_long_as_the_abstract_or_as_its_share(body):
    assert len(Input(body=body).picks(PAPER)) == len(PAPER.abstract) == 3
    assert len(Input(body=body).picks(replace(PAPER, abstract=[]))) == 6
    half = Input(body=body, share=0.5).picks(PAPER)
    assert (len(half), half) == (11, sorted(set(half)))


def test_no_token_is_lost_between_chunks_and_padding_changes_no_vector(tiny):
    encoder = ChunkEncoder(Pretrained(tiny("bert")), 18, "cpu")
    short, long, empty = encoder(["we show", " ".join(["we"] * 33), ""])
    assert [(len(one.vectors), one.tokens) for one in (short, long, empty)] == [
        (1, 2),
        (3, 33),
        (1, 0),
    ]
    np.testing.assert_allclose(short.vectors, encoder(["we show"])[0].vectors, atol=0.02)
