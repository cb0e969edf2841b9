"""The text that a Python value stands for as a node's key."""

import uuid
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np

from snapgraph.errors import InvalidArgument

Key: TypeAlias = str | int | float | np.integer[Any] | uuid.UUID | tuple[Any, ...]
"""A node. Whatever is not text stands for its text: 7 is "7"."""


def to_key(node: object) -> str:
    if isinstance(node, str):
        return node if type(node) is str else str.__str__(node)
    if isinstance(node, int | np.integer) and not isinstance(node, bool):
        return str(int(node))
    if isinstance(node, Decimal) and node.is_finite() and node == node.to_integral_value():
        return str(int(node))  # As databases give whole numbers.
    if isinstance(node, uuid.UUID):
        return str(node)
    if isinstance(node, tuple):
        return str(tuple(part.item() if isinstance(part, np.generic) else part for part in node))
    if isinstance(node, float | np.floating):
        # pandas and NumPy turn whole numbers into floats, which is harmless while they stay exact.
        if float(node).is_integer() and abs(np.spacing(node)) <= 1:
            return str(int(node))
        raise InvalidArgument(
            f"{node} is no exact whole number, so it cannot be a node; drop rows with missing ids, "
            "and read ids as text or as integers"
        )
    raise TypeError(f"a node is a str, an int, a UUID or a tuple, and {node!r:.100} is not")


def to_any_key(node: object) -> str:
    """Also takes a fraction or a bool. NetworkX has such nodes, but among edges they are slips."""
    is_fraction = isinstance(node, float | np.floating) and float(node) % 1 > 0
    return str(node) if is_fraction or isinstance(node, bool) else to_key(node)
