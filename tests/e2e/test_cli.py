"""The commands, as a user types them."""

import gzip
import json
import os
import subprocess

import numpy as np
import pytest

from harness import ROOT

KARATE = ROOT / "examples/karate.tsv"
WOMEN = ROOT / "examples/southern-women.csv"


def test_a_graphs_life(server):
    imported = server.run("import", "club", KARATE).stdout
    assert "tab-separated; source 'source', target 'target', no weights" in imported
    assert "34 nodes, 78 undirected edges" in imported
    assert "--replace" in server.run("import", "club", KARATE).stderr
    server.json("import", "club", KARATE, "--replace", "--directed")
    (info,) = server.json("info", "club")
    assert (info["nodes"], info["edges"], info["revision"], info["directed"]) == (34, 78, 2, True)
    assert info in server.json("list")
    assert server.run("info", "club").stdout.split()[5:] == ["club", "2", "34", "78", "directed"]
    assert server.json("drop", "club") == [info]
    assert info not in server.json("list")


@pytest.mark.parametrize(
    "command", ["info x", "drop x", "embed x a", "pagerank x a", "describe x", "compare x x"]
)
def test_an_unknown_graph_is_named_with_a_remedy(server, command):
    result = server.run(*command.split())
    assert result.returncode == 1
    assert "no graph named 'x'; list the graphs, or import or create it first" in result.stderr


def test_kinds_prefix_count_and_filter(server):
    (graph,) = server.json("import", "women", WOMEN, "--kinds", "woman,event")
    assert (graph["kinds"], graph["edges"]) == ({"woman": 18, "event": 14}, 89)
    (reply,) = server.json("pagerank", "women", "woman:Flora Price", "--kind", "event", "--top", 2)
    assert [result["node"] for result in reply["results"]] == ["event:E9", "event:E11"]
    assert "'woman:Flora Price'" in server.run("pagerank", "women", "Flora Price").stderr


def test_a_failed_replace_changes_nothing(server, load, tmp_path):
    before = load("a b\n")
    rows = "".join(f"{i} {i + 1} 1\n" for i in range(200_000))  # Most are sent before the error.
    (tmp_path / "bad.txt").write_text(rows + "x y oops\n")
    (tmp_path / "cut.gz").write_bytes(gzip.compress(rows.encode())[:-100])
    (tmp_path / "empty.txt").touch()
    for name, message in [
        ("bad.txt", "bad.txt, line 200001: the weight 'oops'"),
        ("cut.gz", "truncated or damaged"),
        ("empty.txt", "no edges"),
        ("absent.txt", "No such file"),
    ]:
        result = server.run("import", "g", tmp_path / name, "--replace")
        assert (result.returncode, result.stdout) == (1, "")
        assert message in result.stderr
        assert server.json("info", "g")[0].items() <= before.items()


def test_layout_flags_reach_the_reader(server, tmp_path):
    path = tmp_path / "odd.txt"
    path.write_bytes("title\nn/x/y\n1,500/Zoë/#b\n!note\n".encode("cp1252"))
    flags = "--skip 1 --separator / --header --columns 2,3,1 --decimal comma --comments !"
    server.json("import", "odd", path, *flags.split(), "--encoding", "windows-1252")
    assert [line["node"] for line in server.json("embed", "odd", "--all")] == ["Zoë", "#b"]


def test_a_pinned_scale_keeps_vectors_comparable(server, load):
    def space(*flags):
        (line,) = server.json("embed", "g", "a", *flags)
        return line["scale"], line["fingerprint"], line["vector"]

    load("a b\nb c\n", "--scale", 100)
    pinned = space()
    load("a b\nb c\nd e\nf g\n")
    assert space()[0] == 14
    assert space()[1] != pinned[1]
    assert space("--scale", 100) == pinned


def test_a_failed_export_leaves_the_earlier_files(server, load, tmp_path):
    load("a b\nb c\n")
    out = tmp_path / "x.npy"
    server.json("embed", "g", "--all", "--dim", 8, "--out", out)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for arguments in [["g", "--all", "--dim", 0], ["absent", "--all"], ["g", "nobody"]]:
        assert server.run("embed", *arguments, "--out", out).returncode == 1
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert "cannot write" in server.run("embed", "g", "a", "--out", tmp_path / "no/x.npy").stderr


def test_an_interrupted_export_leaves_no_file(server, load, tmp_path):
    load("a b\n")
    command = server.command("embed", "g", "--each", "-", "--out", tmp_path / "x.npy")
    with subprocess.Popen(command, stdin=subprocess.PIPE) as export:
        export.stdin.write(b"a\n" * 100_000)  # More than a pipe holds, so it has begun to read.
        export.stdin.flush()
        export.terminate()
    assert list(tmp_path.iterdir()) == []


def test_results_that_cannot_be_written_are_an_error(server, load):
    load("a b\n")
    with open("/dev/full", "w") as full:
        result = subprocess.run(server.command("info", "g"), stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 1


def test_signatures_and_their_distance(server, load):
    load("a b\n", name="edge")
    load("a b\nb c\nc a\n", "--directed", name="triangle")
    (edge,) = server.json("describe", "edge", "--descriptor", "heat")
    times = np.logspace(-2, 2, 250)
    expected = (1 + np.exp(-2 * times)) / 2
    np.testing.assert_allclose([edge["times"], edge["values"]], [times, expected], rtol=1e-12)
    assert (edge["method"], set(edge["errors"])) == ("exact", {0})

    distance = np.linalg.norm(expected - (1 + 2 * np.exp(-1.5 * times)) / 3)
    assert server.json("compare", "edge", "triangle")[0]["distance"] == pytest.approx(distance)
    (estimate,) = server.json("compare", "edge", "triangle", "--method", "slaq")
    assert abs(estimate["distance"] - distance) <= estimate["error"] < 1e-4
    assert server.json("compare", "edge", "edge", "--method", "slaq")[0]["distance"] == 0


def test_numbers_are_decimal(server, load):
    load("a b\n")
    assert len(server.json("embed", "g", "a", "--dim", "010")[0]["vector"]) == 10
    for seed in ["-1", "9" * 30, "1.5"]:
        assert server.run("embed", "g", "a", f"--hash-seed={seed}").returncode == 2


def test_global_options_may_follow_the_command(server, load):
    load("a b\n")
    command = [server.command()[0], "info", "g", "--server", server.address, "--json"]
    assert json.loads(subprocess.check_output(command))["nodes"] == 2


@pytest.mark.parametrize(
    ("arguments", "expected"), [([], "34 nodes"), (["edges with blanks.csv"], "3 nodes")]
)
def test_the_demo_prints_a_vector_and_a_signature(tmp_path, arguments, expected):
    (tmp_path / "edges with blanks.csv").write_text("from,to\n-x y,b\nb,c\n")
    environment = {**os.environ, "SNAPGRAPH_SKIP_BUILD": "1", "TMPDIR": str(tmp_path)}
    output = subprocess.check_output(
        [ROOT / "scripts/demo", *arguments], cwd=tmp_path, env=environment, text=True
    )
    for text in [expected, "embed", "method exact", "1 edge added"]:
        assert text in output
    before, after = output.split("$ snapgraph recommend")[1:]
    assert not before.startswith(after)
    assert len(list(tmp_path.iterdir())) == 1
