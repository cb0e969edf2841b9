"""Tags in the score, caps, boosts, pages and new items."""

import random
from collections import Counter

import pandas as pd
import pytest

from next_item_quality import Protocols, served

START = 1_600_000_000
METHODS = ["next", "pagerank"]


@pytest.fixture(scope="module")
def tables():
    """The last 20 of the 100 items have no event."""
    rng = random.Random(3)
    events = [
        (f"u{rng.randrange(90)}", f"i{int(80 * rng.random() ** 2)}", START + 900 * i)
        for i in range(700)
    ]
    tags = {(f"i{i}", f"t{int(12 * rng.random() ** 2)}") for i in range(100) for _ in range(3)}
    return pd.DataFrame(events, columns=["user", "item", "time"]), pd.DataFrame(
        sorted(tags), columns=["item", "tag"]
    )


@pytest.fixture
def shop(server, client, tables):
    log, tags = tables
    server.run("drop", "g")
    graph = client.load("g", log, kinds=("user", "item"))
    graph.load_attributes(tags, kind="item")
    more = pd.DataFrame({"item": [f"i{i}" for i in range(100)], "price": range(100)})
    graph.load_attributes(
        more.assign(maker=[f"m{i % 7}" for i in range(100)]), kind="item", text="maker"
    )
    return graph


def test_scores_with_tags_agree_with_the_plain_definition(shop, tables, next_items):
    model = next_items.NextItems(*tables)
    settings = {"tag_sellers": 1, "tag_match": next_items.TAG_MATCH}
    for user, events in next_items.histories(tables[0]).items():
        answer = shop.recommend(f"user:{user}", top=100, settings=settings)
        scores = [dict(answer)[f"item:{item}"] for item in model.rank(events, 30)]
        assert scores == pytest.approx(answer.scores[:30].tolist(), rel=1e-4)


def test_reasons_name_tags_and_add_up_to_the_score(server, shop):
    shop.set_attributes("item:fresh", {"tag": shop.attributes("item:i0")["item:i0"]["tag"]})
    answer = shop.recommend(
        "item:i0", top=200, reasons=20, settings={"prior": 0}, boosts={"price < 9": 2}
    )
    for node, score in answer:
        parts = [*answer.reasons[node], *answer.tag_reasons.get(node, ())]
        assert sum(part[-1] for part in parts) == pytest.approx(score)
    assert not answer.reasons["item:fresh"]
    (line,) = server.json("recommend", "g", "item:i0", "--candidate", "item:fresh", "--reasons", 1)
    (reason,) = line["results"][0]["reasons"]
    assert (reason["node"], reason["tag_field"], reason["tag"]) == (
        "item:i0",
        *answer.tag_reasons["item:fresh"][0][:2],
    )


def test_only_the_scored_fields_count(shop):
    before = list(shop.recommend("user:u1"))
    for i in range(0, 100, 3):
        shop.set_attributes(f"item:i{i}", {"region": ["eu"]})
    assert list(shop.recommend("user:u1")) != before
    shop.configure(scored_fields="tag")
    assert list(shop.recommend("user:u1")) == before


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("per", [{"maker": 1}, {"tag": 4}, {"maker": 3, "tag": 6}])
def test_a_cap_passes_over_what_has_no_room(shop, method, per):
    options = {"method": method, "kind": "item", "fallback": True}
    whole = shop.recommend("user:u2", top=200, fields="*", filter="price:*", **options)
    counts, expected = Counter(), []
    for node in whole.nodes[: len(whole) - len(whole.filled)]:
        fields = whole.fields[node]
        values = [("maker", fields["maker"]), *(("tag", tag) for tag in fields["tag"])]
        if all(counts[value] < per.get(value[0], 99) for value in values):
            counts.update(values)
            expected.append(node)
    for top in 3, 50:
        assert (
            shop.recommend("user:u2", top=top, per=per, **options).nodes[: len(expected)]
            == expected[:top]
        )


@pytest.mark.parametrize("method", METHODS)
def test_a_boost_multiplies_scores_before_the_top_is_taken(shop, method):
    options = {"method": method, "kind": "item"}
    whole = shop.recommend("user:u3", top=200, fields="price", **options)
    factors = {
        node: 0.5 if values["price"] < 5 else 30 if values["price"] > 60 else 1
        for node, values in whole.fields.items()
    }
    expected = sorted((score * factors[node] for node, score in whole), reverse=True)
    boosted = shop.recommend(
        "user:u3", top=8, boosts={"price > 60": 30, "price < 5": 0.5}, **options
    )
    assert boosted.scores.tolist() == pytest.approx(expected[:8])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("user", ["user:u4", "user:unknown"])
@pytest.mark.parametrize(
    "more", [{}, {"per": {"maker": 9}}, {"new_share": 0.3, "boosts": {"tag:t1": 3}}]
)
def test_pages_neither_repeat_nor_skip(shop, method, user, more):
    options = {
        "method": method,
        "kind": "item",
        "filter": "price >= 10",
        "fallback": True,
        "include_seen": True,
        "reasons": 1,
        **more,
    }
    whole = shop.recommend(user, top=200, **options)
    pages = [shop.recommend(user, top=7, offset=offset, **options) for offset in range(0, 98, 7)]
    assert [pair for page in pages for pair in page] == list(whole)
    assert [node for page in pages for node in page.filled] == whole.filled
    assert len(set(whole.nodes)) == len(whole) == (63 if "per" in more else 90)
    assert shop.trending(top=5, offset=5).nodes == shop.trending(top=10).nodes[5:]


def test_new_items_get_their_share_of_places(shop, tables):
    new = {f"item:{item}" for item in set(tables[1].item) - set(tables[0].item)}
    answer = shop.recommend("user:u5", top=20, new_share=0.25, reasons=1)
    assert [answer.nodes.index(node) for node in answer.new] == [3, 7, 11, 15, 19]
    assert set(answer.new) <= new
    assert answer.tag_reasons[answer.new[0]]
    assert shop.recommend("user:u5", top=20, new_share=0.25).nodes == answer.nodes
    shop.add_edges([("user:u6", answer.new[0])], time=START)
    assert answer.new[0] not in shop.recommend("user:u5", top=20, new_share=0.25).new


def test_fields_come_with_the_results(server, shop):
    flags = "--filter", "price = 97", "--fields", "maker,price"
    for command in ["recommend", "g", "user:u1", "--fallback"], ["trending", "g"]:
        (result,) = server.json(*command, *flags)[0]["results"]
        assert (result["node"], result["fields"]) == ("item:i97", {"maker": "m6", "price": 97})
        assert server.run(*command, *flags).stdout.split("\n")[1].split()[-2:] == ["m6", "97"]
        assert "no field 'cost'" in server.run(*command, "--fields", "cost").stderr
        assert "no field 'cost'" in server.run(*command, "--per", "cost=1").stderr


def test_evaluate_scores_with_tags_as_the_service_does(shop, tables, next_items):
    log, tags = tables
    log = log.drop_duplicates(["user", "item"], keep="last")
    model = next_items.NextItems(next_items.without_last(log, 1), tags)
    hit_rate, ndcg = next_items.last_item(log, lambda _, events: model.rank(events, 10))
    measured = shop.evaluate(settings={"tag_sellers": 1, "tag_match": next_items.TAG_MATCH})["next"]
    assert (measured.hit_rate, measured.ndcg) == pytest.approx((hit_rate, ndcg))


@pytest.mark.parametrize(("name", "least"), [("beauty", 0.105), ("lastfm", 0.103)])
def test_quality_with_tags_on_public_logs(client, data, next_items, name, least):
    protocols = Protocols(data, next_items)
    hit_rate, _ = protocols.last_item(name, served(client, tags=protocols.read(name, "tags")))
    assert hit_rate >= least


@pytest.mark.parametrize("directed", [False, True])
def test_pagerank_ranks_far_candidates_without_pushing_on_to_them(client, directed):
    rng = random.Random(4)
    edges = {(f"{rng.randrange(3000)}", f"{rng.randrange(3000)}") for _ in range(20_000)}
    weighted = [(a, b, rng.randrange(1, 4)) for a, b in sorted(edges)]
    graph = client.load(
        "far", weighted, kinds=(), directed=directed, duplicates="max", replace=True
    )
    candidates = [str(i) for i in range(100, 148)]
    plain = graph.recommend("1", top=100, epsilon=1e-3)
    ranked = graph.recommend("1", candidates=candidates, epsilon=1e-3)
    assert ranked.epsilon == plain.epsilon
    exact = dict(graph.pagerank("1", alpha=0.3, epsilon=1e-10, top=3000))
    assert all(score <= exact.get(node, 0) for node, score in ranked)
    pushed = dict(graph.pagerank("1", alpha=0.3, epsilon=plain.epsilon, top=3000))
    assert sum(ranked.scores > 0) > 2 * len(pushed.keys() & candidates)
    pushed_on = graph.recommend("1", candidates=candidates, epsilon=1e-3, max_work=5_000_000)
    assert pushed_on.epsilon < plain.epsilon
