"""Nodes' vectors, what is computed from them, and trained models."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

import numpy as np

from snapgraph import _features, _packed, _similar, _vectors
from snapgraph._graph.handle import Handle
from snapgraph._key_text import Key
from snapgraph._keys import Seeds, asked_keys, is_one_key, pair_with_kinds
from snapgraph._vectors import Missing
from snapgraph.errors import (
    InvalidArgument,
    NodeNotFound,
)
from snapgraph.model import Model
from snapgraph.node_tables import Clusters, Embeddings, Links
from snapgraph.options import (
    EdgeOperator,
    EmbedOptions,
    LiveSimilarOptions,
    Names,
    SpaceOptions,
    VectorOptions,
    fill,
)
from snapgraph.results import (
    FeatureSummary,
    Floats,
    ModelInfo,
    Similar,
)
from snapgraph.v1 import snapgraph_pb2 as pb


class Embedder(Handle):
    def embed(
        self,
        nodes: Key | Iterable[Key],
        *,
        missing: Missing = "raise",
        **options: Unpack[EmbedOptions],
    ) -> Floats:
        """A matrix with a row for each node, in the order asked; or one node's vector."""
        nodes = self._asked(nodes)
        vectors = self.embeddings(asked_keys(nodes), missing=missing, **options).vectors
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
        keys = None if nodes is None else asked_keys(self._asked(nodes))
        return _vectors.embed(
            self._transport,
            self._progress,
            self.name,
            keys,
            fill(pb.EmbedOptions, options),
            missing,
            chosen,
        )[0]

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
            graph=self.name,
            seeds=self._seeds(seeds, weights),
            options=fill(pb.EmbedOptions, options),
        )
        reply = self._transport.call("Embed", request, pb.EmbedResponse)
        if reply.unknown_seeds and not skip_unknown:
            raise NodeNotFound(
                f"graph {self.name!r} lacks {reply.unknown_seeds[0]!r:.100}; skip_unknown=True "
                "passes over such seeds"
            )
        return _packed.take(reply.embedding, "vector").copy()

    def score_links(
        self,
        pairs: Any,
        *,
        operator: EdgeOperator | None = None,
        normalize: bool = False,
        kinds: Sequence[str] | None = None,
        missing: Missing = "raise",
        **options: Unpack[VectorOptions],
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
        sources, targets = _ends(pairs, kinds)
        return _vectors.score_links(
            self._transport, self._progress, request, sources, targets, missing
        )

    def similar(self, node: Key, **options: Unpack[LiveSimilarOptions]) -> Similar:
        """The other nodes of highest cosine, among those that the node's own walk reaches."""
        return self.similar_each([node], **options)[0]

    def similar_each(
        self, nodes: Iterable[Key], **options: Unpack[LiveSimilarOptions]
    ) -> list[Similar]:
        """The same for many nodes, in the order asked. They share their candidates' vectors."""
        search: dict[str, Any] = dict(options)
        space = {name: search.pop(name) for name in SpaceOptions.__annotations__ if name in search}
        request = fill(
            pb.FindNearestNodesRequest,
            search,
            graph=self.name,
            options=fill(pb.EmbedOptions, space),
        )
        keys = asked_keys(self._asked(nodes))
        return _similar.find(self._transport, self._progress, request, keys)

    def communities(
        self, model: str = "communities", *, resolution: float = 1, seed: int = 0
    ) -> Clusters:
        """Partitions the graph by the Leiden method, and stores the result as that model.

        A higher `resolution` gives smaller communities.
        """
        trained = self.model(model)
        trained.train("leiden", resolution=resolution, seed=seed)
        return trained.clusters()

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


def _ends(pairs: Any, kinds: Sequence[str] | None) -> tuple[list[str], list[str]]:
    """The pairs' sources, and their targets."""
    if hasattr(pairs, "columns"):
        if len(pairs.columns) != 2:
            raise InvalidArgument("pairs has two columns; select a source's and a target's")
        columns = [pairs.iloc[:, side].to_numpy() for side in (0, 1)]
    elif type(pairs) is np.ndarray and pairs.shape[1:] == (2,):
        columns = list(pairs.T)
    else:
        rows = [pair if type(pair) is tuple else asked_keys(pair) for pair in pairs]
        if set(map(len, rows)) - {2}:
            raise InvalidArgument(
                "each pair is a source and a target; for two lists, pass zip() of them"
            )
        columns = [[row[side] for row in rows] for side in (0, 1)]
    sources, targets = map(asked_keys, columns)
    if not kinds:
        return sources, targets
    if isinstance(kinds, str) or len(kinds) != 2:
        raise InvalidArgument("kinds is two names, as in ('user', 'item')")
    prefixed = [pair_with_kinds(kinds, *pair) for pair in zip(sources, targets, strict=True)]
    return [pair[0] for pair in prefixed], [pair[1] for pair in prefixed]
