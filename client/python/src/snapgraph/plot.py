"""Pictures of results, with matplotlib: pip install 'snapgraph[plot]'.

Each function draws on `ax`, or on a new figure, and returns the axes. Names are shown as they are,
and never read as TeX.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from snapgraph._keys import to_key, to_keys
from snapgraph.errors import InvalidArgument
from snapgraph.results import Embeddings, Signature, Signatures

try:
    from matplotlib import pyplot
except ModuleNotFoundError as error:
    error.add_note("Plots need the extra: pip install 'snapgraph[plot]'")
    raise

_LITERAL = {"parse_math": False, "usetex": False}
_MOST_NAMES = 40  # More would cover each other.


def _axes(ax: Any) -> Any:
    return pyplot.subplots(layout="constrained")[1] if ax is None else ax


def _legend(ax: Any, handles: list[Any], names: Iterable[Any], scale: float = 1) -> None:
    # Set afterwards, since matplotlib drops a label that starts with an underscore.
    legend = ax.legend(
        handles,
        ["name"] * len(handles),
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        markerscale=scale,
    )
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set(text=str(name), **_LITERAL)


def _check_count(what: str, items: Sequence[Any] | None, count: int) -> None:
    if items is not None and len(items) != count:
        raise InvalidArgument(f"there are {len(items)} {what} for {count} rows")


def _by_row(what: str, items: Any, nodes: Any, count: int) -> Sequence[Any] | None:
    """A dict or a Series is matched to `nodes`, if those are known. A list is by row."""
    if nodes is not None and hasattr(items, "items"):
        by_key = {to_key(node): item for node, item in items.items()}
        try:
            return [by_key[key] for key in to_keys(nodes)]
        except KeyError as error:
            raise InvalidArgument(
                f"{what} has nothing for the node {error}; add it, or pass a list, by row"
            ) from None
    if isinstance(items, Mapping):
        raise InvalidArgument(
            f"{what} are by node, and the rows have no nodes; pass an Embeddings, or a list"
        )
    _check_count(what, items, count)
    return None if items is None else list(items)


def _annotate(ax: Any, points: Any, labels: Any) -> None:
    """Points that nearly coincide, as those of nodes with the same neighbours do, share a label."""
    near = 0.03 * np.ptp(points, axis=0)
    left = np.ones(len(points), np.bool_)
    for i, point in enumerate(points):
        if left[i]:
            together = left & (np.abs(points - point) <= near).all(axis=1)
            left &= ~together
            ax.annotate(
                "\n".join(labels[together]),
                point,
                xytext=(4, 0),
                textcoords="offset points",
                va="center",
                fontsize="small",
                **_LITERAL,
            )


def signatures(named: Signature | Mapping[Any, Signature], *, ax: Any = None) -> Any:
    """Each signature as a curve, in a band of two errors; or as a point, if it is one number."""
    by_name = {"": named} if isinstance(named, Signature) else named
    if len({signature.descriptor for signature in by_name.values()}) != 1:
        raise InvalidArgument("give one or more signatures, all of one descriptor")
    ax = _axes(ax)
    first = next(iter(by_name.values()))
    if len(first.values) == 1:
        values, errors = (
            [getattr(each, part)[0] for each in by_name.values()] for part in ("values", "errors")
        )
        ax.errorbar(values, range(len(values)), xerr=2 * np.array(errors), fmt="o", capsize=4)
        ax.set_yticks(range(len(values)), [str(name) for name in by_name], **_LITERAL)
        ax.set(xlabel=first.descriptor, ylim=(len(values) - 0.5, -0.5))
        return ax
    lines = []
    for signature in by_name.values():
        places = signature.times if signature.times.size else np.arange(signature.values.size)
        order = np.argsort(places)
        times, curve, spread = places[order], signature.values[order], 2 * signature.errors[order]
        lines += ax.plot(times, curve)
        ax.fill_between(
            times,
            curve - spread,
            curve + spread,
            color=lines[-1].get_color(),
            alpha=0.25,
            linewidth=0,
        )
    logarithmic = first.descriptor == "heat" and first.times.min() > 0
    ax.set(xlabel="index", ylabel=first.descriptor, xscale="log" if logarithmic else "linear")
    if first.times.size:
        ax.set(xlabel="time", ylabel=f"{first.descriptor} trace")
    if not isinstance(named, Signature):
        _legend(ax, lines, by_name)
    return ax


def distances(matrix: Any, labels: Sequence[Any] | None = None, *, ax: Any = None) -> Any:
    """A heat map of a square matrix, or of the Euclidean distances between signatures.

    Signatures come as a list, or by name. Equal labels in a row, such as classes, are shown once.
    """
    if isinstance(matrix, Mapping):
        matrix, labels = list(matrix.values()), list(matrix) if labels is None else labels
    if isinstance(matrix, list) and matrix and isinstance(matrix[0], Signature):
        matrix = Signatures(matrix).distances()
    matrix = np.asarray(matrix, np.float64)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.size == 0:
        raise InvalidArgument(f"distances are a square matrix, not of shape {matrix.shape}")
    _check_count("labels", labels, len(matrix))
    ax = _axes(ax)
    ax.figure.colorbar(ax.imshow(matrix, vmin=0, interpolation="nearest"), ax=ax, label="distance")
    names = [str(label) for label in (range(len(matrix)) if labels is None else labels)]
    starts = [i for i, name in enumerate(names) if i == 0 or name != names[i - 1]]
    middles = (np.array(starts) + np.array([*starts[1:], len(names)]) - 1) / 2
    shown = slice(None, None, -(-len(starts) // _MOST_NAMES))
    ticks = middles[shown], [names[start] for start in starts[shown]]
    ax.set_xticks(*ticks, rotation=45, ha="right", rotation_mode="anchor", **_LITERAL)
    ax.set_yticks(*ticks, **_LITERAL)
    return ax


def embeddings(
    vectors: Any,
    *,
    labels: Sequence[Any] | Mapping[Any, Any] | None = None,
    groups: Sequence[Any] | Mapping[Any, Any] | None = None,
    normalize: bool = True,
    ax: Any = None,
) -> Any:
    """Vectors on their two principal components, coloured by group.

    `vectors` is a matrix or an Embeddings, whose nodes are the labels if they are few. They are
    scaled to length 1 unless `normalize` is False, and rows with a NaN or a mask are left out.
    `labels` and `groups` are lists in the order of the rows, or a dict or a Series by node.
    """
    nodes = vectors.index if hasattr(vectors, "columns") else None
    if isinstance(vectors, Embeddings):
        nodes, vectors = vectors.nodes, vectors.vectors
        if labels is None and len(nodes) <= _MOST_NAMES:
            labels = nodes
    matrix = np.array(vectors, np.float64)
    if isinstance(vectors, np.ma.MaskedArray):
        matrix[vectors.mask] = np.nan
    if matrix.ndim != 2 or matrix.shape[1] < 2 or np.isfinite(matrix).all(axis=1).sum() < 2:
        raise InvalidArgument("give two or more vectors, of two or more dimensions")
    labels = _by_row("labels", labels, nodes, len(matrix))
    groups = _by_row("groups", groups, nodes, len(matrix))
    kept = np.flatnonzero(np.isfinite(matrix).all(axis=1))
    matrix = matrix[kept]
    if normalize:
        matrix /= np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-300)
    matrix -= matrix.mean(axis=0)
    _, spreads, directions = np.linalg.svd(matrix, full_matrices=False)
    points = matrix @ directions[:2].T
    shares = spreads**2 / max(float(np.sum(spreads**2)), 1e-300)

    ax = _axes(ax)
    names = np.array(
        [""] * len(kept) if groups is None else [str(group) for group in groups], object
    )
    names = names if groups is None else names[kept]
    distinct = sorted(set(names))
    size = np.clip(20_000 / len(kept), 1, 36)
    dots = [
        ax.scatter(*points[names == name].T, s=size, marker="os^D"[i // 10 % 4], linewidths=0)
        for i, name in enumerate(distinct)
    ]
    if groups is not None:
        _legend(ax, dots, distinct, np.sqrt(36 / size))
    if labels is not None:
        _annotate(ax, points, np.array([str(label) for label in labels], object)[kept])
    ax.margins(0.1)
    ax.set(
        xlabel=f"first component ({shares[0]:.0%} of the variance)",
        ylabel=f"second component ({shares[1]:.0%})",
    )
    return ax
