"""The client against a stand-in that fails on cue, and then passes calls to a real server."""

import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import snapgraph


class Relay(grpc.GenericRpcHandler):
    """`faults` maps a method to what its next calls meet: "busy", "lost" or "slow"."""

    def __init__(self, address):
        self.channel = grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)])
        self.faults = {}

    def service(self, details):
        def relay(requests, context):
            pending = self.faults.get(details.method.split("/")[-1])
            fault = pending.pop(0) if pending else None
            if fault == "busy":
                context.set_trailing_metadata([("snapgraph-reason", "BUSY")])
                context.abort(grpc.StatusCode.UNAVAILABLE, "the queue is full")
            if fault == "slow":
                time.sleep(0.7)
            try:
                for reply in self.channel.stream_stream(details.method)(requests):
                    if fault == "lost":
                        context.abort(grpc.StatusCode.UNAVAILABLE, "the connection broke")
                    yield reply
            except grpc.RpcError as error:
                context.set_trailing_metadata(error.trailing_metadata())
                context.abort(error.code(), error.details())

        return grpc.stream_stream_rpc_method_handler(relay)


@pytest.fixture
def relay(server):
    handler = Relay(server.address)
    proxy = grpc.server(ThreadPoolExecutor(4), [handler])
    handler.address = f"127.0.0.1:{proxy.add_insecure_port('127.0.0.1:0')}"
    proxy.start()
    with snapgraph.Client(handler.address) as handler.client:
        yield handler
    proxy.stop(None)
    handler.channel.close()


@pytest.mark.parametrize("count", [1, 15_000])
def test_a_write_whose_reply_is_lost_applies_once(relay, count):
    graph = relay.client.load("g", [("a", "b")], replace=True)
    relay.faults = {"Write": ["busy", "lost"], "StreamWrites": ["busy", "lost"]}
    assert graph.add_edges([("a", "b")] * count, increment=True).edges_changed == count
    assert [] in relay.faults.values()
    assert dict(graph.neighbors("a")) == {"b": 1 + count}


def test_reads_are_tried_again(relay):
    graph = relay.client.load("g", [("a", "b")], replace=True)
    relay.faults = {"BatchEmbed": ["lost", "busy"], "GetGraph": ["lost"]}
    assert (graph.embed(["a", "b"]).shape, graph.info().edges) == ((2, 512), 1)


def test_a_purge_is_tried_again(relay):
    graph = relay.client.load("g", [("a", "b")], replace=True)
    relay.faults = {"PurgeGraph": ["lost", None]}
    graph.purge()
    assert relay.faults == {"PurgeGraph": []}


def test_what_may_have_taken_effect_is_tried_again_only_after_a_refusal(relay):
    relay.faults = {"ImportGraph": ["busy", None, "busy", "lost"], "DropGraph": ["busy", "lost"]}
    graph = relay.client.load("once", [("a", "b")])
    with pytest.raises(snapgraph.Busy):
        relay.client.load("once", iter([("a", "b")]), replace=True)
    with pytest.raises(snapgraph.Unavailable, match="connection broke"):
        relay.client.load("once", [("a", "b")], replace=True)
    assert graph.info().revision == 2
    with pytest.raises(snapgraph.Unavailable, match="connection broke"):
        graph.drop()


def test_a_replace_counts_from_the_call_and_not_from_its_headers_arrival(relay, client):
    def edges():
        client.graph("g").add_nodes("new")
        yield "x", "y"

    client.load("g", [("a", "b")], replace=True)
    relay.faults = {"ImportGraph": ["slow"]}
    with pytest.raises(snapgraph.Aborted):
        relay.client.load("g", edges(), replace=True)


def test_patience_ends(relay, tmp_path):
    relay.faults = {"ListGraphs": ["busy"] * 1000}
    with snapgraph.Client(relay.address, patience=0.1) as client, pytest.raises(snapgraph.Busy):
        client.graphs()
    with (
        snapgraph.Client(f"unix:{tmp_path}/none", patience=0.1) as client,
        pytest.raises(snapgraph.Unavailable, match="start snapgraphd"),
    ):
        client.create("g")


@pytest.mark.parametrize("progress", [True, False])
def test_slow_work_shows_a_bar_if_wanted(relay, capsys, progress):
    relay.faults = {"BatchEmbed": ["slow"]}
    with snapgraph.Client(relay.address, progress=progress) as client:
        client.load("g", [("a", "b")], replace=True).embed("a")
    shown = capsys.readouterr().err
    assert ("Embedding: 100%" in shown, "undirected edges 1" in shown) == (progress, progress)
