"""A trained model of a graph."""

from collections.abc import Iterable
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from snapgraph import _similar, _vectors
from snapgraph._key_text import Key, to_key
from snapgraph._keys import asked_keys
from snapgraph._progress import Progress
from snapgraph._transport import Transport
from snapgraph._tuple_nodes import as_asked
from snapgraph._vectors import Missing
from snapgraph.errors import InvalidArgument
from snapgraph.jobs import Job
from snapgraph.node_tables import Clusters, Embeddings
from snapgraph.options import SimilarOptions, TrainMethod, TrainOptions, fill
from snapgraph.results import ModelInfo, Similar
from snapgraph.v1 import snapgraph_pb2 as pb


class Model:
    """A name among a graph's models, from Graph.model(). It need not exist before train().

    It holds no data. Graph.embed() and Graph.score_links() take its name as `model`.
    """

    def __init__(self, transport: Transport, progress: Progress, graph: str, name: str) -> None:
        self._transport = transport
        self._progress = progress
        self.graph = graph
        self.name = to_key(name)
        if not self.name:
            raise InvalidArgument("a model's name cannot be empty")

    def __repr__(self) -> str:
        return f"Model({self.graph!r}, {self.name!r})"

    def train(
        self, method: TrainMethod, *, index: bool | None = None, **options: Unpack[TrainOptions]
    ) -> ModelInfo:
        """Waits for the training, which replaces any earlier model only if it succeeds.

        `index` makes similar() quick but approximate; by default, from 50,000 nodes.
        """
        return self.start_train(method, index=index, **options).result_or_cancel()

    def start_train(
        self, method: TrainMethod, *, index: bool | None = None, **options: Unpack[TrainOptions]
    ) -> Job[ModelInfo]:
        return self._start(fill(pb.TrainOptions, options, method=method), index)

    def index(self) -> ModelInfo:
        """Gives a model that was trained without one an index for similar()."""
        return self._start(fill(pb.TrainOptions, method="index"), None).result_or_cancel()

    def publish(self) -> ModelInfo:
        """Has a running FREDE job publish the model as it stands."""
        return self._call("PublishModel", pb.PublishModelRequest)

    def info(self) -> ModelInfo:
        return self._call("GetModel", pb.GetModelRequest)

    def drop(self) -> ModelInfo:
        return self._call("DropModel", pb.DropModelRequest)

    def embeddings(
        self,
        nodes: Key | Iterable[Key] | None = None,
        *,
        missing: Missing = "raise",
        normalize: bool = False,
    ) -> Embeddings:
        """Vectors with their keys; by default all that the model has, in no set order."""
        return self._look_up(nodes, missing, normalize=normalize)[0]

    def clusters(self, nodes: Key | Iterable[Key] | None = None) -> Clusters:
        """From a DMoN or a Leiden model; by default for all its nodes, in no set order."""
        found, labels = self._look_up(nodes, "nan", assignment=True)
        for row in np.flatnonzero(~found.found):
            node, is_newer = found.nodes[row], found.newer_than_model[row]
            raise _vectors.missing_node_error(self.graph, [node], is_newer)
        modularity = self.info().metrics["modularity"]
        return Clusters(found.nodes, labels.astype(np.intp), found.vectors, modularity)

    def similar(
        self, node: Key, *, exact: bool = False, **options: Unpack[SimilarOptions]
    ) -> Similar:
        """The other nodes of highest cosine, best first. `exact` passes over any index."""
        return self.similar_each([node], exact=exact, **options)[0]

    def similar_each(
        self, nodes: Iterable[Key], *, exact: bool = False, **options: Unpack[SimilarOptions]
    ) -> list[Similar]:
        """The same for many nodes, in the order asked."""
        request = fill(
            pb.FindNearestNodesRequest, options, graph=self.graph, model=self.name, exact=exact
        )
        keys = asked_keys(as_asked(self._transport, self.graph, nodes))
        return _similar.find(self._transport, self._progress, request, keys)

    def _look_up(
        self, nodes: Key | Iterable[Key] | None, missing: Missing, **options: bool
    ) -> tuple[Embeddings, NDArray[Any]]:
        keys = None if nodes is None else asked_keys(as_asked(self._transport, self.graph, nodes))
        message = fill(pb.EmbedOptions, options, model=self.name)
        return _vectors.embed(self._transport, self._progress, self.graph, keys, message, missing)

    def _start(self, options: pb.TrainOptions, index: bool | None) -> Job[ModelInfo]:
        request = fill(
            pb.TrainModelRequest, graph=self.graph, model=self.name, options=options, index=index
        )
        return Job.start(self._transport, self._progress, "TrainModel", request)

    def _call(self, method: str, request: Any) -> ModelInfo:
        named = request(graph=self.graph, model=self.name)
        return ModelInfo.of(self._transport.call(method, named, pb.Model))
