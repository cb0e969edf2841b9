"""The next-item scorer and trends, through the real server."""

import random

import pandas as pd
import pytest

import snapgraph
from next_item_quality import Protocols, served

KINDS = ("user", "item")
DAY = 86_400
START = 1_600_000_000


def random_log(seed, users=120, items=60, *, orders=False):
    """With `orders`, many events share their time."""
    rng = random.Random(seed)
    rows = []
    for user in range(users):
        time = START + rng.randrange(40 * DAY)
        for _ in range(rng.randrange(1, 70 if user % 10 == 0 else 9)):
            time += 0 if orders and rng.random() < 0.7 else rng.randrange(1, DAY)
            rows.append((f"u{user:03}", f"i{int(items * rng.random() ** 2):03}", time))
    return pd.DataFrame(rows, columns=["user", "item", "time"])


@pytest.fixture
def shop(client):
    def load(log, name="g", **options):
        if name in [graph.name for graph in client.graphs()]:
            client.graph(name).drop()
        return client.load(name, log, kinds=KINDS, **options)

    return load


def assert_same_ranking(answer, expected):
    """The two may order equal scores differently."""
    scores = dict(answer)
    assert [scores[f"item:{item}"] for item in expected] == pytest.approx(
        answer.scores[: len(expected)].tolist(), rel=1e-4
    )


@pytest.mark.parametrize("orders", [False, True])
@pytest.mark.parametrize("directed", [False, True])
def test_rankings_agree_with_the_plain_definition(shop, next_items, orders, directed):
    log = random_log(1, orders=orders)
    graph = shop(log, directed=directed)
    model = next_items.NextItems(log, pd.DataFrame({"item": [], "tag": []}))
    for user, events in next_items.histories(log).items():
        assert_same_ranking(graph.recommend(f"user:{user}", top=60), model.rank(events, 10))
    visit = ["i003", "i010", "i003", "i020"]
    seeds = [f"item:{item}" for item in visit]
    assert_same_ranking(
        graph.recommend(seeds, session=True, include_seen=True, top=60),
        model.rank(list(zip(visit, range(4), strict=True)), 10, repeats=True),
    )
    assert_same_ranking(
        graph.recommend(seeds[1:], top=60), model.rank([(item, 0) for item in visit[1:]], 10)
    )


def test_what_came_just_after_outranks_what_came_before_or_much_later(shop):
    path = ["before", "here", "next", "later", "last"]
    graph = shop([(user, item, 1, START + i) for user in "abc" for i, item in enumerate(path)])
    answer = graph.recommend("item:here", settings={"prior": 0}, reasons=1)
    assert answer.nodes == ["item:next", "item:later", "item:last", "item:before"]
    assert answer.method == "next"
    assert answer.reasons["item:next"] == [("item:here", pytest.approx(answer.scores[0]))]
    assert graph.recommend("item:here", kind="item", alpha=0.3).method == "pagerank"


def test_the_bytes_do_not_depend_on_how_the_log_arrived(client, shop):
    log = random_log(2, orders=True)
    imported = shop(log)
    written = shop(log.iloc[:1], "written")
    for _, part in log.sample(frac=1, random_state=1).groupby(lambda row: row % 7):
        written.add_edges(part, kinds=KINDS)
        written.recommend("user:u000")  # So that timelines are cached between the writes.
    for user in [f"user:u{i:03}" for i in range(0, 120, 7)]:
        one, other = (graph.recommend(user, reasons=2) for graph in (imported, written))
        assert (list(one), one.reasons) == (list(other), other.reasons)
    assert list(imported.trending()) == list(written.trending())


def test_filters_come_first_and_a_longer_list_begins_with_a_shorter_one(shop):
    graph = shop(random_log(3))
    best = graph.recommend("user:u001", top=30).nodes
    assert graph.recommend("user:u001", top=3).nodes == best[:3]
    assert graph.recommend("user:u001", top=2, exclude=best[:1]).nodes == best[1:3]
    assert graph.recommend("user:u001", candidates=best[20:22]).nodes == best[20:22]
    graph.hide(best[0])
    assert best[0] not in graph.recommend("user:u001").nodes + graph.trending(top=60).nodes
    capped = graph.recommend("user:u000", max_work=1)
    assert capped.truncated
    assert 0 < capped.work < graph.recommend("user:u000").work


def test_a_visitor_without_a_history_gets_what_is_trending(server, shop):
    graph = shop(random_log(4))
    trending = graph.trending(top=5)
    for seeds in ("user:new", []):
        answer = graph.recommend(seeds, top=5)
        assert answer.fallback
        assert list(answer) == list(trending)
    assert server.json("recommend", "g")[0]["fallback"]
    with pytest.raises(snapgraph.NodeNotFound):
        graph.recommend("u001")  # Without its kind it is more likely a mistake.


def test_a_fallback_fills_the_list_and_marks_what_it_adds(shop):
    graph = shop([("a", "x", 1, START), ("a", "y", 1, START + 1), ("b", "z", 1, START)])
    options = {"settings": {"prior": 0}}
    assert graph.recommend("item:x", **options).nodes == ["item:y"]
    filled = graph.recommend("item:x", fallback=True, **options)
    assert (filled.nodes, filled.filled, filled.fallback) == (
        ["item:y", "item:z"],
        ["item:z"],
        False,
    )


def test_heat_halves_with_each_half_life(shop):
    old = [(user, "old", 1, START) for user in "abc"]
    graph = shop([*old, ("a", "new", 1, START + 14 * DAY)])
    assert dict(graph.trending()) == pytest.approx({"item:new": 1, "item:old": 0.75}, rel=1e-5)
    graph.configure(half_life="14d")
    assert dict(graph.trending()) == pytest.approx({"item:old": 1.5, "item:new": 1}, rel=1e-5)
    graph.remove_nodes(["user:b", "user:c"])
    assert graph.trending().nodes == ["item:new", "item:old"]


def test_saved_settings_are_defaults_and_outlive_a_replace(client, shop):
    log = random_log(5)
    graph = shop(log)
    asked = list(graph.recommend("user:u000", settings={"window": 2}))
    assert asked != list(graph.recommend("user:u000"))
    graph.configure(settings={"window": 2})
    client.load("g", log, kinds=KINDS, replace=True)
    assert list(graph.recommend("user:u000")) == asked
    assert graph.configure(reset_settings=True).settings == {}
    for settings in ({"windw": 2}, {"window": 0}, {"window": 1.5}, {"prior": float("nan")}):
        with pytest.raises(snapgraph.InvalidArgument, match=next(iter(settings))):
            graph.configure(settings=settings)


def test_a_bestseller_and_a_crawler_add_no_work(shop):
    def work(size):
        fans = [(f"fan{i}", "hit", 1, START + i) for i in range(size)]
        crawled = [("crawler", f"page{i}", 1, START + i) for i in range(size)]
        graph = shop([*fans, *crawled, ("crawler", "hit", 1, START + size)])
        return [graph.recommend(seed).work for seed in ("item:hit", "user:crawler", "user:fan0")]

    assert work(3000) == work(30_000)


def test_a_graph_without_times_says_what_it_lacks(shop):
    graph = shop([("a", "x"), ("a", "y")])
    for call in (graph.trending, lambda: graph.recommend("item:x", method="next")):
        with pytest.raises(snapgraph.FailedPrecondition, match="times"):
            call()


def test_evaluate_follows_the_plain_protocols(shop, next_items):
    log = random_log(6, users=300).drop_duplicates(["user", "item"], keep="last")
    log = log[log.groupby("user").user.transform("size") > 1]
    graph = shop(log)

    def fit(known, top):
        model = next_items.NextItems(known, pd.DataFrame({"item": [], "tag": []}))
        return lambda _, events: model.rank(events, top)

    last = graph.evaluate()["next"]
    expected = next_items.last_item(log, fit(next_items.without_last(log, 1), 10))
    assert (last.hit_rate, last.ndcg) == pytest.approx(expected, abs=1e-6)
    recall = next_items.next_fortnight(log, lambda known: fit(known, 20))
    assert graph.evaluate(split="time")["next"].recall == pytest.approx(recall, abs=1e-6)


@pytest.mark.parametrize("split", ["last", "time"])
def test_evaluate_cannot_see_what_it_holds_out(shop, split):
    """Everyone's last item is a new bestseller. Any leak of its edges or its heat would find it."""
    log = random_log(7)
    cut = log.time.max()
    launch = pd.DataFrame({"user": log.user.unique(), "item": "launch", "time": cut + DAY})
    graph = shop(pd.concat([log, launch]))
    assert graph.trending().nodes[0] == "item:launch"
    revision = graph.info().revision
    options = {"after": int(cut)} if split == "time" else {}
    qualities = graph.evaluate(split=split, top=100, **options)
    assert list(qualities) == ["next", "pagerank", "best_sellers"]
    for quality in qualities.values():
        assert (quality.lists, quality.hit_rate) == (120, 0)
        assert quality.coverage > 0.5
    assert graph.info().revision == revision


def test_tune_finds_that_only_the_last_item_matters_and_saves_only_if_told(server, shop):
    rng = random.Random(8)
    rows = []
    for user in range(1500):
        item = rng.randrange(300)
        for step in range(12):
            item = (item + 1) % 300 if step % 3 else rng.randrange(300)
            rows.append((user, item, 1, START + step))
    graph = shop(rows)
    graph.configure(settings={"age_power": 0, "backward": 1})
    found = graph.tune(top=1)
    assert found.after.hit_rate > found.before.hit_rate + 0.2
    assert graph.info().settings == {"age_power": 0, "backward": 1}
    (saved,) = server.json("tune", "g", "--kind", "item", "--top", 1, "--save")
    assert saved["after"]["hit_rate"] == found.after.hit_rate
    assert graph.evaluate(top=1)["next"] == found.after


def test_a_graph_without_times_is_evaluated_and_tuned_by_pagerank(shop):
    graph = shop(random_log(9), time="none", columns=["user", "item"], duplicates="max")
    assert list(graph.evaluate()) == ["pagerank", "best_sellers"]
    assert {"alpha", "damping"} <= set(graph.tune().settings)
    with pytest.raises(snapgraph.FailedPrecondition, match="times"):
        graph.evaluate(split="time")


@pytest.mark.parametrize(
    ("protocol", "name", "least"),
    [
        ("last_item", "beauty", [0.092, 0.056]),
        ("last_item", "lastfm", [0.086, 0.049]),
        ("next_fortnight", "retail", [0.084]),
        ("next_fortnight", "movietweetings", [0.280]),
        ("next_click", "serenade", [0.67, 0.34]),
    ],
)
def test_quality_on_public_logs(client, data, next_items, protocol, name, least):
    fit = served(client, session=protocol == "next_click")
    scores = getattr(Protocols(data, next_items), protocol)(name, fit)
    assert all(score >= bound for score, bound in zip(scores, least, strict=True)), scores


def test_one_click_after_a_long_pause_is_no_trend_and_can_be_taken_back(shop):
    graph = shop(random_log(10, users=3000, items=300))
    users = [f"user:u{i:03}" for i in range(50)]
    before = list(graph.trending())
    graph.add_edges([("user:new", "item:i299")])
    assert sum("item:i299" in answer.nodes for answer in graph.recommend_each(users, top=5)) < 5
    graph.remove_nodes("user:new")
    assert list(graph.trending()) == before
