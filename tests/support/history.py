"""Checks that a history of writes and reads of one node's edges is linearizable.

Each reply names a revision, which says where in the one order its call took effect. So no search is
needed: the order must agree with a plain model, and with the times at which the calls were made.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

Edges = dict[str, float]


@dataclass(frozen=True)
class Write:
    began: float
    ended: float
    revision: int
    change: str  # set, add or remove
    neighbor: str
    weight: float
    edges_added: int
    edges_removed: int


@dataclass(frozen=True)
class Read:
    began: float
    ended: float
    revision: int
    edges: Edges


def violations(
    first_revision: int, writes: Sequence[Write], reads: Sequence[Read]
) -> Iterator[str]:
    """The node has no edges at `first_revision`. Every write that was begun must be in `writes`."""
    states: dict[int, Edges] = {first_revision: {}}
    for revision, write in enumerate(
        sorted(writes, key=lambda each: each.revision), first_revision + 1
    ):
        if write.revision != revision:
            yield f"a write was lost or applied twice: {write} should have revision {revision}"
            return
        before = states[revision - 1]
        after = states[revision] = dict(before)
        if write.change == "remove":
            after.pop(write.neighbor, None)
        else:
            after[write.neighbor] = write.weight + (
                before.get(write.neighbor, 0) if write.change == "add" else 0
            )
        if (write.edges_added, write.edges_removed) != (
            len(after) > len(before),
            len(after) < len(before),
        ):
            yield f"wrong reply: {write} after {before}"

    for read in reads:
        if read.edges != states.get(read.revision):
            yield f"wrong data: {read}, where the model has {states.get(read.revision)}"

    calls: list[Write | Read] = [*writes, *reads]
    ended = sorted(calls, key=lambda call: call.ended, reverse=True)
    latest = first_revision  # Of all calls that ended before this one began.
    for call in sorted(calls, key=lambda call: call.began):
        while ended and ended[-1].ended < call.began:
            latest = max(latest, ended.pop().revision)
        if call.revision < latest + isinstance(call, Write):
            yield f"stale {type(call).__name__.lower()}: {call} began after revision {latest}"
