"""Reads edges from a pandas DataFrame."""

from collections.abc import Iterator
from typing import Any

from snapgraph._keys import to_keys
from snapgraph._sources.frame_columns import FrameColumns
from snapgraph._sources.source import SLICE, Edge, Source, two_kinds, with_kinds
from snapgraph.errors import InvalidArgument
from snapgraph.options import SourceOptions

_MISSING_MARKS = ("NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "None", "\\N")


def read_frame(frame: Any, options: SourceOptions) -> Source:
    columns = FrameColumns.choose(frame, options)
    kinds = columns.order_kinds(frame, two_kinds(options), stated=options.get("kinds") is not None)

    def edges() -> Iterator[Edge]:
        for start in range(0, len(frame), SLICE):
            part = frame.iloc[start : start + SLICE]
            weights = [1] * len(part) if columns.weight is None else part[columns.weight].tolist()
            yield from zip(
                _keys_of(part[columns.source]), _keys_of(part[columns.target]), weights, strict=True
            )

    return Source(
        "a DataFrame",
        str(columns),
        with_kinds(edges(), kinds),
        bool(options.get("directed")),
        kinds,
        count=len(frame),
        kinds_unknown=options.get("kinds") is None,
    )


def _keys_of(column: Any) -> list[str]:
    missing = column.isna()
    if column.dtype.kind == "O" and not missing.any():
        missing = _marked_missing(column.astype(str))
    if missing.any():
        raise InvalidArgument(
            f"the column {column.name!r} has no value in the row {missing.idxmax()!r}; drop such "
            "rows, or fill them in"
        )
    values = column.to_numpy()
    return list(map(str, values.tolist())) if values.dtype.kind in "iu" else to_keys(values)


def _marked_missing(texts: Any) -> Any:
    """As in a file, \\N always marks a missing id, and NA or the like does among whole numbers."""
    marked = texts.isin(_MISSING_MARKS)
    if marked.any() and texts[~marked].str.isdigit().mean() >= 0.9:
        return marked
    return texts == "\\N"
