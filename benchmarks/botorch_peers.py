"""Times BoTorch on vx-bench's expected improvement. Run it on the same GPU, right afterwards."""

import statistics
import time
import warnings

import torch
from botorch.acquisition import qExpectedImprovement, qLogExpectedImprovement
from botorch.models import SingleTaskGP
from botorch.sampling import SobolQMCNormalSampler
from gpytorch.kernels import MaternKernel
from gpytorch.means import ZeroMean
from torch import Tensor

OBSERVATIONS = 100
DIMENSIONS = 6
SIZES = (512, 8, 4096), (1, 4, 1 << 20), (64, 4, 512)


def in_unit_cube(rows: int, columns: int) -> Tensor:
    """The same numbers as in expected_improvement.cpp."""
    state = rows + columns
    entries = []
    for _ in range(rows * columns):
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        entries.append((state / 2**64 + 0.5) % 1)
    return torch.tensor(entries, dtype=torch.double, device="cuda").reshape(rows, columns)


def milliseconds(acquisition: torch.nn.Module, candidates: Tensor) -> float:
    """Of value and gradient: the median over 5 batches of 20 calls, after one that warms up."""
    calls = 20
    times = []
    for _ in range(6):
        start = time.perf_counter()
        for _ in range(calls):
            torch.autograd.grad(acquisition(candidates).sum(), candidates)
        torch.cuda.synchronize()
        times.append((time.perf_counter() - start) / calls * 1e3)
    return statistics.median(times[1:])


def main() -> None:
    warnings.simplefilter("ignore")
    print("device", torch.cuda.get_device_name())
    inputs = in_unit_cube(OBSERVATIONS, DIMENSIONS)
    values = -torch.cos(3 * inputs).mean(1, keepdim=True)  # BoTorch maximises.
    kernel = MaternKernel(nu=2.5).to(inputs)
    kernel.lengthscale = 0.5
    noise = torch.full_like(values, 1e-3)
    model = SingleTaskGP(
        inputs, values, noise, covar_module=kernel, mean_module=ZeroMean(), outcome_transform=None
    )
    model.eval().requires_grad_(False)
    for sets, q, samples in SIZES:
        print(f"expected_improvement/double/{sets}x{q}x{samples}")
        candidates = in_unit_cube(sets, q * DIMENSIONS).reshape(sets, q, -1).requires_grad_()
        for kind in qExpectedImprovement, qLogExpectedImprovement:
            sampler = SobolQMCNormalSampler(torch.Size([samples]), seed=0)
            acquisition = kind(model, values.max(), sampler)
            taken = milliseconds(acquisition, candidates)
            mean = acquisition(candidates).mean()
            print(f"  {kind.__name__:<24} {taken:8.4f} ms, mean value {mean:.6f}", flush=True)


if __name__ == "__main__":
    main()
