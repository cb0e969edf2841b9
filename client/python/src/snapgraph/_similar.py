"""Asks for the nodes whose vectors are nearest."""

from collections.abc import Iterator

import numpy as np

from snapgraph._keys import chunks, key_bytes
from snapgraph._progress import Progress
from snapgraph._transport import Transport
from snapgraph._vectors import missing_node_error
from snapgraph.results import Similar
from snapgraph.v1 import snapgraph_pb2 as pb


def find(
    transport: Transport, progress: Progress, request: pb.FindNearestNodesRequest, keys: list[str]
) -> list[Similar]:
    """An answer for each key, in order. `request` has all but the nodes."""
    answers: dict[str, Similar] = {}

    def gather(parts: Iterator[pb.FindNearestNodesResponse]) -> None:
        for part in parts:
            for answer in part.answers:
                if not answer.found:
                    raise missing_node_error(request.graph, [answer.node], answer.newer_than_model)
                answers[answer.node] = Similar(
                    [result.node for result in answer.results],
                    np.array([result.score for result in answer.results], np.float64),
                    part.revision,
                    part.approximate,
                )
            bar.update(len(answers) - bar.n)

    distinct = dict.fromkeys(keys)
    with progress.bar("Searching", len(distinct), " nodes") as bar:
        for chunk in chunks(distinct, 1000, key_bytes):
            request.nodes[:] = chunk
            transport.stream("FindNearestNodes", request, pb.FindNearestNodesResponse, gather)
    return [answers[key] for key in keys]
