"""pandas and SciPy on the files of the whole runs, with PyArrow's parser too if it is installed."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import minimum_spanning_tree

ENGINES = ("c", "pyarrow") if find_spec("pyarrow") else ("c",)


def forest_weight(path: Path, engine: str) -> int:
    edges = pd.read_csv(path, sep=" ", header=None, engine=engine)
    source, destination, weights = (edges[column].to_numpy() for column in edges)
    vertices = max(source.max(), destination.max()) + 1
    matrix = coo_matrix((weights.astype(float), (source, destination)), (vertices, vertices))
    return int(minimum_spanning_tree(matrix.tocsr(), overwrite=True).sum())


def forest_weights(path: Path) -> dict[str, Callable[[], object]]:
    return {f"pandas_{engine}+scipy": partial(forest_weight, path, engine) for engine in ENGINES}


def one_core_readers(path: Path) -> dict[str, Callable[[], object]]:
    """PyArrow is told to use no threads, since those that it has started keep all their cores."""
    ways: dict[str, Callable[[], object]] = {"pandas": partial(pd.read_csv, path, header=None)}
    if "pyarrow" in ENGINES:
        from pyarrow import csv

        options = csv.ReadOptions(use_threads=False, autogenerate_column_names=True)
        ways["pyarrow"] = partial(csv.read_csv, path, options)
    return ways
