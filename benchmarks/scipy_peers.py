"""Times SciPy on vx-bench's graphs.

VX_BENCH_GRAPHS=FOLDER vx-bench --benchmark_filter='forest|components'
python3 benchmarks/scipy_peers.py FOLDER
"""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import scipy
from scipy.sparse import csr_matrix, triu
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree


def upper_triangle(path: Path) -> csr_matrix:
    """Each edge once and as float64, which spares SciPy work."""
    words = np.fromfile(path, dtype=np.int32)
    vertices, entries = words[:2]
    offsets, columns, weights = np.split(words[2:], [vertices + 1, vertices + 1 + entries])
    matrix = csr_matrix((weights.astype(np.float64), columns, offsets), (vertices, vertices))
    return triu(matrix, format="csr")


def report(name: str, call: Callable[[], object], repetitions: int) -> None:
    times = []
    for _ in range(repetitions):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    print(f"{name:<44} {statistics.median(times) * 1e3:10.1f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Times SciPy on vx-bench's graphs.")
    parser.add_argument("folder", type=Path, help="where vx-bench saved them")
    parser.add_argument("--repetitions", type=int, default=3)
    options = parser.parse_args()
    paths = sorted(options.folder.glob("*.csr"))
    if not paths:
        parser.error(f"no graphs in {options.folder}; run vx-bench with VX_BENCH_GRAPHS set")

    print("SciPy", scipy.__version__)
    for path in paths:
        upper = upper_triangle(path)
        ways = {
            "forest/{}/scipy": partial(minimum_spanning_tree, upper),
            "components/{}/scipy": partial(connected_components, upper, directed=False),
            # Given both directions, this finds the same components without a transpose.
            "components/{}/scipy_strong": partial(
                connected_components, upper + upper.T, connection="strong"
            ),
        }
        for name, call in ways.items():
            report(name.format(path.stem), call, options.repetitions)


if __name__ == "__main__":
    main()
