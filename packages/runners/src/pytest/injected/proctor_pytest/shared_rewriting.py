"""Lets all the copies of a project share pytest's rewriting of asserts, most of a first start."""

from __future__ import annotations

import _imp
import marshal
import os
from contextlib import suppress
from importlib.util import source_hash
from pathlib import Path
from typing import Any

from _pytest.assertion import rewrite


def share_rewriting(shared: str) -> None:
    rewrite_test: Any = getattr(rewrite, "_rewrite_test", None)
    # Under this name, a write to it is not taken for a test's doing.
    folder = Path(shared, "__pycache__")
    folder.mkdir(exist_ok=True)

    def rewrite_once(path: Path, config: Any) -> Any:
        entry = folder / source_hash(path.read_bytes()).hex()
        with suppress(OSError):
            digest, code = marshal.loads(entry.read_bytes())
            getattr(_imp, "_fix_co_filename")(code, str(path))  # noqa: B009
            return digest or path.stat(), code
        # pytest stamps its bytecode with a hash of the source or, in older versions, its `stat`.
        stamp, code = rewrite_test(path, config)
        with suppress(OSError):
            draft = entry.with_suffix(f".{os.getpid()}")
            draft.write_bytes(marshal.dumps((stamp if isinstance(stamp, bytes) else None, code)))
            draft.replace(entry)
        return stamp, code

    if rewrite_test:
        setattr(rewrite, "_rewrite_test", rewrite_once)  # noqa: B010
