"""Each architecture learns a small task, then saves, loads and predicts the same."""

import shutil

import numpy as np
import pytest
import torch
from transformers import AutoModelForSequenceClassification

from extabs_core.corpus.paper import Body
from extabs_core.extractors.base import assess_papers
from extabs_core.extractors.kinds import KINDS
from extabs_core.extractors.selection import extract
from extabs_core.settings.models import Budget, ExtractorSettings
from extabs_core.training.batching import predict_logits
from support.papers import body_of, context, lessons, made_up

UNSEEN = [made_up(number) for number in range(2000, 2005)]


def trained(folder, **values):
    training = {"epochs": 3, "learning_rate": 3e-3, "batch_size": 32, "precision": "fp32"}
    common = {"max_tokens": 128, "trees": {"rounds": 20}, "training": training}
    settings = ExtractorSettings.model_validate(common | values)
    code, session = KINDS[settings.kind].code(), context(folder)
    held_out = code.train(lessons(), settings, folder / "model", session)
    return code, settings, held_out, session.figures


@pytest.mark.parametrize(
    ("kind", "architecture"),
    [
        ("trees", None),
        ("encoder", "bert"),
        ("encoder", "roberta"),
        ("pair", "bert"),
        ("pair", "roberta"),
        ("pair", "electra"),
    ],
)
def test_learns_saves_and_loads(kind, architecture, tiny, tmp_path):
    model = {"model": tiny(architecture)} if architecture else {}
    code, settings, *_ = trained(tmp_path, kind=kind, **model)
    views = assess_papers(code.load(tmp_path / "model", settings, "cpu"), UNSEEN)
    moved = shutil.move(tmp_path / "model", tmp_path / "moved")
    again = assess_papers(code.load(moved, settings, "cpu"), UNSEEN)

    for paper, view, same in zip(UNSEEN, views, again, strict=True):
        chosen = extract(paper.body, view, Budget(sentences=3)).sentences
        assert [sentence[:7] for sentence in chosen] == ["We show"] * 3
        np.testing.assert_equal(view.to_row(), same.to_row())
    assert not [file for file in moved.rglob("*") if file.suffix in {".bin", ".pt", ".pkl"}]


def test_the_encoder_learns_what_weak_trees_leave(tiny, tmp_path):
    training = {"epochs": 8, "learning_rate": 3e-3, "checkpoint_steps": 5}
    *_, figures = trained(
        tmp_path, kind="encoder", model=tiny("bert"), trees={"rounds": 1}, training=training
    )
    losses = [loss for _, loss in figures["validation_loss"]]
    assert min(losses) < 0.8 * losses[0]


@pytest.fixture(scope="module")
def trees(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trees")
    code, settings, held_out, _ = trained(folder)
    return code.load(folder / "model", settings, "cpu"), held_out


def test_training_papers_get_scores_from_models_that_never_saw_them(trees):
    model, held_out = trees
    assert len(held_out) == 40
    assert not np.allclose(held_out["paper-0"].scores, model.assess([made_up(0).body])[0].scores)


def test_a_key_sentence_after_600_others_is_chosen(trees):
    filler = [s for n in range(40) for s in made_up(n).body.sentences if s.startswith("The")]
    key = "We show that bako miren talvu zorpel drinos koba holds."
    body = Body("", ["Introduction"], [[*filler[:600], key]])
    assert extract(body, trees[0].assess([body])[0], Budget(sentences=1)).picks == [600]


@pytest.mark.parametrize("text", ["α β γ.", "Word."])
def test_a_paper_with_next_to_no_words_is_passed_through(trees, text):
    body = body_of(text)
    assert extract(body, trees[0].assess([body])[0], Budget()).sentences == [text]


def test_the_pair_classifier_can_be_held_to_the_likeliest_candidates(tiny, tmp_path):
    training = {"epochs": 0.01}
    code, settings, *_ = trained(tmp_path, kind="pair", model=tiny("bert"), training=training)
    held = code.load(tmp_path / "model", settings.model_copy(update={"candidates": 1}), "cpu")
    (view,) = assess_papers(held, UNSEEN[:1])
    assert [s[:7] for s in UNSEEN[0].body.at(view.ranking[:3])] == ["We show"] * 3
    assert len(set(view.scores[view.ranking[3:]])) == 1


@pytest.mark.parametrize("architecture", ["bert", "roberta", "electra"])
def test_the_pair_classifier_gives_the_logits_of_the_whole_model(architecture, tiny, tmp_path):
    training = {"epochs": 0.01}
    code, settings, *_ = trained(tmp_path, kind="pair", model=tiny(architecture), training=training)
    classifier = code.load(tmp_path / "model", settings, "cpu")
    whole = AutoModelForSequenceClassification.from_pretrained(tmp_path / "model")
    examples = classifier.encoder.examples(UNSEEN[0], [(0, n) for n in range(5)])

    ours, theirs = (predict_logits(model, examples) for model in (classifier.model, whole))
    np.testing.assert_allclose(ours, theirs, atol=1e-5)
    states = classifier.model.base_model(torch.tensor([examples[0]["input_ids"]]))
    assert states.last_hidden_state.shape[1] == 1
