"""Times the programs from start to exit, and their readers on one core, beside Python's."""

import argparse
import importlib
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from shutil import rmtree
from types import ModuleType

from input_files import LAYOUTS, write_edges, write_trains

REPETITIONS = 7
Ways = dict[str, Callable[[], object]]


def median_seconds(ways: Ways, before_each: Callable[[], object] = lambda: None) -> list[float]:
    """The ways take turns, after two rounds that fill the caches."""
    times: list[list[float]] = [[] for _ in ways]
    for _ in range(2 + REPETITIONS):
        for own, call in zip(times, ways.values(), strict=True):
            before_each()
            start = time.perf_counter()
            call()
            own.append(time.perf_counter() - start)
    return [statistics.median(own[2:]) for own in times]


def beside_peers(ours: float, names: list[str], times: list[float]) -> str:
    return ", ".join(
        f"{name} {taken:.3g} s ({taken / ours:.2f}x)"
        for name, taken in zip(names, times, strict=True)
    )


class Section:
    """`device` is passed to the programs, and only the work that `wanted` matches is run."""

    def __init__(self, programs: Path, device: str | None, wanted: str) -> None:
        self.programs, self.wanted = programs, wanted
        self.device = ["--device", device] if device else []
        self.peers: ModuleType | None = None

    def lines(self) -> Iterator[str]:
        works = {
            "whole_run/mst/4M_edges": partial(self.forest, 4_000_000),
            "whole_run/mst/16M_edges": partial(self.forest, 16_000_000),
            "whole_run/asset/text": partial(self.asset, []),
            "whole_run/asset/npy": partial(self.asset, ["--npy"]),
        } | {f"read_file/{kind}": partial(self.reading, kind) for kind in LAYOUTS}
        pattern, excludes = self.wanted.removeprefix("-"), self.wanted.startswith("-")
        chosen = [name for name in works if bool(re.search(pattern, name)) != excludes]
        try:
            self.peers = importlib.import_module("pandas_peers") if chosen else None
        except ModuleNotFoundError as missing:
            print(f"Leaving out pandas: {missing}", file=sys.stderr)
        for name in chosen:
            with tempfile.TemporaryDirectory() as folder:
                yield f"{name:<28} {works[name](Path(folder))}"

    def run(self, program: str, *arguments: str | Path) -> dict[str, str]:
        command: list[str | Path] = [self.programs / program, *self.device, *arguments]
        printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        return dict(line.split(" ", 1) for line in printed.splitlines())

    def forest(self, edges: int, folder: Path) -> str:
        path = folder / "edges.txt"
        write_edges(path, edges)
        ours = partial(self.run, "vx-graph", "mst", path)
        peers: Ways = self.peers.forest_weights(path) if self.peers else {}
        printed = ours()
        if any(peer() != int(printed["forest_weight"]) for peer in peers.values()):
            raise RuntimeError("SciPy's forest has another weight")
        own, *others = median_seconds({"ours": ours} | peers)
        return f"{own:.3f} s on {printed['device']}; {beside_peers(own, list(peers), others)}"

    def asset(self, options: list[str], folder: Path) -> str:
        """500 neurons in 4000 bins, without the test of significance."""
        path, out = folder / "trains.txt", folder / "out"
        write_trains(path, 500, 12)
        options = ["--t-stop", "12", "--alpha", "1", "--out", str(out), *options]
        ours = partial(self.run, "vx-asset", path, *options)
        (own,) = median_seconds({"ours": ours}, partial(rmtree, out, ignore_errors=True))
        megabytes = sum(file.stat().st_size for file in out.iterdir()) / 1e6
        return f"{own:.3f} s, writing {megabytes:.0f} MB"

    def read_once(self, reader: str, path: Path) -> tuple[float, float]:
        """Seconds, and the process's peak in bytes."""
        command: list[str | Path] = [self.programs / "vx-bench-read", reader, path]
        seconds, peak = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()
        return float(seconds), float(peak)

    def reading(self, kind: str, folder: Path) -> str:
        layout, figures = LAYOUTS[kind], []
        path = folder / f"input{layout.suffix}"
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(cores)})
        try:
            for megabytes in (30, 300):
                layout.write(path, megabytes)
                size = path.stat().st_size
                runs = [self.read_once(layout.reader, path) for _ in range(REPETITIONS)]
                seconds, peak = map(statistics.median, zip(*runs, strict=True))
                figures.append(
                    f"{size / seconds / 1e6:.0f} MB/s in {peak / size:.2f}x at {megabytes} MB"
                )
            if self.peers and layout.reader == "table":
                peers: Ways = self.peers.one_core_readers(path)
                figures.append(beside_peers(seconds, list(peers), median_seconds(peers)))
        finally:
            os.sched_setaffinity(0, cores)
        return "; ".join(figures)


def section_of(programs: Path, arguments: list[str]) -> Section:
    """Takes --device and --benchmark_filter from among vx-bench's arguments."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--device")
    parser.add_argument("--benchmark_filter", default="")
    options = parser.parse_known_args(arguments)[0]
    return Section(programs, options.device, options.benchmark_filter)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="It takes vx-bench's --device and --benchmark_filter too."
    )
    parser.add_argument("programs", type=Path, help="their folder")
    options, others = parser.parse_known_args()
    for line in section_of(options.programs, others).lines():
        print(line, flush=True)


if __name__ == "__main__":
    main()
