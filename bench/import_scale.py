"""The time of an import and its client's peak memory, as the file grows."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import generate_graph
from harness import BUILD, Server

PYTHON = """
import sys, snapgraph
address, how, path = sys.argv[1:]
source = path if how == "path" else (line.split() for line in open(path))
snapgraph.Client(address).load("g", source)
"""


def edge_file(edges: int) -> Path:
    path = BUILD / f"scale-{edges}.tsv"
    if not path.exists():
        generate_graph.write(edges // 10, edges, path)
    return path


def measure(client: str, path: Path) -> tuple[float, float]:
    """Seconds and MiB, for "command line", or for Python with a "path" or with "tuples"."""
    with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
        python = [sys.executable, "-c", PYTHON, server.address, client, str(path)]
        command = server.command("import", "g", path) if client == "command line" else python
        start = time.perf_counter()
        result = subprocess.run(
            ["/usr/bin/time", "--format=%M", *command],
            capture_output=True,
            text=True,
            check=True,
        )
        return time.perf_counter() - start, int(result.stderr.split()[-1]) / 1024
