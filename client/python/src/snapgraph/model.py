"""A trained model of a graph."""

from collections.abc import Iterable, Iterator
from typing import Any, Unpack

import numpy as np

from snapgraph import _vectors
from snapgraph._keys import Key, chunks, key_bytes, to_key, to_keys
from snapgraph._progress import Progress
from snapgraph._transport import Transport
from snapgraph._vectors import Missing
from snapgraph.errors import InvalidArgument
from snapgraph.jobs import Job
from snapgraph.options import FilterOptions, TrainMethod, TrainOptions, fill
from snapgraph.results import Clusters, Embeddings, ModelInfo, Scored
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

    def train(self, method: TrainMethod, **options: Unpack[TrainOptions]) -> ModelInfo:
        """Waits for the training, which replaces any earlier model only if it succeeds."""
        return self.start_train(method, **options).result_or_cancel()

    def start_train(self, method: TrainMethod, **options: Unpack[TrainOptions]) -> Job[ModelInfo]:
        request = pb.TrainModelRequest(
            graph=self.graph, model=self.name, options=fill(pb.TrainOptions, options, method=method)
        )
        return Job.start(self._transport, self._progress, "TrainModel", request)

    def publish(self) -> ModelInfo:
        """Has a running FREDE job publish the model as it stands."""
        return self._call("PublishModel", pb.PublishModelRequest)

    def info(self) -> ModelInfo:
        return self._call("GetModel", pb.GetModelRequest)

    def drop(self) -> ModelInfo:
        return self._call("DropModel", pb.DropModelRequest)

    def embeddings(
        self, nodes: Key | Iterable[Key] | None = None, *, missing: Missing = "raise"
    ) -> Embeddings:
        """Vectors with their keys; by default all that the model has, in no set order."""
        return self._look_up(nodes, missing, assignment=False)

    def clusters(self, nodes: Key | Iterable[Key] | None = None) -> Clusters:
        """From a DMoN model; by default for all its nodes, in no set order."""
        found = self._look_up(nodes, "raise", assignment=True)
        return Clusters(found.nodes, found.vectors.argmax(axis=1), found.vectors)

    def similar(
        self, node: Key, *, top: int | None = None, **options: Unpack[FilterOptions]
    ) -> Scored:
        """The other nodes of highest cosine, best first."""
        return self.similar_each([node], top=top, **options)[0]

    def similar_each(
        self, nodes: Iterable[Key], *, top: int | None = None, **options: Unpack[FilterOptions]
    ) -> list[Scored]:
        """The same for many nodes, in the order asked. A thousand take one pass over the model."""

        def gather(parts: Iterator[pb.FindNearestNodesResponse]) -> list[Scored]:
            return [
                self._scored(answer, part.revision) for part in parts for answer in part.answers
            ]

        answers = []
        for keys in chunks(to_keys(nodes), 1000, key_bytes):
            request = fill(
                pb.FindNearestNodesRequest,
                options,
                graph=self.graph,
                model=self.name,
                nodes=keys,
                top=top,
            )
            answers += self._transport.stream(
                "FindNearestNodes", request, pb.FindNearestNodesResponse, gather
            )
        return answers

    def _scored(self, answer: pb.FindNearestNodesResponse.Answer, revision: int) -> Scored:
        if not answer.found:
            raise _vectors.missing_node_error(self.graph, [answer.node], answer.newer_than_model)
        scores = np.array([result.score for result in answer.results], np.float64)
        return Scored([result.node for result in answer.results], scores, revision)

    def _look_up(
        self, nodes: Key | Iterable[Key] | None, missing: Missing, *, assignment: bool
    ) -> Embeddings:
        options = pb.EmbedOptions(model=self.name, assignment=assignment)
        keys = None if nodes is None else to_keys(nodes)
        return _vectors.embed(self._transport, self._progress, self.graph, keys, options, missing)

    def _call(self, method: str, request: Any) -> ModelInfo:
        named = request(graph=self.graph, model=self.name)
        return ModelInfo.of(self._transport.call(method, named, pb.Model))
