"""What every reader returns, and the helpers that they share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from snapgraph import _packed
from snapgraph._keys import chunks, key_bytes, pair_with_kinds, to_weight_array, to_weights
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
    numbers: Sequence[NDArray[Any]] = ()  # The same edges as columns, if the keys are integers.

    def import_batches(self) -> Iterator[pb.ImportGraphRequest.Edges]:
        """As batches(), but perhaps with numbers for keys, which only an import takes."""
        if not self.numbers:
            yield from self.batches()
            return
        for start in range(0, len(self.numbers[0]), SLICE):
            sources, targets, *weights = (column[start : start + SLICE] for column in self.numbers)
            batch = pb.ImportGraphRequest.Edges()
            _packed.extend(batch, "source_numbers", sources)
            _packed.extend(batch, "target_numbers", targets)
            if weights:
                _packed.extend(batch, "weights", to_weight_array(weights[0]))
            yield batch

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


def as_numbers(columns: Sequence[NDArray[Any]]) -> Sequence[NDArray[Any]]:
    """The sources, the targets and any weights, if they can be Source.numbers as they are."""
    keys_fit = all(
        np.can_cast(keys.dtype, np.int64) and keys.dtype.kind != "b" for keys in columns[:2]
    )
    weights_fit = all(each.dtype.kind in "iuf" and (each >= 0).all() for each in columns[2:])
    return columns if keys_fit and weights_fit else ()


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
