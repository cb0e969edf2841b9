"""Three servers on three brokers, beside a server that runs alone. All share this machine."""

import itertools
import json
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import snapgraph
from cluster import Cluster, Topics
from common import Inputs, edge_file, print_table, seconds
from harness import BUILD, Server
from kafka_brokers import Host, Kafka
from write_speed import BATCH, FLAGS, USERS, await_rest, batches, encode, events, send, shared_among


def cpu_of(process: "subprocess.Popen[bytes]") -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(
    servers: Sequence[Server], kafka: Kafka, run: Callable[[], object]
) -> tuple[float, list[float], float]:
    """The seconds by the clock, of each server's CPU until it rests, and of all brokers' CPU."""
    processes = [each.process for each in servers] + [broker.process for broker in kafka.brokers]
    before = list(map(cpu_of, processes))
    took = seconds(run)
    for server in servers:
        await_rest(server)
    used = [cpu_of(process) - start for process, start in zip(processes, before, strict=True)]
    return took, used[: len(servers)], sum(used[len(servers) :])


def compare_writes(alone: Server, cluster: Cluster, kafka: Kafka) -> None:
    members, rows = list(cluster.servers.values()), []
    requests = list(map(encode, batches(events(1_000_000, 0), BATCH)))
    keys = "\n".join(itertools.chain.from_iterable(events(100_000, 1)))
    path = edge_file(3_000_000)

    def in_batches(server: Server) -> None:
        shared_among(4, partial(send, server), requests)

    def singly(server: Server) -> None:
        subprocess.check_output(
            [BUILD / "bin/write_bench", server.address, "64"], input=keys, text=True
        )

    def imported(server: Server) -> None:
        server.json("import", "file", path, "--kinds", "none")

    for what, count, write in [
        (f"Batches of {BATCH:,}, 4 clients", 1_000_000, in_batches),
        ("A call for each edge, 64 clients", 100_000, singly),
        ("An import", 3_000_000, imported),
    ]:
        lone_time, [lone_cpu], _ = measure([alone], kafka, partial(write, alone))
        took, cpus, brokers = measure(members, kafka, partial(write, members[0]))
        rates = [
            count / each for each in (lone_cpu, cpus[0], max(cpus[1:]), brokers, lone_time, took)
        ]
        cells = [f"{rate:,.0f}" for rate in rates]
        rows.append(
            [what, *cells[:3], f"{lone_cpu / max(cpus):.2f}", cells[3], f"{cells[4]}; {cells[5]}"]
        )
    header = [
        "Edges for a second of CPU",
        "Alone",
        "The server that is called",
        "Each other",
        "Lowest ratio",
    ]
    print_table([*header, "The brokers together", "By the clock: alone; cluster"], rows)


def run_reads(mode: str, address: str, keys: Sequence[str]) -> str:
    return subprocess.check_output(
        [BUILD / "bin/cluster_bench", mode, address], input="\n".join(keys), text=True
    )


def compare_latencies(alone: Server, cluster: Cluster, users: Sequence[str]) -> None:
    found = json.loads(
        run_reads("latency", " ".join([alone.address, *cluster.addresses[:2]]), users)
    )
    rows = [
        [what, f"{found[key]:,.0f}", f"{found[key] / found[base]:.2f}"]
        for what, key, base in [
            ("A recommendation, alone", "alone_us", "alone_us"),
            ("With a position", "position_us", "alone_us"),
            ("With a lag of up to a second", "max_lag_us", "alone_us"),
            ("Strong", "strong_us", "alone_us"),
            ("A write, alone", "write_alone_us", "write_alone_us"),
            ("In the cluster", "write_us", "write_alone_us"),
            ("From its start until another server shows it", "shown_us", "write_alone_us"),
        ]
    ]
    print_table(["One call at a time", "Median, µs", "Times a lone server's"], rows)


def compare_capacities(
    lone: Sequence[Server], cluster: Cluster, kafka: Kafka, users: Sequence[str]
) -> None:
    """As many lone servers with the same graph show what sharing the machine costs."""
    calls, members, rows = list(users) * 8, list(cluster.servers.values()), []
    for server in [*lone, *members]:
        run_reads("session", server.address, users)  # Warms its cache.

    def rate(mode: str, servers: Sequence[Server]) -> float:
        address = "ipv4:" + ",".join(server.address for server in servers)
        _, cpus, _ = measure(servers, kafka, partial(run_reads, mode, address, calls))
        return len(calls) / sum(cpus)

    for count in (1, 2, 3):
        alone, session = rate("session", lone[:count]), rate("session", members[:count])
        strong = rate("strong", members[:count])
        cells = [f"{each:,.0f} ({each / alone:.2f})" for each in (session, strong)]
        rows.append([str(count), f"{alone:,.0f}", *cells])
    print_table(["Servers", "Lone ones", "Members, with a position", "Members, strong"], rows)


def compare_feed(alone: Server, cluster: Cluster, topics: Topics) -> None:
    lines = [json.dumps({"user": user, "item": item}) for user, item in events(1_000_000, 2)]
    topic = topics.create(4)
    topics.send(topic, lines, 4)

    def follow(server: Server) -> None:
        graph = snapgraph.Client(server.address).create("fed", kinds=("user", "item"))
        graph.attach(topic, columns=("user", "item"), kinds=("user", "item"), duplicates="sum")
        while graph.feeds()[0].events < len(lines):
            time.sleep(0.1)

    rates = [len(lines) / seconds(partial(follow, server)) for server in (alone, cluster[0])]
    print(f"Events a second from a topic: {rates[0]:,.0f} alone, {rates[1]:,.0f} in the cluster\n")


def longest_pause(
    cluster: Cluster, process: "subprocess.Popen[bytes]", how: signal.Signals
) -> float:
    """Of one client that writes and reads in turn, in the 15 seconds after the signal."""
    with cluster.client() as client:
        graph, pauses = client.graph("g"), []
        write = partial(graph.add_edges, [("user:0", "item:0")], increment=True)  # It reads first.
        write()
        process.send_signal(how)
        end = time.monotonic() + 15
        while time.monotonic() < end:
            pauses.append(seconds(write))
    process.kill()
    process.wait()
    return max(pauses)


def report_pauses(cluster: Cluster, topics: Topics) -> None:
    rows = []
    for what, how in [
        ("Stopped", signal.SIGTERM),
        ("Killed", signal.SIGKILL),
        ("Frozen", signal.SIGSTOP),
    ]:
        of_server = longest_pause(cluster, cluster[2].process, how)
        cluster.start(2)
        leader = topics.leader(cluster.topic)
        rows.append(
            [what, f"{of_server:.2f}", f"{longest_pause(cluster, leader.process, how):.2f}"]
        )
        leader.start()
        leader.await_start()
        topics.leader(cluster.topic)
    print_table(["Longest call, seconds", "A server", "The leading broker"], rows)


def cluster_speed(_: Inputs) -> None:
    with (
        tempfile.TemporaryDirectory(dir=BUILD) as name,
        Kafka(Path(name) / "kafka", [Host()] * 3) as kafka,
        Cluster(Path(name) / "cluster", kafka, [Host()] * 3, *FLAGS) as cluster,
        Server(
            Path(name) / "alone", *FLAGS, "--feed-brokers", kafka.address, metrics=True
        ) as alone,
    ):
        for number in range(3):
            cluster.start(number, metrics=True)
        for server in (alone, cluster[0]):
            server.json("create", "g", "--kinds", "user,item")
        compare_writes(alone, cluster, kafka)
        known = {user for user, _ in events(1_000_000, 0)}
        users = [user for i in range(0, USERS, 100) if (user := f"user:{i}") in known]
        compare_latencies(alone, cluster, users)
        with (
            Server(Path(name) / "second", *FLAGS, metrics=True) as second,
            Server(Path(name) / "third", *FLAGS, metrics=True) as third,
        ):
            for server in (second, third):
                server.json("create", "g", "--kinds", "user,item")
                send(
                    server,
                    list(map(encode, batches(events(1_000_000, 0) + events(100_000, 1), BATCH))),
                )
            compare_capacities([alone, second, third], cluster, kafka, users)
        topics = Topics(kafka)
        compare_feed(alone, cluster, topics)
        report_pauses(cluster, topics)
