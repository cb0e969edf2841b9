"""Reads edges from a pandas DataFrame."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from snapgraph._keys import to_keys
from snapgraph._sources.event_columns import times_of
from snapgraph._sources.frame_columns import FrameColumns
from snapgraph._sources.source import SLICE, Edge, Source, as_numbers, two_kinds, with_kinds
from snapgraph.errors import InvalidArgument
from snapgraph.options import SourceOptions

_MISSING_MARKS = ("NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "None", "\\N")
_EXAMPLES_OF_A_CAUSE = 3


def read_frame(frame: Any, options: SourceOptions, *, has_event_types: bool) -> Source:
    columns = FrameColumns.choose(frame, options, has_event_types=has_event_types)
    kinds = columns.order_kinds(frame, two_kinds(options), stated=options.get("kinds") is not None)
    timed = columns.time is not None or columns.event is not None

    def without_bad_rows(part: Any) -> Any:
        for cause, label, problem, is_bad in _checks(columns):
            bad = np.asarray(is_bad(part[label]), bool)
            if not bad.any():
                continue
            errors = [
                f"the column {label!r} has {problem} in the row {row!r}"
                for row in part.index[bad][:_EXAMPLES_OF_A_CAUSE]
            ]
            if not options.get("skip_bad_rows"):
                raise InvalidArgument(
                    f"{errors[0]}; drop such rows, fill them in, or pass skip_bad_rows=True"
                )
            earlier = source.skipped.get(cause, 0)
            source.skipped_examples += errors[: max(0, _EXAMPLES_OF_A_CAUSE - earlier)]
            source.skipped[cause] = earlier + int(bad.sum())
            part = part[~bad]
        return part

    def edges() -> Iterator[Edge]:
        for start in range(0, len(frame), SLICE):
            part = without_bad_rows(frame.iloc[start : start + SLICE])
            count = len(part)
            fields: list[list[Any]] = [
                to_keys(part[columns.source].to_numpy()),
                to_keys(part[columns.target].to_numpy()),
                [1] * count if columns.weight is None else part[columns.weight].tolist(),
            ]
            if timed:
                fields += [
                    [None] * count
                    if columns.time is None
                    else times_of(part[columns.time]).astype(np.int64).tolist(),
                    [""] * count
                    if columns.event is None
                    else to_keys(part[columns.event].to_numpy()),
                ]
            yield from zip(*fields, strict=True)

    source = Source(
        "a DataFrame",
        str(columns),
        with_kinds(edges(), kinds),
        bool(options.get("directed")),
        kinds,
        count=len(frame),
        kinds_unknown=options.get("kinds") is None,
        timed=timed,
        notes=columns.notes,
    )
    if not timed:
        labels = [columns.source, columns.target, columns.weight]
        source.numbers = as_numbers([frame[each].to_numpy() for each in labels if each is not None])
    return source


def _checks(columns: FrameColumns) -> list[tuple[str, Any, str, Any]]:
    """Each is a cause as the server names it, a column, what is wrong, and a test of the column."""
    checks = [
        ("no id", columns.source, "no value", _lacks_id),
        ("no id", columns.target, "no value", _lacks_id),
        ("bad weight", columns.weight, "no weight", lambda column: column.isna()),
        ("negative weight", columns.weight, "a negative weight", _is_negative),
        (
            "bad time",
            columns.time,
            "no time of the past",
            lambda column: np.isnan(times_of(column)),
        ),
        ("bad event", columns.event, "no event type", _lacks_id),
    ]
    return [check for check in checks if check[1] is not None]


def _is_negative(column: Any) -> Any:
    with contextlib.suppress(TypeError):  # What is no number gets its own error later.
        return column < 0
    return np.zeros(len(column), bool)


def _lacks_id(column: Any) -> Any:
    """As in a file, \\N always marks a missing id, and NA or the like does among whole numbers."""
    missing = column.isna()
    if column.dtype.kind != "O":
        return missing
    texts = column.astype(str)
    marked = texts.isin(_MISSING_MARKS) | missing
    if marked.any() and texts[~marked].str.isdigit().mean() >= 0.9:
        return marked | (texts == "")
    return missing | texts.isin(["", "\\N"])
