"""Made-up data with one known fault each. Their residuals come from fitting them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from regkit import core
from regkit.arrays import Floats
from regkit.errors import RegkitError, generator, require_choice, require_number
from regkit.stats.least_squares import LeastSquares, lm

ROWS = 100
Columns = dict[str, Floats]


@dataclass(frozen=True)
class Draw:
    """The random parts of a sample, which a pattern then reshapes."""

    x: Floats  # from 0 to 10
    other: Floats  # likewise
    noise: Floats  # standard normal

    @classmethod
    def of(cls, seed: int) -> "Draw":
        rng = generator(seed)
        x, other = (10 * (rng.permutation(ROWS) + rng.random(ROWS)) / ROWS for _ in range(2))
        return cls(x, other, rng.standard_normal(ROWS))

    def line(self, errors: Floats, **columns: Floats) -> Columns:
        return {"x": self.x, "y": 8 + 1.3 * self.x + 1.3 * errors, **columns}


@dataclass(frozen=True)
class Pattern:
    """``make`` takes a strength from 0 to 1. ``cure`` is the remedy's formula for its columns."""

    make: Callable[[Draw, float], Columns]
    sign: str
    remedy: str
    cure: str = "y ~ x"
    against: str = "x"

    def table(self, strength: float, seed: int) -> pd.DataFrame:
        return pd.DataFrame(self.make(Draw.of(seed), strength))

    def cured(self, table: pd.DataFrame) -> LeastSquares:
        return lm(self.cure, table, weights=table.get("weight"))


def _funnel(draw: Draw, strength: float, rising: Floats) -> Columns:
    sd = ((rising + 1.5) / 6.5) ** strength
    return draw.line(sd * draw.noise, weight=1 / sd**2)


def _curve(draw: Draw, strength: float) -> Columns:
    return draw.line(draw.noise + strength * ((draw.x - 5) ** 2 - 8) / 4)


def _growth(draw: Draw, strength: float) -> Columns:
    exponent = 0.3 * (draw.x - 11) + 0.25 * draw.noise
    return {"x": draw.x, "y": 26 * np.exp((0.1 + 0.9 * strength) * exponent)}


def _omission(draw: Draw, strength: float) -> Columns:
    return draw.line(draw.noise + 0.7 * strength * (draw.other - 5), z=draw.other)


def _clusters(draw: Draw, slope: float, gap: float) -> Columns:
    side = np.resize([-1.0, 1.0], ROWS)
    x = 5 + 2.7 * side + 0.45 * (draw.x - 5)
    y = 15 + slope * (x - 5) + gap * side + 1.3 * draw.noise
    return {"x": x, "y": y, "group": np.where(side > 0, "B", "A")}


def _strays(draw: Draw, strength: float, slips: dict[int, float]) -> Columns:
    """``slips`` holds the error that is added to the row at each of some ranks of x."""
    rows, slip = np.argsort(draw.x)[list(slips)], np.zeros(ROWS)
    slip[rows] = list(slips.values())
    return draw.line(draw.noise + strength * slip, weight=1.0 * (slip == 0))


def _serial(draw: Draw, rho: float) -> Columns:
    columns = draw.line(core.ar1_errors(draw.noise, rho), time=np.arange(1.0, ROWS + 1))
    return columns | {
        f"new_{name}": np.append(np.nan, columns[name][1:] - rho * columns[name][:-1])
        for name in "xy"
    }


_GROUPS = "add the group to the model, and ask which slope answers your question"
_SERIAL = "model the dependence. Here ρ times the previous row is subtracted from each"

PATTERNS = {
    "healthy": Pattern(
        lambda draw, _: draw.line(draw.noise),
        "A level band of even width, whatever the strength. Any shape is chance",
        "none is needed",
    ),
    "widening": Pattern(
        lambda draw, strength: _funnel(draw, strength, draw.x),
        "The spread grows with x, and so with the fitted value",
        "weights, as here, or the square root or log of y",
    ),
    "narrowing": Pattern(
        lambda draw, strength: _funnel(draw, strength, 10 - draw.x),
        "The spread shrinks as the fitted value grows",
        "weights, as here, or the square or exponential of y",
    ),
    "curved": Pattern(
        _curve,
        "The line is too low at both ends, and too high between",
        "add x², as here, or transform x",
        "y ~ x + I(x^2)",
    ),
    "curved and widening": Pattern(
        _growth, "The mean bends, and the spread grows with it", "the log of y", "log(y) ~ x"
    ),
    "omitted variable": Pattern(
        _omission, "The residuals follow z, which is not in the model", "add z", "y ~ x + z", "z"
    ),
    "clusters faking a fit": Pattern(
        lambda draw, strength: _clusters(draw, 0, 7 * strength),
        "Within each group y ignores x; any trend is the gap between the groups",
        _GROUPS,
        "y ~ x + group",
    ),
    "clusters hiding a fit": Pattern(
        lambda draw, strength: _clusters(draw, 2, -6.6 * strength),
        "Within each group y rises with x; the gap between the groups cancels that",
        _GROUPS,
        "y ~ x + group",
    ),
    "stray outliers": Pattern(
        lambda draw, strength: _strays(draw, strength, {20: 7, 50: -7, 72: -6.5}),
        "A few rows lie far from the band",
        "check their records. These three were errors, and are left out",
    ),
    "outliers at large y": Pattern(
        lambda draw, strength: _strays(draw, strength, {88: 5, 92: 6, 95: 5.5, 98: 6.5}),
        "A few of the largest responses lie far above the band, and tilt it",
        "check their records, as here; if they are right, try the log of y or a robust fit",
    ),
    "positive autocorrelation": Pattern(
        lambda draw, strength: _serial(draw, 0.9 * strength),
        "In time order the residuals wander, in long runs of one sign",
        _SERIAL,
        "new_y ~ new_x",
        "time",
    ),
    "negative autocorrelation": Pattern(
        lambda draw, strength: _serial(draw, -0.9 * strength),
        "In time order the residuals zigzag",
        _SERIAL,
        "new_y ~ new_x",
        "time",
    ),
}


def faulty_data(pattern: str, strength: float = 1.0, *, seed: int = 1) -> pd.DataFrame:
    """The 100 made-up rows behind a panel of ``plot.gallery``, to fit as ``y ~ x``.

    ``strength`` runs from 0 to 1. Any further columns are those that the remedy needs.
    In R, such data are simulated by hand.

    Examples
    --------
    >>> rk.check(rk.lm("y ~ x", rk.faulty_data("positive autocorrelation"))).concerns
    ['independence']
    """
    require_choice("pattern", pattern, PATTERNS)
    require_number("strength", strength)
    if not 0 <= strength <= 1:
        raise RegkitError(f"strength must be from 0 to 1, not {strength!r}.")
    return PATTERNS[pattern].table(strength, seed)


# Each turns standard normal values into errors of another shape, and keeps their order.
SHAPES: dict[str, tuple[Callable[[Floats], Floats], str]] = {
    "normal": (lambda z: z, "straight, but for wobbles at the ends"),
    "skewed right": (lambda z: -scipy.special.log_ndtr(-z), "a bowl: both ends above the line"),
    "skewed left": (lambda z: scipy.special.log_ndtr(z), "an arch: both ends below the line"),
    "heavy tails": (np.sinh, "steep at both ends"),
    "light tails": (lambda z: scipy.special.ndtr(z), "flat at both ends"),
    "two groups": (lambda z: z + 3 * np.tanh(12 * z), "a step in the middle"),
}


def shaped_fit(shape: str, n: int, seed: int) -> LeastSquares:
    """A line fitted to n rows whose errors have this shape."""
    x = np.linspace(0, 10, n)
    return lm("y ~ x", {"x": x, "y": x + SHAPES[shape][0](generator(seed).standard_normal(n))})
