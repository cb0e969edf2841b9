"""Hosts in network namespaces of their own, which can be cut off from one another."""

import os
import subprocess
import threading
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from harness import eventually
from kafka_brokers import Host


def isolated() -> list[str]:
    """Runs a command as the only user of a new network. All that it starts ends with it."""
    as_root = [] if os.geteuid() == 0 else ["--user", "--map-root-user"]
    return ["unshare", *as_root, "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]


def _ip(host: Host | None, command: str) -> None:
    subprocess.run([*(host.launcher if host else ()), "ip", *command.split()], check=True)


class Network:
    """A bridge in this process's namespace, which must be from isolated(). No cut affects it."""

    def __init__(self) -> None:
        if os.getpid() != 1:
            raise RuntimeError("a Network needs a namespace of its own")
        for command in (
            "link set dev lo up",
            "link add name hub type bridge",
            "address add 10.77.0.254/24 dev hub",
            "link set dev hub up",
        ):
            _ip(None, command)
        self._hosts: list[Host] = []
        self._cuts: Counter[tuple[int, int]] = Counter()
        self._lock = threading.Lock()

    def add_host(self) -> Host:
        number = len(self._hosts) + 1
        holder = subprocess.Popen(["unshare", "--net", "sleep", "infinity"]).pid
        namespace = f"/proc/{holder}/ns/net"
        eventually(lambda: os.readlink(namespace) != os.readlink("/proc/self/ns/net"))
        host = Host(f"10.77.0.{number}", ["nsenter", f"--net={namespace}"])
        _ip(None, f"link add name port{number} type veth peer name wire netns {holder}")
        _ip(None, f"link set dev port{number} master hub up")
        for command in (
            "link set dev lo up",
            f"address add {host.address}/24 dev wire",
            "link set dev wire up",
        ):
            _ip(host, command)
        self._hosts.append(host)
        return host

    @contextmanager
    def cut(self, group: Collection[Host]) -> Iterator[None]:
        """Packets between the group and the other hosts vanish, with no error at either end."""
        inside = [host in group for host in self._hosts]
        pairs = [
            (a, b) for a, one in enumerate(inside) for b, other in enumerate(inside) if one != other
        ]
        with self._lock:
            for a, b in pairs:
                self._cuts[a, b] += 1
                neighbor = f"{self._hosts[b].address} dev wire nud permanent"
                _ip(self._hosts[a], f"neigh replace {neighbor} lladdr 02:00:00:00:00:01")
        try:
            yield
        finally:
            with self._lock:
                for a, b in pairs:
                    self._cuts[a, b] -= 1
                    if not self._cuts[a, b]:
                        _ip(self._hosts[a], f"neigh delete {self._hosts[b].address} dev wire")
