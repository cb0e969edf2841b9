"""What the release 395a2d5 stored gives the answers that it gave."""

import json
import subprocess
import tarfile
from pathlib import Path

import pytest

import snapgraph
from harness import BUILD, Server
from store_files import contents


@pytest.fixture
def home(tmp_path):
    with tarfile.open(Path(__file__).with_name("format1.tar.gz")) as archive:
        archive.extractall(tmp_path)
    return tmp_path


def only_like(new, old):
    """`new` without the fields that `old` lacks."""
    if isinstance(old, dict):
        return {key: only_like(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [only_like(*pair) for pair in zip(new, old, strict=True)]
    return new


def check_answers(server, home):
    recorded = json.loads((home / "answers.json").read_text())
    for question, answer in recorded["answers"].items():
        assert only_like(server.json(*question.split()), answer) == answer, question
    for graph, export in recorded["exports"].items():
        assert server.run("export", graph).stdout == export


def test_a_store_migrates_once_and_goes_on(home):
    with Server(home) as server:
        check_answers(server, home)
        assert "event=migrated" in server.log.read_text()
    with Server(home) as server, snapgraph.Client(server.address) as client:
        check_answers(server, home)
        assert "event=migrated" not in server.log.read_text()
        assert client.create("dropped").info().revision == 4
        roads = client.graph("roads")
        roads.model("frede").train("frede", resume=True)
        roads.model("again").train("dmon", dim=4, clusters=2, epochs=3)
        again, stored = (roads.model(name).embeddings() for name in ["again", "dmon"])
        assert again.vectors.tobytes() == stored.vectors.tobytes()
        shop = client.graph("shop")
        assert shop.remove_nodes("item:hub").edges_removed == 2100
        shop.purge()
        assert shop.neighbors("user:fan7").nodes == []


def test_a_replica_serves_it_without_a_change(home):
    before = contents(home / "store/rocksdb")
    with Server(home, "--read-only") as server:
        check_answers(server, home)
    assert contents(home / "store/rocksdb") == before


def test_its_backup_verifies_restores_and_stands_beside_new_ones(home):
    flags = ["--data", home / "restored/store", "--backups", home / "backups"]
    subprocess.run([BUILD / "bin/snapgraphd", *flags, "--restore", "1"], check=True)
    with Server(home / "restored", "--backups", home / "backups") as server:
        check_answers(server, home)
        assert server.json("backup")[0]["backup"] == 2
        with snapgraph.Client(server.address) as client:
            assert list(client.verify_backup(1).revisions) == ["roads", "shop"]


def test_a_log_that_lost_its_end_since_a_clean_stop_is_refused(home):
    (home / "store/rocksdb/LAST_CHANGE").write_text("1000000")
    before = contents(home / "store/rocksdb")
    with pytest.raises(RuntimeError, match=r"DATA_LOSS.*lacks writes"):
        Server(home)
    assert contents(home / "store/rocksdb") == before
