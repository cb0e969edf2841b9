"""Tells a tuple that is one node from a tuple of several."""

from typing import Any

from snapgraph._key_text import to_key
from snapgraph._transport import Transport
from snapgraph.errors import NodeNotFound
from snapgraph.v1 import snapgraph_pb2 as pb

_MOST_KEY_BYTES = 4096


def as_asked(transport: Transport, graph: str, nodes: Any) -> Any:
    """As in NetworkX, a tuple is one node if the graph has it. All else is returned as it is."""
    if not isinstance(nodes, tuple) or len((key := to_key(nodes)).encode()) > _MOST_KEY_BYTES:
        return nodes
    try:
        request = pb.ListNodesRequest(graph=graph, nodes=[key])
        transport.stream("ListNodes", request, pb.ListNodesResponse, lambda parts: [*parts])
    except NodeNotFound:
        return nodes
    return key
