"""Gathers streams of vectors into NumPy arrays."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from snapgraph._keys import chunks, key_bytes
from snapgraph._progress import Progress
from snapgraph._transport import Transport
from snapgraph.errors import Aborted, InvalidArgument, NewerThanModel, NodeNotFound
from snapgraph.results import Embeddings, Floats, Links
from snapgraph.v1 import snapgraph_pb2 as pb

Missing: TypeAlias = Literal["raise", "nan"]
_MOST_KEYS = 1_000_000


def take_vector(message: pb.Embedding | pb.Link) -> Floats:
    """Clears the message's other fields. Its bytes then end in the floats, which NumPy reads many
    times as fast as Python would list them."""
    count = len(message.vector)
    for field, _ in message.ListFields():
        if field.name != "vector":
            message.ClearField(field.name)
    message.DiscardUnknownFields()
    data = message.SerializeToString()
    return np.frombuffer(data, "<f4", count, len(data) - 4 * count)


def missing_node_error(
    graph: str, keys: Sequence[str], newer_than_model: bool, other_remedy: str = ""
) -> NodeNotFound:
    """For an answer that says that one of `keys` is not in the graph, or not in the model."""
    either = f"{' or '.join(map(repr, keys)):.300}"
    if newer_than_model:
        return NewerThanModel(f"{either} is newer than the model; train it again{other_remedy}")
    return NodeNotFound(
        f"graph {graph!r} lacks {either}; give keys exactly, with any kind's prefix{other_remedy}"
    )


class _Table:
    """Rows that several calls fill in, which must all be of one space."""

    def __init__(self, graph: str, missing: Missing) -> None:
        if missing not in ("raise", "nan"):
            raise InvalidArgument(f"missing is 'raise' or 'nan', not {missing!r}")
        self._graph = graph
        self._missing = missing
        self.space = pb.EmbeddingSpace()
        self.revision = 0

    def begin(self, part: pb.Embeddings | pb.Links, rows: int, width: int, *, anew: bool) -> None:
        if anew:
            self.vectors: Floats = np.empty((rows, width), np.float32)
            self.numbers = np.full((2, rows), np.nan)
            self.found, self.newer = np.zeros((2, rows), np.bool_)
        elif part.space.fingerprint != self.space.fingerprint:
            raise Aborted(
                "the graph changed size or the model was replaced meanwhile, so the vectors are "
                "not comparable; ask again, or pin scale"
            )
        self.space.CopyFrom(part.space)
        self.revision = part.revision

    def keep_found(self) -> None:
        rows = self.found
        self.vectors, self.numbers = self.vectors[rows], self.numbers[:, rows]
        self.found, self.newer = rows[rows], self.newer[rows]

    def put(
        self, row: int, message: pb.Embedding | pb.Link, keys: tuple[str, ...], *numbers: float
    ) -> None:
        self.found[row], self.newer[row] = message.found, message.newer_than_model
        if message.found:
            self.numbers[: len(numbers), row] = numbers
            self.vectors[row] = take_vector(message)
        elif self._missing == "nan":
            self.vectors[row] = self.numbers[:, row] = np.nan
        else:
            raise missing_node_error(
                self._graph, keys, message.newer_than_model, ", or pass missing='nan'"
            )


def embed(
    transport: Transport,
    progress: Progress,
    graph: str,
    keys: list[str] | None,
    options: pb.EmbedOptions,
    missing: Missing,
    chosen: pb.EmbedAllRequest | None = None,
) -> Embeddings:
    """Without keys, it embeds all nodes, or those of `chosen`'s kinds and filter."""
    table = _Table(graph, "nan" if keys is None else missing)
    nodes = keys or []
    done = 0

    def gather(parts: Iterator[pb.Embeddings]) -> int:
        row = done
        for part in parts:
            if row == 0 and keys is None:
                nodes[:] = [""] * part.total
                bar.total = part.total
            table.begin(part, len(nodes), part.space.dim, anew=row == 0)
            for embedding in part.embeddings:
                nodes[row] = embedding.node
                table.put(row, embedding, (embedding.node,), embedding.residual)
                row += 1
            bar.update(row - bar.n)
        return row

    with progress.bar("Embedding", len(nodes), " nodes") as bar:
        if keys is None:
            whole = pb.EmbedAllRequest(graph=graph, options=options)
            whole.MergeFrom(chosen or pb.EmbedAllRequest())
            transport.stream("EmbedAll", whole, pb.Embeddings, gather)
        else:
            for chunk in list(chunks(keys, _MOST_KEYS, key_bytes)) or [[]]:
                request = pb.BatchEmbedRequest(graph=graph, nodes=chunk, options=options)
                done = transport.stream("BatchEmbed", request, pb.Embeddings, gather)
    if keys is None and not table.found.all():  # "All" are then the model's.
        nodes = list(itertools.compress(nodes, table.found))
        table.keep_found()
    return Embeddings(
        nodes,
        table.vectors,
        table.found,
        table.numbers[0],
        table.revision,
        table.space.scale,
        table.space.fingerprint,
        table.newer,
    )


def score_links(
    transport: Transport,
    progress: Progress,
    request: pb.ScoreLinksRequest,
    pairs: list[Any],
    missing: Missing,
) -> Links:
    table = _Table(request.graph, missing)
    lengths = {pb.EDGE_OPERATOR_UNSPECIFIED: 0, pb.EDGE_OPERATOR_CONCATENATE: 2}.get(
        request.edge_operator, 1
    )
    done = 0

    def gather(parts: Iterator[pb.Links]) -> int:
        row = done
        for part in parts:
            table.begin(part, len(pairs), lengths * part.space.dim, anew=row == 0)
            for link in part.links:
                table.put(row, link, (link.source, link.target), link.dot, link.cosine)
                row += 1
            bar.update(row - bar.n)
        return row

    with progress.bar("Scoring", len(pairs), " pairs") as bar:
        for chunk in list(
            chunks(pairs, _MOST_KEYS, lambda pair: key_bytes(pair[0]) + key_bytes(pair[1]))
        ) or [[]]:
            request.sources[:] = [pair[0] for pair in chunk]
            request.targets[:] = [pair[1] for pair in chunk]
            done = transport.stream("ScoreLinks", request, pb.Links, gather)
    return Links(
        table.numbers[0],
        table.numbers[1],
        table.vectors,
        table.found,
        table.revision,
        table.space.scale,
        table.space.fingerprint,
    )
