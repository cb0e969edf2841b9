"""Checks three servers on three brokers while both are killed, frozen, wiped and cut off.

Clients write and read all the while, and their history must be linearizable. It prints a line of
JSON, and fails if it found anything wrong. scripts/cluster-faults runs it in a network of its own.
"""

import argparse
import itertools
import json
import os
import random
import signal
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path

import snapgraph
from cluster import Cluster, Topics
from history import Read, Write, violations
from kafka_brokers import Kafka
from network import Network, isolated
from snapgraph.v1 import snapgraph_pb2 as pb

SERVER_FAULTS = ["kill", "freeze", "wipe", "cut"]
BROKER_FAULTS = ["cut with a server", "kill", "freeze", "wipe", "cut"]
MUTATIONS = {"set": "set_edge", "add": "add_to_edge", "remove": "remove_edge"}
TRANSIENT = (snapgraph.Unavailable, snapgraph.DeadlineExceeded, snapgraph.Cancelled)


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    yield
    process.send_signal(signal.SIGCONT)


class Run:
    def __init__(self, directory, network, kafka, seed):
        self.network, self.kafka, self.seed = network, kafka, seed
        self.topics = Topics(kafka)
        hosts = [network.add_host() for _ in range(3)]
        self.cluster = Cluster(directory / "servers", kafka, hosts)
        self.cluster.flags = (
            "--peer",
            self.cluster.address,
            "--backups",
            directory / "backups",
            "--memory-mb",
            1024,
        )
        self.writes, self.reads, self.stale_reads = [], [], []
        self.faults, self.events = Counter(), Counter()
        self.done = threading.Event()

    # Clients

    def write(self, seed):
        """Repeats each write until it is acknowledged, at another server each time."""
        draw = random.Random(seed)
        with self.cluster.client(timeout=3, patience=0) as client:
            while not self.done.wait(draw.uniform(0, 0.05)):
                change = draw.choice(["set", "add", "add", "remove"])
                neighbor, weight = f"n{draw.randrange(6)}", draw.randint(1, 9)
                mutation = {
                    MUTATIONS[change]: {"source": "hub", "target": neighbor, "weight": weight}
                }
                request = pb.WriteRequest(
                    graph="g", mutations=[mutation], request_id=uuid.uuid4().hex
                )
                began, reply = time.monotonic(), None
                while reply is None:
                    try:
                        reply = client._transport.call("Write", request, pb.WriteResponse)
                    except TRANSIENT:
                        self.events["writes repeated"] += 1
                        time.sleep(0.05)
                self.events["repeats recognized"] += reply.repeated
                self.writes.append(
                    Write(
                        began,
                        time.monotonic(),
                        reply.revision,
                        change,
                        neighbor,
                        weight,
                        reply.edges_added,
                        reply.edges_removed,
                    )
                )

    def read_once(self, client):
        began = time.monotonic()
        found = client.graph("g").neighbors("hub")
        return Read(
            began,
            time.monotonic(),
            found.revision,
            dict(zip(found.nodes, found.scores.tolist(), strict=True)),
        )

    def read(self, number, into, **options):
        """Stays with one server, to ask it just when it is in trouble."""
        with self.cluster.client(number, timeout=1, patience=0, **options) as client:
            while not self.done.wait(0.02):
                with suppress(*TRANSIENT):
                    into.append(self.read_once(client))

    def change_all_else(self):
        """Imports, models and backups, so that faults also meet transfers and a trimmed log."""
        draw = random.Random(self.seed)
        with self.cluster.client(timeout=20) as client:
            while not self.done.wait(1):
                edges = [(draw.randrange(300), draw.randrange(300)) for _ in range(2000)]
                try:
                    graph = client.load("bulk", edges, force=True, duplicates="sum", kinds=())
                    graph.set_attributes(edges[0][0], {"price": draw.random()})
                    graph.model("m").train("frede", dim=4)
                    graph.remove_nodes(edges[1][0])
                    self.events["imports and models"] += 1
                    if draw.random() < 0.3:
                        client.backup(keep=2)
                        self.events["backups"] += 1
                except (*TRANSIENT, snapgraph.Aborted, snapgraph.FailedPrecondition):
                    self.events["bulk calls cut short"] += 1

    # Faults

    def hurt_server(self, fault, draw):
        number = draw.randrange(3)
        server = self.cluster[number]
        # Most are brief. Some outlast the ten seconds after which the others give the server up.
        seconds = 13 if draw.random() < 0.04 else draw.uniform(0.2, 1.5)
        if fault in ("kill", "wipe"):
            server.kill()
            self.events["copies"] += server.log.read_text().count("event=copied")
            if fault == "wipe":
                self.cluster.wipe(number)
            time.sleep(seconds / 2)
            self.cluster.start(number, until="joining")
        else:
            with (
                frozen(server.process)
                if fault == "freeze"
                else self.network.cut([self.cluster.hosts[number]])
            ):
                time.sleep(seconds)
        self.cluster.await_ready(number)

    def hurt_broker(self, fault, draw):
        leader = self.topics.leader(self.cluster.topic)
        broker = (
            leader
            if draw.random() < 0.7 or fault == "cut with a server"
            else draw.choice(self.kafka.brokers)
        )
        seconds = draw.uniform(4, 8)  # Long enough for another to take the lead.
        if fault in ("kill", "wipe"):
            broker.kill()
            if fault == "wipe":
                broker.wipe()
            broker.start()
            broker.await_start()
        elif fault == "freeze":
            with frozen(broker.process):
                time.sleep(seconds)
        else:
            # With a server, the old leader goes on answering it while the others move on.
            with_it = [draw.choice(self.cluster.hosts)] if fault == "cut with a server" else []
            with self.network.cut([broker.host, *with_it]):
                time.sleep(seconds + 4 * len(with_it))
        self.topics.leader(self.cluster.topic)
        before = len(self.writes)
        while len(self.writes) < before + 20 and not self.done.wait(0.1):
            pass

    def hurt(self, target, faults, hurt, least, total):
        """Takes the faults in turn: at least `least`, and until all have come to `total`."""
        draw = random.Random(f"{self.seed} {target}")
        for count, fault in enumerate(itertools.cycle(faults)):
            if self.done.is_set() or (count >= least and self.faults.total() >= total):
                return
            print(
                f"{time.strftime('%T')} {self.faults.total() + 1}: {fault}, {target}",
                file=sys.stderr,
            )
            self.faults[f"{target}: {fault}"] += 1
            hurt(fault, draw)

    def run(self, total):
        self.cluster.start_all()
        with self.cluster.client() as client:
            first = client.create("g").add_nodes("hub").revision
        with ThreadPoolExecutor(16) as threads:
            clients = [threads.submit(self.write, f"{self.seed} {i}") for i in range(3)]
            clients += [threads.submit(self.read, i, self.reads) for i in range(3)]
            # The control: these reads ask for no freshness, and the checker must notice.
            clients += [
                threads.submit(self.read, i, self.stale_reads, max_lag=1e6) for i in range(3)
            ]
            clients.append(threads.submit(self.change_all_else))
            faults = [
                threads.submit(
                    self.hurt, "server", SERVER_FAULTS, self.hurt_server, len(SERVER_FAULTS), total
                ),
                threads.submit(
                    self.hurt, "broker", BROKER_FAULTS, self.hurt_broker, len(BROKER_FAULTS), total
                ),
            ]
            while not all(each.done() for each in faults):
                for ended in wait(clients + faults, 0.5, FIRST_EXCEPTION).done:
                    if ended.exception():
                        self.give_up(ended.exception())
            self.done.set()
            for ended in clients + faults:
                ended.result()

        for number in range(3):
            with self.cluster.client(number, patience=60) as client:
                self.reads.append(self.read_once(client))
                for job in client.jobs():
                    client.job(job.id).cancel()
        problems = list(itertools.islice(violations(first, self.writes, self.reads), 10))
        contents = [self.cluster.contents(number) for number in range(3)]
        if not contents[0] == contents[1] == contents[2]:
            problems.append("the servers differ")
        caught = sum(
            line.startswith("stale read")
            for line in violations(first, self.writes, self.stale_reads)
        )
        if not caught:
            problems.append("the control found no stale read")
        report = {
            "faults": self.faults.total(),
            "by_kind": self.faults,
            "writes": len(self.writes),
            "strong_reads": len(self.reads),
        }
        return {**report, **self.events, "stale_reads_in_control": caught, "problems": problems}

    def give_up(self, error):
        """A client may be waiting for ever, so the process ends without it."""
        for server in self.cluster.servers.values():
            print(server.log, server.log.read_text()[-3000:], sep="\n", file=sys.stderr)
        sys.excepthook(type(error), error, error.__traceback__)
        os._exit(1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", type=int, help="how many, at least one of each kind")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if os.getpid() != 1:
        os.execvp("unshare", [*isolated(), sys.executable, *sys.argv])
    network = Network()
    with (
        tempfile.TemporaryDirectory(prefix="faults-") as directory,
        Kafka(Path(directory), [network.add_host() for _ in range(3)]) as kafka,
    ):
        run = Run(Path(directory), network, kafka, arguments.seed)
        with run.cluster:
            report = run.run(arguments.faults)
    print(json.dumps(report))
    sys.exit(bool(report["problems"]))


if __name__ == "__main__":
    main()
