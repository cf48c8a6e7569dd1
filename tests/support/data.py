"""Real papers, which are not part of the repository."""

import os
from importlib.metadata import distribution
from pathlib import Path

import pytest

DATA = Path(os.environ.get("EXTABS_DATA", Path(__file__).parents[3] / "shared" / "data"))


def real(name):
    """The path of a real corpus; skips the test where it is absent."""
    if not (DATA / name).exists():
        pytest.skip(f"needs the papers in {name}: set EXTABS_DATA to the folder that holds them")
    return DATA / name


def plos():
    """The folder of JATS articles that the demo uses."""
    return Path(str(distribution("allofplos").locate_file("allofplos/starter_corpus")))
