"""Live writes to a shop's graph beside Redis, what they cost the reads, and a restart amid them."""

import itertools
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import grpc
import numpy as np

from common import Inputs, print_table, seconds
from harness import BUILD, Server
from redis_peer import Redis, running_redis
from serving import ends_of, start_load
from snapgraph.v1 import snapgraph_pb2 as pb

USERS, ITEMS, EVENTS = 300_000, 50_000, 3_000_000
BATCH = 1000
STEADY_RATE, STEADY_BATCH, STEADY_CLIENTS = 50_000, 250, 4
FLAGS = "--cache-mb", 128

Edges = list[tuple[str, str]]


def events(count: int, seed: int) -> Edges:
    """Users are drawn evenly, and items by Zipf's law."""
    rng = np.random.default_rng(seed)
    popularity = 1 / np.arange(1, ITEMS + 1)
    items = rng.choice(ITEMS, count, p=popularity / popularity.sum()).tolist()
    users = rng.integers(USERS, size=count).tolist()
    return [(f"user:{user}", f"item:{item}") for user, item in zip(users, items, strict=True)]


def batches(edges: Edges, size: int) -> list[Edges]:
    return [edges[first : first + size] for first in range(0, len(edges), size)]


REQUEST_IDS = map(str, itertools.count())


def encode(edges: Edges, event: str = "") -> bytes:
    request = pb.WriteRequest(graph="g", request_id=next(REQUEST_IDS))
    for source, target in edges:
        edge = request.mutations.add().add_to_edge
        edge.source, edge.target, edge.event = source, target, event
    return bytes(request.SerializeToString())


def send(server: Server, requests: Iterator[bytes] | Sequence[bytes]) -> None:
    """Sends them on one connection, each after the last one's reply."""
    options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
    with grpc.insecure_channel(server.address, options) as channel:
        write = channel.unary_unary("/snapgraph.v1.Snapgraph/Write")
        for request in requests:
            write(request, wait_for_ready=True, timeout=60)


def shared_among(
    clients: int, sender: Callable[[Sequence[bytes]], None], all_: list[bytes]
) -> None:
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(sender, [all_[i::clients] for i in range(clients)]))


def figure_of(pid: int, file: str, name: str) -> int:
    return int(re.findall(rf"^{name}:\s*(\d+)", Path(f"/proc/{pid}/{file}").read_text(), re.M)[0])


def compare_batches(server: Server, redis: Redis) -> None:
    rows = []
    for seed, (clients, count) in enumerate([(1, EVENTS), (1, EVENTS // 3), (4, EVENTS // 3)]):
        parts = batches(events(count, seed), BATCH)
        ours, theirs = list(map(encode, parts)), list(map(redis.encode, parts))
        our_time = seconds(partial(shared_among, clients, partial(send, server), ours))
        # Redis gets the machine to itself.
        await_rest(server)
        their_time = seconds(
            partial(shared_among, clients, partial(redis.send, edges_each=BATCH), theirs)
        )
        peaks = [
            figure_of(peer.pid, "status", "VmHWM") * 1024 / 1e6
            for peer in (server.process, redis.process)
        ]
        what = f"{count:,} {'more' if seed else 'into an empty graph'}; clients: {clients}"
        rates = [f"{count / took:,.0f}" for took in (our_time, their_time)]
        rows.append(
            [what, *rates, f"{their_time / our_time:.2f}", *(f"{peak:.0f}" for peak in peaks)]
        )
    print_table(
        [
            f"Edges a second, in batches of {BATCH:,}",
            "Snapgraph",
            "Redis",
            "Ratio",
            "Our peak, MB",
            "Its peak, MB",
        ],
        rows,
    )
    await_rest(server, written_back=True)
    written = [
        figure_of(peer.pid, "io", "write_bytes") / (EVENTS * 5 / 3)
        for peer in (server.process, redis.process)
    ]
    print(f"Bytes written for an edge: {written[0]:.0f}; by Redis, {written[1]:.0f}\n")


def await_rest(server: Server, written_back: bool = False) -> None:
    """Until the server has no work in the background."""
    while True:
        before = server.metrics()["process_cpu_seconds_total"]
        time.sleep(0.5)
        after = server.metrics()
        is_buffered = written_back and after["snapgraph_write_buffer_bytes"] > 0
        if after["process_cpu_seconds_total"] - before < 0.05 and not is_buffered:
            return


def compare_single_writes(server: Server, redis: Redis) -> None:
    rows = []
    for clients, count in [(1, 10_000), (64, 100_000)]:
        keys = "\n".join(itertools.chain.from_iterable(events(count, clients)))
        command = [str(BUILD / "bin/write_bench"), server.address, str(clients)]
        ours = float(subprocess.check_output(command, input=keys, text=True))
        await_rest(server)
        theirs = redis.single_edges_per_second(clients, count)
        rows.append([str(clients), f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}"])
    print_table(["Clients, with a call for each edge", "Snapgraph", "Redis", "Ratio"], rows)


def send_steadily(server: Server, requests: Sequence[bytes]) -> None:
    """One client's share of the steady rate, from a random moment of its first interval."""
    interval = STEADY_CLIENTS * STEADY_BATCH / STEADY_RATE
    start = time.monotonic() + random.uniform(0, interval)

    def paced() -> Iterator[bytes]:
        for i, request in enumerate(requests):
            time.sleep(max(start + i * interval - time.monotonic(), 0))
            yield request

    send(server, paced())


def compare_reads(server: Server) -> None:
    """Idle and busy rounds take turns, since the writes make the graph grow."""
    users, span, rows = [f"user:{i}" for i in range(0, USERS, 100)], 5, []
    for method in ["recommend", "embed"]:
        ends_of(start_load(server, method, users, rate=1000, seconds=3))  # Warms the cache.
        idle, busy, rates = [], [], []
        for seed in range(3):
            requests = list(
                map(encode, batches(events(STEADY_RATE * span, 100 + seed), STEADY_BATCH))
            )
            reader = start_load(server, method, users, rate=500, seconds=span)
            writer = partial(send_steadily, server)
            took = seconds(partial(shared_among, STEADY_CLIENTS, writer, requests))
            rates.append(STEADY_RATE * span / took)
            busy.append(ends_of(reader)["OK"])
            await_rest(server)
            idle.append(ends_of(start_load(server, method, users, rate=500, seconds=span))["OK"])
        p50, p99 = (
            [statistics.median(end[key] for end in ends) for ends in (idle, busy)]
            for key in ("p50_ms", "p99_ms")
        )
        cells = [f"{middle:.2f}; {tail:.2f}" for middle, tail in zip(p50, p99, strict=True)]
        rows.append([method, f"{min(rates):,.0f}", *cells, f"{p50[1] / p50[0]:.2f}"])
    print_table(
        ["Call", "Writes a second", "Idle p50; p99, ms", "Beside them", "Ratio of medians"], rows
    )


def restart_amid_writes(server: Server, requests: list[bytes]) -> tuple[float, float]:
    """Kills it at a peak of its buffers, and returns their MiB and the seconds to a new answer."""
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(shared_among, 4, partial(send, server), requests)
        first_peak = size = 0.0
        start = server.metrics()["snapgraph_write_backs_total"]
        while not writer.done():
            metrics = server.metrics()
            size = metrics["snapgraph_write_buffer_bytes"]
            if metrics["snapgraph_write_backs_total"] < start + 2:
                first_peak = max(first_peak, size)
            elif size > 0.9 * first_peak:
                break
            time.sleep(0.02)
        server.process.kill()
        server.process.wait()
    begin = time.perf_counter()
    with Server(server.store.parent, *FLAGS) as restarted:
        restarted.json("recommend", "g", "user:1")
        return size / 2**20, time.perf_counter() - begin


def write_speed(_: Inputs) -> None:
    with tempfile.TemporaryDirectory(dir=BUILD) as name:
        directory = Path(name)
        with Server(directory, *FLAGS, metrics=True) as server:
            server.json("create", "g", "--kinds", "user,item")
            with running_redis(directory) as redis:
                compare_batches(server, redis)
                compare_single_writes(server, redis)
            compare_reads(server)
            requests = list(map(encode, batches(events(EVENTS, 200), BATCH)))
            size, took = restart_amid_writes(server, requests)
        print(f"Restart after a kill with {size:.0f} MiB buffered: {took:.1f} s\n")
