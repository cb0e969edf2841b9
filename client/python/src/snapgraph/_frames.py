"""Works out which columns of a DataFrame hold its edges, and asks where it cannot tell."""

import re
from dataclasses import dataclass
from typing import Any, Self

from snapgraph.errors import InvalidArgument
from snapgraph.options import SourceOptions

_ENDS = (("source", "target"), ("src", "dst"), ("from", "to"), ("u", "v"), ("0", "1"))


def _word(label: Any) -> str:
    return str(label).strip().lower()


@dataclass(frozen=True)
class FrameColumns:
    source: Any
    target: Any
    weight: Any | None

    @classmethod
    def choose(cls, frame: Any, options: SourceOptions) -> Self:
        labels = list(frame.columns)
        chosen = options.get("columns")
        if chosen is None:
            chosen = _guess(frame, bool(options.get("unweighted")))
        if isinstance(chosen, str) or len(chosen) not in (2, 3) or chosen[0] == chosen[1]:
            raise InvalidArgument("columns takes a source, a target and perhaps a weight")
        for label in chosen:
            if labels.count(label) != 1:
                raise InvalidArgument(
                    f"columns names {label!r}, which should be just one of {labels!r:.300}"
                )
        return cls(
            chosen[0],
            chosen[1],
            chosen[2] if len(chosen) == 3 and not options.get("unweighted") else None,
        )

    def order_kinds(self, frame: Any, kinds: tuple[str, ...], *, stated: bool) -> tuple[str, ...]:
        """The source's kind and the target's: as the columns' names tell, or else as given."""
        source, target = _word(self.source), _word(self.target)
        if kinds:

            def fits(first: str, second: str) -> bool:
                return first.lower() in re.split(
                    r"[\W_]+|(?=id$)", source
                ) or second.lower() in re.split(r"[\W_]+|(?=id$)", target)

            return kinds[::-1] if fits(*kinds[::-1]) and not fits(*kinds) else kinds
        if not stated and (source, target) not in _ENDS:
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
        return f"source {self.source!r}, target {self.target!r}, {weight}"


def _guess(frame: Any, unweighted: bool) -> list[Any]:
    by_word = {_word(label): label for label in frame.columns}
    weight = [by_word["weight"]] if "weight" in by_word else []
    others = [label for label in frame.columns if label not in weight]
    named = ([by_word[word] for word in pair] for pair in _ENDS if by_word.keys() >= set(pair))
    ends = next(named, others)
    if len(ends) != 2:
        raise InvalidArgument(
            f"which of {others!r:.300} hold the nodes? Name a source, a target and any weight, as "
            f"in columns={tuple(others[:3])!r}"
        )
    for label in frame.select_dtypes("number").columns:
        if not weight and not unweighted and label not in ends:
            raise InvalidArgument(
                f"is the column {label!r} a weight? If so, pass columns={(*ends, label)!r}; if "
                "not, unweighted=True"
            )
    return ends + weight
