"""Backups, damage and replicas."""

import itertools
import os
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import snapgraph
from harness import Server
from store_files import contents, flip, headers, restore

EDGES = list(nx.gnm_random_graph(2000, 20_000, seed=1).edges)


def flip_at(path, place):
    flip(path, int(place * path.stat().st_size))


@pytest.fixture
def primary(tmp_path):
    with (
        Server(tmp_path / "primary", "--backups", tmp_path / "backups", metrics=True) as server,
        snapgraph.Client(server.address) as server.client,
    ):
        server.client.load("g", EDGES)
        yield server


def test_a_backup_under_writes_and_imports_restores_to_one_revision(primary, tmp_path):
    client, done = primary.client, threading.Event()

    def answer(graph):
        vectors = graph.embeddings([0, 1], dim=64)
        return vectors.revision, vectors.vectors.tobytes()

    def change(name, step):
        """Returns the graph's answer at each revision."""
        answers = dict([answer(client.graph(name))])
        for i in itertools.takewhile(lambda _: not done.is_set(), itertools.count()):
            step(i)
            answers.update([answer(client.graph(name))])
        return answers

    client.load("h", [(0, 1)])
    steps = {
        "g": lambda i: client.graph("g").add_edges([(0, f"new{i}"), (1, f"new{i}")]),
        "h": lambda i: client.load("h", [(0, 1, i + 1), (1, 2)], replace=True),
    }
    with ThreadPoolExecutor() as pool:
        changing = {name: pool.submit(change, name, step) for name, step in steps.items()}
        try:
            backups = [client.backup() for _ in range(10)]
        finally:
            done.set()
    assert backups[0].revisions["g"] < backups[-1].revisions["g"]
    for backup in backups:
        assert restore(tmp_path / "backups", tmp_path / str(backup.id), backup.id).returncode == 0
        with (
            Server(tmp_path / str(backup.id)) as copy,
            snapgraph.Client(copy.address) as restored,
        ):
            for name, revision in backup.revisions.items():
                assert answer(restored.graph(name)) == (revision, changing[name].result()[revision])
            assert restored.graph("g").add_nodes("later").nodes_added == 1


def test_models_and_features_are_in_a_backup_and_a_replica_serves_them(primary, tmp_path):
    graph = primary.client.graph("g")
    graph.set_features({node: {node % 7: 1} for node in range(2000)})
    info = graph.model("m").train("dmon", dim=8, epochs=2)
    vectors = graph.embed(range(2000), model="m")
    primary.client.backup()
    assert restore(tmp_path / "backups", tmp_path / "copy").returncode == 0
    with Server(tmp_path / "copy", "--read-only") as copy, snapgraph.Client(copy.address) as client:
        assert client.graph("g").models() == [info]
        np.testing.assert_array_equal(client.graph("g").embed(range(2000), model="m"), vectors)
        with pytest.raises(snapgraph.FailedPrecondition, match="read-only"):
            client.graph("g").model("m").start_train("frede")
    with Server(tmp_path / "copy") as copy, snapgraph.Client(copy.address) as client:
        client.graph("g").model("again").train("dmon", dim=8, epochs=2)
        np.testing.assert_array_equal(client.graph("g").embed(range(2000), model="again"), vectors)


def test_listing_keeping_and_deleting(server, primary, tmp_path):
    assert "--backups" in server.run("backup").stderr
    assert "no backup" in primary.run("verify-backup").stderr
    assert [primary.json("backup", "--keep", 2)[0]["revisions"] for _ in range(3)] == [{"g": 1}] * 3
    assert [each["backup"] for each in primary.json("backups")] == [3, 2]
    primary.json("delete-backup", 3)
    (left,) = primary.client.backups()
    assert primary.client.verify_backup().id == left.id == 2
    assert primary.metrics()["snapgraph_last_backup_timestamp_seconds"] == left.taken.timestamp()
    with pytest.raises(snapgraph.NotFound):
        primary.client.delete_backup(2 + 2**32)
    before = contents(primary.store)
    assert "it holds a store" in restore(tmp_path / "backups", tmp_path / "primary").stderr
    assert contents(primary.store) == before


@pytest.mark.parametrize("backups", ["b", "./b/", "../home/b"])
def test_the_directory_may_be_relative(tmp_path, monkeypatch, backups):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    with Server(Path("first"), "--backups", backups) as server:
        server.json("create", "g")
        assert server.json("backup")[0]["revisions"] == {"g": 1}
    assert restore(backups, Path("second")).returncode == 0
    with Server(Path("second")) as server:
        assert server.json("info", "g")[0]["revision"] == 1


@pytest.mark.parametrize("pattern", ["shared_checksum/*.sst", "private/1/MANIFEST*", "meta/1"])
@pytest.mark.parametrize(
    "harm", [lambda path: flip_at(path, 0.5), lambda path: os.truncate(path, 20)]
)
def test_a_damaged_backup_is_reported_and_not_restored(primary, tmp_path, pattern, harm):
    primary.client.backup()
    harm(max((tmp_path / "backups/snapgraph").glob(pattern), key=lambda path: path.stat().st_size))
    with pytest.raises(snapgraph.DataLoss):
        primary.client.verify_backup(1)
    assert "DATA_LOSS" in restore(tmp_path / "backups", tmp_path / "copy").stderr
    assert not (tmp_path / "copy/store/rocksdb").exists()
    primary.client.delete_backup(1)
    assert primary.client.backup().revisions == {"g": 1}


def test_a_damaged_store_does_not_push_out_a_sound_backup(primary):
    primary.client.backup()
    backed_up = set(primary.store.rglob("*.sst"))
    primary.client.load("h", EDGES)
    # The newest file may be a small one that is still being written.
    added = set(primary.store.rglob("*.sst")) - backed_up
    flip_at(max(added, key=lambda path: path.stat().st_size), 0.3)
    with pytest.raises(snapgraph.DataLoss):
        primary.client.backup(keep=1)
    assert [
        primary.client.verify_backup(each.id).revisions for each in primary.client.backups()
    ] == [{"g": 1}]


def test_a_backup_is_whole_though_the_stores_log_is_not(primary):
    primary.client.graph("g").add_nodes("late")
    for log in primary.store.rglob("*.log"):
        os.truncate(log, 0)
    assert primary.client.backup().revisions == {"g": 2}


def test_backups_take_nothing_that_is_not_theirs_to_take(primary, tmp_path):
    own = tmp_path / "backups/shared/report.txt"
    own.parent.mkdir()
    own.touch()
    primary.client.backup()
    with Server(tmp_path / "empty", "--backups", tmp_path / "backups") as newcomer:
        assert "another store's backups" in newcomer.run("backup", "--keep", 1).stderr

    primary.client.load("g", [(0, 1)], replace=True).purge()
    table = max((tmp_path / "backups").rglob("*.sst"), key=lambda path: path.stat().st_size)
    table.rename(tmp_path / "away")
    assert (
        "backup 2 was made, but no backup was deleted" in primary.run("backup", "--keep", 9).stderr
    )
    assert "backup 1 is damaged" in primary.run("delete-backup", 2).stderr
    (tmp_path / "away").rename(table)
    assert restore(tmp_path / "backups", tmp_path / "copy", 1).returncode == 0
    with Server(tmp_path / "copy", "--backups", tmp_path / "backups") as heir:
        assert heir.json("backup", "--keep", 1)[0]["revisions"] == {"g": 1}
    assert own.exists()


@pytest.mark.parametrize("first", ["primary", "copy"])
def test_of_a_store_and_its_restored_copy_only_the_first_adds_backups(primary, tmp_path, first):
    primary.client.backup()
    assert restore(tmp_path / "backups", tmp_path / "copy").returncode == 0
    with Server(tmp_path / "copy", "--backups", tmp_path / "backups") as copy:
        keeper, other = (primary, copy) if first == "primary" else (copy, primary)
        keeper.json("backup")
        assert "backup 2 is of another copy" in other.run("backup", "--keep", 1).stderr
        keeper.json("backup")
        assert [each["backup"] for each in other.json("backups")] == [3, 2, 1]
        for number in (2, 3):
            other.json("delete-backup", number)
        assert other.json("backup")[0]["backup"] == 4


def test_each_restored_store_carries_on_the_backups_of_the_one_before(primary, tmp_path):
    primary.client.backup()
    for number, source in [(2, 1), (3, 2), (4, 1)]:
        assert restore(tmp_path / "backups", tmp_path / str(number), source).returncode == 0
        with Server(tmp_path / str(number), "--backups", tmp_path / "backups") as heir:
            assert heir.json("backup")[0]["backup"] == number


def cut_logs(folder):
    for log in folder.glob("*.log"):
        os.truncate(log, max(log.stat().st_size - 1, 0))


@pytest.mark.parametrize("harm", [cut_logs, lambda folder: (folder / "CURRENT").unlink()])
def test_a_store_that_lost_a_part_since_its_stop_is_left_as_it_is(primary, harm):
    primary.client.graph("g").add_nodes("late")
    primary.client.close()
    primary.stop()
    harm(primary.store / "rocksdb")
    before = contents(primary.store)
    with pytest.raises(RuntimeError, match="DATA_LOSS"):
        Server(primary.store.parent)
    assert contents(primary.store) == before


def test_a_node_that_was_purged_is_in_no_later_backup(primary, tmp_path):
    def holds_the_key(backup):
        restore(tmp_path / "backups", tmp_path / str(backup), backup)
        files = contents(tmp_path / str(backup))
        tables = (
            subprocess.check_output(["sst_dump", f"--file={path}", "--command=scan"])
            for path in files
            if path.suffix == ".sst"
        )
        return any(b"forget-me" in data for data in [*files.values(), *tables])

    graph = primary.client.graph("g")
    graph.add_edges([("forget-me", 1)])
    primary.client.backup()
    graph.remove_nodes("forget-me")
    before = primary.client.backup().id
    graph.purge()
    assert (holds_the_key(before), holds_the_key(primary.client.backup().id)) == (True, False)


def test_no_backup_number_is_used_twice(primary, tmp_path):
    client = primary.client
    assert [client.backup().id for _ in range(3)] == [1, 2, 3]
    client.delete_backup(3)
    client.delete_backup(2)
    assert client.backup().id == 4
    assert [each.id for each in client.backups()] == [4, 1]
    client.delete_backup(4)
    assert restore(tmp_path / "backups", tmp_path / "heir").returncode == 0
    client.delete_backup(1)
    with Server(tmp_path / "heir", "--backups", tmp_path / "backups") as heir:
        assert heir.json("backup", "--keep", 1)[0]["backup"] == 5
        assert [each["backup"] for each in heir.json("backups")] == [5]


def test_no_revision_is_used_twice_after_restores(primary, tmp_path):
    def change(client):
        graph = client.graph("g")
        revisions = [graph.add_nodes(node).revision for node in "ab"]
        revisions.append(client.load("g", [(0, 1)], replace=True).info().revision)
        graph.drop()
        return [*revisions, client.create("g").info().revision], client.create("h").info().revision

    primary.client.backup()
    history = [change(primary.client)]
    for name in ["first", "second"]:
        assert restore(tmp_path / "backups", tmp_path / name, 1).returncode == 0
        with Server(tmp_path / name) as server:
            assert server.json("info", "g")[0]["revision"] == 1
        with Server(tmp_path / name) as server, snapgraph.Client(server.address) as client:
            history.append(change(client))
    for revisions in [[each for g, _ in history for each in g], [h for _, h in history]]:
        assert revisions == sorted(set(revisions))
        assert revisions[-1] < 2**53


@pytest.mark.parametrize("newest", range(4), ids=["model", "rows", "index", "nodes"])
def test_a_backup_of_a_store_that_has_lost_a_table_is_not_sound(primary, tmp_path, newest):
    ring = [(f"n{i}", f"n{(i + 1) % 9000}") for i in range(9000)]  # Enough for files of its own.
    primary.client.load("g", ring, replace=True).model("m").train("verse", dim=8, samples=1)
    table = sorted(primary.store.rglob("*.sst"))[-1 - newest]
    primary.client.backup()
    primary.client.close()
    primary.stop()
    remove = ["unsafe_remove_sst_file", str(int(table.stem))]
    subprocess.run(["ldb", f"--db={table.parent}", *remove], check=True)
    with Server(tmp_path / "primary", "--backups", tmp_path / "backups") as server:
        assert re.search("DATA_LOSS.*graph 'g'", server.run("backup", "--keep", 1).stderr)
        assert server.json("verify-backup")[0]["backup"] == 1


def test_a_store_whose_manifest_lost_its_end_while_it_ran_pushes_out_no_backup(primary):
    primary.client.backup()
    (manifest,) = primary.store.rglob("MANIFEST*")
    os.truncate(manifest, headers(manifest)[-1])
    with pytest.raises(snapgraph.DataLoss):
        primary.client.backup(keep=1)
    assert primary.client.verify_backup().id == 1


@pytest.mark.parametrize("lock_file", [True, False])
def test_a_directory_has_one_writer_or_any_number_of_replicas(primary, tmp_path, lock_file):
    def refusal(*flags):
        before = contents(primary.store)
        with pytest.raises(RuntimeError, match="FAILED_PRECONDITION") as error:
            Server(tmp_path / "primary", *flags).stop()
        assert contents(primary.store) == before
        return str(error.value)

    if not lock_file:
        (primary.store / "rocksdb/LOCK").unlink()
    assert "a server is writing to it" in refusal("--read-only")
    assert "no other server" in refusal()
    primary.client.close()
    primary.stop()
    with Server(tmp_path / "primary", "--read-only") as first:
        with Server(tmp_path / "primary", "--read-only") as second:
            assert first.json("list") == second.json("list")
        assert "--read-only" in refusal()
    Server(tmp_path / "primary").stop()


def test_replicas_answer_alike_change_nothing_and_outlive_each_other(primary, tmp_path):
    graph = primary.client.graph("g")
    graph.add_edges([(0, "late")])
    primary.client.backup()
    with ExitStack() as stack:
        replicas = []
        for name in "ab":
            restore(tmp_path / "backups", tmp_path / name)
            before = contents(tmp_path / name / "store")
            replicas.append(
                stack.enter_context(Server(tmp_path / name, "--read-only", metrics=True))
            )
        for command in ["embed g 0 late", "recommend g 0", "neighbors g 0", "list"]:
            assert (
                replicas[0].json(*command.split())
                == replicas[1].json(*command.split())
                == primary.json(*command.split())
            )
        for command in ["add g 1 2", "drop g", "create h", "purge g", "describe g --detach"]:
            assert "read-only replica" in replicas[1].run(*command.split()).stderr

        both = "ipv4:" + ",".join(replica.address for replica in replicas)
        client = stack.enter_context(snapgraph.Client(both, progress=True))
        np.testing.assert_array_equal(
            client.graph("g").describe(method="slaq").values, graph.describe(method="slaq").values
        )
        expected = graph.embed("late")
        for i in range(200):
            if i == 100:
                served = 'snapgraph_requests_total{code="OK",method="BatchEmbed"}'
                assert all(replica.metrics()[served] > 25 for replica in replicas)
                threading.Timer(0.005, replicas[0].process.kill).start()
            np.testing.assert_array_equal(client.graph("g").embed("late"), expected)
        replicas[0].process.wait()
        assert primary.json("embed", "g", 0, "--server", both) == primary.json("embed", "g", 0)
    assert contents(tmp_path / "b/store") == before
    with suppress(RuntimeError):
        Server(tmp_path / "empty", "--read-only").stop()
    assert "restore a backup into it first" in (tmp_path / "empty/server.log").read_text()
