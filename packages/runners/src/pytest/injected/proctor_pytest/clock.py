"""A clock that libraries which freeze time leave alone."""

import time

# They replace these functions wherever a module holds them by name, but not inside a tuple.
_CLOCK = (time.clock_gettime_ns, time.CLOCK_MONOTONIC, time.CLOCK_PROCESS_CPUTIME_ID)


def now_ms() -> float:
    return _CLOCK[0](_CLOCK[1]) / 1e6


def cpu_ms() -> float:
    return _CLOCK[0](_CLOCK[2]) / 1e6
