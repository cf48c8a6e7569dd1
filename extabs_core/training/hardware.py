"""The device that a transformer runs on, and the precision that pays there."""

import ctypes
import platform

import torch

from extabs_core.errors import InputError

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def pick_device(wanted: str) -> torch.device:
    if wanted == "cuda" and not torch.cuda.is_available():
        raise InputError("compute.device is cuda, but PyTorch sees no GPU. Set it to auto or cpu.")
    return torch.device("cuda" if wanted != "cpu" and torch.cuda.is_available() else "cpu")


def fast_dtype(device: torch.device) -> torch.dtype:
    """16 bits where the hardware has instructions for them; emulated, they are slower than 32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if native else torch.float16
    has = torch.cpu.get_capabilities().get
    # The Xeons with avx512_fp16 leave bf16 to AMX. Where a host hides that, bf16 is 1.6 times
    # slower than fp32.
    pays = has("amx_bf16") or (has("avx512_bf16") and not has("avx512_fp16"))
    return torch.bfloat16 if pays else torch.float32


def mixed_precision(device: torch.device) -> torch.autocast:
    """For inference. Not fp16, in which T5 overflows without a sign."""
    dtype = fast_dtype(device)
    if dtype != torch.bfloat16:
        return torch.autocast(device.type, enabled=False)
    return torch.autocast(device.type, dtype)


def device_name(device: torch.device) -> str:
    return torch.cuda.get_device_name(device) if device.type == "cuda" else "cpu"


def reuse_freed_memory() -> None:
    """Stop glibc from handing each large tensor back to the kernel, to fault it in next step."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)
