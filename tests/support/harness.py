"""Runs the built server and command line, for the benchmarks and the end-to-end tests."""

import importlib.util
import json
import os
import re
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, Self

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SNAPGRAPH_BUILD", ROOT / "build")).resolve()


class Server:
    """A snapgraphd on free loopback ports, with its store and its log in `directory`."""

    def __init__(
        self,
        directory: Path,
        *flags: object,
        metrics: bool = False,
        launcher: Sequence[str] = (),
        listen: str = "127.0.0.1:0",
        until: str = "ready",
        build: Path = BUILD,
    ) -> None:
        """`launcher` must exec it. It returns once the server has logged the event `until`."""
        directory.mkdir(exist_ok=True)
        self.programs = build / "bin"
        self.store = directory / "store"
        self.log = directory / "server.log"
        command = [str(self.programs / "snapgraphd"), "--data", str(self.store), *map(str, flags)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [
                    *launcher,
                    *command,
                    "--listen",
                    listen,
                    "--metrics",
                    "127.0.0.1:0" if metrics else "off",
                ],
                stderr=log,
            )
        deadline = time.monotonic() + 120
        pattern = rf'event={until} listen="(.+?)" metrics="(.*?)" health="(.*?)"(?: http="(.*?)")? '
        while not (ready := re.search(pattern, self.log.read_text())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(f"the server did not start:\n{self.log.read_text()}")
            time.sleep(0.01)
        self.address, self.metrics_address, self.health_address = ready.groups()[:3]
        self.http_address = ready[4]  # The released server, which some tests run, logs none.

    def command(self, *arguments: object) -> list[str]:
        return [str(self.programs / "snapgraph"), "--server", self.address, *map(str, arguments)]

    def run(self, *arguments: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            self.command(*arguments), input=stdin, capture_output=True, text=True, timeout=600
        )

    def json(self, *arguments: object, stdin: str = "") -> list[dict[str, Any]]:
        """The objects that a command prints. It must succeed."""
        result = self.run("--json", *arguments, stdin=stdin)
        if result.returncode != 0:
            raise RuntimeError(result.stderr)
        return [json.loads(line) for line in result.stdout.split("\n") if line]

    def scrape(self) -> str:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://{self.metrics_address}/metrics", timeout=30) as page:
            return str(page.read().decode())

    def metrics(self) -> dict[str, float]:
        lines = (line.rsplit(" ", 1) for line in self.scrape().splitlines() if line[0] != "#")
        return {series: float(value) for series, value in lines}

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> None:
        """Sends SIGTERM, after which the server must exit cleanly."""
        if self.process.returncode is not None:
            return
        self.process.terminate()
        try:
            if self.process.wait(timeout=60) != 0:
                raise RuntimeError(f"the server failed:\n{self.log.read_text()}")
        finally:
            self.process.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


def eventually(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never held")
        time.sleep(0.02)


def load_reference(path: Path) -> ModuleType:
    """Imports a reference implementation; docs/development.md says what it must define."""
    sys.dont_write_bytecode = True
    spec = importlib.util.spec_from_file_location(path.stem, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path} is not a Python module")
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
