"""Changes to a stored graph."""

import uuid
from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any, Self

from snapgraph import _sources
from snapgraph._keys import Key, chunks, to_keys
from snapgraph._progress import Progress
from snapgraph._transport import Transport
from snapgraph.errors import InvalidArgument, SnapgraphError
from snapgraph.options import SourceOptions
from snapgraph.results import Changes, GraphInfo
from snapgraph.v1 import snapgraph_pb2 as pb


def _mutation(change: str, value: Any) -> pb.Mutation:
    return pb.Mutation(**{change: value})


def edge_mutations(
    change: str, edges: Any, options: SourceOptions, sign: int = 1
) -> Iterator[pb.Mutation]:
    for batch in _sources.read(edges, options).batches():
        if change != "remove_edge" and sign > 0:
            yield from node_mutations("hide_node", batch.hidden)
            yield from node_mutations("add_node", batch.nodes)
        for source, target, weight in zip(batch.sources, batch.targets, batch.weights, strict=True):
            yield _mutation(change, {"source": source, "target": target, "weight": sign * weight})


def node_mutations(change: str, nodes: Key | Iterable[Key]) -> list[pb.Mutation]:
    return [_mutation(change, key) for key in to_keys(nodes)]


class Writer:
    """Sends mutations, each batch under a request id that makes its retries safe."""

    def __init__(self, transport: Transport, progress: Progress, graph: str) -> None:
        self._transport = transport
        self._progress = progress
        self._graph = graph

    def write(
        self,
        mutations: Iterable[pb.Mutation],
        request_id: str | None,
        *,
        check_kinds: bool,
        atomic: bool = False,
    ) -> Changes:
        info = GraphInfo.of(
            self._transport.call("GetGraph", pb.GetGraphRequest(graph=self._graph), pb.Graph)
        )
        checked = list(_checked(mutations, info, check_kinds))
        if not checked:
            return _total(info.revision, [])
        base = request_id or uuid.uuid4().hex
        batches = (
            [checked] if atomic else list(chunks(checked, 10_000, pb.Mutation.ByteSize, 4 << 20))
        )
        requests = (
            pb.WriteRequest(
                graph=self._graph,
                mutations=batch,
                request_id=f"{base}\n{number}" if number > 1 else base,
            )
            for number, batch in enumerate(batches, 1)
        )
        if len(batches) == 1:
            return _total(
                info.revision, [self._transport.call("Write", next(requests), pb.WriteResponse)]
            )
        replies: list[pb.WriteResponse] = []
        try:
            with self._progress.bar(f"Writing to {self._graph}", len(checked), " changes") as bar:
                for reply in self._transport.exchange("StreamWrites", requests, pb.WriteResponse):
                    bar.update(len(batches[len(replies)]))
                    replies.append(reply)
        except SnapgraphError as error:
            applied = sum(map(len, batches[: len(replies)]))
            error.add_note(
                f"The first {applied} changes were applied. The same call with request_id={base!r} "
                "does the rest."
            )
            raise
        return _total(info.revision, replies)


def _checked(
    mutations: Iterable[pb.Mutation], info: GraphInfo, check_kinds: bool
) -> Iterator[pb.Mutation]:
    """Where every node has a kind, a key without one is a slip that would make a stray node."""
    prefixes = tuple(f"{kind}:" for kind in info.kinds)
    check_kinds = check_kinds and bool(prefixes) and sum(info.kinds.values()) == info.nodes
    for mutation in mutations:
        value = getattr(mutation, str(mutation.WhichOneof("change")))
        for key in (value,) if isinstance(value, str) else (value.source, value.target):
            if not 0 < len(key.encode()) <= 4096 or "\n" in key or "\r" in key or "\0" in key:
                raise InvalidArgument(
                    f"{key!r:.100} is not a key: 1 to 4,096 bytes, without line breaks or NUL"
                )
            if check_kinds and not key.startswith(prefixes):
                raise InvalidArgument(
                    f"the key {key!r:.100} has none of the graph's kinds; put one first, as in "
                    f"{prefixes[0] + key!r:.100}, or pass kinds=() to take keys as they are"
                )
        yield mutation


def _total(revision: int, replies: list[pb.WriteResponse]) -> Changes:
    counts = {
        field.name: sum(getattr(reply, field.name) for reply in replies)
        for field in fields(Changes)[2:]
    }
    repeated = bool(replies) and all(reply.repeated for reply in replies)
    return Changes(replies[-1].revision if replies else revision, repeated, **counts)


class Batch:
    """Up to 100,000 changes that apply together, or not at all, when the `with` block ends.

    Its methods are those of Graph. An exception in the block discards it.
    """

    changes: Changes
    """What it did, once the block has ended."""

    def __init__(self, writer: Writer, request_id: str | None, *, check_kinds: bool) -> None:
        self._writer = writer
        self._request_id = request_id
        self._check_kinds = check_kinds
        self._mutations: list[pb.Mutation] = []

    def add_edges(self, edges: Any, *, increment: bool = False) -> None:
        self._mutations += list(
            edge_mutations("add_to_edge" if increment else "set_edge", edges, {})
        )

    def remove_edges(self, edges: Any, *, decrement: bool = False) -> None:
        self._mutations += list(
            edge_mutations(
                "add_to_edge" if decrement else "remove_edge",
                edges,
                {"unweighted": not decrement},
                -1,
            )
        )

    def add_nodes(self, nodes: Key | Iterable[Key]) -> None:
        self._mutations += node_mutations("add_node", nodes)

    def remove_nodes(self, nodes: Key | Iterable[Key]) -> None:
        self._mutations += node_mutations("remove_node", nodes)

    def hide(self, nodes: Key | Iterable[Key]) -> None:
        self._mutations += node_mutations("hide_node", nodes)

    def unhide(self, nodes: Key | Iterable[Key]) -> None:
        self._mutations += node_mutations("unhide_node", nodes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        mutations, self._mutations = self._mutations, []
        if error_type is None:
            self.changes = self._writer.write(
                mutations, self._request_id, check_kinds=self._check_kinds, atomic=True
            )
