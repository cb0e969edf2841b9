"""Writes a synthetic social graph: power-law degrees, communities, and ids in random order.

usage: generate_graph.py NODES EDGES OUT.tsv
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

DEGREE_EXPONENT = 2.5
MEAN_COMMUNITY = 500
SHARE_INSIDE = 0.7  # Of the edges, those that stay within a community.


def generate(nodes: int, edges: int, seed: int = 1) -> NDArray[np.int64]:
    """Exactly `edges` distinct pairs without self-loops, in which every node appears."""
    random = np.random.default_rng(seed)
    # Chung and Lu's model: an edge picks each end in proportion to the node's expected degree.
    expected = np.minimum(1 + random.pareto(DEGREE_EXPONENT - 1, nodes), np.sqrt(nodes))
    below = np.concatenate([[0], np.cumsum(expected)])
    borders = np.unique(np.append(random.integers(0, nodes, nodes // MEAN_COMMUNITY), [0, nodes]))

    def pick(low: NDArray[np.int64], high: NDArray[np.int64]) -> NDArray[np.int64]:
        points = random.uniform(below[low], below[high])
        return np.asarray(np.searchsorted(below[1:], points, side="right"))

    def connect(sources: NDArray[np.int64]) -> NDArray[np.int64]:
        community = np.searchsorted(borders, sources, side="right")
        inside = random.random(len(sources)) < SHARE_INSIDE
        targets = pick(
            np.where(inside, borders[community - 1], 0), np.where(inside, borders[community], nodes)
        )
        targets = np.where(targets == sources, (sources + 1) % nodes, targets)
        return np.asarray(np.minimum(sources, targets) * nodes + np.maximum(sources, targets))

    pairs = np.unique(connect(np.arange(nodes)))
    while missing := edges - len(pairs):
        sources = pick(np.zeros(missing, np.int64), np.full(missing, nodes))
        drawn = np.unique(connect(sources))
        places = np.searchsorted(pairs, drawn)
        is_new = pairs[np.minimum(places, len(pairs) - 1)] != drawn
        pairs = np.insert(pairs, places[is_new], drawn[is_new])
    ends = np.column_stack(np.divmod(random.permutation(pairs), nodes))
    return np.asarray(random.permutation(nodes)[ends])


def write(nodes: int, edges: int, path: Path) -> None:
    write_pairs(generate(nodes, edges), path)


def write_pairs(pairs: NDArray[np.int64], path: Path) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("w") as file:
        for part in np.array_split(pairs, 1 + len(pairs) // 100_000):
            file.write("%d\t%d\n" * len(part) % tuple(part.ravel().tolist()))
    partial.rename(path)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    write(int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
