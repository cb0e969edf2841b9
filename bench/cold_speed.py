"""Pushes whose rows are not in the cache, imports and stores, beside the last release."""

import statistics
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import snapgraph
from common import GRAPHS, RELEASED, Inputs, print_table, seconds
from harness import BUILD, Server
from import_speed import table_bytes

BUILDS = [RELEASED, BUILD]
ROUNDS = 7
BATCH = 40


def import_anew(directory: Path, build: Path, edges: Path) -> float:
    with Server(directory, build=build) as server:
        return seconds(partial(server.json, "import", "g", edges, "--replace"))


def cold_milliseconds(directories: list[Path], keys: list[str], *flags: str) -> list[float]:
    """For one node, on each build. They take turns, and the first round only fills the cache."""
    with ExitStack() as stack:
        graphs = []
        for directory, build in zip(directories, BUILDS, strict=True):
            server = Server(directory, "--cache-mb", 10, "--threads", 1, *flags, build=build)
            stack.enter_context(server)
            graphs.append(stack.enter_context(snapgraph.Client(server.address)).graph("g"))
        rounds = [
            [seconds(partial(graph.embed, keys[first : first + BATCH])) for graph in graphs]
            for first in range(0, len(keys), BATCH)
        ]
    return [1e3 * statistics.median(times) / BATCH for times in zip(*rounds[1:], strict=True)]


def compared(figures: list[float], digits: int) -> list[str]:
    theirs, ours = figures
    return [f"{theirs:.{digits}f}", f"{ours:.{digits}f}", f"{theirs / ours:.2f}"]


def cold_speed(inputs: Inputs) -> None:
    pushes, stores = [], []
    for name in [*GRAPHS, "random"]:
        edges = inputs.edges(name)
        with tempfile.TemporaryDirectory(dir=BUILD) as root:
            directories = [Path(root, "released"), Path(root, "ours")]
            imports = [
                [import_anew(*pair, edges) for pair in zip(directories, BUILDS, strict=True)]
                for _ in range(3)
            ]
            times = [statistics.median(column) for column in zip(*imports, strict=True)]
            keys = inputs.some_keys(name, (ROUNDS + 1) * BATCH)
            pushes.append([name, *compared(cold_milliseconds(directories, keys), 2)])
            if name == "million":
                direct = cold_milliseconds(directories, keys, "--direct-reads")
                pushes.append(["million, with `--direct-reads`", *compared(direct, 2)])
            sizes = [table_bytes(directory).total() / 1e6 for directory in directories]
            stores.append([name, *compared(times, 2), *compared(sizes, 2)])
    print_table(["Graph", "Released, ms", "Now, ms", "Ratio"], pushes)
    print_table(
        ["Graph", "Import: released, s", "Now", "Ratio", "Store: released, MB", "Now", "Ratio"],
        stores,
    )
