"""The times of each piece of work: ours, the peers' and the limit."""

from dataclasses import dataclass, field
from typing import Any

CPP_PEERS = ("viennacl", "eigen", "boost", "bare", "branch_free_loop", "scalar_loop")


@dataclass
class Result:
    """Times are in milliseconds. `ours` is our first way of doing the work."""

    work: str
    ours: float
    limit: float | None
    peers: dict[str, float] = field(default_factory=dict)


def results_in(runs: list[dict[str, Any]]) -> list[Result]:
    """From Google Benchmark's records. The limit is the traffic at the best copy's rate."""
    medians = {
        run["run_name"].split("/iterations:")[0].removesuffix("/real_time"): run
        for run in sorted(runs, key=lambda run: run["family_index"])
        if not run.get("error_occurred") and run.get("aggregate_name", "median") == "median"
    }
    copies = [run for name, run in medians.items() if name.startswith("copy/")]
    rate = max((run["traffic_bytes"] / run["real_time"] for run in copies), default=0)

    found: dict[str, Result] = {}
    for name, run in medians.items():
        work, way = name.rsplit("/", 1)
        if not way.startswith(CPP_PEERS) and not work.startswith("copy/") and work not in found:
            limit = run["traffic_bytes"] / rate if rate and run["launches"] else None
            found[work] = Result(work, run["real_time"], limit)
    for name, run in medians.items():
        work, way = name.rsplit("/", 1)
        if way.startswith(CPP_PEERS) and work in found:
            found[work].peers[way] = run["real_time"]
    return list(found.values())


def table(results: list[Result]) -> str:
    width = max(len(result.work) for result in results)
    lines = [f"{'work':<{width}} {'ours, ms':>9} {'limit':>9} {'share':>6}  peers, ms (times ours)"]
    for result in results:
        limit = f"{result.limit:9.3g} {result.limit / result.ours:6.0%}" if result.limit else ""
        peers = ", ".join(
            f"{name} {time:.4g} ({time / result.ours:.2f}x)" for name, time in result.peers.items()
        )
        lines.append(f"{result.work:<{width}} {result.ours:9.4g} {limit:16}  {peers}".rstrip())
    return "\n".join(lines)
