"""What the benchmarks share: their inputs, a server, a clock and tables."""

import gzip
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import numpy as np

import generate_graph
from harness import BUILD, Server

GRAPHS = ["blogcatalog", "dblp-2010", "web-cnr-2000", "million"]
RELEASED = BUILD / "released/build"  # The last release, which scripts/bench builds.


@dataclass
class Inputs:
    """docs/development.md describes them."""

    data: Path
    reference: ModuleType
    next_items: ModuleType

    def edges(self, name: str) -> Path:
        """The graph's edge list, as plain text."""
        if name == "million":
            return edge_file(8_000_000, nodes=1_000_000)
        path = BUILD / f"{name}.tsv"
        if not path.exists() and name == "random":
            pairs = np.random.default_rng(1).integers(0, 1_000_000, (8_000_000, 2))
            generate_graph.write_pairs(pairs, path)
        elif not path.exists():
            path.write_bytes(
                gzip.decompress((self.data / "graphs" / name / "edges.tsv.gz").read_bytes())
            )
        return path

    def some_keys(self, name: str, count: int) -> list[str]:
        """Nodes drawn evenly, whatever their degree."""
        keys = (
            range(1_000_000)
            if name in ("million", "random")
            else sorted(set(self.edges(name).read_text().split()))
        )
        return [str(keys[i]) for i in random.Random(0).sample(range(len(keys)), count)]


def edge_file(edges: int, nodes: int | None = None) -> Path:
    """A generated graph, by default of ten edges a node. Its keys are the numbers from 0."""
    nodes = nodes or edges // 10
    path = BUILD / f"generated-{nodes}-{edges}.tsv"
    if not path.exists():
        generate_graph.write(nodes, edges, path)
    return path


@contextmanager
def scratch_server(*flags: object, metrics: bool = False, build: Path = BUILD) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory(dir=BUILD) as directory,
        Server(Path(directory), *flags, metrics=metrics, build=build) as server,
    ):
        yield server


def seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def medians_in_turn(rounds: int, *runs: Callable[[], object]) -> list[float]:
    """Each run's median seconds. They take turns, so that a change of pace affects all alike."""
    times = [[seconds(run) for run in runs] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)
