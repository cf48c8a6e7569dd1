import pytest
import torch

from extabs_core.training.batching import in_batches
from extabs_core.training.examples import read_examples, write_examples

CPU = torch.device("cpu")


def test_results_keep_their_order_while_batches_shrink_to_fit():
    lengths, batches = [5, 900, 20, 1000, 7, 950], []

    def run(batch):
        if sum(batch) > 1500:
            raise torch.OutOfMemoryError
        batches.append(batch)
        return [-length for length in batch]

    assert in_batches(run, lengths, lengths, CPU) == [-length for length in lengths]
    assert batches == [[1000], [950], [900], [20, 7, 5]]


def test_one_item_that_does_not_fit_is_an_error():
    def run(_):
        raise torch.OutOfMemoryError

    with pytest.raises(torch.OutOfMemoryError):
        in_batches(run, [1, 2], [1, 2], CPU)


def test_examples_come_in_batches_of_like_length_whatever_order_they_were_written_in(tmp_path):
    papers = [(str(n), [{"input_ids": [n] * (1 + n % 2 * 50)}]) for n in range(40)]
    forwards, backwards = (
        list(read_examples(write_examples(order, tmp_path / name), 4, epochs=2)["input_ids"])
        for name, order in {"forwards": papers, "backwards": papers[::-1]}.items()
    )
    assert forwards == backwards
    assert sorted(ids[0] for ids in forwards) == sorted(2 * list(range(40)))
    assert all(len(set(map(len, forwards[n : n + 4]))) == 1 for n in range(0, 80, 4))
