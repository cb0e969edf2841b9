"""Signatures of a graph and of its parts, and how they compare."""

from collections.abc import Iterable
from typing import Any, Unpack

from google.protobuf.message import Message

from snapgraph import _inline
from snapgraph._graph.handle import Handle
from snapgraph._key_text import Key
from snapgraph._keys import asked_keys, is_one_key
from snapgraph.errors import (
    FailedPrecondition,
    NotFound,
)
from snapgraph.jobs import RESULTS, Job
from snapgraph.options import (
    Metric,
    SignatureOptions,
    fill,
)
from snapgraph.signatures import (
    Comparison,
    DriftSeries,
    GraphDistance,
    NearestGraphs,
    Signature,
    Signatures,
)
from snapgraph.v1 import snapgraph_pb2 as pb


class Describer(Handle):
    """Each start_ method begins the same work as a job, and returns at once."""

    def describe(
        self,
        *,
        revision: int | None = None,
        recompute: bool = False,
        **options: Unpack[SignatureOptions],
    ) -> Signature:
        """The graph's signature; or that of a past revision, if it was described then."""
        request = fill(
            pb.DescribeGraphRequest,
            graph=self.name,
            revision=revision,
            recompute=recompute,
            options=fill(pb.SignatureOptions, options),
        )
        signature: Signature = self._run("describe_graph", request, pb.Signature)
        return signature

    def describe_parts(
        self,
        parts: Iterable[Key | Iterable[Key]],
        *,
        hops: int = 0,
        **options: Unpack[SignatureOptions],
    ) -> Signatures:
        """A signature for each set of nodes, with the edges among them. None is stored.

        `hops` first adds to each set the nodes within so many edges.
        """
        listed = list(parts)
        if isinstance(parts, str) or (not hops and any(map(is_one_key, listed))):
            raise TypeError("parts is a list of sets of nodes; for one set, pass [nodes]")
        messages = [pb.DescribePartsRequest.Part(nodes=asked_keys(part)) for part in listed]
        request = fill(
            pb.DescribePartsRequest,
            graph=self.name,
            hops=hops,
            options=fill(pb.SignatureOptions, options),
        )
        return _inline.describe_each(
            self._transport, self._progress, "DescribeParts", request, request.parts, messages
        )

    def describe_egos(
        self, nodes: Key | Iterable[Key], *, hops: int = 1, **options: Unpack[SignatureOptions]
    ) -> Signatures:
        """A signature for each node's ego network: it and the nodes within `hops` edges."""
        keys = asked_keys(self._asked(nodes))
        signatures = self.describe_parts([[key] for key in keys], hops=hops, **options)
        signatures.nodes = keys
        return signatures

    def compare(
        self,
        other: Handle | str,
        *,
        metric: Metric | None = None,
        **options: Unpack[SignatureOptions],
    ) -> Comparison:
        comparison: Comparison = self._run(
            "compare_graphs",
            self._compare_request(other, metric, options),
            pb.CompareGraphsResponse,
        )
        return comparison

    def nearest(
        self,
        *,
        top: int | None = None,
        metric: Metric | None = None,
        **options: Unpack[SignatureOptions],
    ) -> NearestGraphs:
        """The stored graphs that are most like this one."""
        nearest: NearestGraphs = self._run(
            "find_nearest_graphs",
            self._nearest_request(top, metric, options),
            pb.FindNearestGraphsResponse,
        )
        return nearest

    def drift(
        self,
        *,
        since: int | None = None,
        metric: Metric | None = None,
        **options: Unpack[SignatureOptions],
    ) -> list[GraphDistance]:
        """The distances from the revisions that were described with these options, newest first.

        With `since`, only from that revision.
        """
        request = fill(
            pb.MeasureDriftRequest,
            graph=self.name,
            metric=metric,
            options=fill(pb.SignatureOptions, options),
        )
        pages = self._transport.pages("MeasureDrift", request, pb.MeasureDriftResponse)
        found = [
            GraphDistance.of(earlier)
            for page in pages
            for earlier in page.earlier
            if since in (None, earlier.revision)
        ]
        if since is not None and not found:
            raise NotFound(
                f"graph {self.name!r} has no earlier signature of revision {since} with these "
                "options; leave out since to list those that it has"
            )
        return found

    def drift_series(
        self,
        *,
        last: int | None = None,
        metric: Metric | None = None,
        **options: Unpack[SignatureOptions],
    ) -> DriftSeries:
        """The `last` steps, up to 1,000, between the revisions that were described like this."""
        request = fill(
            pb.MeasureDriftRequest,
            graph=self.name,
            series=True,
            page_size=last,
            metric=metric,
            options=fill(pb.SignatureOptions, options),
        )
        reply = self._transport.call("MeasureDrift", request, pb.MeasureDriftResponse)
        return DriftSeries.of(reply.steps)

    def start_describe(
        self, *, recompute: bool = False, **options: Unpack[SignatureOptions]
    ) -> Job[Signature]:
        request = pb.DescribeGraphRequest(
            graph=self.name, recompute=recompute, options=fill(pb.SignatureOptions, options)
        )
        return self._start("describe_graph", request)

    def start_compare(
        self,
        other: Handle | str,
        *,
        metric: Metric | None = None,
        **options: Unpack[SignatureOptions],
    ) -> Job[Comparison]:
        return self._start("compare_graphs", self._compare_request(other, metric, options))

    def start_nearest(
        self,
        *,
        top: int | None = None,
        metric: Metric | None = None,
        **options: Unpack[SignatureOptions],
    ) -> Job[NearestGraphs]:
        return self._start("find_nearest_graphs", self._nearest_request(top, metric, options))

    def _compare_request(
        self, other: Handle | str, metric: Metric | None, options: SignatureOptions
    ) -> Message:
        second = other.name if isinstance(other, Handle) else other
        return fill(
            pb.CompareGraphsRequest,
            first=self.name,
            second=second,
            metric=metric,
            options=fill(pb.SignatureOptions, options),
        )

    def _nearest_request(
        self, top: int | None, metric: Metric | None, options: SignatureOptions
    ) -> Message:
        return fill(
            pb.FindNearestGraphsRequest,
            graph=self.name,
            top=top,
            metric=metric,
            options=fill(pb.SignatureOptions, options),
        )

    def _start(self, kind: str, work: Message) -> Job[Any]:
        return Job.start(
            self._transport, self._progress, "StartJob", fill(pb.StartJobRequest, {kind: work})
        )

    def _run(self, kind: str, work: Message, reply: type[Message]) -> Any:
        """Runs the work as a job if a progress bar is wanted, since only jobs report progress.

        Otherwise it makes a plain call, which also serves for a deadline, a replica or a job that
        would have to queue.
        """
        if self._progress.shown and self._transport.timeout is None:
            try:
                job = self._start(kind, work)
            except FailedPrecondition:
                pass
            else:
                try:
                    if job.info().state != "queued":
                        return job.result()
                except KeyboardInterrupt:
                    job.cancel()
                    raise
                job.cancel()
        return RESULTS[kind].of(self._transport.call(kind.title().replace("_", ""), work, reply))
