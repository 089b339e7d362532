"""Box and Cox's choice of a power for the response, by maximum likelihood."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from numbers import Real

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.arrays import EPSILON, Floats
from regkit.display import Part, Result
from regkit.errors import RegkitError, require_level, warn
from regkit.formula.tree import Name
from regkit.numerics.batched import CACHE, blocks
from regkit.stats.least_squares import LeastSquares, least_squares, require_least_squares
from regkit.stats.power_ladder import LADDER, Power
from regkit.stats.sample import Sample

_NOISE, _LARGEST = 64 * EPSILON, 1e300


def box_cox(
    fit: LeastSquares, *, level: float = 0.95, bounds: tuple[float, float] = (-3, 3)
) -> "BoxCox":
    """The power λ of the response under which this model fits best, with its interval.

    As R's ``MASS::boxcox``, but with the true maximum in place of the best point of a grid. The
    likelihood is the regression's, so λ depends on the predictors and on any weights. The interval
    holds the powers whose log-likelihood is within χ²₁/2 of the top. Formulas:
    ``rk.core.box_cox``, ``log_likelihood`` and ``likelihood_cut``.

    Parameters
    ----------
    bounds : (low, high)
        The powers to search. The result says if the best one lies on an edge.

    Examples
    --------
    >>> power = rk.box_cox(rk.lm("mpg ~ weight", rk.load("auto")))
    >>> round(power.best, 2), power.formula
    (-0.34, '-mpg^(-1/3) ~ weight')
    """
    likelihood = Likelihood.of(fit, "box_cox")
    require_level(level)
    fit.warn_if_assumed("The Box-Cox interval")
    result = likelihood.maximize(level, _read_bounds(bounds))
    if result.best in result.bounds:
        flat = (result.lower, result.upper) == result.bounds
        warn(result.edge_note + ("" if flat else " To look farther, widen bounds=."))
    return result


@dataclass(frozen=True, eq=False)
class Likelihood:
    """The model's log-likelihood for y, when it is fitted to (y^λ - 1)/λ."""

    sample: Sample
    logs: Floats  # of y over its geometric mean, which makes the Jacobian the same for every λ
    constant: float

    @classmethod
    def of(cls, fit: object, caller: str) -> "Likelihood":
        fit = require_least_squares(fit, caller)
        sample, n = fit.sample, fit.n
        _require_positive(sample, caller)
        if fit.caveat:
            raise RegkitError(f"{caller} needs residuals to judge a power by. {fit.caveat}")
        if not sample.intercept:
            raise RegkitError(
                f"{caller} needs a model with an intercept, or the power would depend on the "
                "response's units. Remove the 0 or -1 from the formula."
            )
        logs = np.log(sample.y / sample.y[0])  # a ratio keeps the digits of a tight spread
        constant = -logs.sum() - n * np.log(sample.y[0])
        if sample.weights is not None:
            constant += np.log(sample.weights).sum() / 2
        return cls(sample, logs - logs.mean(), float(constant))

    def refit(self, power: float) -> LeastSquares:
        """The fit under this power, on a scale of its own."""
        z = core.box_cox(self.logs, power)
        return least_squares(replace(self.sample, y=z / np.abs(z).max()))

    def at(self, power: float) -> float:
        return float(self._heights(power))

    def __call__(self, powers: Floats) -> Floats:
        parts = blocks(len(powers), len(self.logs), 3 * CACHE)
        return np.concatenate([self._heights(powers[some, None]) for some in parts])

    @np.errstate(over="ignore", invalid="ignore")
    def _heights(self, power: float | Floats) -> Floats:
        qr, z = self.sample.qr, core.box_cox(self.logs, power)
        coordinates = qr.project(z)
        rounding = _NOISE**2 * core.sum_of_squares(coordinates)  # keeps an exact fit finite
        z -= qr.fitted(coordinates)  # which leaves the residuals
        sse = core.sum_of_squares(z, qr.weights) + rounding
        return core.log_likelihood(np.fmin(sse, _LARGEST), len(self.logs)) + self.constant

    def maximize(self, level: float, bounds: tuple[float, float]) -> "BoxCox":
        """A coarse grid finds the highest hill, and Brent's methods its top and its limits."""
        from scipy import optimize

        powers = np.linspace(*bounds, 25)
        heights = self(powers)
        k = int(heights.argmax())
        near = powers[max(k - 1, 0)], powers[min(k + 1, len(powers) - 1)]
        best = float(optimize.fminbound(lambda power: -self.at(power), *near, xtol=1e-7))
        top = self.at(best)
        if top <= heights[k] + _NOISE * abs(top):  # as on an edge, which Brent never tries
            best, top = float(powers[k]), float(heights[k])
        cut = core.likelihood_cut(top, level)

        def excess(power: float) -> float:
            """Zero at a limit. The hill is nearly a parabola, so this is nearly a line."""
            return max(top - self.at(power), 0) ** 0.5 - (top - cut) ** 0.5

        def limit(side: int) -> float:
            beyond = powers[(side * (powers - best) > 0) & (heights < cut)][::side]
            if len(beyond) == 0:
                return bounds[side > 0]
            return optimize.brentq(excess, best, beyond[0], xtol=1e-9)

        return BoxCox(best, limit(-1), limit(1), level, top, cut, bounds, self)


@dataclass(frozen=True, eq=False, repr=False)
class BoxCox(Result):
    """The result of :func:`box_cox`. ``top`` and ``cut`` are log-likelihoods."""

    best: float
    lower: float
    upper: float
    level: float
    top: float
    cut: float
    bounds: tuple[float, float]
    likelihood: Likelihood

    _offered = "best formula level lower profile rounded upper"

    @property
    def profile(self) -> pd.DataFrame:
        """``log_lik`` at each ``power`` of a fine grid. At power 1 it is the fit's own."""
        powers, heights = self.curve(*self.bounds, 401)
        return pd.DataFrame({"power": powers, "log_lik": heights}, pd.RangeIndex(len(powers)))

    @property
    def rounded(self) -> float:
        """The nearest round power, such as 1/2, 0 (the logarithm) or -1."""
        return float(self._rung.power)

    @property
    def formula(self) -> str:
        """The model, with its response raised to the round power."""
        formula = self.likelihood.sample.design.formula
        inner = formula.response
        text = str(inner) if isinstance(inner, Name) or self.rounded == 1 else f"({inner})"
        return f"{self._rung.response(text)} ~ {formula.right_side}"

    @property
    def subject(self) -> str:
        """What the power applies to, which matters most if that is transformed already."""
        response = self.likelihood.sample.design.formula.response
        if isinstance(response, Name):
            return "The best power"
        return f"The power applies to {response}, which is transformed already. Its best power"

    @property
    def edge_note(self) -> str:
        note = f"The best power lies on the edge of the search, at {self.best:g}, so it is "
        note += "no true maximum."
        if (self.lower, self.upper) == self.bounds:
            note += " A response that varies little for its size looks alike under every power."
        return note

    @cached_property
    def curve(self) -> Callable[[float, float, int], tuple[Floats, Floats]]:
        """So many powers from one to another, and their log-likelihoods. Each is a refit."""
        return cache(lambda *grid: (powers := np.linspace(*grid), self.likelihood(powers)))

    @property
    def _rung(self) -> Power:
        return min(LADDER, key=lambda rung: abs(rung.power - self.best))

    def _parts(self) -> list[Part]:
        design = self.likelihood.sample.design
        lower, upper = (
            wording.fixed(limit) + (" or beyond" if limit in self.bounds else "")
            for limit in (self.lower, self.upper)
        )
        found = (
            f"Box-Cox for {design.formula.text}: t{self.subject[1:]} is {wording.fixed(self.best)} "
            f"({100 * self.level:g}% interval {lower} to {upper})."
        )
        return [found, *[self.edge_note] * (self.best in self.bounds), self._advice()]

    def _advice(self) -> str:
        if self.lower <= 1 <= self.upper:
            return "The interval includes 1, so the data do not call for a transformation."
        if self.rounded == 1:
            return "The interval excludes 1, but no other round power is nearer."
        outside = (
            "" if self.lower <= self.rounded <= self.upper else " (itself outside the interval)"
        )
        return (
            f"The interval excludes 1. The nearest round power is the {self._rung.name}"
            f"{outside}: {self.formula}"
        )


def _require_positive(sample: Sample, caller: str) -> None:
    if (refused := sample.y <= 0).any():
        label = sample.response
        raise RegkitError(
            f"{caller} needs a positive response, but {label} is {sample.y[refused][0]:g} in "
            f"{wording.first_row(sample.labels[refused])}. You can shift it, as in "
            f"'{label} + {np.floor(1 - sample.y.min()):g} ~ ...', but the best power then depends "
            "on the shift, so report both."
        )


def _read_bounds(bounds: object) -> tuple[float, float]:
    match bounds:
        case (Real() as low, Real() as high) if -10 <= float(low) < float(high) <= 10:
            return float(low), float(high)
    raise RegkitError(
        f"bounds are a lowest and a highest power within ±10, such as (-2, 2), not {bounds!r}."
    )
