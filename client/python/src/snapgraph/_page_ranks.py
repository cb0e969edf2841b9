"""Gathers many nodes' PageRank into a sparse matrix."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from snapgraph import _packed
from snapgraph._keys import chunks, key_bytes
from snapgraph._progress import Progress
from snapgraph._transport import Transport
from snapgraph._vectors import missing_node_error
from snapgraph.node_tables import PageRanks
from snapgraph.results import Doubles
from snapgraph.v1 import snapgraph_pb2 as pb


class _Numbering(dict[str, int]):
    """Numbers keys as they are first seen."""

    def __missing__(self, key: str) -> int:
        self[key] = len(self)
        return self[key]

    def of(self, keys: list[str]) -> NDArray[np.intp]:
        return np.fromiter(map(self.__getitem__, keys), np.intp, len(keys))


@dataclass
class _Rows:
    seeds: list[str] = field(default_factory=list)
    errors: list[float] = field(default_factory=list)
    columns: list[NDArray[np.intp]] = field(default_factory=list)
    scores: list[Doubles] = field(default_factory=list)
    revision: int = 0


def fetch(
    transport: Transport,
    progress: Progress,
    request: pb.BatchPageRankRequest,
    keys: list[str] | None,
    first_columns: list[str] | None,
    *,
    skip_unknown: bool,
) -> PageRanks:
    """`request` has all but the nodes. Without keys, every node is a seed."""
    from scipy import sparse

    seen = _Numbering()
    calls: list[_Rows] = []

    def gather(parts: Iterator[pb.PageRanks]) -> _Rows:
        rows = _Rows()
        for part in parts:
            rows.revision = part.revision
            for row in part.rows:
                if not row.found and not skip_unknown:
                    remedy = ", or pass skip_unknown=True"
                    raise missing_node_error(request.graph, [row.node], False, remedy)
                rows.seeds.append(row.node)
                rows.errors.append(row.error if row.found else np.nan)
                rows.columns.append(seen.of(row.nodes[:]))
                rows.scores.append(_packed.take(row, "scores"))
            bar.total = bar.total or part.total
            bar.update(sum(len(call.seeds) for call in [*calls, rows]) - bar.n)
        return rows

    request.all = keys is None
    distinct = dict.fromkeys(keys or ())
    with progress.bar("Ranking", len(distinct), " nodes") as bar:
        for chunk in list(chunks(distinct, 1_000_000, key_bytes)) or [[]]:
            request.nodes[:] = chunk
            calls.append(transport.stream("BatchPageRank", request, pb.PageRanks, gather))

    seeds = _Numbering()
    seeds.of([seed for call in calls for seed in call.seeds])
    columns = _Numbering()
    columns.of(list(seeds) if first_columns is None else first_columns)
    places = columns.of(list(seen))
    entries = [np.empty(0, np.intp), *(row for call in calls for row in call.columns)]
    scores = np.concatenate([[], *(row for call in calls for row in call.scores)])
    matrix = sparse.csr_array(
        (scores, places[np.concatenate(entries)], np.cumsum([len(row) for row in entries])),
        shape=(len(seeds), len(columns)),
    )
    matrix.sort_indices()
    errors = np.array([error for call in calls for error in call.errors], np.float64)
    if keys and len(keys) > len(seeds):
        matrix, errors = matrix[seeds.of(keys)], errors[seeds.of(keys)]
    return PageRanks(keys or list(seeds), list(columns), matrix, errors, calls[-1].revision)
