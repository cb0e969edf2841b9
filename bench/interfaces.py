"""Each command through each interface, on a small input and on one ten times as large."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import chdir
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import grpc
import numpy as np

import replay
import snapgraph
from common import Inputs, print_table, scratch_server, seconds
from harness import BUILD, Server


@dataclass
class Feature:
    command: str  # It runs in the folder of the inputs.
    python: Callable[[], object]
    before: str = ""  # A command that gives each run the same work.


class Shop:
    """Writes a shop's files. Its sizes are `scale` times 20,000 events, 2,000 users and 500 items,
    and its lists have that many times 100 keys."""

    def __init__(self, folder: Path, scale: int) -> None:
        random = np.random.default_rng(scale)
        users, items, events, listed = (scale * count for count in [2000, 500, 20_000, 100])
        visitors = np.arange(events) % users
        taken = np.where(np.arange(events) < items, np.arange(events), random.zipf(1.2, events))
        taken = np.where(np.arange(events) < items, taken, taken + visitors % 20 * 25) % items
        times = 1_700_000_000 + random.integers(0, 10**7, events)
        self.users = [f"user:{user}" for user in range(listed)]
        self.items = [f"item:{item}" for item in range(items)]
        self.pairs = [(user, self.items[i]) for i, user in enumerate(self.users)]
        self.features = random.random((items, 16)).round(3)
        self.clouds = random.standard_normal((2, 5 * listed, 32), dtype=np.float32)
        self.rings = [
            [(i, (i + step) % size) for i in range(size) for step in (1, 3)]
            for size in random.integers(10, 40, listed).tolist()
        ]
        starts = np.cumsum([1, *(len(ring) // 2 for ring in self.rings)])
        files = {
            "log.csv": ["user,item,time"]
            + [f"user:{u},item:{i},{t}" for u, i, t in zip(visitors, taken, times, strict=True)],
            "items.csv": ["item,title,price,brand"]
            + [f"{key},Title {i},{i % 90}.5,b{i % 17}" for i, key in enumerate(self.items)],
            "features.csv": [
                ",".join([key, *map(str, row)])
                for key, row in zip(self.items, self.features, strict=True)
            ],
            "users.txt": self.users,
            "pairs.csv": [",".join(pair) for pair in self.pairs],
            "events.csv": ["user,item,time"] + [f"{u},{i},1710000000" for u, i in self.pairs],
            "RINGS_A.txt": [
                f"{start + a}, {start + b}"
                for start, ring in zip(starts, self.rings, strict=False)
                for a, b in ring
            ],
            "RINGS_graph_indicator.txt": [
                str(number + 1) for number, ring in enumerate(self.rings) for _ in ring[::2]
            ],
        }
        for name, lines in files.items():
            (folder / name).write_text("\n".join(lines) + "\n")
        for name, cloud in zip("xy", self.clouds, strict=True):
            np.save(folder / f"{name}.npy", cloud)


def features(client: snapgraph.Client, folder: Path, shop: Shop) -> list[Feature]:
    """The graph g is only read. The graph w is written."""
    g, w, users = client.graph("g"), client.graph("w"), shop.users
    add = "add w events.csv --increment --kinds user,item"
    load = "import w log.csv --kinds user,item --force"
    log, verse = folder / "log.csv", g.model("v")
    return [
        Feature(load, lambda: client.load("w", log, kinds=("user", "item"), force=True)),
        Feature("export g out.tsv", g.export),
        Feature("info g", g.info),
        Feature("list", client.graphs),
        Feature("configure w --scale 5000", lambda: w.configure(scale=5000)),
        Feature("drop w", w.drop, load),
        Feature(add, lambda: w.add_edges(shop.pairs, increment=True, time=1710000000), load),
        Feature("remove w pairs.csv", lambda: w.remove_edges(shop.pairs), add),
        Feature("hide w --each users.txt", lambda: w.hide(users), "unhide w --each users.txt"),
        Feature("erase w --each users.txt", lambda: w.remove_nodes(users), load),
        Feature("purge w", w.purge, add),
        Feature("attributes w items.csv", lambda: w.load_attributes(folder / "items.csv"), load),
        Feature("set w item:1 price=2", lambda: w.set_attributes("item:1", {"price": 2})),
        Feature("nodes w --kind item", lambda: w.attributes(kind="item")),
        Feature("neighbors g item:1", lambda: g.neighbors("item:1")),
        Feature("recommend g user:1", lambda: g.recommend("user:1")),
        Feature("recommend g --each users.txt", lambda: g.recommend_each(users)),
        Feature("trending g", g.trending),
        Feature("evaluate g", g.evaluate),
        Feature("tune g --users 100", lambda: g.tune(users=100)),
        Feature("pagerank g user:1", lambda: g.pagerank("user:1")),
        Feature("pagerank g --each users.txt", lambda: g.pagerank_matrix(users)),
        Feature("embed g user:1", lambda: g.embed("user:1")),
        Feature("embed g --each users.txt --out out.npy", lambda: g.embed(users)),
        Feature("embed g --all --kind item --out out.npy", lambda: g.embeddings(kind="item")),
        Feature("link g pairs.csv", lambda: g.score_links(shop.pairs)),
        Feature("similar g item:1", lambda: g.similar("item:1")),
        Feature("communities g", g.communities),
        Feature("communities g --around item:1", lambda: g.community("item:1")),
        Feature("describe g --recompute", lambda: g.describe(recompute=True)),
        Feature(
            "describe-part g --each users.txt --hops 1", lambda: g.describe_parts([users], hops=1)
        ),
        Feature("describe-egos g --each users.txt", lambda: g.describe_egos(users)),
        Feature("compare g w", lambda: g.compare("w"), add),
        Feature("nearest g", g.nearest, add),
        Feature("drift w", w.drift, add),
        Feature("collection . --out out.npy", lambda: client.describe_collection(shop.rings)),
        Feature("imd x.npy y.npy", lambda: client.imd(*shop.clouds)),
        Feature("features g features.csv", lambda: g.set_features(shop.features, shop.items)),
        Feature(
            "train g --method verse --model v --samples 50",
            lambda: verse.train("verse", samples=50),
        ),
        Feature("export-model g out.npy --model v", verse.embeddings),
        Feature("index g --model v", verse.index, "train g --method verse --model v --samples 50"),
        Feature("similar g --each users.txt --model v", lambda: verse.similar_each(users)),
        Feature("backup --keep 1", lambda: client.backup(keep=1)),
    ]


def cpu_seconds(server: Server) -> float:
    return time.clock_gettime(~server.process.pid << 3 | 2)  # As clock_getcpuclockid() has it.


def measure(server: Server, channel: object, feature: Feature) -> list[float]:
    """The server's CPU time for the gRPC calls, and then each interface's time on the clock."""

    def run(arguments: Sequence[str]) -> None:
        subprocess.run(server.command(*arguments), check=True, capture_output=True)

    def prepare() -> None:
        if feature.before:
            run(feature.before.split())

    prepare()
    calls = replay.record(server, feature.command.split())
    interfaces: list[Callable[[], object]] = [
        replay.over_grpc(channel, calls),
        replay.over_http(server.http_address, calls),
        feature.python,
        partial(run, feature.command.split()),
    ]
    rounds: list[list[float]] = []
    start = time.monotonic()
    while not rounds or (len(rounds) < 5 and time.monotonic() < start + 1):
        times: list[float] = []
        for interface in interfaces:
            prepare()
            cpu = cpu_seconds(server)
            took = seconds(interface)
            times += [took] if times else [cpu_seconds(server) - cpu, took]
        rounds.append(times)
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def at_scale(scale: int) -> dict[str, list[float]]:
    with (
        tempfile.TemporaryDirectory(dir=BUILD) as name,
        chdir(name),
        scratch_server("--http", "127.0.0.1:0", "--backups", Path(name, "backups")) as server,
        snapgraph.Client(server.address, progress=False) as client,
        grpc.insecure_channel(server.address, replay.OPTIONS) as channel,
    ):
        shop = Shop(Path(name), scale)
        server.json("import", "g", "log.csv", "--kinds", "user,item")
        return {
            feature.command: measure(server, channel, feature)
            for feature in features(client, Path(name), shop)
        }


def milliseconds(time_: float) -> str:
    return f"{1e3 * time_:,.{1 if time_ < 0.01 else 0}f}"


def interfaces(_: Inputs) -> None:
    small, large = at_scale(1), at_scale(10)
    rows = [
        [
            f"`{command}`",
            *(
                f"{milliseconds(first)}; {milliseconds(second)}"
                for first, second in zip(small[command], large[command], strict=True)
            ),
        ]
        for command in small
    ]
    print_table(["Command", "The server's CPU", "gRPC", "HTTP", "Python", "Command line"], rows)
