"""Accuracy and time beside karateclub's embeddings and the netlsd package, from Python."""

import pickle
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import normalize

import analysis_quality
import snapgraph
from common import Inputs, print_table, scratch_server
from harness import BUILD

Timed = tuple[Any, float]


def _timed(run: Callable[[], Any]) -> Timed:
    start = time.perf_counter()
    return run(), time.perf_counter() - start


def _peer(method: str, graphs: list[nx.Graph]) -> Timed:
    """The graphs' nodes are the numbers from 0."""
    with tempfile.TemporaryDirectory() as directory:
        source, out = Path(directory, "graphs"), Path(directory, "out.npy")
        source.write_bytes(pickle.dumps([(len(graph), list(graph.edges)) for graph in graphs]))
        script = Path(__file__).with_name("karateclub_peer.py")
        python = BUILD / "karateclub/bin/python"
        printed = subprocess.check_output([python, "-I", script, method, source, out])
        return np.load(out), float(printed)


def _embeddings(inputs: Inputs, client: snapgraph.Client) -> None:
    def ours(graph: nx.Graph, dim: int) -> Any:
        return client.load("g", graph, replace=True).embed(range(len(graph)), dim=dim)

    methods: dict[str, Callable[[nx.Graph], Timed]] = {
        "SnapEmbed, 512": lambda graph: _timed(partial(ours, graph, 512)),
        "SnapEmbed, 128": lambda graph: _timed(partial(ours, graph, 128)),
        "DeepWalk": lambda graph: _peer("DeepWalk", [graph]),
        "NetMF": lambda graph: _peer("NetMF", [graph]),
        "RandNE": lambda graph: _peer("RandNE", [graph]),
    }
    rows = [[method] for method in methods]
    names = ["cora", "ppi", "pubmed"]
    for name in names:
        keyed = analysis_quality.to_networkx(inputs.edges(name), inputs.reference)
        graph = nx.convert_node_labels_to_integers(keyed)
        listed = inputs.reference.read_rows(inputs.data / "graphs" / name / "labels.tsv.gz")
        labels = [label for label in listed if label[0] in keyed]
        for row, method in zip(rows, methods.values(), strict=True):
            vectors, took = method(graph)
            row += [
                f"{inputs.reference.micro_f1(list(keyed), normalize(vectors), labels):.1f}",
                f"{took:.2f}",
            ]
    print_table(["Method", *(cell for name in names for cell in (f"{name}, F1", "s"))], rows)


def _read_collection(folder: Path) -> tuple[list[nx.Graph], Any]:
    def table(part: str) -> Any:
        (path,) = folder.glob(f"*_{part}.txt*")
        return np.loadtxt(path, np.int64, delimiter=",")

    owners, labels = table("graph_indicator") - 1, table("graph_labels")
    firsts = np.searchsorted(owners, range(len(labels))).tolist()
    graphs = [nx.empty_graph(size) for size in np.bincount(owners).tolist()]
    for a, b in (table("A") - 1).tolist():
        graphs[owners[a]].add_edge(a - firsts[owners[a]], b - firsts[owners[a]])
    return graphs, labels


def _signatures(inputs: Inputs, client: snapgraph.Client) -> None:
    rows = []
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=0)
    for name in ["MUTAG", "PROTEINS_full", "IMDB-BINARY"]:
        graphs, labels = _read_collection(inputs.data / "collections" / name)
        signatures, took = _timed(partial(client.describe_collection, graphs))
        rows.append([name])
        for values, seconds in [(signatures.values, took), _peer("netlsd", graphs)]:
            accuracy = cross_val_score(KNeighborsClassifier(1), values, labels, cv=folds).mean()
            rows[-1] += [f"{100 * accuracy:.1f}", f"{seconds:.2f}"]
    print_table(["Collection", "Accuracy", "s", "`netlsd`: accuracy", "s"], rows)


def beside_libraries(inputs: Inputs) -> None:
    with scratch_server() as server, snapgraph.Client(server.address) as client:
        _embeddings(inputs, client)
        _signatures(inputs, client)
