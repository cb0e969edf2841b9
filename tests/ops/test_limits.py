"""What the server does about clients that ask too much, stall or vanish, and about a stop."""

import re
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import grpc
import networkx as nx
import pytest

import snapgraph
from greedy import Connection, peak_bytes
from harness import BUILD, ROOT, Server, eventually
from snapgraph.v1 import snapgraph_pb2 as pb


@contextmanager
def serving(directory, *flags):
    with (
        Server(directory, *flags, metrics=True) as server,
        snapgraph.Client(server.address, patience=0) as client,
    ):
        yield server, client, client.load("g", nx.cycle_graph(3000))


@contextmanager
def stalled(server, *arguments):
    """A command whose output nobody reads, and whose input never ends."""
    with subprocess.Popen(
        server.command(*arguments), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as command:
        try:
            yield command
        finally:
            command.kill()


ENDLESS = "embed", "g", "--dim", 65536, "--epsilon", 1


def test_work_and_imports_past_their_limits_are_refused(tmp_path):
    with serving(tmp_path, "--max-work", 10_000, "--max-import-nodes", 3000) as (_, client, graph):
        before = graph.embed(0).tobytes()
        for call in [graph.embed, graph.pagerank, graph.recommend]:
            with pytest.raises(snapgraph.ResourceExhausted, match="--max-work"):
                call(0, alpha=0.001, epsilon=1e-12)
        assert graph.embed(0).tobytes() == before
        with pytest.raises(snapgraph.ResourceExhausted, match="--max-import-nodes"):
            client.load("h", nx.cycle_graph(3001))


def test_streams_and_large_requests_are_limited_until_their_clients_vanish(tmp_path):
    (tmp_path / "keys").write_text("0\n" * 100_000)
    with serving(tmp_path, "--max-streams", 2, "--request-mb", 1) as (server, _, graph):
        eventually(lambda: server.metrics()["snapgraph_streams"] == 0)
        with stalled(server, *ENDLESS, "--each", tmp_path / "keys"):
            eventually(lambda: server.metrics()["snapgraph_request_bytes"] > 1 << 20)
            with pytest.raises(snapgraph.Busy, match="--request-mb"):
                graph.embed(range(3000))
            assert graph.recommend(0).found
        eventually(lambda: server.metrics()["snapgraph_streams"] == 0)
        with stalled(server, *ENDLESS, "--all"), stalled(server, "import", "h", "-") as importer:
            importer.stdin.write(b"a b\n")  # Its stream opens with the first bytes.
            importer.stdin.flush()
            eventually(lambda: server.metrics()["snapgraph_streams"] == 2)
            with pytest.raises(snapgraph.Busy, match="--max-streams"):
                graph.embed(0)
            assert graph.recommend(0).found
        eventually(lambda: server.metrics()["snapgraph_streams"] == 0)
        eventually(lambda: server.metrics()["snapgraph_request_bytes"] == 0)
        assert graph.embed(range(3000), dim=1).shape == (3000, 1)


def test_connections_are_limited_and_one_host_leaves_room_for_another(tmp_path):
    def connect(source):
        """A connection from this loopback address, or None if the server closed it unanswered."""
        host, port = server.address.split(":")
        connection = stack.enter_context(
            socket.create_connection((host, int(port)), 30, source_address=(source, 0))
        )
        return connection if connection.recv(1) else None  # HTTP/2's settings come first.

    with Server(tmp_path, "--max-connections", 16) as server, ExitStack() as stack:
        connections = [connect("127.0.0.1") for _ in range(20)]
        assert [each is not None for each in connections] == [True] * 14 + [False] * 6
        others = [connect(f"127.0.0.{host}") is not None for host in [2, 2, 3, 4]]
        assert others == [True, False, True, False]
        stack.close()
        eventually(lambda: server.run("health").returncode == 0)


def test_a_packed_message_is_not_unpacked(server):
    before = peak_bytes(server)
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
        check = channel.unary_unary("/grpc.health.v1.Health/Check")
        assert (
            check.future(bytes(100 << 20), compression=grpc.Compression.Gzip).code()
            != grpc.StatusCode.OK
        )
    assert peak_bytes(server) - before < 30 << 20


def test_a_stalled_client_loses_its_snapshot_but_a_quiet_writer_stays(tmp_path):
    with (
        serving(tmp_path, "--idle-seconds", 1) as (server, _, graph),
        stalled(server, "add", "g", "-") as writer,
        stalled(server, *ENDLESS, "--all"),
        stalled(server, "import", "h", "-") as importer,
    ):
        for command in [writer, importer]:
            command.stdin.write(b"a b\n")
            command.stdin.flush()
        eventually(lambda: graph.info().revision == 2)
        eventually(lambda: server.metrics()["snapgraph_idle_streams_cancelled_total"] == 2)
        graph.purge()  # It waits for every older snapshot.
        assert server.metrics()["snapgraph_rocksdb_snapshots"] == 1
        assert b"2 edges added" in writer.communicate(b"b c\n")[0]


def test_a_call_whose_request_never_comes_is_counted_and_cancelled(tmp_path):
    own, health = "/snapgraph.v1.Snapgraph/", "/grpc.health.v1.Health/"
    paths = [f"{own}GetGraph", f"{own}ExportGraph", f"{health}Check", f"{health}Watch"]
    with (
        Server(tmp_path, "--idle-seconds", 2, metrics=True) as server,
        Connection(server) as silent,
    ):
        calls = [
            silent.channel.stream_stream(path)(iter(silent.closed.wait, True)) for path in paths
        ]
        eventually(lambda: server.metrics()["snapgraph_request_bytes"] == 4 * 16384)
        assert [call.exception(timeout=60).code() for call in calls] == [
            grpc.StatusCode.CANCELLED
        ] * 4
        empty = silent.channel.stream_stream(paths[0])(iter([]))
        assert empty.exception(timeout=60).details() == "the call has no request"


def test_a_call_that_would_wait_past_its_deadline_is_refused_at_once(tmp_path):
    slow = pb.EmbedRequest(graph="g", node="0", options={"alpha": 0.001, "epsilon": 1e-12})

    def queued():
        metrics = server.metrics()
        return sum(metrics[f'snapgraph_pool_queued{{pool="{pool}"}}'] for pool in ["query", "slow"])

    with (
        serving(tmp_path, "--threads", 1) as (server, _, _),
        grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        embed = channel.unary_unary(
            "/snapgraph.v1.Snapgraph/Embed", pb.EmbedRequest.SerializeToString
        )
        for _ in range(10):
            embed(slow)
        backlog = [embed.future(slow) for _ in range(250)]
        eventually(lambda: queued() > 150)
        assert embed.future(slow, timeout=0.5).code() == grpc.StatusCode.UNAVAILABLE
        for call in backlog:
            call.cancel()
        eventually(lambda: queued() == 0)


def test_while_it_drains_it_is_live_and_serves_but_is_not_ready(tmp_path):
    with (
        serving(tmp_path, "--drain-seconds", 600) as (server, _, graph),
        grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        check = channel.unary_unary("/grpc.health.v1.Health/Check")
        server.process.terminate()
        eventually(lambda: "the server is stopping" in server.run("health").stderr)
        assert (check(b""), check(b"\x0a\x08liveness")) == (b"\x08\x02", b"\x08\x01")
        assert graph.recommend(0).found


def test_every_flag_is_documented_and_can_come_from_the_environment(tmp_path, monkeypatch):
    usage = subprocess.check_output([BUILD / "bin/snapgraphd", "--help"], text=True)
    flags = set(re.findall(r"^  --([\w-]+)", usage, re.MULTILINE)) - {"version"}
    assert {f"SNAPGRAPH_{flag.upper().replace('-', '_')}" for flag in flags} == set(
        re.findall(r"Env:(\w+)", usage)
    )
    assert flags == set(
        re.findall(r"^\| `--([\w-]+)`", (ROOT / "docs/server.md").read_text(), re.MULTILINE)
    )
    monkeypatch.setenv("SNAPGRAPH_THREADS", "010")
    for given, threads in [([], 10), (["--threads", 3], 3)]:
        with Server(tmp_path, *given, metrics=True) as server:
            assert server.metrics()['snapgraph_pool_threads{pool="query"}'] == threads
    monkeypatch.setenv("SNAPGRAPH_THREADS", "many")
    with pytest.raises(RuntimeError, match="--threads: give a whole number"):
        Server(tmp_path)


def test_a_batch_is_answered_if_its_pushes_fit_only_one_at_a_time(tmp_path):
    leaves = range(2, 200_002)
    edges = "".join(f"0 {leaf}\n1 {leaf}\n{leaf} {7 * leaf % 200_000 + 2}\n" for leaf in leaves)
    with Server(tmp_path, "--memory-mb", 512, "--threads", 2) as server:
        server.json("import", "g", "-", "--kinds", "none", stdin=edges)
        with snapgraph.Client(server.address, patience=30) as client:
            assert client.graph("g").embeddings(range(5, 15), epsilon=1e-7).found.all()


def test_an_import_that_can_never_fit_is_not_told_to_retry(tmp_path):
    rows = "".join(f"a{i}\ta{i * 7 % 300_000}\n" for i in range(300_000) for _ in range(4))
    with Server(tmp_path, "--memory-mb", 128) as small:
        assert "RESOURCE_EXHAUSTED" in small.run("import", "g", "-", stdin=rows).stderr


def test_an_import_whose_own_message_takes_the_memory_is_told_to_send_less(tmp_path):
    part = pb.ImportGraphRequest
    keys = [str(i) for i in range(300_001)]
    parts = [part(header={"graph": "g"}), part(edges={"sources": keys[1:], "targets": keys[:-1]})]
    with Server(tmp_path, "--memory-mb", 256) as small, Connection(small) as client:
        client.upload("ImportGraph", [*parts, part(commit={})])
        assert "send smaller messages" in client.calls[0].exception(timeout=60).details()
