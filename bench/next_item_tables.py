"""The next-item scorer's quality beside trained peers, and its speed."""

import json
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import snapgraph
import write_speed
from common import Inputs, print_table, scratch_server, seconds
from harness import BUILD, Server
from next_item_quality import Fit, Protocols, served

SEQUENCES = ["beauty", "sports", "lastfm"]
FORTNIGHTS = ["retail", "movietweetings"]
START = 1_700_000_000


def _figures(scores: tuple[float, ...]) -> str:
    return " / ".join(f"{score:.4f}" for score in scores)


def _peers(protocol: Callable[..., tuple[float, ...]], *, has_dates: bool) -> list[str]:
    import implicit_peer

    def validate(fit: Fit) -> float:
        return sum(protocol(fit, validation=True))

    chosen = {
        method: implicit_peer.tuned(method, validate, has_dates=has_dates)
        for method in implicit_peer.GRIDS
    }
    print(f"<!-- {chosen} -->", flush=True)
    return [_figures(protocol(implicit_peer.peer(name, **chosen[name]))) for name in chosen]


def next_item_quality(inputs: Inputs) -> None:
    protocols = Protocols(inputs.data, inputs.next_items)
    with scratch_server() as server, snapgraph.Client(server.address) as client:
        stored, session, tuned = (
            served(client),
            served(client, session=True),
            served(client, tune=True),
        )
        rows = []
        for name in SEQUENCES:
            run = partial(protocols.last_item, name)
            ours = [run(session, held_out=2), run(stored)]
            rows.append([name, *map(_figures, ours), *_peers(run, has_dates=False)])
        print_table(["Hit rate / NDCG at 10", "As published", "Live", "ALS", "BM25"], rows)
        rows = []
        for name in FORTNIGHTS:
            fortnight = partial(protocols.next_fortnight, name)
            ours = [fortnight(stored), fortnight(tuned)]
            rows.append([name, *map(_figures, ours), *_peers(fortnight, has_dates=True)])
        print_table(["Recall at 20", "Defaults", "Tuned", "ALS", "BM25"], rows)
        clicks = partial(protocols.next_click, "serenade")
        row = ["serenade", _figures(clicks(session)), *_peers(clicks, has_dates=True)]
        print_table(["Hit rate / MRR at 20", "Defaults", "ALS", "BM25"], [row])


def _shop() -> Any:
    """The shop of the write benchmark, with an event a second."""
    log = pd.DataFrame(write_speed.events(write_speed.EVENTS, 0), columns=["user", "item"])
    return log.assign(time=START + np.arange(len(log)))


def _with_giants(log: Any) -> Any:
    """A million visitors take one item, and one takes 100,000 items, all through the log's time."""
    times = np.random.default_rng(0).integers(log.time.min(), log.time.max(), 1_100_000)
    fans = pd.DataFrame({"user": [f"user:{i}" for i in range(1_000_000)], "item": "item:hit"})
    crawled = pd.DataFrame({"user": "user:crawler", "item": [f"item:{i}" for i in range(100_000)]})
    return pd.concat([log, pd.concat([fans, crawled]).assign(time=times)])


def _import(directory: Path, log: Any, time: str) -> Path:
    log[["user", "item", "time"]].to_csv(directory / "log.csv", index=False)
    with Server(directory / time) as server:
        flags = "--columns", "user,item", "--kinds", "user,item", "--time", time
        server.json("import", "g", directory / "log.csv", *flags)
    return server.store


def _timings(log: Any, users: list[str], others: list[str]) -> Any:
    with tempfile.TemporaryDirectory(dir=BUILD) as directory:
        command = [
            str(BUILD / "bin/next_item_bench"),
            str(_import(Path(directory), log, "time")),
            str(len(users)),
        ]
        return json.loads(
            subprocess.check_output(command, input="\n".join(users + others), text=True)
        )


def _some_users(log: Any) -> list[str]:
    users = pd.Series(log.user.unique())
    return [f"user:{user.removeprefix('user:')}" for user in users.sample(1000, random_state=0)]


def next_item_speed(inputs: Inputs) -> None:
    protocols = Protocols(inputs.data, inputs.next_items)
    logs = {name: protocols.read(name, "sequences") for name in SEQUENCES}
    logs |= {name: protocols.read(name, "events") for name in [*FORTNIGHTS, "serenade"]}
    logs["shop"] = _shop()
    rows = []
    for name, log in logs.items():
        run = _timings(log, _some_users(log), [])
        times = [run["next_us"], run["flat_us"], run["pagerank_us"]]
        ratios = [times[0] / times[1], times[0] / times[2]]
        rows.append([name, *(f"{time:,.0f}" for time in times), *(f"{x:.2f}" for x in ratios)])
    print_table(
        ["Median, µs", "Next", "On flat arrays", "PageRank", "To flat", "To PageRank"], rows
    )

    giants = ["item:hit", "user:crawler", "user:999999"]
    run = _timings(_with_giants(logs["shop"]), _some_users(logs["shop"]), giants)
    costs = zip(
        ["slowest of the users", *giants], [run["slowest_us"], *run["others_us"]], strict=True
    )
    print_table(
        ["Beside giants", "µs", "Times the median"],
        [[name, f"{cost:,.0f}", f"{cost / run['next_us']:.1f}"] for name, cost in costs],
    )


def _write_rate(*, timed: bool) -> float:
    parts = write_speed.batches(write_speed.events(write_speed.EVENTS, 0), write_speed.BATCH)
    requests = [write_speed.encode(part, "view" if timed else "") for part in parts]
    with scratch_server(*write_speed.FLAGS) as server:
        server.json("create", "g", "--kinds", "user,item")
        return write_speed.EVENTS / seconds(partial(write_speed.send, server, requests))


def cost_of_times(_: Inputs) -> None:
    log = _shop()
    rows = []
    rates = np.median([[_write_rate(timed=False), _write_rate(timed=True)] for _ in range(3)], 0)
    with tempfile.TemporaryDirectory(dir=BUILD) as directory:
        for time, rate in zip(("none", "time"), rates, strict=True):
            store = _import(Path(directory), log, time)
            disk = sum(file.stat().st_size for file in store.rglob("*.sst"))
            with Server(store.parent, metrics=True) as server:
                (info,) = server.json("info", "g")
                tables = server.metrics()["snapgraph_shared_memory_bytes"]
            sizes = [disk / info["edges"], tables / info["nodes"], tables / info["edges"]]
            name = "Timed" if time == "time" else "Without times"
            rows.append([name, f"{rate:,.0f}", *(f"{size:.1f}" for size in sizes)])
    print_table(
        ["", "Writes a second", "Disk, bytes an edge", "Resident, bytes a node", "An edge"], rows
    )


def similar_items(inputs: Inputs) -> None:
    protocols = Protocols(inputs.data, inputs.next_items)
    log = protocols.read("movietweetings", "events")
    log = log[log.time <= log.time.quantile(0.6)]  # What is later is the other tables' test.
    genres = protocols.read("movietweetings", "tags").groupby("item").tag.agg(set)
    ratings = log.item.value_counts()
    films = [film for film in ratings.index[:200] if film in genres]
    rows = []
    with scratch_server() as server, snapgraph.Client(server.address) as client:
        graph = client.load("g", log[["user", "item"]], kinds=("user", "item"), duplicates="max")
        for damping in (0, 0.2, 0.3, 0.35, 0.4, 0.5, 1):
            seeds = [f"item:{film}" for film in films]
            answers = graph.recommend_each(seeds, kind="item", top=10, damping=damping)
            pairs = [
                (film, node.removeprefix("item:"))
                for film, answer in zip(films, answers, strict=True)
                for node in answer.nodes
            ]
            listed = pd.Series([other for _, other in pairs])
            sets = [(genres[film], genres.get(other, set())) for film, other in pairs]
            overlap = np.mean([len(one & other) / len(one | other) for one, other in sets])
            commonest = listed.value_counts().iloc[0] / len(films)
            known = ratings[listed].median()
            rows.append([str(damping), f"{commonest:.0%}", f"{overlap:.3f}", f"{known:.0f}"])
    print_table(
        ["Damping", "Lists with the commonest film", "Genre overlap", "Median ratings"], rows
    )
