import gzip
import json
import shutil
from pathlib import Path

import pytest

from extabs_core.errors import InputError
from extabs_core.store.manifest import Manifest
from extabs_core.store.store import Store
from support.corpus import record, write_corpus, write_records
from support.running import built, train
from support.settings import with_transformers

pytestmark = pytest.mark.usefixtures("prefect")

EVERY_STAGE = [
    "clean",
    "split",
    "label",
    "train-extractor",
    "extract",
    "back-translate",
    "train-abstractor",
    "generate",
    "bundle",
    "evaluate",
    "promote",
]


def manifest(outcome, stage):
    url = next(one.url for one in outcome.stages if one.name == stage)
    root, _, path = url.rpartition("/artifacts/")
    store = Store(root)
    return store, store.load(Manifest, f"artifacts/{path}/manifest.json")


def rows(outcome, stage, table):
    store, found = manifest(outcome, stage)
    return list(store.rows(found, table))


def shards(outcome, stage):
    one = next(one for one in outcome.stages if one.name == stage)
    return one.shards_built, one.shards_cached


@pytest.fixture(scope="module")
def everything(prefect, tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("everything")
    source = write_corpus(folder / "papers")
    return source, folder / "store", train(source, folder / "store", *with_transformers(tiny))


def test_every_stage_runs_and_the_extractor_beats_lead(everything):
    *_, outcome = everything
    scores = outcome.to_json()["scores"]

    assert built(outcome) == EVERY_STAGE
    assert scores["extract"]["rouge1"] > scores["lead"]["rouge1"] + 20
    assert {
        name: row["protocol"] for name, row in scores.items() if "guided" in row["protocol"]
    } == {"oracle": "reference-guided"}
    assert {row["papers"] for row in scores.values()} == {6}
    assert outcome.promotion.action == "promoted"
    assert "paper-200" in Path(outcome.report).read_text()


def test_s3_gives_the_scores_and_digests_of_a_local_folder(everything, tiny, s3):
    source, _, local = everything
    remote_source = s3.new_url()
    for file in source.iterdir():
        Store(remote_source).backend.upload(file, file.name)

    remote = train(remote_source, s3.new_url(), *with_transformers(tiny))

    assert remote.results == local.results
    for stage in EVERY_STAGE[:-1]:
        there, here = manifest(remote, stage)[1], manifest(local, stage)[1]
        assert {n: f.sha256 for n, f in there.files.items() if "model" in n} == {
            n: f.sha256 for n, f in here.files.items() if "model" in n
        }
        assert there.digest == here.digest, stage


def test_a_second_run_builds_nothing(everything, tiny):
    source, store, first = everything
    second = train(source, store, *with_transformers(tiny), "compute.device=cpu")
    assert built(second) == []
    assert second.results == first.results


@pytest.mark.parametrize(
    ("change", "first_built"),
    [
        ("generation.edit=false", "generate"),
        ("abstractor.training.seed=1", "train-abstractor"),
        ("evaluation.oracle=best-match", "evaluate"),
    ],
)
def test_a_changed_setting_rebuilds_its_stage_and_what_follows(
    everything, tiny, change, first_built
):
    source, store, _ = everything
    outcome = train(source, store, *with_transformers(tiny), change, until="evaluate")
    assert built(outcome) == EVERY_STAGE[EVERY_STAGE.index(first_built) : -1]


def test_test_abstracts_do_not_reach_reference_free_systems(everything, tiny, tmp_path):
    source, store, honest = everything
    shutil.copytree(source, tmp_path / "papers")
    nonsense = [record(n, abstract_text=["Glib zorks snarfle the wug."]) for n in range(2000, 2006)]
    write_records(tmp_path / "papers" / "test.jsonl", nonsense)

    blinded = train(tmp_path / "papers", store, *with_transformers(tiny), until="evaluate")

    def predictions(outcome):
        scored = rows(outcome, "evaluate", "scored")
        free = [row for row in scored if row["protocol"] == "reference-free"]
        return {(row["system"], row["article_id"]): row["summary"] for row in free}

    assert "train-extractor" in built(blinded)
    assert len(predictions(honest)) == 5 * 6
    assert predictions(blinded) == predictions(honest)


def test_the_published_extractor_marks_all_that_follows_and_is_not_promoted(corpus, tiny, tmp_path):
    published = [
        "clean.text.form=marked",
        "extractor.kind=pair",
        "back_translation.augment_papers=0",
        "abstractor.kind=gpt2",
        f"abstractor.model={tiny('gpt2')}",
        "abstractor.condition=back-translated-extract",
        "generation.edit=false",
        "split.max_train=4",
        "split.max_validation=2",
        "split.max_test=2",
    ]
    outcome = train(corpus, tmp_path / "store", *with_transformers(tiny), *published)

    protocols = {name: row.protocol for name, row in outcome.results.scores.items()}
    assert protocols["extract"] == protocols["abstract"] == "reference-guided"
    assert protocols["lead"] == "reference-free"
    assert (outcome.promotion.action, outcome.promotion.reason) == (
        "declined",
        "a reference-guided model is never promoted",
    )


def test_a_moved_source_is_not_rebuilt_but_a_changed_one_is(corpus, tmp_path):
    store = tmp_path / "store"
    train(corpus, store, until="label")
    moved = corpus.rename(tmp_path / "elsewhere")
    (moved / "train.jsonl").rename(moved / "train-00000.jsonl")
    assert built(train(moved, store, until="label")) == []

    test_file = moved / "test.jsonl"
    test_file.write_text(test_file.read_text().replace("holds", "fails", 1))
    assert built(train(moved, store, until="label")) == ["clean", "split", "label"]


def test_new_rows_cost_one_shard_wherever_they_are_put(corpus, tmp_path):
    train(corpus, tmp_path / "store", until="label")
    numbers = [500, *range(10), 501, *range(10, 30), 502]
    write_records(corpus / "train.jsonl", map(record, numbers))

    grown = train(corpus, tmp_path / "store", until="extract")
    afresh = train(corpus, tmp_path / "other", until="extract")

    assert shards(grown, "clean") == shards(grown, "label") == (1, 4)
    assert shards(afresh, "clean") == (4, 0)
    assert manifest(grown, "extract")[1].digest == manifest(afresh, "extract")[1].digest


def test_force_rebuilds_one_stage_with_all_its_shards(corpus, tmp_path):
    train(corpus, tmp_path / "store", until="label")
    forced = train(corpus, tmp_path / "store", until="label", force=["clean"])
    assert built(forced) == ["clean"]
    assert shards(forced, "clean") == (4, 0)


def test_bad_records_are_counted_rejects(corpus, tmp_path):
    odd = [
        record(100, sections=[[""]], section_names=["Introduction"]),
        record(101, abstract_text=[]),
        record(102, sections=[["Это статья на русском языке."]], section_names=["Введение"]),
        record(0),
        record(103, article_id="paper-1"),
        record(2000, article_id="a-copy-of-a-test-paper"),
    ]
    with (corpus / "train.jsonl").open("a") as file:
        file.write("".join(json.dumps(one) + "\n" for one in odd) + '{"article_id": "cut\n')

    outcome = train(corpus, tmp_path / "store", until="split")

    counts = manifest(outcome, "clean")[1].counts
    assert sum(n for reason, n in counts.items() if reason.startswith("rejected")) == 4
    assert counts["rejected: no abstract"] == counts["rejected: not English"] == 1
    assert counts["merged: identical records"] == 1
    assert all("train.jsonl" in row["where"] for row in rows(outcome, "clean", "notes/rejects"))
    split = manifest(outcome, "split")[1]
    assert split.counts == {"duplicate": 1, "another paper has the same id": 1}
    assert (split.figures["papers"]["train"], split.figures["papers"]["test"]) == (30, 6)


def test_a_mostly_unreadable_source_fails(corpus, tmp_path):
    write_records(corpus / "more.jsonl", (record(n, abstract_text=[]) for n in range(100, 130)))
    with pytest.raises(InputError, match=r"(?s)37% of the source.*more\.jsonl.*no abstract"):
        train(corpus, tmp_path / "store")


def test_a_cut_off_table_counts_by_its_size(corpus, tmp_path):
    whole = write_records(tmp_path / "whole.jsonl", map(record, range(100, 400))).read_bytes()
    (corpus / "more.jsonl.gz").write_bytes(gzip.compress(whole)[:-2000])
    with pytest.raises(InputError, match=r"more\.jsonl\.gz"):
        train(corpus, tmp_path / "store")


def test_one_broken_member_does_not_count_as_its_whole_archive(corpus, tmp_path):
    (corpus / "stray.pdf").write_text("<html>404 Not Found</html>")
    archive = shutil.make_archive(tmp_path / "papers", "zip", corpus)
    cleaned = manifest(train(archive, tmp_path / "store", until="clean"), "clean")[1]
    assert (cleaned.tables["papers"].count, cleaned.counts["rejected: unreadable file"]) == (52, 1)
