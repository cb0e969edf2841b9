"""Lists of nodes: PageRank, recommendations and their evaluation."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Unpack

import numpy as np

from snapgraph import _page_ranks, evaluation
from snapgraph._graph.handle import Handle
from snapgraph._key_text import Key
from snapgraph._keys import Seeds, asked_keys, chunks, is_one_key, to_seeds
from snapgraph.evaluation import Evaluation, Tuning
from snapgraph.jobs import Job
from snapgraph.node_tables import PageRanks
from snapgraph.options import (
    EvaluationOptions,
    ListOptions,
    PageRankOptions,
    RecommendOptions,
    fill,
)
from snapgraph.results import (
    Community,
    Ranking,
    Recommendation,
    Scored,
    fields_of,
)
from snapgraph.v1 import snapgraph_pb2 as pb


class Ranker(Handle):
    def pagerank(
        self,
        seeds: Seeds,
        *,
        weights: Iterable[float] | None = None,
        **options: Unpack[PageRankOptions],
    ) -> Ranking:
        """The nodes of highest personalized PageRank. Unknown seeds are passed over and listed."""
        request = fill(
            pb.PageRankRequest,
            options,
            graph=self.name,
            seeds=self._seeds(seeds, weights),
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

    def pagerank_matrix(
        self,
        nodes: Key | Iterable[Key] | None = None,
        *,
        columns: Iterable[Key] | None = None,
        skip_unknown: bool = False,
        **options: Unpack[PageRankOptions],
    ) -> PageRanks:
        """A sparse row of the `top` (20) scores from each of these nodes, or from every node.

        The columns begin with `columns`, by default the rows' own nodes, and go on with any others
        that were reached. `skip_unknown` gives a node that the graph lacks an empty row.
        """
        return _page_ranks.fetch(
            self._transport,
            self._progress,
            fill(pb.BatchPageRankRequest, options, graph=self.name),
            None if nodes is None else asked_keys(self._asked(nodes)),
            None if columns is None else asked_keys(columns),
            skip_unknown=skip_unknown,
        )

    def community(
        self,
        seeds: Seeds,
        *,
        alpha: float | None = None,
        epsilon: float | None = None,
        max_nodes: int | None = None,
    ) -> Community:
        """The set of lowest conductance around the seeds. It reads only their neighbourhood."""
        request = fill(
            pb.FindCommunityRequest,
            graph=self.name,
            seeds=self._seeds(seeds, None),
            alpha=alpha,
            epsilon=epsilon,
            max_nodes=max_nodes,
        )
        reply = self._transport.call("FindCommunity", request, pb.Community)
        return Community(
            [result.node for result in reply.results],
            np.array([result.score for result in reply.results], np.float64),
            reply.revision,
            reply.conductance,
            list(reply.unknown_seeds),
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
            query=_query(self._seeds(seeds, weights), exclude, candidates),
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


def _query(
    seeds: list[pb.Seed], exclude: Iterable[Key] | None, candidates: Iterable[Key] | None
) -> pb.RecommendQuery:
    return pb.RecommendQuery(
        seeds=seeds,
        exclude=[] if exclude is None else asked_keys(exclude),
        candidates=[] if candidates is None else asked_keys(candidates),
        only_candidates=candidates is not None,
    )
