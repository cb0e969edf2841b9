"""Reads what Graph.export() returned."""

from collections.abc import Iterable
from itertools import chain

from snapgraph._sources.source import Edge, Source
from snapgraph.graph_data import GraphData
from snapgraph.options import SourceOptions


def read_export(data: GraphData, options: SourceOptions) -> Source:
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
