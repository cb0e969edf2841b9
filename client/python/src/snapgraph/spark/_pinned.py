"""One revision of a graph, for Spark to read."""

import contextlib
import math
import os
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, Unpack
from urllib.parse import urlsplit

from pyspark.sql import types

from snapgraph._times import Length
from snapgraph.errors import InvalidArgument
from snapgraph.graph import Graph
from snapgraph.options import EmbedOptions, RecommendOptions, SignatureOptions, fill
from snapgraph.signatures import Signature
from snapgraph.spark import _tasks
from snapgraph.v1 import snapgraph_pb2 as pb

Mode = Literal["error", "overwrite", "append"]

_NODES_A_SHARD = 100_000
_DEFAULT_PROBES = 48
_PROBE_BLOCK = 16


def _reads_from(rows: Any, path: str) -> bool:
    target = urlsplit(path if "://" in path else Path(path).absolute().as_uri())
    return any(
        source.netloc == target.netloc and Path(source.path).is_relative_to(target.path)
        for source in map(urlsplit, rows.inputFiles())
    )


class PinnedGraph:
    """From pin(). Each method reads the same revision, whatever is written meanwhile.

    embed() and recommend() add a column to the DataFrame `rows`, whose `column` names the nodes, or
    else to a column `node` of all nodes. `of_kind` is the kind of those keys that lack one, or
    without rows the only kind to take. Both write Parquet to `path`, and return it as a DataFrame.
    """

    def __init__(self, spark: Any, graph: Graph) -> None:
        self._spark = spark
        self.graph = graph
        """For calls from the driver."""
        self.info = graph.info()
        self._remote = _tasks.Remote.of(graph)

    def embed(
        self,
        path: str | os.PathLike[str],
        rows: Any = None,
        *,
        column: str = "node",
        of_kind: str | None = None,
        mode: Mode = "error",
        **options: Unpack[EmbedOptions],
    ) -> Any:
        """Adds `vector`, which is null for a node that the graph or the model lacks."""
        self.graph.embeddings([], **options)  # Bad options fail here, and not in every task.
        added = types.StructField("vector", types.ArrayType(types.FloatType()))
        return self._write(_tasks.embed, options, added, path, rows, column, of_kind, mode)

    def recommend(
        self,
        path: str | os.PathLike[str],
        rows: Any = None,
        *,
        column: str = "node",
        of_kind: str | None = None,
        mode: Mode = "error",
        **options: Unpack[RecommendOptions],
    ) -> Any:
        """Adds `recommendations`, a list of each `node` with its `score` and `fallback`.

        A row may have a list of seeds. If none is known, it gets what Graph.recommend() would fall
        back on, or else null.
        """
        if options.get("fields") or options.get("reasons"):
            raise InvalidArgument("only nodes and scores are written; leave out fields and reasons")
        request = pb.BatchRecommendRequest(
            graph=self.graph.name, options=fill(pb.RecommendOptions, options)
        )
        # Bad options fail here, and not in every task.
        self.graph._transport.stream(
            "BatchRecommend", request, pb.Recommendations, lambda replies: [*replies]
        )
        result = (
            types.StructType()
            .add("node", "string")
            .add("score", "double")
            .add("fallback", "boolean")
        )
        added = types.StructField("recommendations", types.ArrayType(result))
        return self._write(_tasks.recommend, options, added, path, rows, column, of_kind, mode)

    def describe(
        self, *, shares: int | None = None, **options: Unpack[SignatureOptions]
    ) -> Signature:
        """The signature of Graph.describe(), with its probes divided into `shares`.

        By default there is one for each ready server. The servers do all of the work, so the driver
        makes the calls.
        """
        transport = self.graph._transport
        if shares is None:
            members = transport.call("GetCluster", pb.GetClusterRequest(), pb.Cluster).members
            shares = max(1, sum(member.state == member.STATE_READY for member in members))
        if shares < 1:
            raise InvalidArgument("shares is at least 1")
        probes = options.get("probes") or _DEFAULT_PROBES
        size = min(_PROBE_BLOCK * math.ceil(probes / _PROBE_BLOCK / shares), 1024)
        request = partial(
            pb.DescribeGraphRequest,
            graph=self.graph.name,
            options=fill(pb.SignatureOptions, options),
        )

        def run(first: int) -> pb.Signature:
            share = request(first_probe=first, probe_count=min(size, probes - first))
            return transport.call("DescribeGraph", share, pb.Signature)

        with ThreadPoolExecutor(shares) as threads:
            parts = list(threads.map(run, range(0, probes, size)))
        if not parts[0].probe_results:  # The graph was small enough to solve exactly.
            return Signature.of(parts[0])
        whole = request(probe_results=[probe for part in parts for probe in part.probe_results])
        return Signature.of(transport.call("DescribeGraph", whole, pb.Signature))

    def _all_nodes(self, kind: str | None) -> Any:
        # Nodes differ in cost, so each core gets several shards.
        cores = self._spark.sparkContext.defaultParallelism
        shards = max(4 * cores, math.ceil(self.info.nodes / _NODES_A_SHARD))
        request = pb.ListNodesRequest(graph=self.graph.name, kind=kind or "", shards=shards)
        task = partial(_tasks.list_nodes, self._remote, request.SerializeToString())
        return self._spark.range(shards, numPartitions=shards).mapInArrow(task, "node string")

    def _check_keys(self, rows: Any, keys: _tasks.Keys) -> None:
        """Refuses what would make every task fail, or every row unknown."""
        if rows.columns.count(keys.column) != 1:
            raise InvalidArgument(
                f"column is {keys.column!r}, and should be one of {rows.columns!r:.300}"
            )
        sample = rows.select(rows[rows.columns.index(keys.column)]).head(100)
        seeds = [seed for (value,) in sample for seed in keys.seeds(value)]
        all_have_kinds = self.info.kinds and sum(self.info.kinds.values()) >= self.info.nodes
        if all_have_kinds and seeds and not any(map(keys.has_kind, seeds)):
            raise InvalidArgument(
                f"ids such as {seeds[0]!r:.100} have no kind; pass of_kind, one of "
                f"{list(self.info.kinds)}"
            )

    def _write(
        self,
        task: Callable[..., Iterator[Any]],
        options: Mapping[str, Any],
        added: Any,
        path: str | os.PathLike[str],
        rows: Any,
        column: str,
        kind: str | None,
        mode: Mode,
    ) -> Any:
        if kind is not None and kind not in self.info.kinds:
            raise InvalidArgument(f"the graph has no kind {kind!r}; it has {list(self.info.kinds)}")
        keys = _tasks.Keys(column, kind, tuple(self.info.kinds))
        if rows is None:
            rows, keys = self._all_nodes(kind), replace(keys, column="node")
        else:
            self._check_keys(rows, keys)
        if mode == "overwrite" and _reads_from(rows, os.fspath(path)):
            raise InvalidArgument("the rows are read from that path, which Spark would empty first")
        if added.name in rows.columns:
            raise InvalidArgument(f"the rows have a column {added.name!r} already; rename it")
        schema = types.StructType([*rows.schema.fields, added])
        results = rows.mapInArrow(partial(task, self._remote, keys, dict(options)), schema)
        results.write.parquet(os.fspath(path), mode=mode)
        return self._spark.read.parquet(os.fspath(path))


@contextlib.contextmanager
def pin(spark: Any, graph: Graph, *, idle: Length = "1h") -> Iterator[PinnedGraph]:
    """For a `with` block, as Graph.pin(). `spark` is the SparkSession."""
    with graph.pin(idle=idle) as pinned:
        yield PinnedGraph(spark, pinned)
