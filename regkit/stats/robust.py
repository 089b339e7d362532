"""A robust fit, behind the same calls as least squares."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.arrays import EPSILON, Floats, Ints, Mask
from regkit.core.robust import Iterated
from regkit.display import Part, with_limits
from regkit.errors import RegkitError, warn
from regkit.numerics.batched import CACHE, blocks, weighted_fits
from regkit.numerics.qr import decompose
from regkit.numerics.subset_search import kth_smallest
from regkit.pointers import points_the_way
from regkit.stats.fit import Fit
from regkit.stats.robust_methods import METHODS, Method, choose_method, lad
from regkit.stats.sample import Sample
from regkit.stats.sandwich import KINDS
from regkit.stats.simulate import line_design


@points_the_way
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

    The same call always gives the same answer. Formulas: ``rk.core.reweight``, ``m_estimate``,
    ``mm_estimate``, ``tukey_line`` and ``three_point_line``.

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
    if method in KINDS[1:]:
        raise RegkitError(
            f"{method} is a kind of standard error, and not a way of fitting. Use "
            f"rk.lm(formula, data, se={method!r})."
        )
    chosen = choose_method(method, tuning=tuning, power=power, passes=passes)
    sample = Sample.read(formula, data)  # checks the table, and makes X and y of it
    return _with_warning(robust_fit(sample, chosen))


def robust_fit(sample: Sample, method: Method) -> "Robust":
    """The fit to rows that have been read already, without a warning."""
    _require_suitable(sample, method)
    centre, zero = _centre_and_zero(sample.y, sample.intercept)
    found = method.fit(sample.qr.q, sample.x[:, -1], sample.y - centre, zero)
    return Robust(sample, method, centre, zero, found)


def _centre_and_zero(y: Floats, intercept: bool) -> tuple[float, float]:
    """What to take from y so that an offset costs no digits, and a scale that is only rounding."""
    some = y[:: len(y) // 500 + 1]
    middle = len(some) // 2 + 1
    centre = float(kth_smallest(some, middle)) if intercept else 0.0
    typical = kth_smallest(np.abs(some - centre), middle) or np.abs(y - centre).mean()
    return centre, max(1e-11 * float(typical) + 4 * EPSILON * abs(centre), 1e-100)


def _with_warning(fit: "Robust") -> "Robust":
    if fit.sigma == 0 or not fit.converged:
        warn(str(fit.caveat))
    return fit


@dataclass(frozen=True, eq=False, repr=False)
class Robust(Fit):
    """The result of :func:`robust`."""

    method: Method
    _centre: float  # taken from y before fitting
    _zero: float  # a scale no larger than this is only rounding
    _found: Iterated  # in the coordinates of Q

    _offered = f"{Fit._offered} converged history weights"

    def refit(self, sample: Sample) -> "Robust":
        return _with_warning(robust_fit(sample, self.method))

    @property
    def refits_at_once(self) -> int:
        return min(super().refits_at_once, 500 if self.method.stacks else 20)

    def estimates_for(self, counts: Floats) -> Floats:
        q, x, y = self.sample.qr.q, self.sample.x[:, -1], self._y
        found = np.full((len(counts), q.shape[1]), np.nan)
        sizes = counts.sum(axis=1) * ~np.isnan(self.sample.qr.project_counted(y, counts)[:, 0])
        for size in np.unique(sizes[sizes > 0]).astype(int).tolist():
            alike = np.flatnonzero(sizes == size)
            for some in blocks(len(alike), q.size, 20 * CACHE if self.method.stacks else 0):
                cases = np.tile(np.arange(self.n), len(fits := alike[some]))
                rows: Ints = cases.repeat(counts[fits].astype(int).ravel())
                rows = rows.reshape(len(fits), size) if self.method.stacks else rows
                with suppress(RegkitError):  # too few rows, or too many ties
                    refits = self.method.fit(q[rows], x[rows], y[rows], self._zero)
                    found[fits] = np.where(refits.converged[:, None], refits.b, np.nan)
        return self._coefficients(found)

    @cached_property
    def estimates(self) -> Floats:
        estimates = self._coefficients(self._coordinates)
        estimates.flags.writeable = False
        return estimates

    @cached_property
    def residual_values(self) -> Floats:
        residuals = self._residuals_at(self._coordinates)
        residuals[self._on_the_line(residuals)] = 0
        residuals.flags.writeable = False
        return residuals

    @property
    def sigma(self) -> float:
        """The robust scale of the residuals, or NaN if the method has none. It is not s."""
        scale = float(self._found.scale[0])
        return 0.0 if scale <= self._zero else scale

    @property
    def converged(self) -> bool:
        return bool(self._found.converged[0])

    @property
    def weights(self) -> "pd.Series[float] | None":
        """Each row's weight in the last pass, from 0 to 1. None if the method weighs no rows."""
        if self.method.loss is None:
            return None
        return pd.Series(self._last_weights, self.sample.labels.view(), name="weight")

    def in_pass(self, number: int) -> tuple[Floats, Floats]:
        """The u = e/scale that a pass found, left by the pass before, and the weights it gave."""
        if self.method.loss is None or number == 0:
            return np.zeros(self.n), np.ones(self.n)
        (before, _), (_, scale) = self._found.history[number - 1 : number + 1]
        u = self._residuals_at(before) / scale
        if self.sigma == 0 and number == len(self._found.history) - 1:
            return u, 1.0 * (self.residual_values == 0)
        return u, self.method.loss.weight(u)

    @cached_property
    def _last_weights(self) -> Floats:
        return self.in_pass(len(self._found.history) - 1)[1]

    @property
    def history(self) -> pd.DataFrame | None:
        """A row a pass: the coefficients, and the scale that led to them. None if not iterated."""
        if not self._found.history:
            return None
        coordinates, scales = map(np.array, zip(*self._found.history, strict=True))
        table = np.column_stack([self._coefficients(coordinates), scales])
        names = self.sample.terms
        scale = "robust_scale" if "scale" in names else "scale"
        return pd.DataFrame(table, columns=[*names, scale]).rename_axis("pass")

    def mean_at(self, x: Floats) -> Floats:
        return self._centre * x[..., 0] + self.sample.qr.to_q(x) @ self._coordinates

    def standard_error_at(self, x: Floats) -> Floats:
        located = self.sample.qr.to_q(x)
        variance = np.vecdot(located @ self.q_covariance, located)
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
        return pd.Series(self.overall, dtype=float)

    def augment(self) -> pd.DataFrame:
        raise RegkitError(
            "augment needs a least-squares fit, whose leverages give its measures. "
            "A robust fit has fitted, residuals and weights."
        )

    @property
    def overall(self) -> dict[str, float]:
        """The numbers of :meth:`glance`, as a dict."""
        summary, method = {"n": self.n, "df_resid": float(self.df_resid)}, self.method
        if method.loss:
            summary["sigma"] = self.sigma
        if method.loss and not method.stacks:
            summary["r_squared"] = r_squared = self._r_squared(method.loss.r_squared_factor())
            df_total = self.n - self.sample.intercept
            summary["adj_r_squared"] = core.adjusted_r_squared(r_squared, df_total, self.df_resid)
        if method.criterion:
            summary["objective"] = method.criterion[1](self.residual_values, len(self.estimates))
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
        if self.method.loss is None:
            return (
                "There is no formula here for this method's standard errors, tests or intervals. "
                "Use rk.bootstrap(fit)."
            )
        if np.isnan(self.std_errors).any():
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
        if len(np.unique(self.sample.x[~off], axis=0)) <= len(self.estimates):
            sentence += " So few distinct rows are no evidence for this line over others."
        return sentence

    @cached_property
    def _coordinates(self) -> Floats:
        """A scale only creeps toward zero, so finish such a fit on the rows that it has reached."""
        found = self._found.b[0]
        if self.sigma == 0:
            residuals = self._residuals_at(found)
            reached = 1.0 * self._on_the_line(residuals)
            return found + weighted_fits(self.sample.qr.q, residuals, reached[None])[0][0]
        return found

    def _on_the_line(self, residuals: Floats) -> Mask:
        return np.abs(residuals) <= self._zero * (1000 if self.sigma == 0 else 1)

    @cached_property
    def q_covariance(self) -> Floats:
        """Of the coefficients of Q, for which X′X is the identity."""
        loss, q, p = self.method.loss, self.sample.qr.q, len(self.estimates)
        if not (
            loss and self.sigma > 0 and self.converged and self._is_determined(self._last_weights)
        ):
            return np.full((p, p), np.nan)
        e = self._residuals_at(self._coordinates)
        if self.method.stacks:
            return core.m_variance(e, self.sigma, loss, p) * np.eye(p)
        return core.mm_covariance(
            q, e, self._residuals_at(self._found.history[0][0]), self.sigma, loss
        )

    @property
    def _y(self) -> Floats:
        return self.sample.y - self._centre

    def _residuals_at(self, coordinates: Floats) -> Floats:
        return self._y - self.sample.qr.fitted(coordinates)

    def _is_determined(self, weights: Floats) -> bool:
        return bool(weighted_fits(self.sample.qr.q, self._y, weights[None])[1][0])

    def _coefficients(self, coordinates: Floats) -> Floats:
        return self.sample.qr.coefficients(coordinates, self._centre)

    def _r_squared(self, factor: float) -> float:
        """Weighted sums of squares, with the residual one scaled up for what weighting hides."""
        residuals, weights = self.residual_values, self._last_weights
        centre = np.average(self._y, weights=weights) if self.sample.intercept else 0
        total, left = weights @ (self._y - centre) ** 2, weights @ residuals**2
        if len(self.estimates) == self.sample.intercept:
            return 0.0
        return float((total - left) / (total + (factor - 1) * left)) if total else np.nan

    def _parts(self) -> list[Part]:
        table = self._coefficient_table().dropna(axis=1, how="all")
        parts: list[Part] = [
            f"{self.method.title}: {self.formula}, on {wording.count(self.n, 'row')}",
            with_limits(table),
        ]
        return [*parts, *filter(None, [self._overall_sentence(), self.caveat]), *self.sample.notes]

    def _is_tied(self) -> bool:
        """Of equally good LAD fits, an inner one is found. It passes through too few rows."""
        touched = 1.0 * (np.abs(self.residual_values) <= 1e4 * self._zero)
        is_lad = self.method.estimate is lad
        return is_lad and not self._is_determined(touched)

    def _overall_sentence(self) -> str:
        summary = self.overall
        if self.method.criterion:
            tie = " Other lines tie with this one." if self._is_tied() else ""
            return f"The {self.method.criterion[0]} is {wording.number(summary['objective'])}.{tie}"
        if not self.sigma > 0:
            return ""
        sentence = f"Robust scale {wording.number(self.sigma)}."
        if "r_squared" in summary and len(self.estimates) > self.sample.intercept:
            plain, adjusted = summary["r_squared"], summary["adj_r_squared"]
            sentence += f" Robust R² = {plain:.3f} (adjusted {adjusted:z.3f})."
        if (slighted := self._last_weights < 0.5).any():
            sentence += f" Weight below 0.5: {wording.rows(self.sample.labels[slighted], most=8)}."
        return sentence + " The tests and intervals are large-sample approximations."


def _require_suitable(sample: Sample, method: Method) -> None:
    """Stop unless the method can be used on this model and these rows."""
    n, p = sample.x.shape
    if method.line and not (sample.intercept and p == 2):
        raise RegkitError(
            f"{method.title} needs an intercept and one predictor, as in 'y ~ x', but this model "
            f"has {wording.listing(sample.terms)}. Try method='mm'."
        )
    if p > method.most_coefficients:
        raise RegkitError(
            f"{method.title} searches among many fits, and its limit is "
            f"{method.most_coefficients} coefficients. This model has {p:,}. Try method='huber'."
        )
    if n <= p:
        raise RegkitError(
            f"A robust fit needs more rows than coefficients, to tell which rows are unusual, but "
            f"here are {wording.count(n, 'row')} and {wording.count(p, 'coefficient')}. "
            "Use more rows, or rk.lm."
        )


def straight_line(method: str, x: Floats, y: Floats) -> Floats:
    """A method's intercept and slope for bare points, quickly enough for a slider."""
    qr = decompose(line_design(x))
    if method == "least_squares":
        return core.least_squares_fit(qr, y)[0]
    centre, zero = _centre_and_zero(y, intercept=True)
    return qr.coefficients(METHODS[method].fit(qr.q, x, y - centre, zero).b[0], centre)
