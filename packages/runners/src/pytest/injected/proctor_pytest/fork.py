"""A process forked for runs, and how its parent learns that it ended in good order."""

from __future__ import annotations

import os
import signal
from os import _exit, getpid  # bound now, since tests replace parts of os
from types import FrameType
from typing import NoReturn

from .channel import Channel, Request
from .run import Run
from .runaway_guard import RunawayGuard
from .side_effects import SideEffects
from .tracing import ScoredFiles

# The fork has told the engine how its run ended. Any other status is a crash, never a verdict.
REPORTED = 70


class Fork:
    def __init__(self, channel: Channel, files: ScoredFiles, scratch: str) -> None:
        self.run: Run | None = None
        self._channel = channel
        self._pid = getpid()
        self._side_effects = SideEffects(os.path.join(scratch, "tmp"))
        self._guard = RunawayGuard(files, self.leave)
        self._stalled: str | None = None

    def begin(self, request: Request) -> Run:
        self._side_effects.seen = False
        if request["patienceMs"]:
            signal.signal(signal.SIGURG, self._on_nudge)
        self.run = Run(self._channel, request, self._guard)
        return self.run

    def report(self, ending: str) -> None:
        if getpid() != self._pid:
            _exit(1)  # a fork that a test made has come back out of the test
        test_ms = self.run.test_ms if self.run else 0
        leaked = self._side_effects.seen
        report_end(self._channel, ending, leaked=leaked, test_ms=test_ms, stalled=self._stalled)

    def leave(self, ending: str) -> NoReturn:
        self.report(ending)
        _exit(REPORTED)

    def _on_nudge(self, _signal: int, _frame: FrameType | None) -> None:
        # A test that has made files or processes must get to clear them away.
        if (
            getpid() == self._pid
            and self.run
            and self.run.is_stalled
            and not self._side_effects.seen
        ):
            self._stalled = self.run.current
            self.leave("needs-reload")


def fork_for_one_run(channel: Channel) -> bool:
    """Returns True in the fork. The parent waits for it to end and returns False."""
    child = os.fork()
    if child == 0:
        return True
    if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != REPORTED:
        report_end(channel, "crashed", leaked=True)
    return False


def report_end(
    channel: Channel, ending: str, *, leaked: bool, test_ms: float = 0, stalled: str | None = None
) -> None:
    channel.send(
        "ended",
        ending=ending,
        faultRan=True,
        mayHaveLeaked=leaked,
        loopSteps=0,
        testMs=test_ms,
        stalled=stalled,
    )
