"""The server as a process: starting, stopping, health, reflection and metrics."""

import socket
import subprocess

import grpc
import pytest

from harness import BUILD, Server


def start(data, listen="127.0.0.1:0", metrics="off"):
    command = [BUILD / "bin/snapgraphd", "--data", data, "--listen", listen, "--metrics", metrics]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def text_field(number, text):
    """A protobuf message with one short string."""
    return bytes([number << 3 | 2, len(text)]) + text.encode()


@pytest.fixture
def channel(server):
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as opened:
        yield opened


@pytest.mark.parametrize("service", ["", "snapgraph.v1.Snapgraph"])
def test_health_reports_serving(channel, service):
    check = channel.unary_unary("/grpc.health.v1.Health/Check")
    assert check(text_field(1, service), timeout=30) == b"\x08\x01"


@pytest.mark.parametrize(
    ("service", "method"),
    [("snapgraph.v1.Snapgraph", b"BatchEmbed"), ("grpc.health.v1.Health", b"Watch")],
)
def test_reflection_lists_and_describes(channel, service, method):
    ask = channel.stream_stream("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo")
    services, descriptor = ask(iter([text_field(7, ""), text_field(4, service)]), timeout=30)
    assert service.encode() in services
    assert method in descriptor


def test_metrics_count_and_time_calls_and_no_key_leaks(server, load):
    load("secret-key b\n")
    server.json("pagerank", "g", "secret-key")
    server.json("pagerank", "g", "b")
    server.run("pagerank", "g", "secret-stranger")
    text, values = server.scrape(), server.metrics()
    assert values['snapgraph_requests_total{code="OK",method="PageRank"}'] == 2
    assert values['snapgraph_requests_total{code="NOT_FOUND",method="PageRank"}'] == 1
    assert values['snapgraph_request_duration_seconds_count{method="PageRank"}'] == 3
    assert values['snapgraph_request_duration_seconds_sum{method="ImportGraph"}'] > 0
    assert "secret" not in text + server.log.read_text()


def test_a_second_server_cannot_share_a_port_or_a_store(server, tmp_path):
    (tmp_path / "file").touch()
    for result, message in [
        (start(tmp_path, listen=server.address), "give --listen a free"),
        (start(tmp_path, metrics=server.metrics_address), "give --metrics a free"),
        (start(tmp_path, metrics="9464"), "write HOST:PORT"),
        (start(server.store), "no other server uses it"),
        (start(tmp_path / "file"), "choose a directory"),
    ]:
        assert result.returncode == 1
        assert message in result.stderr
    assert server.run("list").returncode == 0


@pytest.mark.parametrize("command", ["list", "embed g a", "import g -"])
def test_no_server_at_the_address(command):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        result = subprocess.run(
            [BUILD / "bin/snapgraph", "--server", address, *command.split()],
            input="a b\n",
            capture_output=True,
            text=True,
            timeout=60,
        )
    assert result.returncode == 1
    assert f"no server answers at '{address}'; start snapgraphd" in result.stderr


def begin_import(server, name):
    """Returns the client once the server has taken some of its edges."""
    client = subprocess.Popen(
        server.command("import", name, "-", "--replace"), stdin=subprocess.PIPE, text=True
    )
    client.stdin.write("".join(f"{i} {i + 1}\n" for i in range(600_000)))
    client.stdin.flush()
    return client


def test_sigterm_lets_a_running_import_finish(tmp_path):
    with Server(tmp_path, "--grace-seconds", "50") as server:
        with begin_import(server, "g") as client:
            server.process.terminate()
        assert client.returncode == 0
    assert "event=stopped" in server.log.read_text()
    with Server(tmp_path) as server:
        assert server.json("info", "g")[0]["edges"] == 600_000


def test_a_kill_keeps_what_was_acknowledged_and_nothing_else(tmp_path):
    with Server(tmp_path) as server:
        server.json("import", "g", "-", stdin="a b\nb c\n")
        expected = server.json("embed", "g", "--all")
        with begin_import(server, "g") as client:
            server.process.kill()
            server.process.wait()
        assert client.returncode == 1
    with Server(tmp_path) as server:
        assert server.json("embed", "g", "--all") == expected
        assert list((server.store / "rocksdb/scratch").iterdir()) == []
