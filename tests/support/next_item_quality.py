"""The protocols of the next-item definition, run on any method. docs/quality.md describes them."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

import snapgraph

Events: TypeAlias = list[tuple[str, float]]
Ranker: TypeAlias = Callable[[str, Events], list[str]]
Fit: TypeAlias = Callable[[Any, int, bool], Ranker]
"""From a log, the length of a list, and whether items may repeat."""


def served(
    client: snapgraph.Client, *, session: bool = False, tune: bool = False, tags: Any = None
) -> Fit:
    """Imports the log, and asks for the stored user; or with `session`, for the events."""

    def fit(log: Any, top: int, repeats: bool) -> Ranker:
        edges = log[["user", "item", "time"]]
        with contextlib.suppress(snapgraph.NotFound):
            client.graph("log").drop()  # A replace would keep settings and tags.
        graph = client.load("log", edges, kinds=("user", "item"), time="time")
        if tags is not None:
            graph.load_attributes(tags, kind="item")
        if tune:
            graph.tune(split="time", top=top, save=True)

        def rank(user: str, events: Events) -> list[str]:
            seeds = [f"item:{item}" for item, _ in events] if session else f"user:{user}"
            answer = graph.recommend(seeds, top=top, session=session, include_seen=repeats)
            return [node.removeprefix("item:") for node in answer.nodes]

        return rank

    return fit


class Protocols:
    """With `validation`, each uses only what its test's method may know, and a sample of users."""

    def __init__(self, data: Path, definition: ModuleType) -> None:
        self._events = data / "events"
        self._definition = definition

    def read(self, name: str, file: str) -> Any:
        return self._definition.read(self._events / name / f"{file}.tsv.gz")

    def last_item(
        self, name: str, fit: Fit, *, held_out: int = 1, validation: bool = False
    ) -> tuple[float, ...]:
        """The hit rate and the NDCG of a top 10."""
        log = self.read(name, "sequences")
        if validation:
            log = self._definition.without_last(log, 1)
        rank = fit(self._definition.without_last(log, held_out), 10, False)
        if validation:
            log = log[log.user.isin(log.user.unique()[:3000])]
        return tuple(self._definition.last_item(log, rank))

    def next_fortnight(self, name: str, fit: Fit, *, validation: bool = False) -> tuple[float, ...]:
        """The recall of a top 20."""
        log = self.read(name, "events")
        if validation:
            log = log[log.time <= log.time.quantile(0.6)]
        return (self._definition.next_fortnight(log, lambda known: fit(known, 20, False)),)

    def next_click(self, name: str, fit: Fit, *, validation: bool = False) -> tuple[float, ...]:
        """The hit rate and the MRR of a top 20."""
        sessions = self.read(name, "validation" if validation else "sessions")
        rank = fit(self.read(name, "events"), 20, True)
        return tuple(self._definition.next_click(sessions, rank))
