"""Runs in an environment of its own. Saves one method's vectors, and prints the seconds it took.

usage: karateclub_peer.py METHOD PICKLE OUT    PICKLE has a list of graphs, each as nodes and edges
"""

import pickle
import sys
import time
from pathlib import Path

import karateclub
import netlsd
import networkx as nx
import numpy as np


def main() -> None:
    method, source, out = sys.argv[1:]
    graphs = []
    for nodes, edges in pickle.loads(Path(source).read_bytes()):
        graphs.append(nx.empty_graph(nodes))
        graphs[-1].add_edges_from(edges)
    start = time.perf_counter()
    if method == "netlsd":
        vectors = [netlsd.heat(graph) for graph in graphs]
    else:
        options = {"dimensions": 128, **({"workers": 2} if method == "DeepWalk" else {})}
        model = getattr(karateclub, method)(**options)
        model.fit(graphs[0])
        vectors = model.get_embedding()
    print(time.perf_counter() - start)
    np.save(out, vectors)


if __name__ == "__main__":
    main()
