"""Pauses pytest at two points, and forks from one of them for runs.

The first is before any conftest or test is imported, for faults that act while code loads.
The second is after collection, for all the others.
"""

from __future__ import annotations

import gc
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import pytest

from .channel import Channel
from .clock import now_ms
from .collected import Collected
from .collected_suite import CollectedSuite
from .fork import Fork, fork_for_one_run
from .load_recorder import LoadRecorder
from .preload import go_on_with_libraries, note_libraries
from .quiet_pytest import (
    run_in_one_process_without_coverage,
    skip_explaining_failures,
    stop_reporting,
)
from .run import summarize
from .session_end import end_session
from .sites import Sites


class PausingPlugin:
    def __init__(self, channel: Channel, sites: Sites, loads: LoadRecorder, scratch: str) -> None:
        self._channel = channel
        self._sites = sites
        self._loads = loads
        self._scratch = scratch
        self._project = os.getcwd()
        self._reloading: Fork | None = None
        self._suite: CollectedSuite | None = None
        self._wanted_paths: set[Path] | None = None
        self._load_began = 0.0
        self._collection_failures: list[tuple[str, str]] = []

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> Iterator[None]:
        run_in_one_process_without_coverage(early_config.known_args_namespace)
        self._loads.reached_reload_point()
        tempfile.gettempdir()  # its first call writes a file, which would pass for a test's doing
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

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        wanted = self._wanted_paths
        # Before pytest 8, a package is collected through its __init__.py.
        if wanted is None or collection_path in wanted or collection_path.name == "__init__.py":
            return None
        return True

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if self._reloading is None and isinstance(collector, pytest.File):
            path = str(collector.path)
            self._loads.collecting(path, os.path.relpath(path, self._project))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._collection_failed(report.nodeid, summarize(report))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        fork = self._suite.fork if self._suite else self._reloading
        if fork and fork.run:
            fork.run.on_report(report)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> NoReturn:
        fork = self._reloading
        if fork is None or fork.run is None:
            self._serve_collected(session)
        stop_reporting(session.config)
        fork.run.run_tests(session, Collected(session.items, self._project))
        end_session(session)
        fork.leave("finished")

    def _collection_failed(self, name: str, message: str) -> None:
        if self._reloading and self._reloading.run:
            self._reloading.run.fail(name, message)
            self._reloading.leave("finished")
        self._collection_failures.append((name, message))

    def _fork_to_reload(self) -> None:
        self._loads.stop()
        request = self._channel.receive()
        if request["preload"]:
            go_on_with_libraries(self._scratch)
            gc.freeze()
        # The bytecode of the unedited files is there by now, and should stay.
        sys.dont_write_bytecode = True
        skip_explaining_failures()
        while not fork_for_one_run(self._channel):
            request = self._channel.receive()
        if request["files"] is not None:
            files = [Path(self._project, file) for file in request["files"]]
            self._wanted_paths = {path for file in files for path in (file, *file.parents)}
        self._reloading = Fork(self._channel, self._sites.files, self._scratch)
        self._reloading.begin(request)

    def _serve_collected(self, session: pytest.Session | None) -> NoReturn:
        self._loads.stop()
        loads = self._loads.records(now_ms() - self._load_began)
        note_libraries(self._scratch)
        collected = Collected(session.items if session else [], self._project)
        self._suite = CollectedSuite(
            session, collected, self._collection_failures, loads, self._sites, self._scratch
        )
        self._suite.serve(self._channel)
