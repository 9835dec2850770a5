"""A plugin for the ordinary command, which turns off there what the warm runner turns off."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator

import pytest

from .collected import Collected
from .quiet_pytest import run_in_one_process_without_coverage


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Iterator[None]:
    run_in_one_process_without_coverage(early_config.known_args_namespace)
    yield


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> Iterator[None]:
    run_in_one_process_without_coverage(config.option)
    yield


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtestloop(session: pytest.Session) -> Iterator[None]:
    quarantined = set(json.loads(os.environ.pop("PROCTOR_QUARANTINED", "[]")))
    if quarantined:
        collected = Collected(session.items, str(session.config.invocation_params.dir))
        session.items = [
            item for item in session.items if collected.key_of(item) not in quarantined
        ]
    yield
