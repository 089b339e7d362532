"""Samples from a line that we chose ourselves, or from a fitted model taken as true."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regkit import core
from regkit.arrays import Floats
from regkit.errors import (
    RegkitError,
    generator,
    require_affordable,
    require_level,
    require_number,
    require_whole,
)
from regkit.numerics.batched import CACHE, blocks
from regkit.numerics.qr import decompose
from regkit.stats.fit import fitted_values
from regkit.stats.least_squares import LeastSquares
from regkit.stats.sample import Sample


@dataclass(frozen=True)
class LineFits:
    """The least-squares lines of many samples that share their x. Each array has one a sample."""

    intercept: Floats
    slope: Floats
    sigma: Floats
    std_error: Floats  # of the slope


@dataclass(frozen=True)
class TrueLine:
    """A world in which y = intercept + slope·x + error, with independent errors from N(0, σ²).

    ``sigma`` is the errors' standard deviation. ``labels`` names x and y on the axes of figures.
    In R: ``intercept + slope * x + rnorm(length(x), 0, sigma)``.

    Examples
    --------
    >>> truth = rk.TrueLine(intercept=300, slope=-5, sigma=20)
    >>> truth.sample([25, 30, 40])["mean"].tolist()
    [175.0, 150.0, 100.0]
    """

    intercept: float
    slope: float
    sigma: float
    labels: tuple[str, str] = field(default=("x", "y"), kw_only=True, repr=False)

    def __post_init__(self) -> None:
        for name in ("intercept", "slope", "sigma"):
            require_number(name, getattr(self, name))
        if self.sigma < 0:
            raise RegkitError(f"sigma is a standard deviation, so it cannot be {self.sigma:g}.")
        if not isinstance(self.labels, tuple | list) or list(map(type, self.labels)) != [str, str]:
            raise RegkitError("labels takes two names, such as ('Age (years)', 'Mass (kg)').")

    def mean_at(self, x: Floats) -> Floats:
        return self.intercept + self.slope * x

    def sample(self, x: ArrayLike, *, seed: int = 0) -> pd.DataFrame:
        """One sample, with a row for each x: its true ``mean``, its ``error``, and their sum ``y``.

        Examples
        --------
        >>> rows = rk.TrueLine(300, -5, 20).sample(range(25, 45), seed=1)
        >>> rows.columns.tolist(), rk.lm("y ~ x", rows).n
        (['x', 'mean', 'error', 'y'], 20)
        """
        x = read_x(x)
        mean, error = self.mean_at(x), self.sigma * generator(seed).standard_normal(len(x))
        table = pd.DataFrame({"x": x, "mean": mean, "error": error, "y": mean + error})
        table.attrs["labels"] = dict(zip("xy", self.labels, strict=True))
        return table

    def repeat(
        self, x: ArrayLike, *, samples: int = 1000, level: float = 0.95, seed: int = 0
    ) -> pd.DataFrame:
        """Draw many samples at the same x, and fit a line to each. In R, ``replicate``.

        A row a sample: ``intercept``, ``slope``, ``sigma`` (its s), and the slope's ``std_error``
        and confidence limits, ``lower`` and ``upper``.

        Examples
        --------
        >>> lines = rk.TrueLine(300, -5, 20).repeat(range(25, 45))
        >>> print(lines["slope"].mean().round())
        -5.0
        """
        x, rng = read_x(x), generator(seed)
        require_whole("samples", samples, 1)
        require_affordable("samples", samples)
        require_level(level)
        if len(x) < 3:
            raise RegkitError("A slope's standard error needs at least 3 values of x. Give more.")
        Sample.read("y ~ x", {"x": x, "y": self.mean_at(x)}).qr  # noqa: B018 (refuses a constant x)
        sizes = [(some.stop - some.start, len(x)) for some in blocks(samples, len(x), 10 * CACHE)]
        parts = [vars(self.fit_lines(x, rng.standard_normal(size))) for size in sizes]
        columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        limits = core.confidence_interval(columns["slope"], columns["std_error"], len(x) - 2, level)
        columns["lower"], columns["upper"] = limits
        return pd.DataFrame(columns, pd.RangeIndex(samples, name="sample"))

    def fit_lines(self, x: Floats, noise: Floats) -> LineFits:
        """Fit a sample for each row of standard normal noise."""
        # Least squares is linear: a sample's line is the true line plus the line of its errors.
        misses, sse = fit_many(line_design(x), self.sigma * noise)
        s, (b0, b1) = core.residual_sd(sse, len(x) - 2), misses.T
        return LineFits(self.intercept + b0, self.slope + b1, s, core.slope_sd(s, x))


def fit_many(x: Floats, responses: Floats) -> tuple[Floats, Floats]:
    """The coefficients and the SSE for each row of responses, on one design."""
    qr = decompose(x)
    coordinates = qr.project(responses)
    return qr.coefficients(coordinates), core.sum_of_squares(responses - qr.fitted(coordinates))


def uncorrelated_pair(n: int, rng: np.random.Generator) -> Floats:
    """Two rows of n values, with mean 0, SD 1 and no correlation at all."""
    raw = np.column_stack([np.ones(n), rng.standard_normal((n, 2))])
    return decompose(raw).q[:, 1:].T * (n - 1) ** 0.5


def line_design(x: Floats) -> Floats:
    """X for a straight line: a column of ones, and x."""
    return np.column_stack([np.ones(len(x)), x])


def read_x(x: ArrayLike) -> Floats:
    """The values of x at which to simulate, checked."""
    try:
        values = np.array(x, dtype=float)
    except (TypeError, ValueError) as error:
        raise RegkitError(f"x must be a list of numbers: {error}.") from None
    if values.ndim != 1 or not len(values):
        raise RegkitError("x must be a list with one number for each case, such as range(20, 70).")
    if not (finite := np.isfinite(values)).all():
        raise RegkitError(
            f"x is {values[~finite][0]} at position {finite.argmin()}. Give finite numbers only."
        )
    return values


def null_residuals(fit: LeastSquares, count: int, rng: np.random.Generator) -> Iterator[Floats]:
    """√w·e from fitting the same design to normal errors, scaled to have the fit's own s.

    If the model is true, the real residuals are one more draw of exactly this kind.
    """
    qr, roots = fit.sample.qr, fit.sample.root_weights
    for _ in range(count):
        errors = rng.standard_normal(fit.n)
        errors -= roots * qr.fitted(qr.project(errors / roots))
        yield errors * (fit.sse / (errors @ errors)) ** 0.5


def qq_envelope(
    fit: LeastSquares, level: float, rng: np.random.Generator
) -> tuple[Floats, Floats, Floats]:
    """Normal scores, and the limits that hold a true model's studentized residual at each."""
    free = fit.influence.leverage < 1
    errors = fit.sigma * np.sqrt(1 - fit.influence.leverage[free])
    scores = core.normal_scores(len(errors))
    ranks = np.unique(scores.searchsorted(np.linspace(scores[0], scores[-1], 200)))
    # The extremes of 39 samples are 95% limits. More samples, if they are cheap, steady them.
    count = max(math.ceil(2 / (1 - level)) - 1, min(999, 1_000_000 // fit.n))
    samples = [np.sort(e[free] / errors)[ranks] for e in null_residuals(fit, count, rng)]
    low, high = np.quantile(samples, [(1 - level) / 2, (1 + level) / 2], axis=0, method="weibull")
    return scores[ranks], low, high


def null_responses(fit: LeastSquares, count: int, rng: np.random.Generator) -> Iterator[Floats]:
    """ŷ plus normal errors of standard deviation s/√w, with the estimates held fixed."""
    fitted, spread = fitted_values(fit), fit.sigma / fit.sample.root_weights
    for _ in range(count):
        yield fitted + spread * rng.standard_normal(fit.n)
