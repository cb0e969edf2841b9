"""Models through the Python client."""

import networkx as nx
import numpy as np
import pytest

import snapgraph


@pytest.fixture
def caves(client):
    yield client.load("caves", nx.connected_caveman_graph(3, 10))
    client.graph("caves").drop()


def test_a_model_answers_for_the_nodes_that_it_has(caves):
    model = caves.model("m")
    with pytest.raises(snapgraph.ModelNotFound):
        model.info()
    info = model.start_train("verse", dim=8, samples=20_000, similarity="simrank").result()
    assert caves.models() == [info] == [model.info()]
    assert info.parameters["similarity"] == "simrank"
    assert set(model.similar(15, top=3).nodes) < {str(node) for node in range(10, 20)}
    a, b = caves.embed([1, 2], model="m")
    assert caves.score_links([(1, 2)], model="m").dot[0] == pytest.approx(a @ b, 1e-5)

    caves.add_edges([("new", 1)])
    for ask in [model.embeddings, model.similar]:
        with pytest.raises(snapgraph.NewerThanModel):
            ask("new")
    some = model.embeddings([1, "new", "never"], missing="nan")
    assert some.found.tolist() == [True, False, False]
    assert some.newer_than_model.tolist() == [False, True, False]
    assert len(model.embeddings().nodes) == 30
    model.train("frede", dim=8)
    assert model.embeddings("new").fingerprint != some.fingerprint
    assert model.drop().method == "frede"
    assert caves.models() == []


def test_clusters(caves):
    caves.set_features(np.eye(30), range(30))
    caves.model("m").train("dmon", clusters=3, epochs=100, rate=0.01, collapse=1)
    clusters = caves.model("m").clusters(range(30))
    assert clusters.assignments.shape == (30, 3)
    assert sorted(clusters.labels[::10]) == [0, 1, 2]
    np.testing.assert_array_equal(clusters.labels, np.repeat(clusters.labels[::10], 10))


def test_hsverse_picks_the_similarity_that_fits_the_labels(client):
    # Only a similarity of even steps keeps the two sides apart.
    sides = nx.bipartite.random_graph(40, 40, 0.15, seed=1)
    graph = client.load("sides", sides)
    candidates = [{"similarity": "adjacency"}, {"similarity": "simrank"}]
    labels = dict(sides.nodes(data="bipartite"))
    search = snapgraph.hsverse(graph, "best", labels, candidates=candidates, dim=8, samples=10_000)
    assert [candidate for candidate, _ in search.scores] == candidates[::-1]
    assert search.scores[0][1] > 0.95
    assert graph.models() == [search.model]
    assert search.model.parameters["similarity"] == "simrank"
    with pytest.raises(snapgraph.NodeNotFound):
        snapgraph.hsverse(graph, "best", labels | {"stranger": 0})
    assert len(snapgraph.hsverse(graph, "best", labels, dim=2, samples=10).scores) == 12
