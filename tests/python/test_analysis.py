"""Link scores, bulk PageRank, communities, parts and drift, against NetworkX and definitions."""

import networkx as nx
import numpy as np
import pytest

import snapgraph

GRAPH = nx.powerlaw_cluster_graph(300, 3, 0.5, seed=1)


@pytest.fixture(scope="module")
def graph(client):
    return client.load("g", GRAPH)


def as_sets(clusters):
    return [set(map(int, nodes)) for nodes in clusters.members()]


@pytest.mark.parametrize("directed", [False, True])
def test_link_scores_are_networkxs(server, client, directed):
    weighted = [(a, b, 1.5 + a % 3) for a, b in GRAPH.edges]
    graph = client.load("links", weighted, directed=directed, replace=True, kinds=())
    drawn = np.random.default_rng(0).integers(300, size=(9000, 2))
    pairs = [(a, b) for a, b in drawn.tolist() if a != b]
    links = graph.score_links([*pairs, (0, "none")], missing="nan", operator="hadamard", dim=8)
    assert links.found.tolist() == [True] * len(pairs) + [False]
    assert np.isnan(links.vectors[-1]).all()
    assert links.common_neighbors[:-1].tolist() == [
        len(set(GRAPH[a]) & set(GRAPH[b])) for a, b in pairs
    ]
    for ours, theirs in [
        (links.adamic_adar, nx.adamic_adar_index),
        (links.degree_product, nx.preferential_attachment),
    ]:
        assert ours[:-1] == pytest.approx([score for *_, score in theirs(GRAPH, pairs)])
    ends = [graph.embed(side, dim=8) for side in np.transpose(pairs)]
    assert np.array_equal(links.vectors[:-1], ends[0] * ends[1])
    (printed,) = server.json("link", "links", "-", stdin="{} {}\n".format(*pairs[0]))
    assert printed["degree_product"] == links.degree_product[0]


def test_a_row_of_the_matrix_is_that_nodes_pagerank(server, graph):
    asked = [7, 3, "none", 7]
    ranks = graph.pagerank_matrix(asked, columns=range(300), top=8, skip_unknown=True)
    assert (ranks.matrix.shape, ranks.columns[5]) == ((4, 300), "5")
    for row, node in zip(ranks.matrix.toarray(), asked, strict=True):
        expected = {} if node == "none" else dict(graph.pagerank(node, top=8))
        assert {str(j): row[j] for j in row.nonzero()[0]} == expected == ranks[node]
    assert len(ranks.to_pandas()) == 24
    with pytest.raises(snapgraph.NodeNotFound, match="skip_unknown"):
        graph.pagerank_matrix(asked)
    assert graph.pagerank_matrix([]).matrix.shape == (0, 0)

    whole = graph.pagerank_matrix(top=8)
    assert whole.nodes == whole.columns
    assert (len(whole), whole[3]) == (300, ranks[3])
    for flags, count in [(["--all"], 300), (["--each", "-"], 1)]:
        printed = server.json("pagerank", "g", "--top", 8, *flags, stdin="3\n")
        rows = {
            row["node"]: {one["node"]: one["score"] for one in row["results"]} for row in printed
        }
        assert (len(rows), rows["3"]) == (count, ranks[3])


@pytest.mark.parametrize("seed", range(6))
def test_communities_are_connected_and_as_good_as_louvains(client, seed):
    random = np.random.default_rng(seed)
    source = nx.gnm_random_graph(400, 500 + 100 * seed, seed=seed)
    source.add_edge(0, 0)
    nx.set_edge_attributes(
        source, {edge: int(random.integers(1, 5)) for edge in source.edges}, "weight"
    )
    found = client.load("random", source, replace=True).communities()
    parts = as_sets(found)
    assert all(nx.is_connected(source.subgraph(part)) for part in parts)
    assert [len(part) for part in parts] == sorted(map(len, parts), reverse=True)
    source.remove_edge(0, 0)
    louvain = nx.community.modularity(source, nx.community.louvain_communities(source, seed=0))
    assert found.modularity == pytest.approx(nx.community.modularity(source, parts), abs=0.005)
    assert found.modularity > louvain - 0.01


def test_a_partition_is_a_model_that_ignores_the_order_of_the_edges(server, client, graph):
    found = graph.communities("parts")
    assert found.modularity == pytest.approx(nx.community.modularity(GRAPH, as_sets(found)))
    assert dict(client.load("reversed", list(GRAPH.edges)[::-1], kinds=()).communities()) == dict(
        found
    )
    assert graph.model("parts").clusters([5])[5] == found[5]
    assert {row["node"]: row["cluster"] for row in server.json("communities", "g")} == dict(found)
    assert len(graph.communities(resolution=3).members()) > len(found.members())
    with pytest.raises(snapgraph.SnapgraphError, match="vectors"):
        graph.embed(0, model="parts")
    graph.model("trained").train("frede", dim=4)
    with pytest.raises(snapgraph.AlreadyExists, match="has vectors"):
        graph.communities("trained")


def test_a_local_community_is_the_planted_one(server, client):
    source = nx.planted_partition_graph(20, 25, 0.6, 0.003, seed=0)
    graph = client.load("planted", source)
    found = graph.community([30, "none"])
    assert (sorted(map(int, found.nodes)), found.unknown_seeds) == (list(range(25, 50)), ["none"])
    assert found.conductance == pytest.approx(nx.conductance(source, range(25, 50)))
    assert len(graph.community(30, max_nodes=10)) <= 10
    printed = server.json("communities", "planted", "--around", 30)
    assert [row["node"] for row in printed] == found.nodes


def test_a_part_has_the_signature_of_its_subgraph(server, client, graph):
    parts = [range(40), [0, 1, 299, 1], [5]]
    expected = client.describe_collection(GRAPH.subgraph(part) for part in parts)
    assert np.allclose(graph.describe_parts(parts).values, expected.values)
    for hops in [1, 2]:
        egos = client.describe_collection(nx.ego_graph(GRAPH, node, hops) for node in [299, 150])
        assert np.allclose(graph.describe_egos([299, 150], hops=hops).values, egos.values)
    assert list(graph.describe_egos([9, 2]).by_node()) == ["9", "2"]
    (printed,) = server.json("describe-egos", "g", 150, "--hops", 2)
    assert np.allclose(printed["values"], egos.values[1])
    with pytest.raises(snapgraph.NodeNotFound):
        graph.describe_parts([[0, "none"]])
    with pytest.raises(TypeError, match="list of sets"):
        graph.describe_parts([0, 1, 2])


def test_a_series_marks_the_step_that_stands_out(server, client):
    graph = client.load("drifting", GRAPH)
    signatures = [graph.describe()]
    assert len(graph.drift_series()) == 0
    for day in range(10):
        joined = 150 if day == 6 else 3 + day % 3
        graph.add_edges([(f"{day}-{i}", f"{day}-{i + 1}") for i in range(joined)])
        signatures.append(graph.describe())
    series = graph.drift_series()
    steps = np.linalg.norm(np.diff([each.values for each in signatures], axis=0), axis=1)
    assert series.distances == pytest.approx(steps)
    assert np.flatnonzero(series.anomalies > series.UNUSUAL).tolist() == [6]
    assert series.to_pandas().equals(client.drift_series(signatures).to_pandas())
    assert graph.drift_series(last=3).distances == pytest.approx(steps[-3:])
    printed = server.json("drift", "drifting", "--series")
    assert [row["anomaly"] for row in printed] == series.anomalies.tolist()


def test_imds_interval_tells_samples_from_distributions(client):
    random = np.random.default_rng(0)
    same = [client.describe_points(random.normal(size=(1000, 8))) for _ in range(20)]
    pairs = [client.compare_signatures(*same[i : i + 2]) for i in range(0, 20, 2)]
    assert sum(pair.interval[0] == 0 for pair in pairs) >= 9
    assert pairs[0].distance == client.compare_signatures(*same[:2], metric="imd").distance
    flat = client.compare_signatures(same[0], client.describe_points(random.normal(size=(1000, 2))))
    assert 0 < flat.interval[0] < flat.distance < flat.interval[1]
    clouds = random.normal(size=(2, 300, 3))
    assert client.imd(*clouds, resample=False).interval is None
    assert client.imd(clouds[0], clouds[1, :200]).interval is None
