"""The connection to a server."""

import logging
import sys
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, Self, Unpack

from snapgraph import _imports, _inline
from snapgraph._channel import Endpoint, File
from snapgraph._private_server import PrivateServer, PrivateTransport
from snapgraph._progress import Progress
from snapgraph._session import Session
from snapgraph._transport import Transport
from snapgraph.cluster import Lease, Member, end_lease, list_leases
from snapgraph.errors import AlreadyExists, ImportNote, InvalidArgument
from snapgraph.graph import Graph
from snapgraph.jobs import Job, JobInfo
from snapgraph.options import Duplicates, Metric, SignatureOptions, SourceOptions, fill
from snapgraph.results import Backup, GraphInfo, ImportSummary
from snapgraph.signatures import Comparison, DriftSeries, Signature, Signatures
from snapgraph.v1 import snapgraph_pb2 as pb

Search = Literal["auto", "exact", "approximate"]


class Client:
    """A connection to a server, or to several. Threads may share it.

    It and its graphs can be pickled. A pickle has no token, but does have `token_file`'s path.

    `timeout` is each call's deadline, in seconds. While no server answers, or it is busy, a call is
    tried again for `patience` seconds, where that is safe: by default 5, or 30 in a cluster.
    `progress` shows bars and each import's summary on standard error; by default, in a terminal or
    a notebook.

    In a cluster, a read sees all that was acknowledged before it. It is quicker with `session`, and
    then sees at least what this client has written or read, and another's `position`. With
    `max_lag` it also sees all that is so many seconds old.

    The other arguments are the command line's. Each that is left out comes from the environment, as
    in SNAPGRAPH_SERVER and SNAPGRAPH_CA_FILE. Calls take turns among the servers of an address.
    """

    def __init__(
        self,
        address: str | None = None,
        *,
        timeout: float | None = None,
        patience: float | None = None,
        progress: bool | None = None,
        token: str | None = None,
        token_file: File = None,
        tls: bool | None = None,
        ca_file: File = None,
        cert_file: File = None,
        key_file: File = None,
        plaintext: bool | None = None,
        session: bool = False,
        position: int = 0,
        max_lag: float | None = None,
    ) -> None:
        endpoint = Endpoint(
            address, token, token_file, tls, ca_file, cert_file, key_file, plaintext
        )
        self._transport = Transport(
            endpoint,
            timeout,
            patience,
            Session(follows_position=session, position=position, max_lag=max_lag),
        )
        self._progress = Progress(progress)

    def __repr__(self) -> str:
        return f"Client({self._transport.address!r})"

    @property
    def position(self) -> int:
        """The highest position of a cluster's log that it has seen. Setting it only raises it."""
        return self._transport.session.position

    @position.setter
    def position(self, position: int) -> None:
        self._transport.session.advance(position)

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def load(
        self,
        name: str,
        source: Any,
        *,
        replace: bool = False,
        force: bool = False,
        duplicates: Duplicates | None = None,
        scale: float | None = None,
        **options: Unpack[SourceOptions],
    ) -> Graph:
        """Creates or replaces a graph, whole or not at all.

        `source` is a file's path, a list of paths or an open file; tuples of a source, a target and
        perhaps a weight, a time and an event; a pandas DataFrame; a NetworkX graph; a SciPy sparse
        matrix; or what Graph.export() returned. Where it could mean two things, InvalidArgument
        names the argument that decides. `force` replaces even a graph that changes during the
        import. A pair that is listed twice keeps its largest weight and its latest time.
        """
        header = fill(
            pb.ImportGraphRequest.Header,
            graph=name,
            replace=replace,
            force=force,
            duplicates=duplicates,
            scale=scale,
        )
        try:
            summary = _imports.run(self._transport, self._progress, header, source, options)
        except AlreadyExists as error:
            raise AlreadyExists(f"{error} (replace=True)") from None
        logging.getLogger("snapgraph").info("%s", summary)
        if self._progress.shown:
            print(summary, file=sys.stderr)
        for note in summary.notes:
            warnings.warn(note, ImportNote, stacklevel=2)
        return Graph(self._transport, self._progress, name, summary)

    def dry_run(
        self, source: Any, *, duplicates: Duplicates | None = None, **options: Unpack[SourceOptions]
    ) -> ImportSummary:
        """What load() would understand of the source. Nothing is kept."""
        header = fill(
            pb.ImportGraphRequest.Header, graph="dry-run", dry_run=True, duplicates=duplicates
        )
        return _imports.run(self._transport, self._progress, header, source, options)

    def create(
        self,
        name: str,
        *,
        directed: bool = False,
        kinds: Sequence[str] = (),
        scale: float | None = None,
    ) -> Graph:
        """Creates a graph without nodes."""
        if isinstance(kinds, str | set):
            raise TypeError('kinds is a list of names, as in kinds=("user", "item")')
        request = fill(
            pb.CreateGraphRequest, graph=name, directed=directed, kinds=kinds, scale=scale
        )
        self._transport.call("CreateGraph", request, pb.Graph)
        return self.graph(name)

    def graph(self, name: str) -> Graph:
        """A handle on a stored graph. It makes no call."""
        return Graph(self._transport, self._progress, name)

    def graphs(self) -> list[GraphInfo]:
        pages = self._transport.pages("ListGraphs", pb.ListGraphsRequest(), pb.ListGraphsResponse)
        return [GraphInfo.of(graph) for page in pages for graph in page.graphs]

    def job(self, job_id: int) -> Job[Any]:
        return Job(self._transport, self._progress, job_id)

    def jobs(self) -> list[JobInfo]:
        """The last 1,000, newest first."""
        pages = self._transport.pages("ListJobs", pb.ListJobsRequest(), pb.ListJobsResponse)
        return [JobInfo.of(job) for page in pages for job in page.jobs]

    def backup(self, *, keep: int | None = None) -> Backup:
        """Backs up the whole store, and verifies the copy. Then only the newest `keep` are kept."""
        return Backup.of(
            self._transport.call("CreateBackup", fill(pb.CreateBackupRequest, keep=keep), pb.Backup)
        )

    def backups(self) -> list[Backup]:
        """Newest first."""
        pages = self._transport.pages(
            "ListBackups", pb.ListBackupsRequest(), pb.ListBackupsResponse
        )
        return [Backup.of(backup) for page in pages for backup in page.backups]

    def verify_backup(self, backup_id: int | None = None) -> Backup:
        """By default the newest. Raises DataLoss if it is damaged."""
        return Backup.of(
            self._transport.call(
                "VerifyBackup", fill(pb.VerifyBackupRequest, id=backup_id), pb.Backup
            )
        )

    def delete_backup(self, backup_id: int) -> None:
        self._transport.call(
            "DeleteBackup", fill(pb.DeleteBackupRequest, id=backup_id), pb.DeleteBackupResponse
        )

    def pins(self) -> list[Lease]:
        """The leases that Graph.pin() has taken, in any program."""
        return list_leases(self._transport)

    def unpin(self, lease: int) -> None:
        end_lease(self._transport, lease)

    def members(self, *, forget: str | None = None) -> list[Member]:
        """The cluster's servers, or none for one that runs alone.

        `forget` first takes a server that is gone for good off the list.
        """
        if forget is None:
            reply = self._transport.call("GetCluster", pb.GetClusterRequest(), pb.Cluster)
        else:
            reply = self._transport.call(
                "ForgetMember", pb.ForgetMemberRequest(name=forget), pb.Cluster
            )
        return [Member.of(member) for member in reply.members]

    def describe_collection(
        self,
        graphs: Iterable[Any],
        *,
        unweighted: bool = False,
        duplicates: Duplicates = "max",
        **options: Unpack[SignatureOptions],
    ) -> Signatures:
        """Signatures of many small graphs, each anything but a file that load() takes.

        They are read as undirected, and nothing is stored. A pair that is listed twice, in either
        order, keeps its largest weight or their sum.
        """
        return _inline.describe_collection(
            self._transport,
            self._progress,
            graphs,
            unweighted,
            duplicates,
            fill(pb.SignatureOptions, options),
        )

    def describe_points(
        self,
        points: Any,
        *,
        neighbors: int | None = None,
        search: Search | None = None,
        resample: bool = True,
        **options: Unpack[SignatureOptions],
    ) -> Signature:
        """The signature of a point cloud's neighbour graph. `points` has a row for each.

        Without `resample` it is quicker, and a comparison has no interval.
        """
        header = fill(
            pb.DescribePointsRequest.Header,
            neighbors=neighbors,
            search=search,
            no_resampling=not resample,
            options=fill(pb.SignatureOptions, options),
        )
        return _inline.describe_points(
            self._transport, self._progress, _inline.to_points(points), header
        )

    def imd(
        self,
        first: Any,
        second: Any,
        *,
        neighbors: int | None = None,
        search: Search | None = None,
        resample: bool = True,
        **options: Unpack[SignatureOptions],
    ) -> Comparison:
        """The intrinsic distance between two point clouds, of any sizes and dimensions."""
        one, other = (
            self.describe_points(
                points, neighbors=neighbors, search=search, resample=resample, **options
            )
            for points in (first, second)
        )
        return self.compare_signatures(one, other, metric="imd")

    def compare_signatures(
        self, first: Signature, second: Signature, *, metric: Metric | None = None
    ) -> Comparison:
        """By default by IMD's metric for two point clouds' heat traces, and else the Euclidean."""
        request = fill(
            pb.CompareSignaturesRequest,
            first=first.message(),
            second=second.message(),
            metric=metric,
        )
        reply = self._transport.call("CompareSignatures", request, pb.CompareSignaturesResponse)
        interval = (reply.low, reply.high) if reply.HasField("low") else None
        return Comparison(reply.distance, reply.error, first, second, interval)

    def drift_series(
        self, signatures: Iterable[Signature], *, metric: Metric | None = None
    ) -> DriftSeries:
        """The steps along 2 to 10,000 signatures of one thing over time, oldest first."""
        series = [signature.message() for signature in signatures]
        if len(series) < 2:
            raise InvalidArgument("a series has two signatures or more")
        request = fill(pb.CompareSignaturesRequest, series=series, metric=metric)
        reply = self._transport.call("CompareSignatures", request, pb.CompareSignaturesResponse)
        return DriftSeries.of(reply.steps)


def local(
    directory: File = None,
    *,
    timeout: float | None = None,
    progress: bool | None = None,
    threads: int | None = None,
    memory_mb: int | None = None,
    cache_mb: int | None = None,
    backups: File = None,
) -> Client:
    """Starts a server that no other user can reach, and returns a client of it.

    It keeps its graphs in `directory`, or in a temporary one that goes when it stops. It stops once
    all its clients are closed or forgotten, and with this program, even if that crashes. Calls with
    one directory share one server. The last four arguments are snapgraphd's flags.
    """

    def absolute(path: File) -> Path | None:
        return None if path is None else Path(path).expanduser().resolve()

    given: dict[str, object] = {"threads": threads, "memory_mb": memory_mb, "cache_mb": cache_mb}
    flags: dict[str, object] = {**given, "backups": absolute(backups)}
    server = PrivateServer.on(
        absolute(directory), {name: value for name, value in flags.items() if value is not None}
    )
    client = object.__new__(Client)
    client._transport = PrivateTransport(server.socket, server.directory, server.flags, timeout)
    client._progress = Progress(progress)
    return client
