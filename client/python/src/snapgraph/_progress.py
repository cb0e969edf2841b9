"""Progress bars on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")


class Progress:
    def __init__(self, wanted: bool | None) -> None:
        watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self.shown = watched if wanted is None else wanted

    def bar(self, what: str, total: float | None, unit: str, **style: Any) -> Any:
        """A tqdm that appears only if the work takes a while."""
        from tqdm import tqdm

        return tqdm(
            desc=what,
            total=total,
            unit=unit,
            unit_scale=True,
            disable=not self.shown,
            delay=0.5,
            leave=False,
            **style,
        )

    def track(
        self, parts: Iterable[T], size: Callable[[T], int], what: str, total: int | None, unit: str
    ) -> Iterator[T]:
        """Yields the parts, and advances a bar by the size of each."""
        with self.bar(what, total, unit) as bar:
            for part in parts:
                yield part
                bar.update(size(part))
