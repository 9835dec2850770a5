"""One audit hook for all listeners, since a hook cannot be removed and each slows every `id()`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from typing import Any

Listener = Callable[[str, tuple[Any, ...]], None]

_listeners: dict[str, list[Listener]] = {}
_hooked = False


def listen(events: Iterable[str], listener: Listener) -> None:
    global _hooked
    for event in events:
        _listeners[event] = [*_listeners.get(event, ()), listener]
    if not _hooked:
        _hooked = True
        sys.addaudithook(_on_audit)


def stop_listening(events: Iterable[str], listener: Listener) -> None:
    for event in events:
        _listeners[event] = [other for other in _listeners[event] if other != listener]


def _on_audit(event: str, args: tuple[Any, ...]) -> None:
    if event in _listeners:
        for listener in _listeners[event]:
            listener(event, args)
