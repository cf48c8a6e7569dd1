import stat

import pytest

from extabs.deployments.home import Home
from extabs_core.errors import InputError
from support.services import need_program


def test_without_weed_the_store_is_a_folder_and_stays_one(tmp_path, monkeypatch):
    need_program("weed", "micromamba create -p .tools -c conda-forge seaweedfs")
    assert Home(tmp_path, 4200).store.startswith("s3://")
    with monkeypatch.context() as without_weed:
        without_weed.setenv("PATH", str(tmp_path))
        assert Home(tmp_path, 4200).store == str(tmp_path / "store")

    (tmp_path / "store").mkdir()
    assert Home(tmp_path, 4200).store == str(tmp_path / "store")


def test_a_store_in_seaweedfs_is_not_silently_left_for_an_empty_one(tmp_path, monkeypatch):
    (tmp_path / "seaweedfs").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="Put weed on the PATH"):
        Home(tmp_path, 4200).write_client_environment()


def test_each_stack_keeps_a_private_password_of_its_own(tmp_path):
    def login(folder):
        with (home := Home(tmp_path / folder, 4200)).owned():
            return home.write_client_environment()["PREFECT_API_AUTH_STRING"]

    assert login("one") == login("one") != login("other")
    assert stat.S_IMODE((tmp_path / "one" / "env").stat().st_mode) == 0o600


def test_a_folder_holds_one_stack_at_a_time(tmp_path):
    with Home(tmp_path, 4200).owned(), pytest.raises(InputError, match="already running"):
        Home(tmp_path, 4300).owned().__enter__()
