"""hsVERSE: picks VERSE's similarity by how well its vectors predict some known labels."""

import contextlib
import uuid
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from snapgraph._key_text import to_key
from snapgraph._keys import is_one_key
from snapgraph.errors import InvalidArgument, ModelNotFound
from snapgraph.graph import Graph
from snapgraph.options import TrainOptions
from snapgraph.results import Floats, ModelInfo

FOLDS = 5

CANDIDATES: list[TrainOptions] = [
    candidate
    for order in (1, 2)
    for candidate in (
        TrainOptions(similarity="pagerank", alpha=0.15, order=order),
        TrainOptions(similarity="pagerank", alpha=0.35, order=order),
        TrainOptions(similarity="pagerank", alpha=0.55, order=order),
        TrainOptions(similarity="simrank", alpha=0.2, order=order),
        TrainOptions(similarity="simrank", alpha=0.5, order=order),
        TrainOptions(similarity="adjacency", order=order),
    )
]


@dataclass(frozen=True)
class Search:
    model: ModelInfo
    scores: list[tuple[TrainOptions, float]]
    """Each candidate with its cross-validated Micro-F1, best first."""


def _truth(labels: Sequence[Any]) -> NDArray[np.bool_]:
    columns: dict[Hashable, int] = {}
    cells = [
        (row, columns.setdefault(label, len(columns)))
        for row, own in enumerate(labels)
        for label in ([own] if is_one_key(own) else own)
        if label is not None and label == label  # NaN is no label.
    ]
    if len(columns) < 2 or len({row for row, _ in cells}) < 2 * FOLDS:
        raise InvalidArgument(f"the search needs two labels or more, on {2 * FOLDS} nodes or more")
    truth = np.zeros((len(labels), len(columns)), np.bool_)
    truth[tuple(np.transpose(cells))] = True
    return truth


def _micro_f1(vectors: Floats, truth: NDArray[np.bool_]) -> float:
    """Of ridge regression on unit vectors, which names as many labels as a node has."""
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    inputs = np.column_stack([unit, np.ones(len(unit))])
    folds = np.random.default_rng(0).permutation(len(inputs)) % FOLDS
    hits = 0
    for fold in range(FOLDS):
        known, test = inputs[folds != fold], folds == fold
        weights = np.linalg.solve(known.T @ known + np.eye(known.shape[1]), known.T @ truth[~test])
        ranks = (-inputs[test] @ weights).argsort(axis=1).argsort(axis=1)
        hits += np.sum((ranks < truth[test].sum(axis=1, keepdims=True)) & truth[test])
    return float(hits / truth.sum())


def hsverse(
    graph: Graph,
    model: str,
    labels: Mapping[Any, Any],
    *,
    candidates: Sequence[TrainOptions] = CANDIDATES,
    **options: Unpack[TrainOptions],
) -> Search:
    """Trains each candidate under a passing name, and then the best as `model`.

    `labels` gives nodes a label or several; leave out those that you will test on. `options` are
    for all candidates.
    """
    labelled = {to_key(node): label for node, label in labels.items()}
    truth = _truth(list(labelled.values()))
    nodes = [node for node, row in zip(labelled, truth, strict=True) if row.any()]
    truth = truth[truth.any(axis=1)]
    if not candidates:
        raise InvalidArgument("candidates is empty")
    # A wrong name or key should not cost hours of training first.
    with contextlib.suppress(ModelNotFound):
        graph.model(model).info()
    graph.embed(nodes, dim=1, epsilon=1)

    trial, scores = graph.model(f"hsverse-{uuid.uuid4().hex[:8]}"), []
    try:
        for candidate in candidates:
            trial.train("verse", **(options | candidate))
            scores.append((candidate, _micro_f1(trial.embeddings(nodes).vectors, truth)))
    finally:
        with contextlib.suppress(ModelNotFound):
            trial.drop()
    scores.sort(key=lambda scored: -scored[1])
    return Search(graph.model(model).train("verse", **(options | scores[0][0])), scores)
