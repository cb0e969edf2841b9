"""Measures the whole-graph descriptors, for the benchmarks and the end-to-end tests."""

import gzip
import tempfile
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from harness import Server

Array = NDArray[np.float64]


@dataclass
class Runs:
    """A descriptor by SLaQ, a row a seed, beside the exact one."""

    truth: Array
    values: Array
    errors: Array

    @staticmethod
    def of(server: Server, graph: str, descriptor: str, seeds: int) -> "Runs":
        command = ["describe", graph, "--descriptor", descriptor, "--method"]
        runs = [server.json(*command, "slaq", "--seed", seed)[0] for seed in range(seeds)]
        truth = np.array(server.json(*command, "exact")[0]["values"])
        return Runs(truth, *(np.array([run[key] for run in runs]) for key in ["values", "errors"]))

    def coverage(self) -> float:
        return float(np.mean(np.abs(self.values - self.truth) <= 2 * self.errors))

    def widths(self) -> Array:
        """Each value's stated error over its true one, both as root mean squares. Values that are
        right to 13 digits are left out: there the exact method's own rounding counts too."""
        stated, true = (
            np.sqrt(np.mean(x**2, axis=0)) for x in [self.errors, self.values - self.truth]
        )
        measurable = true > 1e-13 * np.abs(self.truth)
        return np.asarray(stated[measurable] / true[measurable])


def relative_errors(values: Array, truth: Array) -> Array:
    """In length, and at the worst timescale; each is the mean over the rows."""
    length = np.linalg.norm(values - truth, axis=1) / np.linalg.norm(truth)
    return np.array([length.mean(), np.abs(values / truth - 1).max(axis=1).mean()])


def published_errors(edges: Path, truth: Array, reference: ModuleType) -> Array:
    graph = reference.make_graph(reference.read_rows(edges))
    return relative_errors(
        np.array([reference.published_slaq_heat(graph, seed) for seed in range(20)]), truth
    )


def nearest_neighbor_accuracy(server: Server, collection: Path, labels: NDArray[np.int64]) -> float:
    """Percent, by default signatures, over 100 random splits that hold out a fifth."""
    with tempfile.TemporaryDirectory() as directory:
        server.json("collection", collection, "--distances", Path(directory, "d.npy"))
        distances = np.load(Path(directory, "d.npy"))
    scores = []
    for split in range(100):
        test, train = np.split(
            np.random.default_rng(split).permutation(len(labels)), [len(labels) // 5]
        )
        scores.append(
            np.mean(labels[train[distances[np.ix_(test, train)].argmin(axis=1)]] == labels[test])
        )
    return 100 * float(np.mean(scores))


def collection_accuracy(server: Server, collection: Path) -> float:
    with gzip.open(collection / f"{collection.name}_graph_labels.txt.gz") as file:
        return nearest_neighbor_accuracy(server, collection, np.loadtxt(file, dtype=np.int64))


def block_model_accuracy(server: Server, nodes: int, inside: float, each: int = 1000) -> float:
    """Tells graphs of 10 communities from random ones, all of mean degree 10. The share `inside` of
    a block model's edges is drawn within a community, and the rest anywhere."""
    random = np.random.default_rng(nodes)
    labels = np.arange(2 * each) % 2
    with tempfile.TemporaryDirectory() as directory:
        with Path(directory, "X_A.txt").open("w") as file:
            for graph, label in enumerate(labels):
                # A node's community is its number modulo 10.
                a, b = random.integers(nodes, size=(2, 10 * nodes))
                b = np.where(random.random(len(a)) < inside * label, b - b % 10 + a % 10, b)
                keys = (np.minimum(a, b) * nodes + np.maximum(a, b))[(a != b) & (b < nodes)]
                keys = keys[np.sort(np.unique(keys, return_index=True)[1])][: 5 * nodes]
                ends = np.transpose(np.divmod(keys, nodes)) + 1 + graph * nodes
                file.write("%d,%d\n" * len(ends) % tuple(ends.ravel().tolist()))
        Path(directory, "X_graph_indicator.txt").write_text(
            "".join(f"{graph + 1}\n" * nodes for graph in range(2 * each))
        )
        return nearest_neighbor_accuracy(server, Path(directory), labels)


def baseline_point_trace(points: NDArray[np.float32], reference: ModuleType) -> Array:
    """scikit-learn's neighbour graph on all cores, and the published SLaQ on SciPy."""
    from sklearn.neighbors import kneighbors_graph

    graph = reference.Graph([], {}, kneighbors_graph(points, 5, n_jobs=-1))
    return np.asarray(reference.published_slaq_heat(graph, 0))
