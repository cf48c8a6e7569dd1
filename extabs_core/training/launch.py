"""Starts the processes that train one model together; Accelerate takes over inside the Trainer."""

import os
import socket
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
from torch.multiprocessing.spawn import ProcessRaisedException, start_processes

from extabs_core.errors import ExtabsError, InputError
from extabs_core.scratch import scratch_folder
from extabs_core.training.context import Progress

Training = Callable[[Progress], dict[str, Any]]


def process_count(wanted: int | None, gpus: int | None, batch_size: int) -> int:
    """They must share a batch evenly, or their number would change what is learnt."""
    if wanted is None:
        return max(n for n in range(1, (gpus or 1) + 1) if batch_size % n == 0)
    if gpus and wanted > gpus:
        raise InputError(f"compute.processes is {wanted}, but PyTorch sees only {gpus} GPUs.")
    if batch_size % wanted:
        raise InputError(
            f"compute.processes is {wanted}, which must divide the batch of {batch_size}."
        )
    return wanted


def run_in_processes(
    train: Training, processes: int, progress: Progress, *, on_gpu: bool
) -> dict[str, Any]:
    """The first process's figures. If one process fails, all are stopped."""
    with (
        scratch_folder() as scratch,
        torch.multiprocessing.get_context("spawn").Manager() as shared,
    ):
        news = shared.dict()
        arguments = processes, scratch / "meeting", on_gpu, train, news
        group = start_processes(_work, arguments, processes, join=False)
        try:
            while not group.join(timeout=1):
                progress(*news.get("progress", (0.0, "starting")))
        except ProcessRaisedException:
            if "error" in news:
                raise news["error"] from None
            raise
        return dict(news["figures"])


def _work(
    rank: int, processes: int, meeting: Path, on_gpu: bool, train: Training, news: dict[str, Any]
) -> None:
    _join(rank, processes, meeting, on_gpu)
    try:
        figures = train(lambda *latest: news.update(progress=latest))
    except ExtabsError as error:
        news["error"] = error
        raise
    if rank == 0:
        news["figures"] = figures
    torch.distributed.destroy_process_group()


def _join(rank: int, processes: int, meeting: Path, on_gpu: bool) -> None:
    """They meet through a file and talk over loopback: PyTorch's default listens to the world."""
    loopback = socket.if_indextoname(1)
    os.environ.update(
        dict.fromkeys(("RANK", "LOCAL_RANK"), str(rank)),
        **dict.fromkeys(("WORLD_SIZE", "LOCAL_WORLD_SIZE"), str(processes)),
        **dict.fromkeys(("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"), loopback),
    )
    torch.set_num_threads(max(1, torch.get_num_threads() // processes))
    if on_gpu:
        torch.cuda.set_device(rank)
    else:  # Accelerate would say "cpu:0", to which transformers 5.17 cannot restore an optimizer.
        os.environ["ACCELERATE_TORCH_DEVICE"] = "cpu"
    torch.distributed.init_process_group(
        "nccl" if on_gpu else "gloo",
        meeting.as_uri(),
        timeout=timedelta(hours=2),  # The others wait while the first stores a checkpoint.
        rank=rank,
        world_size=processes,
    )
