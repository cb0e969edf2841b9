"""Damages one file of a store at a time, and checks that the server never hides it.

Each case must end in a refused start that changes no file, in DATA_LOSS, or in the right answers.
test_damage.py runs the first cases, and scripts/damage-sweep as many as it is asked to.
"""

import argparse
import collections
import itertools
import os
import random
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import snapgraph
from harness import Server
from store_files import HEADER, contents, flip, headers, is_record_file, kill, restore, zero

NODES = 300
# "unrecorded" was killed and has no file SYNCED, like the store of an earlier release.
STATES = ["stopped", "killed", "unrecorded", "backup"]
VERDICTS = {"refused", "data loss", "right"}


class Case(NamedTuple):
    state: str
    file: Path  # Within the state's directory.
    harm: object
    arguments: tuple = ()

    def __str__(self):
        return f"{self.state}: {self.harm.__name__} {self.file} {self.arguments}"


def train(graph, name):
    graph.model(name).train("verse", dim=8, samples=2)


def fill(home, backups):
    """Returns a server whose store has tables at several levels, and writes in two logs."""
    rng = random.Random(0)
    edges = [(i % NODES, rng.randrange(NODES), rng.randrange(1, 9)) for i in range(5 * NODES)]
    with Server(home) as server, snapgraph.Client(server.address) as client:
        graph = client.load("g", edges, kinds=(), duplicates="max")
        graph.add_edges([(0, "early")], request_id="early")
        train(graph, "first")
        train(graph, "second")
        graph.describe(method="slaq")
    server = Server(home, "--backups", backups)
    with snapgraph.Client(server.address) as client:
        graph = client.graph("g")
        client.backup()
        for i in range(4):
            graph.add_edges([(i, f"new{i}")])
        client.create("dropped").add_nodes("a")
        client.graph("dropped").drop()  # Flushes only some families.
        graph.add_nodes([f"{i:03}" + "long" * 50 for i in range(200)])  # Spans two blocks.
        graph.hide(1)
        graph.remove_nodes(2)
        directed = client.load("directed", edges[:50], directed=True, kinds=())
        directed.set_features({node: {node % 3: 1} for node in range(50)})
        train(directed, "last")
        graph.add_edges([(0, "late")], request_id="late")
    return server


def questions(client):
    graph, directed = client.graph("g"), client.graph("directed")
    nodes = range(3, NODES)

    def export(which):
        data = which.export()
        return list(data.edges()), data.isolated, data.hidden

    def vectors(model, keys=None):
        found = model.embeddings(keys)
        return found.nodes, found.vectors.tobytes()

    def similar():
        found = graph.model("second").similar(0, top=NODES)
        return list(found.nodes), list(found.scores)

    def retry(name):
        return graph.add_edges([(0, name)], request_id=name).revision

    return [
        client.graphs,
        lambda: [(job.id, job.state) for job in client.jobs()],
        lambda: export(graph),
        lambda: export(directed),
        lambda: list(directed.neighbors(7, incoming=True).nodes),
        lambda: graph.embed(nodes, dim=4, epsilon=0.05).tobytes(),
        graph.models,
        lambda: vectors(graph.model("first")),
        lambda: vectors(graph.model("second"), nodes),
        lambda: vectors(directed.model("last")),
        similar,
        lambda: graph.describe(revision=2, method="slaq").values.tobytes(),
        lambda: retry("early"),
        lambda: retry("late"),
    ]


def ask(server):
    """Each question's answer, or None for DATA_LOSS."""
    answers = []
    with snapgraph.Client(server.address, timeout=120, patience=0) as client:
        for question in questions(client):
            try:
                answers.append(question())
            except snapgraph.DataLoss:
                answers.append(None)
    return answers


class Sweep:
    def __init__(self, directory):
        self.directory = directory
        home = directory / "killed"
        server = fill(home, directory / "early")
        try:
            self.expected = ask(server)
        finally:
            kill(server)
        assert None not in self.expected
        shutil.copytree(home, directory / "unrecorded")
        (directory / "unrecorded/store/rocksdb/SYNCED").unlink(missing_ok=True)

        with fill(directory / "stopped", directory / "earlier") as server:
            self.expected_stopped = ask(server)
        shutil.copytree(directory / "stopped", directory / "source")
        with Server(directory / "source", "--backups", directory / "backup/backups") as server:
            server.json("backup")

    def files(self, state):
        root = self.directory / state
        found = (path for path in root.rglob("*") if path.is_file() and path.name != "server.log")
        return {path.relative_to(root): path for path in sorted(found)}

    def cases(self):
        """Endless and seeded. The first `self.essential` have every header, and every file."""
        rng = random.Random(0)
        files = [(s, name, path) for s in STATES for name, path in self.files(s).items()]
        records = [
            (state, name, offset)
            for state, name, path in files
            if is_record_file(path) and state != "backup"
            for offset in headers(path)
        ]
        # Without a record of its length, a file that is cut short passes for a crash's work.
        files = [(s, name, path.stat().st_size) for s, name, path in files if s != "unrecorded"]
        cuts = [Case(s, name, os.truncate, (at,)) for s, name, at in records if s != "unrecorded"]

        def in_header(record, byte):
            state, name, offset = record
            return Case(state, name, flip, (offset + byte, 1 << rng.randrange(8)))

        def anywhere(state, name, size, harm):
            near_end = max(size - 1 - rng.randrange(1200), 0)  # A table's index and footer.
            offset = rng.choice([rng.randrange(size), rng.randrange(size), near_end])
            more = {flip: (rng.randrange(1, 256),), zero: (rng.choice([7, 512, 4096]),)}
            return Case(state, name, harm, (offset, *more.get(harm, ())))

        filled = [file for file in files if file[2] > 0]
        first = [in_header(record, rng.choice([4, 5, 6])) for record in records]
        first += [Case(state, name, os.remove) for state, name, _ in files]
        first += [anywhere(*file, rng.choice([flip, flip, os.truncate])) for file in filled]
        first += [Case(s, name, flip, (20,)) for s, name, _ in filled if name.suffix == ".sst"]
        first += rng.sample(cuts, 20)
        self.essential = len(first)

        second = cuts + [in_header(record, byte) for record in records for byte in range(HEADER)]
        second += [Case(state, name, os.truncate, (0,)) for state, name, _ in filled]
        rng.shuffle(second)
        harms = [flip, flip, flip, zero, os.truncate]
        rest = (anywhere(*rng.choice(filled), rng.choice(harms)) for _ in itertools.count())
        return itertools.chain(first, second, rest)

    def run(self, case):
        """One of VERDICTS, or what went wrong."""
        with tempfile.TemporaryDirectory(dir=self.directory) as name:
            home = Path(name)
            shutil.copytree(self.directory / case.state, home, dirs_exist_ok=True)
            case.harm(home / case.file, *case.arguments)
            if case.state == "backup" and (result := restore(home / "backups", home)).returncode:
                clean = result.returncode == 1 and not (home / "store/rocksdb").exists()
                return "refused" if clean else f"a failed restore: {result}"
            expected = self.expected if case.state in STATES[1:3] else self.expected_stopped
            return judge(home, expected)

    def run_all(self, cases, jobs=1):
        """Returns how many cases had each verdict, and prints the failures."""
        counts = collections.Counter()
        with ThreadPoolExecutor(jobs) as pool:
            for case, verdict in zip(cases, pool.map(self.run, cases), strict=True):
                if verdict not in VERDICTS:
                    print(f"{case}: {verdict}", flush=True)
                counts[verdict if verdict in VERDICTS else "failed"] += 1
                if counts.total() % 500 == 0:
                    print(counts.total(), dict(counts), flush=True)
        return counts


def judge(home, expected):
    before = contents(home / "store")
    try:
        server = Server(home, "--threads", 1, "--cache-mb", 4)
    except RuntimeError as error:
        if 'start_failed code="DATA_LOSS"' not in str(error) or "--restore" not in str(error):
            return f"a refusal without a remedy: {error}"
        return "refused" if contents(home / "store") == before else "a refusal that changed files"
    try:
        answers = ask(server)
    except snapgraph.SnapgraphError as error:
        return f"{error!r}\n{server.log.read_text()}"
    finally:
        kill(server)
    if wrong := [i for i, answer in enumerate(answers) if answer not in (None, expected[i])]:
        return f"wrong answers to questions {wrong}"
    return "data loss" if None in answers else "right"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=int)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        sweep = Sweep(Path(directory))
        cases = list(itertools.islice(sweep.cases(), arguments.cases))
        counts = sweep.run_all(cases, arguments.jobs)
    print(f"{len(cases)} cases: {dict(counts)}")
    return counts["failed"] > 0


if __name__ == "__main__":
    sys.exit(main())
