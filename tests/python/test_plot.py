import matplotlib
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import snapgraph
from snapgraph import plot

matplotlib.use("agg")

NAMES = ["=1+1", "<b>", r"$\nothing$", "_under"]


def drawn_texts(ax):
    ax.figure.canvas.draw()  # Fails on a name that is taken for TeX.
    return {text.get_text() for text in ax.figure.findobj(matplotlib.text.Text)}


@pytest.fixture(scope="module")
def graphs():
    return [nx.gnm_random_graph(300, edges, seed=1) for edges in [400, 600, 900, 2000]]


@pytest.mark.parametrize("descriptor", ["heat", "wave", "entropy", "spectrum", "sgr"])
def test_signatures_lie_in_bands_of_two_errors(client, graphs, descriptor):
    signatures = client.describe_collection(graphs, descriptor=descriptor, method="slaq")
    ax = plot.signatures(dict(zip(NAMES, signatures, strict=True)))
    assert set(NAMES) <= drawn_texts(ax)
    band = ax.collections[0].get_paths()[0].vertices[:, 0 if descriptor == "entropy" else 1]
    first = signatures[0]
    assert first.errors.max() > 0
    assert np.isin([first.values - 2 * first.errors, first.values + 2 * first.errors], band).all()


def test_the_heat_map_shows_the_distances(client, graphs):
    signatures = client.describe_collection(graphs)
    ax = plot.distances(dict(zip(NAMES, signatures, strict=True)))
    assert set(NAMES) <= drawn_texts(ax)
    assert ax.images[0].get_array()[0, 3] == pytest.approx(
        client.compare_signatures(signatures[0], signatures[3]).distance
    )
    with pytest.raises(snapgraph.InvalidArgument, match="1 labels for 4 rows"):
        plot.distances(signatures, ["one"])


def test_flat_vectors_keep_their_distances_and_missing_ones_are_left_out():
    vectors = np.array([[0, 0, 5], [3, 0, 5], [np.nan] * 3, [0, 4, 5], [3, 4, 5]])
    ax = plot.embeddings(
        vectors, labels=[*NAMES[:2], "missing", *NAMES[2:]], groups=["$"] * 5, normalize=False
    )
    assert drawn_texts(ax) & {*NAMES, "missing", "$"} == {*NAMES, "$"}
    points = ax.collections[0].get_offsets()
    assert np.linalg.norm(points[1] - points[2]) == pytest.approx(5)


@pytest.mark.parametrize("form", [dict, pd.Series])
def test_groups_are_matched_by_node(client, form):
    vectors = client.load("g", nx.karate_club_graph(), replace=True).embeddings()
    groups = {node: "low" if node < 10 else "high" for node in reversed(range(34))}
    by_row = plot.embeddings(vectors, groups=[groups[int(node)] for node in vectors.nodes])
    by_node = plot.embeddings(vectors, groups=form(groups))
    for expected, drawn in zip(by_row.collections, by_node.collections, strict=True):
        np.testing.assert_array_equal(drawn.get_offsets(), expected.get_offsets())
    del groups[7]
    with pytest.raises(snapgraph.InvalidArgument, match="nothing for the node '7'"):
        plot.embeddings(vectors, groups=form(groups))


def test_39_classes_are_told_apart_and_fit_the_figure():
    groups = np.arange(780) % 39
    vectors = np.random.default_rng(0).normal(size=(39, 8))[groups]
    ax = plot.embeddings(vectors, groups=groups)
    ax.figure.canvas.draw()
    legend = ax.get_legend()
    assert [text.get_text() for text in legend.get_texts()] == list(map(str, range(39)))
    looks = {
        (*dots.get_facecolor()[0], len(dots.get_paths()[0].vertices)) for dots in ax.collections
    }
    assert len(looks) == 39
    assert all(ax.figure.bbox.contains(*corner) for corner in legend.get_window_extent().corners())


def test_collections_and_series_are_drawn(client):
    found = client.describe_collection([(i, i + 1) for i in range(n)] for n in [*range(30, 39), 2])
    assert len(plot.signatures(list(found)).lines) == 10
    first, _ = plot.signatures(found, groups=["long"] * 9 + ["short"]).lines
    assert np.allclose(first.get_ydata(), found.values[:9].mean(axis=0))
    assert len(plot.embeddings(found).collections[0].get_offsets()) == 10
    series = client.drift_series(found)
    usual, unusual = plot.drift(series).containers
    assert (len(usual), [bar.get_height() for bar in unusual]) == (8, [series.distances[-1]])


def test_groups_of_named_signatures_go_by_name(client):
    paths = client.describe_collection([(i, i + 1) for i in range(n)] for n in [2, 9])
    named = dict(zip("ab", paths, strict=True))
    for groups in [{"b": "long", "a": "short"}, pd.Series({"b": "long", "a": "short"})]:
        assert np.array_equal(
            plot.signatures(named, groups=groups).lines[0].get_ydata(), paths[1].values
        )
        assert [tick.get_text() for tick in plot.distances(named, groups).get_yticklabels()] == [
            "short",
            "long",
        ]
    with pytest.raises(snapgraph.InvalidArgument, match="several entries"):
        plot.embeddings(named, groups=pd.Series([1, 2, 3], ["a", "b", "b"]))


def test_very_many_groups_keep_the_largest_and_fractions_get_a_scale():
    vectors = np.random.default_rng(0).normal(size=(200, 4))
    legend = plot.embeddings(vectors, groups=[*range(100), *[99] * 100]).get_legend()
    assert [text.get_text() for text in legend.get_texts()][-2:] == ["99", "others"]
    ax = plot.embeddings(vectors, groups=vectors[:, 0])
    assert (ax.get_legend(), len(ax.figure.axes)) == (None, 2)
