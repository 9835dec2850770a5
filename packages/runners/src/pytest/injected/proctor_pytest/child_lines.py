"""Carries the lines run by a test's child processes back to the process that records the test."""

from __future__ import annotations

import os
from os import read, write  # bound now, since tests replace parts of os
from types import FrameType

from .sites import Line, Sites
from .tracing import start_tracer

VARIABLE = "PROCTOR_CHILD_LINES"


class ChildLines:
    def __init__(self, path: str) -> None:
        self._descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND)
        self._writer = os.open(path, os.O_WRONLY | os.O_APPEND)
        self._written: set[Line] = set()
        os.lseek(self._descriptor, 0, os.SEEK_END)

    def add(self, file: str, line: int, _frame: FrameType) -> bool:
        # Written at once: a child may be killed, or leave through os._exit.
        if (file, line) not in self._written:
            self._written.add((file, line))
            write(self._writer, f"{line} {file}\0".encode())
        return True

    def take(self) -> set[Line]:
        data = b""
        while chunk := read(self._descriptor, 1 << 16):
            data += chunk
        entries = (entry.partition(" ") for entry in data.decode().split("\0") if entry)
        return {(file, int(line)) for line, _, file in entries}


def trace_this_process() -> None:
    path = os.environ[VARIABLE]
    start_tracer(Sites(os.path.dirname(path)).files, ChildLines(path).add)
