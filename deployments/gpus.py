"""The GPUs of this machine, and how a worker shares them out."""

import os
from collections.abc import Sequence
from importlib.util import find_spec

from extabs_core.errors import InputError


def visible_gpus() -> list[str]:
    """The GPUs that PyTorch can use, as CUDA_VISIBLE_DEVICES names them."""
    if find_spec("torch") is None:
        return []
    import torch

    count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    named = os.environ.get("CUDA_VISIBLE_DEVICES")
    return named.replace(" ", "").split(",")[:count] if named else list(map(str, range(count)))


def gpu_slots(gpus: Sequence[str], per_run: int, *, allow_cpu: bool) -> list[str]:
    """CUDA_VISIBLE_DEVICES for each of the runs that may go on at once."""
    if not gpus and allow_cpu:
        return [""]
    if not gpus:
        raise InputError(
            "PyTorch sees no GPU here. `extabs doctor` says why; "
            "to run the GPU stages on the CPU, add --allow-cpu."
        )
    if len(gpus) % per_run:
        raise InputError(
            f"{len(gpus)} GPUs cannot be shared out at {per_run} a run. "
            "Change --gpus-per-run, or choose the GPUs with CUDA_VISIBLE_DEVICES."
        )
    return [",".join(gpus[first : first + per_run]) for first in range(0, len(gpus), per_run)]
