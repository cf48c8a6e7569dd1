import pytest

from extabs_core.registry.verify import verify
from extabs_core.store.checkpoints import Checkpoints
from extabs_core.store.manifest import key_path
from support.corpus import write_records
from support.faults import flip, lose
from support.trained import trained
from support.walking import WORSE, walk


@pytest.fixture
def one(tmp_path):
    return trained(tmp_path)


def test_every_damaged_file_is_named_once_and_for_as_long_as_it_is_damaged(one):
    model = one.second.made["bundle"].path
    flip(one.store, f"{model}/README.md")
    lose(one.store, f"{model}/bundle.json")

    url = one.store.backend.url_of(model)
    for _ in range(2):
        assert verify(one.store).damage == [
            f"{url} is damaged: README.md has changed since it was written.",
            f"{url} is damaged: bundle.json is missing.",
        ]


def test_a_former_champion_counts_though_no_key_leads_to_it(one):
    model = one.store.manifest(one.first.made["bundle"])
    flip(one.store, f"{model.path}/README.md")
    lose(one.store, key_path(model.stage, model.key))
    assert len(verify(one.store).damage) == 1

    walk(one.source, one.store.url, WORSE)
    assert verify(one.store).damage == []


def test_a_broken_folder_that_nothing_refers_to_is_no_damage(one):
    replaced = one.store.manifest(one.first.made["evaluate"])
    lose(one.store, key_path(replaced.stage, replaced.key))
    flip(one.store, f"{replaced.path}/results.json")
    report = verify(one.store)
    assert (report.damage, report.unused) == ([], [one.store.backend.url_of(replaced.path)])


def test_a_damaged_checkpoint_is_named_and_set_aside(one, tmp_path):
    Checkpoints(one.store, "a" * 32).save(5, write_records(tmp_path / "5" / "weights", [1]).parent)
    flip(one.store, next(p for p in one.store.backend.list("checkpoints") if "weights" in p))
    assert "weights has changed" in verify(one.store).damage[0]

    walk(one.source, one.store.url)
    assert verify(one.store).damage == []


def test_a_file_restored_from_a_backup_is_not_rebuilt(one):
    path = f"{one.second.made['train-extractor'].path}/held-out.parquet"
    backup = one.store.backend.read(path)
    flip(one.store, path)
    assert verify(one.store).damage

    one.store.backend.write(path, backup)
    assert walk(one.source, one.store.url).built == []
