"""Public data sets, against the SciPy reference. Skipped without --data and --reference."""

import gzip
from itertools import islice

import networkx as nx
import numpy as np
import pytest

import analysis_quality
import model_quality
import spectral
from quality import micro_f1, most_popular_scores, recommendation_scores, vector_micro_f1


def relative_error(actual, expected):
    return np.linalg.norm(np.array(actual) - expected) / np.linalg.norm(expected)


@pytest.mark.parametrize(
    ("name", "directed"),
    [
        ("blogcatalog", False),
        ("ppi", False),
        ("pos", False),
        ("pos", True),
        ("p2p-gnutella08", True),
    ],
)
def test_vectors_and_pagerank_agree_with_the_reference(server, data, reference, name, directed):
    path = data / "graphs" / name / "edges.tsv.gz"
    graph = reference.make_graph(reference.read_rows(path), directed)
    server.json("import", "g", path, "--replace", *["--directed"] * directed)
    nodes = graph.keys[:: len(graph.keys) // 40]
    for walked, flags, options in [
        (reference.make_graph(reference.read_rows(path)), "", dict(scale=2 * len(graph.keys))),
        (
            graph,
            "--dim 100 --alpha 0.3 --epsilon 1e-4 --hash-seed 9 --scale 5000 --settled-only "
            "--direction out",
            dict(dim=100, alpha=0.3, epsilon=1e-4, seed=9, scale=5000, settled_only=True),
        ),
    ]:
        lines = server.json("embed", "g", *nodes, *flags.split())
        for node, line in zip(nodes, lines, strict=True):
            assert (
                relative_error(line["vector"], reference.embed(walked, {node: 1}, **options)) < 1e-3
            )

    (reply,) = server.json("pagerank", "g", *nodes[:2], "--weights", "3,1", "--top", 100_000)
    scores = np.zeros(len(graph.keys))
    for result in reply["results"]:
        scores[graph.index[result["node"]]] = result["score"]
    expected = reference.rank_scores(graph, {nodes[0]: 3, nodes[1]: 1}, alpha=0.15)
    assert relative_error(scores, expected) < 1e-6


@pytest.mark.parametrize(("name", "floor"), [("blogcatalog", 34.5), ("ppi", 17.8), ("pos", 47.5)])
def test_vectors_predict_labels(server, data, reference, name, floor):
    assert micro_f1(server, data / "graphs" / name, reference) >= floor


def test_a_directed_graph_has_vectors_that_predict_labels(server, data, reference):
    assert micro_f1(server, data / "graphs/cora", reference, "--directed") >= 78


def test_seeds_and_recommendations_agree_with_the_reference(server, data, reference):
    path = data / "graphs" / "pos" / "edges.tsv.gz"
    graph = reference.make_graph(reference.read_rows(path))
    server.json("import", "g", path, "--replace")
    seeds = {graph.keys[700]: 3, graph.keys[2000]: 1}
    (line,) = server.json("embed", "g", *seeds, "--weights", "3,1")
    assert (
        relative_error(line["vector"], reference.embed(graph, seeds, scale=2 * len(graph.keys)))
        < 1e-3
    )

    (answer,) = server.json("recommend", "g", *seeds, "--weights", "3,1")
    scores = reference.rank_scores(graph, seeds)
    ids = [graph.index[key] for key in seeds]
    scores[[*ids, *graph.adjacency[ids].indices]] = 0
    best = np.argsort(-scores)[:20]
    assert [result["node"] for result in answer["results"]] == [graph.keys[i] for i in best]
    assert relative_error([result["score"] for result in answer["results"]], scores[best]) < 1e-6


def test_recommendations_find_held_out_items(server, data, reference):
    recall, ndcg = recommendation_scores(server, data / "interactions/gowalla", reference)
    assert recall >= 0.186
    assert ndcg >= 0.156
    folder = data / "interactions/movietweetings"
    ours = recommendation_scores(server, folder, reference)
    assert np.all(np.greater(ours, most_popular_scores(folder, reference)))


@pytest.mark.parametrize("name", ["citeseer"])
def test_signatures_agree_with_the_reference(server, data, reference, name):
    path = data / "graphs" / name / "edges.tsv.gz"
    graph = reference.make_graph(reference.read_rows(path))
    server.json("import", "g", path, "--replace")
    for descriptor in ["heat", "wave", "entropy"]:
        (exact,) = server.json("describe", "g", "--method", "exact", "--descriptor", descriptor)
        truth = getattr(reference, descriptor)(graph)
        np.testing.assert_allclose(exact["values"], truth, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize("name", ["road-minnesota", "cora"])
def test_slaq_beats_the_published_method_and_knows_its_errors(server, data, reference, name):
    server.json("import", "g", data / "graphs" / name / "edges.tsv.gz", "--replace")
    heat, entropy = (spectral.Runs.of(server, "g", kind, 40) for kind in ["heat", "entropy"])
    published = spectral.published_errors(
        data / "graphs" / name / "edges.tsv.gz", heat.truth, reference
    )
    assert np.all(published / spectral.relative_errors(heat.values, heat.truth) > [5, 10])
    assert spectral.relative_errors(entropy.values, entropy.truth)[0] < 1.5e-4
    for runs in [heat, entropy]:
        assert runs.coverage() >= 0.9
        assert runs.widths().max() < 3


def test_signatures_classify_a_collection(server, data):
    assert spectral.collection_accuracy(server, data / "collections/MUTAG") > 83


def test_sgr_classifies_a_collection_better_than_its_input_does(server, data):
    plain, sgr = (
        model_quality.logistic_accuracy(
            server, data / "collections/IMDB-BINARY", descriptor, splits=5
        )
        for descriptor in ["spectrum", "sgr"]
    )
    assert sgr > max(plain, 69)


@pytest.mark.parametrize(
    ("name", "method", "floor"), [("ppi", "frede", 18.1), ("cora", "verse --samples 20000", 74)]
)
def test_trained_vectors_predict_labels(server, data, reference, name, method, floor):
    folder = data / "graphs" / name
    server.json("import", "g", folder / "edges.tsv.gz", "--replace")
    model_quality.train(server, *method.split())
    assert vector_micro_f1(server, "g", folder, reference, "--model", "m") >= floor


def test_dmon_finds_coras_topics(server, data, reference):
    folder = data / "graphs/cora"
    server.json("import", "g", folder / "edges.tsv.gz", "--replace")
    server.json("features", "g", folder / "features.svm.gz")
    conductance, modularity, nmi, *_ = model_quality.cluster_scores(server, folder, reference)
    assert conductance < 13
    assert modularity > 72
    assert nmi > 45


@pytest.mark.parametrize(
    ("name", "flags", "nodes", "edges", "weight"),
    [
        ("p2p-Gnutella08.edgelist", "", 6301, 20777, None),
        ("out.moreno_crime_crime", "", 1380, 1476, None),
        ("out.moreno_crime_crime", "--kinds person,crime", 1380, 1476, None),
        ("chesapeake.mtx", "", 39, 170, None),
        ("Hamrle1.mtx", "--unweighted", 32, 95, None),
        ("ca-netscience.mtx", "", 379, 914, None),
        ("poetry-little-review-edges.csv", "", 391, 2426, 7651),
        ("quaker-edges.csv", "", 96, 162, None),
        ("got-network.graphml", "", 107, 352, 4324),
        ("movietweetings-ratings.dat", "--kinds user,item", 884, 1000, 7409),
        ("karate.adjlist", "--format adjlist", 34, 78, None),  # A pipe has no extension.
        ("karate-nxdict.edgelist", "", 34, 78, 231),
        ("lesmis.graph", "", 77, 254, 820),
        ("hep-th.graph", "", 8361, 15751, None),
        ("dolphins.gml", "", 62, 159, None),
        ("USAir97.net", "", 332, 2126, 153.386),
    ],
)
def test_published_files_read_right_by_name_and_from_a_pipe(
    server, client, data, name, flags, nodes, edges, weight
):
    path = data / "formats" / name
    for source, text in [(path, ""), ("-", path.read_text())]:
        (graph,) = server.json("import", "g", source, "--replace", *flags.split(), stdin=text)
        assert (graph["nodes"], graph["edges"]) == (nodes, edges)
        assert client.graph("g").export().weights.sum() == pytest.approx(weight or edges, abs=1e-3)


def test_a_matrix_with_negative_values_is_not_read_as_weighted(server, data):
    assert "--unweighted" in server.run("import", "refused", data / "formats/Hamrle1.mtx").stderr


@pytest.mark.parametrize("rows", [500, 5000, 50_000])
@pytest.mark.parametrize(
    ("name", "header_lines"),
    [("interactions/gowalla/train.tsv.gz", 0), ("events/lastfm/sequences.tsv.gz", 1)],
)
def test_the_start_of_a_log_of_users_and_items_is_asked_about(
    server, data, name, header_lines, rows
):
    with gzip.open(data / name, "rt") as file:
        text = "".join(islice(file, header_lines, header_lines + rows))
    assert "--kinds user,item" in server.run("import", "g", "-", "--dry-run", stdin=text).stderr


def test_every_plain_graph_imports_with_no_question(server, data):
    paths = list(data.glob("graphs/*/edges.tsv.gz"))
    assert paths
    for path in paths:
        assert server.json("import", "g", path, "--dry-run")[0]["notes"] == []


@pytest.mark.parametrize("name", ["pubmed", "musae-facebook"])
def test_similar_finds_nine_of_the_exact_ten(client, data, name):
    graph = client.load("similar", data / "graphs" / name / "edges.tsv.gz", replace=True)
    assert analysis_quality.similar_recall(graph, 100) >= 0.9


@pytest.mark.parametrize("name", ["cora", "hep-th", "power-grid", "ppi", "ego-facebook"])
def test_communities_reach_louvains_modularity(client, data, reference, name):
    source = analysis_quality.to_networkx(data / "graphs" / name / "edges.tsv.gz", reference)
    ours = client.load("parted", source, replace=True).communities().members()
    theirs = nx.community.louvain_communities(source, seed=0)
    assert nx.community.modularity(source, ours) > nx.community.modularity(source, theirs) - 0.01
