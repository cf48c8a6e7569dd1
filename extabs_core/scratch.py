"""Temporary folders that say so when their disk is full."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from extabs_core.errors import ExtabsError
from extabs_core.files import is_out_of_room


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder, which explains what fails in it for want of room."""
    with filling_scratch(), TemporaryDirectory(prefix="extabs-") as folder:
        yield Path(folder)


@contextmanager
def filling_scratch() -> Iterator[None]:
    try:
        yield
    except ExtabsError:
        raise
    except Exception as error:
        if not is_out_of_room(error):
            raise
        raise ExtabsError(
            f"The scratch folder {gettempdir()} is full. Free some space there, or set TMPDIR to "
            "a folder on a larger disk."
        ) from error
