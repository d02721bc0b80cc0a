"""Seeded input files for the programs and their readers."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


def write_edges(path: Path, edges: int) -> None:
    """A random graph with 8 edges a vertex. No pair repeats in one order, since SciPy would add."""
    draw, vertices = random.Random(1), edges // 8
    with path.open("w") as file:
        file.writelines(
            f"{pair // vertices} {pair % vertices} {int(draw.random() * 999_999) + 1}\n"
            for pair in draw.sample(range(vertices * vertices), edges)
        )


def write_trains(path: Path, neurons: int, seconds: float) -> None:
    """Independent neurons at 15 Hz."""
    draw = random.Random(2)
    with path.open("w") as file:
        for _ in range(neurons):
            times = sorted(draw.uniform(0, seconds - 1e-4) for _ in range(int(15 * seconds)))
            print(*(f"{time:.5f}" for time in times), file=file)


@dataclass(frozen=True)
class Layout:
    """A kind of file. In its `row`, W is a whole number, N one of 1000 such, and R a real."""

    reader: str
    suffix: str
    row: str
    head: Callable[[int], str] = lambda rows: ""

    def write(self, path: Path, megabytes: int) -> None:
        """Repeats 10 MB of rows whose numbers are random and have six digits."""
        draw = random.Random(3)

        def cell(letter: str) -> str:
            if letter == "W":
                return str(draw.randrange(100_000, 1_000_000))
            if letter == "N":
                return str(draw.randrange(100_000, 101_000))
            return f"{draw.uniform(1, 9.99):.5f}" if letter == "R" else letter

        def line() -> str:
            return "".join(map(cell, self.row)) + "\n"

        lines = [line() for _ in range(10**7 // len(line()))]
        block, copies = "".join(lines), megabytes // 10
        with path.open("w") as file:
            file.write(self.head(len(lines) * copies))
            file.writelines([block] * copies)


BANNER = "%%MatrixMarket matrix coordinate integer general"
LAYOUTS = {
    "table_of_integers": Layout("table", ".csv", "W," * 64 + "a"),
    "table_of_reals": Layout("table", ".csv", "R," * 64 + "a"),
    "neurons": Layout("neurons", ".txt", "R R R"),
    "trains_in_lines": Layout("trains", ".txt", "R " * 99 + "R"),
    "trains_in_columns": Layout("trains", ".csv", "N,R", lambda rows: "neuron,time\n"),
    "named_matrices": Layout("matrices", ".txt", "R " * 7 + "R", lambda rows: f"a {rows} 8\n"),
    "ensemble": Layout("ensemble", ".txt", "W " * 9999 + "W"),
    "edge_list": Layout("graph", ".txt", "W W W"),
    "matrix_market": Layout("graph", ".mtx", "W W W", lambda n: f"{BANNER}\n999999 999999 {n}\n"),
    "dimacs": Layout("graph", ".gr", "a W W W", lambda rows: f"p sp 999999 {rows}\n"),
}
