"""A stored graph, and everything that can be asked of it."""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Unpack

import numpy as np
from google.protobuf.message import Message

from snapgraph import _attributes, _features, _imports, _vectors, evaluation, feeds
from snapgraph._keys import (
    Key,
    Seeds,
    chunks,
    is_one_key,
    pair_with_kinds,
    to_key,
    to_keys,
    to_seeds,
)
from snapgraph._progress import Progress
from snapgraph._times import Length, to_duration
from snapgraph._transport import Transport
from snapgraph._values import Value
from snapgraph._vectors import Missing
from snapgraph.cluster import Purge, end_lease
from snapgraph.errors import (
    FailedPrecondition,
    InvalidArgument,
    NodeNotFound,
    NotFound,
    Unavailable,
)
from snapgraph.evaluation import Evaluation, Tuning
from snapgraph.feeds import Feed, FeedOptions
from snapgraph.graph_data import GraphData
from snapgraph.jobs import RESULTS, Job
from snapgraph.model import Model
from snapgraph.options import (
    AttributeOptions,
    Direction,
    EdgeOperator,
    EmbedOptions,
    EvaluationOptions,
    FilterOptions,
    ListOptions,
    Metric,
    Names,
    RecommendOptions,
    SignatureOptions,
    SourceOptions,
    fill,
    to_names,
)
from snapgraph.results import (
    AttributeSummary,
    Changes,
    Comparison,
    Embeddings,
    FeatureSummary,
    Floats,
    GraphDistance,
    GraphInfo,
    ImportSummary,
    Links,
    ModelInfo,
    NearestGraphs,
    Neighbors,
    Ranking,
    Recommendation,
    Scored,
    Signature,
    fields_of,
)
from snapgraph.v1 import snapgraph_pb2 as pb
from snapgraph.writes import Batch, Nodes, NoKinds


class Graph:
    """A name on a server, from Client.load(), create() or graph().

    It holds no data: each call reads the graph as it then is.
    """

    def __init__(
        self,
        transport: Transport,
        progress: Progress,
        name: str,
        imported: ImportSummary | None = None,
    ) -> None:
        self._transport = transport
        self._progress = progress
        self.name = to_key(name)
        self.imported = imported
        """What Client.load() understood, if this came from it."""

    def __repr__(self) -> str:
        return f"Graph({self.name!r})"

    def info(self) -> GraphInfo:
        return GraphInfo.of(
            self._transport.call("GetGraph", pb.GetGraphRequest(graph=self.name), pb.Graph)
        )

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

    # Writes. All input is checked before any is sent, and it applies in batches of 10,000. With a
    # request id of the caller's, running the same call again within a day changes nothing twice.

    def add_edges(
        self,
        edges: Any,
        *,
        increment: bool = False,
        request_id: Key | None = None,
        **options: Unpack[SourceOptions],
    ) -> Changes:
        """Gives edges their weights, or with `increment` adds to them, and adds their nodes.

        `edges` is anything but a file that Client.load() takes. They apply in order, so of a pair
        that is set twice, the last weight stays; with an event, the largest.
        """
        return (
            self.batch(request_id).add_edges(edges, increment=increment, **options).send_in_parts()
        )

    def remove_edges(
        self,
        edges: Any,
        *,
        decrement: bool = False,
        request_id: Key | None = None,
        **options: Unpack[SourceOptions],
    ) -> Changes:
        """Removes edges, or with `decrement` takes their weights off. The nodes stay."""
        return (
            self.batch(request_id)
            .remove_edges(edges, decrement=decrement, **options)
            .send_in_parts()
        )

    def add_nodes(
        self, nodes: Nodes, *, request_id: Key | None = None, kinds: NoKinds = None
    ) -> Changes:
        return self.batch(request_id).add_nodes(nodes, kinds=kinds).send_in_parts()

    def remove_nodes(
        self, nodes: Nodes, *, request_id: Key | None = None, kinds: NoKinds = None
    ) -> Changes:
        """Removes nodes and their edges. The store's files keep them until purge()."""
        return self.batch(request_id).remove_nodes(nodes, kinds=kinds).send_in_parts()

    def hide(
        self, nodes: Nodes, *, request_id: Key | None = None, kinds: NoKinds = None
    ) -> Changes:
        """Keeps nodes out of recommendations."""
        return self.batch(request_id).hide(nodes, kinds=kinds).send_in_parts()

    def unhide(
        self, nodes: Nodes, *, request_id: Key | None = None, kinds: NoKinds = None
    ) -> Changes:
        return self.batch(request_id).unhide(nodes, kinds=kinds).send_in_parts()

    def set_attributes(
        self, node: Key, values: Mapping[str, Any], *, request_id: Key | None = None
    ) -> Changes:
        """Sets these fields of the node, and leaves its others. None clears a field."""
        return self.batch(request_id).set_attributes(node, values).send_in_parts()

    def add_tags(
        self, node: Key, tags: Mapping[str, Any], *, request_id: Key | None = None
    ) -> Changes:
        """`tags` has a tag, or a list of them, for each field."""
        return self.batch(request_id).add_tags(node, tags).send_in_parts()

    def remove_tags(
        self, node: Key, tags: Mapping[str, Any], *, request_id: Key | None = None
    ) -> Changes:
        return self.batch(request_id).remove_tags(node, tags).send_in_parts()

    def load_attributes(self, source: Any, **options: Unpack[AttributeOptions]) -> AttributeSummary:
        """Sets attributes from a file of CSV, JSON Lines or Parquet, or from a DataFrame.

        The keys are in the first column; or in a DataFrame's index, unless that only numbers the
        rows.
        """
        return _attributes.send(self._transport, self.name, source, options)

    def batch(self, request_id: Key | None = None) -> Batch:
        """For a `with` block whose changes apply all together."""
        info = dataclasses.replace(self.info(), name=self.name)  # A pinned name must not write.
        return Batch(self._transport, self._progress, info, request_id)

    # Nodes.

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
        keys = None if nodes is None else to_keys(nodes)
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
            node=to_key(node),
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

    def pagerank(
        self,
        seeds: Seeds,
        *,
        weights: Iterable[float] | None = None,
        top: int | None = None,
        alpha: float | None = None,
        epsilon: float | None = None,
        direction: Direction | None = None,
        **options: Unpack[FilterOptions],
    ) -> Ranking:
        """The nodes of highest personalized PageRank. Unknown seeds are passed over and listed."""
        request = fill(
            pb.PageRankRequest,
            options,
            graph=self.name,
            seeds=_weighted(seeds, weights),
            top=top,
            alpha=alpha,
            epsilon=epsilon,
            direction=direction,
        )
        parts: list[pb.PageRankResponse] = self._transport.stream(
            "PageRank", request, pb.PageRankResponse, list
        )
        results = [result for part in parts for result in part.results]
        scores = np.array([result.score for result in results], np.float64)
        first = parts[0]
        return Ranking(
            [result.node for result in results],
            scores,
            first.revision,
            first.error,
            list(first.unknown_seeds),
            first.note,
        )

    def recommend(
        self,
        seeds: Seeds,
        *,
        weights: Iterable[float] | None = None,
        exclude: Iterable[Key] | None = None,
        candidates: Iterable[Key] | None = None,
        **options: Unpack[RecommendOptions],
    ) -> Recommendation:
        """What a user, an item or a visit should see next. With `candidates`, only among those."""
        request = pb.RecommendRequest(
            graph=self.name,
            query=_query(_weighted(seeds, weights), exclude, candidates),
            options=fill(pb.RecommendOptions, options),
        )
        reply = self._transport.call("Recommend", request, pb.RecommendResponse)
        return Recommendation.from_reply(
            reply.recommendation, reply.revision, with_fields=bool(request.options.fields)
        )

    def recommend_each(
        self,
        queries: Iterable[Seeds],
        *,
        exclude: Iterable[Key] | None = None,
        candidates: Iterable[Key] | None = None,
        **options: Unpack[RecommendOptions],
    ) -> list[Recommendation]:
        """An answer for each query, in order. One without a known seed has `found` False."""
        if is_one_key(queries) or isinstance(queries, Mapping) or hasattr(queries, "columns"):
            raise TypeError("queries is a list; for one query, call recommend()")
        shared = _query([], exclude, candidates)
        messages = [pb.RecommendQuery(seeds=to_seeds(seeds)) for seeds in queries]
        answers: list[Recommendation] = []

        def gather(parts: Iterator[pb.Recommendations]) -> list[Recommendation]:
            gathered: list[Recommendation] = []
            for part in parts:
                gathered += (
                    Recommendation.from_reply(
                        reply, part.revision, with_fields=bool(request.options.fields)
                    )
                    for reply in part.recommendations
                )
                bar.update(len(answers) + len(gathered) - bar.n)
            return gathered

        with self._progress.bar("Recommending", len(messages), " queries") as bar:
            shared_bytes = shared.ByteSize()
            for chunk in chunks(
                messages, 100_000, lambda query: int(query.ByteSize() + shared_bytes)
            ):
                request = pb.BatchRecommendRequest(
                    graph=self.name, queries=chunk, options=fill(pb.RecommendOptions, options)
                )
                for query in request.queries:
                    query.MergeFrom(shared)
                answers += self._transport.stream(
                    "BatchRecommend", request, pb.Recommendations, gather
                )
        return answers

    def trending(self, **options: Unpack[ListOptions]) -> Scored:
        """The hottest items. A score counts their edges, halved for each half-life of age."""
        request = fill(pb.TrendingRequest, options, graph=self.name)
        reply = self._transport.call("Trending", request, pb.TrendingResponse)
        scores = np.array([result.score for result in reply.results], np.float64)
        fields = fields_of(reply.results) if request.fields else {}
        return Scored(
            [result.node for result in reply.results], scores, reply.revision, fields=fields
        )

    def evaluate(self, **options: Unpack[EvaluationOptions]) -> Evaluation:
        """Holds out a part of the graph, and measures how well each method finds it."""
        return self.start_evaluate(**options).result_or_cancel()

    def tune(self, *, save: bool = False, **options: Unpack[EvaluationOptions]) -> Tuning:
        """Searches for better settings. With `save`, they become the graph's defaults."""
        return self.start_tune(save=save, **options).result_or_cancel()

    def start_evaluate(self, **options: Unpack[EvaluationOptions]) -> Job[Evaluation]:
        request = pb.EvaluateRequest(graph=self.name, options=evaluation.options_message(options))
        return Job.start(self._transport, self._progress, "Evaluate", request)

    def start_tune(
        self, *, save: bool = False, **options: Unpack[EvaluationOptions]
    ) -> Job[Tuning]:
        request = pb.TuneRequest(
            graph=self.name, options=evaluation.options_message(options), save=save
        )
        return Job.start(self._transport, self._progress, "Tune", request)

    def embed(
        self,
        nodes: Key | Iterable[Key],
        *,
        missing: Missing = "raise",
        **options: Unpack[EmbedOptions],
    ) -> Floats:
        """A matrix with a row for each node, in the order asked; or one node's vector."""
        vectors = self.embeddings(nodes, missing=missing, **options).vectors
        return vectors.reshape(-1) if is_one_key(nodes) else vectors

    def embeddings(
        self,
        nodes: Key | Iterable[Key] | None = None,
        *,
        missing: Missing = "raise",
        kind: Names | None = None,
        filter: str | None = None,
        parameters: Mapping[str, Any] | None = None,
        **options: Unpack[EmbedOptions],
    ) -> Embeddings:
        """Vectors with their keys and their space.

        Without `nodes`, they are of all that `kind` and `filter` pass, in no set order.
        """
        chosen = fill(pb.EmbedAllRequest, kind=kind, filter=filter, parameters=parameters)
        if nodes is not None and chosen.ByteSize():
            raise InvalidArgument("kind and filter choose among all nodes; leave nodes out")
        keys = None if nodes is None else to_keys(nodes)
        return _vectors.embed(
            self._transport,
            self._progress,
            self.name,
            keys,
            fill(pb.EmbedOptions, options),
            missing,
            chosen,
        )

    def embed_together(
        self,
        seeds: Seeds,
        *,
        weights: Iterable[float] | None = None,
        skip_unknown: bool = False,
        **options: Unpack[EmbedOptions],
    ) -> Floats:
        """One vector, in the nodes' space, for a basket or a user who is not in the graph."""
        request = pb.EmbedRequest(
            graph=self.name, seeds=_weighted(seeds, weights), options=fill(pb.EmbedOptions, options)
        )
        reply = self._transport.call("Embed", request, pb.EmbedResponse)
        if reply.unknown_seeds and not skip_unknown:
            raise NodeNotFound(
                f"graph {self.name!r} lacks {reply.unknown_seeds[0]!r:.100}; skip_unknown=True "
                "passes over such seeds"
            )
        return _vectors.take_vector(reply.embedding).copy()

    def score_links(
        self,
        pairs: Any,
        *,
        operator: EdgeOperator | None = None,
        normalize: bool = False,
        kinds: Sequence[str] | None = None,
        missing: Missing = "raise",
        **options: Unpack[EmbedOptions],
    ) -> Links:
        """Scores for pairs of nodes, and with `operator` their edge vectors.

        `pairs` is (source, target) tuples, or an array or a DataFrame of these two columns.
        `kinds` puts its two prefixes before their keys.
        """
        request = fill(
            pb.ScoreLinksRequest,
            graph=self.name,
            edge_operator=operator,
            normalize=normalize,
            options=fill(pb.EmbedOptions, options),
        )
        if hasattr(pairs, "columns"):
            if len(pairs.columns) != 2:
                raise InvalidArgument("pairs has two columns; select a source's and a target's")
            pairs = pairs.itertuples(index=False)
        edges = [to_keys(pair) for pair in pairs]
        if any(len(pair) != 2 for pair in edges):
            raise InvalidArgument(
                "each pair is a source and a target; for two lists, pass zip() of them"
            )
        if kinds:
            if isinstance(kinds, str) or len(kinds) != 2:
                raise InvalidArgument("kinds is two names, as in ('user', 'item')")
            edges = [list(pair_with_kinds(kinds, *pair)) for pair in edges]
        return _vectors.score_links(self._transport, self._progress, request, edges, missing)

    def model(self, name: str) -> Model:
        """A handle to train or ask a model by. It makes no call."""
        return Model(self._transport, self._progress, self.name, name)

    def models(self) -> list[ModelInfo]:
        request = pb.ListModelsRequest(graph=self.name)
        reply = self._transport.call("ListModels", request, pb.ListModelsResponse)
        return [ModelInfo.of(model) for model in reply.models]

    def set_features(self, features: Any, nodes: Iterable[Key] | None = None) -> FeatureSummary:
        """Replaces the features that DMoN learns from.

        They are a NumPy or SciPy matrix with a row for each of `nodes`; a DataFrame indexed by
        node; or a dict from each node to its numbers, or to a dict of them by index.
        """
        return _features.send(self._transport, self.name, features, nodes)

    def drop_features(self) -> bool:
        """Returns whether there were any."""
        request = pb.DropFeaturesRequest(graph=self.name)
        reply = self._transport.call("DropFeatures", request, pb.DropFeaturesResponse)
        return reply.dropped

    # The whole graph. Each start_ method begins the same work as a job, and returns at once.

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

    def compare(
        self,
        other: "Graph | str",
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

    def start_describe(
        self, *, recompute: bool = False, **options: Unpack[SignatureOptions]
    ) -> Job[Signature]:
        request = pb.DescribeGraphRequest(
            graph=self.name, recompute=recompute, options=fill(pb.SignatureOptions, options)
        )
        return self._start("describe_graph", request)

    def start_compare(
        self,
        other: "Graph | str",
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
        self, other: "Graph | str", metric: Metric | None, options: SignatureOptions
    ) -> Message:
        second = other.name if isinstance(other, Graph) else other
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


def _weighted(seeds: Seeds, weights: Iterable[float] | None) -> list[pb.Seed]:
    messages = to_seeds(seeds)
    if weights is None:
        return messages
    given = list(weights)
    if len(given) != len(messages) or any(seed.HasField("weight") for seed in messages):
        raise InvalidArgument("weights has one number for each key in a list of seeds")
    return [
        pb.Seed(node=seed.node, weight=weight) for seed, weight in zip(messages, given, strict=True)
    ]


def _query(
    seeds: list[pb.Seed], exclude: Iterable[Key] | None, candidates: Iterable[Key] | None
) -> pb.RecommendQuery:
    return pb.RecommendQuery(
        seeds=seeds,
        exclude=[] if exclude is None else to_keys(exclude),
        candidates=[] if candidates is None else to_keys(candidates),
        only_candidates=candidates is not None,
    )
