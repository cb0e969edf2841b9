"""What calls return. The .proto files document each field of the same name."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, Self, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from snapgraph._key_text import Key, to_any_key
from snapgraph._values import Value, from_messages
from snapgraph.options import choice_of
from snapgraph.v1 import snapgraph_pb2 as pb

Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]
Times: TypeAlias = NDArray[np.datetime64]


def time_of(message: Any, name: str) -> datetime | None:
    return (
        getattr(message, name).ToDatetime().replace(tzinfo=UTC) if message.HasField(name) else None
    )


def frame_of(*arguments: Any, **options: Any) -> Any:
    import pandas

    return pandas.DataFrame(*arguments, **options)


class ByNode:
    """A result with an entry for each of its nodes."""

    nodes: list[str]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {node: place for place, node in enumerate(self.nodes)}

    def _place(self, node: Key) -> int:
        return self._places[to_any_key(node)]

    def _frame(self, columns: Any) -> Any:
        return frame_of(columns, index=self.nodes).rename_axis("node")

    def __len__(self) -> int:
        return len(self.nodes)

    def __contains__(self, node: Key) -> bool:
        return to_any_key(node) in self._places


def fields_of(messages: Iterable[Any]) -> dict[str, dict[str, Value]]:
    return {message.node: from_messages(message.fields) for message in messages}


def length_of(message: Any, name: str) -> timedelta | None:
    return getattr(message, name).ToTimedelta() if message.HasField(name) else None


@dataclass(frozen=True)
class Field:
    type: str
    """tags, number, flag or text."""
    nodes: int
    bytes: int

    @classmethod
    def by_name(cls, fields: Iterable[pb.Field]) -> dict[str, Self]:
        return {each.name: cls(choice_of(each, "type"), each.nodes, each.bytes) for each in fields}


@dataclass(frozen=True)
class AttributeSummary:
    """What Graph.load_attributes() understood."""

    revision: int
    rows: int
    nodes: int
    nodes_added: int
    key: str
    fields: dict[str, Field]
    notes: list[str]


@dataclass(frozen=True)
class GraphInfo:
    name: str
    revision: int
    nodes: int
    edges: int
    directed: bool
    weighted: bool
    kinds: dict[str, int]
    """The nodes of each declared kind."""
    hidden: int
    scale: float | None
    structure_revision: int = 0
    """The last revision that changed nodes or edges."""
    timed: bool = False
    latest_time: datetime | None = None
    event_weights: dict[str, float] = field(default_factory=dict)
    event_weights_declared: bool = False
    dismissals: int = 0
    half_life: timedelta | None = None
    keep_for: timedelta | None = None
    seen_events: list[str] = field(default_factory=list)
    settings: dict[str, float] = field(default_factory=dict)
    item_kind: str = ""
    fields: dict[str, Field] = field(default_factory=dict)
    scored_fields: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, graph: pb.Graph) -> Self:
        kinds = {kind.name: kind.nodes for kind in graph.kinds}
        scale = graph.scale if graph.HasField("scale") else None
        return cls(
            graph.name,
            graph.revision,
            graph.nodes,
            graph.edges,
            graph.directed,
            graph.weighted,
            kinds,
            graph.hidden,
            scale,
            graph.structure_revision,
            graph.timed,
            time_of(graph, "latest_time"),
            {event.name: event.weight for event in graph.event_types},
            graph.event_types_declared,
            graph.dismissals,
            length_of(graph, "half_life"),
            length_of(graph, "keep_for"),
            list(graph.seen_events),
            dict(sorted(graph.settings.items())),
            graph.item_kind,
            Field.by_name(graph.fields),
            list(graph.scored_fields),
        )


@dataclass(frozen=True)
class ImportSummary:
    """What an import understood. It prints as a sentence."""

    graph: GraphInfo
    format: str
    layout: str
    rows: int
    repeats: int
    zero_weights: int
    self_loops: int
    notes: list[str]
    skipped: dict[str, int] = field(default_factory=dict)
    """With skip_bad_rows, the rows that were passed over for each cause."""
    skipped_examples: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        direction = "directed" if self.graph.directed else "undirected"
        return (
            f"{self.graph.name}: read as {self.format} ({self.layout}); rows {self.rows}, nodes "
            f"{self.graph.nodes}, "
            f"{direction} edges {self.graph.edges}, repeats merged {self.repeats}, zero weights "
            f"{self.zero_weights}, self-loops {self.self_loops}"
        ) + "".join(f", skipped for {cause} {rows}" for cause, rows in self.skipped.items())


@dataclass(frozen=True)
class Backup:
    id: int
    taken: datetime | None
    """None if it is too damaged to tell."""
    bytes: int
    revisions: dict[str, int]
    """Of its graphs, where it was verified."""

    @classmethod
    def of(cls, reply: pb.Backup) -> Self:
        return cls(
            reply.id,
            time_of(reply, "create_time"),
            reply.bytes,
            {graph.name: graph.revision for graph in reply.graphs},
        )


@dataclass(frozen=True)
class Changes:
    """What a write did."""

    revision: int
    repeated: bool
    """Whether an earlier call with this request id had done all of it."""
    nodes_added: int
    nodes_removed: int
    nodes_changed: int
    edges_added: int
    edges_removed: int
    edges_changed: int
    skipped: dict[str, int] = field(default_factory=dict)
    """With skip_bad_rows, the rows that were passed over for each cause."""


@dataclass(frozen=True, eq=False)
class Scored(ByNode):
    """Nodes with a number each. It iterates as (node, score), so dict() takes it.

    An integer in brackets is a place, and text is a key. score() takes any node.
    """

    nodes: list[str]
    scores: Doubles
    revision: int
    fields: dict[str, dict[str, Value]] = field(default_factory=dict, kw_only=True)
    """If any were asked for, those of each node."""

    def __iter__(self) -> Iterator[tuple[str, float]]:
        return zip(self.nodes, self.scores.tolist(), strict=True)

    def __contains__(self, entry: Any) -> bool:
        return super().__contains__(entry) or entry in iter(self)

    @overload
    def __getitem__(self, place: str) -> float: ...
    @overload
    def __getitem__(self, place: int) -> tuple[str, float]: ...
    @overload
    def __getitem__(self, place: slice) -> list[tuple[str, float]]: ...
    def __getitem__(self, place: Any) -> Any:
        return self.score(place) if isinstance(place, str | tuple) else list(self)[place]

    def score(self, node: Key) -> float:
        """Raises KeyError if the node is not listed."""
        return float(self.scores[self._place(node)])

    def to_pandas(self) -> Any:
        """Indexed by node, with the score and any fields."""
        fields = self._frame([self.fields.get(node, {}) for node in self.nodes])
        return self._frame({"score": self.scores}).join(fields, rsuffix="_field")


@dataclass(frozen=True, eq=False)
class Similar(Scored):
    """The scores are cosines, best first."""

    approximate: bool
    """Whether a nearer node may have been missed."""


@dataclass(frozen=True, eq=False)
class Community(Scored):
    """The seeds, and then the others by falling PageRank over their edges' weight."""

    conductance: float
    """The share of its nodes' edge weight that leaves it."""
    unknown_seeds: list[str]


@dataclass(frozen=True, eq=False)
class Neighbors(Scored):
    """The scores are the edges' weights."""

    hidden: bool
    """Whether the node that was asked about is hidden."""
    times: Times
    """In a timed graph, each edge's latest, in UTC."""
    events: list[list[str]]


@dataclass(frozen=True, eq=False)
class Ranking(Scored):
    """Best first."""

    error: float
    unknown_seeds: list[str]
    note: str
    """Why the walk found nothing, if so."""


@dataclass(frozen=True, eq=False)
class Recommendation(Ranking):
    reasons: dict[str, list[tuple[str, float]]]
    """For each result, the seen nodes that added most to its score, if asked for."""
    found: bool
    fallback: bool
    truncated: bool
    reasons_truncated: bool
    unknown_candidates: list[str]
    unknown_excluded: list[str]
    """The first 10."""
    unknown_excluded_count: int
    epsilon: float
    work: int
    method: str
    filled: list[str]
    """The results that are merely popular."""
    new: list[str]
    """The results that new_share gave their places."""
    tag_reasons: dict[str, list[tuple[str, str, float]]]
    """The reasons that are tags, each as its field, the tag and its part of the score."""

    @classmethod
    def from_reply(cls, reply: pb.Recommendation, revision: int, *, with_fields: bool) -> Self:
        results = reply.results
        explained = [result for result in results if result.reasons]
        return cls(
            [result.node for result in results],
            np.array([result.score for result in results], np.float64),
            revision,
            reply.error,
            list(reply.unknown_seeds),
            reply.note,
            {
                result.node: [(seen.node, seen.score) for seen in result.reasons if not seen.tag]
                for result in explained
            },
            reply.found,
            reply.fallback,
            reply.truncated,
            reply.reasons_truncated,
            list(reply.unknown_candidates),
            list(reply.unknown_excluded),
            reply.unknown_excluded_count,
            reply.epsilon,
            reply.work,
            choice_of(reply, "method"),
            [result.node for result in results if result.fallback],
            [result.node for result in results if result.is_new],
            {
                result.node: tags
                for result in explained
                if (tags := [(by.tag_field, by.tag, by.score) for by in result.reasons if by.tag])
            },
            fields=fields_of(results) if with_fields else {},
        )


@dataclass(frozen=True)
class ModelInfo:
    graph: str
    name: str
    method: str
    revision: int
    nodes: int
    dim: int
    clusters: int
    parameters: dict[str, str]
    metrics: dict[str, float]
    published: datetime | None
    indexed: bool = False

    @classmethod
    def of(cls, model: pb.Model) -> Self:
        return cls(
            model.graph,
            model.name,
            model.method,
            model.revision,
            model.nodes,
            model.dim,
            model.clusters,
            dict(sorted(model.parameters.items())),
            dict(sorted(model.metrics.items())),
            time_of(model, "create_time"),
            model.indexed,
        )


@dataclass(frozen=True)
class FeatureSummary:
    nodes: int
    nodes_without: int
    features: int
    values: int
    unknown: int
    """The rows that were passed over, since the graph lacks their nodes."""
