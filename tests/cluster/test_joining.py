"""How a store comes into a cluster and leaves it, and which topics it refuses."""

import fcntl
import shutil
import subprocess

import pytest

import snapgraph
from cluster import Topics
from harness import BUILD, ROOT, Server, eventually
from kafka_brokers import Host, Kafka

KARATE = ROOT / "examples/karate.tsv"
SAFE = {"flush.messages": "1", "retention.ms": "-1"}


def snapgraphd(*flags):
    """For a run that ends by itself."""
    command = [BUILD / "bin/snapgraphd", "--listen", "127.0.0.1:0", "--metrics", "off", *flags]
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=120)


def trim(cluster, number):
    """Backs up until the log begins after all that was written so far."""
    client = cluster.client(number)
    written = max(member.position for member in client.members())

    def is_trimmed():
        client.backup()
        return cluster[number].json("cluster")[0]["log_start"] > written

    eventually(is_trimmed)


def test_a_lone_store_founds_a_cluster_and_goes_back_to_running_alone(cluster):
    with Server(cluster.directory / "s0") as alone:
        alone.json("import", "club", KARATE)
        alone.json("train", "club", "--model", "m", "--method", "frede", "--dim", 4)
        alone.json("add", "club", "1", "x", "--request-id", "before")
    backups = ("--backups", cluster.directory / "backups")
    cluster.start(0, *backups)
    with pytest.raises(RuntimeError, match="give --peer or --backups"):
        cluster.start(1)
    cluster.start(1, "--peer", cluster.addresses[0])
    assert "event=copying" in cluster[1].log.read_text()
    assert cluster[1].json("add", "club", "1", "x", "--request-id", "before")[0]["repeated"]
    assert cluster.contents(0) == cluster.contents(1)

    cluster[1].stop()
    [last] = cluster[0].json("add", "club", "1", "y")
    assert "is a member of a cluster" in snapgraphd("--data", cluster[1].store).stderr
    assert (
        snapgraphd("--data", cluster[1].store, "--log", cluster.log, "--leave-cluster").returncode
        == 0
    )
    cluster[0].json("backup")
    with Server(cluster.directory / "s1", *backups) as alone:
        assert "another store" in alone.run("backup", "--keep", 1).stderr
        assert alone.json("info", "club")[0]["revision"] == last["revision"]
        # The cluster goes on too, and no number may come to mean two states.
        assert alone.json("add", "club", "1", "z")[0]["revision"] > 10**15
        assert alone.json("jobs")[0]["state"] == "succeeded"
    assert (
        "has data of its own" in snapgraphd("--data", cluster[1].store, "--log", cluster.log).stderr
    )


def test_a_server_starts_and_a_backup_waits_while_another_server_backs_up(cluster):
    backups = cluster.directory / "backups"
    cluster.start(0, "--backups", backups)
    with (backups / "snapgraph/LOCK").open("w") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX)
        server = cluster.start(1, "--backups", backups)
        assert "another server is making" in server.run("backup", "--timeout", 1).stderr
    assert server.run("backup").returncode == 0


def test_a_server_that_the_trimmed_log_has_left_behind_copies_a_backup_or_a_peer(cluster):
    backups = ("--backups", cluster.directory / "backups")
    cluster.start(0, *backups)
    cluster.start(1).json("import", "club", KARATE)
    cluster[1].stop()
    cluster[0].json("erase", "club", "34")
    trim(cluster, 0)
    cluster[0].json("add", "club", "1", "after the backup")

    with pytest.raises(RuntimeError, match="does not reach back"):
        cluster.start(1)
    cluster.start(1, *backups)
    # Its peer is down at first, so it is live and not ready.
    cluster[1].stop()
    joining = cluster.start(2, "--peer", cluster.addresses[1], until="joining")
    eventually(lambda: "needs a copy" in joining.log.read_text())
    assert "behind its cluster" in joining.run("health").stderr
    with pytest.raises(snapgraph.Unavailable, match="needs a copy"):
        cluster.client(2, patience=0, max_lag=1e6).graphs()
    cluster.start(1)
    cluster.await_ready(2)
    assert cluster.contents(0) == cluster.contents(1) == cluster.contents(2)


def test_a_damaged_member_is_healed_from_its_peer(cluster):
    cluster.start(0).json(
        "import",
        "ring",
        "-",
        "--kinds",
        "none",
        stdin="".join(f"{i} {i + 1}\n" for i in range(50_000)),
    )
    cluster.start(1).stop()
    for table in (cluster[1].store / "rocksdb").glob("*.sst"):
        if len(data := bytearray(table.read_bytes())) > 10_000:
            data[100] ^= 1
            table.write_bytes(data)
    cluster.start(1, "--peer", cluster.addresses[0])
    assert "event=copied" in cluster[1].log.read_text()
    assert cluster[1].json("neighbors", "ring", "7") == cluster[0].json("neighbors", "ring", "7")


def test_another_clusters_topic_and_a_lost_one_stop_the_server(cluster, kafka, topics):
    cluster.start(0).json("create", "g")
    cluster[0].stop()
    other = f"kafka://{kafka.address}/other-{cluster.topic}"
    with Server(cluster.directory / "other", "--log", other) as stranger:
        for name in "abcdef":
            stranger.json("create", name)
    assert "another cluster's" in snapgraphd("--data", cluster[0].store, "--log", other).stderr

    assert (
        "Kafka has no topic"
        in snapgraphd("--data", cluster[0].store, "--log", other + "-missing").stderr
    )
    assert not topics.admin.list_topics().topics.get(f"other-{cluster.topic}-missing")
    assert cluster.start(0).json("list")[0]["graph"] == "g"


@pytest.mark.parametrize(
    ("partitions", "config", "need"),
    [
        (2, SAFE, "one partition"),
        (1, {"retention.ms": "-1"}, "flush.messages=1"),
        (1, {"flush.messages": "1"}, "retention.ms=-1"),
        (1, {**SAFE, "retention.bytes": "1000000"}, "retention.bytes=-1"),
        (1, {**SAFE, "cleanup.policy": "compact"}, "cleanup.policy=delete"),
        (
            1,
            {**SAFE, "unclean.leader.election.enable": "true"},
            "unclean.leader.election.enable=false",
        ),
    ],
)
def test_a_topic_that_could_lose_writes_is_refused(
    kafka, topics, tmp_path, partitions, config, need
):
    topic = topics.create(partitions, config=config)
    result = snapgraphd("--data", tmp_path, "--log", f"kafka://{kafka.address}/{topic}")
    assert result.returncode == 1
    assert f"it needs {need}." in result.stderr
    assert topics.read(topic) == []


def test_with_several_brokers_a_write_must_reach_two(tmp_path):
    with Kafka(tmp_path / "kafka", [Host()] * 3) as kafka:
        topics = Topics(kafka)
        for replicas, need in [(1, "at least two replicas"), (3, "min.insync.replicas=2")]:
            topic = topics.create(1, replicas, {**SAFE, "min.insync.replicas": "1"})
            result = snapgraphd(
                "--data", tmp_path / "s", "--log", f"kafka://{kafka.address}/{topic}"
            )
            assert (result.returncode, topics.read(topic)) == (1, [])
            assert f"it needs {need}." in result.stderr


def test_a_topic_of_other_messages_is_refused(kafka, topics, tmp_path):
    topic = topics.create(config=SAFE)
    topics.send(topic, ['{"user": 1}'])
    assert (
        "other messages"
        in snapgraphd("--data", tmp_path, "--log", f"kafka://{kafka.address}/{topic}").stderr
    )
    assert len(topics.read(topic)) == 1


def test_a_repeated_record_and_a_strangers_change_nothing_and_a_newer_one_stops(cluster, topics):
    server = cluster.start(0)
    server.json("create", "g")
    client = cluster.client(0)
    batch = client.graph("g").batch()
    batch.add_edges([("marker", "b", 2)], increment=True)
    request = snapgraph.v1.snapgraph_pb2.WriteRequest(
        graph="g", mutations=batch._mutations
    )  # It has no request id.
    client._transport.call("Write", request, snapgraph.v1.snapgraph_pb2.WriteResponse)
    [record] = [record for record in topics.read(cluster.topic) if b"marker" in record]

    of_another_cluster = record[:1] + b"87654321" + record[9:]
    topics.send(cluster.topic, [record, b"hello", None, of_another_cluster])
    assert server.json("neighbors", "g", "marker")[0]["weight"] == 2
    cluster.start(1)
    assert cluster.contents(0) == cluster.contents(1)

    # The cluster's id, a new sender, its first record, and a field numbered 100.
    topics.send(cluster.topic, [record[:9] + b"\x11" + b"12345678" + b"\x18\x01" + b"\xa2\x06\x00"])
    assert server.process.wait(60) == 1
    assert "written by a newer version" in server.log.read_text()


def test_a_log_that_is_trimmed_to_a_founding_that_came_second_can_be_joined(cluster, topics):
    cluster.start(0).json("import", "club", KARATE)
    cluster.start(1).stop()
    founding = topics.read(cluster.topic)[0]
    second = founding[:1] + b"87654321" + founding[9:]
    topics.send(cluster.topic, [second, b"hello"])
    cluster[0].json("add", "club", "1", "x")
    topics.delete_before(cluster.topic, 0, topics.read(cluster.topic).index(second))
    for number in (1, 2):
        cluster.start(number, "--peer", cluster.addresses[0])
        assert cluster.contents(number) == cluster.contents(0)


def test_a_members_backup_can_be_served_read_only_or_begin_a_new_cluster(cluster, kafka):
    backups = cluster.directory / "backups"
    cluster.start(0, "--backups", backups).json("import", "club", KARATE)
    cluster[0].json("backup")
    [lost] = cluster[0].json("add", "club", "1", "lost")
    cluster[0].kill()
    shutil.rmtree(cluster[0].store)

    assert (
        snapgraphd(
            "--data", cluster[0].store, "--backups", backups, "--restore", "latest"
        ).returncode
        == 0
    )
    with Server(cluster.directory / "s0", "--read-only") as frozen:
        assert frozen.json("info", "club")[0]["edges"] == 78
    assert snapgraphd("--data", cluster[0].store, "--leave-cluster").returncode == 0
    cluster.log = f"kafka://{kafka.address}/new-{cluster.topic}"
    backups = cluster.directory / "new-backups"
    cluster.start(0, "--backups", backups).json("backup")
    cluster.start(1, "--backups", backups)
    [written] = cluster[1].json("add", "club", "1", "new")
    assert written["revision"] > lost["revision"]
    assert written["position"] > lost["position"]
    assert cluster.contents(0) == cluster.contents(1)
