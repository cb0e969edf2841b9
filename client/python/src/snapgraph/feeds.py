"""Kafka topics of JSON events that a graph follows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, TypedDict

from snapgraph import _imports, _sources
from snapgraph._transport import Transport
from snapgraph.errors import InvalidArgument
from snapgraph.options import fill
from snapgraph.v1 import snapgraph_pb2 as pb


class FeedOptions(TypedDict, total=False):
    """As for a file, with JSON keys for columns; see docs/feeds.md."""

    columns: Sequence[str]
    kinds: Sequence[str] | None
    unweighted: bool
    time: str
    event: str
    event_weights: Mapping[str, float]
    dates: Literal["dmy", "mdy"]
    duplicates: Literal["max", "sum"]
    start: Literal["earliest", "latest"]


@dataclass(frozen=True)
class Feed:
    topic: str
    layout: str
    offsets: list[int]
    events: int
    skipped: dict[str, int]
    bad_events: list[tuple[int, int, str]]
    """The last ten, each as its partition, its offset and what is wrong with it."""
    lag: int | None
    stopped: bool
    error: str

    @classmethod
    def of(cls, reply: pb.Feed) -> Self:
        return cls(
            reply.topic,
            reply.layout,
            list(reply.offsets),
            reply.events,
            dict(sorted(reply.skipped.items())),
            [(event.partition, event.offset, event.problem) for event in reply.bad_events],
            reply.lag if reply.HasField("lag") else None,
            reply.stopped,
            reply.error,
        )


def attach(transport: Transport, graph: str, topic: str, options: FeedOptions) -> Feed:
    fields: dict[str, Any] = dict(options)
    kinds = fields.pop("kinds", None)
    if isinstance(fields.get("columns"), str):
        raise InvalidArgument("columns takes a source, a target and perhaps a weight")
    event_types = _imports.event_types(fields.pop("event_weights", None))
    request = fill(
        pb.AttachFeedRequest,
        fields,
        graph=graph,
        topic=topic,
        kinds=_sources.two_kinds({"kinds": kinds}),
        no_kinds=kinds is not None and not kinds,
        event_types=event_types,
    )
    try:
        return Feed.of(transport.call("AttachFeed", request, pb.Feed))
    except InvalidArgument as error:
        raise InvalidArgument(_imports.in_python_words(str(error))) from None
