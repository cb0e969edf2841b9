"""Reads a NetworkX graph."""

from typing import Any

from snapgraph._key_text import to_any_key
from snapgraph._keys import with_kind
from snapgraph._sources.source import Source, distinct, two_kinds
from snapgraph.errors import InvalidArgument
from snapgraph.options import SourceOptions


def read_networkx(graph: Any, options: SourceOptions) -> Source:
    kinds = two_kinds(options)

    def key_of(node: Any, side: Any) -> str:
        key = to_any_key(node)
        if not kinds or key.startswith(tuple(f"{kind}:" for kind in kinds)):
            return key
        if side not in (0, 1):
            raise InvalidArgument(
                f"the kind of the node {node!r:.100} is unknown; give each node bipartite=0 or 1, "
                "or start its name with its kind and a colon"
            )
        return with_kind(kinds, int(side), key)

    keys = dict(
        zip(graph, distinct([key_of(*node) for node in graph.nodes(data="bipartite")]), strict=True)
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
