"""What Graph.evaluate() and Graph.tune() return. evaluate.proto documents the fields."""

from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any, Self

from snapgraph._times import to_duration, to_timestamp
from snapgraph.options import EvaluationOptions, fill
from snapgraph.results import length_of
from snapgraph.v1 import snapgraph_pb2 as pb

_METRICS = ("hit_rate", "recall", "ndcg", "mrr")


def options_message(options: EvaluationOptions) -> pb.EvaluationOptions:
    return fill(
        pb.EvaluationOptions,
        options,
        after=to_timestamp(options.get("after")),
        horizon=to_duration(options.get("horizon")),
    )


@dataclass(frozen=True)
class Quality:
    method: str
    hit_rate: float
    recall: float
    ndcg: float
    mrr: float
    coverage: float
    lists: int
    top: int
    margins: dict[str, float]
    """The half-width of each metric's 95% confidence interval."""

    @classmethod
    def of(cls, reply: pb.Quality) -> Self:
        return cls(
            reply.method,
            reply.hit_rate.value,
            reply.recall.value,
            reply.ndcg.value,
            reply.mrr.value,
            reply.coverage,
            reply.lists,
            reply.top,
            {name: getattr(reply, name).margin for name in _METRICS},
        )


class Evaluation(dict[str, Quality]):
    """By method: next, pagerank and best_sellers."""

    @classmethod
    def of(cls, reply: pb.Evaluation) -> Self:
        return cls({method.method: Quality.of(method) for method in reply.methods})

    def to_pandas(self) -> Any:
        import pandas

        return pandas.DataFrame(map(asdict, self.values())).set_index("method")


@dataclass(frozen=True)
class Tuning:
    settings: dict[str, float]
    half_life: timedelta | None
    before: Quality
    after: Quality
    saved: bool

    @classmethod
    def of(cls, reply: pb.Tuning) -> Self:
        return cls(
            dict(sorted(reply.settings.items())),
            length_of(reply, "half_life"),
            Quality.of(reply.before),
            Quality.of(reply.after),
            reply.saved,
        )
