"""Reads edges from an iterable or an array of rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from snapgraph._keys import to_key
from snapgraph._sources.source import SLICE, Edge, Source, two_kinds, with_kinds
from snapgraph.errors import InvalidArgument
from snapgraph.options import SourceOptions


def _refuse_edge_keys(edges: Iterator[Edge], fewest: int) -> Iterator[Edge]:
    """list(multigraph.edges) numbers each pair's parallel edges from 0, where weights would be.

    It judges by the first SLICE edges, and lets fewer than `fewest` pass.
    """
    seen: set[Edge] = set()
    for edge in islice(edges, SLICE):
        yield edge
        if not isinstance(edge[2], int | np.integer) or isinstance(edge[2], bool):
            yield from edges
            return
        seen.add(edge)
    numbered = all(key == 0 or (source, target, key - 1) in seen for source, target, key in seen)
    joins_nodes = any(source != target for source, target, _ in seen)  # (a, a, 0) only lists a.
    if numbered and joins_nodes and len(seen) >= fewest:
        raise InvalidArgument(
            "the third fields look like a multigraph's edge keys, and a weight of 0 means no "
            "edge; pass the graph itself or unweighted=True, or make real weights floats"
        )
    yield from edges


def read_tuples(rows: Any, options: SourceOptions, *, fewest_keys: int) -> Source:
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise TypeError(
            f"a {type(rows).__name__} is not a graph; pass (source, target) or (source, target, "
            "weight) tuples, a DataFrame, a NetworkX graph or a SciPy sparse matrix"
        )
    if isinstance(rows, np.ndarray) and (
        rows.ndim != 2
        or rows.shape[1] not in (2, 3)
        or rows.shape[0] == rows.shape[1]
        or rows.shape == (2, 3)
    ):
        raise InvalidArgument(
            f"an array of shape {rows.shape} may not have an edge in each row; pass its tolist() "
            "if it does, its transpose's if edges are columns, or a scipy.sparse.csr_array of an "
            "adjacency matrix"
        )
    unweighted = options.get("unweighted")

    def edges() -> Iterator[Edge]:
        for number, row in enumerate(rows):
            if type(row) is not tuple and (
                isinstance(row, str | bytes | Mapping) or not isinstance(row, Iterable)
            ):
                raise TypeError(
                    f"edge {number} is {row!r:.100}; pass a list of (source, target) or (source, "
                    "target, weight) tuples"
                )
            fields = tuple(row)
            if getattr(row, "_fields", [""])[0] == "Index":
                raise InvalidArgument("these rows start with an index; pass the DataFrame itself")
            if len(fields) not in (2, 3):
                raise InvalidArgument(
                    f"edge {number} has {len(fields)} fields; give a source, a target and perhaps "
                    "a weight"
                )
            weight = 1 if unweighted or len(fields) == 2 else fields[2]
            yield (
                to_key(fields[0]),
                to_key(fields[1]),
                weight.get("weight", 1) if isinstance(weight, dict) else weight,
            )

    kinds = two_kinds(options)
    layout = "source and target" if unweighted else "source, target and any weight"
    count = len(rows) if isinstance(rows, Sequence | np.ndarray) else None
    return Source(
        "tuples",
        layout,
        with_kinds(_refuse_edge_keys(edges(), fewest_keys), kinds),
        bool(options.get("directed")),
        kinds,
        count=count,
        kinds_unknown=options.get("kinds") is None,
    )
