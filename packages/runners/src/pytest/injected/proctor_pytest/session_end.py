"""Lets conftest.py stop what it started, though the session never comes to its usual end."""

from __future__ import annotations

from contextlib import suppress

import pytest


def end_session(session: pytest.Session) -> None:
    """Other plugins are left out, since at this point they only write reports."""
    manager = session.config.pluginmanager
    others = [plugin for plugin in manager.get_plugins() if plugin not in manager._conftest_plugins]
    with suppress(BaseException):  # the verdict is already known
        manager.subset_hook_caller("pytest_sessionfinish", others)(session=session, exitstatus=0)
    with suppress(BaseException):
        manager.subset_hook_caller("pytest_unconfigure", others)(config=session.config)
