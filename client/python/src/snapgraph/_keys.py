"""Node keys and weights, from what Python programs hold."""

import numbers
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeAlias, TypeVar

import numpy as np

from snapgraph.errors import InvalidArgument
from snapgraph.results import Scored
from snapgraph.v1 import snapgraph_pb2 as pb

T = TypeVar("T")

Key: TypeAlias = str | int | np.integer[Any] | uuid.UUID
"""A node. Whatever is not text stands for its text: 7 is "7"."""

Seeds: TypeAlias = Key | Iterable[Key] | Mapping[Any, float] | Scored
"""One node, several of equal weight, or nodes with their weights."""

# With room to spare under the server's limit on a message.
REQUEST_BYTES = 32 << 20


def to_key(node: object) -> str:
    if isinstance(node, str):
        return node if type(node) is str else str.__str__(node)
    if isinstance(node, int | np.integer) and not isinstance(node, bool):
        return str(int(node))
    if isinstance(node, Decimal) and node.is_finite() and node == node.to_integral_value():
        return str(int(node))  # As databases give whole numbers.
    if isinstance(node, uuid.UUID):
        return str(node)
    if isinstance(node, float | np.floating):
        # pandas and NumPy turn whole numbers into floats, which is harmless while they stay exact.
        if float(node).is_integer() and abs(np.spacing(node)) <= 1:
            return str(int(node))
        raise InvalidArgument(
            f"{node} is no exact whole number, so it cannot be a node; drop rows with missing ids, "
            "and read ids as text or as integers"
        )
    raise TypeError(f"a node is a str, an int or a UUID, and {node!r:.100} is not")


def is_one_key(nodes: object) -> bool:
    return isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable)


def to_keys(nodes: Any) -> list[str]:
    if getattr(nodes, "ndim", 1) > 1:
        raise TypeError("these nodes are a table; pass one of its columns")
    if isinstance(nodes, Scored):
        return nodes.nodes
    return [to_key(nodes)] if is_one_key(nodes) else [to_key(node) for node in nodes]


def to_seeds(seeds: Any) -> list[pb.Seed]:
    if isinstance(seeds, Mapping | Scored):
        return [pb.Seed(node=to_key(node), weight=weight) for node, weight in dict(seeds).items()]
    if hasattr(seeds, "to_dict") and getattr(seeds, "ndim", 0) == 1 and seeds.dtype.kind in "iuf":
        raise TypeError(
            "a Series of numbers may be nodes or their weights; pass its tolist() or its to_dict()"
        )
    return [pb.Seed(node=key) for key in to_keys(seeds)]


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
    weights: list[float] = array.tolist()
    return weights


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
