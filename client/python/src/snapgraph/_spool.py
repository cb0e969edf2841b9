"""Lets an upload whose source can be read only once be sent again."""

import contextlib
import tempfile
from collections.abc import Iterable, Iterator
from typing import IO

from google.protobuf.message import Message

from snapgraph.errors import Unavailable


class Spool:
    """Each pass gives all of the messages: first those that a temporary file has kept."""

    def __init__(self, messages: Iterable[Message], kind: type[Message]) -> None:
        self._rest = iter(messages)
        self._kind = kind
        self._sizes: list[int] = []
        self._file: IO[bytes] | None = None
        with contextlib.suppress(OSError):  # A first pass needs no file.
            self._file = tempfile.TemporaryFile()  # noqa: SIM115

    def __iter__(self) -> Iterator[Message]:
        if self._file is not None:
            self._file.seek(0)
            for size in self._sizes:
                yield self._kind.FromString(self._file.read(size))
        elif self._sizes:
            raise Unavailable("the server went away, and the upload could not be kept to resend")
        for message in self._rest:
            self._keep(message.SerializeToString())
            yield message

    def _keep(self, data: bytes) -> None:
        self._sizes.append(len(data))
        try:
            if self._file is not None:
                self._file.write(data)
                self._file.flush()
        except OSError:
            self.close()

    def close(self) -> None:
        if self._file is not None:
            with contextlib.suppress(OSError):
                self._file.close()
        self._file = None
