"""The `implicit` package's ALS and BM25 neighbours, with the means to follow time."""

import warnings
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from implicit.als import AlternatingLeastSquares
from implicit.nearest_neighbours import BM25Recommender
from scipy import sparse

from next_item_quality import Events, Fit, Ranker

DAY = 86_400
Scorer = Callable[[Any], Any]  # From one user's row to every item's score.

# Every setting's values. A half-life fades the log's old events, and an age power the history's.
GRIDS: dict[str, dict[str, list[Any]]] = {
    "ALS": {
        "alpha": [20, 3, 100],
        "regularization": [30, 1, 200],
        "factors": [64, 16, 192],
        "half_life": [None, 7 * DAY, 60 * DAY],
        "age_power": [0, 0.5, 1, 2],
    },
    "BM25": {
        "K": [200, 20, 2000],
        "K1": [1.2, 100],
        "B": [0.75, 0.25, 1],
        "half_life": [None, 7 * DAY, 60 * DAY],
        "age_power": [0, 0.5, 1, 2],
    },
}


def _als(matrix: Any, **settings: Any) -> Scorer:
    model = AlternatingLeastSquares(iterations=10, random_state=0, use_gpu=False, **settings)
    model.fit(matrix, show_progress=False)
    return lambda row: model.item_factors @ model.recalculate_user(0, row).ravel()


def _bm25(matrix: Any, **settings: Any) -> Scorer:
    model = BM25Recommender(**settings)
    with warnings.catch_warnings(action="ignore"):  # It warns of a matrix that it made itself.
        model.fit(matrix.astype(np.float64), show_progress=False)
    return lambda row: (row @ model.similarity).toarray().ravel()


def peer(method: str, half_life: float | None, age_power: float, **settings: Any) -> Fit:
    def fit(log: Any, top: int, repeats: bool) -> Ranker:
        log = log.sort_values("time").drop_duplicates(["user", "item"], keep="last")
        users, (items, keys) = pd.factorize(log.user)[0], pd.factorize(log.item)
        place = {key: i for i, key in enumerate(keys)}
        weights = np.exp2((log.time - log.time.max()).to_numpy() / (half_life or np.inf))
        matrix = sparse.csr_matrix((np.maximum(weights, 1e-3), (users, items)), dtype=np.float32)
        score = (_als if method == "ALS" else _bm25)(matrix, **settings)

        def rank(_: str, events: Events) -> list[str]:
            newest = list(dict.fromkeys(item for item, _ in reversed(events)))
            ages = {place[item]: age for age, item in enumerate(newest, 1) if item in place}
            if not ages:
                return []
            values = np.array(list(ages.values()), np.float32) ** -age_power
            row = sparse.csr_matrix((values, list(ages), [0, len(ages)]), (1, len(keys)))
            scores = score(row)
            scores[[item for item, age in ages.items() if age == 1 or not repeats]] = -np.inf
            best = np.argpartition(-scores, top)[:top]
            return list(keys[best[np.argsort(-scores[best])]])

        return rank

    return fit


def tuned(method: str, validate: Callable[[Fit], float], *, has_dates: bool) -> dict[str, Any]:
    """The best settings that changing one at a time finds, in two rounds."""
    grid = GRIDS[method] | ({} if has_dates else {"half_life": [None]})

    @cache
    def merit(values: tuple[Any, ...]) -> float:
        return validate(peer(method, **dict(zip(grid, values, strict=True))))

    def along(point: tuple[Any, ...], axis: int) -> Iterator[tuple[Any, ...]]:
        return ((*point[:axis], value, *point[axis + 1 :]) for value in list(grid.values())[axis])

    best = tuple(values[0] for values in grid.values())
    for _, axis in product(range(2), reversed(range(len(grid)))):
        best = max(along(best, axis), key=merit)
    return dict(zip(grid, best, strict=True))
