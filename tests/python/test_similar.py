"""The nearest nodes: on the live graph, and through a model's index."""

import networkx as nx
import numpy as np
import pytest

import snapgraph
from harness import Server, eventually

NODES = 3000


def load(client):
    graph = client.load("g", nx.connected_watts_strogatz_graph(NODES, 8, 0.1, seed=0))
    with graph.batch() as batch:
        for node in range(NODES):
            batch.set_attributes(node, {"rest": node % 300})
    return graph


@pytest.fixture(scope="module")
def graph(client):
    graph = load(client)
    assert graph.model("m").train("verse", dim=16, samples=1000, index=True).indexed
    return graph


def recall(found, exact):
    return np.mean(
        [len({*a.nodes} & {*b.nodes}) / len(b) for a, b in zip(found, exact, strict=True)]
    )


def test_live_answers_have_true_cosines_and_follow_writes(server, graph):
    vectors = graph.embed(range(NODES), normalize=True, dim=256)
    found = graph.similar(5, top=10, dim=256)
    cosines = vectors @ vectors[5]
    assert found.approximate
    assert found.scores == pytest.approx(np.sort(cosines)[-2:-12:-1], abs=1e-5)
    assert found.scores == pytest.approx(cosines[list(map(int, found.nodes))], abs=1e-5)
    assert graph.similar(5, filter="rest = 7").nodes[0] == "7"
    graph.add_edges([("twin", node) for node in graph.neighbors(5).nodes])
    assert "twin" in graph.similar(5, top=3)
    assert "twin" in server.run("similar", "g", 5, "--top", 3).stdout
    graph.remove_nodes(["twin"])
    with pytest.raises(snapgraph.NodeNotFound):
        graph.similar("twin")


@pytest.mark.parametrize("chosen", [None, "rest < 150", "rest = 7"])
def test_the_index_finds_what_the_scan_does(graph, chosen):
    model, asked = graph.model("m"), range(0, NODES, 30)
    found = model.similar_each(asked, top=10, filter=chosen)
    exact = model.similar_each(asked, top=10, filter=chosen, exact=True)
    assert (found[0].approximate, exact[0].approximate) == (True, False)
    assert recall(found, exact) > 0.98
    assert found[0].score(exact[0].nodes[0]) == pytest.approx(exact[0].scores[0], abs=1e-6)


def test_an_index_is_added_later_follows_erases_and_outlasts_a_restart(tmp_path):
    with Server(tmp_path) as server, snapgraph.Client(server.address) as client:
        graph = load(client)
        model = graph.model("m")
        assert not model.train("verse", dim=16, samples=1000).indexed
        before = model.embeddings(range(NODES)).vectors
        assert model.index().indexed
        assert np.array_equal(model.embeddings(range(NODES)).vectors, before)
        erased = {*model.similar(0).nodes, *map(str, range(1, NODES, 2))}
        graph.remove_nodes(sorted(erased))
        graph.add_nodes(["new"])
        found = model.similar(0, top=10)
        assert found.nodes == model.similar(0, top=10, exact=True).nodes
        assert not erased & {*found.nodes}
        with pytest.raises(snapgraph.NewerThanModel):
            model.similar("new")
    with Server(tmp_path) as server, snapgraph.Client(server.address) as client:
        again = client.graph("g").model("m").similar(0, top=10)
        assert (again.approximate, again.nodes) == (True, found.nodes)


def test_nodes_that_were_erased_and_added_again_leave_no_gaps(client):
    graph = client.load("again", nx.connected_watts_strogatz_graph(1500, 8, 0.1, seed=0))
    model = graph.model("m")
    model.train("verse", dim=16, samples=500, index=True)
    for node in model.similar(0, top=40).nodes:
        graph.remove_nodes([node])
        graph.add_nodes([node])
    assert model.similar(0).nodes == model.similar(0, exact=True).nodes


def test_an_index_does_not_bring_back_a_model_that_was_dropped(server, client):
    graph = client.load("dropped", nx.cycle_graph(20_000))
    graph.model("m").train("verse", samples=1)
    (started,) = server.json("index", "dropped", "--model", "m", "--detach")
    job = client.job(started["job"])
    eventually(lambda: job.info().progress > 0)
    graph.model("m").drop()
    with pytest.raises(snapgraph.NotFound):
        job.result()
    assert graph.models() == []
