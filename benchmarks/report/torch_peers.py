"""PyTorch, with and without torch.compile."""

from collections.abc import Callable
from functools import partial

import torch
import torch_device
from peers import Setting, Way
from torch import Tensor


def masked_product(a: Tensor, mask: Tensor) -> Tensor:
    return torch.where(mask, a, 0)


def layer(a: Tensor, mask: Tensor, x: Tensor, y: Tensor, bias_mask: Tensor) -> Tensor:
    # Written as a sum, the product is fused with the mask by torch.compile.
    return torch.tanh((torch.where(mask, a, 0) * x).sum(-1) + torch.where(bias_mask, y, 0))


def new_masks(a: Tensor, x: Tensor) -> tuple[Tensor, Tensor]:
    masks = torch.rand(len(x), *a.shape, device=a.device) < 0.5
    return masks, torch.rand(len(x), len(a), device=a.device) < 0.5


def dropconnect_forward(a: Tensor, x: Tensor, y: Tensor) -> Tensor:
    masks, bias_masks = new_masks(a, x)
    return layer(a, masks, x[:, None, :], y, bias_masks)


def dropconnect_step(a: Tensor, x: Tensor, y: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """As in dropconnect.cpp. With the gradients written out, the whole step is one graph."""
    masks, bias_masks = new_masks(a, x)
    h = layer(a, masks, x[:, None, :], y, bias_masks)
    deltas = h * (1 - h * h)
    kept = torch.where(masks, deltas[:, :, None], 0)
    return (
        a - 1e-6 * (kept * x[:, None, :]).sum(0),
        x - 1e-6 * (kept * a).sum(1),
        y - 1e-6 * torch.where(bias_masks, deltas, 0).sum(0),
    )


def plain(call: Callable[[], object]) -> list[Way]:
    return [Way("torch", call, torch_device.wait)]


def also_compiled(function: Callable[..., object], *arguments: Tensor) -> list[Way]:
    forms = {
        "torch": function,
        "torch.compile": torch.compile(function),
        "torch.compile_tuned": torch.compile(function, mode="max-autotune-no-cudagraphs"),
    }
    return [Way(name, partial(form, *arguments), torch_device.wait) for name, form in forms.items()]


def weights(side: int) -> Tensor:
    return torch.randn(side, side) / side**0.5


def ways(work: str, setting: Setting) -> list[Way]:
    if not torch_device.select(setting):
        return []
    match work.split("/"):
        case ["layer" | "element_prod" as kind, "float", size]:
            side = int(size)
            a, mask = weights(side), torch.rand(side, side) < 0.5
            if kind == "element_prod":
                return also_compiled(masked_product, a, mask)
            vectors = torch.randn(side), torch.randn(side), torch.rand(side) < 0.5
            return also_compiled(layer, a, mask, *vectors)
        case ["dropconnect_forward" | "dropconnect_step" as kind, "float", size]:
            side, examples = map(int, size.split("x"))
            function = dropconnect_step if kind == "dropconnect_step" else dropconnect_forward
            batch = torch.randn(examples, side)
            return also_compiled(function, weights(side), batch, torch.randn(side))
        case ["product", "float", size]:
            torch.set_float32_matmul_precision("highest")  # No TF32.
            a, b, c = (weights(int(size)) for _ in range(3))
            return plain(lambda: torch.mm(a, b, out=c))
        case ["nonzero", size, share]:
            v, threshold = torch.rand(int(size)), 1 - float(share.removesuffix("%")) / 100
            return plain(lambda: torch.nonzero(v > threshold))
        case ["random", kind, number, size]:
            z = torch.empty(int(size) ** 2, dtype=getattr(torch, number))
            return plain(z.uniform_ if kind == "uniform" else z.normal_)
    return []
