"""Ordinary and weighted least squares."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
import scipy

from regkit import wording
from regkit.arrays import Floats
from regkit.display import Part
from regkit.errors import RegkitError, warn
from regkit.stats.fit import Fit
from regkit.stats.inference import float_table
from regkit.stats.kernel import Solution, solve
from regkit.stats.leave_one_out import Influence
from regkit.stats.sample import Sample
from regkit.stats.weights import Weights


def lm(formula: str, data: Any, *, weights: Weights = None) -> "LeastSquares":
    """Fit a linear model by least squares, as R's ``lm`` does.

    Parameters
    ----------
    formula : str
        In R's spelling, such as ``"log(y) ~ x + I(x^2) + group"``.
    data : DataFrame or dict
        Rows with a missing value in the model's columns are dropped, and the fit says so.
    weights : column name, Series or array, optional
        Proportional to 1/variance. A Series is matched to the rows by label.

    Examples
    --------
    >>> fit = rk.lm("mass ~ flipper", rk.load("penguins"))
    >>> fit.coef.round(2).to_dict()
    {'(Intercept)': -5780.83, 'flipper': 49.69}
    """
    return LeastSquares.of(Sample.read(formula, data, weights))


@dataclass(frozen=True, eq=False, repr=False)
class LeastSquares(Fit):
    """The result of :func:`lm`."""

    solution: Solution

    @classmethod
    def of(cls, sample: Sample) -> Self:
        solution = solve(sample.basis, sample.x, sample.y)
        solution.estimates.flags.writeable = solution.residuals.flags.writeable = False
        return cls(sample, solution)

    def refit(self, sample: Sample) -> Self:
        return self.of(sample)

    def estimates_for(self, counts: Floats) -> Floats:
        basis = self.sample.basis
        return self.estimates + basis.coefficients(basis.project(self.residual_values, counts))

    @property
    def estimates(self) -> Floats:
        return self.solution.estimates

    @property
    def residual_values(self) -> Floats:
        return self.solution.residuals

    @property
    def sigma(self) -> float:
        """The residual standard error, s = √(SSE/(n - p))."""
        return self.solution.sigma

    def mean_at(self, x: Floats) -> Floats:
        return self.solution.mean_at(x)

    def standard_error_at(self, x: Floats) -> Floats:
        return self.solution.standard_error_at(x)

    @cached_property
    def influence(self) -> Influence:
        """The arrays behind :meth:`augment`, for the sample's rows."""
        return Influence(self.solution)

    @property
    def caveat(self) -> str | None:
        if self.df_resid == 0:
            return (
                f"With {wording.count(self.n, 'row')} and {wording.count(self.n, 'coefficient')} "
                "no residual degrees of freedom remain, so there are no standard errors, tests "
                "or intervals."
            )
        if np.isnan(self.solution.r_squared):
            name = self.sample.design.response.label
            return f"The response {name} never varies, so R² and the tests are undefined."
        if self.solution.sse == 0:
            return (
                "The fit is exact: every residual is zero, so the tests, the studentized "
                "residuals and Cook's distance are undefined."
            )
        return None

    def glance(self) -> "pd.Series[float]":
        """The fit as a whole: s, R², the F test that all slopes are zero, AIC and BIC.

        As R's ``broom::glance``. Without an intercept, R² is measured about zero. AIC and BIC
        count σ as a parameter.

        Examples
        --------
        >>> fit = rk.lm("mass ~ flipper", rk.load("penguins"))
        >>> fit.glance()[["sigma", "r_squared"]].round(3).to_dict()
        {'sigma': 394.278, 'r_squared': 0.759}
        """
        self._warn_of_caveat()
        return pd.Series(self.summary, dtype=float)

    @property
    def summary(self) -> dict[str, float]:
        """The numbers of :meth:`glance`, as a dict and without its warning."""
        n, df, solution = self.n, self.df_resid, self.solution
        p, intercept = n - df, self.sample.design.intercept
        slopes, r_squared = p - intercept, solution.r_squared
        f = log_lik = np.nan
        if solution.sse:
            f = solution.ss_regression / slopes / self.sigma**2 if slopes else np.nan
            log_lik = -n / 2 * (np.log(2 * np.pi * solution.sse / n) + 1)
            if self.sample.weights is not None:
                log_lik += np.log(self.sample.weights).sum() / 2
        return {
            "n": n,
            "df_resid": df,
            "sigma": self.sigma,
            "r_squared": r_squared,
            "adj_r_squared": 1 - (1 - r_squared) * (n - intercept) / df if df else np.nan,
            "statistic": f,
            "p_value": float(scipy.special.fdtrc(slopes, df, f)),
            "log_lik": log_lik,
            "aic": -2 * log_lik + 2 * (p + 1),
            "bic": -2 * log_lik + np.log(n) * (p + 1),
        }

    def augment(self) -> pd.DataFrame:
        """A row a case: the model's columns, the fit, the four residuals, and the influence.

        As R's ``broom::augment`` with ``rstudent`` and ``dffits``. The residuals are
        ``standardized``, e/s; ``studentized``, e/(s√(1-h)); ``studentized_external``, which
        takes s from the other rows; and ``deleted``, e/(1-h).

        Examples
        --------
        >>> rows = rk.lm("murder ~ single_parent", rk.load("statecrime")).augment()
        >>> rows.loc["District of Columbia", ["leverage", "cooks_d"]].round(2).to_dict()
        {'leverage': 0.47, 'cooks_d': 4.5}
        """
        self.warn_of_undefined_rows()
        sample, influence = self.sample, self.influence
        fitted, residuals = self._complete_rows()
        measures = {
            "leverage": influence.leverage,
            "standardized": influence.standardized,
            "studentized": influence.studentized,
            "studentized_external": influence.studentized_external,
            "deleted": influence.deleted,
            "sigma_without": influence.sigma_without,
            "cooks_d": influence.cooks_d,
            "dffits": influence.dffits,
        }
        if len(fitted) > self.n:  # rows of zero weight have a fit but no influence
            used = sample.used[sample.complete]
            measures = {
                k: np.where(used, v[used.cumsum() - 1], np.nan) for k, v in measures.items()
            }
        columns = {"fitted": fitted, "residual": residuals, **measures}
        names = sample.table.columns.tolist()
        given = sample.table.take([names.index(name) for name in sample.values], axis=1)
        if sample.missing:
            given = given[sample.complete]
        if clashes := columns.keys() & sample.values.keys():
            given = given.rename(columns={name: f"{name}_data" for name in clashes})
        return pd.concat([given, float_table(columns, given.index)], axis=1)

    def warn_of_undefined_rows(self) -> None:
        """Say why some influence measures are NaN, if any are."""
        if reason := self.caveat or self._undefined_rows():
            warn(reason)

    def _undefined_rows(self) -> str | None:
        if (alone := self.influence.leverage == 1).any():
            return (
                f"The leverage is 1 in {wording.rows(self.sample.labels[alone])}: the fit must "
                "pass through such a row (it may be alone in its group), so its studentized "
                "residuals and influence are undefined."
            )
        if self.df_resid == 1:
            return (
                "With one residual degree of freedom, leaving a row out leaves no estimate of s, "
                "so the external residuals, DFFITS and DFBETAS are undefined."
            )
        return None

    def _parts(self) -> list[Part]:
        method = "Least squares" if self.sample.weights is None else "Weighted least squares"
        table = self._coefficient_table().rename_axis(index=None)
        parts: list[Part] = [
            f"{method}: {self.formula}, on {wording.count(self.n, 'row')}",
            table.rename(columns={"lower": "lower 95%", "upper": "upper 95%"}),
            self.caveat or self._overall_sentence(),
        ]
        if not self.caveat and (self.influence.leverage == 1).any():
            parts.append(str(self._undefined_rows()))
        return [*parts, *self.sample.notes]

    def _overall_sentence(self) -> str:
        summary, intercept = self.summary, self.sample.design.intercept
        sentence = f"s = {wording.number(self.sigma)} on {self.df_resid:,} df."
        if slopes := len(self.estimates) - intercept:
            sentence += (
                f" R²{'' if intercept else ' about zero'} = {summary['r_squared']:.3f}"
                f" (adjusted {summary['adj_r_squared']:.3f})."
                f" F({slopes}, {self.df_resid}) = {wording.number(summary['statistic'])},"
                f" {wording.p_equals(summary['p_value'])}."
            )
        return sentence


def require_least_squares(fit: object, caller: str) -> LeastSquares:
    """Stop unless this is a fit from :func:`lm`."""
    if not isinstance(fit, LeastSquares):
        raise RegkitError(
            f"{caller} needs a least-squares fit, not a {type(fit).__name__}. "
            "Make one with rk.lm('y ~ x', data)."
        )
    return fit
