"""`python -m proctor_pytest SCRATCH [PATH...]`: pytest, paused and taking requests."""

import importlib.util
import os
import sys

from .channel import Channel
from .load_recorder import LoadRecorder
from .sites import Sites


def main(scratch: str, *paths: str) -> None:
    channel = Channel(scratch)
    if importlib.util.find_spec("pytest") is None:
        channel.send("hello", version=None)
        channel.receive()

    # Recording starts first, since the project may be one that pytest itself imports.
    sites = Sites(scratch)
    loads = LoadRecorder(sites)

    import pytest

    from .plugin import PausingPlugin

    packages = [entry for entry in sys.path if entry.endswith("-packages")]
    channel.send("hello", version=pytest.__version__, packageFolders=packages)
    sys.argv[:] = [os.path.join(os.path.dirname(pytest.__file__), "__main__.py"), *paths]
    options = ["-q", "-p", "no:randomly", "--basetemp", os.path.join(scratch, "tmp", "pytest")]
    status = pytest.main([*options, *paths], [PausingPlugin(channel, sites, loads, scratch)])
    sys.exit(status)


main(*sys.argv[1:])
