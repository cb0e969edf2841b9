"""A purge across a cluster."""

import subprocess

import pytest

import snapgraph
from harness import Server, eventually

SECRET = "user:erase-me-4711"


def holds(store, key):
    """Whether any file has the key, also within compressed tables."""
    for path in (path for path in store.rglob("*") if path.is_file()):
        try:
            data = path.read_bytes()
        except FileNotFoundError:
            continue
        if path.suffix == ".sst":
            data += subprocess.run(
                ["sst_dump", f"--file={path}", "--command=scan"], capture_output=True
            ).stdout
        if key.encode() in data:
            return True
    return False


def fill(cluster):
    graph = cluster.client(0).load("shop", [(SECRET, "item:1"), ("user:2", "item:1")])
    cluster.client(1).graph("shop").add_edges([(SECRET, "item:2")])
    cluster.client(2).graph("shop").model("m").train("frede", dim=2)
    cluster.client(1).graphs()
    assert all(holds(cluster[number].store, SECRET) for number in range(3))
    return graph


def test_it_clears_every_server_and_with_backups_the_log(cluster, topics):
    cluster.flags = ("--backups", cluster.directory / "backups")
    cluster.start_all()
    graph = fill(cluster)
    assert any(SECRET.encode() in record for record in topics.read(cluster.topic))
    graph.remove_nodes(SECRET)

    assert graph.purge() == snapgraph.Purge(["s0", "s1", "s2"], [], range(0), 1)
    assert not any(holds(cluster[number].store, SECRET) for number in range(3))
    assert not holds(cluster.directory / "backups", SECRET)
    assert not any(SECRET.encode() in record for record in topics.read(cluster.topic))

    cluster[1].kill()
    assert not holds(cluster.start(1).store, SECRET)
    with pytest.raises(snapgraph.GraphNotFound):
        cluster.client(1).graph("never").purge()


def test_it_names_the_server_and_the_log_that_still_hold_the_data(cluster):
    cluster.start_all()
    graph = fill(cluster)
    cluster[2].stop()
    graph.remove_nodes(SECRET)
    erased = graph._transport.session.position

    report = graph.purge()
    assert (report.purged_servers, report.pending_servers, report.backup) == (
        ["s0", "s1"],
        ["s2"],
        None,
    )
    assert erased in report.log
    printed = cluster[1].run("purge", "shop").stdout
    assert "until they return: s2" in printed
    assert "has no --backups" in printed

    assert holds(cluster[2].store, SECRET)
    cluster.start(2)
    eventually(lambda: cluster[2].log.read_text().count("event=purged") == 2)
    assert not holds(cluster[2].store, SECRET)
    cluster[2].stop()
    assert [member.name for member in cluster.client(0).members(forget="s2")] == ["s0", "s1"]


def test_a_server_that_returns_does_not_revive_an_old_lease(cluster):
    cluster.start(0)
    cluster.start(1).stop()
    cluster[0].json("import", "g", "-", stdin="ann secret\n")
    [lease] = cluster[0].json("pin", "g")
    cluster.client(0).graph("g").remove_nodes("ann")
    cluster.start(1)
    assert "does not hold" in cluster[1].run("neighbors", lease["graph"], "ann").stderr
    assert "secret" in cluster[0].run("neighbors", lease["graph"], "ann").stdout
    assert (cluster[0].json("pins"), cluster[1].json("pins")) == ([lease], [])


def test_it_names_the_leases_that_it_waits_for_or_ends_them(tmp_path):
    with Server(tmp_path) as server, snapgraph.Client(server.address) as client:
        graph = client.load("shop", [(SECRET, "item:1")])
        server.json("import", "other", "-", stdin="a b\n")
        [lease] = server.json("pin", "other")
        graph.remove_nodes(SECRET)
        waited = server.run("purge", "shop", "--timeout", 0.5)
        assert waited.returncode != 0
        assert f"other@1; 'snapgraph unpin {lease['lease']}'" in waited.stderr
        assert server.run("purge", "shpo", "--unpin").returncode != 0
        assert client.pins() == [snapgraph.Lease(lease["lease"], "other@1", 1)]

        server.json("purge", "shop", "--unpin")
        assert not holds(server.store, SECRET)
        server.json("pin", "other")
        graph.purge(unpin=True)
        for name in ("other", "other@1"):
            [lease] = server.json("pin", "other")
            assert "not pinned" in server.run("unpin", "oth").stderr
            assert server.json("unpin", name) == [{"lease": lease["lease"], "ended": True}]
        assert client.pins() == []
