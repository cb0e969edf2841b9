"""A graph of the size of Friendster, the largest in the thesis. It needs 55 GB of disk."""

import json
import random
import shutil
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import snapgraph
from common import Inputs, print_table, seconds
from harness import BUILD, Server
from import_speed import table_bytes
from locality import peak_mb
from store_files import evict_tables

NODES = 66_000_000
ROWS = 2_090_000_000  # An eighth of them repeat a pair.
DIRECTORY = BUILD / "largest"
BATCH = 1000
WRITE_SECONDS = 40  # So that a write-back falls within them.


def largest_import(_: Inputs) -> None:
    """Leaves the store for largest_serving()."""
    shutil.rmtree(DIRECTORY, ignore_errors=True)
    generate = [str(BUILD / "bin/generate_edges"), str(NODES), str(ROWS)]
    with Server(DIRECTORY) as server, subprocess.Popen(generate, stdout=subprocess.PIPE) as rows:
        start = time.perf_counter()
        command = server.command("--json", "import", "g", "-", "--kinds", "none")
        summary = json.loads(subprocess.check_output(command, stdin=rows.stdout))
        took, peak = time.perf_counter() - start, peak_mb(server)
    size = table_bytes(DIRECTORY).total()
    counts = [f"{count:,}" for count in [ROWS, summary["nodes"], summary["edges"]]]
    print_table(
        ["Rows", "Nodes", "Edges", "Import, s", "The server's peak, MB", "Store, MB"],
        [[*counts, f"{took:,.0f}", f"{peak:,.0f}", f"{size / 1e6:,.0f}"]],
    )


def embedding_times(graph: snapgraph.Graph, draw: random.Random, count: int) -> str:
    nodes = draw.sample(range(NODES), count)
    times = [1e3 * seconds(partial(graph.embed_together, node)) for node in nodes]
    return f"{statistics.median(times):.1f}; {statistics.quantiles(times, n=100)[-1]:.1f}"


def write_for_a_while(graph: snapgraph.Graph, draw: random.Random) -> float:
    """Edges a second. Each joins two nodes at random, or one to a new node."""
    start = time.perf_counter()
    count = 0
    while time.perf_counter() - start < WRITE_SECONDS:
        edges = [(draw.randrange(NODES), draw.randrange(NODES * 11 // 10)) for _ in range(BATCH)]
        graph.add_edges(edges)
        count += BATCH
    source, target = edges[-1]
    if str(target) not in graph.neighbors(source):
        raise RuntimeError("a write is missing")
    return count / (time.perf_counter() - start)


def largest_serving(_: Inputs) -> None:
    columns = []
    modes: list[list[str]] = [["--direct-reads"], []]
    for flags in modes:
        draw = random.Random(f"{flags} {time.time()}")  # The store keeps earlier runs' writes.
        evict_tables(DIRECTORY)
        start = time.perf_counter()
        with (
            Server(DIRECTORY, "--memory-mb", 7600, *flags) as server,
            snapgraph.Client(server.address) as client,
            ThreadPoolExecutor(1) as writer,
        ):
            figures = {"Start, s": f"{time.perf_counter() - start:.0f}"}
            graph = client.graph("g")
            figures["The first 1,000 nodes: p50; p99, ms"] = embedding_times(graph, draw, 1000)
            embedding_times(graph, draw, 3000)
            figures["1,000 more, after 3,000 others"] = embedding_times(graph, draw, 1000)
            rate = writer.submit(write_for_a_while, graph, random.Random(draw.random()))
            figures["2,000 more, beside writes"] = embedding_times(graph, draw, 2000)
            figures["Edges written a second"] = f"{rate.result():,.0f}"
            figures["The server's peak, MB"] = f"{peak_mb(server):,.0f}"
        columns.append(figures)
    print_table(
        ["", "`--direct-reads`", "With the page cache"],
        [[name, *(column[name] for column in columns)] for name in columns[0]],
    )
