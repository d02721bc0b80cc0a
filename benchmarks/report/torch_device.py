"""Puts PyTorch on the device that vx-bench used."""

import torch
from peers import Setting


def select(setting: Setting) -> bool:
    """False if PyTorch cannot reach it."""
    gpus = [torch.cuda.get_device_name(index) for index in range(torch.cuda.device_count())]
    if setting.device in gpus:
        torch.cuda.set_device(gpus.index(setting.device))
        torch.set_default_device("cuda")
    return setting.is_cpu or setting.device in gpus


def wait() -> None:
    if torch.get_default_device().type == "cuda":
        torch.cuda.synchronize()
