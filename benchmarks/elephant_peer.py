"""Times Elephant's OpenCL backend on vx-bench's joint matrix.

It needs: pip install elephant pyopencl jinja2 scikit-learn
"""

import os
import time

import elephant
import numpy as np
import pyopencl
from elephant.asset import asset

SIDE = 400
FILTER = (11, 3)
LARGEST = 3


def joint_matrix(pmat: np.ndarray) -> float:
    """Seconds for ASSET.joint_probability_matrix, which needs nothing of its object."""
    start = time.perf_counter()
    analysis = asset.ASSET.__new__(asset.ASSET)
    analysis.verbose = False
    analysis.joint_probability_matrix(pmat, FILTER, LARGEST, precision="double")
    return time.perf_counter() - start


def main() -> None:
    os.environ.update(ELEPHANT_USE_CUDA="0", ELEPHANT_USE_OPENCL="1")
    print(
        "device",
        pyopencl.create_some_context(interactive=False).devices[0].name,
        "Elephant",
        elephant.__version__,
    )
    pmat = np.random.default_rng(1).random((SIDE, SIDE))
    joint_matrix(pmat[:30, :30])
    print(f"joint_tail/{SIDE}/(11,3)/{LARGEST}/elephant {joint_matrix(pmat) * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
