"""What a cluster says of itself, and the revisions that it holds."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from snapgraph._transport import Transport
from snapgraph.options import choice_of
from snapgraph.results import time_of
from snapgraph.v1 import snapgraph_pb2 as pb


@dataclass(frozen=True)
class Member:
    name: str
    state: str
    """One of ready, behind, unreachable and stopped."""
    position: int
    version: str
    error: str
    heard: datetime | None

    @classmethod
    def of(cls, reply: pb.Cluster.Member) -> Self:
        return cls(
            reply.name,
            choice_of(reply, "state"),
            reply.position,
            reply.version,
            reply.error,
            time_of(reply, "heartbeat_time"),
        )


@dataclass(frozen=True)
class Purge:
    """What may still hold purged data. It is empty for a server that runs alone."""

    purged_servers: list[str]
    pending_servers: list[str]
    """They could not be reached. Each purges when it returns."""
    log: range
    """The positions of the log that may hold the data."""
    backup: int | None
    """The one that was made so that the log could be trimmed."""

    @classmethod
    def of(cls, reply: pb.PurgeGraphResponse) -> Self:
        log = range(reply.log_start, reply.log_end + 1) if reply.log_start else range(0)
        return cls(
            list(reply.purged_servers), list(reply.pending_servers), log, reply.backup or None
        )


@dataclass(frozen=True)
class Lease:
    id: int
    graph: str
    """The name that the pinned revision is read by, such as shop@57."""
    revision: int


def list_leases(transport: Transport) -> list[Lease]:
    reply = transport.call("ListLeases", pb.ListLeasesRequest(), pb.ListLeasesResponse)
    return [Lease(lease.id, lease.graph, lease.revision) for lease in reply.leases]


def end_lease(transport: Transport, lease: int) -> None:
    transport.call("UnpinGraph", pb.UnpinGraphRequest(id=lease), pb.UnpinGraphResponse)
