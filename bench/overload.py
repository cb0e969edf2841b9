"""A server under more load than it can take, and under a mixed load for long."""

import itertools
import os
import random
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import snapgraph
from common import Inputs, edge_file, print_table, scratch_server
from harness import Server
from serving import ends_of, start_load

NODES = 100_000


def resident_mib(server: Server) -> float:
    return server.metrics()["process_resident_memory_bytes"] / 2**20


def offer(
    server: Server, epsilon: float, rate: float, seconds: float, deadline_ms: int
) -> tuple[Any, list[float]]:
    """How the calls ended, and the server's memory each second."""
    memory = []
    with start_load(
        server,
        "embed",
        range(NODES),
        rate=rate,
        seconds=seconds,
        epsilon=epsilon,
        deadline_ms=deadline_ms,
    ) as generator:
        while generator.poll() is None:
            memory.append(resident_mib(server))
            time.sleep(1)
        return ends_of(generator), memory


def capacity(server: Server, epsilon: float, threads: int) -> float:
    """Calls a second, from just enough callers to keep every thread at work."""
    with snapgraph.Client(server.address) as client:
        graph = client.graph("g")
        nodes = random.Random(0).sample(range(NODES), 300 * threads)
        start = time.perf_counter()
        with ThreadPoolExecutor(2 * threads) as pool:
            list(pool.map(lambda node: graph.embed_together(node, epsilon=epsilon), nodes))
        return len(nodes) / (time.perf_counter() - start)


def soak(server: Server, edges: Path, seconds: float) -> tuple[list[dict[str, float]], int]:
    """The server's figures each second, and the steps made. The graphs do not grow."""
    done = threading.Event()
    with snapgraph.Client(server.address) as client, ThreadPoolExecutor(16) as pool:
        graph, rng = client.graph("g"), random.Random(0)

        def churn() -> None:
            pairs = [(f"passing{i}", rng.randrange(NODES)) for i in range(50)]
            graph.add_edges(pairs)
            graph.remove_nodes([source for source, _ in pairs])

        def abandon() -> None:
            with subprocess.Popen(
                server.command("embed", "g", "--all"), stdout=subprocess.PIPE
            ) as reader:
                time.sleep(0.3)
                reader.kill()

        def repeat(step: Callable[[], object], pause: float) -> int:
            return sum(
                1
                for _ in itertools.takewhile(
                    lambda _: not done.wait(pause), (step() for _ in itertools.count())
                )
            )

        steps: list[tuple[Callable[[], object], float]] = [
            (lambda: graph.embed(rng.sample(range(NODES), 10)), 0.05),
            (lambda: graph.recommend(rng.randrange(NODES), reasons=2), 0.02),
            (churn, 0.2),
            (abandon, 10),
            (lambda: graph.start_describe(seed=rng.randrange(2**30)).result(), 10),
            (lambda: client.load("h", edges, replace=True).export(), 20),
            (lambda: client.backup(keep=2), 30),
            (graph.purge, 60),
        ]
        running = [pool.submit(repeat, *step) for step in steps]
        samples = []
        try:
            for _ in range(int(seconds)):
                time.sleep(1)
                files = len(os.listdir(f"/proc/{server.process.pid}/fd"))
                threads = len(os.listdir(f"/proc/{server.process.pid}/task"))
                figures = server.metrics()
                caches = ["cache", "rocksdb_block_cache", "rocksdb_memtable"]
                cached = sum(figures[f"snapgraph_{name}_bytes"] for name in caches)
                uncached = figures["process_resident_memory_bytes"] - cached
                samples.append(
                    figures | {"files": files, "threads": threads, "uncached_bytes": uncached}
                )
        finally:
            done.set()
        return samples, sum(each.result() for each in running)


def overloaded(_: Inputs) -> None:
    epsilon, seconds, rows = 3e-8, 60, []
    # The generator's one connection stands for many, so its calls must not wait in the client.
    with scratch_server("--connection-calls", 4096, metrics=True) as server:
        server.json("import", "g", edge_file(10 * NODES))
        threads = int(server.metrics()['snapgraph_pool_threads{pool="query"}'])
        offer(server, epsilon, 10, 2, 0)  # Fills the cache.
        most = capacity(server, epsilon, threads)
        print(f"Capacity: {most:.0f} calls a second, of {1000 * threads / most:.0f} ms each\n")
        for deadline_ms in [1000, 0]:
            ends, memory = offer(server, epsilon, 5 * most, seconds, deadline_ms)
            served, refused = ends.pop("OK"), ends.pop("UNAVAILABLE")
            took = seconds + served["max_ms"] / 1000  # The last to be admitted end this much later.
            rows.append(
                [
                    f"{deadline_ms} ms" if deadline_ms else "None",
                    f"{served['calls'] / took / most:.0%}",
                    f"{served['p99_ms']:,.0f}",
                    f"{refused['calls']:,}",
                    f"{refused['p50_ms']:.1f}; {refused['p99_ms']:.1f}",
                    str(sum(end["calls"] for end in ends.values())),
                    f"{memory[10]:.0f}; {max(memory):.0f}",
                ]
            )
    header = ["Deadline", "Served / capacity", "Their p99, ms", "Refused", "Their p50; p99, ms"]
    print_table([*header, "Other ends", "MiB at 10 s; most"], rows)


def soaked(_: Inputs) -> None:
    path = edge_file(10 * NODES)
    with (
        tempfile.TemporaryDirectory() as directory,
        Server(
            Path(directory), "--cache-mb", 32, "--backups", Path(directory, "copies"), metrics=True
        ) as server,
    ):
        server.json("import", "g", path)
        samples, steps = soak(server, path, 600)
    print(f"{steps:,} steps, none of which failed\n")
    rows = [
        [
            name,
            *(
                f"{statistics.median(sample[series] for sample in samples[i : i + 120]) / unit:.0f}"
                for i in range(0, 600, 120)
            ),
        ]
        for name, series, unit in [
            ("Resident MiB", "process_resident_memory_bytes", 2**20),
            ("The same, less what the caches hold", "uncached_bytes", 2**20),
            ("Table MiB", "snapgraph_rocksdb_table_bytes", 2**20),
            ("Snapshots", "snapgraph_rocksdb_snapshots", 1),
            ("Open files", "files", 1),
            ("Threads", "threads", 1),
        ]
    ]
    print_table(["Median in minutes", *(f"{i + 1}-{i + 2}" for i in range(0, 10, 2))], rows)
