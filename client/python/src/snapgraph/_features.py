"""Sends nodes' features."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from snapgraph._key_text import Key, to_key
from snapgraph._keys import chunks, refuse_masked, to_keys
from snapgraph._transport import Transport
from snapgraph.errors import InvalidArgument
from snapgraph.results import FeatureSummary
from snapgraph.v1 import snapgraph_pb2 as pb

_Request = pb.ImportFeaturesRequest
_LARGEST = float(np.finfo(np.float32).max)


def _row(node: object, indices: Any, values: Any) -> pb.ImportFeaturesRequest.Row:
    refuse_masked(values, "features")
    key, numbers = to_key(node), np.asarray(values)
    if numbers.dtype.kind not in "biuf" or numbers.ndim != 1:
        raise InvalidArgument(
            f"the features of {key!r:.100} are not a row of numbers; convert them"
        )
    if indices is None:
        (indices,) = numbers.nonzero()
        numbers = numbers[indices]
    floats = numbers.astype(float, copy=False)
    if not abs(floats).max(initial=0) <= _LARGEST:
        raise InvalidArgument(f"a feature of {key!r:.100} is missing or too large; fill it in")
    try:
        return _Request.Row(node=key, indices=np.asarray(indices).tolist(), values=floats.tolist())
    except (TypeError, ValueError):
        raise InvalidArgument(
            f"the indices of {key!r:.100} must be whole, from 0 to below 2**32"
        ) from None


def _may_number_rows(frame: Any) -> bool:
    """Whether the index may be row numbers, which a sort or a filter makes look like keys."""
    index = frame.index
    if index.name is not None or index.dtype.kind not in "iu":
        return False
    return type(index).__name__ == "RangeIndex" or any(
        column.is_unique and (column % 1 == 0).all()
        for _, column in frame.select_dtypes("number").items()
    )


def _rows(features: Any, nodes: Iterable[Key] | None) -> Iterator[pb.ImportFeaturesRequest.Row]:
    refuse_masked(features, "features")
    if hasattr(features, "tocsr"):  # First, since SciPy's DOK matrix is a dict too.
        features = features.tocsr()
    if isinstance(features, Mapping):
        for node, row in features.items():
            sparse = isinstance(row, Mapping)
            yield _row(node, list(row), list(row.values())) if sparse else _row(node, None, row)
        return
    if hasattr(features, "columns"):
        if nodes is None and not _may_number_rows(features):
            nodes = features.index
        try:
            features = features.to_numpy(np.float64, na_value=np.nan)
        except (TypeError, ValueError):
            raise InvalidArgument(
                "every column must be of numbers; the keys go in the index"
            ) from None
    matrix = features if hasattr(features, "tocsr") else np.asarray(features)
    if matrix.ndim != 2:
        raise InvalidArgument(
            "features are a matrix with a row for each node, a DataFrame or a dict"
        )
    if nodes is None:
        raise InvalidArgument(
            "say whose rows these are, by set_index(), or as in nodes=range(len(features)) or "
            "nodes=features.index"
        )
    keys = to_keys(nodes)
    if len(keys) != matrix.shape[0]:
        raise InvalidArgument(f"there are {matrix.shape[0]} rows and {len(keys)} nodes")
    for i, key in enumerate(keys):
        if isinstance(matrix, np.ndarray):
            yield _row(key, None, matrix[i])
        else:
            span = slice(*matrix.indptr[i : i + 2])
            yield _row(key, matrix.indices[span], matrix.data[span])


def send(
    transport: Transport, graph: str, features: Any, nodes: Iterable[Key] | None
) -> FeatureSummary:
    def messages() -> Iterator[pb.ImportFeaturesRequest]:
        yield _Request(graph=graph)
        for rows in chunks(_rows(features, nodes), 10_000, _Request.Row.ByteSize, 1 << 20):
            yield _Request(rows=_Request.Rows(rows=rows))

    reply = transport.upload(
        "ImportFeatures", messages, pb.ImportFeaturesResponse, rereadable=False
    )
    return FeatureSummary(
        reply.nodes, reply.nodes_without, reply.features, reply.values, reply.unknown
    )
