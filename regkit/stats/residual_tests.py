"""Tests of the errors' mean, spread and shape. None can show that a condition holds."""

import warnings
from dataclasses import dataclass

import numpy as np
import scipy

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice
from regkit.stats.inference import TestResult
from regkit.stats.least_squares import LeastSquares
from regkit.stats.residuals import fitted_values, root_weights, testable_residuals

MOST_FOR_SHAPIRO = 5000


def verdict(p_value: float, departure: str) -> str:
    """What a p-value says of a departure from a condition, at the customary 5%."""
    if p_value < 0.05:
        return f"That is evidence of {departure}; a plot shows whether it is large."
    return f"That is no clear evidence of {departure}, which does not rule it out."


@dataclass(frozen=True, repr=False)
class CurvatureTest(TestResult):
    """The F test of the added powers. ``share`` is the part of SSE that they remove."""

    df: int
    share: float


def curvature_test(
    fit: LeastSquares, against: str | None = None, *, degree: int = 2
) -> CurvatureTest:
    """Would the square of the fitted values, as one more predictor, improve the fit?

    ``against`` names a term to square instead, and ``degree=3`` adds the cube as well.
    R: ``lmtest::resettest(fit, power = 2:degree)``.

    Examples
    --------
    >>> test = rk.curvature_test(rk.lm("volume ~ diameter", rk.load("trees")))
    >>> round(test.statistic, 1), round(test.share, 2)
    (19.1, 0.41)
    """
    e = testable_residuals(fit, "curvature_test")
    require_choice("degree", degree, [2, 3, 4])
    sample, basis = fit.sample, fit.sample.basis
    terms = sample.design.names.tolist()
    require_choice("against", against, [None, *terms[sample.design.intercept :]])
    values = fitted_values(fit) if against is None else sample.x[:, terms.index(against)]
    name = against or "the fitted values"

    u = values - values.mean() * sample.design.intercept
    u = u / (np.abs(u).max() or 1)
    powers = np.cumprod([u] * int(degree), axis=0)[1:]
    new = powers - basis.fitted(basis.project(powers))  # what the model cannot already fit
    sizes, directions = np.linalg.eigh(basis.weigh(new) @ new.T)
    usable = sizes > 1e-14 * (basis.weigh(powers) * powers).sum()
    df = int(usable.sum())
    if not 0 < df < fit.df_resid:
        lack = "rows" if df else f"different values of {name} than the model already fits"
        raise RegkitError(f"curvature_test needs more {lack}, or a bend cannot be seen.")
    gains = (basis.weigh(new) @ fit.residual_values / fit.sigma @ directions[:, usable]) ** 2
    share = min(float((gains / sizes[usable]).sum() / (e @ e)), 1.0)
    df_left = fit.df_resid - df
    f = share / df / ((1 - share) / df_left) if share < 1 else np.inf
    p_value = float(scipy.special.fdtrc(df, df_left, f))
    sentence = (
        f"A bend along {name} removes {share:.1%} of SSE: F({df}, {df_left}) = "
        f"{wording.number(f)}, {wording.p_equals(p_value)}. {verdict(p_value, 'a curve')}"
    )
    return CurvatureTest(f, p_value, sentence, df, share)


def breusch_pagan(fit: LeastSquares) -> TestResult:
    """Does the spread change with the predictors? n·R² from regressing e² on them.

    This is Koenker's form, as in R's ``lmtest::bptest``. A weighted fit is tested with every row
    multiplied by √w, which asks whether the weights have evened the spread.

    Examples
    --------
    >>> round(rk.breusch_pagan(rk.lm("food ~ income", rk.load("engel"))).statistic, 1)
    109.3
    """
    squares = testable_residuals(fit, "breusch_pagan") ** 2
    squares -= squares.mean()
    q = fit.sample.basis.q.T * root_weights(fit.sample)  # orthonormal rows that span the model
    explained, df = float(((q @ squares) ** 2).sum()), len(q) - 1
    if not fit.sample.design.intercept:
        level = 1 - q.sum(axis=1) @ q  # what a constant adds to them, if anything
        if level @ level > 1e-11 * fit.n:
            explained, df = explained + float(level @ squares) ** 2 / (level @ level), df + 1
    if not df:
        raise RegkitError("breusch_pagan needs a predictor for the spread to change with.")
    total = float(squares @ squares)
    statistic = float(fit.n * explained / total) if total > 1e-20 * fit.n else 0.0
    p_value = float(scipy.special.chdtrc(df, statistic))
    sentence = (
        f"Breusch-Pagan χ² = {wording.number(statistic)} on {df} df, "
        f"{wording.p_equals(p_value)}. {verdict(p_value, 'uneven spread')}"
    )
    return TestResult(statistic, p_value, sentence)


def shapiro_wilk(fit: LeastSquares, *, studentized: bool = False) -> TestResult:
    """Could the errors be normal? W is near 1 when the QQ plot is straight.

    R: ``shapiro.test(residuals(fit))``, or with ``studentized=True`` the same on ``rstandard``.
    R stops at 5,000 rows; beyond that the p-value here is approximate, and the result says so.

    Examples
    --------
    >>> test = rk.shapiro_wilk(rk.lm("mass ~ flipper", rk.load("penguins")))
    >>> round(test.statistic, 3), round(test.p_value, 2)
    (0.993, 0.11)
    """
    values = testable_residuals(fit, "shapiro_wilk")
    if studentized:
        values = fit.influence.studentized[fit.influence.leverage < 1]
    if len(values) < 3 or np.ptp(values) < 1e-10:
        raise RegkitError("shapiro_wilk needs at least three residuals, not all the same.")
    w, p_value = shapiro(values)
    sentence = (
        f"Shapiro-Wilk W = {w:.4f}, {wording.p_equals(p_value)}. "
        f"{verdict(p_value, 'a non-normal shape')}"
    )
    if len(values) > MOST_FOR_SHAPIRO:
        sentence += f" Beyond {MOST_FOR_SHAPIRO:,} rows the p-value is approximate, and errs high."
    return TestResult(w, p_value, sentence)


def shapiro(values: Floats) -> tuple[float, float]:
    """W and its p-value, for an array."""
    from scipy import stats

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*N > 5000")
        w, p_value = stats.shapiro(values)
    return float(w), float(p_value)
