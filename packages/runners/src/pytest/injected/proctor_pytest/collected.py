"""The collected tests, by the keys that the engine knows them by."""

from __future__ import annotations

import os
from collections import Counter
from typing import TYPE_CHECKING

import pytest

# The ordinary command loads this file on Python 3.8 too, where the channel does not import.
if TYPE_CHECKING:
    from .channel import Request


class Collected:
    def __init__(self, items: list[pytest.Item], project: str) -> None:
        self._items = items
        self._files: dict[int, str] = {}
        self._keys: dict[int, str] = {}
        self._by_key: dict[str, pytest.Item] = {}
        names = {path: os.path.relpath(path, project) for path in {item.path for item in items}}
        self.files = sorted(names.values())
        seen: Counter[str] = Counter()
        for item in items:
            file = self._files[id(item)] = names[item.path]
            key = self._keys[id(item)] = f"{file}#{seen[file]}"
            self._by_key[key] = item
            seen[file] += 1

    def key_of(self, item: pytest.Item) -> str:
        return self._keys[id(item)]

    def file_of(self, item: pytest.Item) -> str:
        return self._files[id(item)]

    def select(self, request: Request) -> list[pytest.Item]:
        """Raises KeyError for a test that this process did not collect."""
        if request["tests"] is not None:
            return [self._by_key[key] for key in request["tests"]]
        items = self._items
        if request["files"] is not None:
            files = set(request["files"])
            items = [item for item in items if self.file_of(item) in files]
        without = set(request["without"])
        items = [item for item in items if self.key_of(item) not in without]
        return items[::-1] if request["reversed"] else items
