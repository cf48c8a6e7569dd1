from collections import Counter

import pytest

from extabs_core.corpus.splitting import Candidate, assign_splits
from extabs_core.errors import InputError
from extabs_core.settings.corpus import SplitSettings


def papers(numbers, split=None, unfit=None):
    return [Candidate(f"{split}{n}", f"id{n}", f"text{n}", split, unfit, 900, 90) for n in numbers]


def assign(candidates, **settings):
    drops = Counter()
    splits = assign_splits(candidates, SplitSettings(**settings), drops)
    return {paper.article_id: split for paper, split in splits.items()}, drops


def test_shares_are_met_and_validation_is_halved():
    sizes = Counter(assign(papers(range(4000)))[0].values())
    assert sizes == pytest.approx({"train": 3200, "tune": 200, "gate": 200, "test": 400}, rel=0.15)


def test_a_paper_never_changes_split_as_the_corpus_grows_or_is_reordered():
    before, _ = assign(papers(range(200)))
    after, _ = assign(papers(reversed(range(900))))
    assert before.items() <= after.items()


def test_the_splits_of_the_source_are_kept_and_a_missing_one_comes_out_of_training():
    splits, _ = assign(papers(range(300), "train") + papers(range(300, 310), "test"))
    assert {name for name, split in splits.items() if split == "test"} == {
        f"id{n}" for n in range(300, 310)
    }
    assert {"tune", "gate"} < set(splits.values())


def test_of_duplicates_test_wins_over_validation_over_training():
    source = papers(range(30), "train") + papers(range(10, 30), "validation") + papers([29], "test")
    splits, drops = assign(source)
    assert [name for name, split in splits.items() if split == "test"] == ["id29"]
    assert {name for name, split in splits.items() if split == "train"} == {
        f"id{n}" for n in range(10)
    }
    assert drops == {"duplicate": 21}


def test_length_filters_drop_training_papers_only():
    source = papers(range(20), "train") + papers(range(20, 30), "validation")
    unfit = papers([40], "train", "body too long") + papers([41], "test", "body too long")
    splits, drops = assign(source + unfit)
    assert ("id40" in splits, splits["id41"], drops) == (False, "test", {"body too long": 1})


def test_papers_beyond_a_limit_are_counted():
    splits, drops = assign(papers(range(200)), max_train=5)
    assert Counter(splits.values())["train"] == 5
    assert drops["beyond the limit for train papers"] == 200 - len(splits)


def test_too_few_papers_are_refused_with_the_counts():
    with pytest.raises(InputError, match=r"1 to train on, 0 to tune on and 0 to test on"):
        assign(papers([0], "train"), validation_share=1e-9, test_share=1e-9)
