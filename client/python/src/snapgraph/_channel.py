"""The connection itself: its address, its token and its TLS."""

import contextlib
import ipaddress
import os
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import grpc

from snapgraph.errors import InvalidArgument

File: TypeAlias = str | os.PathLike[str] | None


def is_loopback(address: str) -> bool:
    if address.startswith("unix:"):
        return True
    for scheme in ("dns:///", "ipv4:", "ipv6:"):
        address = address.removeprefix(scheme)
    hosts = (each.rsplit(":", 1)[0].strip("[]") for each in address.split(","))
    try:
        return all(host == "localhost" or ipaddress.ip_address(host).is_loopback for host in hosts)
    except ValueError:
        return False


@dataclass(frozen=True)
class Endpoint:
    """What is None comes from the environment."""

    address: str | None
    token: str | None = field(repr=False)
    token_file: File
    tls: bool | None
    ca_file: File
    cert_file: File
    key_file: File
    plaintext: bool | None
    reads_environment: bool = True

    def _environment(self, name: str) -> str | None:
        return (self.reads_environment and os.environ.get(f"SNAPGRAPH_{name.upper()}")) or None

    def open(self) -> tuple[Any, str, list[tuple[str, str]]]:
        """The channel, its address, and the metadata for each call."""
        address = self.address or self._environment("server") or "127.0.0.1:50051"
        token = self._read_token()
        files = [
            getattr(self, name) or self._environment(name)
            for name in ("ca_file", "key_file", "cert_file")
        ]
        tls, plaintext = self.tls, self.plaintext
        if tls is None:
            tls = (self._environment("tls") or "0").lower() not in ("0", "f", "false", "n", "no")
        if plaintext is None:
            plaintext = (self._environment("plaintext") or "").lower() in (
                "1",
                "t",
                "true",
                "y",
                "yes",
            )
        options: list[tuple[str, int | str]] = [
            # gRPC would send even loopback calls, unencrypted, through $http_proxy.
            ("grpc.enable_http_proxy", 0),
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 1000),
            ("grpc.lb_policy_name", "round_robin"),
            # A frozen server keeps its sockets open, so only an unanswered ping tells it from a
            # busy one. The timeout exceeds the 5 s between gRPC's reads outside a call.
            ("grpc.keepalive_time_ms", 10_000),
            ("grpc.keepalive_timeout_ms", 10_000),
            ("grpc.http2.ping_timeout_ms", 10_000),  # Its name in newer versions of gRPC.
            ("grpc.http2.max_pings_without_data", 0),  # No limit, for long calls.
        ]
        if address.startswith("unix:"):  # gRPC would send the path as the host's name.
            options.append(("grpc.default_authority", "localhost"))
        if tls or any(files):
            if bool(files[1]) != bool(files[2]):
                raise InvalidArgument("mutual TLS needs both cert_file and key_file")
            roots, key, certificate = (file and _read_pem(file) for file in files)
            credentials = grpc.ssl_channel_credentials(roots or _system_roots(), key, certificate)
            channel = grpc.secure_channel(address, credentials, options)
        elif token and not plaintext and not is_loopback(address):
            raise InvalidArgument(
                f"the token would travel to {address} unencrypted; pass tls=True or ca_file, or "
                "allow that with plaintext=True"
            )
        else:
            channel = grpc.insecure_channel(address, options)
        return channel, address, [("authorization", f"Bearer {token}")] if token else []

    def _read_token(self) -> str:
        token, file = self.token, self.token_file
        if token is None and file is None:
            token, file = self._environment("token"), self._environment("token_file")
        if not token and not file:
            return ""
        token = (token or Path(file or "").expanduser().read_text("utf-8-sig")).strip()
        if not (token and token.isascii() and token.isprintable() and " " not in token):
            raise InvalidArgument("a token is one word of ASCII; give it alone, without its role")
        return token


def _system_roots() -> bytes | None:
    """The CAs that Python's ssl trusts, and those that gRPC's variable names. None if there are
    none, which leaves gRPC to use its own."""
    context = ssl.create_default_context()
    if file := os.environ.get("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH"):
        with contextlib.suppress(OSError):
            context.load_verify_locations(file)
    certificates = context.get_ca_certs(binary_form=True)
    return "".join(map(ssl.DER_cert_to_PEM_cert, certificates)).encode() or None


def _read_pem(file: str | os.PathLike[str]) -> bytes:
    pem = Path(file).expanduser().read_bytes()
    if b"-----BEGIN " not in pem:
        raise InvalidArgument(f"{file} is not in PEM; convert it")
    return pem
