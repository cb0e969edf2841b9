"""A private server, and what is pickled."""

import copy
import gc
import pickle
import signal
import stat
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import snapgraph
from harness import Server, eventually

pytestmark = pytest.mark.usefixtures("programs_on_path")
CLUB = nx.karate_club_graph()


def program(code, *arguments, **options):
    command = [sys.executable, "-c", f"import pickle, sys, snapgraph\n{code}", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def socket_of(client):
    return Path(client._transport.address.removeprefix("unix:"))


def test_only_its_user_reaches_it_whatever_the_environment_says(monkeypatch, tmp_path):
    for name, value in {"HTTP": "127.0.0.1:0", "CA_FILE": "none", "TOKENS": "none"}.items():
        monkeypatch.setenv(f"SNAPGRAPH_{name}", value)
    with snapgraph.local(tmp_path / "graphs") as client:
        assert client.load("club", CLUB).embed(0).shape == (512,)
        for path in [socket_of(client), tmp_path / "graphs"]:
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
        listening = subprocess.check_output(["ss", "-Hltunp"], text=True)
        assert f"pid={client._transport._server._process.pid}," not in listening


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM, None])
def test_nothing_is_left_once_the_program_ends(tmp_path, monkeypatch, ending):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    code = "c = snapgraph.local(); print(c._transport.address[5:], flush=True); sys.stdin.read()"
    with program(code, stdin=subprocess.PIPE) as running:
        socket = Path(running.stdout.readline().strip())
        assert socket.is_socket()
        assert list(tmp_path.iterdir())
        if ending:
            running.send_signal(ending)
    eventually(lambda: not socket.exists() and not list(tmp_path.iterdir()))


def test_it_runs_while_anything_refers_to_it():
    club = snapgraph.local().load("club", CLUB)
    socket = socket_of(club)
    gc.collect()
    assert club.info().nodes == 34
    del club
    gc.collect()
    assert not socket.exists()


def test_a_directory_keeps_its_graphs_and_has_one_server(tmp_path):
    with snapgraph.local(tmp_path, threads=1) as first:
        first.load("club", CLUB)
        with snapgraph.local(tmp_path / ".") as second:
            assert socket_of(second) == socket_of(first)
        with pytest.raises(snapgraph.FailedPrecondition, match="other settings"):
            snapgraph.local(tmp_path, threads=2)
        with program("snapgraph.local(sys.argv[1])", tmp_path, stderr=subprocess.PIPE) as other:
            assert "the private server did not start" in other.stderr.read()
        assert first.graph("club").info().edges == 78
    with snapgraph.local(tmp_path) as later:
        assert later.graph("club").info().edges == 78


def test_a_pickled_graph_reopens_its_directory_in_a_later_program(tmp_path):
    with snapgraph.local(tmp_path / "graphs") as client:
        (tmp_path / "club").write_bytes(pickle.dumps(client.load("club", CLUB)))
    with program(
        "print(pickle.load(open(sys.argv[1], 'rb')).info().edges)", tmp_path / "club"
    ) as it:
        assert it.stdout.read() == "78\n"


def test_a_pickle_of_a_temporary_graph_says_that_it_has_gone():
    with snapgraph.local() as client:
        pickled = pickle.dumps(client.load("club", CLUB))
        assert pickle.loads(pickled).info().edges == 78
    club = pickle.loads(pickled)
    with pytest.raises(snapgraph.Unavailable, match="the private server has ended"):
        club.info()


def test_a_temporary_server_never_deletes_what_was_there(tmp_path):
    (tmp_path / "store").mkdir()
    (tmp_path / "store/thesis.tex").write_text("kept")
    with pytest.raises(RuntimeError, match="would delete"):
        Server(tmp_path, "--temporary")
    assert (tmp_path / "store/thesis.tex").read_text() == "kept"


def test_without_the_program_it_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(snapgraph.FailedPrecondition, match="snapgraph-server"):
        snapgraph.local()


def test_a_pickle_has_no_token(tmp_path, monkeypatch):
    token = "secret-0123456789abcdef"
    (tmp_path / "tokens").write_text(f"admin {token}\n")
    with Server(tmp_path, "--tokens", tmp_path / "tokens") as server:
        client = snapgraph.Client(server.address, token=token, timeout=30)
        club = client.load("club", CLUB)
        pickled = pickle.dumps([client, club, club.model("m")])
        assert token.encode() not in pickled
        with pytest.raises(snapgraph.Unauthenticated):
            pickle.loads(pickled)[1].info()
        assert copy.deepcopy(club).info().nodes == 34
        monkeypatch.setenv("SNAPGRAPH_TOKEN", token)
        assert np.array_equal(pickle.loads(pickled)[1].embed(0), club.embed(0))


def test_a_server_that_was_killed_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with snapgraph.local() as client:
        assert list(tmp_path.iterdir())
        client._transport._server._process.kill()
    assert not list(tmp_path.iterdir())
    assert not socket_of(client).exists()
