"""Events from a topic, on a server that runs alone and on a cluster."""

import json
import random
import re
from pathlib import Path

import pytest

import snapgraph
from cluster import Cluster, Topics
from harness import Server, eventually
from kafka_brokers import Host, Kafka

KINDS = ("user", "item")
WEIGHTS = {"view": 1, "cart": 2, "purchase": 5}


def events(count, seed=0):
    draw = random.Random(seed)
    for _ in range(count):
        user, item = draw.randrange(count // 20), int(draw.paretovariate(0.5)) % 5000
        time, event = 1_700_000_000 + draw.randrange(10**6), draw.choice(list(WEIGHTS))
        yield json.dumps(
            {"user": user, "item": f"i{item}", "n": draw.randint(1, 3), "time": time, "type": event}
        )


def edges_of(server, graph):
    """Each with its weight, time and events, whatever the order of the ids."""
    rows = [line.split("\t") for line in server.run("export", graph, "-").stdout.splitlines()[1:]]
    return sorted((*sorted(row[:2]), *row[2:]) for row in rows)


def await_feed(graph, count):
    eventually(
        lambda: sum([(feed := graph.feeds()[0]).events, *feed.skipped.values()]) >= count, 300
    )
    return graph.feeds()[0]


@pytest.fixture(scope="module")
def server(tmp_path_factory, kafka):
    with Server(
        tmp_path_factory.mktemp("server"), "--feed-brokers", kafka.address, metrics=True
    ) as running:
        yield running


@pytest.fixture
def shop(client):
    graph = client.create("shop", kinds=KINDS)
    yield graph
    graph.drop()


@pytest.mark.parametrize(
    "options",
    [
        ["--columns", "user,item,n", "--time", "none"],
        ["--columns", "user,item,n", "--duplicates", "sum"],
        ["--unweighted", "--event-weights", "view=1,cart=-1,purchase=5"],
    ],
)
def test_a_feed_gives_what_an_import_with_its_options_does(server, shop, topics, options):
    lines = list(events(3000))
    topic = topics.create(3)
    topics.send(topic, lines[:2000], 3)
    server.json("attach", "shop", topic, "--kinds", "user,item", *options)
    topics.send(topic, lines[2000:], 3)
    feed = await_feed(shop, 3000)

    server.json(
        "import",
        "file",
        "-",
        "--force",
        "--format",
        "jsonl",
        "--kinds",
        "user,item",
        *options,
        stdin="\n".join(lines),
    )
    assert edges_of(server, "shop") == edges_of(server, "file")
    assert (feed.events, sum(feed.offsets), feed.skipped) == (3000, 3000, {})


def test_bad_events_are_counted_and_sampled_and_stop_nothing(server, shop, topics):
    topic = topics.create()
    shop.attach(
        topic,
        columns=["who.id", "item", "n"],
        time="t",
        event="e",
        event_weights={"view": 1},
        kinds=KINDS,
        duplicates="sum",
    )

    def event(**changes):
        return json.dumps(
            {
                "who": {"id": "secret"},
                "item": 1,
                "n": 2e38,
                "t": "2024-01-01",
                "e": "view",
                **changes,
            },
            indent=1,
        )

    bad = [
        b"\xff secret",
        None,
        "[1]",
        event(item=None),
        event(item="a\nsecret"),
        event(n=-1),
        event(t="2999-01-01"),
        event(e="wish"),
        event(),
    ]
    topics.send(topic, [event(), *bad, event(item=2, n=1)])
    feed = await_feed(shop, 11)

    assert feed.events == 2
    assert feed.skipped == {
        "malformed row": 3,
        "no id": 1,
        "bad key": 1,
        "negative weight": 1,
        "bad time": 1,
        "bad event": 1,
        "refused": 1,
    }
    assert [offset for _, offset, _ in feed.bad_events] == list(range(1, 10))
    assert feed.bad_events[3][2] == "no id: 'item' needs an id"
    assert "'wish'" in feed.bad_events[7][2]
    assert "secret" not in str(feed) + server.log.read_text()
    assert shop.neighbors("user:secret").nodes == ["item:1", "item:2"]
    assert "offset 9: refused" in server.run("feeds", "shop").stdout
    metrics = server.metrics()
    assert [metrics[f"snapgraph_feed_{name}_total"] for name in ("events", "skipped")] == [2, 9]


def test_attaching_again_keeps_the_options_that_are_left_out(shop, topics):
    topic = topics.create()
    framed = b"\0\0\0\0\7" + b'{"u": 1, "i": 2, "n": 3, "e": "view"}'  # By a schema registry.
    topics.send(topic, [framed, *['{"alive": true, "host": "a"}'] * 600])
    options = {"columns": ["u", "i", "n"], "kinds": KINDS, "event": "e", "duplicates": "sum"}
    first = shop.attach(topic, event_weights={"view": 1}, **options)
    assert shop.attach(topic, event_weights={"wish": 2}).layout == first.layout
    topics.send(topic, [framed.replace(b"view", b"wish")])
    assert await_feed(shop, 602).events == 2
    assert shop.neighbors("user:1").scores.tolist() == [9]


def test_a_feed_waits_while_a_replace_has_left_it_without_its_kinds(client, shop, topics):
    topic = topics.create()
    shop.attach(topic, columns=["u", "i"], kinds=KINDS)
    client.load("shop", [(1, 2)], kinds=("customer", "product"), force=True)
    eventually(lambda: "no kind 'user'" in shop.feeds()[0].error)
    topics.send(topic, ['{"u": 1, "i": 3}'])
    shop.attach(topic, kinds=("customer", "product"))
    assert await_feed(shop, 1).skipped == {}
    assert shop.neighbors("customer:1").nodes == ["product:2", "product:3"]


def test_only_committed_events_count_and_the_lag_comes_to_zero(shop, topics):
    topic = topics.create()
    shop.attach(topic, columns=["u", "i"], kinds=KINDS)
    producer = topics.producer(**{"transactional.id": topic})
    producer.init_transactions()
    for item, end in (
        ("aborted", producer.abort_transaction),
        ("committed", producer.commit_transaction),
    ):
        producer.begin_transaction()
        producer.produce(topic, json.dumps({"u": 1, "i": item}))
        producer.flush()
        end()
    eventually(lambda: (feed := shop.feeds()[0]).offsets == [4] and feed.lag == 0)
    assert shop.neighbors("user:1").nodes == ["item:committed"]


def test_expired_offsets_stop_the_feed_until_it_is_attached_again(kafka, topics, tmp_path):
    topic = topics.create()
    options = ("--columns", "user,item", "--kinds", "user,item", "--duplicates", "sum")
    with Server(tmp_path, "--feed-brokers", kafka.address) as server:
        server.json("create", "shop", "--kinds", "user,item")
        server.json("attach", "shop", topic, *options)
    topics.send(topic, events(100))
    topics.delete_before(topic, 0, 60)

    with Server(tmp_path, "--feed-brokers", kafka.address) as server:
        eventually(lambda: server.json("feeds", "shop")[0]["stopped"])
        [feed] = server.json("feeds", "shop")
        assert (feed["events"], feed["error"][:46]) == (
            0,
            "offsets 0 to 59 of partition 0 expired before ",
        )
        assert "--from earliest" in server.run("attach", "shop", topic, *options).stderr
        for _ in range(2):  # The second time does not go back.
            server.json("attach", "shop", topic, *options, "--from", "earliest")
            assert await_feed(snapgraph.Client(server.address).graph("shop"), 40).events == 40
        server.json("detach", "shop", topic)
        assert server.json("feeds", "shop") == []


@pytest.mark.parametrize("length", [30, 80])
def test_a_topic_that_was_made_anew_is_not_taken_for_the_old(kafka, topics, tmp_path, length):
    topic = topics.create()
    options = ("--columns", "user,item", "--kinds", "user,item", "--duplicates", "sum")
    topics.send(topic, events(50))
    with Server(tmp_path, "--feed-brokers", kafka.address) as server:
        server.json("create", "shop", "--kinds", "user,item")
        server.json("attach", "shop", topic, *options)
        await_feed(snapgraph.Client(server.address).graph("shop"), 50)
    topics.delete(topic)
    topics.send(topics.create(name=topic), events(length))

    with Server(tmp_path, "--feed-brokers", kafka.address) as server:
        eventually(lambda: server.json("feeds", "shop")[0]["stopped"])
        [feed] = server.json("feeds", "shop")
        assert (feed["events"], "made anew" in feed["error"]) == (50, True)
        server.json("attach", "shop", topic, *options, "--from", "earliest")
        shop = snapgraph.Client(server.address).graph("shop")
        assert await_feed(shop, 50 + length).events == 50 + length


def test_mistakes_are_refused_before_any_event_is_used_up(shop, topics, tmp_path):
    topic, empty = topics.create(), topics.create()
    topics.send(topic, events(100))
    for options, problem in [
        ({"columns": ["user", "sku"], "kinds": KINDS}, "no column 'sku'"),
        ({"columns": ["user", "item"], "kinds": ("a", "b")}, "no kind 'a'"),
        ({"columns": ["user", "item"]}, "kinds"),
        (
            {"columns": ["user", "item"], "kinds": KINDS, "time": "type"},
            "none of the topic's latest events",
        ),
    ]:
        with pytest.raises(snapgraph.InvalidArgument, match=problem):
            shop.attach(topic, **options)
    with pytest.raises(snapgraph.InvalidArgument, match="no JSON event"):
        shop.attach(empty)
    with pytest.raises(snapgraph.InvalidArgument, match="give kinds"):
        shop.attach(empty, columns=["user", "item"])
    topics.send(empty, [b"\0\0\0\0\1\x02Avro", '{"user": 1, "item": [2, 3]}'])
    with pytest.raises(snapgraph.InvalidArgument, match="none of the topic's latest events"):
        shop.attach(empty, columns=["user", "item"], kinds=KINDS)
    with pytest.raises(snapgraph.NotFound, match="no topic"):
        shop.attach("missing")
    assert shop.feeds() == []
    assert shop.attach(topic, columns=["user", "item"], kinds=KINDS, start="latest").offsets == [
        100
    ]
    with Server(tmp_path) as plain:
        plain.json("create", "g")
        assert "--feed-brokers" in plain.run("attach", "g", topic).stderr


def test_a_million_events_count_once_through_kills_of_servers_and_a_broker(server, tmp_path):
    lines = list(events(1_000_000))
    options = (
        "--columns",
        "user,item,n",
        "--kinds",
        "user,item",
        "--duplicates",
        "sum",
        "--event-weights",
        "view=1,cart=2,purchase=5",
    )
    with (
        Kafka(tmp_path / "kafka", [Host()] * 3) as kafka,
        Cluster(tmp_path / "cluster", kafka, [Host()] * 2) as cluster,
    ):
        topics = Topics(kafka)
        topic = topics.create(4, config={"min.insync.replicas": "2"})
        topics.send(topic, lines, 4)
        cluster.start_all()
        alone = Server(tmp_path / "alone", "--feed-brokers", kafka.address)
        try:
            for each in (cluster[0], alone):
                each.json("create", "shop", "--kinds", "user,item")
                each.json("attach", "shop", topic, *options)
            graph = cluster.client(patience=120).graph("shop")
            seen = []
            for number in (0, 1, 0, 1):
                seen.append(await_feed(graph, (seen[-1] if seen else 0) + 30_000).events)
                cluster[number].kill()
                alone.kill()
                if len(seen) == 2:
                    topics.leader(cluster.topic).kill()
                cluster.start(number)
                alone = Server(tmp_path / "alone", "--feed-brokers", kafka.address)
            assert seen[1] < len(lines), "the feed must still be running when the broker dies"

            server.json(
                "import",
                "file",
                "-",
                "--force",
                "--format",
                "jsonl",
                *options,
                stdin="\n".join(lines),
            )
            expected = edges_of(server, "file")
            for each in (cluster[0], cluster[1], alone):
                assert await_feed(
                    snapgraph.Client(each.address).graph("shop"), len(lines)
                ).events == len(lines)
                assert edges_of(each, "shop") == expected
        finally:
            alone.kill()


def test_feeds_that_are_behind_stay_within_the_servers_memory(kafka, topics, tmp_path):
    topic, producer = topics.create(), topics.producer(**{"compression.type": "zstd"})
    for number in range(20_000):
        producer.produce(topic, json.dumps({"user": number % 99, "item": "i", "pad": "x" * 9000}))
    producer.flush()
    with (
        Server(tmp_path, "--feed-brokers", kafka.address, "--memory-mb", 256) as server,
        snapgraph.Client(server.address) as client,
    ):
        graphs = [client.create(name, kinds=KINDS) for name in "abcd"]
        for graph in graphs:
            graph.attach(topic, columns=KINDS, kinds=KINDS, time="none")
        eventually(lambda: all(graph.feeds()[0].events > 1000 for graph in graphs))
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        assert int(re.search(r"VmHWM:\s+(\d+)", status)[1]) < 160 * 1024
