"""Works out which columns of a DataFrame hold its edges, and asks where it cannot tell."""

import re
from dataclasses import dataclass
from numbers import Number
from typing import Any, Self

from snapgraph._sources.event_columns import EventColumns, words_of
from snapgraph.errors import InvalidArgument
from snapgraph.options import SourceOptions

_SOURCES = {"source", "src", "from", "origin", "sender", "u"}
_TARGETS = {"target", "dst", "dest", "destination", "to", "receiver", "v"}
_VISITORS = {"user", "customer", "visitor", "session", "member", "buyer", "client", "shopper"}
_ITEMS = {"item", "product", "sku", "article", "movie", "track", "video"}


def _word(label: Any) -> str:
    return str(label).strip().lower()


def _names_kind(column: str, kind: str) -> bool:
    return (
        re.search(rf"(^|[\W_]){re.escape(kind.lower().removesuffix('s'))}s?(id)?($|[\W_])", column)
        is not None
    )


def _names_suggest_two_kinds(first: Any, second: Any) -> bool:
    """As in a file's header: "student" and "course" do, while places, single letters, "from_id" and
    "to_id", or "node1" and "node2" do not."""
    if not (isinstance(first, str) and isinstance(second, str)) or len(first) == 1:
        return False
    a, b = words_of(first), words_of(second)
    if a ^ b in ({"1", "2"}, {"a", "b"}):
        return False
    return not ((a & _SOURCES and b & _TARGETS) or (b & _SOURCES and a & _TARGETS))


@dataclass(frozen=True)
class FrameColumns:
    source: Any
    target: Any
    weight: Any | None
    time: Any | None
    event: Any | None
    notes: list[str]

    @classmethod
    def choose(cls, frame: Any, options: SourceOptions, *, has_event_types: bool) -> Self:
        labels = list(frame.columns)
        chosen = options.get("columns")
        found = EventColumns.find(frame, options, has_event_types=has_event_types)
        time, event = found.time, found.event
        if chosen is None:
            unused = [label for label in (time, event) if label is not None]
            chosen = _guess(frame.drop(columns=unused), bool(options.get("unweighted")))
        if isinstance(chosen, str) or len(chosen) not in (2, 3) or chosen[0] == chosen[1]:
            raise InvalidArgument("columns takes a source, a target and perhaps a weight")
        for label in chosen:
            if labels.count(label) != 1:
                raise InvalidArgument(
                    f"columns names {label!r}, which should be just one of {labels!r:.300}"
                )
        if time in chosen or event in chosen or (time is not None and time == event):
            raise InvalidArgument("time, event and columns name one column twice")
        return cls(
            chosen[0],
            chosen[1],
            chosen[2] if len(chosen) == 3 and not options.get("unweighted") else None,
            time,
            event,
            found.notes(chosen),
        )

    def order_kinds(self, frame: Any, kinds: tuple[str, ...], *, stated: bool) -> tuple[str, ...]:
        """The source's kind and the target's: as the columns' names tell, or else as given."""
        source, target = _word(self.source), _word(self.target)
        if kinds:

            def fits(first: str, second: str) -> bool:
                return _names_kind(source, first) or _names_kind(target, second)

            return kinds[::-1] if fits(*kinds[::-1]) and not fits(*kinds) else kinds
        if not stated and _names_suggest_two_kinds(self.source, self.target):
            first, second = (
                set(frame[label].dropna().astype(str).str.removesuffix(".0"))
                for label in (self.source, self.target)
            )
            if any(key.isdigit() for key in first & second):
                raise InvalidArgument(
                    f"{self.source!r} and {self.target!r} may hold two kinds of node, and equal "
                    "ids would merge them; keep them apart with "
                    'kinds=("user", "item"), or say that they share their ids with kinds=()'
                )
        return ()

    def __str__(self) -> str:
        weight = "no weights" if self.weight is None else f"weight {self.weight!r}"
        more = [("time", self.time), ("event", self.event)]
        stamp = "".join(f", {role} {label!r}" for role, label in more if label is not None)
        return f"source {self.source!r}, target {self.target!r}, {weight}{stamp}"


def _guess(frame: Any, unweighted: bool) -> list[Any]:
    weight = [label for label in frame.columns if _word(label) == "weight"][:1]
    others = [label for label in frame.columns if label not in weight]
    sources, targets = (
        [label for label in others if _word(label) in words] for words in (_SOURCES, _TARGETS)
    )
    visitors, items = (
        [label for label in others if re.sub(r"_?id$", "", _word(label)) in words]
        for words in (_VISITORS, _ITEMS)
    )
    if len(sources) == len(targets) == 1:
        ends = sources + targets
    elif len(visitors) == len(items) == 1 and len(others) > 2:
        ends = visitors + items
        others = [label for label in others if not _word(label).endswith("id")]
    elif any(name is not None for name in [*frame.index.names, frame.columns.name]) or (
        len(others) > 1
        and len(frame) == len(others)
        and list(frame.index) == others
        and frame.select_dtypes("number").shape == frame.shape
    ):
        raise InvalidArgument(
            "this table's index may hold nodes; for a list of edges, call reset_index() or pass "
            "columns, and for an adjacency matrix, pass scipy.sparse.csr_array(table.values) with "
            "labels"
        )
    elif len(others) == 2:
        ends = others[::-1] if sources == others[1:] or targets == others[:1] else others
    elif others == [0, 1, 2]:
        ends = [0, 1]
    else:
        raise InvalidArgument(
            f"which of {others!r:.300} hold the nodes? Name a source, a target and any weight, as "
            f"in columns={tuple(others[:2])!r}"
        )
    for label in [] if weight or unweighted else others:
        if label not in ends and any(
            isinstance(value, Number) and not isinstance(value, bool)
            for value in frame[label].dropna().head(1).to_numpy().ravel()
        ):
            raise InvalidArgument(
                f"is the column {label!r} a weight? If so, pass columns={(*ends, label)!r}; if "
                "not, unweighted=True"
            )
    return ends + weight
