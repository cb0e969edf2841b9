"""Runs servers that share a log on real brokers, for the tests and the benchmarks."""

import shutil
import sys
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import snapgraph
from harness import BUILD, Server, eventually
from kafka_brokers import Broker, Host, Kafka, free_ports

sys.path.append(str(BUILD / "python-packages"))


class Topics:
    """Another program's view of the brokers."""

    def __init__(self, kafka: Kafka) -> None:
        from confluent_kafka.admin import AdminClient

        self._kafka = kafka
        self._settings: dict[str, object] = {"bootstrap.servers": kafka.address, "log_level": 0}
        self.admin = AdminClient(self._settings | {"socket.timeout.ms": 2000})

    def create(
        self, partitions: int = 1, replicas: int = -1, config: Any = None, name: str = ""
    ) -> str:
        from confluent_kafka.admin import NewTopic

        name = name or f"topic-{uuid.uuid4().hex}"
        wanted = NewTopic(name, partitions, replicas, config=config or {})
        self.admin.create_topics([wanted], request_timeout=60)[name].result()
        eventually(lambda: len(self._partitions(name)) == partitions)
        return name

    def delete(self, topic: str) -> None:
        self.admin.delete_topics([topic], request_timeout=60)[topic].result()
        eventually(lambda: not self._partitions(topic))

    def producer(self, **settings: object) -> Any:
        from confluent_kafka import Producer

        return Producer(self._settings | {"enable.idempotence": True} | settings)

    def send(self, topic: str, messages: Iterable[bytes | str | None], partitions: int = 1) -> None:
        """In turn to each of so many partitions."""
        producer = self.producer(**{"queue.buffering.max.messages": 2_000_000})
        reports: list[object] = []
        for number, message in enumerate(messages):
            producer.produce(
                topic,
                message,
                partition=number % partitions,
                on_delivery=lambda error, _: reports.append(error),
            )
        if producer.flush(120) or any(reports):
            raise RuntimeError(f"Kafka did not take the messages: {set(map(str, reports))}")

    def delete_before(self, topic: str, partition: int, offset: int) -> None:
        from confluent_kafka import TopicPartition

        for done in self.admin.delete_records([TopicPartition(topic, partition, offset)]).values():
            done.result()

    def read(self, topic: str) -> list[bytes]:
        """All that its first partition still has."""
        from confluent_kafka import OFFSET_BEGINNING, Consumer, TopicPartition

        consumer = Consumer(
            {
                **self._settings,
                "group.id": "reader",
                "enable.partition.eof": True,
                "enable.auto.commit": False,
            }
        )
        consumer.assign([TopicPartition(topic, 0, OFFSET_BEGINNING)])
        values = []
        while not (message := consumer.poll(60)).error():
            values.append(message.value())
        consumer.close()
        return values

    def _partitions(self, topic: str) -> list[Any]:
        from confluent_kafka import KafkaException

        try:
            found = self.admin.list_topics(timeout=2).topics.get(topic)
        except KafkaException:
            return []
        return [each for each in (found.partitions.values() if found else ()) if each.leader >= 0]

    def leader(self, topic: str) -> Broker:
        """Of its first partition, once all brokers are in sync."""
        found: list[Any] = []

        def in_sync() -> bool:
            found[:] = self._partitions(topic)
            return bool(found) and all(len(each.isrs) == len(each.replicas) for each in found)

        eventually(in_sync, 180)
        leader: int = min(found, key=lambda each: int(each.id)).leader
        return self._kafka.brokers[leader]


class Cluster:
    """Servers at fixed addresses on a new topic, for a `with` block. They share their backups."""

    def __init__(
        self, directory: Path, kafka: Kafka, hosts: Sequence[Host], *flags: object
    ) -> None:
        directory.mkdir(exist_ok=True)
        self.directory = directory
        self.topic = f"log-{uuid.uuid4().hex}"
        self.log = f"kafka://{kafka.address}/{self.topic}"
        self.hosts = hosts
        self.flags = flags
        ports = free_ports(len(hosts))
        self.addresses = [f"{host.address}:{port}" for host, port in zip(hosts, ports, strict=True)]
        self.address = "ipv4:" + ",".join(self.addresses)
        self.servers: dict[int, Server] = {}

    def __getitem__(self, number: int) -> Server:
        return self.servers[number]

    def start(
        self, number: int, *flags: object, until: str = "ready", metrics: bool = False
    ) -> Server:
        self.servers[number] = Server(
            self.directory / f"s{number}",
            *("--log", self.log, "--name", f"s{number}", "--allow-anonymous", *self.flags, *flags),
            launcher=self.hosts[number].launcher,
            listen=self.addresses[number],
            until=until,
            metrics=metrics,
        )
        return self.servers[number]

    def start_all(self) -> None:
        for number in range(len(self.hosts)):
            self.start(number, until="joining")
        for number in range(len(self.hosts)):
            self.await_ready(number)

    def await_ready(self, number: int, seconds: float = 120) -> None:
        server = self.servers[number]

        def is_ready() -> bool:
            if server.process.poll() is not None:
                raise RuntimeError(f"the server ended:\n{server.log.read_text()}")
            return server.run("health", "--timeout", 2).returncode == 0

        eventually(is_ready, seconds)

    def wipe(self, number: int) -> None:
        shutil.rmtree(self.directory / f"s{number}/store")

    def client(self, number: int | None = None, **options: Any) -> snapgraph.Client:
        """Of one server, or of all."""
        address = self.address if number is None else self.addresses[number]
        return snapgraph.Client(address, progress=False, **options)

    def contents(self, number: int) -> list[object]:
        """All that the server has, down to the order of its ids and the bits of its vectors."""
        found: list[object] = []
        with self.client(number, patience=60) as client:
            for info in client.graphs():
                graph = client.graph(info.name)
                found += [info, graph.models()]
                found.append(self[number].run("export", info.name, "-").stdout)
                for model in [None, *(model.name for model in graph.models())]:
                    vectors = graph.embeddings(model=model) if model else graph.embeddings(dim=16)
                    found += [vectors.nodes, vectors.vectors.tobytes()]
        return found

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for server in self.servers.values():
            server.kill()
