"""Records the sites that run before any test does, and on behalf of which test file."""

from __future__ import annotations

from types import FrameType
from typing import Any

from .sites import Line, Sites
from .tracing import start_tracer


class LoadRecorder:
    def __init__(self, sites: Sites) -> None:
        self._sites = sites
        self._shared: set[Line] = set()
        self._early: set[Line] = set()
        self._by_test_file: dict[str, set[Line]] = {}
        self._collecting: tuple[str, set[Line]] | None = None
        self._tracer = start_tracer(sites.files, self._on_line)

    def reached_reload_point(self) -> None:
        self._early = set(self._shared)

    def collecting(self, path: str, name: str) -> None:
        self._collecting = path, self._by_test_file.setdefault(name, set())

    def stop(self) -> None:
        self._tracer.stop()

    def records(self, ms: float) -> list[dict[str, Any]]:
        def record(file: str | None, lines: set[Line]) -> dict[str, Any]:
            return {"file": file, "ms": ms, "reached": list(self._sites.reached_by(lines))}

        return [
            {**record(None, self._early), "beyondReload": True},
            record(None, self._shared),
            *(record(file, lines) for file, lines in self._by_test_file.items() if lines),
        ]

    def _on_line(self, file: str, line: int, frame: FrameType) -> bool:
        if (file, line) in self._shared:
            return True
        if self._collecting:
            path, lines = self._collecting
            # A scored file that is also collected, for its doctests, is loaded for everyone.
            if _module_being_run(frame) == path and frame.f_code.co_filename != path:
                lines.add((file, line))
                return False
        self._shared.add((file, line))
        return True


def _module_being_run(frame: FrameType | None) -> str | None:
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame.f_code.co_filename if frame else None
