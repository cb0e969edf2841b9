"""The clients' connections: frozen servers, long calls and the system's CAs."""

import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

import snapgraph
from harness import Server, eventually

DEADLINE = 120  # A call that hangs ends with DEADLINE_EXCEEDED, which no test here accepts.
FOUR_PINGS = 45  # Seconds. By default, a gRPC server hangs up on the fourth.


def test_calls_outlast_a_silent_server_but_not_a_frozen_one(tmp_path):
    """One test, so that its cases wait together."""

    def connect(address):
        client = stack.enter_context(snapgraph.Client(address, timeout=DEADLINE))
        return client.graph("g")

    def start_adding(server):
        command = server.command("add", "g", "-", "--no-header", "--timeout", DEADLINE)
        process = stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        )
        print("a c", file=process.stdin, flush=True)
        eventually(lambda: server.json("info", "g")[0]["nodes"] == 3)
        return process

    class SlowFile:
        def read(self, size):
            if pieces == [b"a b\n"]:
                time.sleep(FOUR_PINGS)
            return pieces.pop() if pieces else b""

    pieces = [b"a b\n", b"b c\n"]
    with ExitStack() as stack:
        healthy, frozen = (stack.enter_context(Server(tmp_path / name)) for name in "ab")
        for server in [healthy, frozen]:
            server.json("import", "g", "-", stdin="a b\n")
        healthy.json("add-node", "g", "b")  # Its revision tells the two apart.
        long_add, doomed_add = start_adding(healthy), start_adding(frozen)
        both = f"ipv4:{frozen.address},{healthy.address}"
        either, alone = connect(both), connect(frozen.address)
        eventually(lambda: either.info().revision != either.info().revision)
        alone.info()

        pool = stack.enter_context(ThreadPoolExecutor(4))
        frozen.process.send_signal(signal.SIGSTOP)
        stack.callback(frozen.process.send_signal, signal.SIGCONT)
        os.waitid(os.P_PID, frozen.process.pid, os.WSTOPPED)  # Its threads stop one by one.
        client = stack.enter_context(snapgraph.Client(healthy.address))
        long_load = pool.submit(client.load, "slow", SlowFile())
        doomed_call = pool.submit(alone.info)
        add_error = pool.submit(doomed_add.communicate, "a d\n")

        info = healthy.json("info", "g")
        assert [either.info().revision for _ in range(4)] == [info[0]["revision"]] * 4
        assert healthy.json("info", "g", "--server", both, "--timeout", DEADLINE) == info
        assert isinstance(doomed_call.exception(), snapgraph.Unavailable)
        assert "UNAVAILABLE" in add_error.result()[1]
        assert long_load.result().info().edges == 2
        error = long_add.communicate("a d\n")[1]
        assert long_add.returncode == 0, error


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH"])
def test_both_clients_trust_the_cas_that_the_environment_names(tmp_path, monkeypatch, variable):
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=server"
        " -keyout key -out crt -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    with Server(tmp_path, "--tls-cert", tmp_path / "crt", "--tls-key", tmp_path / "key") as server:
        with (
            snapgraph.Client(server.address, tls=True, patience=0) as client,
            pytest.raises(snapgraph.Unavailable),
        ):
            client.graphs()
        assert "UNAVAILABLE" in server.run("list", "--tls").stderr
        monkeypatch.setenv(variable, str(tmp_path / "crt"))
        with snapgraph.Client(server.address, tls=True) as client:
            assert client.graphs() == []
        assert server.json("list", "--tls") == []
