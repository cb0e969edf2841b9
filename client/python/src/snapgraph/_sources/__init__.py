"""Reads graphs that a Python program holds: tuples, pandas, NetworkX, SciPy and exports."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any, TypeAlias

import numpy as np

from snapgraph._keys import (
    chunks,
    key_bytes,
    pair_with_kinds,
    refuse_masked,
    to_key,
    to_keys,
    to_weights,
    with_kind,
)
from snapgraph._sources.frame_columns import FrameColumns
from snapgraph.errors import InvalidArgument
from snapgraph.graph_data import GraphData
from snapgraph.options import SourceOptions
from snapgraph.v1 import snapgraph_pb2 as pb

Edge: TypeAlias = tuple[str, str, Any]
_SLICE = 1 << 16
_MISSING_MARKS = ("NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "None", "\\N")


@dataclass
class Source:
    """A graph that is read as it is sent. Its iterables may be used up by one pass."""

    format: str
    layout: str
    edges: Iterable[Edge]
    directed: bool
    kinds: Sequence[str]
    nodes: Iterable[str] = ()
    hidden: Iterable[str] = ()
    scale: float | None = None
    count: int | None = None  # Of the edges.
    kinds_unknown: bool = False  # Whether its sources and targets may be numbered separately.
    is_export: bool = False  # It may then be empty, and may hold keys without a kind.

    def batches(self, most: int = 20_000) -> Iterator[pb.ImportGraphRequest.Edges]:
        room = 1 << 20
        for keys in chunks(self.hidden, most, key_bytes, room):
            yield pb.ImportGraphRequest.Edges(hidden=keys)
        for keys in chunks(self.nodes, most, key_bytes, room):
            yield pb.ImportGraphRequest.Edges(nodes=keys)
        # A character takes up to four bytes, and a message may hold far more than four times this.
        for edges in chunks(self.edges, most, lambda edge: len(edge[0]) + len(edge[1]), room):
            sources, targets, weights = zip(*edges, strict=True)
            yield pb.ImportGraphRequest.Edges(
                sources=sources, targets=targets, weights=to_weights(weights)
            )


def read(data: Any, options: SourceOptions, *, into_directed: bool | None = None) -> Source:
    """`into_directed` is the direction of a stored graph that the edges are to join."""

    def is_a(module: str, name: str) -> bool:  # Without importing what the caller has not.
        return module in sys.modules and isinstance(data, getattr(sys.modules[module], name))

    if into_directed is not None and options.get("directed") not in (None, into_directed):
        raise InvalidArgument("directed contradicts the graph; leave it out")
    refuse_masked(data, "edges")
    if is_a("networkx.classes.reportviews", "OutEdgeView"):
        data = data(data=True)  # A multigraph's would otherwise end in their keys.
    reader: Callable[[Any, SourceOptions], Source]
    if isinstance(data, GraphData):
        reader, takes = _read_export, set()
    elif is_a("pandas", "DataFrame"):
        reader, takes = _read_frame, {"directed", "kinds", "unweighted", "columns"}
    elif is_a("networkx", "Graph"):
        reader, takes = _read_networkx, {"directed", "kinds", "unweighted", "weight_from"}
    elif "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(data):
        reader, takes = _read_matrix, {"directed", "kinds", "unweighted", "labels"}
    else:
        # A write of the single edge (a, b, 0) is a plain way to remove it.
        reader = partial(_read_tuples, fewest_keys=1 if into_directed is None else 2)
        takes = {"directed", "kinds", "unweighted"}
    for name, value in options.items():
        if name not in takes and value is not None:
            raise TypeError(f"{name} does not apply to a {type(data).__name__}")
    if into_directed is not None:
        options = options.copy()
        options["directed"] = into_directed
    return reader(data, options)


def two_kinds(options: SourceOptions) -> tuple[str, ...]:
    kinds = options.get("kinds") or ()
    if not isinstance(kinds, tuple | list) or len(kinds) not in (0, 2):
        raise InvalidArgument('kinds takes two names, as in kinds=("user", "item"), or () for none')
    return tuple(kinds)


def _with_kinds(edges: Iterable[Edge], kinds: Sequence[str]) -> Iterable[Edge]:
    if not kinds:
        return edges
    return ((*pair_with_kinds(kinds, source, target), weight) for source, target, weight in edges)


def _read_export(data: GraphData, options: SourceOptions) -> Source:
    info = data.info
    edges: Iterable[Edge] = data.edges()
    if options.get("directed") and not info.directed:
        edges = chain(
            edges,
            (
                (target, source, weight)
                for source, target, weight in data.edges()
                if source != target
            ),
        )
    return Source(
        "an export",
        f"{info.name}, revision {info.revision}",
        edges,
        info.directed,
        list(info.kinds),
        data.isolated,
        data.hidden,
        info.scale,
        info.edges,
        is_export=True,
    )


def _refuse_edge_keys(edges: Iterator[Edge], fewest: int) -> Iterator[Edge]:
    """list(multigraph.edges) numbers each pair's parallel edges from 0, where weights would be.

    It judges by the first _SLICE edges, and lets fewer than `fewest` pass.
    """
    seen: set[Edge] = set()
    for edge in islice(edges, _SLICE):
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


def _read_tuples(rows: Any, options: SourceOptions, *, fewest_keys: int) -> Source:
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
        _with_kinds(_refuse_edge_keys(edges(), fewest_keys), kinds),
        bool(options.get("directed")),
        kinds,
        count=count,
        kinds_unknown=options.get("kinds") is None,
    )


def _read_frame(frame: Any, options: SourceOptions) -> Source:
    columns = FrameColumns.choose(frame, options)
    kinds = columns.order_kinds(frame, two_kinds(options), stated=options.get("kinds") is not None)

    def edges() -> Iterator[Edge]:
        for start in range(0, len(frame), _SLICE):
            part = frame.iloc[start : start + _SLICE]
            weights = [1] * len(part) if columns.weight is None else part[columns.weight].tolist()
            yield from zip(
                _keys_of(part[columns.source]), _keys_of(part[columns.target]), weights, strict=True
            )

    return Source(
        "a DataFrame",
        str(columns),
        _with_kinds(edges(), kinds),
        bool(options.get("directed")),
        kinds,
        count=len(frame),
        kinds_unknown=options.get("kinds") is None,
    )


def _keys_of(column: Any) -> list[str]:
    missing = column.isna()
    if column.dtype.kind == "O" and not missing.any():
        missing = _marked_missing(column.astype(str))
    if missing.any():
        raise InvalidArgument(
            f"the column {column.name!r} has no value in the row {missing.idxmax()!r}; drop such "
            "rows, or fill them in"
        )
    values = column.to_numpy()
    return list(map(str, values.tolist())) if values.dtype.kind in "iu" else to_keys(values)


def _marked_missing(texts: Any) -> Any:
    """As in a file, \\N always marks a missing id, and NA or the like does among whole numbers."""
    marked = texts.isin(_MISSING_MARKS)
    if marked.any() and texts[~marked].str.isdigit().mean() >= 0.9:
        return marked
    return texts == "\\N"


def _distinct(keys: list[str]) -> list[str]:
    seen: set[str] = set()
    for key in keys:
        if key in seen:
            raise InvalidArgument(
                f"two nodes would both have the key {key!r:.100}; relabel one of them"
            )
        seen.add(key)
    return keys


def _networkx_key(node: Any) -> str:
    if isinstance(node, tuple):
        return str(tuple(part.item() if isinstance(part, np.generic) else part for part in node))
    is_fraction = isinstance(node, float | np.floating) and not float(node).is_integer()
    return str(node) if is_fraction or isinstance(node, bool) else to_key(node)


def _read_networkx(graph: Any, options: SourceOptions) -> Source:
    kinds = two_kinds(options)

    def key_of(node: Any, side: Any) -> str:
        key = _networkx_key(node)
        if not kinds or key.startswith(tuple(f"{kind}:" for kind in kinds)):
            return key
        if side not in (0, 1):
            raise InvalidArgument(
                f"the kind of the node {node!r:.100} is unknown; give each node bipartite=0 or 1, "
                "or start its name with its kind and a colon"
            )
        return with_kind(kinds, int(side), key)

    keys = dict(
        zip(
            graph, _distinct([key_of(*node) for node in graph.nodes(data="bipartite")]), strict=True
        )
    )
    directed = graph.is_directed() if options.get("directed") is None else options["directed"]
    attribute = options.get("weight_from") or "weight"
    weighted = not options.get("unweighted") and any(
        attribute in values for *_, values in graph.edges(data=True)
    )
    if options.get("weight_from") and not weighted and not options.get("unweighted"):
        raise InvalidArgument(
            f"no edge has the attribute {attribute!r}; name another with weight_from"
        )
    view = graph.to_directed(as_view=True) if directed else graph
    edges = (
        (keys[source], keys[target], weight if weighted else 1)
        for source, target, weight in view.edges(data=attribute, default=1)
    )
    layout = f"weights from {attribute!r}" if weighted else "no weights"
    alone = (keys[node] for node, degree in graph.degree if degree == 0)
    return Source(
        "a NetworkX graph",
        layout,
        edges,
        bool(directed),
        kinds,
        alone,
        count=view.number_of_edges(),
    )


def _read_matrix(matrix: Any, options: SourceOptions) -> Source:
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
    to_weights(matrix.data[~(matrix.data > 0)])  # Before symmetry can hide or be blamed for them.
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
    nodes = _distinct(list(chain(*sides)))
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
        for start in range(0, len(kept), _SLICE):
            part = kept[start : start + _SLICE]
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
