"""Changes to a graph's edges, nodes and attributes."""

import dataclasses
from collections.abc import Mapping
from typing import Any, Unpack

from snapgraph import _attributes
from snapgraph._graph.handle import Handle
from snapgraph._key_text import Key
from snapgraph.options import (
    AttributeOptions,
    SourceOptions,
)
from snapgraph.results import (
    AttributeSummary,
    Changes,
)
from snapgraph.writes import Batch, Nodes, NoKinds


class Changing(Handle):
    """All input is checked before any is sent, and it applies in batches of 10,000. With a request
    id of the caller's, running the same call again within a day changes nothing twice.
    """

    def add_edges(
        self,
        edges: Any,
        *,
        increment: bool = False,
        request_id: Key | None = None,
        **options: Unpack[SourceOptions],
    ) -> Changes:
        """Gives edges their weights, or with `increment` adds to them, and adds their nodes.

        `edges` is anything but a file that Client.load() takes. They apply in order, so of a pair
        that is set twice, the last weight stays; with an event, the largest.
        """
        return (
            self.batch(request_id).add_edges(edges, increment=increment, **options).send_in_parts()
        )

    def remove_edges(
        self,
        edges: Any,
        *,
        decrement: bool = False,
        request_id: Key | None = None,
        **options: Unpack[SourceOptions],
    ) -> Changes:
        """Removes edges, or with `decrement` takes their weights off. The nodes stay."""
        return (
            self.batch(request_id)
            .remove_edges(edges, decrement=decrement, **options)
            .send_in_parts()
        )

    def add_nodes(
        self, nodes: Nodes, *, request_id: Key | None = None, kinds: NoKinds = None
    ) -> Changes:
        return self.batch(request_id).add_nodes(nodes, kinds=kinds).send_in_parts()

    def remove_nodes(
        self, nodes: Nodes, *, request_id: Key | None = None, kinds: NoKinds = None
    ) -> Changes:
        """Removes nodes and their edges. The store's files keep them until purge()."""
        return self.batch(request_id).remove_nodes(self._asked(nodes), kinds=kinds).send_in_parts()

    def hide(
        self, nodes: Nodes, *, request_id: Key | None = None, kinds: NoKinds = None
    ) -> Changes:
        """Keeps nodes out of recommendations."""
        return self.batch(request_id).hide(self._asked(nodes), kinds=kinds).send_in_parts()

    def unhide(
        self, nodes: Nodes, *, request_id: Key | None = None, kinds: NoKinds = None
    ) -> Changes:
        return self.batch(request_id).unhide(self._asked(nodes), kinds=kinds).send_in_parts()

    def set_attributes(
        self, node: Key, values: Mapping[str, Any], *, request_id: Key | None = None
    ) -> Changes:
        """Sets these fields of the node, and leaves its others. None clears a field."""
        return self.batch(request_id).set_attributes(node, values).send_in_parts()

    def add_tags(
        self, node: Key, tags: Mapping[str, Any], *, request_id: Key | None = None
    ) -> Changes:
        """`tags` has a tag, or a list of them, for each field."""
        return self.batch(request_id).add_tags(node, tags).send_in_parts()

    def remove_tags(
        self, node: Key, tags: Mapping[str, Any], *, request_id: Key | None = None
    ) -> Changes:
        return self.batch(request_id).remove_tags(node, tags).send_in_parts()

    def load_attributes(self, source: Any, **options: Unpack[AttributeOptions]) -> AttributeSummary:
        """Sets attributes from a file of CSV, JSON Lines or Parquet, or from a DataFrame.

        The keys are in the first column; or in a DataFrame's index, unless that only numbers the
        rows.
        """
        return _attributes.send(self._transport, self.name, source, options)

    def batch(self, request_id: Key | None = None) -> Batch:
        """For a `with` block whose changes apply all together."""
        info = dataclasses.replace(self.info(), name=self.name)  # A pinned name must not write.
        return Batch(self._transport, self._progress, info, request_id)
