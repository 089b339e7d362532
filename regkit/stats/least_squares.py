"""Ordinary and weighted least squares."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.arrays import Floats, Ints
from regkit.display import Part, with_limits
from regkit.errors import RegkitError, warn
from regkit.pointers import points_the_way
from regkit.stats.fit import Fit, residuals_of
from regkit.stats.leave_one_out import Influence
from regkit.stats.sample import Sample
from regkit.stats.sandwich import Sandwich
from regkit.stats.weights import Weights

NO_WALD_TEST = "These standard errors rest on too few groups or rows to test so many terms at once."
_INFLUENCE = ["leverage", "standardized", "studentized", "studentized_external", "deleted"]
_INFLUENCE += ["sigma_without", "cooks_d", "dffits"]


@points_the_way
def lm(
    formula: str,
    data: Any,
    *,
    weights: Weights = None,
    se: str = "classical",
    lags: int | None = None,
    cluster: str | None = None,
) -> "LeastSquares":
    """Fit a linear model by least squares, as R's ``lm`` does.

    The formula for the coefficients is ``rk.core.least_squares_fit``. Those for the standard errors
    are ``rk.core.standard_error``, ``hc_meat``, ``hac_meat`` and ``cluster_meat``.

    Parameters
    ----------
    formula : str
        In R's spelling, such as ``"log(y) ~ x + I(x^2) + group"``.
    data : DataFrame or dict
        Rows with a missing value in the model's columns are dropped, and the fit says so.
    weights : column name, Series or array, optional
        Proportional to 1/variance. A Series is matched to the rows by label.
    se : {"classical", "HC0", "HC1", "HC2", "HC3", "HAC"}
        "HC3" allows for uneven spread, as R's ``sandwich::vcovHC``. "HAC" also allows for
        dependence between nearby rows, as ``NeweyWest(prewhite = FALSE, adjust = TRUE)``.
    lags : int, optional
        For "HAC": how many rows apart two errors may be, and still be related. By default √n.
    cluster : column name, optional
        Allows for dependence within each of this column's groups, as ``vcovCL(type = "HC1")``.

    Examples
    --------
    >>> fit = rk.lm("mass ~ flipper", rk.load("penguins"))
    >>> fit.coef.round(2).to_dict()
    {'(Intercept)': -5780.83, 'flipper': 49.69}
    """
    sample = Sample.read(formula, data, weights)  # checks the table, and makes X, y and w of it
    b, e = core.least_squares_fit(sample.qr, sample.y)  # sample.qr is X and w, ready for solving
    fit = LeastSquares(sample, b, e, Sandwich.read(se, lags, cluster))  # s, R² and the rest
    for doubt in fit.doubts:
        warn(doubt)
    return fit


def least_squares(sample: Sample, sandwich: Sandwich | None = None) -> "LeastSquares":
    """The fit to rows that have been read already."""
    return LeastSquares(sample, *core.least_squares_fit(sample.qr, sample.y), sandwich)


@dataclass(frozen=True, eq=False, repr=False)
class LeastSquares(Fit):
    """The result of :func:`lm`."""

    _b: Floats
    _e: Floats
    sandwich: Sandwich | None = None

    _offered = f"{Fit._offered} augment"

    def __post_init__(self) -> None:
        if self.df_resid == 0 or self.sse <= self._rounding:  # the fit is exact
            self._e[:] = 0
            vars(self).pop("sse", None)
        self._b.flags.writeable = self._e.flags.writeable = False
        if self.sandwich:
            self.q_covariance  # noqa: B018 (it refuses a sample that does not suit the choice)

    def refit(self, sample: Sample) -> "LeastSquares":
        return least_squares(sample, self.sandwich)

    def estimates_for(self, counts: Floats) -> Floats:
        qr = self.sample.qr
        return self._b + qr.coefficients(qr.project_counted(self._e, counts))

    @property
    def estimates(self) -> Floats:
        return self._b

    @property
    def residual_values(self) -> Floats:
        return self._e

    @cached_property
    def sse(self) -> float:
        return float(core.sum_of_squares(self._e, self.sample.weights))

    @property
    def sigma(self) -> float:
        """The residual standard error, s = √(SSE/(n - p))."""
        return float(core.residual_sd(self.sse, self.df_resid or np.nan))

    @cached_property
    def y_mean(self) -> float:
        """What SST is measured about: zero if there is no intercept."""
        return self.sample.qr.mean(self.sample.y)

    @cached_property
    def column_squares(self) -> Floats:
        """What each column but the intercept adds to SSReg, after the columns before it."""
        squares = self.coordinates[self.sample.intercept :] ** 2
        return squares if self.sse else np.where(squares > self._rounding, squares, 0)

    @property
    def ss_regression(self) -> float:
        return float(self.column_squares.sum())

    @property
    def explained(self) -> float:
        """R², or NaN if the response never varies."""
        return core.r_squared(self.ss_regression, self.ss_regression + self.sse or np.nan)

    def mean_at(self, x: Floats) -> Floats:
        # x′b, in the coordinates of Q, where a large offset in a predictor costs no digits.
        return self.y_mean * x[..., 0] + self.sample.qr.to_q(x) @ self.coordinates

    def standard_error_at(self, x: Floats) -> Floats:
        if self.sandwich:
            return core.sandwich_error(x, self.q_covariance, self.sample.qr)
        return core.standard_error(x, self.sigma, self.sample.qr)

    @cached_property
    def q_covariance(self) -> Floats:
        p = len(self._b)
        if not (self.sandwich and self.df_resid):
            return self.sigma**2 * np.eye(p)
        u = core.scores(self._e, self.sample.qr)
        return self.sandwich.meat(self.sample, u, self.influence.leverage, p)

    @cached_property
    def clusters(self) -> Ints | None:
        return self.sandwich.groups_in(self.sample) if self.sandwich else None

    @property
    def doubts(self) -> list[str]:
        """Why the chosen standard errors may still be too small."""
        return self.sandwich.doubts(self.sample, self.influence.leverage) if self.sandwich else []

    def warn_if_assumed(self, what: str, allowed: tuple[str, ...] = ()) -> None:
        if self.sandwich and not self.sandwich.kind.startswith(allowed):
            warn(
                f"{what} cannot follow the fit's standard errors, which are "
                f"{self.sandwich.name(self.sample)}. It still assumes independent errors"
                f"{'' if allowed else ' of equal spread'}."
            )

    def unexplained(self, values: Floats) -> Floats:
        """(I - H)·values, on the scale of √w, where H is symmetric."""
        q, root = self.sample.qr.q, self.sample.root_weights
        return values - root * (q @ (root * values @ q))

    def f_statistic(self, directions: Floats) -> float:
        """The F for dropping these orthonormal combinations of the columns of Q from the model."""
        qr = self.sample.qr  # the mean was taken out of the coordinates, and belongs to the first
        mean = self.y_mean * qr.total_weight * qr.q[0, 0]
        part = directions @ self.coordinates + directions[:, 0] * mean
        if not (self.sse and len(part)):
            return np.nan
        if self.sandwich:
            return core.wald_statistic(part, directions @ self.q_covariance @ directions.T)
        return float(core.f_statistic(core.sum_of_squares(part), len(part), self.sigma**2))

    @cached_property
    def influence(self) -> Influence:
        """The arrays behind :meth:`augment`, for the sample's rows."""
        return Influence(self.sample, self._e, self.sse, self._rounding)

    @cached_property
    def coordinates(self) -> Floats:
        return self.sample.qr.project(self.sample.y - self.y_mean - self._e)

    @cached_property
    def _rounding(self) -> float:
        return self.sample.qr.rounding(self.sample.y, self._b)

    @property
    def caveat(self) -> str | None:
        if self.df_resid == 0:
            return (
                f"With {wording.count(self.n, 'row')} and {wording.count(self.n, 'coefficient')} "
                "no residual degrees of freedom remain, so there are no standard errors, tests "
                "or intervals."
            )
        if np.isnan(self.explained):
            name = self.sample.response
            return f"The response {name} never varies, so R² and the tests are undefined."
        if self.sse == 0:
            return (
                "The fit is exact: every residual is zero, so the tests, the studentized "
                "residuals and Cook's distance are undefined."
            )
        return None

    def glance(self) -> "pd.Series[float]":
        """The fit as a whole: s, R², the F test that all slopes are zero, AIC and BIC.

        As R's ``broom::glance``. Without an intercept, R² is measured about zero. AIC and BIC
        count σ as a parameter. Formulas: ``rk.core.r_squared``, ``f_statistic``, ``aic``, ``bic``.

        Examples
        --------
        >>> fit = rk.lm("mass ~ flipper", rk.load("penguins"))
        >>> fit.glance()[["sigma", "r_squared"]].round(3).to_dict()
        {'sigma': 394.278, 'r_squared': 0.759}
        """
        self.warn_of_caveat()
        return pd.Series(self.overall, dtype=float)

    @property
    def overall(self) -> dict[str, float]:
        """The numbers of :meth:`glance`, as a dict and without its warning."""
        n, df, p, intercept = self.n, self.df_resid, len(self._b), self.sample.intercept
        sse = self.sse or np.nan
        f = self.f_statistic(np.eye(p)[intercept:])
        log_lik = float(core.log_likelihood(sse, n, self.sample.weights))
        return {
            "n": n,
            "df_resid": df,
            "sigma": self.sigma,
            "r_squared": self.explained,
            "adj_r_squared": core.adjusted_r_squared(self.explained, n - intercept, df or np.nan),
            "statistic": f,
            "p_value": float(core.f_p_value(f, p - intercept, self.df_tests)),
            "log_lik": log_lik,
            "aic": core.aic(log_lik, p),
            "bic": core.bic(log_lik, p, n),
        }

    @points_the_way
    def augment(self) -> pd.DataFrame:
        """A row a case: the model's columns, the fit, the four residuals, and the influence.

        As R's ``broom::augment`` with ``rstudent`` and ``dffits``. The residuals are
        ``standardized``, e/s; ``studentized``, e/(s√(1-h)); ``studentized_external``, which
        takes s from the other rows; and ``deleted``, e/(1-h). The other formulas are
        ``rk.core.leverage``, ``cooks_distance`` and ``dffits``.

        Examples
        --------
        >>> rows = rk.lm("murder ~ single_parent", rk.load("statecrime")).augment()
        >>> rows.loc["District of Columbia", ["leverage", "cooks_d"]].round(2).to_dict()
        {'leverage': 0.47, 'cooks_d': 4.5}
        """
        if reason := undefined_influence(self):
            warn(reason)
        sample, (fitted, residuals) = self.sample, self._complete_rows()
        measures = {name: getattr(self.influence, name) for name in _INFLUENCE}
        if len(fitted) > self.n:  # rows of zero weight have a fit but no influence
            used = sample.used[sample.complete]
            measures = {
                k: np.where(used, v[used.cumsum() - 1], np.nan) for k, v in measures.items()
            }
        columns = {"fitted": fitted, "residual": residuals, **measures}
        table = sample.table[sample.complete] if sample.missing else sample.table
        given = {f"{k}_data" if k in columns else k: table[k] for k in sample.values}
        own = {name: np.array(values) for name, values in columns.items()}  # theirs to edit
        return pd.DataFrame(given | own, table.index, copy=False)

    def _parts(self) -> list[Part]:
        method = "Least squares" if self.sample.weights is None else "Weighted least squares"
        parts: list[Part] = [
            f"{method}: {self.formula}, on {wording.count(self.n, 'row')}",
            with_limits(self._coefficient_table()),
            self.caveat or self._overall_sentence(),
        ]
        if not self.caveat and (self.influence.leverage == 1).any():
            parts.append(undefined_influence(self))
        if self.sandwich:
            parts += [self.sandwich.describe(self.sample), *self.doubts]
        return [*parts, *self.sample.notes]

    def _overall_sentence(self) -> str:
        summary, intercept = self.overall, self.sample.intercept
        sentence = f"s = {wording.number(self.sigma)} on {self.df_resid:,} df."
        if slopes := len(self.estimates) - intercept:
            sentence += (
                f" R²{'' if intercept else ' about zero'} = {summary['r_squared']:.3f}"
                f" (adjusted {summary['adj_r_squared']:z.3f})."
            )
            if np.isnan(summary["statistic"]):
                return f"{sentence} {NO_WALD_TEST}"
            sentence += (
                f" F({slopes}, {self.df_tests}) = {wording.number(summary['statistic'])},"
                f" {wording.p_equals(summary['p_value'])}."
            )
        return sentence


def undefined_influence(fit: LeastSquares) -> str:
    """Why some influence measures are NaN, if any are."""
    if fit.caveat:
        return fit.caveat
    if (alone := fit.influence.leverage == 1).any():
        return (
            f"The leverage is 1 in {wording.rows(fit.sample.labels[alone])}: the fit must "
            "pass through such a row (it may be alone in its group), so its studentized "
            "residuals and influence are undefined."
        )
    if fit.df_resid == 1:
        return (
            "With one residual degree of freedom, leaving a row out leaves no estimate of s, "
            "so the external residuals, DFFITS and DFBETAS are undefined."
        )
    return ""


def require_least_squares(fit: object, caller: str) -> LeastSquares:
    """Stop unless this is a fit from :func:`lm`."""
    if not isinstance(fit, LeastSquares):
        raise RegkitError(
            f"{caller} needs a least-squares fit, not a {type(fit).__name__}. "
            "Make one with rk.lm('y ~ x', data)."
        )
    return fit


def testable_residuals(fit: LeastSquares, caller: str) -> Floats:
    """√w·e/s. With a single degree of freedom their pattern would be fixed by x alone."""
    residuals = residuals_of(require_least_squares(fit, caller), caller)
    if fit.df_resid < 2:
        raise RegkitError(
            f"{caller} needs at least two more rows than coefficients, but the fit has "
            f"{fit.n} rows and {fit.n - 1} coefficients. Use more rows or fewer terms."
        )
    return residuals / fit.sigma
