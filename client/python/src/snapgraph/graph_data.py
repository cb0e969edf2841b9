"""A whole graph on the client's side."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, compress
from typing import Any, Self

import numpy as np

from snapgraph._values import Value
from snapgraph.results import Floats, GraphInfo, Times, fields_of
from snapgraph.v1 import snapgraph_pb2 as pb


@dataclass(frozen=True, eq=False)
class GraphData:
    """One revision of a graph, with each edge once. Client.load() makes the same graph of it."""

    info: GraphInfo
    sources: list[str] = field(repr=False)
    targets: list[str] = field(repr=False)
    weights: Floats = field(repr=False)
    isolated: list[str] = field(repr=False)
    """The nodes without edges that are not hidden."""
    hidden: list[str] = field(repr=False)
    times: Times = field(repr=False, default_factory=lambda: np.array([], "datetime64[ms]"))
    """In a timed graph, each edge's latest, in UTC."""
    events: list[str] = field(repr=False, default_factory=list)
    """In a timed graph, each edge's event types, joined by "+"."""
    dismissals: list[tuple[str, str, np.datetime64, str]] = field(repr=False, default_factory=list)
    """The pairs with an event of a negative type, each with its time and events."""
    attributes: dict[str, dict[str, Value]] = field(repr=False, default_factory=dict)
    """Of the nodes that have any."""

    @classmethod
    def of(cls, graph: pb.Graph, whole: pb.ImportGraphRequest.Edges) -> Self:
        info = GraphInfo.of(graph)
        sources, targets = whole.sources[:], whole.targets[:]
        weights = np.array(whole.weights[:], np.float32)
        times, events = np.array(whole.times[:], "datetime64[ms]"), whole.events[:]
        events = events or [""] * len(times)  # A graph without event types sends none.
        dismissals = []
        if info.dismissals:
            negative = {name for name, weight in info.event_weights.items() if weight < 0}
            kept = np.array([negative.isdisjoint(names.split("+")) for names in events])
            dismissals = list(compress(zip(sources, targets, times, events, strict=True), ~kept))
            sources, targets, events = (
                list(compress(column, kept)) for column in (sources, targets, events)
            )
            weights, times = weights[kept], times[kept]
        isolated, hidden, attributes = whole.nodes[:], whole.hidden[:], fields_of(whole.attributes)
        if attributes:
            known = {*whole.sources, *whole.targets, *hidden}
            isolated += [node for node in attributes if node not in known]
        return cls(
            info, sources, targets, weights, isolated, hidden, times, events, dismissals, attributes
        )

    def nodes(self) -> list[str]:
        """Every node, sorted."""
        return sorted(set(chain(self.sources, self.targets, self.isolated, self.hidden)))

    def edges(self) -> Iterator[tuple[str, str, float]]:
        return zip(self.sources, self.targets, self.weights.tolist(), strict=True)

    def to_pandas(self) -> Any:
        """A DataFrame of the edges, without the dismissals; its weights include the events'.

        If undirected, the sources are of the first kind.
        """
        import pandas

        frame = pandas.DataFrame(
            {"source": self.sources, "target": self.targets, "weight": self.weights}
        )
        if self.info.timed:
            frame["time"] = pandas.to_datetime(self.times, utc=True)
        if self.info.event_weights:
            frame["events"] = self.events
        if self.info.kinds and not self.info.directed and len(frame) > 0:
            turned = frame["target"].str.startswith(f"{next(iter(self.info.kinds))}:")
            frame.loc[turned, ["source", "target"]] = frame.loc[
                turned, ["target", "source"]
            ].to_numpy()
        return frame

    def to_networkx(self) -> Any:
        import networkx

        graph = networkx.DiGraph() if self.info.directed else networkx.Graph()
        graph.add_nodes_from((node, self.attributes.get(node, {})) for node in self.nodes())
        graph.add_weighted_edges_from(self.edges())
        return graph

    def to_scipy(self) -> Any:
        """The sparse adjacency matrix, in the order of nodes(); symmetric if undirected."""
        from scipy import sparse

        index = {node: i for i, node in enumerate(self.nodes())}
        rows, columns = (
            np.array([index[node] for node in ends], np.int64)
            for ends in (self.sources, self.targets)
        )
        matrix = sparse.csr_array((self.weights, (rows, columns)), shape=(len(index), len(index)))
        return matrix if self.info.directed else matrix.maximum(matrix.T)
