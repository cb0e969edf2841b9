"""A server under more load than it can take, and under a mixed load for long."""

import itertools
import json
import os
import random
import subprocess
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import snapgraph
from harness import BUILD, Server

NODES = 100_000


def resident_mib(server: Server) -> float:
    return server.metrics()["process_resident_memory_bytes"] / 2**20


def offer(
    server: Server, epsilon: float, rate: float, seconds: float, deadline_ms: int
) -> tuple[Any, list[float]]:
    """How the calls ended, and the server's memory each second."""
    load = f"g {NODES} {epsilon} {rate} {seconds} {deadline_ms}"
    memory = []
    with subprocess.Popen(
        [BUILD / "bin/load_bench", server.address, load], stdout=subprocess.PIPE
    ) as generator:
        while generator.poll() is None:
            memory.append(resident_mib(server))
            time.sleep(1)
        return json.loads(generator.communicate()[0]), memory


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
