"""What Client.load() makes of each kind of source."""

import io
import sqlite3
from collections import Counter
from decimal import Decimal

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import snapgraph
from harness import ROOT

PATH = {("0", "1"): 2, ("1", "2"): 0.5}
ROWS = [(0, 1, 2), (1, 2, 0.5)]
MATRIX = np.array([[0, 2, 0], [2, 0, 0.5], [0, 0.5, 0]])
RATINGS = [(user, item) for user in range(1, 5) for item in range(1, 12) if (user + item) % 3]
KINDS = ("user", "item")
MULTIGRAPH = nx.MultiGraph([*nx.karate_club_graph().edges, (0, 1), (0, 1)])


@pytest.fixture
def edges(client):
    def read(source, **options):
        data = client.load("g", source, replace=True, **options).export()
        order = tuple if data.info.directed else lambda ends: tuple(sorted(ends))
        return {order(ends): weight for *ends, weight in data.edges()} | dict.fromkeys(
            data.isolated
        )

    return read


def weighted(graph):
    graph.add_weighted_edges_from(ROWS)
    return graph


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (ROWS, {}),
        (iter(ROWS), {}),
        (np.array(ROWS + ROWS), {}),
        (weighted(nx.Graph()), {}),
        (weighted(nx.Graph()).edges(data=True), {}),
        (weighted(nx.DiGraph()), {"directed": False}),
        (weighted(nx.MultiGraph()), {}),
        (weighted(nx.MultiGraph()).edges, {}),
        (nx.relabel_nodes(weighted(nx.Graph()), float), {}),
        (pd.DataFrame(ROWS, columns=["Source", "Target", "Weight"]), {}),
        (
            pd.DataFrame(ROWS, columns=["from", "to", "weight"], dtype=float)[
                ["weight", "to", "from"]
            ],
            {},
        ),
        (
            pd.DataFrame(ROWS, columns=["a", "b", "km"]).convert_dtypes(),
            {"columns": ("a", "b", "km"), "kinds": ()},
        ),
        (pd.DataFrame(ROWS).astype({0: "category"}), {"columns": (0, 1, 2)}),
        (sparse.csr_array(MATRIX), {}),
        (sparse.dok_array(MATRIX), {}),
        (sparse.lil_matrix(np.triu(MATRIX)), {"directed": False}),
        (
            sparse.coo_array(([1, 1, 0.5, 0], ([0, 0, 1, 0], [1, 1, 2, 2])), (3, 3)),
            {"directed": False},
        ),
        (io.StringIO("0,1,2\n1,2,0.5\n"), {}),
        (io.BytesIO("x;2;0;1\nx;0,5;1;2\n".encode("utf-16")), {"columns": (2, 3, 1)}),
    ],
)
def test_every_source_gives_the_same_graph(edges, source, options):
    assert edges(source, **options) == PATH


def test_direction_and_lone_nodes_carry_over(edges):
    graph = nx.DiGraph([("b", "a")])
    graph.add_node((0, 1))
    assert edges(graph) == {("b", "a"): 1, "(0, 1)": None}
    assert edges(pd.DataFrame({"x": ["a"], "source": ["b"]}), directed=True) == {("b", "a"): 1}
    assert edges(sparse.coo_array((np.int8([100] * 3), ([0] * 3, [0] * 3)))) == {("0", "0"): 300}
    assert edges(nx.Graph([("b", "a")]), directed=True) == {("a", "b"): 1, ("b", "a"): 1}
    assert edges(
        sparse.csr_array([[0, 0, 0], [3, 0, 0], [0, 0, 0]]), directed=True, labels=["a", "b", "c"]
    ) == {("b", "a"): 3, "c": None}
    assert edges(ROOT / "tests/data/trams.gml.zst")["Farm"] is None


def test_users_and_items_stay_apart(edges):
    expected = {("item:1", "user:1"): 1, ("item:0", "user:1"): 1}
    graph = nx.Graph([("user:1", 1), ("user:1", 0)])
    nx.set_node_attributes(graph, 1, "bipartite")
    assert edges([(1, 1), (1, 0)], kinds=KINDS) == expected
    assert edges(pd.DataFrame({"itemId": [1, 0], "user_id": [1, 1]}), kinds=KINDS) == expected
    assert edges(sparse.csr_array([[0, 0], [1, 1]]), kinds=KINDS) == expected | {"user:0": None}
    assert edges(graph, kinds=KINDS) == expected
    assert edges([("item:1", "user:1"), (1, 0)], kinds=KINDS) == expected
    assert edges([("item:1", 1), (0, "user:1")], kinds=KINDS) == expected
    assert edges(pd.DataFrame({"items": [1, 0], "users": [1, 1]}), kinds=KINDS) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (pd.DataFrame({"user_id": [1, 2], "item_id": [2, 3]}), r'kinds=\("user", "item"\)'),
        (
            pd.DataFrame({"user": ["a"], "item": ["b"], "rating": [5]}),
            r"columns=\('user', 'item', 'rating'\)",
        ),
        (
            pd.DataFrame({"source": ["a"], "target": ["b"], "km": [5]}),
            "is the column 'km' a weight",
        ),
        (pd.DataFrame({"source": ["a", None], "target": ["b", "c"]}), "no value in the row 1"),
        (pd.DataFrame({"source": np.float32([2**24 + 1]), "target": [1]}), "no exact whole number"),
        (pd.DataFrame({"u": [1], "item": [2], "n": [3]}).set_index("u"), "reset_index"),
        (nx.to_pandas_adjacency(nx.path_graph(3)), "adjacency matrix"),
        (
            pd.DataFrame({"from": ["a"], "to": ["b"], "n": [Decimal(2)]}),
            "is the column 'n' a weight",
        ),
        (pd.DataFrame({"from": [1], "to": [2]}).itertuples(), "start with an index"),
        (sparse.csr_array([[0, 1], [0, 0]]), "directed=True"),
        (sparse.csr_array([[0, 1, 1]]), "two sets of nodes"),
        (RATINGS, r'kinds=\("user", "item"\), .* kinds=\(\)'),
        (iter(RATINGS), r"kinds=\(\)"),
        (np.array(RATINGS), r"kinds=\(\)"),
        (pd.DataFrame(RATINGS), r"kinds=\(\)"),
        (pd.DataFrame(RATINGS, columns=["source", "target"]), r"kinds=\(\)"),
        (list(nx.MultiGraph(nx.karate_club_graph()).edges), "edge keys"),
        (list(nx.MultiGraph([(0, 1), (1, 2), (1, 0)]).edges), "edge keys"),
        (np.array(list(MULTIGRAPH.edges)), "edge keys"),
        (sorted(MULTIGRAPH.edges, reverse=True), "edge keys"),
        (pd.DataFrame({"source": ["a", "\\N"], "target": ["b", "c"]}), "no value in the row 1"),
        (pd.DataFrame({"source": ["1", "NULL"], "target": ["b", "c"]}), "no value in the row 1"),
        (pd.DataFrame({"student": [1, 2], "course": [2, 3]}), r"kinds=\(\)"),
        (np.ma.masked_less(ROWS + ROWS, 1), "masked"),
        (MATRIX, "scipy.sparse"),
        (np.arange(10).reshape(2, 5), "transpose"),
        (nx.Graph([(1, "1")]), "both have the key '1'"),
        ([("a", "b", -1)], "negative"),
        ([("a", "b", 1e-60)], "float32"),
        ([("a", "b", "2")], "not a number"),
        ([("a", "b", None)], "not a number"),
        ([("a", float("nan"))], "missing ids"),
        ([("a", "b\nc")], "line break"),
        ([], "no edges"),
        (io.StringIO("user_id,item_id\n1,1\n"), r'kinds=\("user", "item"\), .* kinds=\(\)'),
        (io.StringIO("from,to,km\na,b,3\n"), r"columns=\(0, 1, 2\); if not, unweighted=True"),
        (io.BytesIO(b"Zo\xeb b\n"), 'encoding="windows-1252"'),
    ],
)
def test_doubtful_or_bad_data_is_refused_in_pythons_words(client, source, message):
    before = client.load("g", ROWS, replace=True).info()
    with pytest.raises(snapgraph.InvalidArgument, match=message):
        client.load("g", source, replace=True)
    assert client.graph("g").info() == before


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ([("a", "b"), "cd"], {}),
        (Counter({("a", "b"): 3}), {}),
        ([("a", None)], {}),
        ([(b"a", b"b")], {}),
        (ROWS, {"columns": (0, 1)}),
        (io.StringIO("a b"), {"seperator": " "}),
    ],
)
def test_what_is_no_graph_is_a_type_error(client, source, options):
    with pytest.raises(TypeError):
        client.load("refused", source, **options)


def test_an_iterator_runs_on_the_callers_thread_and_its_failure_keeps_nothing(client, edges):
    def failing():
        yield from ((i, i + 1) for i in range(100_000))
        raise ZeroDivisionError

    assert edges(sqlite3.connect(":memory:").execute("values (0, 1, 2), (1, 2, 0.5)")) == PATH
    with pytest.raises(ZeroDivisionError):
        client.load("g", failing(), replace=True)
    assert client.graph("g").info().edges == 2


def test_an_answer_ends_the_question(client):
    assert client.dry_run(RATINGS, kinds=KINDS).graph.nodes == 15
    assert client.dry_run(RATINGS, kinds=()).graph.nodes == 11
    assert client.dry_run(list(nx.MultiGraph([(0, 1)]).edges), unweighted=True).graph.edges == 1
    assert client.dry_run([(0, 1, 0), (1, 2, 1)]).graph.edges == 1
    assert client.dry_run([(0, 0, 0)]).graph.nodes == 1


@pytest.mark.parametrize(
    "names", [(1, 0), ("b", "a"), ("node1", "node2"), ("to_id", "from_id"), ("geneA", "geneB")]
)
def test_a_frame_is_not_asked_about_where_a_file_would_not_be(client, names):
    frame = pd.DataFrame([(1, 2), (2, 3), (3, 1)], columns=names[::-1])
    assert client.dry_run(frame, columns=names).graph.edges == 3


def test_na_is_a_key_among_words(edges):
    assert ("NA", "US") in edges(pd.DataFrame({"from": ["NA", "DE"], "to": ["US", "US"]}))


@pytest.mark.parametrize("form", [list, lambda edges: np.array(list(edges))])
def test_a_multigraphs_edge_keys_remove_no_edges(client, form):
    graph = client.load("g", nx.karate_club_graph(), replace=True)
    with pytest.raises(snapgraph.InvalidArgument, match="edge keys"):
        graph.add_edges(form(MULTIGRAPH.edges))
    assert graph.info().edges == 78
    assert graph.add_edges([(0, 1, 0)]).edges_removed == 1
    assert graph.add_edges([(0, 2, 0.0), (0, 3, 0.0)]).edges_removed == 2


def test_merged_repeats_are_mentioned_unless_their_rule_is_given(client):
    rows = [("a", "b", 1), ("b", "a", 2), ("b", "c", 1)]
    with pytest.warns(snapgraph.ImportNote, match='1 of 3 rows repeat .* duplicates="sum"'):
        client.load("g", rows, replace=True)
    assert client.load("g", rows, replace=True, duplicates="max").imported.notes == []


def test_masked_points_are_refused(client):
    with pytest.raises(snapgraph.InvalidArgument, match="masked"):
        client.describe_points(np.ma.masked_equal(np.arange(20.0).reshape(10, 2), 7))


def test_an_import_says_what_it_understood(client):
    text = "# Directed graph\n1 2\n2 1\n3 3\n"
    summary = client.dry_run(io.StringIO(text))
    assert "nodes 3, undirected edges 2, repeats merged 1, zero weights 0, self-loops 1" in str(
        summary
    )
    with pytest.warns(snapgraph.ImportNote, match="directed=True"):
        assert client.load("g", io.StringIO(text), replace=True).imported.notes == summary.notes


@pytest.mark.parametrize("directed", [False, True])
def test_an_undirected_source_joins_either_kind_of_graph_once_each_way(client, directed):
    graph = client.load("live", [(0, 0)], directed=directed, replace=True)
    sources = [nx.path_graph(2), sparse.csr_array([[0, 1], [1, 0]])]
    for source in [*sources, client.load("g", [(0, 1)], replace=True).export()]:
        graph.add_edges(source, increment=True)
    assert (dict(graph.neighbors(0)), dict(graph.neighbors(1))) == ({"0": 1, "1": 3}, {"0": 3})


def test_an_export_converts_back(client):
    graph = nx.relabel_nodes(nx.karate_club_graph(), str)
    graph.add_edge("0", "0", weight=2)
    graph.add_node("alone")
    data = client.load("g", graph, replace=True).export()
    assert nx.to_dict_of_dicts(data.to_networkx()) == nx.to_dict_of_dicts(graph)
    np.testing.assert_array_equal(data.to_scipy().toarray(), nx.to_numpy_array(graph, data.nodes()))
    assert data.to_pandas().weight.sum() == graph.size("weight")
