"""Runs a command and writes what its whole process tree used, as JSON.

Usage: meter.py RESULT_FILE LIMIT_SECONDS COMMAND...

The kernel adds a process's CPU time to whoever waits for it. An orphan is normally waited for by
init, where its time is lost; a subreaper adopts it instead, whatever its group or session.
"""

import contextlib
import ctypes
import json
import os
import resource
import signal
import sys
import time
from collections import defaultdict
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
SAMPLE_SECONDS = 0.25
STRAGGLER_SECONDS = 1.0
STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
WAKE_SIGNALS = {signal.SIGCHLD, *STOP_SIGNALS}
MEMORY_LIMIT = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 2


def descendants() -> list[int]:
    children: dict[int, list[int]] = defaultdict(list)
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError):
            after_name = Path("/proc", name, "stat").read_bytes().rpartition(b")")[2]
            children[int(after_name.split()[1])].append(int(name))
    found = children.pop(os.getpid(), [])
    for pid in found:
        found.extend(children.pop(pid, []))
    return found


def proportional_bytes(pid: int) -> int:
    """Shared pages are split among their users, so that forks are not counted many times."""
    with contextlib.suppress(OSError):
        for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines():
            if line.startswith("Pss:"):
                return int(line.split()[1]) * 1024
    return 0


def kill_descendants() -> None:
    for pid in descendants():
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def reap(exits: dict[int, int]) -> bool:
    """Records every child that has ended, and tells whether any is left."""
    try:
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            exits[ended[0]] = os.waitstatus_to_exitcode(ended[1])
    except ChildProcessError:
        return False
    return True


def measure(command: list[str], limit_seconds: float) -> dict[str, object]:
    if ctypes.CDLL(None, use_errno=True).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
        raise OSError(ctypes.get_errno(), "cannot become a subreaper")
    signal.pthread_sigmask(signal.SIG_BLOCK, WAKE_SIGNALS)
    started = sampled = time.monotonic()
    # In a group of its own, a tool that signals its whole group does not end the meter too.
    pid = os.posix_spawnp(
        command[0], command, os.environ, setpgroup=0, setsigmask=(), setsigdef=[signal.SIGPIPE]
    )
    exits: dict[int, int] = {}
    ended: float | None = None
    stopped: str | None = None
    peak = 0
    while reap(exits):
        now = time.monotonic()
        if ended is None and pid in exits:
            ended = now
        if now - sampled >= SAMPLE_SECONDS:
            sampled = now
            peak = max(peak, sum(map(proportional_bytes, descendants())))
        if ended is None and now - started > limit_seconds:
            stopped = stopped or "time"
        if peak > MEMORY_LIMIT:
            stopped = stopped or "memory"
        if stopped or (ended is not None and now - ended > STRAGGLER_SECONDS):
            kill_descendants()
        woken = signal.sigtimedwait(WAKE_SIGNALS, SAMPLE_SECONDS)
        if woken and woken.si_signo in STOP_SIGNALS:
            stopped = "request"
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return {
        "exitCode": exits[pid],
        "stopped": stopped,
        "wallSeconds": (ended or time.monotonic()) - started,
        "cpuSeconds": usage.ru_utime + usage.ru_stime,
        # The largest single process covers a spike that fell between two samples.
        "peakBytes": max(peak, usage.ru_maxrss * 1024),
    }


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(measure(sys.argv[3:], float(sys.argv[2]))))
