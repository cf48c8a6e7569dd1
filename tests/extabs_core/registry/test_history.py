import json

import pytest

from extabs_core.errors import InputError
from extabs_core.hashing import digest_of
from extabs_core.registry import by_hand
from extabs_core.registry.garbage import collect_garbage
from extabs_core.registry.history import History, LostEventError, model_names
from extabs_core.registry.verify import verify
from support.faults import flip, lose
from support.trained import trained

FIRST = ["registry/default/00000001.json", "registry-copy/default/00000001.json"]


@pytest.fixture
def one(tmp_path):
    return trained(tmp_path)


def rewrite_first_event(store, change):
    fields = json.loads(store.backend.read(FIRST[0]))
    del fields["checksum"]
    change(fields["decision"])
    for path in FIRST:
        store.backend.write(path, json.dumps({**fields, "checksum": digest_of(fields)}).encode())


@pytest.mark.parametrize("path", FIRST)
@pytest.mark.parametrize("fault", [flip, lose])
def test_either_file_of_an_event_restores_the_other(one, fault, path):
    whole = History(one.store, "default").events
    fault(one.store, path)
    assert [path in damage for damage in verify(one.store).damage] == [True]

    history = History(one.store, "default")
    history.mend()

    assert (history.events, verify(one.store).damage) == (whole, [])


def test_a_lost_event_stops_gc_and_is_named(one):
    for path in FIRST:
        lose(one.store, path)
    with pytest.raises(LostEventError, match=r"00000001\.json.*backup"):
        collect_garbage(one.store, 0, delete=True)
    assert "00000001.json" in verify(one.store).damage[0]


def test_an_event_that_was_swapped_breaks_the_chain(one):
    rewrite_first_event(one.store, lambda decision: decision.update(reason="another"))
    (damage,) = verify(one.store).damage
    assert "00000002.json is damaged: it follows another history" in damage


def test_the_chain_goes_on_from_an_event_with_fewer_fields(one):
    for path in FIRST:
        lose(one.store, path.replace("01.json", "02.json"))
    rewrite_first_event(one.store, lambda decision: decision.pop("facts"))
    by_hand.promote(one.store, one.second.model_id, None, "a test")
    assert verify(one.store).damage == []


def test_stray_files_are_neither_names_nor_events(one):
    for path in (
        "registry/.DS_Store",
        "registry/default/00000009 (copy).json",
        "registry/A/1.json",
    ):
        one.store.backend.write(path, b"stray")
    assert model_names(one.store) == ["default"]
    assert len(History(one.store, "default").events) == 2


@pytest.mark.parametrize("name", ["", "../other", "Team", "a" * 64, "a\n"])
def test_a_name_is_one_plain_word(one, name):
    with pytest.raises(InputError, match="cannot name a model"):
        History(one.store, name)
