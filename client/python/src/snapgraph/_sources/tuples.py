"""Reads edges from an iterable or an array of rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from snapgraph._key_text import to_key
from snapgraph._sources.source import SLICE, Edge, Source, as_numbers, two_kinds, with_kinds
from snapgraph._times import to_milliseconds
from snapgraph.errors import InvalidArgument
from snapgraph.options import SourceOptions


def _refuse_edge_keys(edges: Iterator[Edge], fewest: int) -> Iterator[Edge]:
    """list(multigraph.edges) numbers each pair's parallel edges from 0, where weights would be.

    It judges by the first SLICE edges, and lets fewer than `fewest` pass.
    """
    seen: set[Edge] = set()
    for edge in islice(edges, SLICE):
        yield edge
        if len(edge) > 3 or not isinstance(edge[2], int | np.integer) or isinstance(edge[2], bool):
            yield from edges
            return
        seen.add(edge)
    numbered = all(key == 0 or (source, target, key - 1) in seen for source, target, key in seen)
    joins_nodes = any(source != target for source, target, _ in seen)  # (a, a, 0) only lists a.
    if numbered and joins_nodes and len(seen) >= fewest:
        raise InvalidArgument(
            "the third fields look like a multigraph's edge keys, and a weight of 0 means no "
            "edge; pass the graph itself or unweighted=True, or make real weights floats"
        )
    yield from edges


def _fields_of(number: int, row: Any) -> tuple[Any, ...]:
    if isinstance(row, str | bytes | Mapping) or not isinstance(row, Iterable):
        raise TypeError(
            f"edge {number} is {row!r:.100}; pass a list of (source, target) or (source, "
            "target, weight) tuples"
        )
    if getattr(row, "_fields", [""])[0] == "Index":
        raise InvalidArgument("these rows start with an index; pass the DataFrame itself")
    return tuple(row)


def _stamp(
    number: int, more: Sequence[Any], time: int | None, event: Any
) -> tuple[int | None, str]:
    """A row's own time and event, or else those that all rows share."""
    event = more[1] if len(more) > 1 else event
    if not isinstance(event, str | None):
        raise InvalidArgument(f"edge {number} has the event {event!r:.100}; name it with text")
    return to_milliseconds(more[0]) if more else time, event or ""


def read_tuples(rows: Any, options: SourceOptions, *, fewest_keys: int) -> Source:
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise TypeError(
            f"a {type(rows).__name__} is not a graph's data; pass (source, target) or (source, "
            "target, weight) tuples, a DataFrame, a NetworkX graph, a SciPy sparse matrix or an "
            "export()"
        )
    if isinstance(rows, np.ndarray) and (
        rows.ndim != 2
        or rows.shape[1] not in (2, 3)
        or rows.shape[0] == rows.shape[1]
        or rows.shape == (2, 3)
    ):
        raise InvalidArgument(
            f"an array of shape {rows.shape} may not have an edge in each row; pass its tolist() "
            "if it does, its transpose's if edges are columns, or a scipy.sparse.csr_array of an "
            "adjacency matrix"
        )
    unweighted = options.get("unweighted")

    time, event = options.get("time"), options.get("event")
    ignores_times = isinstance(time, str) and time == "none"
    shared_time = None if time is None or ignores_times else to_milliseconds(time)
    remaining = iter(rows)
    head = [_fields_of(0, row) for row in islice(remaining, 1)]
    own_times = any(len(fields) > 3 for fields in head)
    timed = not ignores_times and (own_times or time is not None or event is not None)
    widths = (4, 5) if own_times else (2, 3)

    def edges() -> Iterator[Edge]:
        for number, row in enumerate(chain(head, remaining)):
            fields = row if type(row) is tuple else _fields_of(number, row)
            if len(fields) not in widths:
                raise InvalidArgument(
                    f"edge {number} has {len(fields)} fields; give a source, a target and perhaps "
                    "a weight, or in every edge those three, a time and perhaps an event"
                )
            weight = 1 if unweighted or len(fields) == 2 else fields[2]
            edge = (
                to_key(fields[0]),
                to_key(fields[1]),
                weight.get("weight", 1) if isinstance(weight, dict) else weight,
            )
            yield edge + _stamp(number, fields[3:], shared_time, event) if timed else edge

    kinds = two_kinds(options)
    layout = "source and target" if unweighted else "source, target and any weight"
    layout += ", with times" if timed else ""
    count = len(rows) if isinstance(rows, Sequence | np.ndarray) else None
    source = Source(
        "tuples",
        layout,
        with_kinds(_refuse_edge_keys(edges(), fewest_keys), kinds),
        bool(options.get("directed")),
        kinds,
        count=count,
        kinds_unknown=options.get("kinds") is None,
        timed=timed,
    )
    if type(rows) is np.ndarray and not timed:
        source.numbers = as_numbers(list(rows.T[: 2 if unweighted else 3]))
        if len(source.numbers) == 3:
            list(_refuse_edge_keys(map(tuple, rows[:SLICE].tolist()), fewest_keys))
    return source
