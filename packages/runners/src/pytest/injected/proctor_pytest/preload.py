"""Imports, once, the libraries that every reload would otherwise import again."""

from __future__ import annotations

import importlib
import json
import os
import sys
import warnings
from contextlib import suppress

_FILE = "libraries.json"
_NOT_SEPARATE = 71


def note_libraries(scratch: str) -> None:
    """Lists what is loaded from outside the project, once its tests have been collected."""
    names = [name for name in list(sys.modules) if _origin(name) == "library"]
    with open(os.path.join(scratch, _FILE), "w", encoding="utf-8") as file:
        json.dump(names, file)


def go_on_with_libraries(scratch: str) -> None:
    """Returns in a fork that holds them or, if they bring some of the project along, here."""
    child = os.fork()
    if child:
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == _NOT_SEPARATE:
            return
        os._exit(0)

    before = set(sys.modules)
    with open(os.path.join(scratch, _FILE), "rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name in json.load(file):
            with suppress(BaseException):  # it may need what conftest.py sets up
                importlib.import_module(name)
    if any(_origin(name) == "project" for name in set(sys.modules) - before):
        os._exit(_NOT_SEPARATE)


def _origin(name: str) -> str | None:
    # Not through getattr, which would wake a lazy module.
    try:
        path = object.__getattribute__(sys.modules[name], "__dict__")["__file__"]
    except (AttributeError, KeyError):
        return None
    if not isinstance(path, str):
        return None
    is_own = path.startswith(os.environ["PROCTOR_COPY_ROOT"]) and "site-packages" not in path
    return "project" if is_own else "library"
