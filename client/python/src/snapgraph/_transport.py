"""Calls of each shape, with deadlines, retries and this package's exceptions."""

import contextlib
import os
import queue
import random
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, Self, TypeVar

import grpc
from google.protobuf.descriptor_pb2 import MethodOptions
from google.protobuf.message import Message

from snapgraph import errors
from snapgraph._channel import Endpoint
from snapgraph._session import Metadata, Session
from snapgraph._spool import Spool
from snapgraph.v1 import snapgraph_pb2 as pb

T = TypeVar("T")
Reply = TypeVar("Reply", bound=Message)

_SERVICE = pb.DESCRIPTOR.services_by_name["Snapgraph"]


class _NotPinned(errors.Aborted):
    """The server does not hold that revision."""


# By the server's reason, or else by the status code.
_ERRORS: dict[str, type[errors.SnapgraphError]] = {
    "BUSY": errors.Busy,
    "NOT_PINNED": _NotPinned,
    "NO_SUCH_GRAPH": errors.GraphNotFound,
    "NO_SUCH_NODE": errors.NodeNotFound,
    "NO_SUCH_MODEL": errors.ModelNotFound,
    "NEWER_THAN_MODEL": errors.NewerThanModel,
    "REQUEST_ID_REUSED": errors.RequestIdReused,
    "ABORTED": errors.Aborted,
    "ALREADY_EXISTS": errors.AlreadyExists,
    "CANCELLED": errors.Cancelled,
    "DATA_LOSS": errors.DataLoss,
    "DEADLINE_EXCEEDED": errors.DeadlineExceeded,
    "FAILED_PRECONDITION": errors.FailedPrecondition,
    "INVALID_ARGUMENT": errors.InvalidArgument,
    "NOT_FOUND": errors.NotFound,
    "RESOURCE_EXHAUSTED": errors.ResourceExhausted,
    "PERMISSION_DENIED": errors.PermissionDenied,
    "UNAUTHENTICATED": errors.Unauthenticated,
    "UNAVAILABLE": errors.Unavailable,
}


def _is_repeatable(method: str, request: Message | None = None) -> bool:
    """Whether a call may be sent again although it may have taken effect."""
    level = _SERVICE.methods_by_name[method].GetOptions().idempotency_level
    return level == MethodOptions.IDEMPOTENT or bool(getattr(request, "request_id", ""))


def error_for(code: int, message: str, reason: str = "") -> errors.SnapgraphError:
    name = next(status.name for status in grpc.StatusCode if status.value[0] == code)
    return _ERRORS.get(reason, _ERRORS.get(name, errors.SnapgraphError))(message)


class _RequestQueue:
    """Carries messages to the thread on which gRPC reads them.

    A user's iterator thus runs on the user's thread, as a database cursor must, and its exceptions
    are the caller's.
    """

    def __init__(self, start: Callable[[Iterator[Message]], Any]) -> None:
        self._queue: queue.Queue[Message | None] = queue.Queue(maxsize=2)
        self.call = start(iter(self._queue.get, None))

    def send(self, message: Message) -> bool:
        """False if the call is over."""
        while not self.call.done():
            with contextlib.suppress(queue.Full):
                self._queue.put(message, timeout=0.05)
                return True
        return False

    def close(self, *, cancel: bool) -> None:
        if cancel:
            self.call.cancel()
        # Once the call is over, nothing reads the queue, so a full one must not block.
        with contextlib.suppress(queue.Full):
            self._queue.put(None, block=not self.call.done())


class Transport:
    """A pickle of it has no token. A copy of what holds it shares it."""

    def __init__(
        self, endpoint: Endpoint, timeout: float | None, patience: float | None, session: Session
    ) -> None:
        self._channel, self.address, self._authorization = endpoint.open()
        self.endpoint = endpoint
        self.timeout = timeout
        self.patience = patience
        self.session = session
        self._closed = False
        self._process: int | None = None  # The one that first made a call.

    def __reduce__(self) -> tuple[Any, ...]:
        endpoint = replace(self.endpoint, address=self.address, token=None)
        return Transport, (endpoint, self.timeout, self.patience, self.session)

    def __deepcopy__(self, _: object) -> Self:
        return self

    def close(self) -> None:
        self._closed = True
        self._channel.close()

    def _retry(self, attempt: Callable[[Metadata], T], repeatable: bool) -> T:
        """Runs `attempt` until a server takes it, or the patience ends.

        A broken connection leaves open whether the call took effect. A cluster applies only one
        attempt with the same id. Otherwise a call that is not repeatable is tried again only after
        the server's own refusal.
        """
        call_id = 0
        if not repeatable and self._await_server():
            call_id, repeatable = secrets.randbits(63) + 1, True
        failed = None
        number = 0
        while True:
            number += 1
            try:
                return attempt(self._authorization + self.session.metadata(call_id))
            except _NotPinned:
                # A server that has restarted lacks the leases that the others hold.
                if not self.session.is_cluster or number >= 30:
                    raise
            except errors.Unavailable as error:
                failed = failed or time.monotonic()
                usual = 30 if self.session.is_cluster else 5
                patience = usual if self.patience is None else self.patience
                may_repeat = repeatable or isinstance(error, errors.Busy)
                if not may_repeat or time.monotonic() >= failed + patience:
                    raise
                time.sleep(min(0.01 * 2 ** min(number, 6), 0.5) * random.uniform(0.5, 1.5))

    def _await_server(self) -> bool:
        """Waits for a server that is starting, and returns whether it is of a cluster."""
        self.session.is_cluster = self.session.is_cluster or None
        if not self.session.is_cluster:
            self.call("ListGraphs", pb.ListGraphsRequest(page_size=1), pb.ListGraphsResponse)
        return bool(self.session.is_cluster)

    def call(self, method: str, request: Message, reply: type[Reply]) -> Reply:
        def attempt(metadata: Metadata) -> Reply:
            send = self._bind("unary_unary", method, reply)
            answer: Reply
            with self._translating():
                if self.session.is_cluster is False:  # Reading the trailers takes time.
                    answer = send(request, timeout=self.timeout, metadata=metadata)
                else:
                    answer, call = send.with_call(request, timeout=self.timeout, metadata=metadata)
                    self.session.note(call.trailing_metadata(), succeeded=True)
            return answer

        return self._retry(attempt, _is_repeatable(method, request))

    def pages(self, method: str, request: Any, reply: type[Reply]) -> Iterator[Reply]:
        while True:
            page: Any = self.call(method, request, reply)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def stream(
        self,
        method: str,
        request: Message,
        reply: type[Reply],
        gather: Callable[[Iterator[Reply]], T],
    ) -> T:
        """After a broken connection `gather` starts again, so that it sees one revision."""

        def attempt(metadata: Metadata) -> T:
            call = self._bind("unary_stream", method, reply)(
                request, timeout=self.timeout, metadata=metadata
            )
            try:
                with self._translating():
                    gathered = gather(call)
                if call.done():
                    self.session.note(call.trailing_metadata(), succeeded=True)
                return gathered
            finally:
                call.cancel()

        return self._retry(attempt, _is_repeatable(method, request))

    def upload(
        self,
        method: str,
        messages: Callable[[], Iterable[Message]],
        reply: type[Reply],
        *,
        rereadable: bool = True,
    ) -> Reply:
        """Sends a stream, and ends it with a commit if the method takes one.

        Each attempt calls `messages` anew. If it is not `rereadable`, only a cluster gets a
        second attempt, from a temporary file.
        """
        request = _SERVICE.methods_by_name[method].input_type
        commit = (
            [getattr(pb, request.name)(commit={})] if "commit" in request.fields_by_name else []
        )

        spool: Spool | None = None

        def attempt(metadata: Metadata) -> Reply:
            stream = iter(spool or messages())
            header = next(stream)  # So that bad input fails before it takes a place on the server.
            start = self._bind("stream_unary", method, reply).future
            requests = _RequestQueue(
                lambda queued: start(queued, timeout=self.timeout, metadata=metadata)
            )
            try:
                all(map(requests.send, chain([header], stream, commit)))
                with self._translating():
                    answer: Reply = requests.call.result()
                self.session.note(requests.call.trailing_metadata(), succeeded=True)
                return answer
            finally:
                requests.close(cancel=True)

        if rereadable:
            return self._retry(attempt, _is_repeatable(method))
        if not self._await_server():
            return attempt(self._authorization)
        spool = Spool(messages(), getattr(pb, request.name))
        with contextlib.closing(spool):
            return self._retry(attempt, _is_repeatable(method))

    def exchange(
        self, method: str, requests: Iterable[Message], reply: type[Reply]
    ) -> Iterator[Reply]:
        """The answer to each request, before the next is taken."""
        start = self._bind("stream_stream", method, reply)
        pending: _RequestQueue | None = None

        def attempt(metadata: Metadata) -> Reply:
            nonlocal pending
            pending = pending or _RequestQueue(
                lambda messages: start(messages, timeout=self.timeout, metadata=metadata)
            )
            pending.send(request)
            try:
                with self._translating():
                    answer: Reply = next(pending.call)
                if position := getattr(answer, "position", 0):
                    self.session.note([("snapgraph-position", position)], succeeded=True)
                return answer
            except BaseException:
                pending.close(cancel=True)
                pending = None
                raise

        try:
            for request in requests:
                yield self._retry(attempt, _is_repeatable(method, request))
        finally:
            if pending:
                pending.close(cancel=False)
                pending.call.exception()  # Waits, so that the server counts a call that ended well.

    def _explain_silence(self, cause: str) -> str:
        remedy = "start snapgraphd, or check the address and TLS"
        return f"no server answers at {self.address}; {remedy} ({cause})"

    def _bind(self, shape: str, method: str, reply: type[Message]) -> Any:
        if self._closed:
            raise errors.FailedPrecondition("the client is closed")
        self._process = self._process or os.getpid()
        if self._process != os.getpid():
            raise errors.FailedPrecondition(
                "gRPC does not survive a fork; start processes with 'spawn', or fork before any "
                "call"
            )
        return getattr(self._channel, shape)(
            f"/{_SERVICE.full_name}/{method}",
            request_serializer=lambda request: request.SerializeToString(),
            response_deserializer=reply.FromString,
        )

    @contextlib.contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            self.session.note(error.trailing_metadata(), succeeded=False)
            reason = dict(error.trailing_metadata() or ()).get("snapgraph-reason", "")
            message = error.details()
            if error.code() == grpc.StatusCode.UNAVAILABLE and not reason:
                message = self._explain_silence(message)
            # Short of memory for arriving messages, gRPC drops any connection's calls. It cancels
            # those that arrive as a server stops, and gives no cause.
            if (error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED and "RST_STREAM" in message) or (
                error.code() == grpc.StatusCode.CANCELLED
                and (self.session.is_cluster is not False or message == "CANCELLED")
                and not self._closed
            ):
                raise errors.Unavailable(f"the server dropped the call ({message})") from None
            raise error_for(error.code().value[0], message, reason) from None
