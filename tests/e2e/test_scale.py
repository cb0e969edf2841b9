"""The embedding scale, by default and pinned."""

import hashlib
import json
import random

import numpy as np
import pytest

from harness import ROOT


def test_a_small_dense_graph_gets_vectors_that_tell_its_blocks_apart(client):
    rng = random.Random(1)
    pairs = [(a, b) for a in range(180) for b in range(a)]
    edges = [(a, b) for a, b in pairs if rng.random() < (0.9 if a % 4 == b % 4 else 0.4)]
    found = client.load("g", edges, kinds=(), replace=True).embeddings(range(180))
    assert found.scale == 360
    assert np.count_nonzero(found.vectors, axis=1).min() > 50
    products = found.vectors @ found.vectors.T
    np.fill_diagonal(products, 0)
    assert np.mean(products.argmax(axis=1) % 4 == np.arange(180) % 4) > 0.5


@pytest.mark.parametrize(("nodes", "same_fingerprint"), [(2896, True), (4095, False)])
def test_a_new_node_barely_moves_a_vector(client, nodes, same_fingerprint):
    ring = [(i, (i + step) % nodes) for i in range(nodes) for step in (1, 50)]
    graph = client.load("g", ring, kinds=(), replace=True)
    before = graph.embeddings(0)
    graph.add_nodes("new")
    after = graph.embeddings(0)
    assert np.abs(after.vectors - before.vectors).max() < 0.002
    assert (after.fingerprint == before.fingerprint) == same_fingerprint


# Users store vectors, so these figures may never change.
@pytest.mark.parametrize(
    ("flags", "direction", "digest"),
    [([], [], "7d98f461f89f3627"), (["--directed"], ["--direction", "out"], "501231045bf5fca7")],
)
def test_a_pinned_scale_keeps_its_bytes_and_its_fingerprint(server, flags, direction, digest):
    server.json("import", "g", ROOT / "examples/karate.tsv", "--replace", "--scale", 100, *flags)
    (line,) = server.json("embed", "g", "1", *direction)
    assert hashlib.sha256(np.float32(line["vector"]).tobytes()).hexdigest()[:16] == digest
    assert line["fingerprint"] == "1f2a73b73ca8e4ce"


@pytest.mark.parametrize("command", ["embed g --all", "link g a b --operator l1"])
def test_an_npy_export_states_its_scale_and_its_fingerprint(server, load, tmp_path, command):
    load("a b\nb c\n")
    (line,) = server.json("embed", "g", "a")
    printed = server.run(*command.split(), "--out", tmp_path / "x.npy").stdout
    assert f"scale 6, fingerprint {line['fingerprint']}" in printed
    meta = json.loads((tmp_path / "x.meta.json").read_text())
    assert (meta["scale"], meta["fingerprint"]) == (6, line["fingerprint"])
    assert np.load(tmp_path / "x.npy").shape == (meta["vectors"], meta["dim"])
