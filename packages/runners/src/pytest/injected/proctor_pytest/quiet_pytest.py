"""Turns off the parts of pytest that cost time and decide no verdict."""

from __future__ import annotations

from argparse import Namespace

from _pytest import nodes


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


def skip_explaining_failures() -> None:
    """Rendering a traceback parses every file in it, which takes far longer than most tests."""
    setattr(nodes.Node, "_repr_failure_py", lambda *_args, **_options: "failed")  # noqa: B010
