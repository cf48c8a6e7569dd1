"""What the speed benchmarks share: real papers, a clock, and a line of results."""

import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np

from extabs_core.corpus.cleaning import clean_paper
from extabs_core.corpus.paper import Paper
from extabs_core.document import Document
from extabs_core.evaluation.rouge import rouge
from extabs_core.evaluation.scores import bootstrap_means
from extabs_core.settings.corpus import TextSettings
from extabs_core.sources import read_documents

_INSTRUCTIONS = (
    "avx2",
    "avx512f",
    "avx512_vnni",
    "avx512_bf16",
    "avx512_fp16",
    "amx_bf16",
    "bf16",
    "i8mm",
)


def read_papers(source: str, count: int | None = None) -> list[Paper]:
    documents = (
        one for one in read_documents(source) if isinstance(one, Document) and one.abstract
    )
    return [
        Paper(one.id, one.id, *clean_paper(one, TextSettings())) for one in islice(documents, count)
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


def wall_seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def print_difference(ours: list[list[str]], theirs: list[list[str]], papers: list[Paper]) -> None:
    """The R-1 of two systems' summaries, and a paired interval of the difference."""
    scores = np.array(
        [
            [rouge(one, paper.abstract).rouge1 for one in both]
            for *both, paper in zip(ours, theirs, papers, strict=True)
        ]
    )
    low, high = np.percentile(bootstrap_means(scores[:, 0] - scores[:, 1]), [2.5, 97.5])
    print(
        "R-1 on {} papers: {:.2f} against {:.2f}".format(len(papers), *scores.mean(axis=0)),
        f"(95% interval of the difference: {low:+.2f} to {high:+.2f})",
    )
