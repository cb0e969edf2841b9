"""Vectors of several seeds and of pairs, through the real server and command line."""

import numpy as np
import pytest

from harness import ROOT


@pytest.fixture
def vectors(server):
    server.json("import", "g", ROOT / "examples/karate.tsv", "--replace")
    lines = server.json("embed", "g", "--all", "--dim", 32)
    return {line["node"]: np.float32(line["vector"]) for line in lines}


def test_seeds_share_the_nodes_space(server, vectors):
    (alone,) = server.json("embed", "g", "1", "--dim", 32)
    (same,) = server.json("embed", "g", "1", "34", "unknown", "--weights", "2,0,1", "--dim", 32)
    assert (same["vector"], same["fingerprint"]) == (alone["vector"], alone["fingerprint"])
    assert same["unknown_seeds"] == ["unknown"]

    (both,) = server.json("embed", "g", "1", "34", "--combine", "--dim", 32)
    assert (
        min(np.dot(both["vector"], vectors[key]) for key in ["1", "34"])
        > vectors["1"] @ vectors["34"]
    )
    assert "NOT_FOUND" in server.run("embed", "g", "x", "y", "--combine").stderr


@pytest.mark.parametrize(
    ("operator", "formula"),
    [
        ("average", lambda a, b: (a + b) / 2),
        ("concatenate", lambda a, b: np.concatenate([a, b])),
        ("hadamard", lambda a, b: a * b),
        ("l1", lambda a, b: abs(a - b)),
        ("l2", lambda a, b: (a - b) ** 2),
    ],
)
def test_links_follow_from_the_nodes_vectors(server, vectors, tmp_path, operator, formula):
    pairs = [(a, b) for a in vectors for b in vectors]
    text = "".join(f"{a},{b}\n" for a, b in pairs)
    command = ["link", "g", "-", "--operator", operator, "--dim", 32]
    server.json(*command, "--out", tmp_path / "x.npy", stdin=text)
    expected = [formula(vectors[a], vectors[b]) for a, b in pairs]
    np.testing.assert_array_equal(np.load(tmp_path / "x.npy"), expected)
    assert (tmp_path / "x.keys.txt").read_text() == text.replace(",", "\t")


def test_scores_and_an_unknown_pair(server, vectors):
    a, b = vectors["1"], vectors["2"]
    (link,) = server.json("link", "g", "1", "2", "--dim", 32)
    (unit,) = server.json("link", "g", "1", "2", "--dim", 32, "--normalize")
    assert link["dot"] == pytest.approx(a @ b)
    assert link["cosine"] == pytest.approx(a @ b / np.linalg.norm(a) / np.linalg.norm(b))
    assert unit["dot"] == pytest.approx(link["cosine"])

    result = server.run("link", "g", "-", stdin="1 99\n1 2\n")
    assert "lacks '1' or '99'" in result.stderr
    assert ["not found" in line for line in result.stdout.splitlines()] == [True, False]
