"""Times igraph's and PyTorch Geometric's personalized PageRank, on one thread.

usage: python_peers.py EDGES ALPHA EPSILON KEY...

It runs in an environment of its own; see scripts/bench. Prints each one's microseconds a node.
"""

import os
import sys
import time

os.environ["OMP_NUM_THREADS"] = os.environ["NUMBA_NUM_THREADS"] = "1"

import igraph
import numpy as np
import torch
from torch_geometric.utils import get_ppr, to_undirected

GLOBAL_SOLVES = 3  # Each takes the same time, whatever its node.


def main(path: str, alpha: float, epsilon: float, keys: list[int]) -> None:
    pairs = np.loadtxt(path, dtype=np.int64)
    nodes = int(pairs.max()) + 1
    edges = to_undirected(torch.from_numpy(pairs[pairs[:, 0] != pairs[:, 1]].T), num_nodes=nodes)
    graph = igraph.Graph(nodes, edges[:, edges[0] < edges[1]].T.numpy())

    def push(targets: list[int]) -> tuple[float, torch.Tensor, torch.Tensor]:
        start = time.perf_counter()
        index, scores = get_ppr(edges, alpha, epsilon, torch.tensor(targets), nodes)
        return time.perf_counter() - start, index[1], scores

    push(keys[:1])  # Compiles it.
    setup, reached, scores = push(keys[:1])  # Every call first converts the graph.
    pushing = (push(keys)[0] - setup) / (len(keys) - 1)

    start = time.perf_counter()
    exact = [
        graph.personalized_pagerank(damping=1 - alpha, reset_vertices=key, directed=False)
        for key in keys[:GLOBAL_SOLVES]
    ]
    solving = (time.perf_counter() - start) / GLOBAL_SOLVES

    gaps = np.array(exact[0])
    gaps[reached.numpy()] -= scores.numpy()
    if np.any(np.abs(gaps) > epsilon * np.maximum(graph.degree(), 1)):
        sys.exit("the two compute different PageRanks")
    print(1e6 * solving, 1e6 * pushing)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]), float(sys.argv[3]), [int(key) for key in sys.argv[4:]])
