"""The timing rule that run_workloads.m uses too."""

import statistics
import time
from collections.abc import Callable


def median_and_first_ms(synchronised_call: Callable[[], object]) -> tuple[float, float]:
    times: list[float] = []
    while len(times) < 2 or (len(times) < 12 and sum(times[1:]) < 1):
        start = time.perf_counter()
        synchronised_call()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:]) * 1e3, times[0] * 1e3
