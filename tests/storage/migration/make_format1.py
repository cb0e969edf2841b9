"""Makes format1.tar.gz: a store, its backups, and what the programs that made them answer.

usage: SNAPGRAPH_BUILD=A_BUILD_OF_395a2d5 PYTHONPATH=CLIENT_OF_395a2d5:tests/support make_format1.py

Run it under `unshare --uts` with a neutral host name, which RocksDB writes into its tables.
"""

import json
import os
import random
import tarfile
import tempfile
from pathlib import Path

import snapgraph
from harness import Server, eventually

QUESTIONS = [
    "list",
    "jobs",
    "models shop",
    "models roads",
    "neighbors shop user:1",
    "neighbors shop item:hub",
    "neighbors shop item:2",
    "neighbors roads 3 --incoming",
    "embed shop user:1 item:new --dim 8",
    "embed shop user:1 user:2 item:2 --model verse",
    "embed roads --all --model dmon",
    "embed roads 0 --model frede",
    "similar shop user:1 --model verse",
    "pagerank roads 0",
    "describe shop --revision 1",
    "describe roads --method slaq",
]


def fill(client):
    rng = random.Random(0)
    purchases = [
        (f"user:{i % 20}", f"item:{rng.randrange(12)}", rng.randrange(1, 9) / 2) for i in range(60)
    ]
    shop = client.load("shop", purchases, kinds=("user", "item"), scale=64, duplicates="sum")
    shop.start_describe().result()
    shop.add_edges([("user:1", "item:new")], increment=True, request_id="click")
    shop.model("verse").train("verse", dim=4, samples=20)
    shop.add_edges([(f"user:fan{i}", "item:hub") for i in range(2100)])  # Several chunks.
    shop.hide("item:2")
    shop.remove_nodes(["user:3", "item:4"])
    streets = [(i % 16, rng.randrange(16)) for i in range(50)]
    roads = client.load("roads", streets, directed=True, kinds=())
    roads.set_features({node: {node % 3: 1.5} for node in range(16)})
    roads.model("dmon").train("dmon", dim=4, clusters=2, epochs=3)
    roads.model("frede").train("frede", dim=4, rows=0.5)
    roads.describe(method="slaq")
    roads.model("never").start_train("verse", samples=10_000_000).cancel()
    client.create("dropped").add_nodes("a")
    client.graph("dropped").drop()


def main():
    archive = Path(__file__).resolve().parent / "format1.tar.gz"
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        with (
            Server(Path(), "--backups", "backups") as server,
            snapgraph.Client(server.address) as client,
        ):
            fill(client)
            eventually(lambda: all(job.state != "running" for job in client.jobs()))
            client.backup()
            client.create("late").drop()  # Leaves writes in the log.
        with Server(Path(), "--read-only") as server:
            answers = {question: server.json(*question.split()) for question in QUESTIONS}
            exports = {graph: server.run("export", graph).stdout for graph in ["shop", "roads"]}
        Path("answers.json").write_text(json.dumps({"answers": answers, "exports": exports}))
        for log in Path("store").rglob("LOG*"):
            log.unlink()
        with tarfile.open(archive, "w:gz") as tar:
            for name in ["store", "backups", "answers.json"]:
                tar.add(
                    name,
                )


if __name__ == "__main__":
    main()
