"""Times and durations, from what Python programs hold."""

import numbers
import re
from datetime import UTC, date, datetime, timedelta
from typing import Any, TypeAlias

import numpy as np
from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from snapgraph.errors import InvalidArgument

Time: TypeAlias = datetime | date | np.datetime64 | float | str
"""A number is Unix time, and text is ISO 8601. Without a zone, it is in UTC."""

Length: TypeAlias = timedelta | np.timedelta64 | str
"""Text is a number and a unit, as in "90d": s, min, h, d, w or y."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_SECONDS = {"s": 1, "min": 60, "h": 3600, "d": 86_400, "w": 604_800, "y": 31_536_000}
_MOST_SECONDS = 10**11  # A larger number is in milli-, micro- or nanoseconds.


def to_milliseconds(time: Any) -> int:
    if isinstance(time, str):
        time = _parse(time.strip())
    if time is None or time != time:  # NaN and NaT
        raise InvalidArgument("a time is missing")
    if isinstance(time, np.datetime64):
        return int(time.astype("datetime64[ms]").astype(np.int64))
    if isinstance(time, date):
        if not isinstance(time, datetime):
            time = datetime(time.year, time.month, time.day, tzinfo=UTC)
        return int(((time if time.tzinfo else time.replace(tzinfo=UTC)) - _EPOCH) // _MILLISECOND)
    if not isinstance(time, numbers.Real) or isinstance(time, bool) or abs(float(time)) >= 1e19:
        raise InvalidArgument(f"{time!r:.100} is not a time; pass a datetime or Unix time")
    number = int(time) if isinstance(time, np.integer | int) else float(time)
    if re.fullmatch(r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d(\d{4}|\d{6})?", digits := str(number)):
        return to_milliseconds(_parse(f"{digits[:8]}T{digits[8:] or '00'}"))
    if abs(number) < _MOST_SECONDS:
        return round(number * 1000)
    while abs(number) >= 1000 * _MOST_SECONDS:
        number //= 1000
    return round(number)


def _parse(text: str) -> datetime | float:
    if re.fullmatch(r"-?\d+(\.\d+)?", text):
        return float(text) if "." in text else int(text)
    try:
        return datetime.fromisoformat(text.removesuffix(" UTC"))
    except ValueError:
        raise InvalidArgument(
            f"{text!r:.100} is not an ISO 8601 time; convert it, as with pandas.to_datetime() and "
            "a format"
        ) from None


def timestamp(milliseconds: int) -> Timestamp:
    return Timestamp(seconds=milliseconds // 1000, nanos=milliseconds % 1000 * 10**6)


def to_timestamp(time: Time | None) -> Timestamp | None:
    return None if time is None else timestamp(to_milliseconds(time))


def to_duration(length: Length | None) -> Duration | None:
    if length is None:
        return None
    if isinstance(length, timedelta | np.timedelta64):
        seconds = float(np.timedelta64(length) / np.timedelta64(1, "s"))
    elif isinstance(length, str) and (
        found := re.fullmatch(r"(\d{1,9}\.?\d*)(s|min|h|d|w|y)", length)
    ):
        seconds = float(found[1]) * _SECONDS[found[2]]
    else:
        raise InvalidArgument(
            f'{length!r:.100} is not a length of time; pass a timedelta, "90d" or "5min"'
        )
    duration = Duration()
    duration.FromMilliseconds(round(seconds * 1000))
    return duration
