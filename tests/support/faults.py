"""Ways to break a store, and to step in at its writes."""

import resource
import shutil
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest

from extabs_core.store.backend import Backend
from extabs_core.store.store import Store


class Killed(BaseException):
    pass


@contextmanager
def at_writes(hook):
    """Calls `hook(number, backend, path, data)` before each write or deletion in any store.

    If it returns a context manager, the write happens inside that. Its own writes are not seen.
    """
    paths, inside = [], threading.local()

    def watched(method, locate):
        def call(backend, *arguments):
            if getattr(inside, "hook", False):
                return method(backend, *arguments)
            path, data = locate(*arguments)
            paths.append(path)
            inside.hook = True
            try:
                around = hook(len(paths) - 1, backend, path, data)
            finally:
                inside.hook = False
            with around if hasattr(around, "__enter__") else nullcontext():
                return method(backend, *arguments)

        return call

    methods = {
        "write": lambda path, data: (path, data),
        "create": lambda path, data: (path, data),
        "upload": lambda source, path: (path, source.read_bytes()),
        "delete": lambda path: (path, None),
    }
    with pytest.MonkeyPatch.context() as patch:
        for name, locate in methods.items():
            patch.setattr(Backend, name, watched(getattr(Backend, name), locate))
        yield paths


def once_at(part, action):
    """Does `action` before the first write to a path that holds `part`."""
    waiting = [action]
    return at_writes(lambda _n, _b, path, _d: waiting.pop()() if waiting and part in path else None)


def killed_at(condition):
    """Cuts off midway the first write for which `condition(number, path)` holds.

    As after a SIGKILL, nothing more is written, whatever handlers run.
    """
    dead = []

    def hook(number, backend, path, data):
        if not dead and condition(number, path):
            dead.append(path)
            if backend.is_local:
                _leave_half(Path(backend.url_of(path)), data)
        if dead:
            raise Killed

    return at_writes(hook)


def after_each_kill(job, folder):
    """What a kill in the middle of each of the job's writes leaves of its local store.

    A killed process runs no handler, so that is the store as it was then, and half of one file.
    """

    def keep(number, backend, path, data):
        copy = folder / str(number)
        if Path(backend.url).exists():
            shutil.copytree(backend.url, copy)
        _leave_half(copy / path, data)

    with at_writes(keep) as paths:
        job()
    return [(path, Store(str(folder / str(number)))) for number, path in enumerate(paths)]


def _leave_half(target, data):
    if data:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.with_name(f".{uuid.uuid4().hex}.partial").write_bytes(data[: len(data) // 2])


@contextmanager
def no_room(beyond=64):
    """The system refuses to let a file grow, as it does on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (beyond, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def truncate(store, path):
    data = store.backend.read(path)
    store.backend.write(path, data[: len(data) // 2])


def flip(store, path):
    data = bytearray(store.backend.read(path))
    data[len(data) // 2] ^= 0x01
    store.backend.write(path, bytes(data))


def lose(store, path):
    store.backend.delete(path)


def at_once(*jobs):
    """Each job's result, or its exception."""
    barrier = threading.Barrier(len(jobs))

    def run(job):
        barrier.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        futures = [pool.submit(run, job) for job in jobs]
    return [future.exception() or future.result() for future in futures]
