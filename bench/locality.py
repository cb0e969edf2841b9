"""A graph of 100 million edges, on a server whose cache holds a small part of it."""

import random
import re
import statistics
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import snapgraph
from common import Inputs, edge_file, print_table, seconds
from harness import BUILD, Server
from import_speed import table_bytes

CACHE_MB = 128


@dataclass
class Subject:
    nodes: int
    edges: int
    directory: Path


@dataclass
class ColdRun:
    first_answer: float  # Seconds from the start.
    times: list[float]
    hit_rate: float
    peak_mb: float


def peak_mb(server: Server) -> float:
    (kib,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())
    return int(kib) * 1024 / 1e6


def embed_after_restart(subject: Subject, cache_mb: int, count: int, seed: int) -> ColdRun:
    nodes = random.Random(seed).sample(range(subject.nodes), count)
    start = time.perf_counter()
    with (
        Server(subject.directory, "--cache-mb", cache_mb, "--direct-reads", metrics=True) as server,
        snapgraph.Client(server.address) as client,
    ):
        embed = client.graph("g").embed_together
        embed(nodes[0])
        first_answer = time.perf_counter() - start
        times = [seconds(partial(embed, node)) for node in nodes[1:]]
        hits, misses = (
            server.metrics()[f"snapgraph_cache_{name}_total"] for name in ["hits", "misses"]
        )
        return ColdRun(first_answer, times, hits / (hits + misses), peak_mb(server))


def measure(subject: Subject, cache_share: float) -> dict[str, str]:
    with Server(subject.directory) as server:
        importing = seconds(
            partial(server.json, "import", "g", edge_file(subject.edges, subject.nodes))
        )
        figures = {
            "Import, s": f"{importing:.0f}",
            "The server's peak, MB": f"{peak_mb(server):,.0f}",
        }
    tables = table_bytes(subject.directory)
    figures["Store, MB"] = f"{tables.total() / 1e6:,.0f}"
    figures["Its rows, bytes a neighbour"] = f"{tables['rows'] / 2 / subject.edges:.2f}"

    fresh = [embed_after_restart(subject, CACHE_MB, 11, seed) for seed in range(3)]
    cache_mb = round(cache_share * subject.edges)
    steady = embed_after_restart(subject, cache_mb, 600, seed=3)
    early_ms = 1e3 * statistics.median(each for run in fresh for each in run.times)
    figures |= {
        "Start to first answer, s": f"{statistics.median(run.first_answer for run in fresh):.2f}",
        "Median of the next 10 nodes, ms": f"{early_ms:.1f}",
        "Their rows found in the cache": f"{statistics.mean(run.hit_rate for run in fresh):.0%}",
        "A cache in proportion, MiB": str(cache_mb),
        "Median of 600 nodes with that, ms": f"{1e3 * statistics.median(steady.times):.1f}",
        "Rows found in that cache": f"{steady.hit_rate:.0%}",
        "The server's peak meanwhile, MB": f"{steady.peak_mb:,.0f}",
    }
    with (
        Server(subject.directory, "--cache-mb", CACHE_MB) as server,
        snapgraph.Client(server.address) as client,
    ):
        describing = seconds(client.graph("g").start_describe().result)
        figures["Heat signature, s"] = f"{describing:.0f}"
        figures["The server's peak for it, MB"] = f"{peak_mb(server):,.0f}"
    return figures


def locality(_: Inputs) -> None:
    sizes = [(1_000_000, 8_000_000), (10_000_000, 100_000_000)]
    columns = []
    for nodes, edges in sizes:
        edge_file(edges, nodes)
        with tempfile.TemporaryDirectory(dir=BUILD) as directory:
            columns.append(measure(Subject(nodes, edges, Path(directory)), CACHE_MB / sizes[-1][1]))
    print_table(
        [
            "Nodes; edges",
            *(f"{nodes // 10**6}; {edges // 10**6} million" for nodes, edges in sizes),
        ],
        [[name, *(column[name] for column in columns)] for name in columns[0]],
    )
