"""Runs vx-bench, the programs and the installed Python peers, prints one table and draws it."""

import argparse
import importlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from types import ModuleType

from chart import chart
from peers import Setting
from results import Result, results_in, table
from whole_runs import section_of

PEERS = ("torch", "botorch", "scipy", "elephant")


def show_progress(words: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\033[K{words}", end="", file=sys.stderr, flush=True)


def installed_peers(wanted: list[str]) -> list[ModuleType]:
    modules = []
    for name in wanted:
        try:
            modules.append(importlib.import_module(f"{name}_peers"))
        except ModuleNotFoundError as missing:
            print(f"Leaving out {name}: {missing}", file=sys.stderr)
    return modules


def run_ours(command: list[str], details: Path, graphs: Path) -> int:
    environment = {**os.environ, "VX_BENCH_GRAPHS": str(graphs)}
    with (
        details.open("w", buffering=1) as kept,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as running,
    ):
        for line in running.stdout or []:
            kept.write(line)
            if not line.startswith(" "):
                show_progress(line.strip())
    return running.returncode


def add_peer(module: ModuleType, result: Result, setting: Setting) -> bool:
    """A peer that fails costs its own figures alone."""
    try:
        for way in module.ways(result.work, setting):
            show_progress(f"{result.work}/{way.name}")
            result.peers[way.name] = way.milliseconds()
    except Exception as failure:
        print(f"{module.__name__} failed on {result.work}: {failure}", file=sys.stderr)
        return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to vx-bench.", allow_abbrev=False
    )
    parser.add_argument("--program", required=True, help="vx-bench")
    parser.add_argument("--out", type=Path, required=True, help="a folder for the results")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS, help="default: all")
    options, others = parser.parse_known_args()
    options.out.mkdir(parents=True, exist_ok=True)
    details, picture = options.out / "details.txt", options.out / "summary.svg"
    modules = installed_peers(options.peers)
    show_progress("whole runs")
    whole_runs = "".join(
        f"{line}\n" for line in section_of(Path(options.program).parent, others).lines()
    )

    with tempfile.TemporaryDirectory(dir=options.out) as folder:
        record = Path(folder) / "runs.json"
        command = [options.program, *others, f"--benchmark_out={record}"]
        status = run_ours(command, details, Path(folder))
        runs = json.loads(record.exists() and record.read_text() or '{"benchmarks": []}')
        results = results_in(runs["benchmarks"])
        if not results:
            show_progress("")
            print(whole_runs or details.read_text(), end="")
            return 0 if whole_runs and not runs["benchmarks"] else status
        context = runs["context"]
        setting = Setting(context["device"], context["device_kind"] == "cpu", Path(folder))
        passed = [add_peer(module, result, setting) for module in modules for result in results]

    show_progress("")
    summary = f"device {setting.device}\n{table(results)}\n{whole_runs}"
    (options.out / "summary.txt").write_text(summary)
    picture.write_text(chart(setting.device, results), encoding="utf-8")
    print(f"{summary}\nThe picture is {picture}; {details} has our other ways, and their costs.")
    return status or int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
