"""Recommendation lists of every length, and their reasons."""

import random

import numpy as np
import pytest

KINDS = ("user", "item")


def ratings(seed, users, catalog, each):
    """Popular items are far more likely, and so are a tenth that suit the user's taste."""
    rng = np.random.default_rng(seed)
    items = np.arange(catalog)
    rows = []
    for user in range(users):
        chance = np.where(items % 10 == user % 10, 5, 1) / (items + 10)
        count = min(int(each * rng.lognormal(0, 0.5)) + 1, catalog // 2)
        picked = np.argsort(rng.exponential(size=catalog) / chance)[:count]
        rows += [(user, item) for item in picked.tolist()]
    return rows


@pytest.fixture(scope="module")
def dense(client):
    return client.load("dense", ratings(0, 3000, 1500, 100), kinds=KINDS)


def assert_same_reasons(short, long):
    for node in short.reasons.keys() & long.reasons.keys():
        parts = [[part for _, part in answer.reasons[node]] for answer in (short, long)]
        assert parts[0] == pytest.approx(parts[1], rel=1e-4)


@pytest.mark.parametrize("seed", range(6))
def test_a_longer_list_begins_with_the_shorter_one(client, seed):
    rng = random.Random(seed)
    catalog = rng.choice([150, 1200, 4000])
    rows = ratings(seed, 500, catalog, rng.choice([2, 5, 30]))
    rows += [(f"one{i}", f"tied{i}") for i in range(rng.choice([0, 900, 1500]))]
    graph = client.load("g", rows, kinds=KINDS, directed=seed % 3 == 2, replace=True)
    for _ in range(25):
        some = [f"item:{item}" for item in rng.sample(range(catalog), rng.choice([30, 140]))]
        query = rng.choice([f"user:{rng.randrange(500)}", some[:3], "user:new"])
        options = {
            "kind": rng.choice(["item", "item", None]),
            "direction": rng.choice(["out", "both", "both"]),
            "epsilon": rng.choice([1e-5, 1e-3, 0.1]),
            "max_work": rng.choice([None, None, 200, 5000]),
            "damping": rng.choice([0, 0.5]),
            "reasons": rng.choice([0, 2]),
            "fallback": True,
            rng.choice(["exclude", "exclude", "candidates"]): some,
        }
        longest = graph.recommend(query, top=10_000, **options)
        assert len(set(longest.nodes)) == len(longest)
        assert longest.work <= (options["max_work"] or 5_000_000)
        if not longest.fallback:
            assert list(longest) == sorted(longest, key=lambda result: (-result[1], result[0]))
        for top in [1, 20, 100, 101, *(rng.randint(2, 2000) for _ in range(3))]:
            answer = graph.recommend(query, top=top, **options)
            assert list(answer) == longest[:top], (query, options, top)
            assert_same_reasons(answer, longest)


def test_on_dense_ratings_the_top_is_near_the_true_one_and_heads_a_longer_list(dense):
    shared = []
    for user in (f"user:{i}" for i in range(20)):
        top = dense.recommend(user, kind="item")
        assert list(top) == dense.recommend(user, kind="item", top=1000)[:20]
        exact = dense.recommend(user, kind="item", epsilon=1e-8, max_work=10**9)
        shared.append(len(set(top.nodes) & set(exact.nodes)))
    assert min(shared) >= 14


def test_later_scores_are_still_lower_bounds(client):
    graph = client.load("g", ratings(1, 500, 2000, 8), kinds=KINDS, replace=True)
    exact = dict(graph.pagerank("user:1", alpha=0.3, epsilon=1e-12, top=10_000))
    answer = graph.recommend("user:1", top=10_000, epsilon=0.01)
    assert answer.epsilon < graph.recommend("user:1", epsilon=0.01).epsilon
    assert all(0 < score <= exact[node] + 1e-8 for node, score in answer)


def test_all_of_a_long_list_gets_reasons_for_a_few_times_the_work(client):
    rows = [*ratings(2, 3000, 12_000, 15), *(("me", item) for item in range(0, 300, 10))]
    graph = client.load("g", rows, kinds=KINDS, replace=True)
    options = {"kind": "item", "top": 5000, "epsilon": 1e-6}
    plain = graph.recommend("user:me", **options)
    answer = graph.recommend("user:me", reasons=3, **options)
    assert list(answer) == list(plain)
    assert (len(answer.reasons), answer.reasons_truncated) == (5000, False)
    assert plain.work < answer.work <= 4 * plain.work

    # A short list is traced the other way round.
    short = graph.recommend("user:me", reasons=3, **options | {"top": 20})
    assert_same_reasons(short, answer)
    for node, reasons in short.reasons.items():
        assert dict(reasons).keys() == dict(answer.reasons[node]).keys()


def test_reasons_stop_at_the_work_cap_and_say_so(server, dense):
    cap = 2 * dense.recommend("user:1", kind="item", top=1000).work
    answer = dense.recommend("user:1", kind="item", top=1000, reasons=3, max_work=cap)
    assert (len(answer), answer.reasons_truncated) == (1000, True)
    assert answer.work <= cap
    assert len(answer.reasons) >= 20
    assert list(answer.reasons) == answer.nodes[: len(answer.reasons)]
    flags = ["--kind", "item", "--top", 1000, "--reasons", 3, "--max-work", cap]
    assert "without reasons" in server.run("recommend", "dense", "user:1", *flags).stdout
