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

SPARE_CPU_MS = 1_000
IMPATIENT_CPU_MS = 30
SPARE_LINES = 300_000
LINES_PER_MS = 100_000  # several times what a fast machine runs
SPARE_MEMORY = 4 << 30


class RunawayGuard:
    """Once a test has used far more CPU time than usual, counts the project's lines that it runs.

    Neither waiting nor work outside the project counts, so a slow machine is not an endless loop.
    """

    def __init__(self, files: ScoredFiles, leave: Callable[[str], None]) -> None:
        self._files = files
        self._leave = leave
        self._seconds = 0.0
        self._allowed_lines = 0.0
        self._lines: int | None = None
        self._patient = True

    def watch(self, usual: dict[str, float] | None, *, patient: bool) -> None:
        """Without patience it counts nothing, and leaves the verdict to a later run."""
        self._seconds = 0
        if usual is None:
            return
        self._seconds = (
            (SPARE_CPU_MS if patient else IMPATIENT_CPU_MS) + 3 * usual["slowestTestMs"]
        ) / 1000
        self._allowed_lines = SPARE_LINES + LINES_PER_MS * usual["slowestTestMs"]
        self._patient = patient
        signal.signal(signal.SIGVTALRM, self._on_overdue)
        _limit_memory()
        self.restart()

    def restart(self) -> None:
        if self._lines is not None:
            sys.settrace(None)
            self._lines = None
        setitimer(ITIMER_VIRTUAL, self._seconds)

    def stop(self) -> None:
        self._seconds = 0
        self.restart()

    def _on_overdue(self, _signal: int, frame: FrameType | None) -> None:
        if not self._patient:
            self._leave("needs-reload")
        self._lines = 0
        while frame:
            frame.f_trace = self._on_call(frame, "call", None)
            frame = frame.f_back
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, _event: str, _arg: Any) -> Any:
        return self._on_line if self._files.of(frame.f_code) else None

    def _on_line(self, _frame: FrameType, _event: str, _arg: Any) -> Any:
        self._lines = (self._lines or 0) + 1
        if self._lines > self._allowed_lines:
            self._leave("endless")
        return self._on_line


def _limit_memory() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if sys.platform == "linux" and soft == resource.RLIM_INFINITY:
        used = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        resource.setrlimit(resource.RLIMIT_DATA, (used + SPARE_MEMORY, hard))
