"""Serves runs from a pytest that has collected its tests, by swapping faults into loaded code."""

from __future__ import annotations

import gc
import os
from typing import Any, NoReturn

import pytest

from .channel import Channel, Request
from .code_swap import CodeSwapper, swapped
from .collected import Collected
from .default_swap import Swap
from .fork import Fork, fork_for_one_run, report_end
from .quiet_pytest import skip_explaining_failures, stop_reporting
from .reach_recorder import ReachRecorder
from .session_end import end_session
from .sites import Sites


class CollectedSuite:
    def __init__(
        self,
        session: pytest.Session | None,
        collected: Collected,
        failures: list[tuple[str, str]],
        loads: list[dict[str, Any]],
        sites: Sites,
        scratch: str,
    ) -> None:
        self.fork: Fork | None = None
        self._session = session
        self._collected = collected
        self._failures = failures
        self._loads = loads
        self._sites = sites
        self._scratch = scratch
        self._swapper = CodeSwapper(sites.files)
        self._recorder: ReachRecorder | None = None
        if session:
            stop_reporting(session.config)

    def serve(self, channel: Channel) -> NoReturn:
        """Forks for each run or, when asked to open one, for a process that takes many."""
        gc.freeze()
        channel.send("collected", testFiles=self._collected.files)
        reused: int | None = None
        while True:
            request = channel.receive()
            if request["type"] == "close":
                if self._session:
                    end_session(self._session)
                channel.send("closed")
            elif request["type"] == "open":
                if reused:
                    os.waitpid(reused, 0)
                reused = os.fork() or self._serve_reused(Channel(self._scratch))
                channel.send("opened")
            elif (swaps := self._swaps_for(request)) is None:
                report_end(channel, "needs-reload", leaked=False)
            elif fork_for_one_run(channel):
                fork = self.fork = Fork(channel, self._sites.files, self._scratch)
                self._run(channel, fork, request, swaps)
                fork.leave("finished")

    def _serve_reused(self, channel: Channel) -> NoReturn:
        fork = self.fork = Fork(channel, self._sites.files, self._scratch)
        while True:
            request = channel.receive()
            swaps = self._swaps_for(request)
            if swaps is None or (request["fault"] and not swaps):
                report_end(channel, "needs-reload", leaked=False)
            else:
                self._run(channel, fork, request, swaps)
                fork.report("finished")

    def _swaps_for(self, request: Request) -> list[Swap] | None:
        fault = request["fault"]
        return self._swapper.prepare(fault) if fault else []

    def _run(self, channel: Channel, fork: Fork, request: Request, swaps: list[Swap]) -> None:
        run = fork.begin(request)
        for name, message in self._failures:
            run.fail(name, message)
        if self._session is None or self._failures:
            return
        if not run.explains_failures:
            skip_explaining_failures()
        if request["record"] and self._recorder is None:
            for load in self._loads:
                channel.send("loaded", **load)
            self._recorder = ReachRecorder(channel, self._sites, self._collected, self._scratch)
            self._session.config.pluginmanager.register(self._recorder)
        with swapped(swaps):
            run.run_tests(self._session, self._collected)
