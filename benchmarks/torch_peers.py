"""Times PyTorch on vx-bench's work. Run it on the same GPU, right after vx-bench."""

import statistics
import time
from collections.abc import Callable

import torch
from torch import Tensor

SIDE = 16384
UNITS = 1024
EXAMPLES = 128


def milliseconds(call: Callable[..., Tensor], *arguments: Tensor) -> float:
    """The median over 5 batches of 50 calls, after a batch that compiles and warms up."""
    calls = 50
    times = []
    for _ in range(6):
        start = time.perf_counter()
        for _ in range(calls):
            call(*arguments)
        torch.cuda.synchronize()
        times.append((time.perf_counter() - start) / calls * 1e3)
    return statistics.median(times[1:])


def masked_product(a: Tensor, mask: Tensor) -> Tensor:
    return torch.where(mask, a, 0)


def layer(a: Tensor, mask: Tensor, x: Tensor, y: Tensor, bias_mask: Tensor) -> Tensor:
    # Written as a sum, the product is fused with the mask by torch.compile.
    return torch.tanh((torch.where(mask, a, 0) * x).sum(-1) + torch.where(bias_mask, y, 0))


def dropconnect_forward(a: Tensor, x: Tensor, y: Tensor) -> Tensor:
    masks = torch.rand(EXAMPLES, UNITS, UNITS, device=a.device) < 0.5
    bias_masks = torch.rand(EXAMPLES, UNITS, device=a.device) < 0.5
    return layer(a, masks, x[:, None, :], y, bias_masks)


def compare(work: str, call: Callable[..., Tensor], *arguments: Tensor) -> None:
    print(work)
    ways = {
        "torch": call,
        "torch.compile": torch.compile(call),
        "torch.compile tuned": torch.compile(call, mode="max-autotune-no-cudagraphs"),
    }
    for name, way in ways.items():
        print(f"  {name:<20} {milliseconds(way, *arguments):10.4f} ms", flush=True)


def time_nonzero() -> None:
    for size in (10_000, 1 << 20, 1 << 26):
        v = torch.rand(size)
        for percent in (0.1, 1, 50, 100):
            threshold = torch.tensor(1 - percent / 100, device="cpu")
            taken = milliseconds(lambda x, t: torch.nonzero(x > t), v, threshold)
            print(f"nonzero/{size}/{percent:g}%/torch {taken:.4f} ms")


def time_random() -> None:
    z = torch.empty(SIDE * SIDE)
    for name, draw in (("uniform", z.uniform_), ("normal", z.normal_)):
        print(f"random/{name}/float/{SIDE}/torch {milliseconds(draw):.4f} ms")


def main() -> None:
    torch.set_default_device("cuda")
    print("device", torch.cuda.get_device_name(), "PyTorch", torch.__version__)
    a = torch.randn(SIDE, SIDE) / SIDE**0.5
    mask = torch.rand(SIDE, SIDE) < 0.5
    vectors = torch.randn(SIDE), torch.randn(SIDE), torch.rand(SIDE) < 0.5
    compare(f"layer/float/{SIDE}", layer, a, mask, *vectors)
    compare(f"element_prod/float/{SIDE}", masked_product, a, mask)
    batch = torch.randn(UNITS, UNITS) / UNITS**0.5, torch.randn(EXAMPLES, UNITS), torch.randn(UNITS)
    compare(f"dropconnect_forward/float/{UNITS}x{EXAMPLES}", dropconnect_forward, *batch)
    time_nonzero()
    time_random()


if __name__ == "__main__":
    main()
