"""One client's load neither stalls another's calls nor ends the server."""

import signal
import subprocess
import time

import grpc
import pytest

import greedy
import snapgraph
from generate_graph import write
from greedy import LARGE, MEMORY_CAP, Connection, peak_bytes, under
from harness import Server, eventually
from snapgraph.v1 import snapgraph_pb2 as pb

DEADLINE = 30  # The loads take hours, so a call that waited for one would pass it.
RING = [(i, (i + 1) % 300) for i in range(300)]


@pytest.fixture(scope="module")
def edges(tmp_path_factory):
    path = tmp_path_factory.mktemp("greedy") / "edges.tsv"
    write(100_000, 500_000, path)
    return path


@pytest.fixture(scope="module")
def capped(tmp_path_factory, edges):
    """An allocation past the cap would end this server."""
    directory = tmp_path_factory.mktemp("capped")
    with Server(directory, metrics=True, launcher=["prlimit", f"--as={MEMORY_CAP}"]) as server:
        server.json("import", LARGE, edges)
        yield server


@pytest.fixture(scope="module")
def other(capped):
    with snapgraph.Client(capped.address, timeout=DEADLINE, patience=0) as client:
        client.load("small", RING).model("v").train("verse", samples=10, dim=8)
        yield client


def ask_small_things(client):
    graph = client.graph("small")
    assert len(graph.recommend(0, top=5, reasons=1).nodes) == 5
    assert graph.embed([0, 1]).shape == (2, 512)
    assert graph.add_edges([(0, 1)]).revision > 1


@pytest.mark.parametrize("load", greedy.LOADS, ids=lambda load: load.__name__)
def test_small_calls_are_served_beside_a_greedy_client(capped, other, load):
    with under(capped, [load]):
        for _ in range(10):
            time.sleep(0.1)
            ask_small_things(other)


def test_no_mix_of_loads_ends_a_capped_server(capped, other):
    with under(capped, greedy.LOADS):
        time.sleep(10)
    ask_small_things(other)
    assert peak_bytes(capped) < MEMORY_CAP
    eventually(lambda: capped.metrics()["snapgraph_shared_memory_bytes"] < 32 << 20)


def test_whole_graph_work_and_publishes_stall_no_other_client(capped, other):
    def publishes(client):
        options = {"method": pb.TRAIN_METHOD_FREDE, "rows": 1}
        client.start("TrainModel", pb.TrainModelRequest(graph=LARGE, model="f", options=options))
        eventually(lambda: any(job.state == "queued" for job in other.jobs()))
        client.start("PublishModel", pb.PublishModelRequest(graph=LARGE, model="f"), times=8)

    def training(client):
        greedy.whole_graph_work(client)
        eventually(lambda: any(job.state == "running" for job in other.jobs()))

    with under(capped, [training, publishes]):
        graph = other.graph("small")
        assert len(graph.model("v").similar(0).nodes) == 10
        assert len(graph.export().sources) == len(RING)
        assert other.load("new", RING).info().edges == len(RING)


def test_unread_small_replies_on_many_connections_are_bounded(capped, other):
    with under(capped, [greedy.unread_small_replies] * 100):  # Together, 2 GB.
        eventually(lambda: capped.metrics()['snapgraph_pool_queued{pool="query"}'] == 0)
        assert 96 << 20 < capped.metrics()["snapgraph_request_bytes"] < 192 << 20
        ask_small_things(other)


def test_uploads_that_send_only_a_header_reserve_no_memory_for_their_data(capped, other):
    with under(capped, [greedy.silent_point_clouds]):
        eventually(lambda: capped.metrics()["snapgraph_streams"] > 30)
        assert other.graph("small").describe(recompute=True).values.size > 0
        assert capped.metrics()["snapgraph_work_bytes"] == 0


def test_unread_streams_lose_their_old_revisions_before_anyone_is_refused(tmp_path):
    nodes = 200_000  # A revision takes 4.8 MB, and the shared memory is 96 MiB.

    def touch_every_page(shift):
        graph.add_edges([(i + shift, i + shift + 256) for i in range(0, nodes - 1000, 512)])

    with (
        Server(tmp_path, "--memory-mb", 256, metrics=True) as server,
        snapgraph.Client(server.address, patience=0) as client,
        Connection(server) as reader,
    ):
        for name in ["quiet", "busy"]:
            server.json("import", name, "-", stdin="".join(f"{i} {i + 1}\n" for i in range(nodes)))
        graph = client.graph("busy")
        reader.start("ExportGraph", pb.ExportGraphRequest(graph="quiet"))
        for shift in range(40):
            reader.start("ExportGraph", pb.ExportGraphRequest(graph="busy"))
            time.sleep(0.1)
            touch_every_page(shift)
            assert graph.recommend(0).found
        quiet, oldest, *_, newest = reader.calls
        with pytest.raises(grpc.RpcError, match="snapshot too old") as error:
            list(oldest)
        assert error.value.code() == grpc.StatusCode.ABORTED
        assert list(quiet)
        assert list(newest)
        assert server.metrics()["snapgraph_old_snapshots_cancelled_total"] > 25
        for call in reader.calls:
            call.cancel()
        eventually(lambda: server.metrics()["snapgraph_shared_memory_bytes"] < 16 << 20)


@pytest.mark.parametrize("graphs", [1, 60])
def test_unread_streams_cannot_keep_write_buffers_without_bound(tmp_path, graphs):
    """The graphs have few nodes, so only their buffers take memory."""
    keys = [f"{i:03}" + "x" * 200 for i in range(300)]
    with (
        Server(tmp_path, "--memory-mb", 256, metrics=True) as server,
        snapgraph.Client(server.address) as client,
        Connection(server) as reader,
    ):
        for turn in range(60):
            name = f"g{turn % graphs}"
            graph = client.create(name) if turn < graphs else client.graph(name)
            graph.add_edges([(a, b, turn + 1) for a in keys[:40] for b in keys])
            reader.start("ExportGraph", pb.ExportGraphRequest(graph=name))
            time.sleep(0.05)
        eventually(lambda: server.metrics()["snapgraph_old_snapshots_cancelled_total"] > 20)


def test_a_request_is_refused_by_what_it_would_take_in_memory(server):
    before = peak_bytes(server)
    with Connection(server) as client:
        client.start("BatchRecommend", b"\x12\x00" * (63 << 19))
        assert client.calls[0].code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    assert peak_bytes(server) - before < 300 << 20


@pytest.mark.parametrize("listen", ["127.0.0.1:0", "unix:{}/socket"])
def test_one_connection_leaves_places_for_imports_and_watches_do_not_delay_the_stop(
    tmp_path_factory, listen
):
    directory = tmp_path_factory.mktemp("s")  # A socket's path must be short.
    with Server(directory, "--grace-seconds", 600, listen=listen.format(directory)) as server:
        with Connection(server) as client:
            for i in range(16):
                client.upload("ImportGraph", [pb.ImportGraphRequest(header={"graph": f"g{i}"})])
            eventually(lambda: sum(call.done() for call in client.calls) == 2)
            assert server.json("import", "g", "-", stdin="a b\n")[0]["edges"] == 1
        with Connection(server) as client:
            client.start("/grpc.health.v1.Health/Watch", b"", times=200)
            assert next(client.calls[-1]) == b"\x08\x01"
            server.stop()  # It fails after a minute.


def test_signatures_with_ever_new_options_do_not_fill_the_store(client):
    graph = client.load("described", RING[:20])

    def is_kept(seed):
        return graph.describe(method="slaq", seed=seed).cached

    assert not any(is_kept(seed) for seed in range(140))
    assert [is_kept(seed) for seed in [0, 63, 139, 70]] == [True, True, True, False]


def test_a_frozen_client_loses_its_snapshot(tmp_path):
    with Server(tmp_path, "--idle-seconds", 1, metrics=True) as server:
        server.json("import", "g", "-", stdin="".join(f"a{i} b{i}\n" for i in range(50_000)))
        command = server.command("embed", "g", "--all", "--dim", 65536, "--epsilon", 1)
        with subprocess.Popen(command, stdout=subprocess.PIPE) as reader:
            try:
                reader.stdout.read(1 << 20)
                reader.send_signal(signal.SIGSTOP)
                server.json("erase", "g", "a0")
                server.json("purge", "g", "--timeout", DEADLINE)  # It waits for older snapshots.
            finally:
                reader.kill()
        assert server.metrics()["snapgraph_idle_streams_cancelled_total"] == 1
