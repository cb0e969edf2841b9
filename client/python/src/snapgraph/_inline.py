"""Signatures that are not stored: of collections of graphs, of parts, and of point clouds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from google.protobuf.message import Message

from snapgraph import _packed, _sources
from snapgraph._keys import chunks, refuse_masked, to_weights
from snapgraph._progress import Progress
from snapgraph._transport import Transport
from snapgraph.errors import InvalidArgument
from snapgraph.graph_data import GraphData
from snapgraph.options import Duplicates, SourceOptions
from snapgraph.results import Floats
from snapgraph.signatures import Signature, Signatures
from snapgraph.v1 import snapgraph_pb2 as pb


def _inline(
    number: int, graph: Any, options: SourceOptions, duplicates: Duplicates
) -> pb.InlineGraph:
    try:
        source = _sources.read(graph, {"time": "none"} if isinstance(graph, GraphData) else options)
        edges = list(source.edges)
        keys = dict.fromkeys(
            chain(source.nodes, source.hidden, (key for edge in edges for key in edge[:2]))
        )
        if not keys:
            raise InvalidArgument("it has no nodes")
        ids = {key: i for i, key in enumerate(keys)}
        if duplicates == "sum":
            sums: defaultdict[tuple[str, ...], float] = defaultdict(float)
            for edge, weight in zip(edges, to_weights([edge[2] for edge in edges]), strict=True):
                sums[tuple(sorted(edge[:2]))] += weight
            edges = [(*ends, weight) for ends, weight in sums.items()]
        return pb.InlineGraph(
            nodes=len(ids),
            sources=[ids[edge[0]] for edge in edges],
            targets=[ids[edge[1]] for edge in edges],
            weights=to_weights([edge[2] for edge in edges]),
        )
    except (InvalidArgument, TypeError) as error:
        raise type(error)(f"graphs[{number}]: {error}") from None


def describe_collection(
    transport: Transport,
    progress: Progress,
    graphs: Iterable[Any],
    unweighted: bool,
    duplicates: Duplicates,
    options: pb.SignatureOptions,
) -> Signatures:
    if duplicates not in ("max", "sum"):
        raise InvalidArgument(f"duplicates is 'max' or 'sum', not {duplicates!r}")
    if hasattr(graphs, "adj"):
        raise TypeError("graphs is a list; for one graph, pass [graph]")
    reading: SourceOptions = {"directed": False, "unweighted": unweighted}
    messages = [_inline(number, graph, reading, duplicates) for number, graph in enumerate(graphs)]
    request = pb.DescribeCollectionRequest(options=options)
    return describe_each(
        transport, progress, "DescribeCollection", request, request.graphs, messages
    )


def describe_each(
    transport: Transport,
    progress: Progress,
    method: str,
    request: Message,
    field: Any,
    messages: Sequence[Message],
) -> Signatures:
    """Sends `messages` in the request's repeated `field`, in as many calls as it takes."""
    signatures = Signatures()

    def gather(parts: Iterator[pb.Signatures]) -> Signatures:
        gathered = Signatures()
        for part in parts:
            gathered.add(part.signatures, part.times)
            bar.update(len(signatures) + len(gathered) - bar.n)
        return gathered

    with progress.bar("Describing", len(messages), " graphs") as bar:
        for chunk in chunks(messages, 100_000, lambda message: int(message.ByteSize())):
            del field[:]
            field.extend(chunk)
            signatures += transport.stream(method, request, pb.Signatures, gather)
    return signatures


def to_points(points: Any) -> Floats:
    refuse_masked(points, "points")
    array = np.asarray(points)
    if array.dtype.kind == "O" and hasattr(points, "to_numpy"):  # pandas's nullable numbers.
        array = points.to_numpy(np.float64, na_value=np.nan)
    if array.dtype.kind not in "biuf" or array.ndim not in (1, 2) or array.size == 0:
        raise InvalidArgument(
            f"points are a matrix of numbers, a row each, not {array.dtype} of shape {array.shape}"
        )
    array = array.reshape(len(array), -1)
    finite = np.isfinite(array).all(axis=1)
    if not finite.all():
        raise InvalidArgument(
            f"points[{finite.argmin()}] holds a NaN or an infinity; remove it or fill it in"
        )
    with np.errstate(over="ignore"):  # The server refuses what overflows.
        rounded: Floats = array.astype(np.float32, order="C", copy=False)
        if np.array_equal(rounded, array):
            return rounded
        # Only distances matter, and far from the origin the rounding would lose them.
        return (array - np.median(array, axis=0)).astype(np.float32, order="C")  # type: ignore[no-any-return]


def describe_points(
    transport: Transport,
    progress: Progress,
    points: Floats,
    header: pb.DescribePointsRequest.Header,
) -> Signature:
    header.points, header.dim = points.shape
    values = points.ravel()
    step = 1 << 18

    def messages() -> Iterator[pb.DescribePointsRequest]:
        yield pb.DescribePointsRequest(header=header)
        pieces = (values[start : start + step] for start in range(0, len(values), step))
        for piece in progress.track(pieces, len, "Sending", len(values), " numbers"):
            message = pb.DescribePointsRequest()
            _packed.extend(message.values, "values", piece)
            yield message

    return Signature.of(transport.upload("DescribePoints", messages, pb.Signature))
