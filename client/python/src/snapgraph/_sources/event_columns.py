"""Works out which columns of a DataFrame hold its times and its event types, as for a file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from time import time as now
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from snapgraph._times import to_milliseconds
from snapgraph.errors import InvalidArgument
from snapgraph.options import SourceOptions

_TIMES = {"time", "timestamp", "ts", "date", "datetime", "at", "epoch"}
_PLAIN = {"event", "unix", "utc", "ms", "stamp", "created", "occurred"}
_EVENTS = ["event", "action", "behavior", "behaviour", "interaction", "type"]
_YEAR_1973 = 10**11  # In milliseconds. Smaller numbers are more likely ranks.


def words_of(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W_]+", name)}


def _time_or_nan(value: Any) -> float:
    try:
        return to_milliseconds(value)
    except InvalidArgument:
        if re.match(r"\d\d?[-/.]\d+[-/.]\d+", str(value)):
            raise  # All the column needs a format, so skipping its rows would be no remedy.
        return np.nan


def times_of(column: Any) -> NDArray[np.float64]:
    """In milliseconds; NaN for what is no time, or is over a day in the future."""
    times: NDArray[np.float64]
    if column.dtype.kind == "M":
        times = np.where(column.isna(), np.nan, column.to_numpy("datetime64[ms]").astype(np.int64))
    elif column.dtype.kind in "iu" and column.between(10**8, 10**10).all():  # Unix seconds, quickly
        times = column.to_numpy(np.float64) * 1000
    else:
        places, distinct = column.factorize()
        times = np.array([*map(_time_or_nan, distinct), np.nan])[places]
    return np.where(times <= 1000 * (now() + 86_400), times, np.nan)


def _time_rank(label: Any, column: Any) -> int | None:
    """Lower for a plainer name: "signup_date" is less likely the event's than "date" is."""
    words = words_of(str(label)) - _PLAIN
    if words & _TIMES:
        return 2 if len(words) > 1 else int(words == {"date"})
    return 3 if column.dtype.kind == "M" else None


def _event_column(labels: Sequence[Any]) -> Any | None:
    named = {re.sub(r"_?(type|name)$", "", str(label).lower()) or "type": label for label in labels}
    return next((named[word] for word in _EVENTS if word in named), None)


@dataclass(frozen=True)
class EventColumns:
    time: Any | None
    event: Any | None
    passed_over: dict[Any, str]
    """Columns that may hold either, each with its keyword."""

    @classmethod
    def find(cls, frame: Any, options: SourceOptions, *, has_event_types: bool) -> Self:
        labels = list(frame.columns)
        time: Any = options.get("time")
        event: Any = options.get("event")
        free = [label for label in labels if label not in (options.get("columns") or ())]
        free = [label for label in free if labels.count(label) == 1 and len(labels) > 2]
        passed_over = {}
        if time is None:
            ranks = {label: _time_rank(label, frame[label]) for label in free if label != event}
            timed = {
                label: rank
                for label, rank in ranks.items()
                if rank is not None and _holds_past_times(frame[label])
            }
            best = [label for label, rank in timed.items() if rank == min(timed.values())]
            time = best[0] if len(best) == 1 else None
            if time is None:
                passed_over = {label: "time" for label, rank in ranks.items() if rank is not None}
        if event is None and (found := _event_column(free)) is not None:
            if options.get("event_weights") or (has_event_types and time != "none"):
                event = found
            elif time not in (None, "none"):
                passed_over[found] = "event"
        if event is None and options.get("event_weights"):
            raise InvalidArgument("event types have weights, so name their column with event")
        time, event = (None if label == "none" else label for label in (time, event))
        for name, label in (("time", time), ("event", event)):
            if label is not None and labels.count(label) != 1:
                raise InvalidArgument(
                    f"{name} names {label!r}, which should be just one of {labels!r:.300}"
                )
        return cls(time, event, passed_over)

    def notes(self, used: Sequence[Any]) -> list[str]:
        return [
            f"the column {label!r} was passed over; {keyword}={label!r} reads it"
            for label, keyword in self.passed_over.items()
            if label not in used
        ]


def _holds_past_times(column: Any) -> bool:
    times = times_of(column.dropna().head(1000))
    return 2 * int((times >= _YEAR_1973).sum()) > len(times)
