"""SciPy, on the graphs that vx-bench has saved."""

from functools import partial
from pathlib import Path

import numpy as np
from peers import Setting, Way
from scipy.sparse import csr_matrix, triu
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree


def upper_triangle(path: Path) -> csr_matrix:
    """Each edge once and as float64, which spares SciPy work."""
    words = np.fromfile(path, dtype=np.int32)
    vertices, entries = words[:2]
    offsets, columns, weights = np.split(words[2:], [vertices + 1, vertices + 1 + entries])
    matrix = csr_matrix((weights.astype(np.float64), columns, offsets), (vertices, vertices))
    return triu(matrix, format="csr")


def ways(work: str, setting: Setting) -> list[Way]:
    match work.split("/"):
        case ["forest" | "components" as kind, graph]:
            upper = upper_triangle(setting.graphs / f"{graph}.csr")
            if kind == "forest":
                return [Way("scipy", partial(minimum_spanning_tree, upper))]
            # Given both directions, the strong search finds the same components, with no transpose.
            both = upper + upper.T
            return [
                Way("scipy", partial(connected_components, upper, directed=False)),
                Way("scipy_strong", partial(connected_components, both, connection="strong")),
            ]
    return []
