"""Moves repeated numbers between messages and NumPy as bytes, many times as fast as a list would.

Protobuf writes such a field as its tag, its length and the numbers, little-endian.
"""

from typing import Any

import numpy as np
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from numpy.typing import NDArray

_DTYPES: dict[int, np.dtype[Any]] = {
    FieldDescriptor.TYPE_FLOAT: np.dtype("<f4"),
    FieldDescriptor.TYPE_DOUBLE: np.dtype("<f8"),
    FieldDescriptor.TYPE_SFIXED64: np.dtype("<i8"),
}
_LENGTH_DELIMITED = 2


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def extend(message: Message, name: str, values: NDArray[Any]) -> None:
    field = message.DESCRIPTOR.fields_by_name[name]
    data = values.astype(_DTYPES[field.type], copy=False).tobytes()
    tag = _varint(field.number << 3 | _LENGTH_DELIMITED)
    message.MergeFromString(tag + _varint(len(data)) + data)


def take(message: Message, name: str) -> NDArray[Any]:
    """The field as a read-only array. It and all fields of higher numbers are cleared."""
    taken = message.DESCRIPTOR.fields_by_name[name]
    for field, _ in message.ListFields():
        if field.number > taken.number:
            message.ClearField(field.name)
    message.DiscardUnknownFields()
    count, dtype = len(getattr(message, name)), _DTYPES[taken.type]
    data = message.SerializeToString()
    message.ClearField(name)
    return np.frombuffer(data, dtype, count, len(data) - count * dtype.itemsize)
