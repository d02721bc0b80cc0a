"""BoTorch's expected improvement and its gradient."""

import warnings
from functools import partial

import torch
import torch_device
from botorch.acquisition import qExpectedImprovement, qLogExpectedImprovement
from botorch.models import SingleTaskGP
from botorch.sampling import SobolQMCNormalSampler
from gpytorch.kernels import MaternKernel
from gpytorch.means import ZeroMean
from peers import Setting, Way
from torch import Tensor

OBSERVATIONS = 100
DIMENSIONS = 6


def in_unit_cube(rows: int, columns: int) -> Tensor:
    """The same numbers as in expected_improvement.cpp."""
    state = rows + columns
    entries = []
    for _ in range(rows * columns):
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        entries.append((state / 2**64 + 0.5) % 1)
    return torch.tensor(entries, dtype=torch.double).reshape(rows, columns)


def differentiate(acquisition: torch.nn.Module, candidates: Tensor) -> None:
    torch.autograd.grad(acquisition(candidates).sum(), candidates)


def acquisitions(sets: int, q: int, samples: int) -> list[Way]:
    warnings.filterwarnings("ignore", module="botorch")
    inputs = in_unit_cube(OBSERVATIONS, DIMENSIONS)
    values = -torch.cos(3 * inputs).mean(1, keepdim=True)  # BoTorch maximises.
    kernel = MaternKernel(nu=2.5).to(inputs)
    kernel.lengthscale = 0.5
    noise = torch.full_like(values, 1e-3)
    model = SingleTaskGP(
        inputs, values, noise, covar_module=kernel, mean_module=ZeroMean(), outcome_transform=None
    )
    model.eval().requires_grad_(False)
    candidates = in_unit_cube(sets, q * DIMENSIONS).reshape(sets, q, -1).requires_grad_()
    found = []
    for name, kind in ("botorch", qExpectedImprovement), ("botorch_log", qLogExpectedImprovement):
        sampler = SobolQMCNormalSampler(torch.Size([samples]), seed=0)
        call = partial(differentiate, kind(model, values.max(), sampler), candidates)
        found.append(Way(name, call, torch_device.wait))
    return found


def ways(work: str, setting: Setting) -> list[Way]:
    match work.split("/"):
        case ["expected_improvement", "double", sizes] if torch_device.select(setting):
            return acquisitions(*map(int, sizes.split("x")))
    return []
