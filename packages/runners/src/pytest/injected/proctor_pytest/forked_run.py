"""One run, in a process forked for it: a pytest plugin that runs tests and reports failures."""

from __future__ import annotations

import os
from contextlib import suppress
from os import _exit  # bound now, since tests replace parts of os
from typing import NoReturn

import pytest

from .channel import Channel, Request
from .collected import Collected
from .runaway_guard import RunawayGuard
from .side_effects import SideEffects
from .tracing import ScoredFiles

# How the fork tells its parent what happened. Any other status is a crash, never a verdict.
FINISHED = 70
ENDLESS = 72
LEFT_SIDE_EFFECTS = 1


class ForkedRun:
    def __init__(
        self, channel: Channel, request: Request, files: ScoredFiles, scratch: str
    ) -> None:
        self.request = request
        self._channel = channel
        self._failed = False
        self._current: str | None = None
        self._side_effects = SideEffects(os.path.join(scratch, "tmp", "pytest"))
        self._guard = None
        if request["usual"]:
            usual_ms = request["usual"]["slowestTestMs"]
            self._guard = RunawayGuard(files, usual_ms, lambda: self._leave(ENDLESS))
            self._guard.restart()

    def run_tests(self, session: pytest.Session, collected: Collected) -> NoReturn:
        items = collected.select(self.request)
        for item, following in zip(items, [*items[1:], None], strict=False):
            self._current = collected.key_of(item)
            if self._guard:
                self._guard.restart()
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
            if self._failed and self.request["bail"]:
                _tear_down(session)
                break
        self.finish()

    def fail(self, name: str, message: str) -> None:
        if self._current not in self.request["quarantined"]:
            self._failed = True
            self._channel.send("failed", key=self._current, name=name, message=message)

    def on_report(self, report: pytest.TestReport) -> None:
        if report.failed:
            self.fail(report.nodeid, summarize(report) if self.request["record"] else "")

    def finish(self) -> NoReturn:
        self._leave(FINISHED)

    def _leave(self, status: int) -> NoReturn:
        _exit(status + (LEFT_SIDE_EFFECTS if self._side_effects.seen else 0))


def _tear_down(session: pytest.Session) -> None:
    with suppress(BaseException):  # the run has already failed
        session._setupstate.teardown_exact(None)


def summarize(report: pytest.TestReport | pytest.CollectReport) -> str:
    """The line of a failure that names its cause."""
    crash = getattr(report.longrepr, "reprcrash", None)
    lines = report.longreprtext.strip().splitlines() or [""]
    marked = [line[1:] for line in lines if line.startswith("E ")]
    if crash is not None and not isinstance(report, pytest.CollectReport):
        return str(crash.message).partition("\n")[0]
    return (marked or lines)[-1].strip()


def fork_run(channel: Channel) -> bool:
    """Returns True in the fork. The parent waits for it, reports its end and returns False."""
    child = os.fork()
    if child == 0:
        return True
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    ending = {FINISHED: "finished", ENDLESS: "endless"}.get(status & ~LEFT_SIDE_EFFECTS, "crashed")
    report_end(channel, ending, leaked=ending == "crashed" or bool(status & LEFT_SIDE_EFFECTS))
    return False


def report_end(channel: Channel, ending: str, *, leaked: bool) -> None:
    channel.send("ended", ending=ending, faultRan=True, mayHaveLeaked=leaked, loopSteps=0)
