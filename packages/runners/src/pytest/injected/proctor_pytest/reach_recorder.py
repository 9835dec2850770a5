"""A pytest plugin that reports each test with the sites that it reaches."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from os import getpid  # bound now, since tests replace parts of os
from types import FrameType
from typing import Any

import pytest

from . import audit, child_lines
from .channel import Channel
from .clock import now_ms
from .collected import Collected
from .sites import Line, Sites
from .tracing import start_tracer

INJECTED_FOLDER = os.path.dirname(os.path.dirname(__file__))


class ReachRecorder:
    def __init__(self, channel: Channel, sites: Sites, collected: Collected, scratch: str) -> None:
        self._channel = channel
        self._sites = sites
        self._collected = collected
        self._pid = getpid()
        self._lines: set[Line] = set()
        self._test_lines: set[Line] = set()
        self._fixture_lines: dict[str, set[Line]] = {}
        self._untraced = False
        self._skipped = False
        os.environ[child_lines.VARIABLE] = os.path.join(scratch, "child-lines")
        self._children = child_lines.ChildLines(os.environ[child_lines.VARIABLE])
        self._tracer = start_tracer(sites.files, self._on_line)
        audit.listen(["subprocess.Popen"], self._on_child)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Iterator[None]:
        self._channel.send("started", name=item.nodeid)
        self._skipped = False
        began = now_ms()
        yield
        elapsed = now_ms() - began
        self._take()
        lines, self._test_lines = self._test_lines, set()
        for name in getattr(item, "fixturenames", ()):
            lines |= self._fixture_lines.get(name, set())
        reached = range(self._sites.count) if self._untraced else self._sites.reached_by(lines)
        self._untraced = False
        self._channel.send(
            "tested",
            key=self._collected.key_of(item),
            file=self._collected.file_of(item),
            name=item.nodeid.partition("::")[2] or item.nodeid,
            ms=elapsed,
            skipped=self._skipped,
            reached=list(reached),
        )

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._skipped |= report.skipped

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Iterator[None]:
        """A fixture wider than one test runs for the first, and every user sees what it made."""
        if fixturedef.scope == "function":
            yield
            return
        self._take()
        yield
        self._fixture_lines.setdefault(fixturedef.argname, set()).update(self._take())

    def _take(self) -> set[Line]:
        lines, self._lines = self._lines, set()
        lines |= self._children.take()
        self._test_lines |= lines
        if not self._tracer.rearm():
            self._untraced = True
        return lines

    def _on_line(self, file: str, line: int, frame: FrameType) -> bool:
        if (file, line) not in self._lines:
            self._lines.add((file, line))
            if getpid() != self._pid:
                self._children.add(file, line, frame)
        return True

    def _on_child(self, _event: str, args: tuple[Any, ...]) -> None:
        if _is_untraceable_python(args[1], args[3]):
            self._untraced = True


def _is_untraceable_python(command: Any, env: Any) -> bool:
    """Whether a child is a Python that will not load the injected sitecustomize."""
    words = (
        [str(word) for word in command] if isinstance(command, (list, tuple)) else [str(command)]
    )
    env = os.environ if env is None else env
    traced = child_lines.VARIABLE in env and INJECTED_FOLDER in str(env.get("PYTHONPATH"))
    if traced and not {"-I", "-E", "-S"} & set(words):
        return False
    scripts = os.path.dirname(sys.executable)
    return any(
        "python" in word or word.endswith(".py") or word.startswith(scripts) for word in words
    )
