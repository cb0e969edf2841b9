"""Signatures of graphs, and the distances between them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from snapgraph.options import choice_of, fill
from snapgraph.results import Doubles, frame_of, time_of
from snapgraph.v1 import snapgraph_pb2 as pb


@dataclass(frozen=True, eq=False)
class Signature:
    """The truth is within two errors of each value about 95% of the time, or more."""

    descriptor: str
    method: str
    times: Doubles = field(repr=False)
    values: Doubles = field(repr=False)
    errors: Doubles = field(repr=False)
    revision: int
    sampled_nodes: int
    probes: int
    steps: int
    missed_tolerance: bool
    cached: bool
    computed: datetime | None
    points: int = 0
    """If it is of a point cloud."""
    sampling_errors: Doubles = field(repr=False, default_factory=lambda: np.empty(0))
    """For a point cloud, how much each value varies among samples of its distribution."""

    @classmethod
    def of(cls, reply: pb.Signature, shared_times: Doubles | None = None) -> Self:
        return cls(
            choice_of(reply, "descriptor_type"),
            choice_of(reply, "method"),
            np.array(reply.times[:], np.float64) if shared_times is None else shared_times,
            np.array(reply.values[:], np.float64),
            np.array(reply.errors[:], np.float64),
            reply.revision,
            reply.sampled_nodes,
            reply.probes,
            reply.steps,
            reply.missed_tolerance,
            reply.cached,
            time_of(reply, "create_time"),
            reply.points,
            np.array(reply.sampling_errors[:], np.float64),
        )

    def __len__(self) -> int:
        return len(self.values)

    def to_pandas(self) -> Any:
        """Each value with its error, indexed by time if it has times."""
        columns = {"value": self.values, "error": self.errors}
        if not self.times.size:
            return frame_of(columns)
        return frame_of(columns, index=self.times).rename_axis("time")

    def message(self) -> pb.Signature:
        return fill(
            pb.Signature,
            descriptor=self.descriptor,
            times=self.times,
            values=self.values,
            errors=self.errors,
            revision=self.revision,
            points=self.points,
            sampling_errors=self.sampling_errors,
        )


class Signatures(list[Signature]):
    """The signatures of a collection, in its order."""

    nodes: list[str] | None = None
    """For ego networks, their centres."""

    def __getitem__(self, place: Any) -> Any:
        found = super().__getitem__(place)
        return Signatures(found) if isinstance(place, slice) else found

    @property
    def values(self) -> Doubles:
        """A row for each graph, as scikit-learn takes features."""
        return np.array([signature.values for signature in self], np.float64)

    def by_node(self) -> dict[str, Signature]:
        if self.nodes is None:
            raise TypeError("only the signatures of ego networks have nodes")
        return dict(zip(self.nodes, self, strict=True))

    def distances(self) -> Doubles:
        """The Euclidean distance between every two."""
        from scipy.spatial.distance import pdist, squareform

        return np.asarray(squareform(pdist(self.values))) if self else np.empty((0, 0))

    def to_pandas(self) -> Any:
        """A row for each graph, and a column for each time."""
        times = self[0].times if self and self[0].times.size else None
        return frame_of(self.values, index=self.nodes, columns=times)

    def add(self, replies: Sequence[pb.Signature], times: Sequence[float]) -> None:
        shared = np.array(times[:], np.float64)
        self.extend(Signature.of(reply, shared) for reply in replies)


@dataclass(frozen=True)
class Comparison:
    distance: float
    error: float
    """The most that the distance moves if every value is off by its error."""
    first: Signature
    second: Signature
    interval: tuple[float, float] | None = None
    """For two point clouds of about equal size: the distance between their distributions is within
    it about 95% of the time. If it starts at 0, they may be samples of one distribution."""

    @classmethod
    def of(cls, reply: pb.CompareGraphsResponse) -> Self:
        return cls(
            reply.distance, reply.error, Signature.of(reply.first), Signature.of(reply.second)
        )


@dataclass(frozen=True)
class GraphDistance:
    graph: str
    revision: int
    distance: float
    error: float
    computed: datetime | None

    @classmethod
    def of(cls, reply: pb.GraphDistance) -> Self:
        return cls(
            reply.graph, reply.revision, reply.distance, reply.error, time_of(reply, "create_time")
        )


@dataclass(frozen=True)
class NearestGraphs:
    graphs: list[GraphDistance]
    """Nearest first."""
    skipped: dict[str, str]
    """Graphs that could not be compared, and why."""
    revision: int

    @classmethod
    def of(cls, reply: pb.FindNearestGraphsResponse) -> Self:
        skipped = {entry.graph: entry.reason for entry in reply.skipped}
        return cls([GraphDistance.of(graph) for graph in reply.graphs], skipped, reply.revision)

    def __len__(self) -> int:
        return len(self.graphs)

    def to_pandas(self) -> Any:
        return frame_of(self.graphs, columns=[each.name for each in fields(GraphDistance)])


@dataclass(frozen=True, eq=False)
class DriftSeries:
    """An entry for each signature of a series but the first, oldest first."""

    revisions: NDArray[np.uint64]
    """0 where the signature is not of a stored graph."""
    distances: Doubles
    """From the signature before."""
    errors: Doubles
    from_first: Doubles
    anomalies: Doubles
    """By how many robust standard deviations the step exceeds the median step."""

    UNUSUAL = 3.5

    @classmethod
    def of(cls, steps: Sequence[pb.DriftStep]) -> Self:
        names = ("distance", "error", "from_first", "anomaly")
        return cls(
            np.array([step.revision for step in steps], np.uint64),
            *(np.array([getattr(step, name) for step in steps], np.float64) for name in names),
        )

    def __len__(self) -> int:
        return len(self.distances)

    def to_pandas(self) -> Any:
        """Indexed by step, from 1."""
        columns = {
            "revision": self.revisions,
            "distance": self.distances,
            "error": self.errors,
            "from_first": self.from_first,
            "anomaly": self.anomalies,
        }
        return frame_of(columns, index=range(1, len(self) + 1)).rename_axis("step")
