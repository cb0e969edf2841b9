"""Redis as a store of weighted edges: a sorted set for each node, synced before every reply."""

import os
import socket
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from harness import eventually


class Redis:
    def __init__(self, process: subprocess.Popen[bytes], port: int) -> None:
        self.process, self.port = process, port

    @staticmethod
    def encode(edges: Sequence[tuple[str, str]]) -> bytes:
        """One pipeline, which adds 1 to each edge at both of its ends."""
        return "".join(
            f"*4\r\n$7\r\nZINCRBY\r\n${len(a)}\r\n{a}\r\n$1\r\n1\r\n${len(b)}\r\n{b}\r\n"
            for edge in edges
            for a, b in [edge, edge[::-1]]
        ).encode()

    def send(self, pipelines: Sequence[bytes], edges_each: int) -> None:
        """Sends them on one connection, each after the last one's replies."""
        with socket.create_connection(("127.0.0.1", self.port)) as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for pipeline in pipelines:
                connection.sendall(pipeline)
                lines = 4 * edges_each  # Two replies of two lines.
                while lines > 0:
                    replies = connection.recv(1 << 20)
                    if not replies or b"-" in replies:
                        raise RuntimeError(f"Redis failed: {replies[:200]!r}")
                    lines -= replies.count(b"\n")

    def single_edges_per_second(self, clients: int, edges: int) -> float:
        """By its own generator, whose round trips have two commands on random keys."""
        command = ["redis-benchmark", "-p", self.port, "-c", clients, "-n", 2 * edges, "-P", 2]
        command += ["-r", 300_000, "--csv", "zincrby", "user:__rand_int__", 1, "item:__rand_int__"]
        report = subprocess.check_output(list(map(str, command)), text=True)
        return float(report.splitlines()[-1].split('"')[3]) / 2


@contextmanager
def running_redis(directory: Path) -> Iterator[Redis]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = directory / "redis.log"
    flags = ["--bind", "127.0.0.1", "--port", port, "--dir", directory, "--logfile", log]
    # Without snapshots or rewrites of its log, it is at its fastest.
    flags += ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
    flags += ["--auto-aof-rewrite-percentage", 0]
    # Debian's redis-tools has the server under another name, without a service that would start it.
    with subprocess.Popen(
        ["redis-server", *map(str, flags)], executable="redis-check-rdb"
    ) as process:
        try:
            eventually(lambda: os.path.exists(log) and "Ready to accept" in log.read_text())
            yield Redis(process, port)
        finally:
            process.kill()
