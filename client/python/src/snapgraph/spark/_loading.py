"""Loads a graph from a Spark DataFrame.

The executors turn its rows into the import's messages, by the rules for a pandas DataFrame. The
driver only passes them on, a partition at a time, since one import is one stream.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack

import pyarrow as pa

from snapgraph import _sources
from snapgraph._sources.frame_columns import FrameColumns
from snapgraph.client import Client
from snapgraph.errors import InvalidArgument, NotFound
from snapgraph.graph import Graph
from snapgraph.options import Duplicates, SourceOptions
from snapgraph.v1 import snapgraph_pb2 as pb


def _to_pandas(batch: Any) -> Any:
    """Ids stay whole beside missing ones, where pandas would round them to floats."""
    return batch.to_pandas(integer_object_nulls=True, date_as_object=False)


def _serialize(batches: Iterable[Any]) -> Iterator[Any]:
    for batch in batches:
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, batch.schema) as writer:
            writer.write_batch(batch)
        yield pa.RecordBatch.from_pydict({"arrow": [sink.getvalue().to_pybytes()]})


def _sample(frame: Any) -> Any:
    """Its first rows, converted just as the executors will convert all."""
    parts = frame.limit(1000).mapInArrow(_serialize, "arrow binary").collect()
    if not parts:
        raise InvalidArgument("the DataFrame has no rows; create() makes an empty graph")
    return _to_pandas(
        pa.concat_tables([pa.ipc.open_stream(bytes(part.arrow)).read_all() for part in parts])
    )


def _show_row(problem: str, batch: Any) -> str:
    """A row's number within a batch tells nothing, so its values take that place."""
    return re.sub(
        r"(?<= in the row )\d+",
        lambda row: f"{batch.slice(int(row[0]), 1).to_pylist()[0]!r:.200}",
        problem,
    )


def _convert(options: SourceOptions, batches: Iterable[Any]) -> Iterator[Any]:
    for batch in batches:
        edges: list[bytes] = []
        try:
            source = _sources.read(_to_pandas(batch), options)
            edges += (part.SerializeToString() for part in source.batches())
            examples = [_show_row(example, batch) for example in source.skipped_examples]
            report = {"skipped": source.skipped, "examples": examples}
        except (InvalidArgument, TypeError) as error:
            # Spark would retry the task, and then bury the message.
            report = {"error": _show_row(str(error), batch)}
        schema = pa.schema({"edges": pa.list_(pa.binary()), "report": pa.string()})
        yield pa.RecordBatch.from_pydict({"edges": [edges], "report": [json.dumps(report)]}, schema)


@dataclass
class _SparkSource(_sources.Source):
    converted: Any = None

    def batches(self, most: int = 0) -> Iterator[pb.ImportGraphRequest.Edges]:
        self.skipped, self.skipped_examples = {}, []
        for row in self.converted.toLocalIterator(prefetchPartitions=True):
            report = json.loads(row.report)
            if "error" in report:
                raise InvalidArgument(report["error"])
            for cause, rows in report["skipped"].items():
                self.skipped[cause] = self.skipped.get(cause, 0) + rows
            self.skipped_examples = (self.skipped_examples + report["examples"])[:10]
            yield from (pb.ImportGraphRequest.Edges.FromString(bytes(part)) for part in row.edges)


def _has_event_types(graph: Graph) -> bool:
    try:
        return graph.info().event_weights_declared
    except NotFound:
        return False


def load(
    client: Client,
    name: str,
    frame: Any,
    *,
    replace: bool = False,
    force: bool = False,
    duplicates: Duplicates | None = None,
    scale: float | None = None,
    **options: Unpack[SourceOptions],
) -> Graph:
    """As Client.load() of a pandas DataFrame. The first 1,000 rows decide on the columns."""
    sample = _sample(frame)
    typed = (replace or force) and _has_event_types(client.graph(name))
    columns = FrameColumns.choose(sample, options, has_event_types=typed)
    ends = [
        label for label in (columns.source, columns.target, columns.weight) if label is not None
    ]
    settled = options.copy()
    settled["columns"] = ends
    settled["time"] = "none" if columns.time is None else columns.time
    if columns.event is not None:
        settled["event"] = columns.event
    model = _sources.read(sample, settled)

    used = ends + [label for label in (columns.time, columns.event) if label is not None]
    selected = frame.select(["`{}`".format(label.replace("`", "``")) for label in used])
    source = _SparkSource(
        "a Spark DataFrame",
        model.layout,
        (),
        model.directed,
        model.kinds,
        kinds_unknown=model.kinds_unknown,
        timed=model.timed,
        notes=columns.notes,
        converted=selected.mapInArrow(
            partial(_convert, settled), "edges array<binary>, report string"
        ),
    )
    return client.load(
        name, source, replace=replace, force=force, duplicates=duplicates, scale=scale, **options
    )
