"""Reads graphs that a Python program holds: tuples, pandas, NetworkX, SciPy and exports."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from snapgraph._keys import refuse_masked
from snapgraph._sources.exports import read_export
from snapgraph._sources.frames import read_frame
from snapgraph._sources.matrices import read_matrix
from snapgraph._sources.networkx_graphs import read_networkx
from snapgraph._sources.source import Source, two_kinds
from snapgraph._sources.tuples import read_tuples
from snapgraph.errors import InvalidArgument
from snapgraph.graph_data import GraphData
from snapgraph.options import SourceOptions
from snapgraph.results import GraphInfo

__all__ = ["Source", "read", "two_kinds"]


def read(
    data: Any,
    options: SourceOptions,
    *,
    into: GraphInfo | None = None,
    replacing: GraphInfo | None = None,
) -> Source:
    """`into` is a stored graph that the edges join, and `replacing` one that they replace."""

    def is_a(module: str, name: str) -> bool:  # Without importing what the caller has not.
        # Another thread may be halfway through importing it.
        return isinstance(data, getattr(sys.modules.get(module), name, ()))

    if isinstance(data, Source):
        return data
    if into is not None and options.get("directed") not in (None, into.directed):
        raise InvalidArgument("directed contradicts the graph; leave it out")
    refuse_masked(data, "edges")
    if is_a("networkx.classes.reportviews", "OutEdgeView"):
        data = data(data=True)  # Otherwise a multigraph's edges would end in their keys.
    timing = {"time", "event", "event_weights"} - (set() if into is None else {"event_weights"})
    reader: Callable[[Any, SourceOptions], Source]
    if isinstance(data, GraphData):
        reader, takes = read_export, {"time"}
    elif is_a("pandas", "DataFrame"):
        typed = (into and into.event_weights) or (replacing and replacing.event_weights_declared)
        reader = partial(read_frame, has_event_types=bool(typed))
        takes = {"directed", "kinds", "unweighted", "columns", "skip_bad_rows", *timing}
    elif is_a("networkx", "Graph"):
        reader, takes = read_networkx, {"directed", "kinds", "unweighted", "weight_from"}
    elif getattr(sys.modules.get("scipy.sparse"), "issparse", lambda _: False)(data):
        reader, takes = read_matrix, {"directed", "kinds", "unweighted", "labels"}
    else:
        # A write of the single edge (a, b, 0) is a plain way to remove it.
        reader = partial(read_tuples, fewest_keys=1 if into is None else 2)
        takes = {"directed", "kinds", "unweighted", *timing}
    for name, value in options.items():
        if name not in takes and value is not None:
            raise TypeError(f"{name} does not apply to a {type(data).__name__}")
    if into is not None:
        options = options.copy()
        options["directed"] = into.directed
        # A graph without times takes none, so a table's are read only if asked for.
        if (is_a("pandas", "DataFrame") or reader is read_export) and into.edges and not into.timed:
            options.setdefault("time", "none")
    return reader(data, options)
