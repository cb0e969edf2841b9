"""Tokens and TLS."""

import os
import signal
import subprocess

import grpc
import pytest
from google.protobuf import descriptor_pb2

import snapgraph
from harness import BUILD, Server, eventually
from snapgraph._channel import is_loopback
from snapgraph.v1 import snapgraph_pb2 as pb

ROLES = ["read", "write", "admin"]
TOKENS = {role: f"{role}-0123456789abcdef" for role in ROLES}
SERVICE = pb.DESCRIPTOR.services_by_name["Snapgraph"]
REFLECTION = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
WRITES = {"ImportGraph", "CreateGraph", "Write", "StreamWrites", "ConfigureGraph", "Tune"}
WRITES |= {"ImportAttributes"}
WRITES |= {"ImportFeatures", "DropFeatures", "TrainModel", "PublishModel", "DropModel"}
Code = grpc.StatusCode


def write_tokens(path, tokens=TOKENS):
    lines = [f"{role.title()}\t{token}  # a note" for role, token in tokens.items()]
    path.write_bytes("\r\n".join(["# Tokens", "", *lines]).encode("utf-8-sig"))
    return path


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    directory = tmp_path_factory.mktemp("guarded")
    flags = "--tokens", write_tokens(directory / "tokens"), "--health", "127.0.0.1:0"
    with Server(directory, *flags, metrics=True) as running:
        yield running


def outcome(address, path, authorization=None):
    """Of a call with one empty message, whatever the method's shape."""
    metadata = [] if authorization is None else [("authorization", authorization)]
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        call = channel.stream_stream(path)(iter([b""]), metadata=metadata, timeout=30)
        try:
            list(call)
        except grpc.RpcError as error:
            return error.code()
        return call.code()


def least_role(method):
    if method.name in WRITES:
        return "write"
    if method.name == "Evaluate":
        return "read"
    if method.name in {"PurgeGraph", "CopyStore", "ForgetMember"}:
        return "admin"
    repeatable = method.GetOptions().idempotency_level == descriptor_pb2.MethodOptions.IDEMPOTENT
    return (
        "read" if "Backup" not in method.name and (repeatable or "Job" in method.name) else "admin"
    )


@pytest.mark.parametrize("method", SERVICE.methods, ids=lambda method: method.name)
def test_every_method_is_refused_without_a_token_and_with_too_weak_a_one(guarded, method):
    path = f"/{SERVICE.full_name}/{method.name}"
    admin = TOKENS["admin"]
    for wrong in [None, "", "Bearer ", admin, f"Bearer {admin[:-1]}", f"Bearer {admin}x"]:
        assert outcome(guarded.address, path, wrong) == Code.UNAUTHENTICATED
    for rank, role in enumerate(ROLES):
        code = outcome(guarded.address, path, f"bearer {TOKENS[role]}")
        assert (code == Code.PERMISSION_DENIED) == (rank < ROLES.index(least_role(method)))
        assert code not in [Code.UNAUTHENTICATED, Code.UNIMPLEMENTED]
    assert outcome(guarded.health_address, path, f"Bearer {admin}") == Code.PERMISSION_DENIED


def test_a_reader_cannot_cancel_a_training(guarded):
    with (
        snapgraph.Client(guarded.address, token=TOKENS["write"]) as writer,
        snapgraph.Client(guarded.address, token=TOKENS["read"]) as reader,
    ):
        graph = writer.load("trained", [(i, i + 1) for i in range(1000)])
        job = graph.model("m").start_train("verse", samples=10_000_000)
        with pytest.raises(snapgraph.PermissionDenied):
            reader.job(job.id).cancel()
        job.cancel()
        with pytest.raises(snapgraph.Cancelled):
            job.result()


def test_only_health_is_open_and_what_is_unknown_is_refused(guarded):
    for address in [guarded.address, guarded.health_address]:
        assert outcome(address, "/grpc.health.v1.Health/Check") == Code.OK
    assert outcome(guarded.address, REFLECTION) == Code.UNAUTHENTICATED
    assert outcome(guarded.address, REFLECTION, f"Bearer {TOKENS['read']}") == Code.OK
    unknown = f"/{SERVICE.full_name}/Secret"
    assert outcome(guarded.address, unknown) == Code.UNAUTHENTICATED
    assert outcome(guarded.address, unknown, f"Bearer {TOKENS['admin']}") == Code.UNIMPLEMENTED
    assert guarded.metrics()['snapgraph_requests_total{code="UNAUTHENTICATED",method="other"}'] == 2
    assert "0123456789abcdef" not in guarded.scrape() + guarded.log.read_text()
    assert guarded.store.stat().st_mode & 0o007 == 0


def test_both_clients_take_a_token_from_a_file_or_the_environment(guarded, tmp_path, monkeypatch):
    (tmp_path / "token").write_text(TOKENS["write"] + "\r\n", "utf-8-sig")
    assert "SNAPGRAPH_TOKEN" in guarded.run("import", "g", "-", stdin="a b\n").stderr
    with snapgraph.Client(guarded.address) as client, pytest.raises(snapgraph.Unauthenticated):
        client.graphs()
    monkeypatch.setenv("SNAPGRAPH_TOKEN", TOKENS["read"])
    monkeypatch.setenv("SNAPGRAPH_SERVER", guarded.address)
    guarded.json("import", "g", "-", "--token-file", tmp_path / "token", stdin="a b\n")
    guarded.json("add", "g", "b", "c", "--token-file", tmp_path / "token")
    assert len(guarded.json("embed", "g", "--all")) == 3
    assert (
        "needs a token for write, and was given one for read"
        in guarded.run("add", "g", "c", "d").stderr
    )
    with snapgraph.Client(token_file=tmp_path / "token") as client:
        assert client.load("h", [(1, 2)]).add_edges([(2, i) for i in range(10_001)]).revision == 3
    with snapgraph.Client() as client, pytest.raises(snapgraph.PermissionDenied):
        client.load("i", [(1, 2)])


def test_a_token_does_not_leave_the_machine_unencrypted(guarded, monkeypatch):
    # To the clients this is another machine, though it is the test's own server.
    address = guarded.address.replace("127.0.0.1", "0.0.0.0")
    monkeypatch.setenv("SNAPGRAPH_TOKEN", TOKENS["read"])
    assert "unencrypted" in guarded.run("list", "--server", address).stderr
    assert guarded.run("list", "--server", address, "--plaintext").returncode == 0
    with pytest.raises(snapgraph.InvalidArgument, match="unencrypted"):
        snapgraph.Client(address)
    assert is_loopback("ipv6:[::1]:1,[::1]:2")
    assert not is_loopback("ipv4:127.0.0.1:1,192.0.2.1:2")


def test_sighup_swaps_the_tokens_unless_the_file_is_bad(tmp_path):
    def accepts(token):
        return (
            outcome(server.address, f"/{SERVICE.full_name}/ListGraphs", f"Bearer {token}")
            == Code.OK
        )

    def reload(tokens, event):
        write_tokens(tmp_path / "tokens", tokens)
        server.process.send_signal(signal.SIGHUP)
        eventually(lambda: event in server.log.read_text())

    with Server(tmp_path, "--tokens", write_tokens(tmp_path / "tokens")) as server:
        reload({}, "reload_failed")
        assert accepts(TOKENS["read"])
        reload({"read": "n" * 16}, "tokens_reloaded")
        assert (accepts("n" * 16), accepts(TOKENS["read"])) == (True, False)


def failed_start(tmp_path, *flags, **environment):
    command = [BUILD / "bin/snapgraphd", "--data", tmp_path / "store", "--metrics", "off", *flags]
    environment = {**os.environ, "SNAPGRAPH_LISTEN": "127.0.0.1:0", **environment}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert result.returncode != 0
    return result.stderr


def test_off_loopback_it_needs_tokens_or_to_be_told(tmp_path):
    for environment in [{}, {"SNAPGRAPH_ALLOW_ANONYMOUS": "false"}, {"SNAPGRAPH_TOKENS": ""}]:
        assert "--allow-anonymous" in failed_start(tmp_path, "--listen", "0.0.0.0:0", **environment)
    assert list(tmp_path.iterdir()) == []
    # Told so, it gets as far as its store, which here stops it before it listens.
    (tmp_path / "store").touch()
    assert "choose a directory" in failed_start(
        tmp_path, "--listen", "0.0.0.0:0", "--allow-anonymous"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no tokens"),
        ("secret-0123456789abcdef", "line 1: write read, write or admin"),
        ("admin secret", "16 to 1,024"),
        ('admin "secret-0123456789abcdef"', "without quotes"),
        ("read secret-0123456789\nadmin secret-0123456789", "line 2: this token is listed twice"),
    ],
)
def test_a_bad_token_file_stops_the_start_and_is_not_logged(tmp_path, text, message):
    (tmp_path / "tokens").write_text(text)
    log = failed_start(tmp_path, "--tokens", tmp_path / "tokens")
    assert message in log
    assert "secret" not in log


@pytest.mark.parametrize("mutual", [False, True])
def test_tls_admits_just_those_who_should_be(tmp_path, pem, mutual):
    def admits(**options):
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        by_command = server.run("list", *flags).returncode == 0
        with snapgraph.Client(server.address, patience=0, **options) as client:
            try:
                return by_command, client.graphs() == []
            except (snapgraph.Unavailable, snapgraph.Unauthenticated):
                return by_command, False

    def as_(name):
        return {"cert_file": pem / f"{name}.crt", "key_file": pem / f"{name}.key"}

    (tmp_path / "token").write_text(TOKENS["read"])
    token, ca = {"token_file": tmp_path / "token"}, {"ca_file": pem / "ca.crt"}
    flags = [
        "--tls-cert",
        pem / "server.crt",
        "--tls-key",
        pem / "server.key",
        "--health",
        "127.0.0.1:0",
        "--tokens",
        write_tokens(tmp_path / "tokens"),
    ]
    with Server(tmp_path, *flags, *(["--tls-client-ca", pem / "ca.crt"] * mutual)) as server:
        assert admits(**token, **ca, **as_("client")) == (True, True)
        assert (
            admits(**token, **ca) == admits(**token, **ca, **as_("stranger")) == (not mutual,) * 2
        )
        assert admits(**ca, **as_("client")) == (False, False)
        assert admits(**token) == (False, False)
        assert admits(**token, ca_file=pem / "stranger.crt", **as_("client")) == (False, False)
        assert server.json("health", "--server", server.health_address) == [{"ready": True}]
    assert all(line.startswith("time=") for line in server.log.read_text().splitlines())


def test_a_secret_in_place_of_its_path_is_not_logged(tmp_path, pem):
    tls = {"SNAPGRAPH_TLS_CERT": str(pem / "server.crt"), "SNAPGRAPH_TLS_KEY": "secret"}
    for environment in [tls, {"SNAPGRAPH_TOKENS": "admin secret"}]:
        log = failed_start(tmp_path, **environment)
        assert ("path" in log, "secret" in log) == (True, False)


def test_bad_tls_files_are_named(tmp_path, pem):
    certificate = "--tls-cert", pem / "server.crt"
    assert "requires --tls-key" in failed_start(tmp_path, *certificate)
    assert "not the certificate's key" in failed_start(
        tmp_path, *certificate, "--tls-key", pem / "ca.key"
    )
    assert "No such file" in failed_start(tmp_path, *certificate, "--tls-key", pem / "absent")
    assert "requires --tls-cert" in failed_start(
        tmp_path, SNAPGRAPH_TLS_CLIENT_CA=str(pem / "ca.crt")
    )


def test_a_stream_ends_with_its_token_and_others_go_on(tmp_path, monkeypatch):
    def start_adding(role):
        monkeypatch.setenv("SNAPGRAPH_TOKEN", TOKENS[role])
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = subprocess.Popen(server.command("add", "g", "-"), text=True, **pipes)
        print(role, "before", file=command.stdin, flush=True)
        eventually(lambda: server.run("neighbors", "g", role).returncode == 0)
        return command

    with Server(tmp_path, "--tokens", write_tokens(tmp_path / "tokens")) as server:
        monkeypatch.setenv("SNAPGRAPH_TOKEN", TOKENS["write"])
        server.json("create", "g")
        with start_adding("write") as revoked, start_adding("admin") as valid:
            write_tokens(tmp_path / "tokens", {"admin": TOKENS["admin"]})
            server.process.send_signal(signal.SIGHUP)
            eventually(lambda: "tokens_reloaded" in server.log.read_text())
            assert "UNAUTHENTICATED" in revoked.communicate("write after\n")[1]
            valid.communicate("admin after\n")
        assert (valid.returncode, server.json("info", "g")[0]["edges"]) == (0, 3)
