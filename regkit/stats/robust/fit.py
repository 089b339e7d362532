"""A robust fit, behind the same calls as least squares."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats, Mask
from regkit.display import Part
from regkit.errors import RegkitError
from regkit.progress_bar import progress
from regkit.stats.fit import Fit
from regkit.stats.robust.absolute import least_absolute_deviations
from regkit.stats.robust.methods import Method, choose_method
from regkit.stats.robust.problem import Estimate, Problem
from regkit.stats.sample import Sample


def robust(
    formula: str,
    data: Any,
    *,
    method: str = "mm",
    tuning: float | None = None,
    power: float | None = None,
    passes: int | None = None,
) -> "Robust":
    """Fit a linear model in a way that a few wild rows cannot dictate.

    The same call always gives the same answer.

    Parameters
    ----------
    method : str
        ``"mm"`` resists outliers in both y and x, as R's ``robustbase::lmrob``.
        ``"huber"``, ``"hampel"`` and ``"bisquare"`` resist outliers in y, as ``MASS::rlm``.
        These four have standard errors. For the others, use :func:`bootstrap`:
        ``"lad"`` (``quantreg::rq``) and ``"lp"`` minimise Σ|e| and Σ|e|^power;
        ``"lms"`` and ``"lts"`` (``MASS::lqs``) fit the better half of the rows;
        ``"tukey"`` (``line``), ``"median-median"`` and ``"three-means"`` take one predictor.
    tuning : float, optional
        Where the loss bends, in units of the scale: by default 1.345 for Huber, 4.685 for the
        bisquare and MM, and 2 for Hampel, whose later bends are at twice and four times that.
    power : float, optional
        For ``"lp"``, from 1 to 2. By default 1.5.
    passes : int, optional
        For ``"tukey"``: R's ``iter``. By default 1.

    Examples
    --------
    >>> stars = rk.load("stars")
    >>> rk.robust("log_light ~ log_temperature", stars).coef.round(2).tolist()
    [-4.97, 2.25]
    >>> rk.robust("log_light ~ log_temperature", stars, method="huber").coef.round(2).tolist()
    [6.87, -0.43]
    """
    chosen = choose_method(method, tuning=tuning, power=power, passes=passes)
    return Robust.of(Sample.read(formula, data), chosen)


@dataclass(frozen=True, eq=False, repr=False)
class Robust(Fit):
    """The result of :func:`robust`."""

    method: Method
    problem: Problem
    outcome: Estimate

    @classmethod
    def of(cls, sample: Sample, method: Method) -> Self:
        fit = cls.quietly(sample, method)
        if fit.sigma == 0 or not fit.converged:
            fit._warn_of_caveat()
        return fit

    @classmethod
    def quietly(cls, sample: Sample, method: Method) -> Self:
        _require_suitable(sample, method)
        problem = Problem.of(sample.basis, sample.x, sample.y)
        return cls(sample, method, problem, method.estimate(problem))

    def refit(self, sample: Sample) -> Self:
        return self.of(sample, self.method)

    def estimates_for(self, counts: Floats) -> Floats:
        problem, found = self.problem, np.full((len(counts), self.problem.p), np.nan)
        determined = ~np.isnan(self.sample.basis.project(problem.y, counts)[:, 0])
        if self.method.stacks:
            sizes = counts.sum(axis=1) * determined
            for size in np.unique(sizes[determined]):
                alike = problem.counted(counts[sizes == size])
                found[sizes == size] = self.method.estimate(alike).if_converged()
        else:
            for k in progress(np.flatnonzero(determined).tolist(), self.method.title):
                rows = np.arange(self.n).repeat(counts[k].astype(int))
                with suppress(RegkitError):  # too few rows, or too many ties
                    found[k] = self.method.estimate(problem.rows(rows)).if_converged()
        return self._coefficients(found)

    @cached_property
    def estimates(self) -> Floats:
        estimates = self._coefficients(self._coordinates)
        estimates.flags.writeable = False
        return estimates

    @cached_property
    def residual_values(self) -> Floats:
        residuals = self.problem.residuals(self._coordinates)
        residuals[self._on_the_line(residuals)] = 0
        residuals.flags.writeable = False
        return residuals

    @property
    def sigma(self) -> float:
        """The robust scale of the residuals, or NaN if the method has none. It is not s."""
        scale = float(self.outcome.scale)
        return 0.0 if scale <= self.problem.zero else scale

    @property
    def converged(self) -> bool:
        return bool(self.outcome.converged)

    @property
    def weights(self) -> "pd.Series[float] | None":
        """Each row's weight in the last pass, from 0 to 1. None if the method weighs no rows."""
        if self.method.loss is None:
            return None
        return pd.Series(self.weights_in(-1), self.sample.labels.view(), name="weight")

    def weights_in(self, number: int) -> Floats:
        """The weights with which a pass was fitted, as an array. Pass 0 is the start."""
        steps, loss = self.outcome.steps, self.method.loss
        number %= max(len(steps), 1)
        if loss is None or number == 0:
            return np.ones(self.n)
        if self.sigma == 0 and number == len(steps) - 1:
            return 1.0 * (self.residual_values == 0)
        return loss.weight(self.scaled_residuals_in(number))

    def scaled_residuals_in(self, number: int) -> Floats:
        """u = e/scale, as a pass found them: left by the pass before."""
        (before, _), (_, scale) = self.outcome.steps[number - 1 : number + 1]
        return self.problem.residuals(before) / scale

    def estimates_in(self, number: int) -> Floats:
        return self._coefficients(self.outcome.steps[number][0])

    @property
    def history(self) -> pd.DataFrame | None:
        """A row a pass: the coefficients, and the scale that led to them. None if not iterated."""
        if not self.outcome.steps:
            return None
        coordinates, scales = map(np.array, zip(*self.outcome.steps, strict=True))
        table = np.column_stack([self._coefficients(coordinates), scales])
        names = self.sample.design.names.tolist()
        scale = "robust_scale" if "scale" in names else "scale"
        return pd.DataFrame(table, columns=[*names, scale]).rename_axis("pass")

    def mean_at(self, x: Floats) -> Floats:
        return self.problem.level * x[..., 0] + self.sample.basis.locate(x) @ self._coordinates

    def standard_error_at(self, x: Floats) -> Floats:
        located = self.sample.basis.locate(x)
        variance = np.vecdot(located @ self._covariance, located)
        return np.sqrt(np.where(variance >= 0, variance, np.nan))

    def glance(self) -> "pd.Series[float]":
        """The fit as a whole, with whatever its method has of these: the scale ``sigma``, MM's
        robust R², and the ``objective`` that was minimised. As R's ``broom::glance``.

        Examples
        --------
        >>> fit = rk.robust("calls ~ year", rk.load("phones"))
        >>> fit.glance()[["sigma", "r_squared"]].round(2).to_dict()
        {'sigma': 2.13, 'r_squared': 0.97}
        """
        return pd.Series(self.summary, dtype=float)

    def augment(self) -> pd.DataFrame:
        raise RegkitError(
            "augment needs a least-squares fit, whose leverages give its measures. "
            "A robust fit has fitted, residuals and weights."
        )

    @property
    def summary(self) -> dict[str, float]:
        """The numbers of :meth:`glance`, as a dict."""
        summary, method = {"n": self.n, "df_resid": float(self.df_resid)}, self.method
        if method.loss:
            summary["sigma"] = self.sigma
        if method.loss and method.has_r_squared:
            summary["r_squared"] = r_squared = self._r_squared(method.loss.r_squared_factor())
            inflation = (self.n - self.problem.intercept) / self.df_resid
            summary["adj_r_squared"] = 1 - (1 - r_squared) * inflation
        if method.criterion:
            summary["objective"] = method.criterion[1](self.residual_values, self.problem.p)
        return summary

    @property
    def caveat(self) -> str | None:
        if self.sigma == 0:
            return self._zero_scale()
        if not self.converged:
            return (
                f"{self.method.title}: the iterations did not converge, so these estimates may be "
                "far from the answer, and have no standard errors. Try another method, or a "
                "larger tuning constant, or fewer terms."
            )
        if self.method.covariance is None:
            return (
                "There is no formula here for this method's standard errors, tests or intervals. "
                "Use rk.bootstrap(fit)."
            )
        if np.isnan(self.standard_error_at(np.eye(self.problem.p))).any():
            return (
                "Too few rows keep any weight to fix every coefficient (a whole small group may "
                "have lost it), so there are no standard errors. Try method='huber'."
            )
        return None

    def _zero_scale(self) -> str:
        off = self.residual_values != 0
        if not off.any():
            return "The fit is exact, so the robust scale is zero and there are no standard errors."
        sentence = (
            f"The robust scale is zero, so there are no standard errors: {self.n - off.sum():,} of "
            f"the {self.n:,} rows fit exactly. "
            f"Off the line: {wording.rows(self.sample.labels[off])}."
        )
        if len(np.unique(self.sample.x[~off], axis=0)) <= self.problem.p:
            sentence += " So few distinct rows are no evidence for this line over others."
        return sentence

    @cached_property
    def _coordinates(self) -> Floats:
        """A scale only creeps toward zero, so finish such a fit on the rows that it has reached."""
        found = self.outcome.coordinates
        if self.sigma == 0:
            residuals = self.problem.residuals(found)
            reached = 1.0 * self._on_the_line(residuals)
            return found + self.problem.project(residuals, reached)
        return found

    def _on_the_line(self, residuals: Floats) -> Mask:
        return np.abs(residuals) <= self.problem.zero * (1000 if self.sigma == 0 else 1)

    @cached_property
    def _covariance(self) -> Floats:
        method, p = self.method, self.problem.p
        sound = (
            self.sigma > 0 and self.converged and self.problem.is_determined(self.weights_in(-1))
        )
        if method.covariance and method.loss and sound:
            return method.covariance(self.problem, self.outcome, method.loss)
        return np.full((p, p), np.nan)

    def _coefficients(self, coordinates: Floats) -> Floats:
        return self.problem.coefficients(self.sample.basis, coordinates)

    def _r_squared(self, factor: float) -> float:
        """Weighted sums of squares, with the residual one scaled up for what weighting hides."""
        problem, residuals = self.problem, self.residual_values
        weights = self.weights_in(-1)
        centre = np.average(problem.y, weights=weights) if problem.intercept else 0
        total, left = weights @ (problem.y - centre) ** 2, weights @ residuals**2
        if problem.p == problem.intercept:
            return 0.0
        return float((total - left) / (total + (factor - 1) * left)) if total else np.nan

    def _parts(self) -> list[Part]:
        table = self._coefficient_table().rename_axis(index=None).dropna(axis=1, how="all")
        parts: list[Part] = [
            f"{self.method.title}: {self.formula}, on {wording.count(self.n, 'row')}",
            table.rename(columns={"lower": "lower 95%", "upper": "upper 95%"}),
        ]
        return [*parts, *filter(None, [self._overall_sentence(), self.caveat]), *self.sample.notes]

    def _is_tied(self) -> bool:
        """Of equally good LAD fits, an inner one is found. It passes through too few rows."""
        touched = 1.0 * (np.abs(self.residual_values) <= 1e4 * self.problem.zero)
        is_lad = self.method.estimate is least_absolute_deviations
        return is_lad and not self.problem.is_determined(touched)

    def _overall_sentence(self) -> str:
        summary = self.summary
        if self.method.criterion:
            name, tie = (
                self.method.criterion[0],
                " Other lines tie with this one." * self._is_tied(),
            )
            return f"The {name} is {wording.number(summary['objective'])}.{tie}"
        if not self.sigma > 0:
            return ""
        sentence = f"Robust scale {wording.number(self.sigma)}."
        if "r_squared" in summary and self.problem.p > self.problem.intercept:
            plain, adjusted = summary["r_squared"], summary["adj_r_squared"]
            sentence += f" Robust R² = {plain:.3f} (adjusted {adjusted:.3f})."
        if (slighted := self.weights_in(-1) < 0.5).any():
            sentence += f" Weight below 0.5: {wording.rows(self.sample.labels[slighted], most=8)}."
        return sentence + " The tests and intervals are large-sample approximations."


def _require_suitable(sample: Sample, method: Method) -> None:
    """Stop unless the method can be used on this model and these rows."""
    n, p = sample.x.shape
    if method.line and not (sample.design.intercept and p == 2):
        raise RegkitError(
            f"{method.title} needs an intercept and one predictor, as in 'y ~ x', but this model "
            f"has {wording.listing(sample.design.names.tolist())}. Try method='mm'."
        )
    if n <= p:
        raise RegkitError(
            f"A robust fit needs more rows than coefficients, to tell which rows are unusual, but "
            f"here are {wording.count(n, 'row')} and {wording.count(p, 'coefficient')}. "
            "Use more rows, or rk.lm."
        )
