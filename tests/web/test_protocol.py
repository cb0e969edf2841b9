"""HTTP as people send it, and its limits."""

import contextlib
import gzip
import http.client
import json
import re
import signal
import socket
import ssl
import subprocess
from pathlib import Path

import pytest

import connect
from connect import JSON, envelope, open_envelopes, path_of, post, send
from harness import BUILD, ROOT, eventually

RING = "".join(f"n{i} n{(i + 1) % 20_000}\n" for i in range(20_000))
ALL_VECTORS = json.dumps({"graph": "ring"})


@pytest.fixture(scope="module")
def address(server):
    server.json("import", "ring", "-", stdin=RING)
    return server.http_address


def opened(address, text=""):
    host, port = address.split(":")
    connection = socket.create_connection((host, int(port)), timeout=60)
    connection.sendall(text.encode())
    return connection


def head(verb, path, *fields):
    return "\r\n".join([f"{verb} {path} HTTP/1.1", "Host: localhost", *fields, "", ""])


def posted(method, body):
    return (
        head(
            "POST",
            path_of(method),
            "Content-Type: application/json",
            f"Content-Length: {len(body)}",
        )
        + body
    )


def rest_of(connection):
    with connection, connection.makefile("rb") as file:
        return file.read()


def open_calls(server):
    return server.metrics()["snapgraph_calls"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"graph": "ring", "nod": "n1"}', "nod: Cannot find field"),
        ('{"graph": "ring", "node": 1}', "node"),
        ("{'graph': 'ring'}", "line 1, column 2"),
        ('{"graph": "ring"} {}', "end of input"),
        ("[]", "one object"),
        ('{"graph": "ring", "node": "n1", "graph": "other"}', "same key twice"),
        ('{"seeds": ' + "[" * 1_000_000, "32 deep"),
        (b'{"graph": "\xff"}', "UTF-8"),
        ('{"graph": "\\ud800"}', "surrogate"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_json_is_refused_with_its_cause(address, body, cause):
    reply = send(address, "POST", path_of("Embed"), body, JSON)
    assert (reply.status, reply.json()["code"]) == (400, "invalid_argument")
    assert cause in reply.json()["message"]


def test_json_is_taken_as_people_save_and_send_it(address):
    request = '{"graph": "ring", "node": "n1", "pageSize": 5}'
    expected = send(address, "POST", path_of("ListNeighbors"), request, JSON).body
    assert b'"n2"' in expected
    for body, content_type in [
        (request.encode("utf-8-sig"), "application/json"),
        (
            request.replace(" ", "\r\n\t").replace("pageSize", "page_size"),
            "Application/JSON; charset=UTF-8",
        ),
        (iter([request[:9].encode(), request[9:].encode()]), "application/json"),
    ]:
        assert (
            send(
                address, "POST", path_of("ListNeighbors"), body, {"Content-Type": content_type}
            ).body
            == expected
        )
    assert send(address, "POST", path_of("ListGraphs"), None, JSON).json()["graphs"]


def test_what_is_not_a_call_gets_the_status_for_it(address):
    call = path_of("ListGraphs")
    for verb, path, headers, status in [
        ("GET", call, {}, 405),
        ("POST", call + "s", JSON, 404),
        ("POST", call, {}, 415),
        ("POST", call, {"Content-Type": "application/connect+json"}, 415),
        ("POST", path_of("ImportGraph"), JSON, 415),
        ("POST", call, {**JSON, "Content-Encoding": "gzip"}, 501),
        ("POST", call, {**JSON, "Connect-Protocol-Version": "2"}, 400),
        ("POST", call, {**JSON, "Connect-Timeout-Ms": "soon"}, 400),
        ("POST", call, {**JSON, "Cookie": "c" * 33_000}, 431),
        ("POST", call, {**JSON, "Transfer-Encoding": "gzip"}, 400),
        ("POST", call, {**JSON, "Content-Length": str(65 << 20)}, 429),
        ("POST", call, {**JSON, "Transfer-Encoding": "gzip, chunked"}, 400),
        ("PUT", "/graphs/g", {"Content-Range": "bytes 2-3/4"}, 400),
        ("POST", "/graphs/g", {}, 405),
        ("PUT", "/graphs/g/other", {}, 404),
        ("GET", "/../etc/passwd", {}, 404),
        ("GET", "/metrics", {}, 404),
    ]:
        reply = send(address, verb, path, "{}", headers)
        assert (reply.status, set(reply.json())) == (status, {"code", "message"}), (
            verb,
            path,
            headers,
        )


@pytest.mark.parametrize(
    "body", [b"", b"\0\0", envelope(b"{}")[:-1], envelope(b"{}", 1), envelope(b"{}") * 2]
)
def test_a_stream_takes_one_whole_envelope(address, body):
    reply = send(
        address, "POST", path_of("EmbedAll"), body, {"Content-Type": "application/connect+json"}
    )
    messages, end = open_envelopes(reply.body)
    assert (messages, end["error"]["code"]) == ([], "invalid_argument")


def test_a_connection_outlasts_refusals_and_takes_calls_back_to_back(address):
    calls = [
        head("POST", path_of("GetGraph"), "Content-Length: 2") + "{}",
        posted("GetGraph", "{}"),
        posted("GetGraph", '{"graph": "ring"}'),
        head("HEAD", "/"),
        head("GET", "/health", "Connection: close"),
    ]
    answers = rest_of(opened(address, "".join(calls))).split(b"HTTP/1.1 ")[1:]
    assert [int(answer[:3]) for answer in answers] == [415, 404, 200, 200, 200]
    assert answers[3].endswith(b"\r\n\r\n")


def test_a_stream_of_replies_is_json_lines_also_through_an_old_proxy(address):
    request = json.dumps({"graph": "ring", "options": {"dim": 32}})
    lines = send(address, "POST", path_of("EmbedAll"), request, JSON).body
    assert lines.count(b"\n") > 1
    assert sum(len(json.loads(line)["embeddings"]) for line in lines.splitlines()) == 20_000
    old = rest_of(opened(address, posted("EmbedAll", request).replace("HTTP/1.1", "HTTP/1.0")))
    assert old.split(b"\r\n\r\n", 1)[1] == lines


def test_lines_that_fail_halfway_say_why_and_are_cut_off(start, tmp_path):
    tokens = tmp_path / "tokens"
    tokens.write_text("admin old-0123456789abcdef\n")
    server = start("--tokens", tokens)
    bearer = {"Authorization": "Bearer old-0123456789abcdef"}
    assert send(server.http_address, "PUT", "/graphs/ring", RING, bearer).status == 200
    connection = http.client.HTTPConnection(server.http_address)
    connection.request(
        "POST",
        path_of("EmbedAll"),
        json.dumps({"graph": "ring", "options": {"dim": 8192}}),
        {**JSON, **bearer},
    )
    response = connection.getresponse()
    tokens.write_text("admin new-0123456789abcdef\n")
    server.process.send_signal(signal.SIGHUP)
    with pytest.raises(http.client.IncompleteRead) as cut:
        response.read()
    assert json.loads(cut.value.partial.splitlines()[-1])["error"]["code"] == "unauthenticated"


def test_a_deadline_or_a_closed_connection_stops_the_work(server, address):
    endless = {"graph": "ring", "options": {"probes": 4096, "steps": 128}}
    late = post(address, "DescribeGraph", endless, Connect_Timeout_Ms="50")
    assert (late.status, late.json()["code"]) == (504, "deadline_exceeded")
    with opened(address, posted("DescribeGraph", json.dumps(endless))):
        eventually(lambda: open_calls(server) == 1)
    cancelled = 'snapgraph_requests_total{code="CANCELLED",method="DescribeGraph"}'
    eventually(lambda: server.metrics().get(cancelled) == 1)


@pytest.mark.parametrize(
    ("query", "flags"),
    [
        ("kinds=customer,product&unweighted", "--kinds customer,product --unweighted"),
        (
            "kinds=a%2Cb&columns=2,3,4&duplicates=sum&time=none&directed=true&scale=1e3",
            "--kinds a,b --columns 2,3,4 --duplicates sum --time none --directed --scale 1000",
        ),
        (
            "kinds=none&skip=1&no-header&columns=2,3&skip_bad_rows&",
            "--kinds none --skip 1 --no-header --columns 2,3 --skip-bad-rows",
        ),
    ],
)
def test_an_upload_gives_what_the_command_line_does(server, address, query, flags):
    path = ROOT / "examples/purchases.csv"
    server.json("import", "by-command", path, "--replace", *flags.split())
    for body in [path.read_bytes(), iter([gzip.compress(path.read_bytes())])]:
        assert send(address, "PUT", f"/graphs/uploaded?replace&{query}", body).status == 200
        assert (
            server.run("export", "uploaded", "-").stdout
            == server.run("export", "by-command", "-").stdout
            != ""
        )


def test_an_upload_takes_events_and_types(address):
    log = "user,item,time,type\n1,a,1600000000,view\n1,b,1600000001,buy\n"
    graph = send(
        address, "PUT", "/graphs/log?kinds=user,item&event=type&event-weights=view=1,buy=5", log
    ).json()["graph"]
    assert graph["eventTypes"] == [{"name": "buy", "weight": 5}, {"name": "view", "weight": 1}]
    reply = send(
        address,
        "PUT",
        "/graphs/log/attributes?kind=item&tags=size&tag-separator=|",
        "id,size\na,1|2\n",
    )
    tried = send(
        address, "PUT", "/graphs/log/attributes?kind=item&dry-run", "id,n\na,1\nz,2\n"
    ).json()
    assert (tried["nodes"], tried["nodesAdded"], "revision" in tried) == ("2", "1", False)
    assert post(address, "GetGraph", {"graph": "log"}).json()["nodes"] == "3"
    assert reply.json()["fields"] == [{"name": "size", "type": "FIELD_TYPE_TAGS", "nodes": "1"}]


@pytest.mark.parametrize(
    "query",
    [
        "kind=a",
        "skip=x",
        "skip=010",
        "skip=1+2",
        "directed=maybe",
        "duplicates=all",
        "time=%zz",
        "time=%ff",
        "event-weights=a=b",
    ],
)
def test_a_bad_option_is_refused(address, query):
    reply = send(address, "PUT", f"/graphs/refused?{query}", "a b\n")
    assert (reply.status, reply.json()["code"]) == (400, "invalid_argument")


def test_an_upload_that_is_cut_off_changes_nothing(server, address):
    for framing, body in [
        ("Content-Length: 9", "a b\n"),
        ("Transfer-Encoding: chunked", "4\r\na b\n\r\n"),
    ]:
        connection = opened(address, head("PUT", "/graphs/cut", framing) + body)
        connection.shutdown(socket.SHUT_WR)
        assert b"cut off" in rest_of(connection)
    assert post(address, "GetGraph", {"graph": "cut"}).status == 404


def test_a_refusal_reaches_a_client_that_is_still_sending_or_waits_to_send(address):
    assert send(address, "PUT", "/graphs/ring", b"a b\n" * 10_000_000).status == 409
    waiting = ["Content-Length: 4", "Expect: 100-continue"]
    with opened(address, head("PUT", "/graphs/ring", *waiting)) as connection:
        assert connection.recv(12) == b"HTTP/1.1 409"
    with opened(address, head("PUT", "/graphs/waits", *waiting)) as connection:
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"


def test_a_foreign_page_cannot_call(start):
    server = start("--http-hosts", "graphs.example", "--http-origins", "https://shop.example")
    address = server.http_address

    def status(**headers):
        return post(address, "ListGraphs", {}, **headers).status

    for host in [
        "evil.example",
        "localhost.evil.example",
        "127.0.0.1.evil.example:80",
        "evil.example,localhost",
        "10.0.0.1",
        "",
    ]:
        assert status(Host=host) == status(Host=host, Origin=f"http://{host}") == 403
        assert send(address, "GET", "/", None, {"Host": host}).status == 403
    for origin in [
        "https://evil.example",
        "null",
        "http://127.0.0.1:1",
        "http://shop.example",
        "https://shop.example.evil.example",
    ]:
        assert status(Origin=origin) == 403
        for verb in ["OPTIONS", "PUT"]:
            reply = send(address, verb, "/graphs/g", "a b", {"Origin": origin})
            assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (403, None)
    for form in [
        "text/plain",
        "application/x-www-form-urlencoded",
        "multipart/form-data; boundary=x",
    ]:
        assert status(Content_Type=form) == 415
    assert (
        send(address, "PUT", "/graphs/g", "a b", {"Content-Type": "multipart/form-data"}).status
        == 415
    )
    assert server.json("list") == []

    for host in ["localhost:1", "[::1]:8080", "Graphs.Example"]:
        assert status(Host=host) == status(Host=host, Origin=f"https://{host}") == 200
    asked = {"Origin": "https://shop.example", "Access-Control-Request-Headers": "authorization"}
    allowed = send(address, "OPTIONS", path_of("ListGraphs"), None, asked).headers
    assert (
        allowed["Access-Control-Allow-Origin"],
        allowed["Access-Control-Allow-Headers"],
    ) == tuple(asked.values())
    assert send(address, "GET", "/health", None, {"Host": "10.0.0.1"}).status == 200


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        ("--http 0.0.0.0:0", "--tokens"),
        ("--http 8080", "HOST:PORT"),
        ("--http-origins *", "https://shop.example"),
        ("--http-origins https://a.example/", "no path"),
        ("--http-hosts a.example:80", "without a port"),
    ],
)
def test_an_unsafe_or_mistaken_flag_stops_the_start(tmp_path, flags, remedy):
    command = [BUILD / "bin/snapgraphd", "--data", tmp_path, *flags.split()]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, remedy in result.stderr) == (1, True)


def test_slow_clients_are_dropped_and_hold_nothing_afterwards(start):
    server = start("--idle-seconds", 1)
    address = server.http_address
    server.json("import", "ring", "-", stdin=RING)
    silent = opened(address)
    slow_header = opened(address, "GET / HTTP/1.1\r\n")
    slow_body = opened(address, posted("GetGraph", "{ }")[:-1])
    slow_upload = opened(address, head("PUT", "/graphs/slow", "Content-Length: 9") + "a b\n")
    idle = opened(address, head("GET", "/health"))
    streamed = "Content-Type: application/connect+json", "Content-Length: 9"
    slow_batch = opened(address, head("POST", path_of("StreamWrites"), *streamed) + "\0\0\0\0\4{")
    slow_scrape = opened(server.metrics_address, "GET /met")
    with opened(address, posted("EmbedAll", ALL_VECTORS)):
        assert b"--idle-seconds" in rest_of(slow_upload)
        assert rest_of(idle).endswith(b"ready\n")
        assert rest_of(silent) == b""
        assert rest_of(slow_header).startswith(b"HTTP/1.1 408")
        assert rest_of(slow_scrape).startswith(b"HTTP/1.1 408")
        assert b"too slowly" in rest_of(slow_body)
        assert b"too slowly" in rest_of(slow_batch)
        eventually(lambda: open_calls(server) == 0)


def test_large_json_is_counted_before_it_is_converted_and_stops_at_its_deadline(start, address):
    server = start("--memory-mb", 256)
    numbers = '{"first": {"values": [' + "0," * 4_000_000 + "0]}}"
    assert (
        send(server.http_address, "POST", path_of("CompareSignatures"), numbers, JSON).status == 429
    )
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    assert int(re.search(r"VmHWM:\s+(\d+)", status)[1]) < 128 * 1024
    mistakes = '{"mutations": [' + "1," * 4_000_000 + "1]}"
    assert (
        send(
            address, "POST", path_of("Write"), mistakes, {**JSON, "Connect-Timeout-Ms": "200"}
        ).status
        == 504
    )


def test_connections_are_limited_together_with_grpcs(start):
    server = start("--max-connections", 8)
    with contextlib.ExitStack() as held:
        for _ in range(7):
            connection = held.enter_context(opened(server.http_address, head("GET", "/health")))
            assert connection.recv(12) == b"HTTP/1.1 200"
        assert rest_of(opened(server.http_address)) == b""
        assert server.run("list", "--timeout", 1).returncode != 0
    eventually(lambda: server.run("list").returncode == 0)


def test_a_stop_lets_a_call_finish_and_ends_the_rest(start):
    server = start("--grace-seconds", 2)
    address = server.http_address
    server.json("import", "ring", "-", stdin=RING)
    idle = opened(address, head("GET", "/health"))
    finishing = opened(address, head("PUT", "/graphs/late", "Content-Length: 4") + "a")
    stalled = opened(address, head("PUT", "/graphs/never", "Content-Length: 4"))
    with opened(address, posted("EmbedAll", ALL_VECTORS)):
        eventually(lambda: open_calls(server) == 3)
        server.process.terminate()
        assert rest_of(idle).endswith(b"ready\n")
        finishing.sendall(b" b\n")
        assert rest_of(finishing).startswith(b"HTTP/1.1 200")
        assert rest_of(stalled).startswith(b"HTTP/1.1 503")
        assert server.process.wait(30) == 0


def test_tls_admits_just_those_who_should_be(start, pem):
    server = start(
        "--tls-cert",
        pem / "server.crt",
        "--tls-key",
        pem / "server.key",
        "--tls-client-ca",
        pem / "ca.crt",
    )

    def status(name):
        context = ssl.create_default_context(cafile=pem / "ca.crt")
        if name:
            context.load_cert_chain(pem / f"{name}.crt", pem / f"{name}.key")
        connection = http.client.HTTPSConnection(server.http_address, context=context)
        with contextlib.closing(connection), contextlib.suppress(OSError):
            connection.request("PUT", "/graphs/ring?replace", RING * 5)
            return connection.getresponse().status
        return None

    assert [status(name) for name in ["client", "stranger", None]] == [200, None, None]
    with pytest.raises((OSError, http.client.HTTPException)):
        connect.send(server.http_address, "GET", "/health")
