"""Training, and serving what was trained, through the real server and command line."""

import networkx as nx
import numpy as np
import pytest

from harness import Server, eventually

CAVES = nx.connected_caveman_graph(4, 10)
QUICK = {
    "verse": "--samples 20000 --dim 16",
    "fverse": "--samples 5000 --dim 16 --epochs 200",
    "frede": "--dim 16",
    "dmon": "--clusters 4 --epochs 200 --dim 16 --rate 0.01 --collapse 1",
}
FREDE = ["train", "g", "--model", "m", "--method", "frede"]
ENDLESS = ["--method", "verse", "--samples", 10_000_000, "--negatives", 64, "--dim", 1024]


def text_of(graph):
    return "".join(f"{a} {b}\n" for a, b in graph.edges)


def make(server, graph=CAVES):
    server.run("drop", "g")
    server.json("import", "g", "-", stdin=text_of(graph))
    server.json("features", "g", "-", stdin="".join(f"{node} {node}:1\n" for node in graph))


def train(server, method, *flags, model="m"):
    flags = flags or QUICK[method].split()
    (trained,) = server.json("train", "g", "--method", method, "--model", model, *flags)
    return trained


def vectors(server, model="m"):
    lines = server.json("embed", "g", "--all", "--model", model)
    return {line["node"]: line["vector"] for line in lines if line["vector"]}


def job(server, number):
    return next(each for each in server.json("jobs") if each["job"] == number)


@pytest.mark.parametrize("method", QUICK)
def test_every_method_serves_vectors_links_and_neighbours(server, tmp_path, method):
    make(server)
    model = train(server, method)
    assert (model["method"], model["nodes"], model["dim"]) == (method, 40, 16)
    info = server.json("info", "g")[0]
    assert model["revision"] == info["structure_revision"] < info["revision"]
    assert server.json("models", "g") == [model]

    server.json("export-model", "g", tmp_path / "x.npy", "--model", "m")
    keys, matrix = (tmp_path / "x.keys.txt").read_text().split(), np.load(tmp_path / "x.npy")
    served = vectors(server)
    np.testing.assert_array_equal(matrix, np.float32([served[key] for key in keys]))
    unit = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    cosines = dict(zip(keys, unit @ unit[keys.index("15")], strict=True))
    (link,) = server.json("link", "g", 15, 33, "--model", "m")
    assert link["cosine"] == pytest.approx(cosines["33"], abs=1e-5)
    (answer,) = server.json("similar", "g", 15, "--model", "m", "--top", 5)
    scores = [result["score"] for result in answer["results"]]
    assert scores == pytest.approx(sorted(cosines.values())[-2:-7:-1], abs=1e-5)
    assert {int(result["node"]) // 10 for result in answer["results"]} == {1}
    (mixed,) = server.json("embed", "g", 1, 2, "--weights", "3,1", "--model", "m")
    assert mixed["vector"] == pytest.approx(np.dot([0.75, 0.25], [served["1"], served["2"]]), 1e-4)

    assert server.json("drop-model", "g", "--model", "m") == [model]
    assert "no model named 'm'" in server.run("embed", "g", 1, "--model", "m").stderr


def test_a_newer_node_is_named_as_such_and_an_erased_one_is_gone(server):
    make(server)
    train(server, "frede")
    server.json("add", "g", "new", 12)
    server.json("erase", "g", 13)
    server.json("hide", "g", 14)
    for command in ["embed g new", "embed g new --combine", "link g 1 new", "similar g new"]:
        result = server.run(*command.split(), "--model", "m")
        assert result.returncode != 0
        assert "newer than the model" in result.stderr
    assert "no node '13'" in server.run("embed", "g", 13, "--model", "m").stderr
    server.json("add", "g", 13, 12)
    assert set(vectors(server)) == {str(node) for node in CAVES} - {"13"}
    (answer,) = server.json("similar", "g", 12, "--model", "m", "--top", 100)
    assert {int(result["node"]) for result in answer["results"]} == set(CAVES) - {12, 13, 14}


def test_dmon_serves_clusters_and_reports_their_quality(server):
    make(server)
    metrics = train(server, "dmon")["metrics"]
    lines = server.json("clusters", "g", "--model", "m")
    parts = [{int(line["node"]) for line in lines if line["cluster"] == k} for k in range(4)]
    assert sorted(parts, key=min) == [set(range(k, k + 10)) for k in range(0, 40, 10)]
    assert metrics["modularity"] == pytest.approx(nx.community.modularity(CAVES, parts))
    assert metrics["conductance"] == pytest.approx(4 / CAVES.number_of_edges())
    for line in lines:
        assert sum(line["vector"]) == pytest.approx(1)
        assert np.argmax(line["vector"]) == line["cluster"]


def test_a_job_that_is_cancelled_fails_or_is_cut_short_leaves_the_earlier_model(tmp_path):
    with Server(tmp_path) as server:
        make(server)
        model, before = train(server, "verse"), vectors(server)
        diverging = server.run("train", "g", "--model", "m", "--method", "verse", "--rate", 1)
        assert "lower rate" in diverging.stderr
        (started,) = server.json("train", "g", "--model", "m", *ENDLESS, "--detach")
        eventually(lambda: job(server, started["job"])["progress"] > 0)
        server.json("cancel", started["job"])
        eventually(lambda: job(server, started["job"])["state"] == "cancelled")
        server.json("train", "g", "--model", "m", *ENDLESS, "--detach")
    with Server(tmp_path, "--work-mb", 16) as server:
        assert (server.json("models", "g"), vectors(server)) == ([model], before)
        server.json("import", "g", "-", "--replace", stdin=text_of(nx.path_graph(10_000)))
        assert "--work-mb" in server.run("train", "g", "--model", "m", *ENDLESS).stderr
        assert server.json("models", "g") == [model]


def test_a_timeout_or_the_graphs_drop_ends_a_training(server):
    make(server)
    assert "--timeout" in server.run("train", "g", "--model", "m", *ENDLESS, "--timeout", 1).stderr
    (started,) = server.json("train", "g", "--model", "m", *ENDLESS, "--detach")
    eventually(lambda: job(server, started["job"])["state"] == "running")
    server.json("drop", "g")
    eventually(lambda: job(server, started["job"])["state"] == "cancelled")


def test_long_keys_count_in_the_memory_estimate(server, load):
    estimates = []
    for length in [5, 1005]:
        load("".join(f"{i:0{length}} {i + 1:0{length}}\n" for i in range(999)))
        estimates += server.json(*FREDE, "--dim", 2, "--rows", 0.001, "--detach")
    assert estimates[1]["memory_bytes"] - estimates[0]["memory_bytes"] == 1000 * 1000


def test_a_zero_vector_is_counted_and_is_near_to_none(server, load):
    load("".join(f"u{i} i{i % 3}\n" for i in range(20)), "--directed")
    metrics = train(server, "frede", "--rows", 0.2)["metrics"]
    zeroes = {key for key, vector in vectors(server).items() if not any(vector)}
    assert 10 < len(zeroes) == metrics["zero_vectors"]
    for answer in server.json("similar", "g", *vectors(server), "--model", "m", "--top", 50):
        assert len(answer["results"]) == (0 if answer["node"] in zeroes else 22 - len(zeroes))


def test_frede_publishes_on_the_way_and_resumes_after_a_crash(tmp_path):
    graph = nx.random_regular_graph(10, 14_000, seed=1)
    with Server(tmp_path) as server:
        make(server, graph)
        whole = train(server, "frede", "--dim", 32, model="whole")["metrics"]
        (started,) = server.json(*FREDE, "--dim", 32, "--detach")
        eventually(lambda: job(server, started["job"])["state"] == "running")
        eventually(lambda: server.run("publish", "g", "--model", "m").returncode == 0)
        server.process.kill()
        server.process.wait()
    with Server(tmp_path) as server:
        begun = server.json("models", "g")[0]["metrics"]
        assert 0 < begun["rows"] < whole["rows"] == len(graph)
        assert 0 < begun["error_bound"] < whole["error_bound"]
        assert train(server, "frede", "--resume")["metrics"] == pytest.approx(whole, rel=1e-4)
        server.json("add", "g", 1, "new")
        refused = server.run(*FREDE, "--resume")
        assert "has changed since" in refused.stderr


def test_frede_merges_shards_into_the_sketch_of_all_rows(server):
    def covariance(model):
        matrix = np.array([vector for _, vector in sorted(vectors(server, model).items())])
        return matrix * np.sum(matrix**2, axis=0) @ matrix.T

    make(server)
    train(server, "frede", "--dim", 40, model="exact")
    for shard in range(2):
        train(server, "frede", "--dim", 6, "--shards", 2, "--shard", shard, model=f"s{shard}")
    metrics = train(server, "frede", "--merge", "s0,s1")["metrics"]
    assert metrics["rows"] == 40
    assert 0 < np.linalg.norm(covariance("exact") - covariance("m"), 2) <= metrics["error_bound"]
    for merge, message in [("s0,m", "rows of shard 0"), ("s0,exact", "train all parts alike")]:
        refused = server.run("train", "g", "--model", "n", "--method", "frede", "--merge", merge)
        assert message in refused.stderr


def test_checkpoints_outlast_a_cancel(server):
    make(server, nx.gnm_random_graph(20_000, 100_000, seed=1))
    (started,) = server.json(*FREDE, "--checkpoint-seconds", 0, "--detach")
    eventually(lambda: server.json("models", "g"))
    server.json("cancel", started["job"])
    eventually(lambda: job(server, started["job"])["state"] == "cancelled")
    assert 0 < server.json("models", "g")[0]["metrics"]["rows"] < 19_000


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train g --model m --method verse --clusters 3", "clusters"),
        ("train g --model m --method verse --dim 1025", "dim must be between 1 and 1024"),
        ("train g --model m --method frede --rows 0", "rows must be between"),
        ("train g --model m --method frede --shard 1", "shard must be between 0 and 0"),
        ("train g --model m --method frede --resume --dim 3", "keeps its settings"),
        ("train g --model m --method dmon --rate nan", "rate must be between"),
        ("train g --model (features) --method frede", "model"),
        ("train bare --model m --method dmon", "import them first"),
        ("train empty --model m --method verse", "no edges"),
        ("publish g --model m", "no FREDE job"),
        ("clusters g --model m", "only DMoN's and Leiden's have clusters"),
        ("embed g 1 --model m --epsilon 0.1", "epsilon"),
        ("similar g 1 --model m --top 501", "top must be between"),
    ],
)
def test_refusals_name_their_cause(server, load, command, message):
    make(server)
    load("a b\n", name="bare")
    server.run("create", "empty")
    train(server, "frede")
    result = server.run(*command.split())
    assert result.returncode != 0
    assert message in result.stderr


def test_sgr_works_out_of_the_box_and_tells_shapes_apart(server, load):
    for name, graph in [
        ("caves", CAVES),
        ("more-caves", nx.connected_caveman_graph(5, 10)),
        ("random", nx.gnm_random_graph(40, 180, seed=1)),
    ]:
        load(text_of(graph), name=name)
    (signature,) = server.json("describe", "caves", "--descriptor", "sgr")
    assert len(signature["values"]) == 256
    near, far = (
        server.json("compare", "caves", other, "--descriptor", "sgr")[0]["distance"]
        for other in ["more-caves", "random"]
    )
    assert 0 < near < far / 2
