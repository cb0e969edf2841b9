"""Reads what Graph.export() returned."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from snapgraph._sources.source import Edge, Source
from snapgraph.graph_data import GraphData
from snapgraph.options import SourceOptions, fill
from snapgraph.v1 import snapgraph_pb2 as pb


def read_export(data: GraphData, options: SourceOptions) -> Source:
    info = data.info
    timed = info.timed and options.get("time") != "none"

    def edges() -> Iterator[Edge]:
        if not timed:
            return data.edges()
        times = data.times.astype(np.int64).tolist()
        listed = zip(data.edges(), times, data.events, strict=True)
        return chain(
            ((*edge, time, events) for edge, time, events in listed),
            (
                (source, target, 1, int(time.astype(np.int64)), events)
                for source, target, time, events in data.dismissals
            ),
        )

    every = edges()
    if options.get("directed") and not info.directed:
        every = chain(every, ((b, a, *rest) for a, b, *rest in edges() if a != b))
    return Source(
        "an export",
        f"{info.name}, revision {info.revision}",
        every,
        info.directed,
        list(info.kinds),
        data.isolated,
        data.hidden,
        info.scale,
        info.edges,
        is_export=True,
        timed=timed,
        attributes=data.attributes,
        empty_fields=[
            fill(pb.Field, name=name, type=field.type)
            for name, field in info.fields.items()
            if field.nodes == 0
        ],
        event_weights=info.event_weights if timed and info.event_weights_declared else {},
    )
