"""Attributes' values, to and from messages."""

import math
import numbers
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np

from snapgraph.v1 import snapgraph_pb2 as pb

Value: TypeAlias = list[str] | float | bool | str
"""Tags, a number, a flag or a text."""

_EXACT = 2**53  # A double holds every whole number below it.


def _is_missing(value: object) -> bool:
    if isinstance(value, float | np.floating | Decimal):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")  # pandas's.


def _tag(value: object) -> str:
    plain = to_plain(value)
    if isinstance(plain, list):
        raise TypeError(f"a tag is a str or a number, and {value!r:.100} is not")
    return str(int(plain) if isinstance(plain, float) and plain.is_integer() else plain)


def to_plain(value: object) -> Value | None:
    """None for no value. A date becomes text, and so does a number too long for a double."""
    if _is_missing(value):
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Integral):
        return int(value) if abs(int(value)) < _EXACT else str(value)
    if isinstance(value, np.floating):
        return float(str(value))  # A float32's 9.99 must equal a filter's.
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if isinstance(value, date):
        return value.isoformat().removesuffix("T00:00:00")  # A filter names a day so.
    if isinstance(value, Iterable) and not isinstance(value, bytes | Mapping):
        return [_tag(item) for item in value if not _is_missing(item)]
    raise TypeError(
        f"a value is a list of tags, a number, a bool or a str, and {value!r:.100} is not"
    )


def _to_message(value: object) -> pb.AttributeValue:
    plain = to_plain(value)
    if isinstance(plain, list):
        return pb.AttributeValue(tags=pb.AttributeValue.Tags(values=plain))
    if isinstance(plain, bool):
        return pb.AttributeValue(flag=plain)
    if isinstance(plain, str):
        return pb.AttributeValue(text=plain)
    return pb.AttributeValue(number=plain)


def to_messages(values: Mapping[str, Any]) -> dict[str, pb.AttributeValue]:
    if not isinstance(values, Mapping):
        raise TypeError('values go by name, as in {"price": 9.5}')
    return {name: _to_message(value) for name, value in values.items()}


def from_messages(messages: Mapping[str, pb.AttributeValue]) -> dict[str, Value]:
    """In order of name."""
    values: dict[str, Value] = {}
    for name, message in sorted(messages.items()):
        value = getattr(message, str(message.WhichOneof("value")))
        values[name] = list(value.values) if message.HasField("tags") else value
    return values
