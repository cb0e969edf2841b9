"""A bare client of the Connect protocol, which hides nothing that the server sends."""

import http.client
import json
import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from google.protobuf import descriptor_pb2, json_format

from snapgraph.v1 import snapgraph_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["Snapgraph"]
JSON = {"Content-Type": "application/json"}


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


@dataclass
class Outcome:
    """Of a call, over any transport."""

    replies: list[Any]
    code: str = "ok"
    message: str = ""
    reason: str = ""


def path_of(method: str) -> str:
    return f"/{SERVICE.full_name}/{method}"


def send(
    address: str, verb: str, path: str, body: Any = None, headers: Mapping[str, str] | None = None
) -> Reply:
    connection = http.client.HTTPConnection(address, timeout=60)
    try:
        connection.request(verb, path, body, dict(headers or {}))
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())
    finally:
        connection.close()


def post(address: str, method: str, request: object, **headers: str) -> Reply:
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return send(address, "POST", path_of(method), json.dumps(request), {**JSON, **named})


def envelope(message: bytes, flags: int = 0) -> bytes:
    return struct.pack(">BI", flags, len(message)) + message


def open_envelopes(body: bytes) -> tuple[list[bytes], Any]:
    """A stream's messages, and the JSON that ends it."""
    messages: list[Any] = []
    while True:
        flags, size = struct.unpack(">BI", body[:5])
        message, body = body[5 : 5 + size], body[5 + size :]
        if flags == 2 and not body:
            return messages, json.loads(message)
        messages.append(message)


def call(
    address: str, method: str, requests: Iterable[Any], codec: str, headers: Mapping[str, str]
) -> Outcome:
    """`codec` is json or proto."""
    described = SERVICE.methods_by_name[method]
    reply_type = getattr(pb, described.output_type.name)
    declared = next(each for each in _declared_methods() if each.name == method)
    is_stream = declared.client_streaming or declared.server_streaming

    def parse(message: bytes) -> Any:
        return (
            json_format.Parse(message, reply_type())
            if codec == "json"
            else reply_type.FromString(message)
        )

    bodies = [
        json_format.MessageToJson(each).encode() if codec == "json" else each.SerializeToString()
        for each in requests
    ]
    content_type = f"application/{'connect+' * is_stream}{codec}"
    body = b"".join(map(envelope, bodies)) if is_stream else bodies[0]
    reply = send(address, "POST", path_of(method), body, {"Content-Type": content_type, **headers})
    if is_stream:
        messages, end = open_envelopes(reply.body)
        [reason] = end.get("metadata", {}).get("snapgraph-reason", [""])
        return Outcome(list(map(parse, messages)), **end.get("error", {}), reason=reason)
    if reply.status == 200:
        return Outcome([parse(reply.body)])
    return Outcome([], **reply.json(), reason=reply.headers.get("Trailer-Snapgraph-Reason", ""))


def _declared_methods() -> Any:
    service = descriptor_pb2.ServiceDescriptorProto()
    SERVICE.CopyToProto(service)
    return service.method
