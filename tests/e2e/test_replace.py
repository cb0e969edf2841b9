"""What a replace must not lose: acknowledged writes, hidden keys and request ids."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import snapgraph
from harness import Server
from snapgraph.v1 import snapgraph_pb2 as pb

Request = pb.ImportGraphRequest


@pytest.fixture
def graph(server, client):
    server.run("drop", "g")
    return client.load("g", [("a", "b"), ("b", "c")])


@pytest.fixture
def fifo(tmp_path):
    """Opening it to write waits until the import has opened it, and so has started."""
    os.mkfifo(tmp_path / "fifo")
    return tmp_path / "fifo"


def replace_around(change, server, fifo, *flags):
    """Makes the change while the command's input is still silent. Returns its error."""
    command = server.command("import", "g", fifo, "--replace", *flags)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        with fifo.open("w") as pipe:
            change()
            pipe.write("x y\n")
        return process.communicate(timeout=60)[1]


def test_a_write_before_a_pipes_first_byte_aborts_the_replace(server, graph, fifo):
    assert "ABORTED" in replace_around(lambda: graph.add_nodes("new"), server, fifo)
    assert graph.export().nodes() == ["a", "b", "c", "new"]


def test_so_does_a_drop_and_a_graph_that_appears(server, client, graph, fifo):
    assert "ABORTED" in replace_around(graph.drop, server, fifo)
    assert "ABORTED" in replace_around(lambda: client.load("g", [("p", "q")]), server, fifo)
    assert graph.export().nodes() == ["p", "q"]


def test_in_python_a_write_before_the_first_edge_aborts_the_replace(client, graph, fifo):
    def edges():
        graph.add_nodes("first")
        yield "x", "y"

    with pytest.raises(snapgraph.Aborted):
        client.load("g", edges(), replace=True)
    with ThreadPoolExecutor() as pool:
        loading = pool.submit(client.load, "g", fifo, replace=True)
        with fifo.open("w") as pipe:
            graph.add_nodes("second")
            pipe.write("x y\n")
        assert isinstance(loading.exception(), snapgraph.Aborted)
    assert graph.export().nodes() == ["a", "b", "c", "first", "second"]


def test_a_write_before_a_file_states_its_direction_aborts_the_replace(server, graph):
    def messages():
        yield Request(header={"graph": "g", "replace": True, "file": {"format": "graphml"}})
        yield Request(data=b"<graphml>")
        # More than gRPC buffers, so that the server has taken the header.
        yield from [Request(data=b" " * (1 << 16))] * 512
        graph.add_nodes("new")
        yield Request(
            data=b'<graph edgedefault="directed"><node id="x"/><node id="y"/>'
            b'<edge source="x" target="y"/></graph></graphml>'
        )
        yield Request(commit={})

    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
        call = channel.stream_unary(
            "/snapgraph.v1.Snapgraph/ImportGraph", Request.SerializeToString
        )
        assert call.future(messages(), timeout=60).code() == grpc.StatusCode.ABORTED
    assert "new" in graph.export().nodes()


def test_hidden_keys_stay_hidden_even_while_the_files_lack_them(server, client, graph):
    graph.hide(["b", "c"])
    before = graph.info()
    (dry,) = server.json("import", "g", "-", "--replace", "--dry-run", stdin="a b\n")
    assert (dry["nodes"], dry["hidden"], graph.info()) == (3, 2, before)
    output = server.run("import", "g", "-", "--replace", stdin="a b\n").stdout
    assert "Hidden from recommendations: 2 nodes" in output
    assert graph.info().revision == before.revision + 1

    client.load("g", [("a", "b"), ("a", "c"), ("a", "d")], replace=True, directed=True)
    assert graph.recommend("a", include_seen=True).nodes == ["d"]
    graph.unhide("b")
    graph.remove_nodes("c")
    assert client.load("g", [("b", "c")], replace=True).info().hidden == 0


def test_a_note_says_when_new_kinds_leave_hidden_keys_behind(server, graph):
    graph.hide("b")
    command = ["import", "g", "-", "--replace", "--kinds", "user,item"]
    (note,) = server.json(*command, stdin="a b\n")[0]["notes"]
    assert "lacks 1 of the hidden keys" in note
    assert server.json(*command, stdin="a b\n")[0]["notes"] == []


def test_a_forced_replace_keeps_what_was_hidden_and_remembered_meanwhile(server, graph, fifo):
    def change():
        graph.unhide("a")
        graph.hide(["x", "late"], request_id="late")

    graph.hide("a")
    assert replace_around(change, server, fifo, "--force") == ""
    data = graph.export()
    assert (data.nodes(), sorted(data.hidden)) == (["late", "x", "y"], ["late", "x"])
    assert graph.hide(["x", "late"], request_id="late").repeated


def test_request_ids_outlive_replaces_purges_and_restarts_but_not_a_drop(tmp_path):
    click = ["add", "g", "a", "b", "--increment", "--request-id"]
    receipts = {}
    for request_id in "123":
        with Server(tmp_path) as server:
            server.json("import", "g", "-", "--replace", stdin="a b\n")
            server.json("purge", "g")
            for earlier, receipt in receipts.items():
                assert server.json(*click, earlier) == [{**receipt, "repeated": True}]
                assert "another batch" in server.run(*click, earlier, "--weight", 2).stderr
            (receipts[request_id],) = server.json(*click, request_id)
            assert server.json("neighbors", "g", "a")[0]["weight"] == 2
    with Server(tmp_path) as server:
        server.json("drop", "g")
        server.json("create", "g")
        assert not server.json(*click, "1")[0]["repeated"]
