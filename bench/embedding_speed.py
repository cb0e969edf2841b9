"""One thread's embeddings, beside the peers' PageRank and the machine's own limit."""

import json
import statistics
import subprocess
import tempfile

from common import GRAPHS, Inputs, print_table
from harness import BUILD, ROOT


def embedding_speed(inputs: Inputs) -> None:
    times, costs, ratios = [], [], []
    for name in GRAPHS:
        path = inputs.edges(name)
        with tempfile.TemporaryDirectory() as store:
            run = json.loads(subprocess.check_output([BUILD / "bin/embed_bench", path, store]))
        peers = subprocess.check_output(
            [
                BUILD / "peers/bin/python",
                ROOT / "bench/python_peers.py",
                path,
                str(run["alpha"]),
                str(run["epsilon"]),
                *inputs.some_keys(name, 1000),
            ]
        )
        ours = run["store_us"]
        theirs = [run["networkit_us"], *map(float, peers.split()[::-1])]
        ratios.append([time / ours for time in theirs])
        times.append(
            [name, f"{ours:,.0f}", *(f"{time:,.0f} ({time / ours:,.1f})" for time in theirs)]
        )
        visits = run["edge_visits"]
        each = (f"{1000 * run[key] / visits:.1f}" for key in ["store_us", "csr_us", "scatter_us"])
        costs.append([name, f"{visits:,}", f"{run['reached']:,}", *each])
    means = (f"{statistics.geometric_mean(column):,.1f}" for column in zip(*ratios, strict=True))
    print_table(
        ["Graph", "Snapgraph", "NetworKit", "PyTorch Geometric", "igraph"],
        [*times, ["geometric mean", "", *(f"({mean})" for mean in means)]],
    )
    print_table(
        ["Graph", "Edge visits", "Nodes reached", "Store, ns", "CSR, ns", "Scatter, ns"], costs
    )
