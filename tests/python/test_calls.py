"""The client's answers, beside the command line's and NumPy's."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import snapgraph
from harness import ROOT
from snapgraph import _vectors


@pytest.fixture
def club(client):
    return client.load("club", ROOT / "examples/karate.tsv", replace=True)


@pytest.fixture
def women(client):
    return client.load(
        "women", ROOT / "examples/southern-women.csv", kinds=("woman", "event"), replace=True
    )


def test_vectors_come_in_the_order_asked_across_calls(server, club, monkeypatch):
    monkeypatch.setattr(_vectors, "_MOST_KEYS", 3)
    nodes = [34, "1", np.int64(7), 34, 2.0]
    expected = np.float32(
        [line["vector"] for line in server.json("embed", "club", 34, 1, 7, 34, 2, "--dim", 300)]
    )
    vectors = club.embed(nodes, dim=300)
    assert vectors.dtype == np.float32
    np.testing.assert_array_equal(vectors, expected)
    np.testing.assert_array_equal(club.embed(7, dim=300), expected[2])
    np.testing.assert_array_equal(club.embed_together({7: 5}, dim=300), expected[2])
    assert club.embed([]).shape == (0, 512)
    everything = club.embeddings(dim=300)
    assert everything.vectors.shape == (34, 300)
    np.testing.assert_array_equal(everything.vectors[everything.nodes.index("34")], expected[0])

    links = club.score_links([(34, 1), (7, 2)] * 2, operator="hadamard", dim=300)
    np.testing.assert_array_equal(links.vectors, expected[[0, 2] * 2] * expected[[1, 4] * 2])
    np.testing.assert_allclose(links.dot, links.vectors.sum(axis=1), rtol=1e-5)
    assert club.score_links(np.array([[1, 2], [3, 4]])).vectors.shape == (2, 0)


def test_an_unknown_node_raises_or_is_marked(club):
    for call in [
        lambda: club.embed([1, "x"]),
        lambda: club.embed_together([1, "x"]),
        lambda: club.score_links([(1, "x")]),
        lambda: club.neighbors("x"),
        lambda: club.recommend("x"),
    ]:
        with pytest.raises(snapgraph.NodeNotFound, match="'x'"):
            call()
    assert np.isnan(club.embed([1, "x", 2], missing="nan")).all(axis=1).tolist() == [
        False,
        True,
        False,
    ]
    assert np.isnan(club.score_links([(1, "x"), (1, 2)], missing="nan").cosine).tolist() == [
        True,
        False,
    ]


def test_errors_are_specific(client, club):
    with pytest.raises(snapgraph.GraphNotFound):
        client.graph("absent").embed(1)
    with pytest.raises(snapgraph.AlreadyExists, match="replace=True"):
        client.load("club", [(i, i + 1) for i in range(300_000)])
    with pytest.raises(snapgraph.InvalidArgument, match="dim must be between"):
        club.embed(1, dim=0)
    with pytest.raises(snapgraph.InvalidArgument, match="heat, wave"):
        club.describe(descriptor="cold")
    with pytest.raises(snapgraph.InvalidArgument, match="one number for each"):
        club.recommend([1, 2], weights=[1])
    with pytest.raises(snapgraph.FailedPrecondition):
        client.create("void").describe()
    with pytest.raises(snapgraph.InvalidArgument, match="zip"):
        club.score_links(np.array([[1, 2, 3], [4, 5, 6]]))
    with pytest.raises(TypeError, match="to_dict"):
        club.recommend(pd.Series({5: 1.0, 6: 2.0}))
    with pytest.raises(TypeError, match="dims"):
        club.embed(1, dims=8)
    with pytest.raises(FileNotFoundError):
        client.load("g", "absent.csv")


def test_rankings_match_the_command_line(server, women):
    seed = "woman:Flora Price"
    (expected,) = server.json(
        "recommend", "women", seed, "--kind", "event", "--top", 3, "--reasons", 1
    )
    answer = women.recommend(seed, kind="event", top=3, reasons=1)
    assert list(answer) == [(result["node"], result["score"]) for result in expected["results"]]
    assert answer.reasons[answer.nodes[0]][0][0] == expected["results"][0]["reasons"][0]["node"]
    each = women.recommend_each(
        [seed, "nobody", [seed]], kind="event", top=2, exclude=answer.nodes[:1]
    )
    assert [(one.found, one.nodes) for one in each] == [
        (True, answer.nodes[1:]),
        (False, []),
        (True, answer.nodes[1:]),
    ]
    assert women.pagerank(seed, kind="event", top=2).nodes == ["event:E9", "event:E11"]
    assert women.recommend(seed, kind="event", exclude=answer)[0][0] not in answer.nodes
    assert dict(women.neighbors(seed)) == {"event:E9": 1, "event:E11": 1}


def test_options_do_what_their_flags_do(client, women):
    assert women.recommend("woman:New", fallback=True, top=1).nodes == ["event:E8"]
    assert women.recommend("woman:Flora Price", candidates=[]).nodes == []
    assert women.recommend_each(["woman:Flora Price"], candidates=iter(()))[0].nodes == []
    weighted = {"event:E1": 3, "event:none": 5, "event:E9": 1}
    for call in [women.recommend, women.pagerank]:
        answer = call(list(weighted), weights=weighted.values())
        assert list(answer) == list(call(weighted)) != list(call(list(weighted)))
        assert answer.unknown_seeds == ["event:none"]
    pair = women.score_links([("Flora Price", "E1")], kinds=("woman", "event"))
    assert pair.dot == women.score_links([("woman:Flora Price", "event:E1")]).dot

    chain = client.load("chain", [("a", "b"), ("b", "c")], directed=True, replace=True)
    assert "no seed has an outgoing edge" in chain.recommend("c").note
    assert chain.recommend("c", direction="in").nodes == ["a"]
    assert len(chain.pagerank("c", direction="both")) == 3
    assert np.count_nonzero(chain.embed("c", direction="out")) == 1


def test_writes_of_any_size(client):
    graph = client.create("live", directed=True)
    star = [("hub", i, 2) for i in range(25_000)]
    assert graph.add_edges(star, increment=True, request_id="r").edges_added == 25_000
    assert graph.add_edges(star, increment=True, request_id="r").repeated
    assert graph.neighbors("hub").scores.tolist() == [2] * 25_000
    with pytest.raises(snapgraph.RequestIdReused) as caught:
        graph.add_edges([*star[:-1], ("hub", "other")], increment=True, request_id="r")
    assert "first 20000 changes" in caught.value.__notes__[0]
    with pytest.raises(snapgraph.InvalidArgument):
        graph.remove_edges([*star, ("hub", "")])
    assert graph.remove_edges([("hub", 0, 1), ("hub", 1, 2)], decrement=True).edges_removed == 1
    assert graph.remove_edges(star[2:]).edges_removed == 24_998
    assert dict(graph.neighbors(0, incoming=True)) == {"hub": 1}
    assert (graph.hide([0, 1]).nodes_changed, graph.unhide(1).nodes_changed) == (2, 1)
    assert (graph.add_nodes("x").nodes_added, graph.remove_nodes("hub").edges_removed) == (1, 1)
    graph.purge()
    assert graph.info() in client.graphs()
    assert graph.drop().hidden == 1
    assert "live" not in [info.name for info in client.graphs()]


def test_a_batch_is_one_revision_or_nothing(women):
    def fail_halfway():
        with women.batch() as batch:
            batch.hide("event:E1")
            raise ZeroDivisionError

    before = women.info()
    with pytest.raises(ZeroDivisionError):
        fail_halfway()
    with pytest.raises(snapgraph.InvalidArgument, match="none of the graph's kinds"):
        women.add_edges([("Flora Price", "E1")])
    assert women.info() == before
    with women.batch() as batch:
        batch.add_edges([("woman:New", "event:E1")])
        batch.hide("event:E2")
        batch.remove_nodes("event:E3")
    assert (batch.changes.revision, batch.changes.nodes_added) == (before.revision + 1, 1)


def test_signatures_by_call_by_job_and_inline(server, client, club, women):
    graph = nx.karate_club_graph()
    graph.add_node("alone")
    eigenvalues = np.linalg.eigvalsh(nx.normalized_laplacian_matrix(graph, weight=None).toarray())
    times = np.array([0.1, 1, 10])
    expected = np.exp(-np.outer(times, eigenvalues)).mean(axis=1)
    first = club.describe(times=iter(times))
    club.add_nodes("alone")
    job = club.start_describe(times=times)
    collection = client.describe_collection(
        [graph, nx.to_scipy_sparse_array(graph), club.export()], times=times, unweighted=True
    )
    for values in [
        club.describe(times=times).values,
        client.job(job.id).result().values,
        *collection.values,
    ]:
        np.testing.assert_allclose(values, expected, rtol=1e-9)
    assert client.jobs()[0] == job.info()
    assert (job.info().state, first.method, first.descriptor) == ("succeeded", "exact", "heat")
    (earlier, *_) = club.drift(times=times)
    assert earlier.revision == first.revision
    assert club.drift(times=times, since=first.revision) == [earlier]
    with pytest.raises(snapgraph.NotFound):
        club.drift(times=times, since=10**9)
    assert earlier.distance == pytest.approx(np.linalg.norm(first.values - expected))

    distance = club.compare(women).distance
    assert distance == pytest.approx(
        client.compare_signatures(club.describe(), women.describe()).distance
    )
    assert club.start_compare("women").result().distance == distance
    with snapgraph.Client(server.address, progress=True) as watched:
        nearest = watched.graph("club").nearest()
    assert nearest == club.nearest()
    assert {each.graph: each.distance for each in nearest.graphs}["women"] == distance


def test_a_job_outlives_a_wait_and_can_be_cancelled(server, client):
    graph = client.load("slow", nx.gnm_random_graph(20_000, 100_000, seed=1))
    slow = {"method": "slaq", "probes": 4096, "steps": 128}
    job = graph.start_describe(**slow)
    with pytest.raises(snapgraph.DeadlineExceeded):
        job.result(timeout=0)
    with snapgraph.Client(server.address, progress=True) as watched:
        assert watched.load("quick", [(0, 1)]).describe().method == "exact"
    assert job.info().state == "running"
    job.cancel()
    with pytest.raises(snapgraph.Cancelled):
        job.result()
    with (
        snapgraph.Client(server.address, timeout=0.1) as hasty,
        pytest.raises(snapgraph.DeadlineExceeded),
    ):
        hasty.graph("slow").describe(**slow)


def test_imd_matches_the_command_line_even_far_from_the_origin(server, client, tmp_path):
    rng = np.random.default_rng(0)
    clouds = rng.normal(size=(300, 1000)), rng.normal(size=(200, 3))
    for name, cloud in zip("xy", clouds, strict=True):
        np.save(tmp_path / f"{name}.npy", cloud)
    (expected,) = server.json("imd", tmp_path / "x.npy", tmp_path / "y.npy")
    assert client.imd(np.asfortranarray(clouds[0]), clouds[1] + 1e9).distance == pytest.approx(
        expected["distance"]
    )
