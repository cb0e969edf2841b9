"""Spark, with two executors of their own, against two servers."""

import datetime
import os
import random
import sys
import threading

import numpy as np
import pytest

import snapgraph
from cluster import Cluster
from harness import BUILD, ROOT
from kafka_brokers import Host

pytestmark = pytest.mark.filterwarnings("ignore:distutils:DeprecationWarning")  # PySpark's own.


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    from pyspark.sql import SparkSession

    directory = tmp_path_factory.mktemp("spark")
    packages = BUILD / "python-packages"
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {
            "SPARK_HOME": packages / "pyspark",
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
            "SPARK_WORKER_DIR": directory,
            "SPARK_SCALA_VERSION": "2.12",
            "PYSPARK_PYTHON": sys.executable,
            "PYTHONPATH": os.pathsep.join(map(str, [ROOT / "client/python/src", packages])),
            "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        }.items():
            patch.setenv(name, str(value))
        builder = SparkSession.builder.master("local-cluster[2,1,1024]")
        builder = builder.config("spark.ui.enabled", "false").config(
            "spark.local.dir", str(directory)
        )
        session = builder.config("spark.sql.warehouse.dir", str(directory)).getOrCreate()
        yield session
        session.stop()
        session.sparkContext._gateway.proc.stdin.close()  # Its JVM ends at that.


@pytest.fixture(scope="module")
def pair(tmp_path_factory, kafka):
    with Cluster(tmp_path_factory.mktemp("pair"), kafka, [Host()] * 2) as cluster:
        for number in range(2):
            cluster.start(number, metrics=True)
        draw = random.Random(1)
        edges = [(draw.randrange(5000), draw.randrange(1000)) for _ in range(30_000)]
        cluster.client().load("shop", edges, kinds=("user", "item"), duplicates="sum")
        yield cluster


@pytest.fixture(scope="module")
def bulk():
    import snapgraph.spark

    return snapgraph.spark


def calls(cluster, method):
    return [
        cluster[n].metrics().get(f'snapgraph_requests_total{{code="OK",method="{method}"}}', 0)
        for n in range(2)
    ]


def test_all_nodes_have_the_bytes_of_embed_all_while_writes_go_on(bulk, spark, pair, tmp_path):
    graph = pair.client().graph("shop")
    pair[0].json("embed", "shop", "--all", "--dim", 32, "--out", tmp_path / "all.npy")
    expected = graph.embeddings(dim=32)
    assert np.load(tmp_path / "all.npy").tobytes() == expected.vectors.tobytes()
    done = threading.Event()

    def write():
        while not done.wait(0.02):
            graph.add_edges(
                [(random.randrange(9000), random.randrange(1000))],
                kinds=("user", "item"),
                increment=True,
            )

    with bulk.pin(spark, graph) as pinned:
        writer = threading.Thread(target=write)
        writer.start()
        try:
            vectors = pinned.embed(tmp_path / "vectors", dim=32)
            found = vectors.collect()
            before = calls(pair, "BatchEmbed")
            rows = vectors.select("node")
            pinned.embed(tmp_path / "in-one-task", rows.union(rows).coalesce(1), dim=8)
        finally:
            done.set()
            writer.join()

    assert graph.info().revision > pinned.info.revision + 10
    assert len(found) == len(expected.nodes)
    assert {row.node: np.array(row.vector, np.float32).tobytes() for row in found} == dict(
        zip(expected.nodes, map(bytes, expected.vectors), strict=True)
    )
    assert all(now > then for now, then in zip(calls(pair, "BatchEmbed"), before, strict=True))
    assert spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3  # With the driver.


def test_rows_keep_their_columns_and_get_null_where_nothing_is_known(bulk, spark, pair, tmp_path):
    graph = pair.client().graph("shop")
    rows = spark.createDataFrame(
        [(1, 7, [3, 4]), (2, None, []), (3, 10**9, [10**9])], "n int, id long, basket array<long>"
    )
    with bulk.pin(spark, graph) as pinned:
        vectors = sorted(
            pinned.embed(tmp_path / "v", rows, column="id", of_kind="user", dim=8).collect()
        )
        lists = sorted(
            pinned.recommend(
                tmp_path / "r", rows, column="basket", of_kind="item", kind="item", top=3
            ).collect()
        )
        everyone = pinned.recommend(tmp_path / "all", of_kind="item", kind="item", top=2)
        assert everyone.where("size(recommendations) = 2").count() == pinned.info.kinds["item"]
        with pytest.raises(snapgraph.InvalidArgument, match="dim"):
            pinned.embed(tmp_path / "bad", dim=0)
        with pytest.raises(snapgraph.InvalidArgument, match="'7' have no kind; pass of_kind"):
            pinned.recommend(tmp_path / "bad", rows, column="id", fallback=True)
        with pytest.raises(snapgraph.InvalidArgument, match="read from that path"):
            pinned.embed(tmp_path / "all", everyone, mode="overwrite")
        decimals = rows.selectExpr("n", "cast(id as decimal(38, 0)) node")
        known, _, stranger = sorted(
            pinned.recommend(
                tmp_path / "f", decimals, of_kind="user", top=1, fallback=True
            ).collect()
        )
        assert [row.recommendations[0].fallback for row in (known, stranger)] == [False, True]

    assert [row.vector for row in vectors] == [graph.embed("user:7", dim=8).tolist(), None, None]
    assert [row.id for row in vectors] == [7, None, 10**9]
    expected = graph.recommend(["item:3", "item:4"], kind="item", top=3)
    assert [result[:2] for result in lists[0].recommendations] == list(
        zip(expected.nodes, expected.scores, strict=True)
    )
    assert [row.recommendations for row in lists[1:]] == [None, None]


def test_shared_probes_give_the_same_signature(bulk, spark, pair):
    graph = pair.client().graph("shop")
    with bulk.pin(spark, graph) as pinned:
        before = calls(pair, "DescribeGraph")
        shared = pinned.describe(probes=100)
        assert all(
            now > then for now, then in zip(calls(pair, "DescribeGraph"), before, strict=True)
        )
    alone = graph.describe(probes=100)
    assert (shared.method, alone.cached) == ("slaq", False)
    assert (shared.values.tobytes(), shared.errors.tobytes()) == (
        alone.values.tobytes(),
        alone.errors.tobytes(),
    )


def test_a_dataframe_loads_as_its_tuples_do(bulk, spark, pair):
    draw = random.Random(2)
    start = datetime.datetime(2024, 1, 1, tzinfo=datetime.UTC)
    rows = [
        (
            2**60 + draw.randrange(300),
            f"i{draw.randrange(50)}",
            start + datetime.timedelta(minutes=i),
            draw.choice(["view", "buy"]),
        )
        for i in range(5000)
    ]
    frame = spark.createDataFrame(
        [*rows, (None, "i1", start, "view")],
        "user_id long, item_id string, timestamp timestamp, event string",
    ).repartition(3)
    client = pair.client()
    options = {
        "kinds": ("user", "item"),
        "event_weights": {"view": 1, "buy": 4},
        "duplicates": "sum",
    }
    with pytest.raises(
        snapgraph.InvalidArgument,
        match=r"'user_id' has no value in the row \{'user_id': None, 'item_id': 'i1'",
    ):
        bulk.load(client, "frame", frame, **options)

    loaded = bulk.load(client, "frame", frame, skip_bad_rows=True, **options)
    direct = client.load(
        "tuples", [(user, item, 1, time, event) for user, item, time, event in rows], **options
    )
    assert loaded.imported.skipped == {"no id": 1}
    assert loaded.info().latest_time == direct.info().latest_time
    user = f"user:{rows[0][0]}"
    assert dict(loaded.neighbors(user)) == dict(direct.neighbors(user))
    assert loaded.embed(user).tobytes() == direct.embed(user).tobytes()
