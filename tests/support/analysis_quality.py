"""Scores live similarity, communities and link scores on public data."""

from types import ModuleType

import networkx as nx
import numpy as np

import snapgraph


def similar_recall(graph: snapgraph.Graph, queries: int) -> float:
    """The share of the exact top 10 by cosine that `similar` finds. A tie with the tenth counts."""
    every = graph.embeddings(normalize=True)
    asked = np.random.default_rng(0).choice(sorted(every.nodes), queries, replace=False)
    cosines = graph.embed(asked, normalize=True) @ every.vectors.T
    tenth = np.partition(cosines, -11, axis=1)[:, -11]  # The node itself is first.
    answers = zip(graph.similar_each(asked, top=10), tenth, strict=True)
    return float(np.mean([(found.scores >= least - 1e-6).sum() for found, least in answers]) / 10)


def to_networkx(path: object, reference: ModuleType) -> nx.Graph:
    """Without weights or self-loops, which libraries count differently."""
    return nx.Graph((a, b) for a, b, *_ in reference.read_rows(path) if a != b)
