"""A snapgraphd that this program starts, and that only its user can reach."""

import importlib.resources
import importlib.util
import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
import threading
import time
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from snapgraph._channel import Endpoint
from snapgraph._session import Session
from snapgraph._transport import Transport
from snapgraph.errors import FailedPrecondition

_lock = threading.Lock()
_running: "weakref.WeakSet[PrivateServer]" = weakref.WeakSet()


def _program() -> str:
    if importlib.util.find_spec("snapgraph_server"):
        return str(importlib.resources.files("snapgraph_server") / "bin" / "snapgraphd")
    if found := shutil.which("snapgraphd"):
        return found
    raise FailedPrecondition(
        "local() needs the server; install the wheel snapgraph-server, or put snapgraphd on PATH"
    )


def _is_served(path: Path) -> bool:
    """Whether a server of this user's listens there."""
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0 and path.lstat().st_uid == os.geteuid()


def _temporary_store(path: Path) -> Path:
    """For the server whose socket is at `path`."""
    return Path(tempfile.gettempdir(), path.stem)


def _stop(process: "subprocess.Popen[bytes]", log: IO[bytes], owner: int, path: Path) -> None:
    if os.getpid() == owner:  # And not a fork of it.
        process.terminate()
        if process.wait() != 0:  # It could not clean up after itself.
            path.unlink(missing_ok=True)
            shutil.rmtree(_temporary_store(path), ignore_errors=True)
    log.close()


class PrivateServer:
    """It stops when nothing refers to it any more, or when this process ends in any way."""

    def __init__(self, directory: Path | None, flags: Mapping[str, object]) -> None:
        self.directory = directory
        self.flags = dict(flags)
        # Not in TMPDIR, since a socket's path has at most 107 bytes.
        self.socket = Path(f"/tmp/snapgraph-{secrets.token_hex(12)}.sock")
        command = [_program(), f"--listen=unix:{self.socket}", "--metrics=off"]
        command += [f"--parent={os.getpid()}", "--grace-seconds=0"]
        command += [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
        if directory is None:
            # Before its name shows among the processes, where another user could take it.
            _temporary_store(self.socket).mkdir(mode=0o700)
            command += ["--temporary", f"--data={_temporary_store(self.socket)}"]
        else:
            directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            command += [f"--data={directory}"]
        log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            # Those variables are meant for another server, and might open this one to the network.
            env={key: value for key, value in os.environ.items() if "SNAPGRAPH_" not in key},
            umask=0o077,
            start_new_session=True,  # Ctrl-C is for the call that runs, and not for the server.
        )
        weakref.finalize(self, _stop, self._process, log, os.getpid(), self.socket)
        while not _is_served(self.socket):
            if self._process.poll() is not None:
                log.seek(0)
                cause = re.sub(r"(?s).* error=", "", log.read().decode(errors="replace")).strip()
                raise FailedPrecondition(f"the private server did not start: {cause}")
            time.sleep(0.005)

    @classmethod
    def on(cls, directory: Path | None, flags: Mapping[str, object]) -> "PrivateServer":
        """A new server, or the one that this process already has on the directory."""
        with _lock:
            for server in _running:
                if directory and server.directory == directory and server._process.poll() is None:
                    if flags and flags != server.flags:
                        raise FailedPrecondition(
                            f"{directory} is open with other settings; close its clients first"
                        )
                    return server
            server = cls(directory, flags)
            _running.add(server)
            return server


class PrivateTransport(Transport):
    """Keeps its server running, if this process started it."""

    def __init__(
        self, path: Path, directory: Path | None, flags: Mapping[str, object], timeout: float | None
    ) -> None:
        """If no server is at `path`, it starts one on `directory`, provided that this exists."""
        with _lock:
            self._server = next((each for each in _running if each.socket == path), None)
        patience = None
        if not _is_served(path):
            if directory is not None and directory.is_dir():
                self._server = PrivateServer.on(directory, flags)
                path = self._server.socket
            else:
                path, patience = Path(os.devnull), 0  # Another user might take the old path.
        self._arguments = path, directory, flags, timeout
        endpoint = Endpoint(f"unix:{path}", None, None, None, None, None, None, None, False)
        session = Session(follows_position=False, position=0, max_lag=None)
        super().__init__(endpoint, timeout, patience, session)

    def __reduce__(self) -> tuple[Any, ...]:
        return PrivateTransport, self._arguments

    def _explain_silence(self, cause: str) -> str:
        directory = self._arguments[1]
        if directory is None:
            return (
                "the private server has ended, and its graphs with it; load them again, with "
                "local(directory) if they should outlast it"
            )
        state = "" if directory.is_dir() else ", and that directory is missing"
        return f"the private server of {directory} has ended{state}; call local() again"

    def close(self) -> None:
        super().close()
        self._server = None
