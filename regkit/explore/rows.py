"""The rows that explorers open with, draw, and let the pointer pick."""

from collections.abc import Hashable

import numpy as np

from regkit import wording
from regkit.arrays import Floats
from regkit.plot.marks import thin
from regkit.stats.fit import Fit
from regkit.stats.least_squares import LeastSquares, lm
from regkit.stats.sample import Sample
from regkit.tables.datasets import load

MOST_LIVE_POINTS = 400


def drawn_note(drawn: int, n: int) -> str:
    """A readout's last sentence, if some rows are not drawn."""
    return f" All {n:,} rows are fitted; {drawn:,} are drawn." if drawn < n else ""


def weights_note(fit: Fit) -> str:
    """A readout's sentence for an explorer that uses a fit's rows but not its weights."""
    weights = "" if fit.sample.weights is None else " The fit's own weights are set aside."
    return weights + sandwich_note(fit)


def sandwich_note(fit: object) -> str:
    """The same, for one that takes the rows to be independent."""
    chosen = isinstance(fit, LeastSquares) and fit.sandwich
    return " The fit's own se= or cluster= is set aside." if chosen else ""


class Pickable:
    """Every row of a small sample; of a large one, a share that keeps those that stand apart."""

    def __init__(self, sample: Sample, x: Floats) -> None:
        self.positions = thin(x, sample.y, MOST_LIVE_POINTS)
        labels = sample.labels[self.positions]
        self.names = [wording.shorten(str(label), 40) for label in labels]
        if not labels.is_unique or len(set(self.names)) < len(labels):
            table_positions = np.flatnonzero(sample.used)[self.positions]
            self.names = [
                f"{n} (#{k + 1})" for n, k in zip(self.names, table_positions, strict=True)
            ]
        # A control holds a row's label where that is enough to find it.
        self.keys: list[Hashable] = labels.tolist() if labels.is_unique else list(self.names)
        self.options = list(zip(self.names, self.keys, strict=True))
        self.note = drawn_note(len(labels), len(sample.y))

    def position(self, key: Hashable) -> int:
        """Where a row stands in the sample."""
        return int(self.positions[self.keys.index(key)])

    def pick(self, panel: int, handle: int | None) -> dict[str, Hashable]:
        """A click on a point chooses its row."""
        return {} if handle is None else {"row": self.keys[handle]}

    def name(self, key: Hashable) -> str:
        name = self.names[self.keys.index(key)]
        return name if isinstance(key, str) else f"Row {name}"


def fifteen_penguins() -> LeastSquares:
    """So few that one of them can swing the line."""
    return lm("mass ~ flipper", load("penguins").dropna().iloc[::23])


def healthy_hearts() -> LeastSquares:
    return lm("maxHR ~ age", load("heart").query("disease == 'No'"))
