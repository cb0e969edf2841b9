"""Pictures of results, with matplotlib: pip install 'snapgraph[plot]'.

Each function draws on `ax`, or on a new figure, and returns the axes. Names are shown as they are,
and never read as TeX.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from snapgraph._key_text import to_any_key
from snapgraph._keys import asked_keys
from snapgraph.errors import InvalidArgument
from snapgraph.node_tables import Embeddings
from snapgraph.signatures import DriftSeries, Signature, Signatures

try:
    from matplotlib import colormaps, pyplot
except ModuleNotFoundError as error:
    error.add_note("Plots need the extra: pip install 'snapgraph[plot]'")
    raise

_LITERAL = {"parse_math": False, "usetex": False}
_MOST_NAMES = 40  # More would cover each other.
_LEGEND_ROWS = 20
# Strong colours first, and then their pale partners.
_COLOURS = [*colormaps["tab20"].colors[::2], *colormaps["tab20"].colors[1::2]]


def _axes(ax: Any, names: int = 0) -> Any:
    """A new figure is wider by each column of a legend with so many names."""
    if ax is not None:
        return ax
    width, height = pyplot.rcParams["figure.figsize"]
    columns = -(-min(names, 3 * _LEGEND_ROWS) // _LEGEND_ROWS)
    return pyplot.subplots(layout="constrained", figsize=(width + columns, height))[1]


def _in_order(names: Iterable[str]) -> list[str]:
    """Each once, with 2 before 10."""
    return sorted(set(names), key=lambda name: re.sub(r"\d+", lambda m: m[0].zfill(20), name))


def _legend(ax: Any, handles: list[Any], names: Iterable[Any], scale: float = 1) -> None:
    if len(handles) > 3 * _LEGEND_ROWS:  # It would crowd out the picture.
        return
    # Set afterwards, since matplotlib drops a label that starts with an underscore.
    legend = ax.legend(
        handles,
        ["name"] * len(handles),
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        markerscale=scale,
        ncols=-(-len(handles) // _LEGEND_ROWS),
        fontsize="small",
        labelspacing=0.4,
        columnspacing=0.8,
    )
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set(text=str(name), **_LITERAL)


def _check_count(what: str, items: Sequence[Any] | None, count: int) -> None:
    if items is not None and len(items) != count:
        raise InvalidArgument(f"there are {len(items)} {what} for {count} rows")


def _by_row(what: str, items: Any, nodes: Any, count: int) -> Sequence[Any] | None:
    """A dict or a Series is matched to `nodes`, if those are known. A list is by row."""
    if nodes is not None and hasattr(items, "items"):
        by_key = {to_any_key(node): item for node, item in items.items()}
        if len(by_key) < len(items):
            raise InvalidArgument(f"{what} has several entries for one node; keep one of each")
        try:
            return [by_key[key] for key in asked_keys(nodes)]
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


def _name_groups(ax: Any, points: Any, names: Any) -> None:
    """Writes names at their groups' medians, the largest first, but never one over another."""
    near = 0.04 * np.ptp(points, axis=0)
    written = np.empty((0, 2))
    for name, _ in Counter(names).most_common():
        middle = np.median(points[names == name], axis=0)
        if not (np.abs(written - middle) <= near).all(axis=1).any():
            written = np.vstack([written, middle])
            box = {"boxstyle": "round,pad=0.15", "facecolor": "white", "alpha": 0.7, "linewidth": 0}
            ax.text(*middle, name, ha="center", va="center", size="small", bbox=box, **_LITERAL)


def _scatter(points: Any, groups: Sequence[Any] | None, ax: Any) -> Any:
    style = {"s": np.clip(20_000 / len(points), 1, 36), "linewidths": 0}
    if groups is None:
        ax = _axes(ax)
        ax.scatter(*points.T, **style)
        return ax
    if any(isinstance(group, float | np.floating) and group % 1 > 0 for group in groups):
        ax = _axes(ax, 1)
        ax.figure.colorbar(ax.scatter(*points.T, c=groups, **style), ax=ax)
        return ax
    names = np.array([str(group) for group in groups], object)
    counts = Counter(names)
    fit = len(counts) <= 3 * _LEGEND_ROWS
    shown = _in_order(counts if fit else dict(counts.most_common(_LEGEND_ROWS - 1)))
    named = np.isin(names, shown)
    ax = _axes(ax, len(shown))
    rest = [] if fit else [ax.scatter(*points[~named].T, color="0.85", **style)]
    dots = [
        ax.scatter(
            *points[names == name].T,
            color=_COLOURS[i % len(_COLOURS)],
            marker="o^s"[i // len(_COLOURS)],
            **style,
        )
        for i, name in enumerate(shown)
    ]
    _legend(ax, dots + rest, shown + ["others"] * len(rest), np.sqrt(36 / style["s"]))
    if len(shown) > 10 and len(points) > _MOST_NAMES:
        _name_groups(ax, points[named], names[named])
    return ax


def _by_group(listed: Sequence[Signature], groups: Sequence[Any]) -> dict[str, Signature]:
    """Each group's mean, with half of its standard deviation for an error."""
    names = np.array([str(group) for group in groups], object)
    if len({(each.descriptor, each.times.tobytes()) for each in listed}) != 1:
        raise InvalidArgument("give one or more signatures, all of one descriptor and its times")
    values = Signatures(listed).values
    return {
        name: replace(
            listed[0],
            values=values[names == name].mean(axis=0),
            errors=values[names == name].std(axis=0) / 2,
        )
        for name in _in_order(names)
    }


def signatures(
    named: Signature | Sequence[Signature] | Mapping[Any, Signature],
    *,
    groups: Sequence[Any] | Mapping[Any, Any] | None = None,
    ax: Any = None,
) -> Any:
    """Each signature as a curve, in a band of two errors; or as a point, if it is one number.

    With `groups`, one for each signature, it draws each group's mean in a band of one standard
    deviation.
    """
    by_name: Mapping[Any, Signature] = (
        named
        if isinstance(named, Mapping)
        else ({"": named} if isinstance(named, Signature) else dict(enumerate(named)))
    )
    if groups is not None:
        keys = list(named) if isinstance(named, Mapping) else getattr(named, "nodes", None)
        listed = _by_row("groups", groups, keys, len(by_name))
        by_name = _by_group(list(by_name.values()), listed or [])
    if len({signature.descriptor for signature in by_name.values()}) != 1:
        raise InvalidArgument("give one or more signatures, all of one descriptor")
    ax = _axes(ax, len(by_name) if len(by_name) > 1 else 0)
    first = next(iter(by_name.values()))
    if len(first.values) == 1:
        values, errors = (
            [getattr(each, part)[0] for each in by_name.values()] for part in ("values", "errors")
        )
        ax.errorbar(values, range(len(values)), xerr=2 * np.array(errors), fmt="o", capsize=4)
        shown = slice(None, None, -(-len(values) // _MOST_NAMES))
        ax.set_yticks(range(len(values))[shown], list(map(str, by_name))[shown], **_LITERAL)
        ax.set(xlabel=first.descriptor, ylim=(len(values) - 0.5, -0.5))
        return ax
    lines = []
    for i, signature in enumerate(by_name.values()):
        places = signature.times if signature.times.size else np.arange(signature.values.size)
        order = np.argsort(places)
        times, curve, spread = places[order], signature.values[order], 2 * signature.errors[order]
        lines += ax.plot(
            times,
            curve,
            color=_COLOURS[i % len(_COLOURS)],
            linestyle=["-", "--", ":"][i // len(_COLOURS) % 3],
            linewidth=1.5 if len(by_name) <= _MOST_NAMES else 0.4,
        )
        ax.fill_between(
            times,
            curve - spread,
            curve + spread,
            color=lines[-1].get_color(),
            alpha=min(0.25, 1 / len(by_name)),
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
        keys, matrix = list(matrix), list(matrix.values())
        labels = keys if labels is None else _by_row("labels", labels, keys, len(keys))
    if isinstance(matrix, list) and matrix and isinstance(matrix[0], Signature):
        matrix = Signatures(matrix).distances()
    matrix = np.asarray(matrix, np.float64)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.size == 0:
        raise InvalidArgument(f"distances are a square matrix, not of shape {matrix.shape}")
    labels = _by_row("labels", labels, None, len(matrix))
    ax = _axes(ax)
    ax.figure.colorbar(ax.imshow(matrix, vmin=0, interpolation="nearest"), ax=ax, label="distance")
    names = [str(label) for label in (range(len(matrix)) if labels is None else labels)]
    starts = [i for i, name in enumerate(names) if i == 0 or name != names[i - 1]]
    middles = (np.array(starts) + np.array([*starts[1:], len(names)]) - 1) / 2
    shown = slice(None, None, -(-len(starts) // _LEGEND_ROWS))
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

    `vectors` is a matrix, a list of signatures, or an Embeddings, whose nodes are the labels if
    they are few. They are scaled to length 1 unless `normalize` is False or they are signatures.
    Rows with a NaN or a mask are left out. Beyond ten groups, their names are also written on them.
    Fractions for groups are drawn on a colour scale.
    `labels` and `groups` are lists in the order of the rows, or a dict or a Series by node.
    """
    nodes = vectors.index if hasattr(vectors, "columns") else None
    if isinstance(vectors, Embeddings | Mapping):
        nodes = list(vectors)
        vectors = vectors.vectors if isinstance(vectors, Embeddings) else list(vectors.values())
        if labels is None and len(nodes) <= _MOST_NAMES:
            labels = nodes
    elif isinstance(vectors, Signatures):
        nodes = vectors.nodes
    if isinstance(vectors, list) and vectors and isinstance(vectors[0], Signature):
        vectors, normalize = Signatures(vectors).values, False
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

    ax = _scatter(points, None if groups is None else [groups[row] for row in kept], ax)
    if labels is not None:
        _annotate(ax, points, np.array([str(label) for label in labels], object)[kept])
    ax.margins(0.1)
    ax.set(
        xlabel=f"first component ({shares[0]:.0%} of the variance)",
        ylabel=f"second component ({shares[1]:.0%})",
    )
    return ax


def drift(series: DriftSeries, labels: Sequence[Any] | None = None, *, ax: Any = None) -> Any:
    """Each step's distance as a bar, in red if it is unusual, and the distance from the start.

    `labels` has one for each step, such as its date; by default its revision, or its number.
    """
    if not isinstance(series, DriftSeries):
        raise TypeError("series is what drift_series() returns")
    if len(series) == 0:
        raise InvalidArgument("the series has no step yet; describe the graph after it has changed")
    _check_count("labels", labels, len(series))
    ax = _axes(ax)
    places = np.arange(len(series))
    unusual = series.anomalies > series.UNUSUAL
    for chosen, colour, name in [(~unusual, "tab:blue", "step"), (unusual, "tab:red", "unusual")]:
        if chosen.any():
            errors = series.errors[chosen] if series.errors.any() else None
            ax.bar(places[chosen], series.distances[chosen], yerr=errors, color=colour, label=name)
    ax.plot(places, series.from_first, color="tab:gray", marker=".", label="from the first")
    numbers = series.revisions if series.revisions.all() else places + 1
    names = [str(label) for label in (numbers.tolist() if labels is None else labels)]
    shown = slice(None, None, -(-len(series) // 12))
    slant = {"rotation": 45, "ha": "right"} if max(map(len, names)) > 4 else {}
    ax.set_xticks(places[shown], names[shown], **slant, **_LITERAL)
    ax.set(ylabel="distance", ylim=(0, None))
    if labels is None:
        ax.set_xlabel("revision" if series.revisions.all() else "step")
    ax.legend(frameon=False)
    return ax
