"""Filters, beside a plain evaluation over all nodes."""

import operator
import random

import pytest

import snapgraph

ITEMS = [f"item:{i}" for i in range(1500)]
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def random_values(rng):
    values = {
        "tag": sorted({f"t{int(60 * rng.random() ** 3)}" for _ in range(rng.randrange(1, 4))}),
        "price": rng.randrange(200) / 2,
        "stocked": rng.random() < 0.5,
        "brand": f"b{rng.randrange(30)}",
    }
    return {name: value if rng.random() < 0.9 else None for name, value in values.items()}


def random_comparison(rng):
    """Its text, and a function of a node's values."""
    tag, brand, price = f"t{rng.randrange(64)}", f"b{rng.randrange(30)}", rng.randrange(200) / 2
    mark, compare = rng.choice(list(ORDERS.items()))
    return rng.choice(
        [
            (f'tag:"{tag}"', lambda node: tag in node.get("tag", ())),
            (f"tag:({tag} OR t50)", lambda node: bool({tag, "t50"} & set(node.get("tag", ())))),
            (f"brand = {brand}", lambda node: node.get("brand") == brand),
            (f"brand != '{brand}'", lambda node: node.get("brand") != brand),
            (
                f'brand {mark} "{brand}"',
                lambda node: "brand" in node and compare(node["brand"], brand),
            ),
            (
                f"price {mark} {price}",
                lambda node: "price" in node and compare(node["price"], price),
            ),
            (f"price = {price}", lambda node: node.get("price") == price),
            (
                f"(price > {price} AND price <= {price + 2})",
                lambda node: price < node.get("price", -1) <= price + 2,
            ),
            ("price:*", lambda node: "price" in node),
            ("stocked", lambda node: node.get("stocked") is True),
            ("stocked = false", lambda node: node.get("stocked") is False),
        ]
    )


def random_filter(rng, depth=2):
    if depth == 0 or rng.random() < 0.3:
        return random_comparison(rng)
    (left, first), (right, second) = random_filter(rng, depth - 1), random_filter(rng, depth - 1)
    return rng.choice(
        [
            (f"({left} AND {right})", lambda node: first(node) and second(node)),
            (f"({left} OR {right})", lambda node: first(node) or second(node)),
            (f"({left} AND NOT {right})", lambda node: first(node) and not second(node)),
        ]
    )


def change(graph, rng, model, items):
    with graph.batch() as batch:
        for item in items:
            values = random_values(rng)
            if item in model:
                values = dict(rng.sample(sorted(values.items()), 1))
            batch.set_attributes(item, values)
            merged = model.get(item, {}) | values
            model[item] = {name: value for name, value in merged.items() if value is not None}


@pytest.fixture
def catalogue(server, client):
    rng = random.Random(1)
    server.run("drop", "g")
    log = [
        (
            f"user:{rng.randrange(300)}",
            ITEMS[int(1200 * rng.random() ** 2)],
            1,
            1_600_000_000 + 600 * i,
        )
        for i in range(5000)
    ]
    graph = client.load("g", log, kinds=("user", "item"))
    model = {}
    change(graph, rng, model, ITEMS)
    return graph, model


def test_every_list_agrees_with_a_plain_evaluation_through_live_changes(catalogue):
    graph, model = catalogue
    graph.model("m").train("frede", dim=8)
    rng = random.Random(2)
    lists = [
        lambda user, **options: graph.recommend(user, **options),
        lambda user, **options: graph.recommend(user, fallback=True, **options),
        lambda _, **options: graph.trending(**options),
        lambda user, **options: graph.pagerank(user, kind="item", **options),
    ]
    text, passes = random_filter(rng)
    for turn in range(120):
        erased = rng.choice(ITEMS[1:])
        graph.remove_nodes(erased)
        model.pop(erased, None)
        change(graph, rng, model, rng.sample(ITEMS, 30))
        if turn % 3:  # Otherwise the last filter must show the changes.
            text, passes = random_filter(rng)
        present = graph.attributes(kind="item")
        assert {node: values for node, values in present.items() if values} == {
            node: values for node, values in model.items() if values
        }
        wanted = {node for node, values in present.items() if passes(values)}
        assert set(graph.attributes(kind="item", filter=text)) == wanted, text
        user = f"user:{rng.randrange(300)}"
        for ask in lists:
            expected = [node for node in ask(user, top=2000).nodes if node in wanted]
            assert ask(user, top=40, filter=text).nodes == expected[:40], text
        if turn % 20 == 0:
            assert set(graph.embeddings(kind="item", filter=text, dim=8).nodes) == wanted
            nearest = [
                node
                for node in graph.model("m").similar(ITEMS[0], top=500, kind="item").nodes
                if node in wanted
            ]
            found = graph.model("m").similar(ITEMS[0], top=500, kind="item", filter=text)
            assert found.nodes[: len(nearest)] == nearest
            assert set(found.nodes) <= wanted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("colour = red", "no field 'colour'"),
        ('price < "5"', "'price' is of type number"),
        ("price = cheap", "'price' is of type number"),
        ("tag > 3", "'tag' is of type tags"),
        ("brand < 50", "'brand' is of type text"),
        ("stocked = 3", "'stocked' is of type flag"),
        ("price", "'price' is of type number"),
        ("stocked and price < 5", "in capitals"),
        ('brand = "b*"', "wildcards"),
        ("kind = film", "no kind 'film'"),
        ("tag:@genre", "parameter 'genre'"),
    ],
)
def test_a_wrong_filter_is_an_error_that_names_its_cause(server, catalogue, text, cause):
    commands = ["recommend g user:1", "trending g", "pagerank g user:1", "embed g --all", "nodes g"]
    for command in commands:
        result = server.run(*command.split(), "--filter", text)
        assert (result.returncode, cause in result.stderr) == (1, True), result.stderr


def test_a_parameter_is_a_value_and_never_a_filter(server, catalogue):
    graph, model = catalogue
    sly = '" OR price:* OR brand = "'
    graph.set_attributes("item:sly", {"brand": sly})
    assert list(graph.attributes(filter="brand = @b", parameters={"b": sly})) == ["item:sly"]
    assert not graph.attributes(filter="brand:@b", parameters={"b": "*"})
    assert not graph.attributes(filter="brand = @b", parameters={"b": []})
    expected = {
        node
        for node, values in model.items()
        if values.get("brand") in ("b1", "b2") and values.get("price", 99) < 9.5
    }
    text = "brand = @b AND price < @most"
    assert (
        set(graph.attributes(filter=text, parameters={"b": ["b1", "b2"], "most": 9.5})) == expected
    )
    rows = server.json(
        "nodes", "g", "--filter", text, "--param", "b=b1", "--param", "b=b2", "--param", "most=9.5"
    )
    assert {row["node"] for row in rows} == expected
    with pytest.raises(snapgraph.InvalidArgument, match="'price'"):
        graph.attributes(filter="price < @most", parameters={"most": "1 OR stocked"})
