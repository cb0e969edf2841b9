"""Seeded histories of one store, through the real programs, against a model in memory.

Each history takes every pair of steps in both orders, with writes in between. For a longer run, set
SNAPGRAPH_HISTORIES to a number of seeds; every tenth seed then takes every three steps in a row.
"""

import copy
import itertools
import os
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace

import pytest
from test_purge import decode

import snapgraph
from harness import BUILD, Server

SEEDS = int(os.environ.get("SNAPGRAPH_HISTORIES", "3"))
DEADLINE = 60  # Seconds for each call. The harness has its own for a start and a stop.
NAMES = ["left", "right"]
STEPS = ["erase", "restart", "kill", "purge", "replace", "drop", "backup", "restore"]


def keys_of(name):
    """No other graph has them, and none is part of another."""
    return [f"<{name}-{number}>" for number in range(10)]


@dataclass
class Graph:
    """What a graph should hold."""

    directed: bool
    revision: int = 0
    nodes: set = field(default_factory=set)
    hidden: set = field(default_factory=set)
    edges: dict = field(default_factory=dict)
    receipts: dict = field(default_factory=dict)  # By request id: the batch and its reply.

    def pair(self, source, target):
        return (source, target) if self.directed else tuple(sorted((source, target)))

    def apply(self, change, key, target, weight):
        pair = self.pair(key, target)
        if change in ("set", "increment"):
            self.nodes |= {key, target}
            self.edges[pair] = weight + (self.edges.get(pair, 0) if change == "increment" else 0)
        elif change == "remove":
            self.edges.pop(pair, None)
        elif change == "hide":
            self.nodes.add(key)
            self.hidden.add(key)
        elif change == "unhide":
            self.hidden.discard(key)
        elif change == "erase":
            self.nodes.discard(key)
            self.hidden.discard(key)
            self.edges = {ends: each for ends, each in self.edges.items() if key not in ends}


def send(graph, mutations, request_id):
    with graph.batch(request_id) as batch:
        for change, key, target, weight in mutations:
            if change in ("set", "increment"):
                batch.add_edges([(key, target, weight)], increment=change == "increment")
            elif change == "remove":
                batch.remove_edges([(key, target)])
            else:
                getattr(batch, "remove_nodes" if change == "erase" else change)(key)
    return batch.changes


class History:
    """A server and its model. Each step changes both."""

    def __init__(self, directory, rng):
        self.directory, self.rng = directory, rng
        self.graphs = {}  # None for one that was dropped.
        self.backups = {}  # The graphs, by backup number.
        self.highest = dict.fromkeys([*NAMES, "backup"], 0)  # Not even a restore takes these back.
        self.home = directory / "first"
        self.start()

    def start(self):
        self.server = Server(self.home, "--backups", self.directory / "backups")
        self.client = snapgraph.Client(self.server.address, timeout=DEADLINE, patience=0)

    def stop(self, *, kill=False):
        if kill:
            self.server.process.kill()
            self.server.process.wait()
        self.client.close()
        self.server.stop()

    def run(self, *arguments, stdin=""):
        return self.server.json("--timeout", DEADLINE, *arguments, stdin=stdin)[0]

    def rises(self, series, number):
        assert number > self.highest[series]
        self.highest[series] = number
        return number

    def pick(self):
        """A graph that exists. It is mostly the same one, so that the steps build on each other."""
        name = NAMES[self.rng.random() < 0.2]
        if not self.graphs.get(name):
            self.load(name)
        return name, self.graphs[name]

    def mutations(self, name):
        changes = ["set", "set", "increment", "increment", "remove", "hide", "unhide", "erase"]
        return [
            (
                self.rng.choice(changes),
                *self.rng.choices(keys_of(name), k=2),
                self.rng.randint(1, 3),
            )
            for _ in range(self.rng.randint(1, 4))
        ]

    def record(self, name, mutations, request_id, reply):
        graph = self.graphs[name]
        for mutation in mutations:
            graph.apply(*mutation)
        graph.revision = self.rises(name, reply.revision)
        if request_id:
            graph.receipts[request_id] = mutations, reply

    def write(self, name, mutations, request_id=None):
        """A remembered id gives its first reply for the same batch, and refuses any other."""
        earlier, receipt = self.graphs[name].receipts.get(request_id, (None, None))
        if earlier not in (None, mutations):
            with pytest.raises(snapgraph.RequestIdReused):
                send(self.client.graph(name), mutations, request_id)
            return
        reply = send(self.client.graph(name), mutations, request_id)
        if earlier:
            assert reply == replace(receipt, repeated=True)
        else:
            assert not reply.repeated
            self.record(name, mutations, request_id, reply)

    def write_some(self):
        """Often nothing, since some faults need two steps with no write between them."""
        while self.rng.random() < 0.5:
            name, graph = self.pick()
            request_id = f"id-{self.rng.randrange(30)}"
            if request_id in graph.receipts and self.rng.random() < 0.7:
                self.write(name, graph.receipts[request_id][0], request_id)
            else:
                self.write(name, self.mutations(name), request_id)

    def load(self, name):
        """Imports a graph. In Python, a write may come while the import reads its edges."""
        old = self.graphs.get(name)
        new = Graph(directed=self.rng.random() < 0.5)
        for _ in range(self.rng.randint(1, 8)):
            new.apply("set", *self.rng.choices(keys_of(name), k=2), self.rng.randint(1, 3))
        rows = [(*ends, weight) for ends, weight in new.edges.items()]

        def racing_rows():
            self.write(name, self.mutations(name), f"race-{self.highest[name]}")
            yield from rows

        how = self.rng.choice(["command", "command", "force", "abort"]) if old else "command"
        if how == "abort":
            with pytest.raises(snapgraph.Aborted):
                self.client.load(name, racing_rows(), replace=True)
            return
        if how == "force":
            loaded = self.client.load(name, racing_rows(), force=True, directed=new.directed)
            revision = loaded.imported.graph.revision
        else:
            flags = ["--replace", "--no-header", "--columns", "1,2,3", "--format", "edges"]
            flags += ["--directed"] * new.directed
            text = "".join(f"{source} {target} {weight}\n" for source, target, weight in rows)
            revision = self.run("import", name, "-", *flags, stdin=text)["revision"]
        if old:
            new.hidden, new.receipts = old.hidden, old.receipts
            new.nodes |= old.hidden
        new.revision = self.rises(name, revision)
        self.graphs[name] = new

    def check(self):
        live = {name: graph for name, graph in self.graphs.items() if graph}
        assert [info.name for info in self.client.graphs()] == sorted(live)
        for name, graph in live.items():
            data = self.client.graph(name).export()
            edges = {graph.pair(source, target): weight for source, target, weight in data.edges()}
            assert (set(data.nodes()), set(data.hidden)) == (graph.nodes, graph.hidden)
            assert edges == graph.edges
            info = data.info
            assert (info.revision, info.directed) == (graph.revision, graph.directed)
            assert (info.nodes, info.hidden) == (len(graph.nodes), len(graph.hidden))
            assert info.edges == len(data.sources) == len(graph.edges)

    # The steps.

    def erase(self):
        name, graph = self.pick()
        key = self.rng.choice(sorted(graph.nodes) or keys_of(name))
        self.write(name, [("erase", key, key, 1)])

    def restart(self):
        self.stop()
        self.start()

    def kill(self):
        """A write may be under way. Sent again, it must count once."""
        if self.rng.random() < 0.5:
            self.stop(kill=True)
            self.start()
            return
        name, _ = self.pick()
        write = self.mutations(name), f"kill-{self.highest[name]}"
        with ThreadPoolExecutor(1) as pool:
            first = pool.submit(send, self.client.graph(name), *write)
            with suppress(TimeoutError):
                first.result(timeout=self.rng.uniform(0, 0.004))
            self.server.process.kill()
        self.stop(kill=True)
        self.start()
        reply = send(self.client.graph(name), *write)
        with suppress(snapgraph.Unavailable):
            assert reply == replace(first.result(), repeated=True)
        self.record(name, *write, reply)

    def purge(self):
        name = self.rng.choice(sorted(self.graphs))
        self.run("purge", name)
        gone = set(keys_of(name)) - (self.graphs[name].nodes if self.graphs[name] else set())
        for path in self.server.store.rglob("*"):
            with suppress(FileNotFoundError, IsADirectoryError):
                raw = path.read_bytes()
                (self.directory / path.name).write_bytes(raw)  # The server may delete its own.
                # The tool is slow to start, and only tables are compressed.
                entries = decode(self.directory / path.name) if path.suffix == ".sst" else ""
                for key in map(str.encode, gone):
                    assert key not in raw, path
                    assert key.hex().upper() not in entries, (key, path)

    def replace(self):
        self.load(self.pick()[0])

    def drop(self):
        name, graph = self.pick()
        assert self.run("drop", name)["revision"] == graph.revision
        self.graphs[name] = None

    def backup(self):
        """Sometimes deletes a backup first, even the newest, whose number must not come again."""
        if self.backups and self.rng.random() < 0.3:
            number = self.rng.choice(sorted(self.backups))
            self.run("delete-backup", number)
            del self.backups[number]
        keep = self.rng.randint(1, 5)
        reply = self.run("backup", "--keep", keep)
        assert reply["revisions"] == {
            name: graph.revision for name, graph in self.graphs.items() if graph
        }
        self.backups[self.rises("backup", reply["backup"])] = copy.deepcopy(self.graphs)
        self.backups = dict(sorted(self.backups.items())[-keep:])
        assert {backup.id for backup in self.client.backups()} == set(self.backups)

    def restore(self):
        self.stop(kill=self.rng.random() < 0.5)
        number = self.rng.choice(sorted(self.backups))
        self.home = self.home.with_name(f"restored-{self.rng.getrandbits(64)}")
        flags = ["--data", self.home / "store", "--backups", self.directory / "backups"]
        command = [BUILD / "bin/snapgraphd", *flags, "--restore", str(number)]
        subprocess.run(command, check=True, timeout=DEADLINE)
        self.graphs = copy.deepcopy(self.backups[number])
        self.start()


def in_every_order(rng, length):
    """A random de Bruijn sequence: it holds every run of `length` steps once."""
    unused = {
        run: rng.sample(STEPS, len(STEPS)) for run in itertools.product(STEPS, repeat=length - 1)
    }
    path, steps = rng.choices(STEPS, k=length - 1), []
    while len(path) >= length - 1:  # Hierholzer's algorithm, which gives the steps in reverse.
        if following := unused[tuple(path[1 - length :])]:
            path.append(following.pop())
        else:
            steps.append(path.pop())
    return path + steps[::-1]


@pytest.mark.parametrize("length", [2, 3])
def test_the_steps_come_in_every_order(length):
    steps = in_every_order(random.Random(0), length)
    runs = zip(*(steps[i:] for i in range(length)), strict=False)
    assert sorted(runs) == sorted(itertools.product(STEPS, repeat=length))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_history_matches_its_model(tmp_path, seed):
    rng = random.Random(seed)
    history = History(tmp_path, rng)
    try:
        for step in ["replace", "backup", *in_every_order(rng, 3 if seed % 10 == 9 else 2)]:
            print(step)  # A failure shows the steps up to it.
            getattr(history, step)()
            history.check()
            history.write_some()
            history.check()
        history.stop()
    finally:
        history.server.process.kill()
