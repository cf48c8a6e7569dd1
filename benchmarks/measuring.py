"""What the speed benchmarks share: real papers, a clock, and a line of results."""

import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from extabs_core.corpus.cleaning import clean_paper
from extabs_core.corpus.paper import Paper
from extabs_core.document import Document
from extabs_core.settings.corpus import CleanSettings
from extabs_core.sources import read_documents

_INSTRUCTIONS = ("avx2", "avx512f", "avx512_vnni", "avx512_bf16", "amx_bf16", "bf16", "i8mm")


def read_papers(source: str, count: int | None = None) -> list[Paper]:
    documents = (
        one for one in read_documents(source) if isinstance(one, Document) and one.abstract
    )
    return [
        Paper(one.id, one.id, *clean_paper(one, CleanSettings()))
        for one in islice(documents, count)
    ]


def cpu_seconds(work: Callable[[], object]) -> float:
    """Over all threads, so a ratio of two is per core."""
    started = time.process_time()
    work()
    return time.process_time() - started


def print_hardware() -> None:
    info = Path("/proc/cpuinfo")
    words = set(info.read_text().split()) if info.exists() else set()
    print(
        "CPU instructions:", ", ".join(name for name in _INSTRUCTIONS if name in words) or "unknown"
    )


def print_ratio(work: str, peer: str, ours: float, theirs: float, unit: str) -> None:
    print(f"{work}: {ours:.4g} {unit} against {theirs:.4g} for {peer}: {theirs / ours:.1f} times")
