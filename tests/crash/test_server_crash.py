"""The real server under kill -9. $SNAPGRAPH_CRASH_ROUNDS sets the rounds."""

import itertools
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor

import grpc

from harness import Server

ROUNDS = int(os.environ.get("SNAPGRAPH_CRASH_ROUNDS", "4"))
WRITERS, ITEMS = 4, 40


def field(number, value):
    """A protobuf field of fewer than 128 bytes."""
    return bytes([number << 3 | 2, len(value)]) + value


def batch(writer, number):
    """Adds 1 to each of the writer's edges, and swaps its marker for the next."""
    user = b"w%d" % writer
    changes = [field(2, field(1, user) + field(2, b"%d" % item)) for item in range(ITEMS)]
    changes.append(field(5, b"%s#%d" % (user, number - 1)))
    changes.append(field(1, field(1, user) + field(2, b"%s#%d" % (user, number))))
    mutations = b"".join(field(2, change) for change in changes)
    return field(1, b"g") + mutations + field(3, b"%s/%d" % (user, number))


def write_until_killed(server, writer, acknowledged):
    """Starts by repeating the batch that the last crash left in doubt."""
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
        write = channel.unary_unary("/snapgraph.v1.Snapgraph/Write")
        for number in itertools.count(acknowledged + 1):
            try:
                write(batch(writer, number), timeout=120)
            except grpc.RpcError as error:
                if error.code() != grpc.StatusCode.UNAVAILABLE:
                    raise
                return number - 1


def star(revision):
    return "".join(f"r{revision} {leaf}\n" for leaf in range(20_000 + revision))


def import_until_killed(server, revision):
    flags = ["--replace", "--no-header"]
    while server.run("import", "star", "-", *flags, stdin=star(revision + 1)).returncode == 0:
        revision += 1
    return revision


def batches_applied(server, writer):
    edges = {line["node"]: line["weight"] for line in server.json("neighbors", "g", f"w{writer}")}
    applied = edges["0"]
    assert edges == {**{str(item): applied for item in range(ITEMS)}, f"w{writer}#{applied}": 1}
    return applied


def test_kill_9_during_writes_and_imports_loses_and_halves_nothing(tmp_path):
    chooser = random.Random(1)
    with Server(tmp_path) as server:
        first = [f"w{w} {key}\n" for w in range(WRITERS) for key in [*range(ITEMS), f"w{w}#1"]]
        server.json("import", "g", "-", "--no-header", stdin="".join(first))
        server.json("import", "star", "-", "--no-header", stdin=star(1))
    acknowledged, imported = [1] * WRITERS, 1

    for round_number in range(ROUNDS + 1):
        with Server(tmp_path) as server, ThreadPoolExecutor(WRITERS + 1) as pool:
            applied = [batches_applied(server, writer) for writer in range(WRITERS)]
            assert all(a - b in (0, 1) for a, b in zip(applied, acknowledged, strict=True))
            graph, whole = server.json("list")
            assert graph["revision"] == 1 + sum(applied) - WRITERS
            assert (graph["nodes"], graph["edges"]) == (2 * WRITERS + ITEMS, WRITERS * (ITEMS + 1))
            assert whole["revision"] - imported in (0, 1)
            imported = whole["revision"]
            assert len(server.json("neighbors", "star", f"r{imported}")) == 20_000 + imported
            if round_number == ROUNDS:
                break

            writes = [
                pool.submit(write_until_killed, server, *pair) for pair in enumerate(acknowledged)
            ]
            imports = pool.submit(import_until_killed, server, imported)
            time.sleep(chooser.uniform(0.05, 0.8))
            server.process.kill()
            server.process.wait()
            acknowledged, imported = [write.result() for write in writes], imports.result()
    assert min(acknowledged) > 1
