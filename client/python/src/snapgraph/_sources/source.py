"""What every reader returns, and the helpers that they share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from snapgraph._keys import chunks, key_bytes, pair_with_kinds, to_weights
from snapgraph._values import to_messages
from snapgraph.errors import InvalidArgument
from snapgraph.options import SourceOptions
from snapgraph.v1 import snapgraph_pb2 as pb

Edge: TypeAlias = tuple[Any, ...]
"""Two keys and a weight; in a timed source also milliseconds or None, and an event or ""."""
SLICE = 1 << 16  # The rows that are converted at a time.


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
    timed: bool = False
    event_weights: Mapping[str, float] = field(default_factory=dict)
    attributes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    empty_fields: Sequence[pb.Field] = ()
    notes: Sequence[str] = ()  # What was passed over, with the argument that would read it.
    skipped: dict[str, int] = field(default_factory=dict)  # By cause, once the edges are read.
    skipped_examples: list[str] = field(default_factory=list)

    def batches(self, most: int = 20_000) -> Iterator[pb.ImportGraphRequest.Edges]:
        room = 1 << 20
        if self.empty_fields:
            yield pb.ImportGraphRequest.Edges(empty_fields=self.empty_fields)
        for keys in chunks(self.hidden, most, key_bytes, room):
            yield pb.ImportGraphRequest.Edges(hidden=keys)
        for keys in chunks(self.nodes, most, key_bytes, room):
            yield pb.ImportGraphRequest.Edges(nodes=keys)
        described = (
            pb.NodeAttributes(node=node, fields=to_messages(values))
            for node, values in self.attributes.items()
        )
        for nodes in chunks(described, most, pb.NodeAttributes.ByteSize, room):
            yield pb.ImportGraphRequest.Edges(attributes=nodes)
        # Characters are counted, not bytes. At four bytes each, a batch still fits a message.
        for edges in chunks(self.edges, most, lambda edge: len(edge[0]) + len(edge[1]), room):
            sources, targets, weights, *stamps = zip(*edges, strict=True)
            times, events = stamps or ((None,), ())
            yield pb.ImportGraphRequest.Edges(
                sources=sources,
                targets=targets,
                weights=to_weights(weights),
                times=() if times[0] is None else times,
                events=events if any(events) else (),
                weights_are_final=self.is_export,
            )


def two_kinds(options: SourceOptions) -> tuple[str, ...]:
    kinds = options.get("kinds") or ()
    if not isinstance(kinds, tuple | list) or len(kinds) not in (0, 2):
        raise InvalidArgument('kinds takes two names, as in kinds=("user", "item"), or () for none')
    return tuple(kinds)


def with_kinds(edges: Iterable[Edge], kinds: Sequence[str]) -> Iterable[Edge]:
    if not kinds:
        return edges
    return (pair_with_kinds(kinds, edge[0], edge[1]) + edge[2:] for edge in edges)


def distinct(keys: list[str]) -> list[str]:
    seen: set[str] = set()
    for key in keys:
        if key in seen:
            raise InvalidArgument(
                f"two nodes would both have the key {key!r:.100}; relabel one of them"
            )
        seen.add(key)
    return keys
