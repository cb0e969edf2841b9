"""Whole graphs, jobs and collections, through the real server and command line."""

import gzip
import math
import os
import pty
import signal
import subprocess
import time

import numpy as np
import pytest

from harness import Server

TRIANGLES = "a b\nb c\nc a\nx y\ny z\nz x\n"
SLOW = ["--method", "slaq", "--probes", 4096, "--steps", 128]  # On a ring of 200,000.


def ring(size):
    return "".join(f"{i} {(i + 1) % size}\n" for i in range(size))


def describe(server, *flags, name="g"):
    (signature,) = server.json("describe", name, *flags)
    return signature


def test_known_values(server, load):
    load("a b\n")
    raw = ["--normalization", "none", "--times", "0,0.5,3"]
    assert describe(server, *raw)["values"] == pytest.approx(
        [1 + math.exp(-2 * t) for t in [0, 0.5, 3]]
    )
    assert describe(server, *raw, "--descriptor", "wave")["values"] == pytest.approx(
        [1 + math.cos(2 * t) for t in [0, 0.5, 3]]
    )
    assert describe(server, "--descriptor", "estrada")["values"] == pytest.approx(
        [math.log(2 * math.cosh(1))]
    )
    load(TRIANGLES)
    assert describe(server, "--normalization", "none")["values"][-1] == pytest.approx(2)
    assert describe(server, *raw, "--laplacian", "combinatorial")["values"][1] == pytest.approx(
        2 + 4 * math.exp(-1.5)
    )
    load("".join(f"{a} {b}\n" for a in range(5) for b in range(a)))
    for method in ["auto", "slaq", "linear"]:
        entropy = describe(server, "--descriptor", "entropy", "--method", method)
        assert entropy["values"] == pytest.approx([math.log(4)])
    assert "█" in server.run("describe", "g").stdout


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("describe g --times=-1", "a time must be between 0 and"),
        ("describe g --times nan", "a time must be between 0 and"),
        ("describe g --descriptor entropy --times 1", "only the heat and wave"),
        ("describe g --method finger", "for entropy only"),
        ("describe g --descriptor estrada --laplacian normalized", "adjacency matrix"),
        ("describe g --tolerance 0.1 --probes 16", "not both"),
        ("describe g --tolerance 0", "tolerance must be between"),
        ("describe g --tolerance 0.1 --method taylor", "cannot aim at a tolerance"),
        ("describe g --revision 99999", "no kept signature"),
        ("describe g --detach --probes 1", "probes must be between"),
        ("compare g g --descriptor wave --metric gromov-wasserstein", "only heat"),
        ("nearest g --top 0", "top must be between"),
        ("job 99999", "no job 99999"),
    ],
)
def test_bad_requests_say_why(server, load, command, message):
    load(TRIANGLES)
    assert message in server.run(*command.split()).stderr


def test_signatures_are_kept_by_revision_and_options_until_a_drop(tmp_path):
    with Server(tmp_path) as server:
        server.json("import", "g", "-", stdin=ring(9))
        first = describe(server)
        assert not first["cached"]
        assert not describe(server, "--method", "slaq")["cached"]
        assert not describe(server, "--recompute")["cached"]
        server.json("add", "g", "0", "4")
        second = describe(server)
        server.json("add", "g", "1", "5")
        server.json("import", "g", "-", "--replace", stdin=ring(9))
    with Server(tmp_path) as server:
        assert describe(server, "--revision", 2) == {**second, "cached": True}
        (drift,) = server.json("drift", "g")
        expected = math.dist(first["values"], second["values"])
        assert drift["revision"] == 4
        assert [(r["revision"], r["distance"]) for r in drift["results"]] == [
            (2, pytest.approx(expected)),
            (1, 0),
        ]
        assert server.json("drift", "g", "--since", 1)[0]["results"] == drift["results"][1:]
        assert "NOT_FOUND" in server.run("drift", "g", "--since", 3).stderr
        assert describe(server)["cached"]

        server.json("drop", "g")
        server.json("import", "g", "-", stdin=ring(9))
        assert server.json("drift", "g")[0]["results"] == []


def test_the_nearest_graphs_are_those_of_like_shape(tmp_path):
    with Server(tmp_path) as server:
        star = "".join(f"0 {leaf}\n" for leaf in range(1, 30))
        for name, text in [("a", ring(30)), ("b", star), ("c", ring(31)), ("d", TRIANGLES)]:
            server.json("import", name, "-", stdin=text)
        server.json("create", "empty")
        (reply,) = server.json("nearest", "a", "--top", 2)
        assert [result["graph"] for result in reply["results"]] == ["c", "b"]
        assert reply["results"][1]["distance"] == server.json("compare", "a", "b")[0]["distance"]
        assert reply["skipped"] == ["empty"]
        (job,) = server.json("nearest", "a", "--top", 2, "--detach")
        assert server.json("job", job["job"]) == [reply]


def await_job(server, number, condition):
    deadline = time.monotonic() + 120
    while not condition(next(job for job in server.json("jobs") if job["job"] == number)):
        assert time.monotonic() < deadline


def test_jobs_read_their_revision_and_none_runs_on_after_a_crash(tmp_path):
    with Server(tmp_path, "--threads", "2") as server:
        server.json("import", "big", "-", stdin=ring(200_000))
        server.json("import", "g", "-", stdin=TRIANGLES)
        slow = describe(server, *SLOW, "--detach", name="big")["job"]
        queued = describe(server, "--normalization", "none", "--detach")
        assert queued["state"] == "queued"
        server.json("add", "g", "a", "x")
        assert describe(server)["revision"] == 2  # Calls do not wait for jobs.
        await_job(server, slow, lambda job: 0 < job["progress"] < 1)
        assert server.json("cancel", slow)[0]["state"] == "cancelled"
        (result,) = server.json("job", queued["job"])
        assert (result["revision"], result["values"][-1]) == (1, pytest.approx(2))

        for _ in range(2):
            describe(server, *SLOW, "--detach", name="big")
        server.process.kill()
        server.process.wait()
    with Server(tmp_path) as server:
        assert [job["state"] for job in server.json("jobs")] == [
            "failed",
            "failed",
            "succeeded",
            "cancelled",
        ]
        assert server.json("job", queued["job"]) == [result]
        assert "ABORTED: job 3: the server stopped" in server.run("job", 3).stderr
        describe(server, *SLOW, "--detach", name="big")  # It must not hold up a clean stop.


def test_a_terminal_shows_progress_and_an_interrupt_cancels(server, load):
    load(ring(200_000))
    ours, theirs = pty.openpty()
    with subprocess.Popen(server.command("describe", "g", *SLOW), stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        while b"[#" not in shown:
            shown += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
    os.close(ours)
    assert process.returncode == 1
    assert server.json("jobs")[0]["state"] == "cancelled"


def test_work_that_would_not_fit_is_refused_with_the_figure(tmp_path):
    with Server(tmp_path, "--work-mb", "16") as server:
        server.json("import", "g", "-", stdin=ring(100_000))
        for flags in [[], ["--detach"]]:
            error = server.run("describe", "g", *flags).stderr
            assert "RESOURCE_EXHAUSTED: this needs about 3" in error
            assert "16 MiB" in error
        assert server.json("jobs") == []
        assert describe(server, "--method", "taylor")["method"] == "taylor"


@pytest.mark.parametrize("direction", ["--directed", "--undirected"])
def test_a_graph_too_large_to_copy_is_streamed(tmp_path, direction):
    edges = "".join(
        f"{i} {i * k % 20011} {1 + i % 3}\n" for i in range(20000) for k in range(2, 42)
    )
    with Server(tmp_path) as server:
        server.json("import", "g", "-", direction, stdin=edges + "a b 1\n")
        server.json("erase", "g", "7")
        copied = describe(server)
    with Server(tmp_path, "--stream-above-mb", "0", "--direct-reads") as server:
        streamed = describe(server, "--recompute")
    assert streamed["sampled_nodes"] == copied["sampled_nodes"] > 20000
    assert streamed["values"] != copied["values"]
    gaps = np.abs(np.subtract(streamed["values"], copied["values"]))
    assert np.all(gaps <= 4 * np.hypot(streamed["errors"], copied["errors"]))


def write_collection(directory, edges, graphs):
    (directory / "X_A.txt.gz").write_bytes(gzip.compress(edges.encode()))
    (directory / "X_graph_indicator.txt").write_text(graphs)


def test_a_collection_matches_its_stored_graphs_and_stores_nothing(server, load, tmp_path):
    expected = []
    for text in ["a b\nb c\n", "a a\n", "a b\nb c\nc a\nd d\n"]:
        load(text)
        expected.append(describe(server)["values"])
    expected *= 700
    lines = [(1, 2), (2, 1), (2, 3), (2, 3), (5, 6), (6, 7), (7, 5)]
    edges = "".join(f"{a + 8 * i}, {b + 8 * i}\r\n" for i in range(700) for a, b in lines)
    graphs = "".join(f"{graph + 3 * i}\n" for i in range(700) for graph in [1, 1, 1, 2, 3, 3, 3, 3])
    write_collection(tmp_path, edges, graphs)
    before = server.json("list")
    server.json(
        "collection", tmp_path, "--out", tmp_path / "x.npy", "--distances", tmp_path / "d.npy"
    )
    np.testing.assert_allclose(np.load(tmp_path / "x.npy"), expected, rtol=1e-12)
    distances = np.load(tmp_path / "d.npy")
    assert distances.shape == (2100, 2100)
    np.testing.assert_allclose(
        distances[2], np.linalg.norm(np.subtract(expected, expected[2]), axis=1), atol=1e-12
    )
    entropies = server.json("collection", tmp_path / "X_A.txt.gz", "--descriptor", "entropy")
    assert (entropies[2]["graph"], entropies[2]["values"]) == (3, pytest.approx([math.log(2)]))
    assert server.json("list") == before


@pytest.mark.parametrize(
    ("edges", "graphs", "message"),
    [
        ("1, 2\n0, 1\n", "1\n1\n", "X_A.txt.gz, line 2: '0, 1' is not two nodes' numbers"),
        ("1, 2, 5\n", "1\n1\n", "is not two nodes' numbers"),
        ("1.0e+00 3.0e+00\n", "1\n1\n", "has only 2 nodes"),
        ("1.5, 2\n", "1\n1\n", "is not two nodes' numbers"),
        ("", "1\n1\n", "holds no edges"),
        ("1, 2\n", "1\n2\n", "joins graphs 1 and 2"),
        ("", "1\n4000000000\n", "gives graph 2 no nodes"),
        ("", "", "gives graph 1 no nodes"),
    ],
)
def test_a_bad_collection_says_why_and_writes_nothing(server, tmp_path, edges, graphs, message):
    write_collection(tmp_path, edges, graphs)
    assert message in server.run("collection", tmp_path, "--out", tmp_path / "x.npy").stderr
    assert len(list(tmp_path.iterdir())) == 2
