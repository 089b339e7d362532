"""Samples from a line that we chose ourselves, so that estimates can be held against the truth."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.stats.arguments import generator, require_number, require_whole
from regkit.stats.inference import float_table, require_level, t_multiplier
from regkit.stats.kernel import Basis
from regkit.stats.sample import Sample

_CELLS_AT_ONCE = 1_000_000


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
        require_level(level)
        if len(x) < 3:
            raise RegkitError("A slope's standard error needs at least 3 values of x. Give more.")
        basis = Sample.read("y ~ x", {"x": x, "y": self.mean_at(x)}).basis
        size = max(_CELLS_AT_ONCE // len(x), 1)
        blocks = [
            vars(self.fit_lines(basis, rng.standard_normal((min(size, samples - done), len(x)))))
            for done in range(0, samples, size)
        ]
        columns = {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
        margin = t_multiplier(level, len(x) - 2) * columns["std_error"]
        columns |= {"lower": columns["slope"] - margin, "upper": columns["slope"] + margin}
        return float_table(columns, pd.RangeIndex(samples, name="sample"))

    def fit_lines(self, basis: Basis, noise: Floats) -> LineFits:
        """Fit a sample for each row of standard normal noise, at the x that made the basis."""
        # Least squares is linear: a sample's line is the true line plus the line of its errors.
        coordinates = basis.project(noise)
        residuals = noise - basis.fitted(coordinates)
        sse = self.sigma**2 * np.einsum("ij,ij->i", residuals, residuals)
        s = np.sqrt(sse / (noise.shape[1] - 2))
        misses = self.sigma * basis.coefficients(coordinates)
        root_sxx = 1 / abs(basis.r_inverse[1, 1])
        return LineFits(self.intercept + misses[:, 0], self.slope + misses[:, 1], s, s / root_sxx)

    def slope_sd(self, x: Floats) -> float:
        """The standard deviation of b₁ over all samples at these x: σ/√Sxx."""
        return float(self.sigma / np.sqrt(len(x) * x.var()))


def line_basis(x: Floats) -> Basis:
    """The basis of a straight line at these x."""
    return Basis.of(np.column_stack([np.ones(len(x)), x]))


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
