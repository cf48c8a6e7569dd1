import json
from collections import Counter

import pytest

from extabs_core.citations.targets import targets_of
from extabs_core.errors import InputError
from extabs_core.settings.studies import TargetSettings


def paper(number, extra=None, **fields):
    name = f"paper-{number:03}"
    return {
        **dict.fromkeys(("uid", "article_id", "title", "fingerprint"), name),
        "source_split": None,
        "extra": json.dumps({"citations": number, "year": 2000} if extra is None else extra),
        **fields,
    }


def targets(*papers, drops=None, usual=40, **settings):
    everything = [*map(paper, range(usual)), *papers]
    return targets_of(everything, TargetSettings(**settings), Counter() if drops is None else drops)


@pytest.mark.parametrize(
    ("extra", "fault"),
    [
        ({}, "missing"),
        ({"citations": None}, "missing"),
        ({"citations": " N/A "}, "missing"),
        ({"citations": float("nan")}, "missing"),
        ({"citations": -1}, "negative"),
        ({"citations": "many"}, "not a number"),
        ({"citations": True}, "not a number"),
        ({"citations": "inf"}, "not a number"),
    ],
)
def test_a_bad_count_is_a_counted_reject(extra, fault):
    drops = Counter()
    assert len(targets(paper(99, extra), drops=drops)) == 40
    assert drops == {f"rejected: citations is {fault}": 1}


def test_a_column_is_found_in_any_case_and_its_text_is_read_as_a_number():
    last = targets(paper(99, {"Citations ": " 12.5", "YEAR": "1999"}))[-1]
    assert (last.value, last.year) == (12.5, 1999)


@pytest.mark.parametrize(
    ("papers", "settings", "message"),
    [
        ([], {"column": "views"}, "no column 'views'. Its other columns are: citations, year"),
        ([paper(n, {"citations": "1,200"}) for n in range(50, 55)], {}, "such as '1,200'"),
        ([], {"column": "year"}, "the same for all"),
        ([], {"usual": 19}, "Too few papers: 19"),
    ],
)
def test_a_column_that_cannot_be_studied_is_refused(papers, settings, message):
    with pytest.raises(InputError, match=message):
        targets(*papers, **settings)


def test_two_versions_of_a_paper_share_a_fold_and_a_copy_is_dropped():
    versions = [paper(100 + n, title=f"Paper {n:03}!") for n in range(40)]
    drops = Counter()
    found = targets(*versions, paper(200, fingerprint="paper-000"), drops=drops)
    assert [one.fold for one in found[:40]] == [one.fold for one in found[40:]]
    assert ({one.fold for one in found}, drops) == ({0, 1, 2, 3, 4}, {"duplicate": 1})


def test_a_large_corpus_or_one_with_a_test_split_is_tested_once():
    assert {one.fold for one in targets(cross_validate_below=40)} == {0, None}
    declared = targets(*(paper(n, source_split="test") for n in (50, 51)))
    assert [one.value for one in declared if one.fold == 0] == [50, 51]


def test_a_version_of_a_test_paper_is_not_trained_on():
    drops, tested = (
        Counter(),
        [paper(n, source_split="test", title=f"paper-00{n - 50}") for n in (50, 51)],
    )
    assert len(targets(*tested, drops=drops)) == 40
    assert drops == {"a version of a test paper": 2}


def test_a_source_that_is_all_test_papers_is_cross_validated():
    found = targets(*(paper(n, source_split="test") for n in range(40)), usual=0)
    assert len({one.fold for one in found}) == 5
