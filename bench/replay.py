"""Records the calls that a command makes, and makes them again over bare gRPC and HTTP."""

import http.client
import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import grpc
from google.protobuf import descriptor_pb2, json_format

from connect import SERVICE, envelope, open_envelopes, path_of
from harness import Server
from snapgraph.v1 import snapgraph_pb2 as pb

OPTIONS = [("grpc.enable_http_proxy", 0), ("grpc.max_receive_message_length", -1)]
_DECLARED = descriptor_pb2.ServiceDescriptorProto()
SERVICE.CopyToProto(_DECLARED)
_UPLOADS = {method.name for method in _DECLARED.method if method.client_streaming}


@dataclass
class Call:
    method: str
    requests: list[Any]

    @property
    def starts_job(self) -> bool:
        return bool(SERVICE.methods_by_name[self.method].output_type.name == "Job")


def record(server: Server, arguments: Sequence[object]) -> list[Call]:
    """Without the polls of a job, and without the ids that would make a write a repeat."""
    calls: list[Call] = []

    class Relay(grpc.GenericRpcHandler):  # type: ignore[misc]
        def service(self, details: Any) -> Any:
            call = Call(details.method.rsplit("/", 1)[1], [])

            def note(bytes_: bytes) -> bytes:
                if call.method in SERVICE.methods_by_name and call.method != "GetJob":
                    name = SERVICE.methods_by_name[call.method].input_type.name
                    call.requests.append(getattr(pb, name).FromString(bytes_))
                    if hasattr(call.requests[-1], "request_id"):
                        call.requests[-1].ClearField("request_id")
                return bytes_

            def relay(requests: Iterator[bytes], _: object) -> Any:
                calls.append(call)
                return channel.stream_stream(details.method)(map(note, requests))

            return grpc.stream_stream_rpc_method_handler(relay)

    relay = grpc.server(ThreadPoolExecutor(4), [Relay()], options=OPTIONS)
    address = f"127.0.0.1:{relay.add_insecure_port('127.0.0.1:0')}"
    with grpc.insecure_channel(server.address, OPTIONS) as channel:
        relay.start()
        try:
            command = [str(server.programs / "snapgraph"), "--server", address]
            result = subprocess.run([*command, *map(str, arguments)], capture_output=True)
        finally:
            relay.stop(None)
    if result.returncode != 0:
        raise RuntimeError(result.stderr.decode())
    return [call for call in calls if call.requests]


def _await(get: Callable[[], Any]) -> None:
    while (job := get()).state in (pb.Job.STATE_QUEUED, pb.Job.STATE_RUNNING):
        time.sleep(0.002)
    if job.error_code != 0:
        raise RuntimeError(job.error_message)


def over_grpc(channel: Any, calls: list[Call]) -> Callable[[], None]:
    """The requests are encoded beforehand, and the replies are not decoded."""
    encoded = [[request.SerializeToString() for request in call.requests] for call in calls]

    def send(method: str, requests: list[bytes]) -> list[bytes]:
        if method in _UPLOADS:
            return list(channel.stream_stream(path_of(method))(iter(requests)))
        return list(channel.unary_stream(path_of(method))(requests[0]))

    def await_job(started: bytes) -> None:
        request = pb.GetJobRequest(id=pb.Job.FromString(started).id).SerializeToString()
        _await(lambda: pb.Job.FromString(send("GetJob", [request])[0]))

    def run() -> None:
        for call, requests in zip(calls, encoded, strict=True):
            replies = send(call.method, requests)
            if call.starts_job:
                await_job(replies[0])

    return run


def over_http(address: str, calls: list[Call]) -> Callable[[], None]:
    """Likewise, in JSON. Only a stream of requests is binary."""
    bodies = [
        b"".join(envelope(request.SerializeToString()) for request in call.requests)
        if call.method in _UPLOADS
        else json.dumps(json_format.MessageToDict(call.requests[0])).encode()
        for call in calls
    ]

    def send(connection: http.client.HTTPConnection, method: str, body: bytes) -> bytes:
        kind = "application/connect+proto" if method in _UPLOADS else "application/json"
        connection.request("POST", path_of(method), body, {"Content-Type": kind})
        response = connection.getresponse()
        reply = response.read()
        if response.status != 200 or (method in _UPLOADS and "error" in open_envelopes(reply)[1]):
            raise RuntimeError(f"{method}: {reply[-300:]!r}")
        return reply

    def await_job(connection: http.client.HTTPConnection, started: bytes) -> None:
        request = json.dumps({"id": json.loads(started)["id"]}).encode()
        _await(lambda: json_format.Parse(send(connection, "GetJob", request), pb.Job()))

    def run() -> None:
        connection = http.client.HTTPConnection(address)
        for call, body in zip(calls, bodies, strict=True):
            reply = send(connection, call.method, body)
            if call.starts_job:
                await_job(connection, reply)
        connection.close()

    return run
