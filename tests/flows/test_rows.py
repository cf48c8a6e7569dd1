import pytest

from extabs.flows.rows import attempt
from extabs_core.store.record import DamagedError


def fail(error):
    raise error


def test_a_librarys_own_error_fails_only_its_row(caplog):
    failed = attempt("row", fail, RuntimeError("shapes differ"))
    assert failed == (None, "RuntimeError: shapes differ")
    assert "Traceback" in caplog.text


def test_damage_is_left_for_the_runner_to_mend():
    with pytest.raises(DamagedError):
        attempt("row", fail, DamagedError("store/file", "it is missing"))
