"""Pauses pytest at two points, and forks from one of them for each run.

The first is before any conftest or test is imported, for faults that act while code loads.
The second is after collection, for all the others.
"""

from __future__ import annotations

import gc
import os
from collections.abc import Iterator
from typing import Any, NoReturn

import pytest

from .channel import Channel
from .clock import now_ms
from .code_swap import CodeSwapper
from .collected import Collected
from .forked_run import ForkedRun, fork_run, report_end, summarize
from .load_recorder import LoadRecorder
from .quiet_pytest import run_in_one_process_without_coverage, skip_explaining_failures
from .reach_recorder import ReachRecorder
from .sites import Sites


class PausingPlugin:
    def __init__(self, channel: Channel, sites: Sites, loads: LoadRecorder, scratch: str) -> None:
        self._channel = channel
        self._sites = sites
        self._loads = loads
        self._scratch = scratch
        self._project = os.getcwd()
        self._run: ForkedRun | None = None
        self._load_began = 0.0
        self._collection_failures: list[tuple[str, str]] = []

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> Iterator[None]:
        run_in_one_process_without_coverage(early_config.known_args_namespace)
        self._loads.reached_reload_point()
        gc.freeze()  # so that a collection in a fork does not copy every page
        if os.fork() == 0:
            self._channel = Channel(self._scratch)
        else:
            self._fork_to_reload()
        self._load_began = now_ms()
        outcome: Any = yield
        if outcome.excinfo:
            error = getattr(outcome.excinfo[1], "cause", outcome.excinfo[1])
            self._collection_failed("conftest.py", f"{type(error).__name__}: {error}")
            self._serve_collected(None)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> Iterator[None]:
        run_in_one_process_without_coverage(config.option)
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collect_file(self, file_path: os.PathLike[str]) -> Iterator[None]:
        outcome: Any = yield
        files = self._run and self._run.request["files"]
        if files and os.path.relpath(file_path, self._project) not in files:
            # Before pytest 8, a package is collected through its __init__.py.
            outcome.force_result([n for n in outcome.get_result() if isinstance(n, pytest.Package)])

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if self._run is None and isinstance(collector, pytest.File):
            path = str(collector.path)
            self._loads.collecting(path, os.path.relpath(path, self._project))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._collection_failed(report.nodeid, summarize(report))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self._run:
            self._run.on_report(report)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> NoReturn:
        if self._run is None:
            self._serve_collected(session)
        skip_explaining_failures()
        self._run.run_tests(session, Collected(session.items, self._project))

    def _collection_failed(self, name: str, message: str) -> None:
        if self._run:
            self._run.fail(name, message)
            self._run.finish()
        self._collection_failures.append((name, message))

    def _fork_to_reload(self) -> None:
        self._loads.stop()
        while True:
            request = self._channel.receive()
            if fork_run(self._channel):
                self._run = ForkedRun(self._channel, request, self._sites.files, self._scratch)
                return

    def _serve_collected(self, session: pytest.Session | None) -> NoReturn:
        self._loads.stop()
        loads = self._loads.records(now_ms() - self._load_began)
        collected = Collected(session.items if session else [], self._project)
        swapper = CodeSwapper(self._sites.files)
        gc.freeze()
        self._channel.send("collected")
        while True:
            request = self._channel.receive()
            fault = request["fault"]
            swaps = swapper.prepare(fault["file"], fault["line"]) if fault else []
            if swaps is None:
                report_end(self._channel, "needs-reload", leaked=False)
            elif fork_run(self._channel):
                break

        self._run = ForkedRun(self._channel, request, self._sites.files, self._scratch)
        for name, message in self._collection_failures:
            self._run.fail(name, message)
        if session is None or self._collection_failures:
            self._run.finish()
        for function, code in swaps:
            function.__code__ = code
        if request["record"]:
            for load in loads:
                self._channel.send("loaded", **load)
            recorder = ReachRecorder(self._channel, self._sites, collected, self._scratch)
            session.config.pluginmanager.register(recorder)
        else:
            skip_explaining_failures()
        self._run.run_tests(session, collected)
