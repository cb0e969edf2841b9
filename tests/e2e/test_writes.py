"""Live writes, through the real server and command line."""

import gzip
import json
import subprocess
import time

import grpc
import pytest

import snapgraph
from harness import Server
from snapgraph.v1 import snapgraph_pb2 as pb


@pytest.fixture(autouse=True)
def _start_without_a_graph(server):
    server.run("drop", "g")  # A replace would keep the keys that an earlier test hid.


def neighbors(server, node, *flags):
    return {line["node"]: line["weight"] for line in server.json("neighbors", "g", node, *flags)}


def counts(server):
    (graph,) = server.json("info", "g")
    return graph["nodes"], graph["edges"]


def test_a_graph_is_built_from_nothing(tmp_path):
    with Server(tmp_path) as server:
        assert server.json("create", "g", "--directed")[0]["revision"] == 1
        assert "ALREADY_EXISTS" in server.run("create", "g").stderr
        for command, expected in [
            ("add g a b", {"b": 1}),
            ("add g a b", {"b": 1}),
            ("add g a c --weight 0.1", {"b": 1, "c": 0.1}),
            ("add g a b --increment --weight 2", {"b": 3, "c": 0.1}),
            ("remove g a b --decrement", {"b": 2, "c": 0.1}),
            ("remove g b a", {"b": 2, "c": 0.1}),
            ("remove g a c --decrement", {"b": 2}),
            ("add g d a", {"b": 2}),
        ]:
            server.json(*command.split())
            assert neighbors(server, "a") == expected, command
        assert neighbors(server, "a", "--incoming") == {"d": 1}
        (erased,) = server.json("erase", "g", "a")
        assert (erased["revision"], erased["nodes_removed"], erased["edges_removed"]) == (10, 1, 2)
        assert counts(server) == (3, 0)
        assert sorted(line["node"] for line in server.json("embed", "g", "--all")) == list("bcd")


def test_a_request_id_applies_once_across_a_restart(tmp_path):
    events = "".join(f"a {i}\n" for i in range(25_000))  # Three batches.
    command = ["add", "g", "-", "--increment", "--request-id", "monday"]
    with Server(tmp_path) as server:
        server.json("create", "g")
        (first,) = server.json(*command, stdin=events)
    with Server(tmp_path) as server:
        assert server.json(*command, stdin=events) == [{**first, "repeated": True}]
        assert "another batch" in server.run(*command, stdin="a b\n").stderr
        assert list(neighbors(server, "a").values()) == [1] * 25_000


def test_a_file_reads_as_it_does_for_an_import(server, load, tmp_path):
    load("1 1\n", "--kinds", "user,item")
    path = tmp_path / "events.csv.gz"
    path.write_bytes(gzip.compress("user;item;rating\r\n1;2;0,5\r\n2;2;3\r\n".encode("utf-16")))
    assert server.json("add", "g", path, "--kinds", "user,item")[0]["edges_added"] == 2
    assert neighbors(server, "item:2") == {"user:1": 0.5, "user:2": 3}
    assert server.json("remove", "g", path, "--kinds", "user,item")[0]["edges_removed"] == 2
    assert counts(server) == (4, 1)


def test_a_bad_row_stops_a_file_before_any_write_and_a_pipe_with_a_count(server, load, tmp_path):
    load("a b\n")
    text = "".join(f"a {i} 1\n" for i in range(30_000)) + "a z heavy\n"
    (tmp_path / "events").write_text(text)
    flags = ["--columns", "1,2,3"]
    assert "line 30001" in server.run("add", "g", tmp_path / "events", *flags).stderr
    assert counts(server) == (2, 1)
    error = server.run("add", "g", "-", *flags, stdin=text).stderr
    assert "line 30001" in error
    assert f"applied: the first {counts(server)[1] - 1} rows" in error


def test_a_pipes_events_show_while_it_is_open(server, load):
    load("a b\n")
    with subprocess.Popen(
        server.command("add", "g", "-", "--json"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as adder:
        for heading in ["# clicks\n", "source,target\n"]:
            print(heading, end="", file=adder.stdin, flush=True)
            time.sleep(0.4)
        for key in "cde":
            print(f"a,{key}", file=adder.stdin, flush=True)
            deadline = time.monotonic() + 60
            while key not in neighbors(server, "a"):
                assert time.monotonic() < deadline
        assert json.loads(adder.communicate()[0])["rows"] == 3
    assert counts(server) == (5, 4)


def test_the_server_refuses_a_key_without_a_kind_unless_it_is_allowed(server, load):
    def write(mutation, **fields):
        request = pb.WriteRequest(graph="g", mutations=[{"add_node": "user:2"}, mutation], **fields)
        channel.unary_unary("/snapgraph.v1.Snapgraph/Write")(request.SerializeToString())

    load("1 1\n", "--kinds", "user,item")
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
        for mutation in [
            {"set_edge": {"source": "user:1", "target": "jam"}},
            {"add_to_edge": {"source": "movie:1", "target": "item:1"}},
            {"hide_node": "item"},
            {"remove_node": "1"},
            {"add_node": "user:"},
        ]:
            with pytest.raises(grpc.RpcError, match=r"none of the graph's kinds|no id") as caught:
                write(mutation)
            assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT
        assert counts(server) == (2, 1)
        write({"add_node": "jam"}, allow_keys_without_kind=True)
        write({"add_node": "tea"})  # Now not every node has a kind.
    assert counts(server) == (5, 1)


def test_the_server_checks_the_kinds_in_an_imports_batches_and_takes_its_own_export(server, load):
    def import_batches(batches):
        header = {"graph": "copy", "kinds": ["user", "item"], "replace": True}
        parts = [{"header": header}, *({"edges": batch} for batch in batches), {"commit": {}}]
        call = channel.stream_unary("/snapgraph.v1.Snapgraph/ImportGraph")
        reply = call(pb.ImportGraphRequest(**part).SerializeToString() for part in parts)
        return pb.ImportGraphResponse.FromString(reply).graph

    load("1 1\n", "--kinds", "user,item")
    server.json("add", "g", "user:1", "jam", "--kinds", "none")
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
        for batch in [
            {"sources": ["1"], "targets": ["item:1"]},
            {"sources": ["user:1", "user:1"], "targets": ["item:1", "jam"]},
            {"nodes": ["jam"]},
            {"hidden": ["item:"]},
        ]:
            with pytest.raises(grpc.RpcError, match=r"none of the graph's kinds|no id") as caught:
                import_batches([batch])
            assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT
        export = channel.unary_stream("/snapgraph.v1.Snapgraph/ExportGraph")
        parts = export(pb.ExportGraphRequest(graph="g").SerializeToString())
        copy = import_batches([pb.ExportGraphResponse.FromString(part).edges for part in parts])
    assert (copy.nodes, copy.edges) == (3, 2)


def test_the_first_edges_of_a_graph_are_checked_for_two_numberings(server, client, tmp_path):
    rows = [(user, item) for user in range(1, 5) for item in range(1, 12) if (user + item) % 3]
    text = "".join(f"{user} {item}\n" for user, item in rows)
    (tmp_path / "f").write_text(text)
    graph = client.create("first")
    assert "--kinds user,item" in server.run("add", "first", tmp_path / "f").stderr
    assert (
        "--kinds user,item" in server.run("add", "first", "-", "--request-id", 1, stdin=text).stderr
    )
    with pytest.raises(snapgraph.InvalidArgument, match=r"kinds=\(\)"):
        graph.add_edges(iter(rows))
    assert graph.info().nodes == 0
    assert server.json("add", "first", tmp_path / "f", "--kinds", "none")[0]["nodes_added"] == 11
    assert client.create("second").add_edges(rows, kinds=()).nodes_added == 11
    # The graph has now shown that its ids are one set.
    assert server.json("add", "first", tmp_path / "f")[0]["rows"] == len(rows)
    assert graph.add_edges(rows).nodes_added == 0


@pytest.mark.parametrize("command", ["add g user:1 jam", "add-node g jam", "hide g jam"])
def test_kinds_none_takes_keys_as_they_are(server, load, command):
    load("1 1\n", "--kinds", "user,item")
    assert server.json(*command.split(), "--kinds", "none")[0]["nodes_added"] == 1


def test_a_key_without_a_kind_stops_a_long_input_before_any_write(server, client, load, tmp_path):
    load("1 1\n", "--kinds", "user,item")
    edges = [("user:1", f"item:{i}") for i in range(10_001)] + [("user:1", "jam")]
    (tmp_path / "edges").write_text("".join(f"{source} {target}\n" for source, target in edges))
    assert "line 10002: the key 'jam'" in server.run("add", "g", tmp_path / "edges").stderr
    with pytest.raises(snapgraph.InvalidArgument, match="the key 'jam'"):
        client.graph("g").add_edges(edges)
    assert counts(server) == (2, 1)
    assert client.graph("g").add_edges(edges, kinds=()).edges_added == 10_001


@pytest.mark.parametrize(
    "pair", ["7 3", "user:7 3", "7 item:3", "item:3 user:7", "item:3 7", "3 user:7"]
)
def test_a_key_that_has_one_of_the_kinds_gets_no_second(server, client, load, pair):
    load("1 1\n", "--kinds", "user,item")
    for keys, stdin in [(pair.split(), ""), (["-"], pair + "\n")]:
        server.json("add", "g", *keys, "--kinds", "user,item", stdin=stdin)
        assert neighbors(server, "user:7") == {"item:3": 1}
        server.json("remove", "g", *keys, "--kinds", "user,item", stdin=stdin)
        assert counts(server) == (4, 1)
    client.graph("g").add_edges([tuple(pair.split())], kinds=("user", "item"))
    server.json("hide", "g", "7", "item:3", "--kind", "user")
    assert counts(server) == (4, 2)
    assert sorted(client.graph("g").export().hidden) == ["item:3", "user:7"]


@pytest.mark.parametrize(
    ("command", "stdin", "message"),
    [
        ("add nowhere a b", "", "no graph named 'nowhere'"),
        ("add g user:1 item:2 --weight -1", "", "at least 0"),
        ("add g user:1 item:2 --weight nan", "", "must be finite"),
        ("add g user:1 item:1 --increment --weight 3e38", "", "float32"),
        ("add g 1 2", "", "as in 'user:1'"),
        (
            "add g -",
            "user:1 item:2\nuser:1 3\n",
            "line 2: the key '3' has none of the graph's kinds",
        ),
        ("add g user: item:", "", "'user:' has a kind and no id"),
        ("add g 1 item: --kinds user,item", "", "'item:' has a kind and no id"),
        ("add g - --kinds user,item", "1 2\nuser: 3\n", "line 2: the key 'user:' has a kind"),
        ("add-node g user:", "", "has a kind and no id"),
        ("add g 1 2 --kinds user,movie", "", "no kind 'movie'"),
        ("add g - --kinds user,item", "1767000040,3,130\n", "column 1 looks like times"),
        ("add g - --kinds user,item", "3,2026-01-05T10:00,7\n", "column 2 looks like times"),
        ("add g user:1", "", "cannot open 'user:1'"),
        ("remove g user:1 item:typo", "", "no node 'item:typo'"),
        ("remove g user:1 item:1 --weight 2", "", "--decrement"),
        ("erase g user:1 user:typo", "", "no node 'user:typo'"),
        ("erase g", "", "name the nodes"),
        ("hide g --each -", "item:1\n2\n", "none of the graph's kinds"),
        ("purge nowhere", "", "no graph named 'nowhere'"),
    ],
)
def test_a_bad_write_says_why_and_changes_nothing(server, load, command, stdin, message):
    load("1 1 3e38\n", "--kinds", "user,item", "--columns", "1,2,3")
    before = server.json("info", "g")
    result = server.run(*command.split(), stdin=stdin)
    assert result.returncode == 1
    assert message in result.stderr
    assert server.json("info", "g") == before
