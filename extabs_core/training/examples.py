"""Training examples on disk, read through a memory map in an order fixed by the seed alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
from datasets import Dataset

from extabs_core.arrays import Ints
from extabs_core.errors import InputError
from extabs_core.hashing import seed_of
from extabs_core.training.batching import Example

ByPaper = Iterable[tuple[str, Sequence[Example]]]
"""Each paper's id and its examples."""

_BATCHES_SORTED_TOGETHER = 32


def write_examples(papers: ByPaper, path: Path) -> Path:
    rows = (
        {**example, "paper": paper, "length": len(example["input_ids"])}
        for paper, examples in ((seed_of(name), examples) for name, examples in papers)
        for example in examples
    )
    tables = _tables(rows)
    first = next(tables, None)
    if first is None:
        raise InputError(f"No {path.stem} paper gives an example. Add papers with more text.")
    with pa.ipc.new_stream(path, first.schema) as writer:
        for table in chain([first], tables):
            writer.write_table(table)
    return path


def read_examples(path: Path, batch_size: int, epochs: float = 1.0, seed: int = 0) -> Dataset:
    """All epochs in a row, so that resuming only has to skip the batches that are done."""
    examples = Dataset.from_file(str(path))
    # Sorting by paper first makes the order independent of how the corpus was sharded.
    by_paper = np.argsort(examples.data["paper"].to_numpy(), kind="stable")
    lengths = examples.data["length"].to_numpy()
    rng = np.random.default_rng(seed)
    shuffled = np.concatenate([rng.permutation(by_paper) for _ in range(int(np.ceil(epochs)))])
    order = _grouped(shuffled[: int(np.ceil(epochs * len(examples)))], lengths, batch_size, rng)
    return examples.remove_columns(["paper", "length"]).select(order, keep_in_memory=True)


def _grouped(order: Ints, lengths: Ints, batch_size: int, rng: np.random.Generator) -> Ints:
    """Put examples of like length in one batch, so that little of it is padding."""
    whole, rest = np.split(order, [len(order) - len(order) % batch_size])
    step = batch_size * _BATCHES_SORTED_TOGETHER
    groups = [whole[start : start + step] for start in range(0, len(whole), step)]
    batches = [
        rng.permutation(group[np.argsort(lengths[group], kind="stable")].reshape(-1, batch_size))
        for group in groups
    ]
    return np.concatenate([*(group.ravel() for group in batches), rest])


def _tables(rows: Iterator[Example]) -> Iterator[pa.Table]:
    while group := list(islice(rows, 1024)):
        yield pa.Table.from_pylist(group)
