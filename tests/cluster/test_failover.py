"""No call fails, and none counts twice, when a server dies or all are restarted in turn."""

import itertools
import json
import random
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import snapgraph
from harness import BUILD, ROOT, eventually


def command(cluster, *arguments):
    return [BUILD / "bin/snapgraph", "--server", cluster.address, *map(str, arguments)]


def busy_server(cluster):
    """The one that has a stream open."""
    found = []

    def find():
        found[:] = [n for n in range(3) if cluster[n].metrics()["snapgraph_streams"]]
        return found

    eventually(find)
    return cluster[found[0]]


@pytest.fixture
def watched(cluster):
    for number in range(3):
        cluster.start(number, metrics=True)
    return cluster


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_restarting_each_server_in_turn_fails_no_call(cluster, ending):
    """With `stop`, this is a rolling upgrade."""
    cluster.start_all()
    cluster.client().load("club", ROOT / "examples/karate.tsv")
    done = threading.Event()

    def keep_on(step):
        count = 0
        with cluster.client() as client:
            while not done.is_set():
                count += 1
                step(client, count)
        return count

    def from_python(client, count):
        graph = client.graph("club")
        graph.add_edges([("python", "count")], increment=True)
        assert graph.neighbors("python").scores.tolist() == [count]
        assert len(graph.embeddings(dim=8).nodes) >= 34

    def from_the_shell(_, count):
        for arguments in (
            ["add", "club", "shell", "count", "--increment"],
            ["create", f"s{count}"],
            ["drop", f"s{count}"],
        ):
            subprocess.run(command(cluster, *arguments), check=True, stdout=subprocess.DEVNULL)

    def with_graphs(client, count):
        graph = client.load(f"p{count}", iter([("a", "b"), ("b", "c")]))
        assert graph.configure(scale=5).revision == graph.drop().revision == 2

    with ThreadPoolExecutor() as threads:
        callers = [
            threads.submit(keep_on, step) for step in (from_python, from_the_shell, with_graphs)
        ]
        try:
            for number in [0, 1, 2] * 2:
                done.wait(0.5)
                getattr(cluster[number], ending)()
                cluster.start(number)
        finally:
            done.set()
    counts = [caller.result() for caller in callers]
    assert min(counts) > 5
    assert dict(cluster.client().graph("club").neighbors("count")) == {
        "python": counts[0],
        "shell": counts[1],
    }
    assert cluster.contents(0) == cluster.contents(1) == cluster.contents(2)


def test_a_piped_import_and_a_long_export_outlast_their_servers(watched):
    draw = random.Random(1)
    lines = [
        f"a{draw.randrange(10**5)} b{draw.randrange(10**5)}\n".encode() for _ in range(600_000)
    ]
    with subprocess.Popen(command(watched, "import", "g", "-"), stdin=subprocess.PIPE) as importing:
        importing.stdin.writelines(lines[:300_000])
        killed = busy_server(watched)
        killed.kill()
        importing.stdin.writelines(lines[300_000:])
    assert importing.returncode == 0
    watched.start(list(watched.servers.values()).index(killed), metrics=True)
    graph = watched.client().graph("g")
    assert graph.info().edges == len(set(lines))

    expected = subprocess.run(
        command(watched, "export", "g", "-"), capture_output=True, check=True
    ).stdout
    with subprocess.Popen(
        command(watched, "export", "g", "-"), stdout=subprocess.PIPE
    ) as exporting:
        start = exporting.stdout.read(1000)
        graph.remove_nodes(lines[0].split()[0].decode())
        busy_server(watched).kill()
        assert start + exporting.stdout.read() == expected
    assert exporting.returncode == 0


def test_an_import_from_a_generator_outlasts_its_server(watched):
    def edges():
        for number in range(100_000):
            if number == 70_000:
                busy_server(watched).kill()
            yield f"a{number}", f"b{number % 1000}"

    graph = watched.client().load("g", edges())
    assert (graph.imported.rows, graph.info().edges, graph.info().revision) == (100_000, 100_000, 1)


@pytest.mark.parametrize("trailers", [[], [("snapgraph-position", "1")]], ids=["alone", "member"])
def test_a_call_that_a_stopping_server_cancels_is_sent_again(trailers):
    """A real server does that only to a call that arrives within a moment of its stop."""
    attempts = itertools.count()

    def list_graphs(_, context):
        if next(attempts) % 2 == 1:
            context.abort(grpc.StatusCode.CANCELLED, "CANCELLED")
        return get_cluster(_, context)

    def get_cluster(_, context):
        context.set_trailing_metadata(trailers)
        return b""

    methods = {"ListGraphs": list_graphs, "GetCluster": get_cluster}
    handlers = {name: grpc.unary_unary_rpc_method_handler(each) for name, each in methods.items()}
    service = grpc.method_handlers_generic_handler("snapgraph.v1.Snapgraph", handlers)
    server = grpc.server(ThreadPoolExecutor(2), [service])
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    try:
        client = snapgraph.Client(address)
        assert client.graphs() == client.graphs() == []
        command = [BUILD / "bin/snapgraph", "--server", address, "list"]
        error = subprocess.run(command, capture_output=True, text=True).stderr
    finally:
        server.stop(0)
    # The command line tries again only in a cluster.
    assert (next(attempts), error[:22]) == ((5, "") if trailers else (4, "snapgraph: UNAVAILABLE"))


def test_a_job_ends_when_its_server_does(cluster):
    cluster.start_all()
    graph = cluster.client(0).load("club", ROOT / "examples/karate.tsv")
    job = graph.model("m").start_train("verse", samples=10**7)
    cluster[0].kill()
    cluster.start(0)
    with pytest.raises(snapgraph.Aborted, match="stopped before the job had ended"):
        cluster.client(1).job(job.id).result()
    assert cluster.client(0).jobs() == cluster.client(2).jobs()


def test_whoever_waits_for_a_job_outlasts_its_server(cluster):
    cluster.start(0, "--threads", 2)
    client = cluster.client()
    graph = client.load("club", ROOT / "examples/karate.tsv")
    graph.model("ahead").start_train("verse", samples=10**7)  # The others queue behind it.
    training = ["train", "club", "--model", "shell", "--method", "verse", "--samples", 100]
    with (
        ThreadPoolExecutor() as threads,
        subprocess.Popen(command(cluster, *training), stdout=subprocess.DEVNULL) as shell,
    ):
        trained = threads.submit(graph.model("python").train, "verse", samples=100)
        eventually(lambda: len(client.jobs()) == 3)
        cluster.start(1)
        cluster[0].kill()
        assert (trained.result().method, shell.wait()) == ("verse", 0)
    assert sorted(job.state for job in client.jobs()) == ["failed"] * 3 + ["succeeded"] * 2


def test_the_typescript_client_fails_over_and_each_change_counts_once(cluster):
    cluster.flags = ("--http", "127.0.0.1:0")
    cluster.start_all()
    urls = [f"http://{cluster[number].http_address}" for number in range(3)]
    script = ROOT / "tests/typescript/failover.mjs"
    printed = subprocess.check_output(
        ["node", script, str(cluster[1].process.pid), *urls], timeout=300
    )
    cluster[1].kill()
    read = json.loads(printed)
    assert (read["weight"], len(cluster.client(0).graphs())) == (100, 101)
    assert read["position"] > 100
