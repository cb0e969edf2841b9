"""Changes to a stored graph."""

import uuid
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from itertools import zip_longest
from typing import Any, Self, TypeAlias, Unpack

from snapgraph import _imports, _sources
from snapgraph._key_text import Key, to_key
from snapgraph._keys import chunks, to_keys
from snapgraph._progress import Progress
from snapgraph._times import timestamp
from snapgraph._transport import Transport
from snapgraph._values import to_messages
from snapgraph.errors import ImportNote, InvalidArgument
from snapgraph.graph_data import GraphData
from snapgraph.options import SourceOptions
from snapgraph.results import Changes, GraphInfo
from snapgraph.v1 import snapgraph_pb2 as pb

Nodes: TypeAlias = Key | Iterable[Key]
NoKinds: TypeAlias = tuple[()] | None
"""() takes keys as they are, in a graph whose nodes all have kinds."""

_NEGLIGIBLE = 1e-20


def _mutation(change: str, value: Any) -> pb.Mutation:
    return pb.Mutation(**{change: value})


class Batch:
    """Up to 100,000 changes that apply together, or not at all, when the `with` block ends.

    Its methods are those of Graph. An exception in the block discards it. `kinds=()` on any of
    them holds for the whole batch.
    """

    changes: Changes
    """What it did, once the block has ended."""

    def __init__(
        self, transport: Transport, progress: Progress, graph: GraphInfo, request_id: Key | None
    ) -> None:
        self._transport = transport
        self._progress = progress
        self._graph = graph
        self._request_id = "" if request_id is None else to_key(request_id)
        self._mutations: list[pb.Mutation] = []
        self._allow_keys_without_kind = False
        self._skipped: Counter[str] = Counter()

    def add_edges(
        self, edges: Any, *, increment: bool = False, **options: Unpack[SourceOptions]
    ) -> Self:
        return self._add(
            self._edges("add_to_edge" if increment else "set_edge", 1, edges, options),
            options.get("kinds"),
        )

    def remove_edges(
        self, edges: Any, *, decrement: bool = False, **options: Unpack[SourceOptions]
    ) -> Self:
        if not decrement and not isinstance(edges, GraphData):
            options["unweighted"] = True
        return self._add(
            self._edges("add_to_edge" if decrement else "remove_edge", -1, edges, options),
            options.get("kinds"),
        )

    def add_nodes(self, nodes: Nodes, *, kinds: NoKinds = None) -> Self:
        return self._add(_nodes("add_node", nodes), kinds)

    def remove_nodes(self, nodes: Nodes, *, kinds: NoKinds = None) -> Self:
        return self._add(_nodes("remove_node", nodes), kinds)

    def hide(self, nodes: Nodes, *, kinds: NoKinds = None) -> Self:
        return self._add(_nodes("hide_node", nodes), kinds)

    def unhide(self, nodes: Nodes, *, kinds: NoKinds = None) -> Self:
        return self._add(_nodes("unhide_node", nodes), kinds)

    def set_attributes(self, node: Key, values: Mapping[str, Any]) -> Self:
        return self._add([_attributes("set_attributes", node, values)], None)

    def add_tags(self, node: Key, tags: Mapping[str, Any]) -> Self:
        return self._add([_attributes("add_tags", node, tags)], None)

    def remove_tags(self, node: Key, tags: Mapping[str, Any]) -> Self:
        return self._add([_attributes("remove_tags", node, tags)], None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        mutations, self._mutations = self._mutations, []
        if error_type is None:
            self.changes = self._send([mutations] if mutations else [])

    def send_in_parts(self) -> Changes:
        """Instead of the block's end: applies any number of changes, 10,000 at a time."""
        mutations, self._mutations = self._mutations, []
        parts = list(chunks(mutations, 10_000, pb.Mutation.ByteSize, 4 << 20))
        if len(parts) > 1:
            self._check_kinds(mutations)
        return self._send(parts)

    def _edges(
        self, change: str, sign: int, edges: Any, options: SourceOptions
    ) -> Iterator[pb.Mutation]:
        graph = self._graph
        read = _sources.read(edges, options, into=graph)
        parts = list(read.batches())
        self._skipped.update(read.skipped)
        for note in read.notes:
            warnings.warn(note, ImportNote, stacklevel=5)
        # Only a graph's first edges are checked. Later ones are too biased a sample.
        if sign > 0 and read.kinds_unknown and not graph.kinds and graph.edges == 0:
            _imports.check_numbering(self._transport, parts)
        for part in parts:
            if sign > 0:
                yield from _nodes("hide_node", part.hidden)
                yield from _nodes("add_node", part.nodes)
                yield from (_mutation("set_attributes", node) for node in part.attributes)
            for source, target, weight, time, events in zip_longest(
                part.sources, part.targets, part.weights, part.times, part.events
            ):
                edge = {"source": source, "target": target, "weight": sign * weight}
                if time is not None and sign > 0:
                    edge["time"] = timestamp(time)
                if events and not part.weights_are_final:
                    edge["event"] = events
                elif events and sign > 0:
                    # An export's weights have their events' in them, so the events come apart.
                    for event in events.split("+"):
                        yield _mutation(change, {**edge, "weight": _NEGLIGIBLE, "event": event})
                yield _mutation(change, edge)

    def _add(self, mutations: Iterable[pb.Mutation], kinds: Sequence[str] | None) -> Self:
        checked = list(mutations)
        for key in _keys(checked):
            _check_key(key)
        self._mutations += checked
        self._allow_keys_without_kind |= kinds is not None and len(kinds) == 0
        return self

    def _check_kinds(self, mutations: list[pb.Mutation]) -> None:
        """Checks all keys first, since the server would apply the parts before a bad one."""
        kinds = self._graph.kinds
        if self._allow_keys_without_kind or not kinds:
            return
        prefixes = tuple(f"{kind}:" for kind in kinds)
        all_have_kinds = sum(kinds.values()) == self._graph.nodes
        for key in _keys(mutations):
            if key in prefixes:
                raise InvalidArgument(
                    f"the key {key!r} has a kind and no id; put the id after the colon, or pass "
                    "kinds=() to take keys as they are"
                )
            if all_have_kinds and not key.startswith(prefixes):
                raise InvalidArgument(
                    f"the key {key!r:.100} has none of the graph's kinds; put one first, as in "
                    f"{prefixes[0] + key!r:.100}, or pass kinds=() to take keys as they are"
                )

    def _send(self, parts: list[list[pb.Mutation]]) -> Changes:
        """Each part has a request id, which makes its retries safe."""
        base = self._request_id or uuid.uuid4().hex
        requests = (
            pb.WriteRequest(
                graph=self._graph.name,
                mutations=part,
                request_id=f"{base}\n{number}" if number > 1 else base,
                allow_keys_without_kind=self._allow_keys_without_kind,
            )
            for number, part in enumerate(parts, 1)
        )
        replies: list[pb.WriteResponse] = []
        try:
            if len(parts) == 1:
                replies.append(self._transport.call("Write", next(requests), pb.WriteResponse))
            elif parts:
                with self._progress.bar("Writing", sum(map(len, parts)), " changes") as bar:
                    for reply in self._transport.exchange(
                        "StreamWrites", requests, pb.WriteResponse
                    ):
                        replies.append(reply)
                        bar.update(len(parts[len(replies) - 1]))
        except BaseException as error:
            applied = sum(map(len, parts[: len(replies)]))
            error.add_note(
                f"At least the first {applied} changes were applied. The same call with "
                f"request_id={base!r} does just the rest."
            )
            raise
        counts = {
            field.name: sum(getattr(reply, field.name) for reply in replies)
            for field in fields(Changes)[2:-1]
        }
        repeated = bool(replies) and all(reply.repeated for reply in replies)
        return Changes(
            replies[-1].revision if replies else self._graph.revision,
            repeated,
            **counts,
            skipped=dict(self._skipped),
        )


def _nodes(change: str, nodes: Nodes) -> list[pb.Mutation]:
    return [_mutation(change, key) for key in to_keys(nodes)]


def _attributes(change: str, node: Key, values: Mapping[str, Any]) -> pb.Mutation:
    return _mutation(change, pb.NodeAttributes(node=to_key(node), fields=to_messages(values)))


def _keys(mutations: Iterable[pb.Mutation]) -> Iterator[str]:
    for mutation in mutations:
        value = getattr(mutation, str(mutation.WhichOneof("change")))
        if isinstance(value, pb.Mutation.Edge):
            yield from (value.source, value.target)
        else:
            yield value if isinstance(value, str) else value.node


def _check_key(key: str) -> None:
    if not 0 < len(key.encode()) <= 4096 or "\n" in key or "\r" in key or "\0" in key:
        raise InvalidArgument(
            f"{key!r:.100} is not a key: 1 to 4,096 bytes, without line breaks or NUL"
        )
