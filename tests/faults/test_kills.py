import http.client
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from extabs_core.files import filesystem
from extabs_core.registry import by_hand
from extabs_core.registry.garbage import collect_garbage
from extabs_core.registry.history import History
from extabs_core.registry.verify import verify
from extabs_core.store.store import Store
from support.faults import Killed, after_each_kill, killed_at
from support.trained import trained
from support.walking import walk


def test_a_run_killed_at_each_write_in_turn_recovers(source, recovers, tmp_path):
    kills = after_each_kill(lambda: walk(source, tmp_path / "store"), tmp_path)
    assert len(kills) > 100
    for path, store in kills:
        assert not store.exists() or verify(store).damage == [], path
        recovers(store.url)
        assert len(History(store, "default").events) == 1, path


def test_a_run_on_s3_that_gets_one_write_further_before_each_kill_recovers(source, recovers, s3):
    url, fatal = s3.new_url(), set()

    def is_new(_, path):
        first_time = path not in fatal and not path.startswith("runs/")
        fatal.add(path)
        return first_time

    with pytest.raises(Killed), killed_at(is_new):
        walk(source, url)
    kills = 1
    while History(Store(url), "default").champion is None:
        with pytest.raises(Killed), killed_at(is_new):
            walk(source, url)
        kills += 1

    assert kills == sum(not path.startswith("runs/") for path in fatal) > 60
    assert verify(Store(url)).damage == []
    recovers(url)


def test_an_upload_that_is_cut_off_leaves_the_file_as_it_was(s3):
    store = Store(s3.new_url())
    store.backend.write("file", b"whole")
    fs, root = filesystem(store.url)
    signed = urlsplit(fs.url(f"{root}/file", client_method="put_object"))

    with closing(http.client.HTTPConnection(signed.netloc)) as connection:
        headers = {"Content-Length": "2000"}
        connection.request("PUT", f"{signed.path}?{signed.query}", b"x" * 1000, headers)
        connection.sock.shutdown(1)
        assert connection.getresponse().status not in (200, 403)

    assert store.backend.read("file") == b"whole"


@pytest.mark.parametrize(
    "command",
    [
        lambda one: by_hand.promote(one.store, one.first.model_id, None, "a test"),
        lambda one: by_hand.roll_back(one.store, None, "a test"),
        lambda one: collect_garbage(one.store, 0, delete=True),
    ],
    ids=["promote", "rollback", "gc"],
)
def test_a_command_killed_at_each_write_in_turn_loses_no_model(command, tmp_path):
    one = trained(tmp_path)
    kills = after_each_kill(lambda: command(one), tmp_path)
    assert len(kills) >= 2
    for path, store in kills:
        assert verify(store).damage == [], path
        assert len(History(store, "default").ever_champions) == 2
