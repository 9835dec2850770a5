"""Notices a run doing something that outlasts its process."""

from __future__ import annotations

import os
import sys
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR
_ON_A_PATH = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.symlink", "sqlite3.connect"}
_ALWAYS = {"socket.connect", "subprocess.Popen", "os.system", "os.posix_spawn"}
_EVENTS = {"open", *_ON_A_PATH, *_ALWAYS}


class SideEffects:
    def __init__(self, temporary_folder: str) -> None:
        self.seen = False
        self._harmless = (temporary_folder, os.devnull, ":memory:")
        sys.addaudithook(self._on_audit)

    def _on_audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event not in _EVENTS or self.seen:
            return
        if event == "open" and (isinstance(args[0], int) or not args[2] & _WRITING):
            return
        path = str(args[0])
        if event in _ALWAYS or not (path.startswith(self._harmless) or "__pycache__" in path):
            self.seen = True
