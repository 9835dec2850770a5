"""Turns off the parts of pytest that cost time and decide no verdict."""

from __future__ import annotations

from argparse import Namespace

import pytest
from _pytest import nodes

_REPORTERS = ["terminalreporter", "lfplugin", "session"]
_REPORTING_HOOKS = [
    "pytest_runtest_logstart",
    "pytest_runtest_logreport",
    "pytest_runtest_logfinish",
    "pytest_warning_recorded",
]


def run_in_one_process_without_coverage(options: Namespace) -> None:
    """Overrides the project's options for pytest-xdist and pytest-cov.

    Proctor spreads the work itself, and some of the tests cannot meet a threshold set for all.
    """
    overrides: dict[str, object] = {
        "numprocesses": 0,
        "dist": "no",
        "no_cov": True,
        "cov_source": [],
    }
    for name, value in overrides.items():
        if hasattr(options, name):
            setattr(options, name, value)


def stop_reporting(config: pytest.Config) -> None:
    """These stay registered, since other plugins look them up, but hear of no test."""
    reporters = [config.pluginmanager.get_plugin(name) for name in _REPORTERS]
    for hook in (getattr(config.hook, name) for name in _REPORTING_HOOKS):
        for implementation in hook.get_hookimpls():
            if any(implementation.plugin is reporter for reporter in reporters):
                hook._remove_plugin(implementation.plugin)


def skip_explaining_failures() -> None:
    """Rendering a traceback parses every file in it, which takes far longer than most tests."""
    setattr(nodes.Node, "_repr_failure_py", lambda *_args, **_options: "failed")  # noqa: B010
