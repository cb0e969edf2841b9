"""An import's time, its client's memory, and the size of what it stores."""

import re
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path

import snapgraph
from common import GRAPHS, Inputs, edge_file, medians_in_turn, print_table, scratch_server

PYTHON = """
import sys, snapgraph
address, how, path = sys.argv[1:]
source = path if how == "path" else (line.split() for line in open(path))
snapgraph.Client(address).load("g", source)
"""


def table_bytes(directory: Path) -> Counter[str]:
    """By column family. The store's server must have stopped."""
    database = next(directory.rglob("CURRENT")).parent
    command = ["ldb", f"--db={database}", "list_live_files_metadata", "--sort_by_filename"]
    listing = subprocess.check_output(command, text=True)
    sizes: Counter[str] = Counter()
    for path, family in re.findall(r"^(.+\.sst) : .* column family '(\w+)'", listing, re.M):
        sizes[family] += Path(path).stat().st_size
    return sizes


def import_speed(inputs: Inputs) -> None:
    times, sizes = [], []
    for name in GRAPHS:
        path = inputs.edges(name)
        with scratch_server() as server:
            (summary,) = server.json("import", "g", path)
            server.stop()
            tables, neighbors = (
                table_bytes(server.store),
                2 * summary["edges"] - summary["self_loops"],
            )
            whole = sum(file.stat().st_size for file in server.store.rglob("*") if file.is_file())
        sizes.append(
            [
                name,
                f"{neighbors:,}",
                f"{tables['rows'] / neighbors:.2f}",
                *(
                    f"{size / 1e6:.1f}"
                    for size in [
                        tables["rows"],
                        tables["index"],
                        tables["nodes"],
                        whole,
                        path.stat().st_size,
                    ]
                ),
            ]
        )
        with scratch_server() as server, snapgraph.Client(server.address) as client:
            ours, theirs = medians_in_turn(
                3 if name == "million" else 7,
                partial(client.load, "g", path, replace=True),
                partial(inputs.reference.pandas_import, path),
            )
        times.append([name, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}"])
    print_table(["Graph", "Snapgraph, s", "pandas, s", "pandas / Snapgraph"], times)
    print_table(
        [
            "Graph",
            "Neighbours",
            "Bytes each",
            "Rows, MB",
            "Index",
            "Keys",
            "Whole store",
            "Text file",
        ],
        sizes,
    )


def measure(client: str, path: Path) -> tuple[float, float]:
    """Seconds and MiB, for "command line", or for Python with a "path" or with "tuples"."""
    with scratch_server() as server:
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


def import_scaling(_: Inputs) -> None:
    rows = []
    for millions in [1, 3, 10]:
        path = edge_file(millions * 1_000_000)
        rows.append([f"{millions} million"])
        for client in ["command line", "path", "tuples"]:
            took, memory = measure(client, path)
            rows[-1].append(f"{took / millions:.2f} µs, {memory:.0f} MiB")
    print_table(["Edges", "Command line", "Python, a path", "Python, tuples"], rows)
