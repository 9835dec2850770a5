"""Turns the lines that ran into the sites of the faults that they reach."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable

from .tracing import ScoredFiles

Line = tuple[str, int]


class Sites:
    def __init__(self, scratch: str) -> None:
        with open(os.path.join(scratch, "sites.json"), "rb") as file:
            sites = json.load(file)
        self.count = len(sites)
        self.files = ScoredFiles(os.environ["PROCTOR_COPY_ROOT"], {site["file"] for site in sites})
        self._on_line: dict[Line, list[int]] = {}
        for index, site in enumerate(sites):
            header = range(site.get("headerLine", site["firstLine"]), site["firstLine"])
            body = range(site["firstLine"], site["lastLine"] + 1)
            for line in [*body, *(-line for line in header)]:
                self._on_line.setdefault((site["file"], line), []).append(index)

    def reached_by(self, lines: Iterable[Line]) -> set[int]:
        return {site for line in lines for site in self._on_line.get(line, ())}
