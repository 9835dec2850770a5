"""Tells which lines of the scored files run."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import CodeType, FrameType, FunctionType
from typing import Any

from . import audit

# Called with the file, the line and its frame. True asks not to hear of that line until `rearm`.
LineListener = Callable[[str, int, FrameType], bool]


class ScoredFiles:
    """Recognises the scored files under whatever name the import system gave them."""

    def __init__(self, root: str, files: Iterable[str]) -> None:
        self._by_path = {os.path.join(root, file): file for file in files}
        self._known: dict[str, str | None] = {}

    def of(self, code: CodeType) -> str | None:
        name = code.co_filename
        if name not in self._known:
            self._known[name] = self._by_path.get(name) or self._by_path.get(_real(name))
        return self._known[name]


def _real(path: str) -> str:
    with suppress(Exception):  # a test may have replaced parts of os
        return os.path.realpath(path)
    return path


class DefaultsWatch:
    """Reports any look at a function's defaults, as by `inspect`, as its first line negated."""

    EVENTS = ("object.__getattr__", "object.__setattr__", "object.__delattr__")

    def __init__(self, files: ScoredFiles, listener: LineListener) -> None:
        self._files = files
        self._listener = listener
        audit.listen(self.EVENTS, self._on_attribute)

    def stop(self) -> None:
        audit.stop_listening(self.EVENTS, self._on_attribute)

    def _on_attribute(self, _event: str, args: tuple[Any, ...]) -> None:
        if args[1] in ("__defaults__", "__kwdefaults__") and type(args[0]) is FunctionType:
            code = args[0].__code__
            if file := self._files.of(code):
                self._listener(file, -code.co_firstlineno, sys._getframe())


class SettraceTracer:
    def __init__(self, files: ScoredFiles, listener: LineListener) -> None:
        self._defaults = DefaultsWatch(files, listener)

        def on_call(frame: FrameType, _event: str, _arg: Any) -> Any:
            file = files.of(frame.f_code)
            if file is None:
                return None

            def on_line(frame: FrameType, event: str, _arg: Any) -> Any:
                if event == "line":
                    listener(file, frame.f_lineno, frame)
                return on_line

            return on_line

        self._on_call = on_call
        self.rearm()

    def rearm(self) -> bool:
        """Hear of every line again. False when lines may have gone unheard."""
        intact = sys.gettrace() is self._on_call
        threading.settrace(self._on_call)
        sys.settrace(self._on_call)
        return intact

    def stop(self) -> None:
        self._defaults.stop()
        threading.settrace(None)
        sys.settrace(None)


class MonitoringTracer:
    """On Python 3.12 and later, a line costs nothing after it has been heard once."""

    TOOL = 4  # not one of those set aside for debuggers, coverage tools and profilers

    def __init__(self, files: ScoredFiles, listener: LineListener) -> None:
        self._monitoring = monitoring = getattr(sys, "monitoring")  # noqa: B009
        self._defaults = DefaultsWatch(files, listener)
        self._watched: dict[int, CodeType] = {}
        self._silenced: dict[int, CodeType] = {}
        events = monitoring.events

        def on_start(code: CodeType, _offset: int) -> Any:
            if files.of(code) is not None:
                self._watched[id(code)] = code
                monitoring.set_local_events(self.TOOL, code, events.LINE)
            return monitoring.DISABLE

        def on_line(code: CodeType, line: int) -> Any:
            if not listener(files.of(code) or "", line, sys._getframe(1)):
                return None
            self._silenced[id(code)] = code
            return monitoring.DISABLE

        monitoring.use_tool_id(self.TOOL, "proctor")
        monitoring.register_callback(self.TOOL, events.PY_START, on_start)
        monitoring.register_callback(self.TOOL, events.PY_RESUME, on_start)
        monitoring.register_callback(self.TOOL, events.LINE, on_line)
        monitoring.set_events(self.TOOL, events.PY_START | events.PY_RESUME)
        monitoring.restart_events()

    def rearm(self) -> bool:
        silenced, self._silenced = self._silenced, {}
        for code in list(silenced.values()):
            self._monitoring.set_local_events(self.TOOL, code, 0)
            self._monitoring.set_local_events(self.TOOL, code, self._monitoring.events.LINE)
        return True

    def stop(self) -> None:
        self._defaults.stop()
        self._monitoring.set_events(self.TOOL, 0)
        for code in self._watched.values():
            self._monitoring.set_local_events(self.TOOL, code, 0)
        self._monitoring.free_tool_id(self.TOOL)


Tracer = MonitoringTracer | SettraceTracer


def start_tracer(files: ScoredFiles, listener: LineListener) -> Tracer:
    kind = MonitoringTracer if hasattr(sys, "monitoring") else SettraceTracer
    return kind(files, listener)
