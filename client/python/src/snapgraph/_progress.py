"""Progress bars on standard error."""

import sys
from typing import Any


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
