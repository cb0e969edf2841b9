"""What attributes cost on a catalogue of a million items, and how well tags find new items."""

import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import snapgraph
from common import Inputs, print_table, scratch_server, seconds
from harness import BUILD, Server
from next_item_quality import Protocols, served

ITEMS, USERS, EVENTS = 1_000_000, 500_000, 5_000_000
START = 1_700_000_000

# {price} moves with each query, so that no earlier scan serves it.
FILTERS = {
    "50%": ["in_stock", "price < 500", 'region:"eu"'],
    "1%": ["category:7", "price < 10", "category:(7 OR 8) AND in_stock", "price < 10.00{price}"],
    "0.01%": [
        "brand:7",
        "price < 0.1",
        "category:7 AND price < 10",
        "price > 500 AND price < 500.10{price}",
    ],
}


def _items() -> Any:
    rng = np.random.default_rng(0)
    ids = np.arange(ITEMS)
    return pd.DataFrame(
        {
            "item": ids,
            "title": [f"The product of number {i}, in blue" for i in ids],
            "category": rng.integers(100, size=ITEMS),
            "brand": rng.integers(10_000, size=ITEMS),
            "region": rng.choice(["eu", "us", "eu|asia", "us|asia"], ITEMS),
            "price": rng.uniform(0, 1000, ITEMS).round(3),
            "in_stock": rng.random(ITEMS) < 0.5,
        }
    )


def _log() -> Any:
    """Users are drawn evenly, and items by Zipf's law, in shuffled order. An event a second."""
    rng = np.random.default_rng(1)
    popularity = 1 / np.arange(1, ITEMS + 1)
    items = rng.permutation(ITEMS)[rng.choice(ITEMS, EVENTS, p=popularity / popularity.sum())]
    users = rng.integers(USERS, size=EVENTS)
    return pd.DataFrame({"user": users, "item": items, "time": START + np.arange(EVENTS)})


def _build(directory: Path) -> Path:
    _log().to_csv(directory / "log.csv", index=False)
    _items().to_csv(directory / "items.csv", index=False)
    with Server(directory / "server") as server:
        server.json("import", "g", directory / "log.csv", "--kinds", "user,item")
        command = "attributes", "g", directory / "items.csv", "--kind", "item"
        load = seconds(lambda: server.json(*command))
        fields = server.json("info", "g")[0]["fields"]
    start = seconds(lambda: Server(directory / "server").stop())
    print(f"The attributes load in {load:.1f} s. The server starts and stops in {start:.1f} s.\n")
    print_table(
        ["Field", "Type", "Bytes an item"],
        [[name, field["type"], f"{field['bytes'] / ITEMS:.1f}"] for name, field in fields.items()],
    )
    return server.store


def catalogue_speed(_: Inputs) -> None:
    cases = [("", ""), *((share, text) for share, texts in FILTERS.items() for text in texts)]
    cases.append(("", "candidates"))
    with tempfile.TemporaryDirectory(dir=BUILD) as directory:
        command = [str(BUILD / "bin/catalogue_bench"), str(_build(Path(directory))), str(ITEMS)]
        lines = "".join(f"{text}\n" for _, text in cases)
        runs = json.loads(subprocess.check_output(command, input=lines, text=True))
    rows = []
    for i, (share, text) in enumerate(cases):
        name = {"": "No filter", "candidates": "48 candidates"}.get(text, f"`{text}`")
        cells = [f"{run[i]['us']:,.0f} ({run[i]['us'] / run[0]['us']:.2f})" for run in runs]
        rows.append([name, share, *cells, str(min(run[i]["fewest"] for run in runs))])
    print_table(["Median, µs", "Passes", "Next", "PageRank", "Shortest list"], rows)


def tag_quality(inputs: Inputs) -> None:
    protocols = Protocols(inputs.data, inputs.next_items)
    rows = []
    with scratch_server() as server, snapgraph.Client(server.address) as client:
        for name in ["beauty", "sports", "lastfm"]:
            tags = protocols.read(name, "tags")
            runs = [
                protocols.last_item(name, served(client, session=True, tags=tags), held_out=2),
                protocols.last_item(name, served(client, tags=tags)),
            ]
            rows.append([name, *(f"{hits:.4f} / {ndcg:.4f}" for hits, ndcg in runs)])
    print_table(["With tags", "As published", "Live"], rows)


def cold_start(inputs: Inputs) -> None:
    protocols = Protocols(inputs.data, inputs.next_items)
    log, tags = protocols.read("beauty", "sequences"), protocols.read("beauty", "tags")
    withheld = set(pd.Series(log.item.unique()).sample(frac=0.05, random_state=0))
    known = inputs.next_items.without_last(log, 1)
    wanted = log.sort_values("time").groupby("user").item.last()
    users = [f"user:{user}" for user in wanted.index]
    rows = []
    with scratch_server() as server, snapgraph.Client(server.address) as client:

        def measure(name: str, share: float) -> None:
            answers = client.graph("log").recommend_each(users, top=10, new_share=share)
            hits: dict[bool, list[bool]] = {True: [], False: []}
            for item, answer in zip(wanted, answers, strict=True):
                hits[item in withheld].append(f"item:{item}" in answer.nodes)
            groups = hits[True], hits[False], hits[True] + hits[False]
            rows.append([name, *(f"{statistics.mean(group):.4f}" for group in groups)])

        served(client, tags=tags)(known, 10, False)
        measure("Nothing withheld", 0)
        served(client, tags=tags)(known[~known.item.isin(withheld)], 10, False)
        for share in (0, 0.1, 0.2):
            measure(f"Withheld, `--new-share {share}`", share)
    count = wanted.isin(withheld).sum()
    print_table(["Hit rate at 10", f"The {count:,} who want such an item", "The rest", "All"], rows)
