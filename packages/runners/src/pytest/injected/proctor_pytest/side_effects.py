"""Notices a run doing something that outlasts its process."""

from __future__ import annotations

import os
from typing import Any

from . import audit

_WRITING = os.O_WRONLY | os.O_RDWR
_NEW_NAMES = {"tempfile.mkstemp", "tempfile.mkdtemp"}
_ON_A_PATH = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.symlink", "sqlite3.connect"}
_ALWAYS = {"socket.connect", "subprocess.Popen", "os.system", "os.posix_spawn"}
_EVENTS = {"open", *_NEW_NAMES, *_ON_A_PATH, *_ALWAYS}
_CACHES = ("__pycache__", ".pytest_cache", "pytest-cache-files-")


class SideEffects:
    def __init__(self, temporary_folder: str) -> None:
        self.seen = False
        self._temporary_folder = temporary_folder
        self._harmless = [os.path.join(temporary_folder, "pytest"), os.devnull, ":memory:"]
        audit.listen(_EVENTS, self._on_audit)

    def _on_audit(self, event: str, args: tuple[Any, ...]) -> None:
        if self.seen:
            return
        if event == "open" and (isinstance(args[0], int) or not args[2] & _WRITING):
            return
        path = str(args[0])
        if event in _NEW_NAMES:
            # No later run will know a random name.
            self._harmless.append(path)
        elif event in _ALWAYS or not self._is_harmless(path):
            self.seen = True

    def _is_harmless(self, path: str) -> bool:
        return (
            path == self._temporary_folder  # how a file with no name is opened
            or path.startswith(tuple(self._harmless))
            or any(cache in path for cache in _CACHES)
        )
