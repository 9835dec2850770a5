"""`python -m proctor_pytest SCRATCH SHARED [PATH...]`: pytest, paused and taking requests."""

import gc
import importlib.util
import os
import sys

from .channel import Channel
from .load_recorder import LoadRecorder
from .sites import Sites


def main(scratch: str, shared: str, *paths: str) -> None:
    channel = Channel(scratch)
    if importlib.util.find_spec("pytest") is None:
        channel.send("hello", version=None)
        channel.receive()

    # Recording starts first, since the project may be one that pytest itself imports.
    sites = Sites(scratch)
    loads = LoadRecorder(sites)

    gc.disable()  # importing pytest makes many objects and little garbage
    import pytest

    from .plugin import PausingPlugin
    from .shared_rewriting import share_rewriting

    gc.freeze()
    gc.enable()
    share_rewriting(shared)
    packages = [entry for entry in sys.path if entry.endswith("-packages")]
    channel.send("hello", version=pytest.__version__, packageFolders=packages)
    sys.argv[:] = [os.path.join(os.path.dirname(pytest.__file__), "__main__.py"), *paths]
    options = ["-q", "-p", "no:randomly", "--basetemp", os.path.join(scratch, "tmp", "pytest")]
    status = pytest.main([*options, *paths], [PausingPlugin(channel, sites, loads, scratch)])
    sys.exit(status)


main(*sys.argv[1:])
