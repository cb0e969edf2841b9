"""The keyword arguments that several calls share.

Each is named as its command-line flag is. One that is left out or None has the server's default.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar

from google.protobuf.message import Message

from snapgraph._times import Length, Time
from snapgraph._values import to_messages
from snapgraph.errors import InvalidArgument

M = TypeVar("M", bound=Message)

Names: TypeAlias = str | Sequence[str]
Duplicates: TypeAlias = Literal["max", "sum"]
Direction: TypeAlias = Literal["out", "in", "both"]
Metric: TypeAlias = Literal["euclidean", "gromov-wasserstein", "imd"]
TrainMethod: TypeAlias = Literal["verse", "fverse", "frede", "dmon", "leiden"]
EdgeOperator: TypeAlias = Literal["average", "concatenate", "hadamard", "l1", "l2"]


class SourceOptions(TypedDict, total=False):
    """How to read a graph; docs/python.md says which apply to which source."""

    directed: bool | None
    kinds: Sequence[str] | None
    unweighted: bool
    columns: Sequence[str | int]
    weight_from: str
    labels: Sequence[Any]
    time: Time
    """A table's column, or "none"; or the one time of all tuples."""
    event: str | int
    """A table's column; or the one event type of all tuples."""
    event_weights: Mapping[str, float]
    skip_bad_rows: bool
    dates: Literal["dmy", "mdy"]
    format: Literal[
        "edges",
        "jsonl",
        "networkx",
        "adjlist",
        "mtx",
        "matrix",
        "metis",
        "pajek",
        "gml",
        "graphml",
        "node-link",
    ]
    encoding: str
    separator: str
    header: bool
    skip: int
    comments: str
    decimal: Literal["point", "comma"]
    keys_from: str


class SpaceOptions(TypedDict, total=False):
    """Of SnapEmbed's vectors."""

    dim: int
    alpha: float
    epsilon: float
    scale: float
    hash_seed: int
    settled_only: bool
    direction: Direction


class VectorOptions(SpaceOptions, total=False):
    model: str
    assignment: bool


class EmbedOptions(VectorOptions, total=False):
    normalize: bool


class TrainOptions(TypedDict, total=False):
    """docs/models.md says which method takes which."""

    dim: int
    seed: int
    alpha: float
    rate: float
    epochs: int
    similarity: Literal["pagerank", "adjacency", "simrank"]
    order: int
    samples: int
    negatives: int
    one_thread: bool
    rows: float
    shards: int
    shard: int
    checkpoint_seconds: float
    resume: bool
    merge: Sequence[str]
    clusters: int
    dropout: float
    resolution: float
    collapse: float


class AttributeOptions(TypedDict, total=False):
    """How to read a table of attributes; see docs/attributes.md."""

    kind: str
    key: str
    columns: Names
    tags: Names
    numbers: Names
    flags: Names
    text: Names
    tag_separator: str
    keep: Literal["first", "last"]
    names: Names
    separator: str
    encoding: str
    skip: int
    decimal: Literal["point", "comma"]


class FilterOptions(TypedDict, total=False):
    """Which nodes a call may list; see docs/filters.md."""

    kind: Names | None
    filter: str | None
    parameters: Mapping[str, Any] | None


class SimilarOptions(FilterOptions, total=False):
    top: int | None
    candidates: int | None
    """How many an approximate search weighs for each node. More take longer, and miss less."""


class LiveSimilarOptions(SimilarOptions, SpaceOptions):
    pass


class PageRankOptions(FilterOptions, total=False):
    top: int | None
    alpha: float | None
    epsilon: float | None
    direction: Direction | None


class ListOptions(FilterOptions, total=False):
    top: int | None
    fields: Names
    per: Mapping[str, int]
    boosts: Mapping[str, float]
    """Filters, each with its factor."""
    offset: int


class RecommendOptions(ListOptions, total=False):
    new_share: float
    include_seen: bool
    damping: float
    reasons: int
    fallback: bool
    alpha: float
    epsilon: float
    max_work: int
    direction: Direction
    method: Literal["auto", "next", "pagerank"]
    session: bool
    settings: Mapping[str, float]


class EvaluationOptions(TypedDict, total=False):
    kind: str
    split: Literal["last", "time"]
    top: int
    after: Time
    horizon: Length
    users: int
    settings: Mapping[str, float]


class SignatureOptions(TypedDict, total=False):
    descriptor: Literal[
        "heat", "wave", "entropy", "estrada", "spectrum", "sgr", "sgr-local", "sgr-joint"
    ]
    method: Literal["auto", "exact", "slaq", "taylor", "linear", "finger", "finger-degree"]
    normalization: Literal["empty", "complete", "none"]
    laplacian: Literal["normalized", "combinatorial"]
    times: Sequence[float]
    probes: int
    tolerance: float
    steps: int
    seed: int
    ends: int


# The options whose fields have other names.
_FIELDS = {"descriptor": "descriptor_type", "fallback": "popular_fallback"}


def to_names(names: Names) -> list[str]:
    """One name is a list of one."""
    return [names] if isinstance(names, str) else list(names)


# The options that a message holds in another form.
_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "boosts": lambda boosts: [{"filter": text, "factor": by} for text, by in dict(boosts).items()],
    "kind": lambda kinds: ",".join(to_names(kinds)),
    "parameters": to_messages,
    **dict.fromkeys(("fields", "columns", "names", "add_kinds", "drop_fields"), to_names),
}


@cache
def _choices(field: Any) -> dict[str, int]:
    prefix = field.enum_type.values[0].name.removesuffix("UNSPECIFIED")
    return {
        value.name.removeprefix(prefix)
        .lower()
        .replace("_", "-")
        .replace("unspecified", "auto"): value.number
        for value in field.enum_type.values
    }


def choice_of(message: Message, name: str) -> str:
    """The word for an enum field's value; empty for one that a newer server added."""
    choices = _choices(message.DESCRIPTOR.fields_by_name[name])
    number = getattr(message, name)
    return next((word for word in choices if choices[word] == number), "")


def fill(message: type[M], options: Mapping[str, Any] | None = None, /, **more: Any) -> M:
    """A message with these fields, where an enum's value is its word."""
    fields = {}
    for name, value in {**(options or {}), **more}.items():
        field = message.DESCRIPTOR.fields_by_name.get(_FIELDS.get(name, name))
        if field is None:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if value is None:
            continue
        if name in _CONVERSIONS:
            value = _CONVERSIONS[name](value)
        if field.enum_type is not None:
            choices = _choices(field)
            if value not in choices:
                raise InvalidArgument(f"{name} is one of {', '.join(choices)}, not {value!r}")
            value = choices[value]
        if isinstance(value, Iterator):
            value = list(value)
        fields[field.name] = value.tolist() if hasattr(value, "tolist") else value
        try:
            message(**{field.name: fields[field.name]})
        except TypeError as error:
            raise TypeError(f"{name}: {error}") from None
        except ValueError as error:
            raise InvalidArgument(f"{name}: {error}") from None
    filled: M = message(**fields)
    return filled
