"""Node queries on the inputs that tend to break them."""

import csv
import io
import itertools
import json
import random
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from harness import Server
from store_files import evict_tables


def scores(server, *arguments):
    results = server.json("pagerank", "g", *arguments)[0]["results"]
    return {result["node"]: result["score"] for result in results}


def vectors(server, *arguments):
    return {line["node"]: line["vector"] for line in server.json("embed", "g", *arguments)}


def random_edges(nodes, count):
    rng = random.Random(1)
    return [
        (rng.randrange(1 + rng.randrange(nodes)), rng.randrange(nodes), rng.randint(1, 400) / 16)
        for _ in range(count)
    ]


def as_text(edges):
    return "".join("\t".join(map(str, edge)) + "\n" for edge in edges)


def test_keys_come_back_unchanged(server, load, tmp_path):
    keys = ["007", "7", "Zoë", "http://a/b?c", 'Smith, "Jo"']
    text = io.StringIO()
    csv.writer(text).writerows(itertools.pairwise(keys))
    assert load(text.getvalue())["nodes"] == 5
    assert list(vectors(server, *keys)) == keys
    assert set(scores(server, "007")) == set(keys)
    server.json("embed", "g", "--all", "--out", tmp_path / "x.npy")
    assert sorted((tmp_path / "x.keys.txt").read_text().splitlines()) == sorted(keys)


def test_keys_that_look_like_syntax_are_only_keys(server, load):
    keys = ["-x", "[a,b]", "[]", "list", "-5", "--all", "\x1b[2J"]
    load(as_text(("hub", key) for key in keys))
    assert list(vectors(server, "--", *keys)) == keys
    assert list(vectors(server, "[a,b]", "list", "--", "-x")) == ["[a,b]", "list", "-x"]
    assert "\\x1b[2J" in server.run("pagerank", "g", "hub").stdout


def test_numbers_are_keys_and_not_positions(load):
    assert load("0 1\n7 8\n")["nodes"] == 4


@pytest.mark.parametrize("flags", [[], ["--directed"], ["--unweighted"], ["--duplicates", "sum"]])
def test_bytes_survive_order_threads_cache_and_restart(tmp_path, flags):
    edges = random_edges(20_000, 150_000)  # Its rows outgrow a cache of 1 MB.
    nodes = sorted({str(source) for source, _, _ in edges[:200]})

    def answers(server):
        server.json("embed", "g", *nodes, "--out", tmp_path / "x.npy")
        ranking = scores(server, *nodes[:3], "--weights", "1,2,3", "--top", 500)
        return (tmp_path / "x.npy").read_bytes(), list(ranking.items())

    with Server(tmp_path / "a", "--threads", "1") as server:
        server.json("import", "g", "-", *flags, stdin=as_text(edges))
        expected = answers(server)
        assert answers(server) == expected
    with Server(tmp_path / "a", "--threads", "4", "--cache-mb", "1") as server:
        assert answers(server) == expected
    random.Random(2).shuffle(edges)
    with Server(tmp_path / "b", "--threads", "3") as server:
        server.json("import", "g", "-", *flags, stdin=as_text(edges))
        assert answers(server) == expected


@pytest.mark.parametrize("flags", [[], ["--direct-reads"]])
def test_rows_that_come_from_the_disk_give_the_same_vectors(tmp_path, flags):
    edges = random_edges(40_000, 400_000)
    nodes = sorted({str(source) for source, _, _ in edges[:40]})
    with Server(tmp_path) as server:
        server.json("import", "g", "-", stdin=as_text(edges))
        server.json("add", "g", "-", stdin=as_text((b, a + 1, w) for a, b, w in edges[:5000]))
        expected = vectors(server, *nodes)
    with Server(tmp_path, "--cache-mb", "1", *flags) as server:
        for node in nodes:
            evict_tables(server.store)
            assert vectors(server, node) == {node: expected[node]}


def test_an_isolated_node_is_its_own_pagerank(server, load):
    assert load("a b 1\nb c 1\nlone a 0\n")["nodes"] == 4
    assert scores(server, "lone") == {"lone": 1}
    assert sorted(np.abs(vectors(server, "lone")["lone"]))[-2:] == [0, pytest.approx(np.log(8))]


@pytest.mark.parametrize("weight", [0, 1])
def test_a_graph_of_one_node_has_finite_answers(server, load, weight):
    load(f"a a {weight}\n")
    assert np.abs(vectors(server, "a")["a"]).sum() == pytest.approx(np.log(2))
    assert vectors(server, "a", "--scale", 1) == {"a": [0] * 512}
    assert scores(server, "a") == {"a": pytest.approx(1, abs=1e-5)}
    for method in ["exact", "slaq"]:
        for normalization in ["empty", "complete", "none"]:
            flags = ["--method", method, "--normalization", normalization]
            assert server.json("describe", "g", *flags)[0]["values"] == [1] * 250


def test_the_centre_of_a_huge_star_has_a_vector_in_bounded_memory(tmp_path):
    with Server(tmp_path) as server:
        server.json("import", "g", "-", stdin=as_text(("hub", i) for i in range(1_000_000)))
    with Server(tmp_path, "--threads", "1", "--cache-mb", "16") as server:

        def peak_megabytes():
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

        before = peak_megabytes()
        assert np.abs(vectors(server, "hub")["hub"]).max() > 10
        assert peak_megabytes() - before < 250
        assert list(scores(server, "hub", "--top", 4)) == ["hub", "0", "1", "10"]


def test_no_mass_leaks_against_an_edge(server, load):
    load("a b\n", "--directed")
    assert scores(server, "b") == {"b": 1}


def test_pagerank_passes_over_an_unknown_seed_among_known_ones(server, load):
    load("a b\nb c\n")
    (reply,) = server.json("pagerank", "g", "a", "nobody")
    assert reply["unknown_seeds"] == ["nobody"]
    assert scores(server, "a", "nobody") == scores(server, "a")
    assert "'nobody'" in server.run("pagerank", "g", "a", "nobody").stderr
    assert "NOT_FOUND" in server.run("pagerank", "g", "nobody").stderr
    assert "NOT_FOUND" in server.run("pagerank", "g", "a", "nobody", "--weights", "0,1").stderr


def test_isolated_nodes_do_not_change_pagerank(server, load):
    triangle = "a\tb\t1\nb\tc\t1\nc\ta\t1\n"
    load(triangle)
    expected = scores(server, "a")
    assert expected["a"] == pytest.approx(0.15 / (1 - 0.85 * 0.425 / 0.575), abs=1e-4)
    lone = as_text((i, -i, 0) for i in range(1, 500_001))
    assert load(triangle + lone)["nodes"] == 1_000_003
    assert scores(server, "a") == expected


def test_scaling_all_weights_keeps_the_vectors(server, load):
    edges = random_edges(300, 1500)
    load(as_text(edges))
    expected = vectors(server, "--all")
    load(as_text((source, target, weight * 1024) for source, target, weight in edges))
    assert vectors(server, "--all") == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pagerank g a b --weights=1,-1", "weight must be finite and at least 0, not -1"),
        ("pagerank g a b --weights 0,0", "weight above 0"),
        ("pagerank g a --weights nan", "weight must be finite and at least 0, not nan"),
        ("pagerank g a b --weights 1", "one weight for each seed"),
        ("pagerank g a --alpha 0", "alpha must be between 0.001 and 1, not 0"),
        ("pagerank g a --top 0", "top must be between 1 and 1000000"),
        ("pagerank g a --kind item", "has no kind 'item'"),
        ("embed g a --alpha nan", "alpha must be between"),
        ("embed g a --epsilon 0", "epsilon must be between 1e-12 and 1, not 0"),
        ("embed g a --dim 2147483648", "dim must be between 1 and 65536, not 2147483648"),
        ("embed g a --scale 0", "scale must be between 1 and 1e+12"),
        ("embed g", "--each FILE or --all"),
        ("describe g --probes 1", "probes must be between 16 and 4096"),
        ("compare g g --steps 0", "steps must be between 2 and 128"),
    ],
)
def test_a_parameter_out_of_range_is_named_with_its_range(server, load, arguments, message):
    load("a b\n")
    result = server.run(*arguments.split())
    assert (result.returncode, result.stdout) == (1, "")
    assert "INVALID_ARGUMENT" in result.stderr
    assert message in result.stderr


def test_a_batch_marks_an_unknown_node_and_answers_the_rest(server, load):
    load("a b\nb c\n")
    result = server.run("embed", "g", "a", "nobody", "c", "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["node"], line["found"]) for line in lines] == [
        ("a", True),
        ("nobody", False),
        ("c", True),
    ]
    assert lines[2]["vector"] == vectors(server, "c")["c"]
    assert result.returncode == 1
    assert "no node 'nobody'" in result.stderr


def test_ten_thousand_vectors_arrive_in_order(server, load, tmp_path):
    load(as_text((i, i + 1) for i in range(10_000)))
    keys = [str(i) for i in reversed(range(10_000))]
    server.json("embed", "g", "--each", "-", "--out", tmp_path / "x.npy", stdin="\n".join(keys))
    matrix = np.load(tmp_path / "x.npy")
    assert (matrix.shape, matrix.dtype) == ((10_000, 512), np.float32)
    assert (tmp_path / "x.keys.txt").read_text().splitlines() == keys
    assert np.array_equal(matrix[-1], np.float32(vectors(server, "0")["0"]))


def test_requests_during_a_replace_see_one_whole_graph(server, load):
    texts = [as_text((i, (i + step) % 400) for i in range(400)) for step in (1, 7)]
    expected = {}
    for text in texts:
        parity = load(text)["revision"] % 2
        expected[parity] = vectors(server, "--all", "--dim", 16)

    def replace():
        for text in texts * 6:
            revision = load(text)["revision"]
            assert server.json("info", "g")[0]["revision"] == revision

    seen = set()
    with ThreadPoolExecutor() as pool:
        writer = pool.submit(replace)
        while not writer.done():
            lines = server.json("embed", "g", "--all", "--dim", 16)
            (revision,) = {line["revision"] for line in lines}
            assert {line["node"]: line["vector"] for line in lines} == expected[revision % 2]
            seen.add(revision)
        writer.result()
    assert len(seen) > 1
