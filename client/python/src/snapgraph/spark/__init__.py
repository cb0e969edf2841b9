"""Bulk work on Apache Spark, over its executors and a cluster's servers; see docs/spark.md."""

try:
    import pyarrow  # noqa: F401
    import pyspark  # noqa: F401
except ModuleNotFoundError as error:
    error.add_note("snapgraph.spark needs the package's extra: install it with [spark]")
    raise

from snapgraph.spark._loading import load
from snapgraph.spark._pinned import PinnedGraph, pin

__all__ = ["PinnedGraph", "load", "pin"]
