"""What the Python peers share. Each module of them has a function `ways(work, setting)`."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Setting:
    """Where vx-bench ran, and the folder in which it left its graphs."""

    device: str
    is_cpu: bool
    graphs: Path


@dataclass(frozen=True)
class Way:
    """A peer's way of doing a piece of work. `wait` returns when its calls so far are done."""

    name: str
    call: Callable[[], object]
    wait: Callable[[], object] = lambda: None

    def milliseconds(self) -> float:
        """The median of 5 batches of about 20 ms, or of 3 long calls, after a call that builds."""
        self._seconds_per_call(1)
        first = self._seconds_per_call(1)
        if first > 0.5:
            times = [first, self._seconds_per_call(1), self._seconds_per_call(1)]
        else:
            times = [self._seconds_per_call(int(0.02 / first) + 1) for _ in range(5)]
        return statistics.median(times) * 1e3

    def _seconds_per_call(self, calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            self.call()
        self.wait()
        return (time.perf_counter() - start) / calls
