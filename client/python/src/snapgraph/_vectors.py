"""Gathers streams of vectors into NumPy arrays."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from snapgraph import _packed
from snapgraph._keys import REQUEST_BYTES, chunks, key_bytes
from snapgraph._progress import Progress
from snapgraph._transport import Transport
from snapgraph.errors import Aborted, InvalidArgument, NewerThanModel, NodeNotFound
from snapgraph.node_tables import Embeddings, Links
from snapgraph.results import Floats
from snapgraph.v1 import snapgraph_pb2 as pb

Missing: TypeAlias = Literal["raise", "nan"]
_MOST_KEYS = 1_000_000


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

    def __init__(self, graph: str, missing: Missing, numbers: int) -> None:
        if missing not in ("raise", "nan"):
            raise InvalidArgument(f"missing is 'raise' or 'nan', not {missing!r}")
        self._graph = graph
        self._missing = missing
        self._numbers = numbers
        self.space = pb.EmbeddingSpace()
        self.revision = 0

    def begin(self, part: pb.Embeddings | pb.Links, rows: int, width: int, *, anew: bool) -> None:
        if anew:
            self.vectors: Floats = np.empty((rows, width), np.float32)
            self.numbers = np.full((self._numbers, rows), np.nan)
            self.found, self.newer = np.zeros((2, rows), np.bool_)
        elif part.space.fingerprint != self.space.fingerprint:
            raise Aborted(
                "the graph changed size or the model was replaced meanwhile, so the vectors are "
                "not comparable; ask again, or pin scale"
            )
        self.space.CopyFrom(part.space)
        self.revision = part.revision

    def select(self, rows: NDArray[Any]) -> None:
        self.vectors, self.numbers = self.vectors[rows], self.numbers[:, rows]
        self.found, self.newer = self.found[rows], self.newer[rows]

    def lacks(self, row: int, *keys: str) -> None:
        if self._missing == "raise":
            raise missing_node_error(self._graph, keys, self.newer[row], ", or pass missing='nan'")
        self.vectors[row] = self.numbers[:, row] = np.nan


def embed(
    transport: Transport,
    progress: Progress,
    graph: str,
    keys: list[str] | None,
    options: pb.EmbedOptions,
    missing: Missing,
    chosen: pb.EmbedAllRequest | None = None,
) -> tuple[Embeddings, NDArray[Any]]:
    """The vectors, and each node's cluster in the model if that has any.

    Without keys, it embeds all nodes, or those of `chosen`'s kinds and filter.
    """
    table = _Table(graph, "nan" if keys is None else missing, 2)
    nodes = list(dict.fromkeys(keys or ()))
    done = 0

    def gather(parts: Iterator[pb.Embeddings]) -> int:
        row = done
        for part in parts:
            if row == 0 and keys is None:
                nodes[:] = [""] * part.total
                bar.total = part.total
            table.begin(part, len(nodes), part.space.dim, anew=row == 0)
            listed = list(part.embeddings)
            rows = slice(row, row + len(listed))
            nodes[rows] = [each.node for each in listed]
            table.found[rows] = [each.found for each in listed]
            if part.space.dim:
                table.numbers[0, rows] = [each.residual for each in listed]
            if options.assignment:
                table.numbers[1, rows] = [each.cluster for each in listed]
            for place, each in enumerate(listed, row):
                if not each.found:
                    table.newer[place] = each.newer_than_model
                    table.lacks(place, each.node)
                elif table.vectors.size:
                    table.vectors[place] = _packed.take(each, "vector")
            row = rows.stop
            bar.update(row - bar.n)
        return row

    with progress.bar("Embedding", len(nodes), " nodes") as bar:
        if keys is None:
            whole = pb.EmbedAllRequest(graph=graph, options=options)
            whole.MergeFrom(chosen or pb.EmbedAllRequest())
            transport.stream("EmbedAll", whole, pb.Embeddings, gather)
        else:
            for chunk in list(chunks(nodes, _MOST_KEYS, key_bytes)) or [[]]:
                request = pb.BatchEmbedRequest(graph=graph, nodes=chunk, options=options)
                done = transport.stream("BatchEmbed", request, pb.Embeddings, gather)
    if keys is None and not table.found.all():  # "All" are then the model's.
        nodes = list(itertools.compress(nodes, table.found))
        table.select(table.found)
    elif keys and len(nodes) < len(keys):
        rows = {key: row for row, key in enumerate(nodes)}
        table.select(np.array([rows[key] for key in keys]))
        nodes = keys
    embeddings = Embeddings(
        nodes,
        table.vectors,
        table.found,
        table.numbers[0],
        table.revision,
        table.space.scale,
        table.space.fingerprint,
        table.newer,
    )
    return embeddings, table.numbers[1]


def score_links(
    transport: Transport,
    progress: Progress,
    request: pb.ScoreLinksRequest,
    sources: list[str],
    targets: list[str],
    missing: Missing,
) -> Links:
    table = _Table(request.graph, missing, len(Links.SCORES))
    lengths = {pb.EDGE_OPERATOR_UNSPECIFIED: 0, pb.EDGE_OPERATOR_CONCATENATE: 2}.get(
        request.edge_operator, 1
    )
    request.table = True

    def gather(parts: Iterator[pb.Links]) -> None:
        row = first
        for part in parts:
            width = lengths * part.space.dim
            table.begin(part, len(sources), width, anew=row == 0)
            rows = slice(row, row + len(part.table.scores) // len(Links.SCORES))
            table.newer[[row + place for place in part.table.newer_than_model]] = True
            table.vectors[rows] = _packed.take(part.table, "vectors").reshape(
                rows.stop - row, width
            )
            table.numbers[:, rows] = (
                _packed.take(part.table, "scores").reshape(-1, len(Links.SCORES)).T
            )
            table.found[rows] = ~np.isnan(table.numbers[0, rows])
            for absent in row + np.flatnonzero(~table.found[rows]):
                table.lacks(absent, sources[absent], targets[absent])
            row = rows.stop
            bar.update(row - bar.n)

    longest = max(map(len, itertools.chain(sources, targets)), default=0)
    step = max(1, min(_MOST_KEYS, REQUEST_BYTES // (2 * (4 * longest + 3))))
    with progress.bar("Scoring", len(sources), " pairs") as bar:
        for first in range(0, len(sources) or 1, step):
            request.sources[:] = sources[first : first + step]
            request.targets[:] = targets[first : first + step]
            transport.stream("ScoreLinks", request, pb.Links, gather)
    return Links(
        sources,
        targets,
        **dict(zip(Links.SCORES, table.numbers, strict=True)),
        vectors=table.vectors,
        found=table.found,
        revision=table.revision,
        scale=table.space.scale,
        fingerprint=table.space.fingerprint,
    )
