import shutil
from pathlib import Path

import pytest


@pytest.fixture
def format_1(tmp_path, monkeypatch):
    """Work in a copy of what `make_store.py` wrote under format version 1."""
    folder = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "copy")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("EXTABS_STORE", "store")
    return folder
