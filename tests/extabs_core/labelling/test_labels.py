import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from extabs_core.corpus.paper import Paper
from extabs_core.labelling.labels import label_paper
from extabs_core.labelling.overlap import Overlap
from extabs_core.settings.corpus import LabelSettings
from support.data import plos, real
from support.papers import body_of, made_up, real_papers, sentences

PEER = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)


def assert_equals_peer(abstract, body):
    expected = [[[s.fmeasure for s in PEER.score(a, b).values()] for b in body] for a in abstract]
    ours = Overlap(abstract, body, markers=True).pair_scores()
    np.testing.assert_allclose(np.moveaxis(ours, 0, -1), expected, atol=1e-12)


@given(st.lists(sentences, min_size=1, max_size=3), st.lists(sentences, min_size=1, max_size=4))
def test_pair_scores_equal_rouge_score(abstract, body):
    assert_equals_peer(abstract, body)


@pytest.mark.parametrize("source", [plos, lambda: real("arxiv-sample/val.txt")])
def test_pair_scores_equal_rouge_score_on_real_papers(source):
    for paper in real_papers(source(), 2):
        assert_equals_peer(paper.abstract[:6], paper.body.sentences[:80])


def claims(paper):
    return [n for n, sentence in enumerate(paper.body.sentences) if sentence.startswith("We show")]


def test_each_abstract_sentence_gets_two_positives_and_two_other_negatives():
    paper = made_up(1)
    pairs = label_paper(paper, LabelSettings()).pairs
    for number, claim in enumerate(claims(paper)):
        own = [pair for pair in pairs if pair.abstract_sentence == number]
        assert [pair.positive for pair in own] == [1, 1, 0, 0]
        assert own[0].body_sentence == claim
        assert len({pair.body_sentence for pair in own}) == 4


def test_pairs_can_be_counted_per_paper():
    paper = made_up(1)
    pairs = label_paper(paper, LabelSettings(per="paper")).pairs
    assert [pair.positive for pair in pairs] == [1, 1, 0, 0]
    assert {pair.body_sentence for pair in pairs[:2]} < set(claims(paper))


def test_only_the_seed_moves_the_negatives():
    first, again, other = (label_paper(made_up(1), LabelSettings(seed=n)) for n in (0, 0, 1))
    assert first == again
    assert first.pairs != other.pairs


def test_the_oracles_and_the_targets_find_the_claims():
    paper = made_up(2)
    labels = label_paper(paper, LabelSettings())
    assert labels.oracle == labels.best_matches == claims(paper)
    assert sorted(np.argsort(labels.targets)[-3:]) == claims(paper)


def test_a_one_sentence_body_has_no_negatives_and_a_wordless_one_no_oracle():
    labels = label_paper(Paper("u", "id", body_of("α β."), ["Cats purr."]), LabelSettings())
    assert (labels.pairs, labels.oracle, labels.targets) == ([(0, 0, 1)], [], [0])
