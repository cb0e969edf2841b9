"""Runs Apache Kafka's own brokers in KRaft mode, for scripts/kafka and for the tests."""

import argparse
import base64
import fcntl
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("SNAPGRAPH_BUILD", ROOT / "build")).resolve()

KAFKA = "4.1.2"
POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>snapgraph</groupId> <artifactId>broker</artifactId> <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId> <version>{KAFKA}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-slf4j-impl</artifactId> <version>2.25.3</version>
    </dependency>
  </dependencies>
</project>"""
# Several brokers must start quickly on a small machine.
JAVA = ["java", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]


def fetch_jars() -> Path:
    """The directory of Kafka's jars, which Maven fills the first time."""
    home = BUILD / f"kafka-{KAFKA}"
    home.mkdir(parents=True, exist_ok=True)
    with (home / "pom.xml").open("w") as pom:
        fcntl.flock(pom, fcntl.LOCK_EX)
        if not (home / "jars").exists():
            print(POM, file=pom, flush=True)
            goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
            options = [f"-Dmaven.repo.local={home}/maven", f"-DoutputDirectory={home}/partial"]
            subprocess.run(
                ["mvn", "--quiet", "--batch-mode", *options, goal],
                cwd=home,
                stdout=sys.stderr,
                check=True,
            )
            (home / "partial").rename(home / "jars")
    return home / "jars"


def free_ports(count: int) -> list[int]:
    """They lie below the kernel's own range, so no outgoing connection takes one meanwhile."""
    ports: set[int] = set()
    while len(ports) < count:
        port = 10_000 + int.from_bytes(os.urandom(2)) % 22_000
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        ports.add(port)
    return list(ports)


@dataclass
class Host:
    """Where a process runs. `launcher` must exec its arguments there."""

    address: str = "127.0.0.1"
    launcher: Sequence[str] = ()


@dataclass
class Broker:
    """A broker that is also a controller."""

    directory: Path
    host: Host
    port: int
    cluster_id: str
    process: "subprocess.Popen[bytes]" = field(init=False)

    @property
    def address(self) -> str:
        return f"{self.host.address}:{self.port}"

    def start(self) -> None:
        """Formats an empty disk first. It does not wait for the broker."""
        java = [*JAVA, "-Dlog4j2.level=INFO", "-Djava.net.preferIPv4Stack=true"]
        java += [f"-Djava.io.tmpdir={self.directory}", "-cp", f"{fetch_jars()}/*"]
        settings = str(self.directory / "server.properties")
        with (self.directory / "broker.log").open("w") as log:
            if not (self.directory / "data").exists():
                tool = ["kafka.tools.StorageTool", "format", f"--cluster-id={self.cluster_id}"]
                subprocess.run([*java, *tool, "-c", settings], stdout=log, stderr=log, check=True)
            self.process = subprocess.Popen(
                [*self.host.launcher, *java, "kafka.Kafka", settings], stdout=log, stderr=log
            )

    def await_start(self) -> None:
        log = self.directory / "broker.log"
        deadline = time.monotonic() + 180
        while "Kafka Server started" not in log.read_text():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"the broker did not start:\n{log.read_text()[-4000:]}")
            time.sleep(0.1)

    def kill(self) -> None:
        if hasattr(self, "process"):
            self.process.kill()
            self.process.wait()

    def wipe(self) -> None:
        shutil.rmtree(self.directory / "data")


class Kafka:
    """A broker on each host, for a `with` block.

    `settings` go to each broker. With `listener`, such as "SASL_SSL", the first one also listens in
    that way at `secure_address`.
    """

    def __init__(
        self,
        directory: Path,
        hosts: Sequence[Host],
        settings: Mapping[str, object] | None = None,
        listener: str | None = None,
    ) -> None:
        cluster_id = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
        ports = free_ports(2 * len(hosts) + 1)
        self.secure_address = f"{hosts[0].address}:{ports.pop()}"
        controllers = [f"{host.address}:{ports.pop()}" for host in hosts]
        self.brokers = [
            Broker(directory / f"broker{node}", host, ports.pop(), cluster_id)
            for node, host in enumerate(hosts)
        ]
        self.address = ",".join(broker.address for broker in self.brokers)
        for node, broker in enumerate(self.brokers):
            listeners = f"PLAINTEXT://{broker.address},CONTROLLER://{controllers[node]}"
            if listener and node == 0:
                listeners += f",{listener}://{self.secure_address}"
            properties = {
                "process.roles": "broker,controller",
                "node.id": node,
                "controller.quorum.voters": ",".join(f"{i}@{a}" for i, a in enumerate(controllers)),
                "controller.listener.names": "CONTROLLER",
                "listeners": listeners,
                "listener.security.protocol.map": ",".join(
                    [
                        "CONTROLLER:PLAINTEXT",
                        *(f"{name}:{name}" for name in ("PLAINTEXT", listener or "SSL")),
                    ]
                ),
                "log.dirs": broker.directory / "data",
                "default.replication.factor": len(hosts),
                "offsets.topic.replication.factor": len(hosts),
                "offsets.topic.num.partitions": 1,
                "transaction.state.log.replication.factor": len(hosts),
                "transaction.state.log.min.isr": 1,
                "transaction.state.log.num.partitions": 1,
                "log.cleaner.dedupe.buffer.size": 4 << 20,
                # A third of Kafka's own times to notice a dead broker.
                "broker.heartbeat.interval.ms": 500,
                "broker.session.timeout.ms": 3000,
                "replica.lag.time.max.ms": 10_000,
                **(settings or {}),
            }
            broker.directory.mkdir(parents=True)
            (broker.directory / "server.properties").write_text(
                "".join(f"{name}={value}\n" for name, value in properties.items())
            )

    def __enter__(self) -> Self:
        try:
            with ThreadPoolExecutor() as threads:
                list(threads.map(Broker.start, self.brokers))
            for broker in self.brokers:
                broker.await_start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        for broker in self.brokers:
            broker.kill()


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/kafka", description="A throw-away Kafka.")
    parser.add_argument("--brokers", type=int, choices=(1, 3), default=1)
    hosts = [Host()] * parser.parse_args().brokers
    for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(ending, lambda *_: sys.exit(0))
    with (
        tempfile.TemporaryDirectory(prefix="kafka-") as directory,
        Kafka(Path(directory), hosts) as kafka,
    ):
        print(kafka.address, flush=True)
        for broker in kafka.brokers:
            print(f"broker {broker.address}: process {broker.process.pid}, in {broker.directory}")
        sys.stdout.flush()
        signal.pause()


if __name__ == "__main__":
    main()
