"""Trains and scores models on public data, for the benchmarks and the end-to-end tests."""

import statistics
import tempfile
import time
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness import Server


def train(server: Server, method: str, *flags: object) -> tuple[dict[str, Any], float]:
    """The model m of the graph g, and the seconds that it took."""
    start = time.perf_counter()
    models = server.json("train", "g", "--method", method, "--model", "m", *flags)
    return models[0], time.perf_counter() - start


def authors_f1(counts: NDArray[np.int64]) -> float:
    """The "pairwise F1" of DMoN's published code, from the counts by label and by cluster.

    It counts only the pairs that touch a label's largest cluster, or a cluster's commonest label.
    """
    best = [counts.max(axis=axis) for axis in (0, 1)]
    wrong = sum(best[axis] @ (counts.sum(axis=axis) - best[axis]) for axis in (0, 1))
    right = best[1] @ (best[1] - 1)
    return float(right / (right + wrong))


def cluster_scores(
    server: Server, folder: Path, reference: ModuleType, *flags: object
) -> list[float]:
    """Conductance, modularity, NMI and both F1 in percent, and the seconds, for the graph g."""
    from sklearn.metrics import normalized_mutual_info_score, pair_confusion_matrix
    from sklearn.metrics.cluster import contingency_matrix

    model, took = train(server, "dmon", *flags)
    labels = dict(reference.read_rows(folder / "labels.tsv.gz"))
    nodes = server.json("clusters", "g", "--model", "m")
    truth, found = [labels[node["node"]] for node in nodes], [node["cluster"] for node in nodes]
    (_, wrong), (missed, right) = pair_confusion_matrix(truth, found)
    scores = [
        model["metrics"]["conductance"],
        model["metrics"]["modularity"],
        normalized_mutual_info_score(truth, found),
        authors_f1(contingency_matrix(truth, found)),
        2 * right / (2 * right + wrong + missed),
    ]
    return [*(100 * score for score in scores), took]


def logistic_accuracy(server: Server, folder: Path, descriptor: str, splits: int = 100) -> float:
    """Percent, with C = 1, over random splits that hold out a fifth."""
    from sklearn.linear_model import LogisticRegression

    with tempfile.TemporaryDirectory() as directory:
        server.json(
            "collection", folder, "--descriptor", descriptor, "--out", Path(directory, "x.npy")
        )
        values = np.load(Path(directory, "x.npy"))
    labels = np.loadtxt(folder / f"{folder.name}_graph_labels.txt.gz", dtype=np.int64)
    scores = []
    for split in range(splits):
        test, known = np.split(
            np.random.default_rng(split).permutation(len(labels)), [len(labels) // 5]
        )
        model = LogisticRegression(solver="liblinear").fit(values[known], labels[known])
        scores.append(model.score(values[test], labels[test]))
    return 100 * statistics.fmean(scores)
