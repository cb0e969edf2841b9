"""What the Python client costs, beside the quickest other way to the same result."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.spatial.distance import pdist

import snapgraph
from common import Inputs, edge_file, medians_in_turn, print_table, scratch_server


def python_overhead(inputs: Inputs) -> None:
    rows = []

    def compare(what: str, beside: str, *runs: Callable[[], object]) -> None:
        ours, theirs = medians_in_turn(3, *runs)
        rows.append([what, f"{ours:.3f}", beside, f"{theirs:.3f}", f"{ours / theirs:.2f}"])

    random = np.random.default_rng(0)
    with scratch_server() as server, snapgraph.Client(server.address) as client:
        (one,) = client.describe_collection([[(0, 1)]])
        values = random.random((4000, 250))
        signatures = snapgraph.Signatures(replace(one, values=row) for row in values)
        compare("`distances()` of 4,000", "`pdist`", signatures.distances, lambda: pdist(values))

        path = edge_file(2_000_000)
        array = np.loadtxt(path, np.int64)
        compare(
            "`load()` of 2 million pairs",
            "The command line",
            lambda: client.load("a", array, replace=True, duplicates="max", kinds=()),
            lambda: server.json("import", "b", path, "--replace", "--kinds", "none"),
        )

        graph = client.load("pubmed", inputs.edges("pubmed"))
        keys = np.array(inputs.some_keys("pubmed", 5000))
        places = random.integers(len(keys), size=(200_000, 2))

        def by_numpy() -> object:
            vectors = graph.embed(keys)
            return np.einsum("ij,ij->i", vectors[places[:, 0]], vectors[places[:, 1]])

        pairs, repeated = keys[places], keys[places[:50_000, 0]]
        what = "`score_links()` of 200,000 pairs of 5,000 nodes"
        compare(what, "`embed()` and NumPy", lambda: graph.score_links(pairs), by_numpy)
        what = "`embed()` of 50,000 keys of those nodes"
        compare(what, "Each once", lambda: graph.embed(repeated), lambda: graph.embed(keys))
    print_table(["Call", "Seconds", "Beside", "Seconds", "Ratio"], rows)
