"""One run: the tests that a request asks for, and their failures."""

from __future__ import annotations

from contextlib import suppress

import pytest

from .channel import Channel, Request
from .clock import cpu_ms, now_ms
from .collected import Collected
from .runaway_guard import RunawayGuard

STALLED_SHARE = 0.25


class Run:
    def __init__(self, channel: Channel, request: Request, guard: RunawayGuard) -> None:
        self.request = request
        self.test_ms = 0.0
        self.current: str | None = None
        self._channel = channel
        self._guard = guard
        self._failed = False
        self._began = now_ms(), cpu_ms()
        guard.watch(request["usual"], patient=not request["reuse"])

    @property
    def explains_failures(self) -> bool:
        return bool(self.request["record"] and not self.request["reversed"])

    @property
    def is_stalled(self) -> bool:
        """Whether a test is under way in a run that may be given up, and has mostly waited."""
        wall, cpu = now_ms() - self._began[0], cpu_ms() - self._began[1]
        return bool(self.request["patienceMs"] and self.current and cpu < STALLED_SHARE * wall)

    def run_tests(self, session: pytest.Session, collected: Collected) -> None:
        items = collected.select(self.request)
        began = now_ms()
        for item, following in zip(items, [*items[1:], None], strict=False):
            self.current = collected.key_of(item)
            self._guard.restart()
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
            if self._failed and self.request["bail"]:
                with suppress(BaseException):  # the run has already failed
                    session._setupstate.teardown_exact(None)
                break
        self.current = None
        self._guard.stop()
        self.test_ms = now_ms() - began

    def fail(self, name: str, message: str) -> None:
        if self.current not in self.request["quarantined"]:
            self._failed = True
            self._channel.send("failed", key=self.current, name=name, message=message)

    def on_report(self, report: pytest.TestReport) -> None:
        if report.failed:
            self.fail(report.nodeid, summarize(report) if self.explains_failures else "")


def summarize(report: pytest.TestReport | pytest.CollectReport) -> str:
    """The line of a failure that names its cause."""
    crash = getattr(report.longrepr, "reprcrash", None)
    lines = report.longreprtext.strip().splitlines() or [""]
    marked = [line[1:] for line in lines if line.startswith("E ")]
    if crash is not None and not isinstance(report, pytest.CollectReport):
        return str(crash.message).partition("\n")[0]
    return (marked or lines)[-1].strip()
