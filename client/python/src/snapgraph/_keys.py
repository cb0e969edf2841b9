"""Node keys and weights, from what Python programs hold."""

import numbers
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeAlias, TypeVar

import numpy as np

from snapgraph._key_text import Key, to_any_key, to_key
from snapgraph.errors import InvalidArgument
from snapgraph.results import Scored
from snapgraph.v1 import snapgraph_pb2 as pb

T = TypeVar("T")

Seeds: TypeAlias = Key | Iterable[Key] | Mapping[Any, float] | Scored
"""One node, several of equal weight, or nodes with their weights."""

# With room to spare under the server's limit on a message.
REQUEST_BYTES = 32 << 20


def is_one_key(nodes: object) -> bool:
    return isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable)


def to_keys(nodes: Any, convert: Callable[[object], str] = to_key) -> list[str]:
    if getattr(nodes, "ndim", 1) > 1:
        raise TypeError("these nodes are a table; pass one of its columns")
    if isinstance(nodes, Scored):
        return nodes.nodes
    if is_one_key(nodes):
        return [convert(nodes)]
    if type(nodes) is np.ndarray and nodes.dtype.kind in "iuU":
        nodes = nodes.tolist()
    listed = list(nodes)
    if set(map(type, listed)) <= {str, int}:
        convert = str
    return list(map(convert, listed))


def asked_keys(nodes: Any) -> list[str]:
    """For a query, which may name whatever loads as a node."""
    return to_keys(nodes, to_any_key)


def to_seeds(seeds: Any) -> list[pb.Seed]:
    if isinstance(seeds, Mapping | Scored):
        return [
            pb.Seed(node=to_any_key(node), weight=weight) for node, weight in dict(seeds).items()
        ]
    if hasattr(seeds, "to_dict") and getattr(seeds, "ndim", 0) == 1 and seeds.dtype.kind in "iuf":
        raise TypeError(
            "a Series of numbers may be nodes or their weights; pass its tolist() or its to_dict()"
        )
    return [pb.Seed(node=key) for key in asked_keys(seeds)]


def to_weighted_seeds(seeds: Seeds, weights: Iterable[float] | None) -> list[pb.Seed]:
    messages = to_seeds(seeds)
    if weights is None:
        return messages
    given = list(weights)
    if len(given) != len(messages) or any(seed.HasField("weight") for seed in messages):
        raise InvalidArgument("weights has one number for each key in a list of seeds")
    return [
        pb.Seed(node=seed.node, weight=weight) for seed, weight in zip(messages, given, strict=True)
    ]


def with_kind(kinds: Sequence[str], side: int, key: str) -> str:
    """The key with the prefix of its side's kind, unless it has one of the two already."""
    kind, colon, _ = key.partition(":")
    return key if not key or (colon and kind in kinds) else f"{kinds[side]}:{key}"


def pair_with_kinds(kinds: Sequence[str], source: str, target: str) -> tuple[str, str]:
    """An edge's ends with their prefixes. If only one has a kind, the other takes the remaining
    kind, whichever comes first."""
    flipped = source.startswith(f"{kinds[1]}:") or target.startswith(f"{kinds[0]}:")
    return with_kind(kinds, int(flipped), source), with_kind(kinds, 1 - flipped, target)


def to_weights(values: Sequence[Any] | np.ndarray[Any, Any]) -> list[float]:
    weights: list[float] = to_weight_array(values).tolist()
    return weights


def to_weight_array(values: Sequence[Any] | np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """Refuses a weight that is negative, or that would round to 0 or infinity as a float32."""
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        for value in values:
            if not isinstance(value, numbers.Real | Decimal):
                raise InvalidArgument(
                    f"the weight {value!r:.100} is not a number; convert it, or pass "
                    "unweighted=True"
                )
    array = array.astype(np.float64)
    limits = np.finfo(np.float32)
    fits = (array == 0) | ((array >= limits.smallest_subnormal) & (array <= limits.max))
    if not fits.all():
        raise InvalidArgument(
            f"the weight {array[~fits][0]} is negative, missing or beyond a float32; correct it, "
            "or pass unweighted=True"
        )
    return array


def refuse_masked(data: object, what: str) -> None:
    """NumPy's conversions would drop the mask, and use the values beneath it."""
    if isinstance(data, np.ma.MaskedArray) and data.mask.any():
        raise InvalidArgument(
            f"the {what} have masked values; drop those rows, or fill them in with filled()"
        )


def chunks(
    items: Iterable[T], most: int, size: Callable[[T], int], room: int = REQUEST_BYTES
) -> Iterator[list[T]]:
    """Lists of up to `most` items, of about `room` bytes or fewer."""
    chunk: list[T] = []
    used = 0
    for item in items:
        chunk.append(item)
        used += size(item)
        if len(chunk) == most or used >= room:
            yield chunk
            chunk, used = [], 0
    if chunk:
        yield chunk


def key_bytes(key: str) -> int:
    """At least what the key takes in a message."""
    return (len(key) if key.isascii() else 4 * len(key)) + 3
