"""A stored graph, and everything that can be asked of it."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Unpack

import numpy as np

from snapgraph import (
    _imports,
    feeds,
)
from snapgraph._graph.changes import Changing
from snapgraph._graph.ranking import Ranker
from snapgraph._graph.shape import Describer
from snapgraph._graph.vectors import Embedder
from snapgraph._key_text import Key, to_any_key
from snapgraph._keys import (
    asked_keys,
    to_keys,
)
from snapgraph._times import Length, to_duration
from snapgraph._values import Value
from snapgraph.cluster import Purge, end_lease
from snapgraph.errors import (
    Unavailable,
)
from snapgraph.feeds import Feed, FeedOptions
from snapgraph.graph_data import GraphData
from snapgraph.options import (
    FilterOptions,
    Names,
    fill,
    to_names,
)
from snapgraph.results import (
    GraphInfo,
    Neighbors,
    fields_of,
)
from snapgraph.v1 import snapgraph_pb2 as pb
from snapgraph.writes import Nodes


class Graph(Changing, Ranker, Embedder, Describer):
    """A name on a server, from Client.load(), create() or graph().

    It holds no data: each call reads the graph as it then is.
    """

    def configure(
        self,
        *,
        scale: float | None = None,
        half_life: Length | None = None,
        keep_for: Length | None = None,
        event_weights: Mapping[str, float] | None = None,
        seen_events: Iterable[str] | None = None,
        settings: Mapping[str, float] | None = None,
        reset_settings: bool = False,
        add_kinds: Names | None = None,
        drop_fields: Names | None = None,
        scored_fields: Names | None = None,
    ) -> GraphInfo:
        """Changes the given settings.

        `keep_for="forever"`, `seen_events=()` and `scored_fields=()` undo those three.
        """
        request = fill(
            pb.ConfigureGraphRequest,
            graph=self.name,
            scale=scale,
            half_life=to_duration(half_life),
            keep_for=to_duration("0s" if keep_for == "forever" else keep_for),
            event_types=_imports.event_types(event_weights),
            seen_events=None if seen_events is None else {"names": to_keys(seen_events)},
            settings=settings,
            reset_settings=reset_settings,
            add_kinds=add_kinds,
            drop_fields=drop_fields,
            scored_fields=None if scored_fields is None else {"names": to_names(scored_fields)},
        )
        return GraphInfo.of(self._transport.call("ConfigureGraph", request, pb.Graph))

    def drop(self) -> GraphInfo:
        """Deletes the graph, and returns it as it last was."""
        request = pb.DropGraphRequest(graph=self.name)
        return GraphInfo.of(self._transport.call("DropGraph", request, pb.Graph))

    def purge(self, *, unpin: bool = False) -> Purge:
        """Returns once no file of a server holds anything that was removed from the graph.

        It waits for the leases of all graphs, or with `unpin` ends them.
        """
        request = pb.PurgeGraphRequest(graph=self.name, unpin=unpin)
        return Purge.of(self._transport.call("PurgeGraph", request, pb.PurgeGraphResponse))

    @contextlib.contextmanager
    def pin(self, *, idle: Length | None = None) -> Iterator["Graph"]:
        """For a `with` block: the graph as it is now, to read on any server while writes go on.

        The servers let go of it if it is not read for `idle`, by default 10 minutes.
        """
        request = fill(pb.PinGraphRequest, graph=self.name, idle=to_duration(idle))
        lease = self._transport.call("PinGraph", request, pb.Lease)
        try:
            yield Graph(self._transport, self._progress, lease.graph)
        finally:
            with contextlib.suppress(Unavailable):  # It runs out by itself.
                end_lease(self._transport, lease.id)

    def attach(self, topic: str, **options: Unpack[FeedOptions]) -> Feed:
        """Has the graph follow a Kafka topic of JSON events, or changes how it does."""
        return feeds.attach(self._transport, self.name, topic, options)

    def detach(self, topic: str) -> None:
        request = pb.DetachFeedRequest(graph=self.name, topic=topic)
        self._transport.call("DetachFeed", request, pb.DetachFeedResponse)

    def feeds(self) -> list[Feed]:
        request = pb.ListFeedsRequest(graph=self.name)
        return [
            Feed.of(feed)
            for feed in self._transport.call("ListFeeds", request, pb.ListFeedsResponse).feeds
        ]

    def export(self) -> GraphData:
        """Fetches one revision of the whole graph."""

        def gather(parts: Iterator[pb.ExportGraphResponse]) -> GraphData:
            first = next(parts)
            whole = first.edges
            with self._progress.bar(f"Exporting {self.name}", first.graph.edges, " edges") as bar:
                for part in parts:
                    whole.MergeFrom(part.edges)
                    bar.update(len(part.edges.sources))
            return GraphData.of(first.graph, whole)

        return self._transport.stream(
            "ExportGraph", pb.ExportGraphRequest(graph=self.name), pb.ExportGraphResponse, gather
        )

    def attributes(
        self,
        nodes: Nodes | None = None,
        *,
        fields: Names | None = None,
        search: str | None = None,
        top: int | None = None,
        **options: Unpack[FilterOptions],
    ) -> dict[str, dict[str, Value]]:
        """The attributes of these nodes, or of all that the filter passes, by key.

        `search` has words that the key or a field must contain. `top` keeps the nodes with the most
        edges.
        """
        keys = None if nodes is None else asked_keys(self._asked(nodes))
        request = fill(
            pb.ListNodesRequest,
            options,
            graph=self.name,
            nodes=keys,
            fields=fields,
            search=search,
            top=top,
        )

        def gather(parts: Iterator[pb.ListNodesResponse]) -> dict[str, dict[str, Value]]:
            return fields_of(node for part in parts for node in part.nodes)

        return (
            {}
            if keys == []
            else self._transport.stream("ListNodes", request, pb.ListNodesResponse, gather)
        )

    def neighbors(
        self, node: Key, *, incoming: bool = False, dismissed: bool = False, latest: bool = False
    ) -> Neighbors:
        request = pb.ListNeighborsRequest(
            graph=self.name,
            node=to_any_key(node),
            incoming=incoming,
            dismissed=dismissed,
            latest=latest,
            page_size=10_000,
        )
        pages = list(self._transport.pages("ListNeighbors", request, pb.ListNeighborsResponse))
        edges = [edge for page in pages for edge in page.neighbors]
        weights = np.array([edge.weight for edge in edges], np.float64)
        times = [edge.time.ToMilliseconds() for edge in edges if edge.HasField("time")]
        return Neighbors(
            [edge.node for edge in edges],
            weights,
            pages[-1].revision,
            pages[-1].hidden,
            np.array(times, "datetime64[ms]"),
            [list(edge.events) for edge in edges],
        )
