"""Reads a SciPy sparse adjacency matrix."""

from collections.abc import Iterator, Mapping, Set
from itertools import chain
from typing import Any

import numpy as np

from snapgraph._keys import to_keys, to_weights, with_kind
from snapgraph._sources.source import SLICE, Edge, Source, distinct, two_kinds
from snapgraph.errors import InvalidArgument
from snapgraph.options import SourceOptions


def read_matrix(matrix: Any, options: SourceOptions) -> Source:
    if matrix.ndim != 2 or (matrix.dtype.kind == "c" and not options.get("unweighted")):
        raise InvalidArgument("an adjacency matrix has two dimensions, and real values")
    entries = matrix.tocoo(copy=True)
    if matrix.dtype.kind in "iu":
        entries.data = entries.data.astype(np.float64)  # Repeats are summed, and might overflow.
    matrix = entries.tocsr()
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if options.get("unweighted"):
        matrix.data = np.ones(matrix.nnz)
    to_weights(matrix.data[~(matrix.data > 0)])  # Bad weights are reported before asymmetry.
    height, width = matrix.shape
    kinds, directed, labels = two_kinds(options), options.get("directed"), options.get("labels")
    if height != width and not kinds:
        raise InvalidArgument(
            f"a matrix of {height} by {width} has two sets of nodes; name them, as in "
            'kinds=("user", "item")'
        )
    if isinstance(labels, Mapping | Set):
        raise TypeError("labels is a list, in the order of the rows")
    if labels is None:
        labels = (range(height), range(width)) if kinds else range(height)
    sides = [to_keys(side) for side in (labels if kinds else [labels])]
    if [len(side) for side in sides] != [height, width][: len(kinds) or 1]:
        raise InvalidArgument(
            "labels needs one for each row; with kinds, it is a pair: the rows' and the columns'"
        )
    if kinds:
        sides = [[with_kind(kinds, side, key) for key in keys] for side, keys in enumerate(sides)]
    nodes = distinct(list(chain(*sides)))
    if directed is not None and not directed and not kinds:
        matrix = matrix.maximum(matrix.T)
    symmetric = not kinds and not directed and (matrix != matrix.T).nnz == 0
    if directed is None and not kinds and not symmetric:
        raise InvalidArgument(
            "the matrix is not symmetric; pass directed=True, or directed=False to keep the "
            'larger of each two entries, or kinds=("user", "item") if its rows and columns are '
            "different nodes"
        )
    entries = matrix.tocoo()
    kept = np.flatnonzero(entries.row <= entries.col) if symmetric else np.arange(entries.nnz)

    def edges() -> Iterator[Edge]:
        for start in range(0, len(kept), SLICE):
            part = kept[start : start + SLICE]
            for row, column, weight in zip(
                entries.row[part].tolist(),
                entries.col[part].tolist(),
                entries.data[part].tolist(),
                strict=True,
            ):
                yield sides[0][row], sides[-1][column], weight

    return Source(
        "a sparse matrix",
        f"{height} by {width}",
        edges(),
        bool(directed),
        kinds,
        nodes,
        count=len(kept),
    )
