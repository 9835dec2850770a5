"""JSON lines to and from the engine. protocol.ts describes the messages."""

from __future__ import annotations

import json
import os
import socket
from os import write  # bound now, since tests replace parts of os
from typing import Any

Request = dict[str, Any]

_encode = json.JSONEncoder().encode


class Channel:
    def __init__(self, scratch: str) -> None:
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(os.path.join(scratch, "s"))
        self._descriptor = connection.detach()
        self._reader = os.fdopen(self._descriptor, "rb", closefd=False)

    def send(self, kind: str, **fields: Any) -> None:
        data = (_encode({"type": kind, **fields}) + "\n").encode()
        while data:
            data = data[write(self._descriptor, data) :]

    def receive(self) -> Request:
        line = self._reader.readline()
        if not line:
            os._exit(0)
        request: Request = json.loads(line)
        return request
