"""Sends a graph to the server, from a file's bytes or from Python objects."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from snapgraph import _sources
from snapgraph._progress import Progress
from snapgraph._transport import Transport
from snapgraph.errors import DataLoss, InvalidArgument, NotFound
from snapgraph.options import SourceOptions, fill
from snapgraph.results import GraphInfo, ImportSummary
from snapgraph.v1 import snapgraph_pb2 as pb

Request = pb.ImportGraphRequest

# The server's words about a file name the command line's flags.
_KEYWORDS = {
    "--no-header": "header=False",
    "--header": "header=True",
    "--directed": "directed=True",
    "--undirected": "directed=False",
    "--unweighted": "unweighted=True",
    "--kinds none": "kinds=()",
    "--kinds user,item": 'kinds=("user", "item")',
    "--comments none": 'comments=""',
}


def in_python_words(text: str) -> str:
    for flag, keyword in _KEYWORDS.items():
        text = text.replace(f" {flag}", f" {keyword}")
    text = re.sub(
        r"--columns (\d+(?:,\d+)+)",
        lambda found: f"columns={tuple(int(place) - 1 for place in found[1].split(','))}",
        text,
    )
    text = re.sub(
        r"places from 1 to (\d+)", lambda found: f"places from 0 to {int(found[1]) - 1}", text
    )
    text = re.sub(r"--(skip|comments) (\d+|N|'.')", r"\1=\2", text)
    words = r"edges|metis|matrix|adjlist|comma|point|id|name|label|UTF-\w+|windows-\d+"
    text = re.sub(rf"--(format|encoding|decimal|keys-from) ({words})\b", r'--\1="\2"', text)
    return re.sub(r"(?<= )--(?=[a-z])([a-z-]+)", lambda found: found[1].replace("-", "_"), text)


def run(
    transport: Transport,
    progress: Progress,
    header: Request.Header,
    data: Any,
    options: SourceOptions,
) -> ImportSummary:
    _set_base_revision(transport, header)
    is_path = isinstance(data, str | os.PathLike)

    def attempt() -> ImportSummary:
        sent = Request.Header()
        sent.CopyFrom(header)
        if is_path:
            with Path(data).expanduser().open("rb") as file:
                return _send_file(transport, progress, sent, file, options)
        if hasattr(data, "read"):
            return _send_file(transport, progress, sent, data, options)
        return _send_objects(transport, progress, sent, _sources.read(data, options))

    if isinstance(data, Iterator) or hasattr(data, "read") or (is_path and Path(data).is_fifo()):
        transport.await_server()
        return attempt()  # It can be read only once.
    return transport.retry(attempt, repeatable=False)


def _set_base_revision(transport: Transport, header: Request.Header) -> None:
    """Comes before the source is touched, so that any later write aborts the replace."""
    if not header.replace or header.force:
        return
    request = pb.GetGraphRequest(graph=header.graph)
    try:
        header.base_revision = transport.call("GetGraph", request, pb.Graph).revision
    except NotFound:
        header.base_revision = 0
    except DataLoss:
        pass  # A damaged graph takes no writes.


def _upload(transport: Transport, messages: Iterator[Request]) -> pb.ImportGraphResponse:
    try:
        return transport.upload("ImportGraph", messages, pb.ImportGraphResponse)
    except InvalidArgument as error:
        raise InvalidArgument(in_python_words(str(error))) from None


def _summary(
    header: Request.Header, reply: pb.ImportGraphResponse, form: str, layout: str
) -> ImportSummary:
    notes = [in_python_words(note) for note in reply.notes]
    if reply.repeats and header.duplicates == Request.DUPLICATES_UNSPECIFIED:
        notes.append(
            f"{reply.repeats} of {reply.rows} rows repeat a pair of nodes, and were merged; "
            'duplicates="max" keeps a pair\'s largest weight, and duplicates="sum" adds them up'
        )
    return ImportSummary(
        GraphInfo.of(reply.graph),
        form,
        layout,
        reply.rows,
        reply.repeats,
        reply.zero_weights,
        reply.self_loops,
        notes,
    )


def _send_objects(
    transport: Transport, progress: Progress, header: Request.Header, source: _sources.Source
) -> ImportSummary:
    header.directed = source.directed
    header.kinds.extend(source.kinds)
    header.check_numbering = source.kinds_unknown
    if source.scale is not None and not header.HasField("scale"):
        header.scale = source.scale

    def messages() -> Iterator[Request]:
        yield Request(header=header)
        empty = True
        with progress.bar(f"Importing {header.graph}", source.count, " edges") as bar:
            for batch in source.batches():
                yield Request(edges=batch)
                bar.update(len(batch.sources))
                empty = False
        if empty and source.format != "an export":
            raise InvalidArgument(
                "found no nodes and no edges; an iterator may have been used up, and create() "
                "makes an empty graph"
            )
        yield Request(commit=Request.Commit())

    return _summary(header, _upload(transport, messages()), source.format, source.layout)


def _send_file(
    transport: Transport,
    progress: Progress,
    header: Request.Header,
    file: Any,
    options: SourceOptions,
) -> ImportSummary:
    fields: dict[str, Any] = dict(options)
    directed, kinds, columns = (fields.pop(name, None) for name in ("directed", "kinds", "columns"))
    if isinstance(columns, str):
        raise InvalidArgument("columns takes a source, a target and perhaps a weight")
    name = getattr(file, "name", None)
    header.directed = bool(directed)
    header.kinds.extend(_sources.two_kinds(options))
    header.file.CopyFrom(
        fill(
            Request.File,
            fields,
            name=name.encode(errors="backslashreplace").decode() if isinstance(name, str) else None,
            undirected=directed is not None and not directed,
            no_kinds=kinds is not None and not kinds,
            columns=[
                column if isinstance(column, str) else str(column + 1) for column in columns or ()
            ],
        )
    )

    def messages() -> Iterator[Request]:
        yield Request(header=header)
        size = os.path.getsize(name) if isinstance(name, str) and os.path.isfile(name) else None
        with progress.bar(f"Importing {header.graph}", size, "B") as bar:
            while piece := file.read(1 << 18):
                if isinstance(piece, str) and options.get("encoding"):
                    raise TypeError("encoding does not apply to a file that was opened as text")
                yield Request(data=piece.encode() if isinstance(piece, str) else piece)
                bar.update(len(piece))
        yield Request(commit=Request.Commit())

    reply = _upload(transport, messages())
    return _summary(header, reply, reply.format, reply.layout)
