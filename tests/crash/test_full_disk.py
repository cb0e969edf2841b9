"""The real server on a small disk of its own."""

import os
import random
import subprocess

import pytest

import snapgraph
from harness import Server, eventually
from store_files import contents

FULL = "RESOURCE_EXHAUSTED: the store's disk is full"


@pytest.fixture
def disk(tmp_path):
    path = tmp_path / "store"
    path.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=96m", "tmpfs", path]
    if subprocess.run(mount, capture_output=True).returncode != 0:
        pytest.skip("needs the right to mount a tmpfs")
    yield path
    subprocess.run(["umount", "--lazy", path], check=True)


def leave_free(disk, kib):
    (disk / "ballast").unlink(missing_ok=True)
    space = os.statvfs(disk)
    with (disk / "ballast").open("wb") as ballast:
        os.posix_fallocate(ballast.fileno(), 0, space.f_bavail * space.f_frsize - kib * 1024)


def bulky_keys(rng, count):
    """Of 200 bytes each, which hardly compress."""
    return [rng.randbytes(100).hex() for _ in range(count)]


def load_bulky(client, name, count):
    keys = bulky_keys(random.Random(name), count)
    return client.load(name, list(zip(keys[::2], keys[1::2], strict=True)))


def writes_work(server):
    return server.run("add", "g", "a", "after").returncode == 0


def neighbors(server):
    return {line["node"] for line in server.json("neighbors", "g", "a")}


def create(server):
    server.json("create", "g")
    server.json("add", "g", "a", "before")


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("kib", [0, 8, 600])
def test_a_full_disk_refuses_changes_and_serves_reads_until_there_is_space(disk, kib, restarted):
    server = Server(disk.parent)
    create(server)
    if restarted:
        server.stop()
        server = Server(disk.parent)
    with server:
        leave_free(disk, kib)
        for command in ["add g a refused", "import other -", "purge g"]:
            assert FULL in server.run(*command.split(), stdin="a b\n").stderr
        assert neighbors(server) == {"before"}
        (disk / "ballast").unlink()
        assert writes_work(server)
        server.json("purge", "g")
    with Server(disk.parent) as server:
        assert neighbors(server) == {"before", "after"}


def test_a_purge_that_fills_the_disk_stops_no_writes(disk):
    with Server(disk.parent) as server, snapgraph.Client(server.address) as client:
        create(server)
        load_bulky(client, "big", 100_000)
        leave_free(disk, 7000)
        assert FULL in server.run("purge", "big").stderr
        assert writes_work(server)
        (disk / "ballast").unlink()
        eventually(lambda: server.run("purge", "big").returncode == 0)


@pytest.mark.parametrize("kib", [0, 8, 64, 1024])
def test_a_start_on_a_full_disk_is_refused_and_says_how_much_it_needs(disk, kib):
    with Server(disk.parent) as server:
        create(server)
    leave_free(disk, kib)
    before = contents(disk / "rocksdb")
    with pytest.raises(RuntimeError, match=r"RESOURCE_EXHAUSTED.*free \d+ KiB") as error:
        Server(disk.parent)
    assert contents(disk / "rocksdb") == before
    with Server(disk.parent, "--read-only") as server:
        assert neighbors(server) == {"before"}
    leave_free(disk, kib + 4 + int(str(error.value).split(" KiB")[0].split()[-1]))
    with Server(disk.parent) as server:
        assert neighbors(server) == {"before"}


def test_a_start_clears_away_what_a_crash_left_if_that_fills_the_disk(disk):
    with Server(disk.parent) as server:
        create(server)
    leave_free(disk, 0)
    (disk / "ballast").rename(disk / "rocksdb/000999.sst")
    with Server(disk.parent) as server:
        assert writes_work(server)


@pytest.mark.parametrize("filler", ["writes", "imports", "others"])
def test_a_drop_brings_writes_back(disk, filler):
    with Server(disk.parent) as server, snapgraph.Client(server.address) as client:
        create(server)
        big, rng = load_bulky(client, "big", 60_000), random.Random(0)
        big.add_nodes("written")
        if filler == "others":
            leave_free(disk, 0)
        else:
            leave_free(disk, 24_000)  # Only to be quick.
            steps = {
                "writes": lambda _: big.add_nodes(bulky_keys(rng, 5000)),
                "imports": lambda i: load_bulky(client, f"more{i}", 20_000),
            }
            with pytest.raises(snapgraph.ResourceExhausted, match="free some space"):
                list(map(steps[filler], range(100)))
        big.drop()
        eventually(lambda: writes_work(server))
        # A small write may fit before the drop, which goes on in the background, has freed all.
        rows = "".join(f"{key} a\n" for key in bulky_keys(rng, 10_000))
        eventually(lambda: server.run("import", "again", "-", stdin=rows).returncode == 0)
