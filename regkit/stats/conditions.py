"""Tests of the errors' mean, spread and shape, and weights that follow from the spread."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regkit import core, wording
from regkit.arrays import Floats
from regkit.display import TestResult
from regkit.errors import RegkitError, require_choice, require_whole
from regkit.numerics.qr import AliasedError, unexplained_directions
from regkit.numerics.shapiro_wilk import shapiro_p_value
from regkit.stats.fit import fitted_values
from regkit.stats.least_squares import LeastSquares, require_least_squares, testable_residuals
from regkit.stats.sandwich import Sandwich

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
    R: ``lmtest::resettest(fit, power = 2:degree)``. Formula: ``rk.core.added_sum_of_squares``.

    Examples
    --------
    >>> test = rk.curvature_test(rk.lm("volume ~ diameter", rk.load("trees")))
    >>> round(test.statistic, 1), round(test.share, 2)
    (19.1, 0.41)
    """
    testable_residuals(fit, "curvature_test")
    require_choice("degree", degree, [2, 3, 4])
    sample = fit.sample
    terms = sample.terms
    require_choice("against", against, [None, *terms[sample.intercept :]])
    values = fitted_values(fit) if against is None else sample.x[:, terms.index(against)]
    name = against or "the fitted values"

    u = values - values.mean() * sample.intercept
    u = u / (np.abs(u).max() or 1)
    powers = np.cumprod([u] * int(degree), axis=0)[1:]
    gain, df = core.added_sum_of_squares(powers, fit.residual_values, sample.qr)
    if not 0 < df < fit.df_resid:
        lack = "rows" if df else f"different values of {name} than the model already fits"
        raise RegkitError(f"curvature_test needs more {lack}, or a bend cannot be seen.")
    share, df_left = min(gain / fit.sse, 1.0), fit.df_resid - df
    f = float(core.f_statistic(share, df, (1 - share) / df_left)) if share < 1 else np.inf
    if fit.sandwich and share < 1:
        f = _wald_for_added(fit, fit.sandwich, powers)
        df_left = df_left if fit.clusters is None else fit.df_tests
    p_value = float(core.f_p_value(f, df, df_left))
    sentence = (
        f"A bend along {name} removes {share:.1%} of SSE: F({df}, {df_left}) = "
        f"{wording.number(f)}, {wording.p_equals(p_value)}. {verdict(p_value, 'a curve')}"
    )
    return CurvatureTest(f, p_value, sentence, df, share)


def _wald_for_added(fit: LeastSquares, sandwich: Sandwich, columns: Floats) -> float:
    """The F for these columns on the fit's own kind of standard errors."""
    qr = fit.sample.qr
    z = unexplained_directions(qr, columns)
    slopes = z @ qr.times_weights(fit.residual_values)
    u = z.T * qr.times_weights(fit.residual_values - slopes @ z)[:, None]
    h = fit.influence.leverage + qr.times_weights((z * z).sum(axis=0))
    f = core.wald_statistic(slopes, sandwich.meat(fit.sample, u, h, len(fit.estimates) + len(z)))
    if np.isnan(f):
        raise RegkitError("curvature_test needs more groups than the powers that it adds.")
    return f


def breusch_pagan(fit: LeastSquares) -> TestResult:
    """Does the spread change with the predictors? n·R² from regressing e² on them.

    This is Koenker's form, as in R's ``lmtest::bptest``. A weighted fit is tested with every row
    multiplied by √w, which asks whether the weights have evened the spread. If the model has no
    intercept, this regression still has one, where ``bptest`` leaves it out. The formula is
    ``rk.core.breusch_pagan``.

    Examples
    --------
    >>> round(rk.breusch_pagan(rk.lm("food ~ income", rk.load("engel"))).statistic, 1)
    109.3
    """
    e, sample = testable_residuals(fit, "breusch_pagan"), fit.sample
    fit.warn_if_assumed("The Breusch-Pagan test", allowed=("HC",))
    q = sample.qr.q.T * sample.root_weights  # orthonormal rows that span the model
    if not sample.intercept:
        constant = 1 - q.sum(axis=1) @ q  # what a constant adds to them, if anything
        if constant @ constant > 1e-11 * fit.n:
            q = np.vstack([q, constant / np.linalg.norm(constant)])
    if not (df := len(q) - 1):
        raise RegkitError("breusch_pagan needs a predictor for the spread to change with.")
    statistic = core.breusch_pagan(e, q) if (e**2).var() > 1e-20 else 0.0
    p_value = core.chi_squared_p_value(statistic, df)
    sentence = (
        f"Breusch-Pagan χ² = {wording.number(statistic)} on {df} df, "
        f"{wording.p_equals(p_value)}. {verdict(p_value, 'uneven spread')}"
    )
    return TestResult(statistic, p_value, sentence)


def shapiro_wilk(fit: LeastSquares, *, studentized: bool = False) -> TestResult:
    """Could the errors be normal? W is near 1 when the QQ plot is straight.

    R: ``shapiro.test(residuals(fit))``, or with ``studentized=True`` the same on ``rstandard``.
    R stops at 5,000 rows; beyond that the p-value here is approximate, and the result says so.
    The formula is ``rk.core.shapiro_wilk``.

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
    p_value = shapiro_p_value(w := core.shapiro_wilk(values), len(values))
    sentence = (
        f"Shapiro-Wilk W = {w:.4f}, {wording.p_equals(p_value)}. "
        f"{verdict(p_value, 'a non-normal shape')}"
    )
    if len(values) > MOST_FOR_SHAPIRO:
        sentence += f" Beyond {MOST_FOR_SHAPIRO:,} rows the p-value is approximate, and errs high."
    return TestResult(w, p_value, sentence)


def lowess(
    x: ArrayLike, y: ArrayLike, *, span: float = 2 / 3, passes: int = 3
) -> tuple[Floats, Floats]:
    """Cleveland's smoother: the x and y of a curve, to be joined by straight lines. R: ``lowess``.

    At each x it fits a weighted line to the nearest ``span`` of the points. Each further pass
    gives less weight to those that the curve missed. Incomplete pairs are left out. Beyond 5,000
    points, close neighbours share their distance weight, which moves the curve by a hair.
    The steps are in ``rk.core.lowess_curve``.

    Examples
    --------
    >>> x = np.arange(20.0)
    >>> along, curve = rk.lowess(x, np.where(x == 9, 99, 2 * x + x % 2))
    >>> float(curve[along == 9][0].round())
    18.0
    """
    x, y = _sorted_pairs(x, y)
    if not (isinstance(span, Real) and 0 < float(span) <= 1):
        raise RegkitError(f"span is a share of the points, above 0 and at most 1, not {span!r}.")
    require_whole("passes", passes, 0)
    return core.lowess_curve(x, y, span, passes)


def _sorted_pairs(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    try:
        across, up = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    except (TypeError, ValueError) as error:
        raise RegkitError(f"lowess needs numbers: {error}.") from None
    if across.ndim != 1 or across.shape != up.shape:
        raise RegkitError(f"lowess needs one y for each x, not {up.size:,} for {across.size:,}.")
    complete = np.isfinite(across) & np.isfinite(up)
    if not complete.any():
        raise RegkitError("lowess needs at least one pair in which both x and y are finite.")
    across, up = across[complete], up[complete]
    order = np.argsort(across)
    return across[order], up[order]


def estimate_weights(fit: LeastSquares, new: object = None) -> "pd.Series[float]":
    """Weights 1/f², where f is a straight line fitted to |e| against the fitted values.

    In R: ``1 / fitted(lm(abs(resid(fit)) ~ fitted(fit)))^2``, which does not check that f is
    positive. There is a weight for each row of the fit's table, or of ``new``, so that the result
    can be passed as ``weights=`` to :func:`lm` or to ``predict``. The line comes from
    ``rk.core.least_squares_fit``.

    Examples
    --------
    >>> trees = rk.load("trees")
    >>> weights = rk.estimate_weights(rk.lm("volume ~ diameter", trees))
    >>> rk.lm("volume ~ diameter", trees, weights=weights).coef.round(2).tolist()
    [-30.42, 4.56]
    """
    sample = require_least_squares(fit, "estimate_weights").sample
    if fit.caveat:
        raise RegkitError(f"estimate_weights needs residuals that vary. {fit.caveat}")
    fitted = sample.y - fit.residual_values
    try:
        sizes, centre = np.abs(fit.residual_values), fitted.mean()
        b, _ = core.least_squares_fit(np.column_stack([np.ones(fit.n), fitted]), sizes)
    except AliasedError:
        raise RegkitError(
            "estimate_weights needs fitted values that vary, to relate the spread to. "
            "Add a predictor."
        ) from None
    means = fit.predict(new)["fit"]
    spread = sizes.mean() + b[1] * (means.to_numpy() - centre)
    if (impossible := spread <= 1e-12 * sizes.mean()).any():
        raise RegkitError(
            f"The fitted spread is {wording.number(spread[impossible][0], 3)} in "
            f"{wording.first_row(means.index[impossible])}, but a spread must be positive, and "
            "squaring would only hide the sign. A straight line does not describe this spread: "
            "try weights that are a power of a predictor, or transform the response."
        )
    if new is not None:
        return pd.Series(spread**-2.0, means.index, name="weight")
    weights = np.full(len(sample.table), np.nan)
    weights[sample.complete] = spread**-2.0
    return pd.Series(weights, sample.table.index.view(), name="weight")
