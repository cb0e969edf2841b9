"""Walks of a directed graph, against the same edges imported reversed or undirected."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import snapgraph
from harness import Server

NODES = 400


def random_edges(seed, weighted):
    """With sinks, hubs, self-loops, and opposite edges whose weights differ."""
    rng = random.Random(seed)
    pairs = [
        (rng.randrange(NODES // 2), rng.randrange(1 + rng.randrange(NODES))) for _ in range(1500)
    ]
    pairs += [(b, a) for a, b in pairs[:400] if b < NODES // 2]
    pairs += [(7, i) for i in range(NODES, NODES + 1500)] + [(i, 7) for i in range(1000, 2500)]
    return {pair: rng.randint(1, 40) / 8 if weighted else 1 for pair in pairs}


def put(client, name, edges, directed):
    rows = [(*pair, weight) for pair, weight in edges.items()]
    return client.load(name, rows, directed=directed, kinds=(), duplicates="max", replace=True)


def equivalent(client, edges, direction):
    if direction == "both":
        return put(client, "same", edges, directed=False)
    return put(client, "same", {(b, a): weight for (a, b), weight in edges.items()}, directed=True)


def answers(graph, direction):
    nodes = [*range(0, NODES // 2, 11), 7, NODES, 2000]
    found = [graph.embed(nodes, epsilon=e, direction=direction).tobytes() for e in (1e-3, 1e-5)]
    found.append(graph.score_links([(1, 2)], direction=direction).dot.tolist())
    found.append(list(graph.pagerank({1: 2, NODES: 1}, top=5000, direction=direction)))
    for options in [
        {},
        {"top": 300, "epsilon": 0.01, "reasons": 2},
        {"damping": 0.6},
        {"max_work": 300},
        {"candidates": range(0, NODES, 3), "include_seen": True},
    ]:
        for answer in graph.recommend_each(nodes, direction=direction, **options):
            found.append((list(answer), answer.reasons, answer.work, answer.epsilon, answer.error))
    return found


@pytest.mark.parametrize("direction", ["in", "both"])
@pytest.mark.parametrize("weighted", [False, True])
def test_answers_are_those_of_the_equivalent_graph_also_after_writes(client, direction, weighted):
    edges = random_edges(1, weighted)
    graph = put(client, "g", edges, directed=True)
    assert answers(graph, direction) == answers(equivalent(client, edges, direction), "out")

    changed = dict(list(random_edges(2, True).items())[:200])
    changed |= dict.fromkeys(list(edges)[:200], 3)
    changed |= dict.fromkeys(list(edges)[200:300], 0)
    graph.add_edges([(*pair, weight) for pair, weight in changed.items()], kinds=())
    same = equivalent(client, edges | changed, direction)
    assert answers(graph, direction) == answers(same, "out")


def test_directions_share_a_small_cache_between_threads(tmp_path):
    rng = np.random.default_rng(1)
    edges = dict.fromkeys(map(tuple, rng.integers(20_000, size=(150_000, 2)).tolist()), 1)
    with (
        Server(tmp_path, "--cache-mb", 1, "--threads", 3) as server,
        snapgraph.Client(server.address) as client,
        ThreadPoolExecutor() as pool,
    ):
        graph = put(client, "g", edges, directed=True)
        directions = ["in", "both", "out"] * 2
        found = list(pool.map(lambda way: graph.embed(range(30), direction=way), directions))
        for way, first, second in zip(directions[:2], found, found[3:], strict=False):
            expected = equivalent(client, edges, way).embed(range(30), direction="out")
            assert first.tobytes() == second.tobytes() == expected.tobytes()


def test_vectors_walk_both_ways_and_rankings_walk_out_by_default(server, load):
    load("a b\nb c\n", "--directed")

    def ask(command, *flags):
        return server.json(command, "g", "c", *flags)

    assert ask("embed") == ask("embed", "--direction", "both")
    assert np.count_nonzero(ask("embed")[0]["vector"]) == 3
    assert ask("link", "a") == ask("link", "a", "--direction", "both")
    for command in ["pagerank", "recommend"]:
        assert ask(command) == ask(command, "--direction", "out")
        assert ask(command) != ask(command, "--direction", "in")


def test_with_the_default_scale_fingerprints_are_equal_just_where_vectors_are(server, load):
    lines = []
    for flags in [[], ["--directed"]]:
        load("a b\nb c\nd b\nd e\n", *flags)
        for direction in ["out", "in", "both"]:
            lines += server.json("embed", "g", "b", "--direction", direction)
    assert len({line["fingerprint"] for line in lines}) == 3
    for first in lines:
        for second in lines:
            same = first["vector"] == second["vector"]
            assert (first["fingerprint"] == second["fingerprint"]) == same


def test_with_a_pinned_scale_each_direction_of_a_directed_graph_has_its_fingerprint(server, load):
    def fingerprints():
        lines = (server.json("embed", "g", "a", "--direction", d) for d in ["out", "in", "both"])
        return {line["fingerprint"] for (line,) in lines}

    load("a b\nb c\n", "--scale", 6)
    assert len(fingerprints()) == 1
    load("a b\nb c\n", "--scale", 6, "--directed")
    assert len(fingerprints()) == 3


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        ("recommend item:a", "no seed has an outgoing edge; the graph is directed"),
        ("recommend user:x --direction in", "no seed has an incoming edge"),
        ("recommend user:x", "is seen, excluded, hidden or of another kind; the graph is directed"),
        ("recommend user:x --fallback", "direction 'both'"),
        ("recommend user:lone", "no seed has an edge"),
        ("recommend user:x --direction both --max-work 1", "work cap"),
        ("recommend user:x --direction both --candidate item:a", "every candidate is"),
        ("pagerank item:a", "no seed has an outgoing edge"),
        ("pagerank user:x --kind user", "no other node of this kind"),
    ],
)
def test_an_empty_answer_says_why(server, load, arguments, note):
    load("x a 1\nx c 1\ny a 1\ny b 1\nlone a 0\n", "--directed", "--kinds", "user,item")
    command, *rest = arguments.split()
    assert note in server.json(command, "g", *rest)[0]["note"]
    assert note in server.run(command, "g", *rest).stdout
    assert server.json(command, "g", "user:x", "--direction", "both")[0]["note"] == ""
