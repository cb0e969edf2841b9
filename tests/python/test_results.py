"""Results as containers, keys of every type, and the quick ways for numbers."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import snapgraph


@pytest.fixture(scope="module")
def club(client):
    return client.load("club", nx.karate_club_graph(), unweighted=True)


def test_results_have_lengths_keys_and_tables(club):
    ranking = club.pagerank(0, top=5)
    assert (len(ranking), 0 in ranking, "none" in ranking) == (5, True, False)
    assert ranking["0"] == ranking.score(0) == ranking[0][1] == dict(ranking)["0"]
    assert ranking[0] in ranking
    assert ranking.to_pandas()["score"].to_dict() == dict(ranking)
    vectors = club.embeddings([3, 1], dim=4)
    assert (len(vectors), list(vectors)) == (2, ["3", "1"])
    assert np.array_equal(vectors[1], vectors.to_pandas().loc["1"])
    assert np.array_equal(np.asarray(vectors), club.embed([3, 1], dim=4))
    with pytest.raises(KeyError):
        vectors[2]
    links = club.score_links([(0, 1), (0, 33)])
    assert (len(links), links.to_pandas().loc[("0", "33"), "common_neighbors"]) == (2, 4)
    assert club.describe().to_pandas().shape == (250, 2)
    assert club.recommend(0, candidates=[]).to_pandas().empty


def test_normalized_vectors_are_a_space_of_their_own(club):
    plain, unit = club.embeddings([0, 9]), club.embeddings([0, 9], normalize=True)
    lengths = np.linalg.norm(plain.vectors, axis=1, keepdims=True)
    assert np.allclose(unit.vectors, plain.vectors / lengths)
    assert unit.fingerprint != plain.fingerprint
    assert np.linalg.norm(club.embed_together([0, 9], normalize=True)) == pytest.approx(1)


def test_whatever_loads_as_a_node_can_be_asked_for(client):
    graph = nx.grid_2d_graph(3, 3)
    graph.add_edges_from([((0, 0), 0.5), (0.5, True), (7, 8), (8, (1, 1))])
    grid = client.load("grid", graph)
    every = grid.embeddings(list(graph))
    for node in graph:
        assert np.array_equal(grid.embed(node), every[node])
        assert node in grid.pagerank(node)
        assert len(grid.neighbors(node)) == graph.degree[node]
    assert grid.embed((7, 8)).shape == (2, 512)  # The graph has no such node, so these are two.
    assert grid.score_links([((0, 1), (1, 0))]).common_neighbors[0] == 2
    assert grid.remove_nodes((2, 2)).nodes_removed == 1


def test_repeated_keys_are_sent_once(club, monkeypatch):
    sent = []
    stream = club._transport.stream

    def spy(method, request, *more):
        sent.extend(request.nodes)
        return stream(method, request, *more)

    expected = club.embeddings([4, "none", 2], missing="nan").vectors[[0, 1, 2, 0, 1]]
    monkeypatch.setattr(club._transport, "stream", spy)
    found = club.embeddings([4, "none", 2, "4", "none"], missing="nan")
    assert sent == ["4", "none", "2"]
    assert np.array_equal(found.vectors, expected, equal_nan=True)
    assert found.found.tolist() == [True, False, True, True, False]


@pytest.mark.parametrize("dtype", [np.int8, np.uint32, np.int64, np.uint64])
@pytest.mark.parametrize(
    "options", [{"kinds": ()}, {"kinds": ("u", "i")}, {"directed": True, "kinds": ()}]
)
@pytest.mark.parametrize("columns", [2, 3])
def test_integers_load_as_their_text_does(client, dtype, options, columns):
    limits = np.iinfo(dtype)
    rows = np.random.default_rng(0).integers(0, 100, (70_000, columns)).astype(dtype)
    rows[0, :2] = limits.min, limits.max

    def stored(source):
        graph = client.load("numbers", source, replace=True, duplicates="sum", **options)
        return sorted(graph.export().edges()), graph.info().nodes

    expected = stored([(str(a), str(b), *rest) for a, b, *rest in rows.tolist()])
    assert stored(rows) == expected
    assert stored(pd.DataFrame(rows, columns=["source", "target", "weight"][:columns])) == expected


def test_integers_get_the_same_questions(client):
    with pytest.raises(snapgraph.InvalidArgument, match="edge keys"):
        client.load("bad", np.array([[0, 1, 0], [0, 1, 1], [1, 2, 0], [2, 3, 0]]))
    with pytest.raises(snapgraph.InvalidArgument, match="negative"):
        client.load("bad", np.array([[0, 1, 2], [0, 2, -1], [1, 2, 5], [2, 3, 3]]))


def test_a_collection_merges_repeats_as_asked(client):
    listed = [(0, 1, 1.0), (1, 0, 2.0), (1, 2, 1.0), (2, 3, 1.0)]
    merged = [[(0, 1, weight), *listed[2:]] for weight in (2.0, 3.0)]
    expected = client.describe_collection(merged)
    for how, values in zip(["max", "sum"], expected.values, strict=True):
        assert np.array_equal(
            client.describe_collection([listed], duplicates=how).values[0], values
        )
    assert np.allclose(expected.distances(), cdist(expected.values, expected.values))
    assert expected[:1].distances().tolist() == [[0]]
    assert expected.to_pandas().shape == (2, 250)
