"""The metrics, the alerts and the dashboard, against a real Prometheus."""

import json
import math
import re
import socket
import subprocess
import urllib.parse
import urllib.request

import pytest
import yaml

import snapgraph
from harness import BUILD, ROOT, Server, eventually
from kafka_brokers import Host, Kafka

DOCKER = ROOT / "docker"
PROGRAMS = BUILD / "prometheus/usr/bin"  # From scripts/test.
RULES = yaml.safe_load((DOCKER / "prometheus/alerts.yml").read_text())["groups"][0]["rules"]


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    """A member of a cluster, which has all metrics."""
    directory = tmp_path_factory.mktemp("watched")
    with (
        Kafka(directory / "kafka", [Host()]) as kafka,
        Server(
            directory,
            "--backups",
            directory / "backups",
            "--log",
            f"kafka://{kafka.address}/log",
            metrics=True,
        ) as server,
        snapgraph.Client(server.address, session=True) as client,
    ):
        server.graph = client.load("secret-graph", [("secret-a", "b"), ("b", "c")])
        server.graph.add_edges([("c", "d"), ("d", "e")])
        server.graph.start_describe().result()
        client.backup()
        yield server


def test_the_figures_count_what_happened(watched):
    before = watched.metrics()
    work = sum(watched.graph.recommend("secret-a").work for _ in range(2))
    after = watched.metrics()
    change = {name.removeprefix("snapgraph_"): after[name] - before[name] for name in before}
    assert (change["pushes_total"], change["push_edge_visits_total"]) == (2, work)
    assert change['pool_wait_seconds_count{pool="query"}'] == 2
    assert change["cache_hits_total"] > change["cache_misses_total"]
    expected = {
        "write_mutations_total": 2,
        "write_commits_total": 1,
        "nodes": 5,
        "edges": 4,
        'jobs_ended_total{state="succeeded"}': 1,
        "store_writable": 1,
    }
    assert {name: after[f"snapgraph_{name}"] for name in expected} == expected
    assert min(after["snapgraph_rocksdb_table_bytes"], after["snapgraph_cache_bytes"]) > 0
    assert "secret" not in watched.scrape()


def test_every_pool_has_metrics(watched):
    pools = set(re.findall(r'snapgraph_pool_threads{pool="(\w+)"}', watched.scrape()))
    assert pools == {"query", "slow", "write", "import", "heavy", "purge", "publish", "backup"}


def test_promtool_accepts_the_metrics_and_the_rules_and_all_are_documented(watched):
    subprocess.run(
        [PROGRAMS / "promtool", "check", "metrics"], input=watched.scrape(), text=True, check=True
    )
    configs = [DOCKER / "prometheus" / name for name in ("prometheus.yml", "cluster.yml")]
    subprocess.run([PROGRAMS / "promtool", "check", "config", *configs], check=True)
    manual = (ROOT / "docs/monitoring.md").read_text()
    names = re.findall(r"^# TYPE (?:snapgraph_)?(\w+)", watched.scrape(), re.MULTILINE)
    assert [
        name for name in [*names, *(rule["alert"] for rule in RULES)] if f"`{name}`" not in manual
    ] == []


def test_each_dashboard_query_has_data_and_each_alert_can_fire(watched, tmp_path):
    def query(expression):
        watched.graph.embed("b")
        url = f"http://{address}/api/v1/query?" + urllib.parse.urlencode({"query": expression})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            url, timeout=30
        ) as page:
            values = [float(row["value"][1]) for row in json.load(page)["data"]["result"]]
        return [value for value in values if math.isfinite(value)]

    config = (DOCKER / "prometheus/prometheus.yml").read_text().replace("15s", "200ms")
    (tmp_path / "config.yml").write_text(
        config.replace("snapgraph:9464", watched.metrics_address).replace(
            "alerts.yml", str(DOCKER / "prometheus/alerts.yml")
        )
    )
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [
        PROGRAMS / "prometheus",
        "--config.file=config.yml",
        "--storage.tsdb.path=data",
        f"--web.listen-address={address}",
    ]
    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen(command, cwd=tmp_path, stderr=log) as prometheus,
    ):
        try:
            eventually(lambda: "Server is ready" in (tmp_path / "log").read_text())
            eventually(lambda: query("count_over_time(up[1m]) > 5"))
            panels = json.loads((DOCKER / "grafana/snapgraph.json").read_text())["panels"]
            queries = [
                target["expr"].replace("$__rate_interval", "1m")
                for panel in panels
                for target in panel["targets"]
            ]
            assert [each for each in queries if not query(each)] == []
            # With `bool`, a comparison has a value whenever its series exist and match.
            silent = [
                rule["alert"]
                for rule in RULES
                if not query(re.sub(r"(?<=\s)(==|>|<) ", r"\1 bool ", rule["expr"]))
            ]
            assert silent == []
        finally:
            prometheus.terminate()
