"""Stops a fault that loops for ever or eats the machine's memory."""

from __future__ import annotations

import resource
import signal
import sys
from collections.abc import Callable
from signal import ITIMER_VIRTUAL, setitimer
from types import FrameType
from typing import Any

from .tracing import ScoredFiles

SPARE_CPU_MS = 100
SPARE_LINES = 300_000
LINES_PER_MS = 100_000  # several times what a fast machine runs
SPARE_MEMORY = 4 << 30


class RunawayGuard:
    """Once a test has used far more CPU time than usual, counts the project's lines that it runs.

    Neither waiting nor work outside the project counts, so a slow machine is not an endless loop.
    """

    def __init__(self, files: ScoredFiles, usual_ms: float, on_endless: Callable[[], None]) -> None:
        self._files = files
        self._seconds = (SPARE_CPU_MS + 3 * usual_ms) / 1000
        self._allowed_lines = SPARE_LINES + LINES_PER_MS * usual_ms
        self._lines = 0
        self._on_endless = on_endless
        signal.signal(signal.SIGVTALRM, self._start_counting)
        if sys.platform == "linux":
            used = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
            soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
            if soft == resource.RLIM_INFINITY:
                resource.setrlimit(resource.RLIMIT_DATA, (used + SPARE_MEMORY, hard))

    def restart(self) -> None:
        sys.settrace(None)
        self._lines = 0
        setitimer(ITIMER_VIRTUAL, self._seconds)

    def _start_counting(self, _signal: int, frame: FrameType | None) -> None:
        while frame:
            frame.f_trace = self._on_call(frame, "call", None)
            frame = frame.f_back
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, _event: str, _arg: Any) -> Any:
        return self._on_line if self._files.of(frame.f_code) else None

    def _on_line(self, _frame: FrameType, _event: str, _arg: Any) -> Any:
        self._lines += 1
        if self._lines > self._allowed_lines:
            self._on_endless()
        return self._on_line
