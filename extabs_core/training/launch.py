"""Starts the processes that train one model together; Accelerate joins them inside the Trainer."""

import os
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch.multiprocessing.spawn import ProcessRaisedException, start_processes

from extabs_core.errors import ExtabsError

Training = Callable[[Path], dict[str, Any]]


def run_in_processes(train: Training, processes: int, folder: Path) -> dict[str, Any]:
    """The first process's figures. If one process fails, all are stopped."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    spawning = torch.multiprocessing.get_context("spawn")
    with spawning.Manager() as manager:
        outcome = manager.dict()
        try:
            start_processes(_join, (processes, port, train, folder, outcome), processes)
        except ProcessRaisedException:
            if "error" in outcome:
                raise outcome["error"] from None
            raise
        return dict(outcome["figures"])


def _join(
    rank: int, processes: int, port: int, train: Training, folder: Path, outcome: dict[str, Any]
) -> None:
    os.environ.update(
        RANK=str(rank),
        LOCAL_RANK=str(rank),
        WORLD_SIZE=str(processes),
        LOCAL_WORLD_SIZE=str(processes),
        MASTER_ADDR="127.0.0.1",
        MASTER_PORT=str(port),
    )
    torch.set_num_threads(max(1, torch.get_num_threads() // processes))
    try:
        figures = train(folder)
    except ExtabsError as error:
        outcome["error"] = error
        raise
    if rank == 0:
        outcome["figures"] = figures
