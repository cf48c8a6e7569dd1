"""Kills real `extabs run` processes at random moments, and checks that the store recovers.

    python benchmarks/kills.py [--kills 50] [--s3]

All runs share one Prefect server. A run is killed again and again until its store has a champion.
After each kill `verify` must pass, and a copy of the store, run to its end, must give the digests
and scores of an unbroken run. That last run skips Prefect, to save time.
"""

import argparse
import json
import multiprocessing
import os
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory

# The root first, or tests/extabs_core would hide the package.
sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("", "tests")]

from extabs.cli import main as cli
from extabs.flows.embedded import prefect_api
from extabs_core.registry.history import History
from extabs_core.registry.verify import verify
from extabs_core.store.runs import list_runs
from extabs_core.store.store import Store
from support.services import SeaweedFS, wait_until
from support.settings import as_flags
from support.walking import TINY, copy_store, tiny_corpus, walk

# Each run is a process of its own, forked from one that has done the importing.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["__main__", "extabs.flows.train", "extabs_core.extractors.trees"])


def extabs_run(source: Path, store: str) -> None:
    sys.argv = ["extabs", "run", str(source), "--store", store, *as_flags(TINY)]
    with Path(os.devnull).open("w") as sys.stdout, Path(os.devnull).open("w") as sys.stderr:
        cli.main()


def start(source: Path, store: Store) -> BaseProcess:
    """Returns once the run has written its record, so that no kill is spent before that."""
    earlier = len(list_runs(store))
    process = PROCESSES.Process(target=extabs_run, args=(source, store.url))
    process.start()
    wait_until(lambda: len(list_runs(store)) > earlier, what="the run's record")
    return process


def seconds_of_work(source: Path, store: Store) -> float:
    process, started = start(source, store), time.monotonic()
    wait_until(lambda: History(store, "default").champion, what="a champion")
    seconds = time.monotonic() - started
    process.join()
    return seconds


def kills(source: Path, urls: Iterator[str], seed: int) -> Iterator[tuple[Store, str]]:
    """The store after each kill, and the stage in which it fell."""
    rng, longest = random.Random(seed), seconds_of_work(source, Store(next(urls)))
    for store in map(Store, urls):
        while not History(store, "default").champion:
            process = start(source, store)
            time.sleep(rng.uniform(0, longest))
            process.kill()
            process.join()
            run = max(list_runs(store), key=lambda run: run.started)
            if run.status == "running":
                yield store, run.stages[-1].name if run.stages else "start"
            elif run.status != "completed":
                sys.exit(f"A run after a kill failed: {run.error}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--s3", action="store_true", help="Put every other store on SeaweedFS.")
    arguments, stages, stores, failures = parser.parse_args(), Counter[str](), Counter[str](), 0
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        os.environ.update(TMPDIR=str(folder), OMP_WAIT_POLICY="PASSIVE")
        s3 = start_s3(folder, stack) if arguments.s3 else None
        urls = (s3.new_url() if s3 and n % 2 else str(folder / f"store-{n}") for n in count())
        stack.enter_context(prefect_api())
        source = tiny_corpus(folder / "papers")
        unbroken = walk(source, folder / "unbroken").result
        fallen = kills(source, urls, arguments.seed)
        for number, (store, stage) in zip(range(arguments.kills), fallen, strict=False):
            copy = copy_store(store.url, folder / f"copy-{number}")
            same = walk(source, copy.url).result == unbroken
            failures += not same or bool(verify(store).damage or verify(copy).damage)
            stages[stage] += 1
            stores["local" if store.backend.is_local else "s3"] += 1
    print(json.dumps({"kills": stores, "stages": stages, "failures": failures}))
    sys.exit(bool(failures))


def start_s3(folder: Path, stack: ExitStack) -> SeaweedFS:
    server = SeaweedFS(Path(stack.enter_context(TemporaryDirectory(dir=folder))))
    os.environ.update(server.environment, AWS_EC2_METADATA_DISABLED="true")
    server.start()
    stack.callback(server.stop)
    return server


if __name__ == "__main__":
    main()
