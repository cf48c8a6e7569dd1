import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from extabs_core.evaluation.rouge import Rouge, rouge
from support.data import plos
from support.papers import real_papers, sentences

PEER = RougeScorer(list(Rouge._fields), use_stemmer=True)


def peer(prediction, reference):
    scores = PEER.score("\n".join(reference), "\n".join(prediction))
    return pytest.approx([100 * scores[name].fmeasure for name in Rouge._fields])


@given(st.lists(sentences, max_size=4), st.lists(sentences, max_size=4))
def test_equals_rouge_score(prediction, reference):
    assert list(rouge(prediction, reference)) == peer(prediction, reference)


def test_equals_rouge_score_on_real_papers():
    for paper in real_papers(plos(), 8):
        lead = paper.body.sentences[:10]
        assert list(rouge(lead, paper.abstract, markers=True)) == peer(lead, paper.abstract)


def test_markers_earn_nothing_unless_they_are_counted():
    prediction, reference = ["[math] rises [equation]"], ["[math] falls [equation]"]
    assert rouge(prediction, reference).rouge1 == 0
    assert rouge(prediction, reference, markers=True).rouge1 == pytest.approx(200 / 3)
