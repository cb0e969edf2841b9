"""What all methods of a Graph share."""

from collections.abc import Iterable
from typing import Any

from snapgraph._key_text import to_key
from snapgraph._keys import Seeds, to_weighted_seeds
from snapgraph._progress import Progress
from snapgraph._transport import Transport
from snapgraph._tuple_nodes import as_asked
from snapgraph.results import (
    GraphInfo,
    ImportSummary,
)
from snapgraph.v1 import snapgraph_pb2 as pb


class Handle:
    def __init__(
        self,
        transport: Transport,
        progress: Progress,
        name: str,
        imported: ImportSummary | None = None,
    ) -> None:
        self._transport = transport
        self._progress = progress
        self.name = to_key(name)
        self.imported = imported
        """What Client.load() understood, if this came from it."""

    def __repr__(self) -> str:
        return f"Graph({self.name!r})"

    def info(self) -> GraphInfo:
        return GraphInfo.of(
            self._transport.call("GetGraph", pb.GetGraphRequest(graph=self.name), pb.Graph)
        )

    def _asked(self, nodes: Any) -> Any:
        return as_asked(self._transport, self.name, nodes)

    def _seeds(self, seeds: Seeds, weights: Iterable[float] | None) -> list[pb.Seed]:
        return to_weighted_seeds(self._asked(seeds), weights)
