"""Sends a table of attributes to the server, which works out the types."""

import json
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from snapgraph._imports import in_python_words, is_parquet, printable
from snapgraph._key_text import to_key
from snapgraph._keys import chunks
from snapgraph._transport import Transport
from snapgraph._values import to_plain
from snapgraph.errors import InvalidArgument
from snapgraph.options import AttributeOptions, fill, to_names
from snapgraph.results import AttributeSummary, Field
from snapgraph.v1 import snapgraph_pb2 as pb

_Request: TypeAlias = pb.ImportAttributesRequest
_TYPES = {
    "tags": pb.FIELD_TYPE_TAGS,
    "numbers": pb.FIELD_TYPE_NUMBER,
    "flags": pb.FIELD_TYPE_FLAG,
    "text": pb.FIELD_TYPE_TEXT,
}


def _keyed(frame: Any, key: str | None) -> tuple[Any, str]:
    """The frame with its keys in a column, and that column's name."""
    index = frame.index
    if key is None:
        if index.name is None and index.dtype.kind in "iu":
            # After a sort or a filter, row numbers look like keys.
            if type(index).__name__ != "RangeIndex" and frame.dtypes.iloc[0].kind in "iuf":
                raise InvalidArgument(
                    "the keys may be the index or the first column; name the index with "
                    "rename_axis(), or pass key="
                )
            return frame, frame.columns[0]
        key = index.name or "node"
    elif key != index.name:
        return frame, key
    return frame.assign(**{key: index}), key


def _frame_bytes(frame: Any, key: str) -> Iterator[bytes]:
    """As JSON Lines, which keep text apart from numbers."""
    if key not in frame.columns:
        raise InvalidArgument(f"there is no column {key!r:.100}")
    if not frame.columns.is_unique:
        raise InvalidArgument("two columns have one name; rename one")
    names = [str(name) for name in frame.columns]
    rows = zip(*(frame[name].array for name in frame.columns), strict=True)
    lines = (
        json.dumps(
            {**dict(zip(names, map(_cell, names, row), strict=True)), str(key): to_key(node)}
        )
        for node, row in zip(frame[key].array, rows, strict=True)
    )
    for part in chunks(lines, 10_000, len, 1 << 18):
        yield "\n".join([*part, ""]).encode()


def _cell(column: str, value: object) -> Any:
    if isinstance(value, dict):
        return {name: _cell(column, inner) for name, inner in value.items()}
    try:
        plain = to_plain(value)
    except TypeError as error:
        raise TypeError(f"column {column!r:.100}: {error}") from None
    if plain in (float("inf"), float("-inf")):
        raise InvalidArgument(f"column {column!r:.100}: a number must be finite, not {plain}")
    return plain


def _file_bytes(file: Any) -> Iterator[bytes]:
    while piece := file.read(1 << 18):
        yield piece.encode() if isinstance(piece, str) else piece


def send(
    transport: Transport, graph: str, source: Any, options: AttributeOptions
) -> AttributeSummary:
    fields: dict[str, Any] = dict(options)
    types = {
        column: _TYPES[name] for name in _TYPES for column in to_names(fields.pop(name, None) or ())
    }
    is_stream = hasattr(source, "read") and not hasattr(source, "columns")
    if not (is_stream or hasattr(source, "columns")):
        source = Path(source).expanduser()
        fields["name"] = printable(source)
        if is_parquet(source):
            import pandas

            source = pandas.read_parquet(source)
    is_frame = hasattr(source, "columns")
    if is_frame:
        source, key = _keyed(source, fields.get("key"))
        fields.update(key=str(key), name="the table")
        if fields.get("columns"):
            chosen = to_names(fields["columns"])
            source = source[[name for name in source.columns if name == key or str(name) in chosen]]
    header = fill(_Request.Header, fields, graph=graph, types=types, request_id=uuid.uuid4().hex)

    def pieces() -> Iterator[bytes]:
        if is_frame:
            yield from _frame_bytes(source, key)
        elif is_stream:
            yield from _file_bytes(source)
        else:
            with source.open("rb") as file:
                yield from _file_bytes(file)

    def messages() -> Iterator[_Request]:
        yield _Request(header=header)
        yield from (_Request(data=piece) for piece in pieces())

    rereadable = is_frame or not (is_stream or source.is_fifo())
    try:
        reply = transport.upload(
            "ImportAttributes", messages, pb.ImportAttributesResponse, rereadable=rereadable
        )
    except InvalidArgument as error:
        raise InvalidArgument(in_python_words(str(error))) from None
    return AttributeSummary(
        reply.revision,
        reply.rows,
        reply.nodes,
        reply.nodes_added,
        reply.key,
        Field.by_name(reply.fields),
        [in_python_words(note) for note in reply.notes],
    )
