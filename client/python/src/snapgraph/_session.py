"""What a client knows of a cluster, and tells it with each call."""

import threading
from collections.abc import Iterable
from typing import Any

from snapgraph.errors import InvalidArgument

Metadata = list[tuple[str, str]]


class Session:
    """Threads may share it."""

    def __init__(self, *, follows_position: bool, position: int, max_lag: float | None) -> None:
        if max_lag is not None and not 0 <= max_lag <= 1e6:
            raise InvalidArgument("max_lag is a number of seconds, from 0 to 1e6")
        self._sends_position = follows_position or bool(position) or max_lag is not None
        self._max_lag = max_lag
        self._lock = threading.Lock()
        self.position = 0
        self.is_cluster: bool | None = None  # Until a server has answered.
        self.advance(position)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())

    def advance(self, position: int) -> None:
        if not isinstance(position, int) or position < 0:
            raise InvalidArgument(f"a position is a whole number from a client, not {position!r}")
        with self._lock:
            self.position = max(self.position, position)

    def note(self, trailers: Iterable[tuple[str, Any]] | None, *, succeeded: bool) -> None:
        position = dict(trailers or ()).get("snapgraph-position")
        if position is not None:
            self.is_cluster = True
            self.advance(int(position))
        elif succeeded:
            self.is_cluster = False

    def metadata(self, call_id: int) -> Metadata:
        metadata = [("snapgraph-call-id", str(call_id))] if call_id else []
        if self._sends_position:
            metadata.append(("snapgraph-position", str(self.position)))
        if self._max_lag is not None:
            metadata.append(("snapgraph-max-lag-ms", str(int(1000 * self._max_lag))))
        return metadata
