"""What runs on the executors: functions from Arrow batches to Arrow batches."""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pyarrow as pa

from snapgraph._channel import Endpoint
from snapgraph._key_text import to_key
from snapgraph._keys import is_one_key
from snapgraph._progress import Progress
from snapgraph._session import Session
from snapgraph._transport import Transport
from snapgraph.graph import Graph
from snapgraph.v1 import snapgraph_pb2 as pb

ROWS_A_CALL = 2000  # Calls take turns among the servers, and a failed one is soon repeated.


@dataclass(frozen=True)
class Remote:
    """A pinned revision, in a form that can be sent to an executor."""

    endpoint: Endpoint
    timeout: float | None
    patience: float | None
    position: int
    name: str

    @classmethod
    def of(cls, graph: Graph) -> Self:
        transport = graph._transport
        endpoint = replace(transport.endpoint, address=transport.address)
        # An executor's first call cannot know that it has a cluster's patience.
        patience = 30 if transport.patience is None else transport.patience
        return cls(endpoint, transport.timeout, patience, transport.session.position, graph.name)


@functools.lru_cache(maxsize=4)
def _connect(remote: Remote, _purpose: str) -> Graph:
    """A worker keeps it for later tasks, since a new channel's first call takes the nearest server.

    Each purpose has its own, so that two kinds of call in turn do not each keep to one server.
    """
    # A server that has reached the lease's position need not ask the log for more.
    session = Session(follows_position=True, position=remote.position, max_lag=None)
    transport = Transport(remote.endpoint, remote.timeout, remote.patience, session)
    return Graph(transport, Progress(False), remote.name)


@dataclass(frozen=True)
class Keys:
    """Where the rows have their nodes, and the kind of those that lack one."""

    column: str
    kind: str | None
    declared: tuple[str, ...]

    def key(self, value: Any) -> str:
        key = to_key(value)
        return key if self.kind is None or self.has_kind(key) else f"{self.kind}:{key}"

    def has_kind(self, key: str) -> bool:
        return ":" in key and key.partition(":")[0] in self.declared

    def seeds(self, value: Any) -> list[str]:
        values = [value] if is_one_key(value) else value
        return [self.key(each) for each in values if each is not None and each != ""]


def _slices(batches: Iterable[Any]) -> Iterator[Any]:
    for batch in batches:
        yield from (batch.slice(first, ROWS_A_CALL) for first in range(0, len(batch), ROWS_A_CALL))


def _with_column(batch: Any, name: str, column: Any) -> Any:
    return pa.RecordBatch.from_arrays([*batch.columns, column], [*batch.schema.names, name])


def _lists(lengths: Any, found: Any, values: Any) -> Any:
    offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    return pa.ListArray.from_arrays(pa.array(offsets, mask=np.append(~found, False)), values)


def list_nodes(remote: Remote, request: bytes, batches: Iterable[Any]) -> Iterator[Any]:
    """Each row is the number of a shard of that ListNodesRequest."""

    def gather(parts: Iterator[pb.ListNodesResponse]) -> list[Any]:
        return [pa.array([node.node for node in part.nodes], pa.string()) for part in parts]

    graph = _connect(remote, "list")
    for shard in (shard for batch in batches for shard in batch.column(0).to_pylist()):
        listing = pb.ListNodesRequest.FromString(request)
        listing.shard = shard
        for keys in graph._transport.stream("ListNodes", listing, pb.ListNodesResponse, gather):
            yield pa.RecordBatch.from_arrays([keys], ["node"])


def embed(remote: Remote, keys: Keys, options: Any, batches: Iterable[Any]) -> Iterator[Any]:
    graph = _connect(remote, "embed")
    for batch in _slices(batches):
        values = batch.column(keys.column).to_pylist()
        found = np.array([value is not None and value != "" for value in values])
        nodes = [keys.key(value) for value, given in zip(values, found, strict=True) if given]
        result = graph.embeddings(nodes, missing="nan", **options)
        found[found] = result.found
        vectors = result.vectors[result.found]
        column = _lists(found * vectors.shape[1], found, pa.array(vectors.ravel()))
        yield _with_column(batch, "vector", column)


def recommend(remote: Remote, keys: Keys, options: Any, batches: Iterable[Any]) -> Iterator[Any]:
    graph = _connect(remote, "recommend")
    for batch in _slices(batches):
        queries = [keys.seeds(value) for value in batch.column(keys.column).to_pylist()]
        found = np.array([bool(seeds) for seeds in queries])
        answers = graph.recommend_each([seeds for seeds in queries if seeds], **options)
        lengths = np.zeros(len(batch), np.int64)
        lengths[found] = [len(answer.nodes) for answer in answers]
        found[found] = [answer.found or bool(answer.nodes) for answer in answers]
        nodes = pa.array([node for answer in answers for node in answer.nodes], pa.string())
        scores = pa.array(np.concatenate([np.empty(0), *(answer.scores for answer in answers)]))
        filled = [node in answer.filled for answer in answers for node in answer.nodes]
        results = pa.StructArray.from_arrays(
            [nodes, scores, pa.array(filled, pa.bool_())], ["node", "score", "fallback"]
        )
        yield _with_column(batch, "recommendations", _lists(lengths, found, results))
