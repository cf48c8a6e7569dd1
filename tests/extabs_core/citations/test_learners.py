import numpy as np
import pytest

from extabs_core.citations import schubert, tfidf
from extabs_core.citations.learners import Learner, cross_validate
from extabs_core.citations.measures import errors_of
from extabs_core.citations.targets import Target
from extabs_core.settings.studies import GruSettings
from extabs_core.training.context import unwatched

GRU = GruSettings(size=8, learning_rate=0.02)
LEVELS = np.random.default_rng(0).integers(5, size=120)
VALUES = np.expm1(LEVELS)
TARGETS = [Target(str(n), str(n), value, None, n % 3) for n, value in enumerate(VALUES)]


def features(kind, levels):
    rng = np.random.default_rng(1)
    if kind == "tf-idf":
        return tfidf.count_words([f"level{level} word{rng.integers(9)}" for level in levels])
    if kind == "year":
        return [2020.0 - level for level in levels]
    return [rng.normal(level, 0.3, (rng.integers(1, 5), 4)).astype(np.float32) for level in levels]


def r2(kind, levels):
    fit = Learner(kind=kind, gru=GRU).fit
    return errors_of(cross_validate(fit, features(kind, levels), TARGETS, 1, unwatched), VALUES).r2


@pytest.mark.parametrize("kind", ["schubert", "tf-idf", "year"])
def test_a_learner_finds_a_signal_and_finds_none_in_noise(kind):
    assert r2(kind, LEVELS) > 0.85
    assert r2(kind, np.random.default_rng(2).permutation(LEVELS)) < 0.05


@pytest.mark.parametrize(
    ("kind", "load"), [("schubert", lambda at: schubert.load(at, GRU)), ("tf-idf", tfidf.load)]
)
def test_a_saved_model_and_one_trained_again_predict_the_same(kind, load, tmp_path):
    papers, fit = features(kind, LEVELS), Learner(kind=kind, gru=GRU).fit
    fit(papers, LEVELS * 1.0, 3).save(tmp_path)
    assert list(load(tmp_path).predict(papers)) == list(
        fit(papers, LEVELS * 1.0, 3).predict(papers)
    )


def test_a_cited_year_counts_though_it_is_one_word_in_many():
    rng = np.random.default_rng(3)
    texts = [
        " ".join([*(f"word{n}" for n in rng.integers(2000, size=500)), f"(Lee, {2000 + level})"])
        for level in LEVELS
    ]

    def r2_with(**options):
        papers = tfidf.count_words(texts, **options)
        return errors_of(cross_validate(tfidf.fit, papers, TARGETS, 1, unwatched), VALUES).r2

    assert r2_with(cited_years=True) > 0.7 > 0.2 > r2_with()


def test_errors_are_means_over_the_seeds():
    values = np.array([0.0] * 15 + [3.0] * 14 + [1000.0])
    perfect, constant = np.log1p(values), np.full(30, np.log1p(values).mean())
    errors = errors_of(np.stack([perfect, constant]), values)
    assert (errors.r2, errors.spread["r2"]) == (0.5, 0.5)
    assert errors.mse == pytest.approx(perfect.var() / 2, abs=1e-4)
    missed = np.abs(np.expm1(constant) - values)
    assert errors.raw_mae == pytest.approx(missed.mean() / 2, abs=1e-4)
    assert errors.raw_mae_without_highest == pytest.approx(missed[:-1].mean() / 2, abs=1e-4)
