"""Damage is never hidden, and what a crash leaves is never taken for damage."""

import itertools
import re
import shutil
import subprocess

import pytest
from damage_sweep import Sweep

import snapgraph
from harness import Server
from store_files import HEADER, contents, flip, headers, kill, zero


def test_the_sweep_of_every_record_header_and_every_file(tmp_path):
    sweep = Sweep(tmp_path)
    counts = sweep.run_all(list(itertools.islice(sweep.cases(), sweep.essential)), jobs=2)
    assert counts.keys() == {"refused", "data loss", "right"}


@pytest.fixture
def killed(tmp_path):
    """A store's folder after kill -9. The graph g has the nodes 0 to 9, from a write each."""
    server = Server(tmp_path)
    with snapgraph.Client(server.address) as client:
        graph = client.create("g")
        for node in range(9):
            graph.add_nodes(node)
        shutil.copy(server.store / "rocksdb/SYNCED", tmp_path / "SYNCED before the last")
        graph.add_nodes(9)
    kill(server)
    return server.store / "rocksdb"


def nodes_at_start(folder, *flags):
    with Server(folder.parent.parent, *flags) as server:
        return server.json("info", "g")[0]["nodes"]


def refusal(folder, *flags):
    before = contents(folder)
    with pytest.raises(RuntimeError, match='start_failed code="DATA_LOSS"') as error:
        nodes_at_start(folder, *flags)
    assert contents(folder) == before
    return str(error.value)


@pytest.mark.parametrize("pattern", ["*.log", "MANIFEST*"])
@pytest.mark.parametrize("written", [0, HEADER, 100])
@pytest.mark.parametrize("recorded", [True, False])
def test_a_last_write_that_a_power_cut_left_zero_filled_is_dropped(
    killed, pattern, written, recorded
):
    path = max(killed.glob(pattern))
    record = b"\x01\x02\x03\x04" + (300).to_bytes(2, "little") + b"\x01" + b"x" * 300
    with path.open("ab") as file:
        file.write(record[:written].ljust(len(record), b"\0"))
    if not recorded:
        (killed / "SYNCED").unlink()
    assert nodes_at_start(killed, "--read-only") == nodes_at_start(killed) == 10
    assert nodes_at_start(killed) == 10


def test_the_same_zeros_in_an_acknowledged_write_are_damage(killed, tmp_path):
    log = max(killed.glob("*.log"))
    zero(log, headers(log)[-1] + HEADER, 1000)
    assert log.name in refusal(killed)
    assert log.name in refusal(killed, "--read-only")
    shutil.copy(tmp_path / "SYNCED before the last", killed / "SYNCED")
    assert nodes_at_start(killed) == 9


def test_a_record_of_lengths_that_a_power_cut_left_behind_loses_nothing(killed, tmp_path):
    shutil.copy(tmp_path / "SYNCED before the last", killed / "SYNCED")
    assert nodes_at_start(killed) == 10


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: flip(path, 70)])
def test_a_lost_record_of_lengths_is_reported_and_made_again(killed, tmp_path, harm):
    harm(killed / "SYNCED")
    for reported in [True, False]:
        assert nodes_at_start(killed) == 10
        assert ("synced_lengths_unknown" in (tmp_path / "server.log").read_text()) == reported


def test_a_lost_log_is_noticed_without_that_record(killed):
    for path in [killed / "SYNCED", *killed.glob("*.log")]:
        path.unlink()
    assert "its log is missing" in refusal(killed)


def test_a_store_of_which_only_that_record_is_left_is_not_taken_for_new(killed):
    for path in contents(killed).keys() - {killed / "SYNCED"}:
        path.unlink()
    assert "CURRENT is missing" in refusal(killed)


def test_a_store_that_another_program_opened_meanwhile_is_whole(killed):
    subprocess.run(["ldb", f"--db={killed}", "put", "other", "program"], check=True)
    assert nodes_at_start(killed) == 10


def test_the_refusal_says_how_to_go_on_without_a_backup(killed):
    log = max(killed.glob("*.log"))
    flip(log, headers(log)[-3] + 6, 4)
    (command,) = re.findall(r"`(truncate .*)` and delete SYNCED", refusal(killed))
    subprocess.run(command.split(), cwd=killed, check=True)
    (killed / "SYNCED").unlink()
    assert nodes_at_start(killed) == 7


def test_damage_to_the_first_block_of_a_models_second_table_gives_no_wrong_list(tmp_path):
    with Server(tmp_path) as server, snapgraph.Client(server.address) as client:
        graph = client.load("g", [(i, i + 1) for i in range(20_000)])
        graph.model("m").train("verse", dim=1024, samples=1)
        graph.purge()  # Rewrites the model in tables of 64 MB.
        before = graph.model("m").similar(0)
    tables = sorted(path for path in server.store.rglob("*.sst") if path.stat().st_size > 2**21)
    assert (len(tables), len(before)) == (2, 10)
    flip(tables[1], 20)
    with Server(tmp_path) as server:
        for command in [("similar", "g", 0), ("export-model", "g", tmp_path / "m.npy")]:
            assert "DATA_LOSS" in server.run(*command, "--model", "m").stderr
