"""A plugin for the ordinary command, which turns off there what the warm runner turns off."""

from __future__ import annotations

from collections.abc import Iterator

import pytest

from .quiet_pytest import run_in_one_process_without_coverage


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Iterator[None]:
    run_in_one_process_without_coverage(early_config.known_args_namespace)
    yield


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> Iterator[None]:
    run_in_one_process_without_coverage(config.option)
    yield
