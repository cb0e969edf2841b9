"""Sends a graph to the server, from a file's bytes or from Python objects."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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
    "--skip-bad-rows": "skip_bad_rows=True",
    "--time none": 'time="none"',
    "configure --scored-fields": "configure(scored_fields=...)",
    "configure --add-kind": "configure(add_kinds=...)",
    "configure --drop-field": "configure(drop_fields=...)",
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
    text = re.sub(r"--(time|event) (\d+)", lambda found: f"{found[1]}={int(found[2]) - 1}", text)
    text = re.sub(r"--(skip|comments) (\d+|N|'.')", r"\1=\2", text)
    text = re.sub(r"--kind ([\w.-]+)", r'kind="\1"', text)
    words = r"edges|metis|matrix|adjlist|jsonl|node-link"
    words += r"|first|last|dmy|mdy|comma|point|id|name|label|UTF-\w+|windows-\d+"
    text = re.sub(
        rf"--(format|encoding|decimal|keys-from|dates|keep) ({words})\b", r'--\1="\2"', text
    )
    return re.sub(r"(?<= )--(?=[a-z])([a-z-]+)", lambda found: found[1].replace("-", "_"), text)


def event_types(weights: Mapping[str, float] | None) -> list[pb.EventType]:
    if not isinstance(weights, Mapping | None):
        raise TypeError('event_weights is a dict, as in {"view": 1, "purchase": 5}')
    return [
        fill(pb.EventType, name=name, weight=weight) for name, weight in (weights or {}).items()
    ]


def _paths_in(data: Any) -> list[Path]:
    """The files that `data` names: one, a list of them, or none if it is anything else."""
    listed = data if isinstance(data, list | tuple) else [data]
    if all(isinstance(path, str | os.PathLike) for path in listed):
        return [Path(path).expanduser() for path in listed]
    return []


def is_parquet(path: Path) -> bool:
    return path.suffix.lower() in (".parquet", ".pq")


def _read_parquet(paths: Sequence[Path]) -> Any:
    import pandas

    return pandas.concat(map(pandas.read_parquet, paths), ignore_index=len(paths) > 1)


def run(
    transport: Transport,
    progress: Progress,
    header: Request.Header,
    data: Any,
    options: SourceOptions,
) -> ImportSummary:
    old = _set_base_revision(transport, header)
    header.event_types.extend(event_types(options.get("event_weights")))
    paths = _paths_in(data)
    if paths and all(map(is_parquet, paths)):
        data, paths = _read_parquet(paths), []
    source: _sources.Source | None = None

    def messages() -> Iterator[Request]:
        nonlocal source
        sent = Request.Header()
        sent.CopyFrom(header)
        if paths or hasattr(data, "read"):
            _describe_file(sent, paths[0] if paths else getattr(data, "name", None), options)
            sent.file.one_of_several = len(paths) > 1
            yield Request(header=sent)
            for number, path in enumerate(paths):
                if number > 0:
                    yield Request(next_file=printable(path))
                with path.open("rb") as file:
                    yield from _file_messages(progress, header.graph, file, options)
            if not paths:
                yield from _file_messages(progress, header.graph, data, options)
        else:
            source = _sources.read(data, options, replacing=old)
            yield from _source_messages(progress, sent, source)

    once = isinstance(data, Iterator) or hasattr(data, "read") or any(map(Path.is_fifo, paths))
    reply = _upload(transport, messages, rereadable=not once)
    if source is not None:
        reply.format, reply.layout = source.format, source.layout
        reply.notes.extend(source.notes)
        reply.skipped.update(source.skipped)
        reply.skipped_examples.extend(source.skipped_examples)
    return _summary(header, reply)


def check_numbering(transport: Transport, batches: Sequence[Request.Edges]) -> None:
    """Raises as an import would if the sources and the targets look numbered separately."""
    sources = {key for batch in batches for key in batch.sources if key.isdigit()}
    if all(sources.isdisjoint(batch.targets) for batch in batches):
        return  # No id would merge.
    header = Request.Header(graph="dry-run", dry_run=True, check_numbering=True)
    messages = [Request(header=header), *(Request(edges=batch) for batch in batches)]
    _upload(transport, lambda: messages, rereadable=True)


def _set_base_revision(transport: Transport, header: Request.Header) -> GraphInfo | None:
    """Returns the graph that is to be replaced. It comes before the source is touched, so that any
    later write aborts the replace."""
    if not (header.replace or header.force):
        return None
    try:
        old = transport.call("GetGraph", pb.GetGraphRequest(graph=header.graph), pb.Graph)
    except NotFound:
        old = pb.Graph()
    except DataLoss:
        return None  # A damaged graph takes no writes.
    if not header.force:
        header.base_revision = old.revision
    return GraphInfo.of(old)


def _upload(
    transport: Transport, messages: Callable[[], Iterable[Request]], *, rereadable: bool
) -> pb.ImportGraphResponse:
    try:
        return transport.upload(
            "ImportGraph", messages, pb.ImportGraphResponse, rereadable=rereadable
        )
    except InvalidArgument as error:
        raise InvalidArgument(in_python_words(str(error))) from None


def _summary(header: Request.Header, reply: pb.ImportGraphResponse) -> ImportSummary:
    notes = [in_python_words(note) for note in reply.notes]
    if (
        reply.repeats
        and not reply.graph.timed
        and header.duplicates == Request.DUPLICATES_UNSPECIFIED
    ):
        notes.append(
            f"{reply.repeats} of {reply.rows} rows repeat a pair of nodes, and were merged; "
            'duplicates="max" keeps a pair\'s largest weight, and duplicates="sum" adds them up'
        )
    return ImportSummary(
        GraphInfo.of(reply.graph),
        reply.format,
        reply.layout,
        reply.rows,
        reply.repeats,
        reply.zero_weights,
        reply.self_loops,
        notes,
        dict(sorted(reply.skipped.items())),
        [in_python_words(example) for example in reply.skipped_examples],
    )


def _source_messages(
    progress: Progress, header: Request.Header, source: _sources.Source
) -> Iterator[Request]:
    header.directed = source.directed
    header.kinds.extend(source.kinds)
    header.check_numbering = source.kinds_unknown
    header.timed = source.timed
    if not header.event_types:
        header.event_types.extend(event_types(source.event_weights))
    if source.scale is not None and not header.HasField("scale"):
        header.scale = source.scale
    yield Request(header=header)
    empty = True
    title = f"Importing {header.graph}"
    for batch in progress.track(
        source.import_batches(),
        lambda part: len(part.sources) + len(part.source_numbers),
        title,
        source.count,
        " edges",
    ):
        batch.allow_keys_without_kind = source.is_export
        yield Request(edges=batch)
        empty = False
    if empty and source.skipped:
        raise InvalidArgument(f"every row was skipped: {source.skipped_examples[0]}")
    if empty and not source.is_export:
        raise InvalidArgument(
            "found no nodes and no edges; an iterator may have been used up, and create() makes an "
            "empty graph"
        )


def printable(name: str | Path) -> str:
    return str(name).encode(errors="backslashreplace").decode()


def _column(column: Any) -> str:
    """The server counts places from 1."""
    return column if isinstance(column, str) else str(column + 1)


def _describe_file(header: Request.Header, name: object, options: SourceOptions) -> None:
    fields: dict[str, Any] = dict(options)
    fields.pop("event_weights", None)
    for role in ("time", "event"):
        fields[role] = "" if fields.get(role) is None else _column(fields[role])
    directed, kinds, columns = (fields.pop(name, None) for name in ("directed", "kinds", "columns"))
    if isinstance(columns, str):
        raise InvalidArgument("columns takes a source, a target and perhaps a weight")
    header.directed = bool(directed)
    header.kinds.extend(_sources.two_kinds(options))
    header.file.CopyFrom(
        fill(
            Request.File,
            fields,
            name=printable(name) if isinstance(name, str | Path) else None,
            undirected=directed is not None and not directed,
            no_kinds=kinds is not None and not kinds,
            columns=list(map(_column, columns or ())),
        )
    )


def _file_messages(
    progress: Progress, graph: str, file: Any, options: SourceOptions
) -> Iterator[Request]:
    name = getattr(file, "name", None)
    size = os.path.getsize(name) if isinstance(name, str) and os.path.isfile(name) else None
    pieces: Iterator[str | bytes] = iter(lambda: file.read(1 << 18) or None, None)
    for piece in progress.track(pieces, len, f"Importing {graph}", size, "B"):
        if isinstance(piece, str) and options.get("encoding"):
            raise TypeError("encoding does not apply to a file that was opened as text")
        yield Request(data=piece.encode() if isinstance(piece, str) else piece)
