"""Results with a row for each node or pair."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snapgraph._key_text import Key
from snapgraph.results import ByNode, Doubles, Floats, frame_of


@dataclass(frozen=True, eq=False)
class Clusters(ByNode):
    """Entry i belongs to `nodes[i]`. It reads as a dict from each node to its label."""

    nodes: list[str] = field(repr=False)
    labels: NDArray[np.intp]
    assignments: Floats = field(repr=False)
    """From DMoN, a row for each node, which sums to 1 and is largest at its label."""
    modularity: float
    """Of the model's whole partition, at resolution 1."""

    def __iter__(self) -> Iterator[str]:
        return iter(self.nodes)

    def __getitem__(self, node: Key) -> int:
        return int(self.labels[self._place(node)])

    def keys(self) -> list[str]:
        return self.nodes

    def items(self) -> Iterator[tuple[str, int]]:
        return zip(self.nodes, self.labels.tolist(), strict=True)

    def members(self) -> list[list[str]]:
        """The nodes of each label."""
        members: list[list[str]] = [[] for _ in range(self.labels.max(initial=-1) + 1)]
        for node, label in self.items():
            members[label].append(node)
        return members

    def to_pandas(self) -> Any:
        return self._frame({"cluster": self.labels})


@dataclass(frozen=True, eq=False)
class Embeddings(ByNode):
    """Row i of `vectors` belongs to `nodes[i]`, and is NaN where `found` is False.

    It reads as a dict from each node to its vector, and NumPy takes it as `vectors`.
    """

    nodes: list[str] = field(repr=False)
    vectors: Floats
    found: NDArray[np.bool_]
    residuals: Doubles
    revision: int
    scale: float
    fingerprint: str
    """Vectors are comparable when this is equal."""
    newer_than_model: NDArray[np.bool_]
    """Where `found` is False because the node came after the model."""

    def __iter__(self) -> Iterator[str]:
        return iter(self.nodes)

    def __getitem__(self, node: Key) -> Floats:
        vector: Floats = self.vectors[self._place(node)]
        return vector

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.vectors.astype(dtype or self.vectors.dtype, copy=bool(copy))

    def keys(self) -> list[str]:
        return self.nodes

    def to_pandas(self) -> Any:
        """Indexed by node, with a column for each dimension."""
        return self._frame(self.vectors)


@dataclass(frozen=True, eq=False)
class Links:
    """One entry for each pair, in the order asked; NaN where `found` is False."""

    sources: list[str] = field(repr=False)
    targets: list[str] = field(repr=False)
    dot: Doubles
    cosine: Doubles
    common_neighbors: Doubles
    adamic_adar: Doubles
    degree_product: Doubles
    vectors: Floats
    """Without an operator it has no columns."""
    found: NDArray[np.bool_]
    revision: int
    scale: float
    fingerprint: str

    SCORES = ("dot", "cosine", "common_neighbors", "adamic_adar", "degree_product")

    def __len__(self) -> int:
        return len(self.sources)

    def to_pandas(self) -> Any:
        """Indexed by source and target, with a column for each score."""
        scores = {name: getattr(self, name) for name in self.SCORES}
        frame = frame_of({"source": self.sources, "target": self.targets, **scores})
        return frame.set_index(["source", "target"])


@dataclass(frozen=True, eq=False)
class PageRanks(ByNode):
    """Row i of `matrix` is the PageRank from `nodes[i]`, and column j belongs to `columns[j]`."""

    nodes: list[str] = field(repr=False)
    columns: list[str] = field(repr=False)
    matrix: Any
    """A scipy.sparse.csr_array."""
    errors: Doubles = field(repr=False)
    """As Ranking.error, without what `top` cuts off; NaN for a node that the graph lacks."""
    revision: int

    def __iter__(self) -> Iterator[str]:
        return iter(self.nodes)

    def __getitem__(self, node: Key) -> dict[str, float]:
        """The node's row, best first."""
        row = self.matrix[[self._place(node)]]
        return {self.columns[row.indices[i]]: float(row.data[i]) for i in np.argsort(-row.data)}

    def to_pandas(self) -> Any:
        """A row for each entry, with its seed, its node and its score."""
        entries = self.matrix.tocoo()
        seeds, nodes = np.array(self.nodes, object), np.array(self.columns, object)
        return frame_of(
            {"seed": seeds[entries.row], "node": nodes[entries.col], "score": entries.data}
        )
