"""What gRPC adds to an answer, and how the server takes a steady load."""

import json
import math
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from common import GRAPHS, RELEASED, Inputs, print_table, scratch_server
from harness import BUILD, Server

LIGHT_RATE = 500
SLOWEST_P99_MS = 10


def start_load(
    server: Server,
    method: str,
    keys: Sequence[object],
    *,
    rate: float,
    seconds: float,
    epsilon: float = 1e-5,
    deadline_ms: int = 0,
) -> subprocess.Popen[str]:
    """Offers calls to the graph g. The process prints how they ended, as JSON."""
    load = f"{method} g {epsilon} {rate} {seconds} {deadline_ms}"
    generator = subprocess.Popen(
        [BUILD / "bin/load_bench", server.address, load],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    assert generator.stdin is not None
    generator.stdin.write("".join(f"{key}\n" for key in keys))
    generator.stdin.close()
    generator.stdin = None
    return generator


def ends_of(generator: subprocess.Popen[str]) -> Any:
    return json.loads(generator.communicate()[0])


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """For the programs that are started meanwhile."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def call_costs(inputs: Inputs) -> None:
    rows = []
    for name in GRAPHS:
        keys = "\n".join(inputs.some_keys(name, 2000))
        with scratch_server() as writer:
            writer.json("import", "g", inputs.edges(name))
            writer.stop()
            runs = []
            for cores in [1, 2]:
                with on_cores(cores), Server(writer.store.parent, "--read-only") as server:
                    command = [str(BUILD / "bin/call_bench"), server.address, str(server.store)]
                    runs.append(json.loads(subprocess.check_output(command, input=keys, text=True)))
        one, two = runs
        rows.append(
            [
                name,
                *(f"{two[key]:,.0f}" for key in ["call_us", "kernel_us", "empty_us"]),
                f"{(two['call_us'] - two['kernel_us']) / two['empty_us']:.2f}",
                *(f"{run['batch_per_s']:,.0f}" for run in runs),
                f"{two['batch_per_s'] / one['batch_per_s']:.2f}",
            ]
        )
    header = ["Graph", "Call, µs", "Kernel, µs", "Empty call, µs", "Added, in empty calls"]
    print_table([*header, "Batch, one core", "Two cores", "Ratio"], rows)


def highest_rate(server: Server, method: str, keys: list[str]) -> tuple[float, Any]:
    """By bisection, the most calls a second that all succeed within SLOWEST_P99_MS."""
    low, high, best = float(LIGHT_RATE), 64.0 * LIGHT_RATE, None
    for _ in range(7):
        rate = math.sqrt(low * high)
        ends = ends_of(start_load(server, method, keys, rate=rate, seconds=2))
        if list(ends) == ["OK"] and ends["OK"]["p99_ms"] <= SLOWEST_P99_MS:
            low, best = rate, ends["OK"]
        else:
            high = rate
    return low, best


def steady_load(inputs: Inputs) -> None:
    rows = []
    for name in GRAPHS:
        keys = inputs.some_keys(name, 2000)
        with scratch_server() as server, scratch_server(build=RELEASED) as released:
            for each in (server, released):
                each.json("import", "g", inputs.edges(name))
                each.json("embed", "g", "--each", "-", "--dim", 1, stdin="\n".join(keys))  # Warm.
            for method in ["embed", "recommend"]:
                light = ends_of(start_load(server, method, keys, rate=LIGHT_RATE, seconds=4))["OK"]
                rate, heavy = highest_rate(server, method, keys)
                first, second = (
                    f"{end['p50_ms']:.2f}; {end['p99_ms']:.2f}" for end in [light, heavy or light]
                )
                rates = [rate, highest_rate(released, method, keys)[0]]
                most, before = (f"{round(each, -2):,.0f}" for each in rates)
                rows.append([name, method, first, most, second, before])
    print_table(
        [
            "Graph",
            "Call",
            f"p50; p99 at {LIGHT_RATE} a second, ms",
            "Most a second",
            "p50; p99 there, ms",
            "The last release's most",
        ],
        rows,
    )
