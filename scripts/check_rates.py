"""How often rk.check raises each concern, by simulation: python -m scripts.check_rates

Every sample is y = 10 + 2x + errors, with x uniform from 1 to 10 and errors of variance 1, except
for what its recipe changes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

import regkit as rk
from regkit import core
from regkit.arrays import Floats


@dataclass
class Draw:
    rng: np.random.Generator
    x: Floats
    z: Floats  # standard normal

    def table(self, errors: Floats, **columns: Floats) -> dict[str, Floats]:
        return {"x": self.x, "y": 10 + 2 * self.x + errors, **columns}

    def bend(self, size: float) -> Floats:
        """A parabola whose standard deviation is this size."""
        square = (self.x - 5.5) ** 2
        return size * (square - square.mean()) / square.std()

    def skewed(self, skewness: float) -> Floats:
        shape = 4 / skewness**2
        return (self.rng.gamma(shape, size=len(self.x)) - shape) / shape**0.5

    def heavy(self, df: int) -> Floats:
        return self.rng.standard_t(df, len(self.x)) * (1 - 2 / df) ** 0.5

    def with_row(self, x: float, error: float) -> dict[str, Floats]:
        self.x[0], self.z[0] = x, error
        return self.table(self.z)

    def in_groups(self, size: int, correlation: float) -> dict[str, Floats]:
        """Rows in order of their groups, which share an x and a part of their errors."""
        first = np.arange(len(self.x)) // size * size
        self.x, shared = self.x[first], self.rng.normal(size=len(first))[first]
        return self.table(correlation**0.5 * shared + (1 - correlation) ** 0.5 * self.z)

    def others(self, count: int) -> dict[str, Floats]:
        return {f"x{k}": self.rng.normal(size=len(self.x)) for k in range(count)}


Recipe = Callable[[Draw], dict[str, Floats]]

SOUND: dict[str, Recipe] = {
    "One predictor": lambda d: d.table(d.z),
    "A skewed predictor, exp(x/3)": lambda d: {"x": np.exp(d.x / 3), "y": np.exp(d.x / 3) + d.z},
    "Five predictors": lambda d: d.table(d.z, **d.others(4)),
    "A predictor and four groups": lambda d: d.table(d.z, g=d.rng.choice([*"abcd"], len(d.x))),
}
STRONG: dict[str, tuple[str, Recipe]] = {
    "A parabola with SD 0.7": ("linearity", lambda d: d.table(d.z + d.bend(0.7))),
    "SD proportional to x": ("spread", lambda d: d.table(d.z * d.x / 6)),
    "Exponential errors": ("normality", lambda d: d.table(d.skewed(2))),
    "AR(1) errors, ρ = 0.6": ("independence", lambda d: d.table(core.ar1_errors(d.z, 0.6))),
    "One error of 6, at x = 5": ("outliers", lambda d: d.with_row(5, 6)),
    "One error of −6, at x = 20": ("influence", lambda d: d.with_row(20, -6)),
    "A second predictor, x plus noise of SD 0.5": (
        "collinearity",
        lambda d: d.table(d.z, twin=d.x + d.rng.normal(0, 0.5, len(d.x))),
    ),
}
MODERATE: dict[str, tuple[str, Recipe]] = {
    "A parabola with SD 0.3": ("linearity", lambda d: d.table(d.z + d.bend(0.3))),
    "SD proportional to √x": ("spread", lambda d: d.table(d.z * (d.x / 5.5) ** 0.5)),
    "Gamma errors, skewness 1": ("normality", lambda d: d.table(d.skewed(1))),
    "t errors, 3 df": ("normality", lambda d: d.table(d.heavy(3))),
    "AR(1) errors, ρ = 0.3": ("independence", lambda d: d.table(core.ar1_errors(d.z, 0.3))),
}
HARMLESS: dict[str, Recipe] = {
    "A parabola with SD 0.1": lambda d: d.table(d.z + d.bend(0.1)),
    "SD rising by 30% across x": lambda d: d.table(d.z * (1 + (d.x - 1) / 30)),
    "Gamma errors, skewness 0.4": lambda d: d.table(d.skewed(0.4)),
    "t errors, 10 df": lambda d: d.table(d.heavy(10)),
    "Uniform errors": lambda d: d.table(d.rng.uniform(-1, 1, len(d.x)) * 3**0.5),
    "AR(1) errors, ρ = 0.1": lambda d: d.table(core.ar1_errors(d.z, 0.1)),
}


def rates(recipe: Recipe, rows: int, samples: int) -> "pd.Series[float]":
    """The share of samples that raise each concern, and any."""
    rng, raised = np.random.default_rng(rows), []
    for _ in range(samples):
        table = recipe(Draw(rng, rng.uniform(1, 10, rows), rng.standard_normal(rows)))
        raised.append(rk.check(rk.lm("y ~ .", table)).findings["concern"])
    concerns = pd.DataFrame(raised)
    return concerns.assign(any=concerns.any(axis=1)).mean()


def main() -> None:
    def line(*cells: str | float) -> None:
        print("|", " | ".join(c if isinstance(c, str) else f"{c:.1%}" for c in cells), "|")

    sizes = (30, 100, 300)
    print("Sound samples with any concern, of 500, at these numbers of rows:", sizes)
    for name, recipe in SOUND.items():
        line(name, *(rates(recipe, rows, 500)["any"] for rows in sizes))
    print("Samples with the right concern, of 500, at these numbers of rows:", sizes)
    for name, (concern, recipe) in (STRONG | MODERATE).items():
        line(name, concern, *(rates(recipe, rows, 500)[concern] for rows in sizes))
    print("30 groups of 40 rows, by the correlation within a group: independence, of 500")
    for correlation in (0, 0.05, 0.15):
        recipe = partial(Draw.in_groups, size=40, correlation=correlation)
        line(str(correlation), rates(recipe, 1200, 500)["independence"])
    print("Harmless samples with any concern, of 50, at 50,000 rows")
    for name, recipe in HARMLESS.items():
        line(name, rates(recipe, 50_000, 50)["any"])


if __name__ == "__main__":
    main()
