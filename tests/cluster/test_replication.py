"""Whatever one server is told, all of them know."""

import random
import time

import grpc
import numpy as np
import pytest

import snapgraph
from harness import ROOT, Server, eventually
from snapgraph.v1 import snapgraph_pb2 as pb


def raw(address, method, request, reply, **metadata):
    with grpc.insecure_channel(address) as channel:
        send = channel.unary_unary(
            f"/snapgraph.v1.Snapgraph/{method}", type(request).SerializeToString, reply.FromString
        )
        return send(
            request,
            metadata=[
                (f"snapgraph-{key.replace('_', '-')}", str(value))
                for key, value in metadata.items()
            ],
        )


def test_every_kind_of_change_reaches_all_and_equals_a_lone_servers(trio, tmp_path):
    draw = random.Random(1)
    # Over a megabyte each, so that both travel in chunks.
    log = [(draw.randrange(40_000), draw.randrange(3000), 1, 1.7e9 + i) for i in range(120_000)]
    live = [(f"{'u' * 100}{i}", i % 50, 2, 1.7e9) for i in range(12_000)]

    def change(graphs):
        next(graphs).load("shop", log, kinds=("user", "item"))
        with next(graphs).graph("shop").batch() as batch:
            batch.add_edges(live, kinds=("user", "item"))
        next(graphs).graph("shop").configure(half_life="2d")
        next(graphs).graph("shop").set_attributes("item:7", {"tag": ["a", "b"], "price": 3})
        next(graphs).graph("shop").remove_nodes("item:8")
        exported = next(graphs).graph("shop").export()
        next(graphs).load("copy", exported)
        next(graphs).create("gone").drop()
        return [
            next(graphs).graph(name).recommend("item:7", fields="*") for name in ("shop", "copy")
        ]

    clients = [trio.client(number) for number in range(3)]
    with Server(tmp_path) as alone, snapgraph.Client(alone.address) as lone:
        expected = change(iter(lambda: lone, None))
        found = change(iter(clients * 9))
        for name in ("shop", "copy"):
            wanted = alone.run("export", name, "-").stdout
            assert wanted.count("\n") > 100_000
            for number in range(3):
                assert trio[number].run("export", name, "-").stdout == wanted
                assert clients[number].graph(name).info() == lone.graph(name).info()
    for one, other in zip(found, expected, strict=True):
        assert (one.nodes, one.scores.tobytes()) == (other.nodes, other.scores.tobytes())
    for name in ("shop", "copy"):
        clients[0].graph(name).drop()


def test_models_features_signatures_and_jobs_are_shared(trio):
    first, second, third = (trio.client(number).graph("club") for number in range(3))
    trio.client(0).load("club", ROOT / "examples/karate.tsv")
    second.set_features(np.eye(34), [str(i) for i in range(1, 35)])
    job = third.model("m").start_train("dmon", clusters=2, epochs=20)
    assert trio.client(0).job(job.id).result().method == "dmon"
    first.remove_nodes("5")
    assert trio.contents(0) == trio.contents(1) == trio.contents(2)
    assert "5" not in second.embeddings(model="m").nodes

    before = first.describe()
    third.add_edges([("1", "new")])
    assert second.describe(revision=before.revision).cached
    assert [past.revision for past in third.drift()] == [before.revision]
    assert first.model("m").drop().method == "dmon"
    assert third.models() == []


def test_a_job_is_watched_published_and_cancelled_through_other_servers(trio):
    draw = random.Random(2)
    edges = [(draw.randrange(30_000), draw.randrange(30_000)) for _ in range(200_000)]
    trio.client(0).load("large", edges, kinds=(), duplicates="max")
    job = trio.client(0).graph("large").model("f").start_train("frede", dim=16)
    elsewhere = trio.client(1).job(job.id)
    eventually(lambda: elsewhere.info().progress > 0)

    assert trio.client(2).graph("large").model("f").publish().method == "frede"
    with pytest.raises(snapgraph.FailedPrecondition, match="no FREDE job"):
        trio.client(2).graph("large").model("other").publish()
    elsewhere.cancel()
    assert [trio.client(number).job(job.id).info().state for number in range(3)] == [
        "cancelled"
    ] * 3
    trio.client(1).graph("large").drop()


def test_edges_expire_on_all_servers(trio):
    graph = trio.client(0).load("old", [("u", "a", 1, "2020-01-01"), ("u", "b", 1, "2021-01-01")])
    graph.configure(keep_for="30d")
    eventually(lambda: trio.client(1).graph("old").info().edges == 1)
    assert trio.client(2).graph("old").neighbors("u").nodes == ["b"]


def test_a_rejection_is_the_same_everywhere_and_stops_nothing(trio):
    graph = trio.client(0).load("kinds", [(1, 1)], kinds=("user", "item"))
    with pytest.raises(snapgraph.InvalidArgument, match="none of the graph's kinds"):
        graph.add_edges([("stray", "item:1")])
    with pytest.raises(snapgraph.AlreadyExists):
        trio.client(1).create("kinds")
    once = graph.add_edges([("user:a", "item:b")], increment=True, request_id="r")
    again = (
        trio.client(2)
        .graph("kinds")
        .add_edges([("user:a", "item:b")], increment=True, request_id="r")
    )
    assert (again.repeated, again.revision) == (True, once.revision)


def test_a_call_with_an_id_takes_effect_once_whichever_server_gets_it(trio):
    create, drop = pb.CreateGraphRequest(graph="once"), pb.DropGraphRequest(graph="once")
    created = [
        raw(address, "CreateGraph", create, pb.Graph, call_id=7) for address in trio.addresses
    ]
    assert created[0] == created[1] == created[2]
    dropped = raw(trio.addresses[0], "DropGraph", drop, pb.Graph, call_id=8)
    trio.client(1).create("once")

    assert raw(trio.addresses[2], "DropGraph", drop, pb.Graph, call_id=8) == dropped
    assert trio.client(0).graph("once").info().revision > dropped.revision


def test_a_position_carries_a_write_to_another_client(trio):
    writer = trio.client(0)
    graph = writer.create("session")
    reader = trio.client(1, session=True)
    for number in range(50):
        revision = graph.add_edges([("a", number)], kinds=()).revision
        reader.position = writer.position
        assert reader.graph("session").info().revision == revision

    [written] = trio[0].json("add", "session", "a", "z")
    [seen] = trio[2].json("info", "session", "--position", written["position"])
    assert seen["revision"] == written["revision"]
    with pytest.raises(snapgraph.InvalidArgument, match="past the end of this cluster's log"):
        trio.client(2, position=10**12).graphs()
    with pytest.raises(grpc.RpcError, match="must be a whole number"):
        raw(
            trio.addresses[0],
            "GetGraph",
            pb.GetGraphRequest(graph="session"),
            pb.Graph,
            position="x",
        )


def test_a_bounded_lag_sees_what_is_older(trio):
    graph = trio.client(0).create("lag")
    reader = trio.client(1, max_lag=0.05).graph("lag")
    for number in range(5):
        revision = graph.add_edges([("a", number)], kinds=()).revision
        time.sleep(0.06)
        assert reader.info().revision == revision


def test_a_pinned_revision_is_read_on_every_server_while_writes_go_on(trio):
    graph = trio.client(0).load("pinned", ROOT / "examples/karate.tsv")
    before = graph.embed("1")
    with graph.pin() as pinned:
        graph.remove_nodes("2")
        for number in range(3):
            assert trio.client(number).graph(pinned.name).embed("1").tobytes() == before.tobytes()
        with pytest.raises(snapgraph.GraphNotFound):
            pinned.add_edges([("1", "3")])
    with pytest.raises(snapgraph.Aborted, match="does not hold"):
        trio.client(2).graph(pinned.name).info()


def test_the_servers_are_listed(trio):
    eventually(lambda: [member.state for member in trio.client(0).members()] == ["ready"] * 3)
    assert [member["server"] for member in trio[1].json("cluster")] == ["s0", "s1", "s2"]
    with pytest.raises(snapgraph.FailedPrecondition, match="is running"):
        trio.client(0).members(forget="s1")
