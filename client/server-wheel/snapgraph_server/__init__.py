"""Snapgraph's two programs, which are in bin/."""

import os
import signal
import sys
from typing import NoReturn


def _become(name: str) -> NoReturn:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and exec would keep that.
    os.execv(os.path.join(os.path.dirname(__file__), "bin", name), [name, *sys.argv[1:]])


def snapgraph() -> NoReturn:
    _become("snapgraph")


def snapgraphd() -> NoReturn:
    _become("snapgraphd")
