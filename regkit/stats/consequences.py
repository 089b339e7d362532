"""What a departure from the conditions costs: in standard errors, and in intervals that miss."""

from math import isqrt

import numpy as np
import scipy

from regkit import core
from regkit.arrays import Floats, Mask
from regkit.stats.least_squares import LeastSquares


def prediction_misses(fit: LeastSquares, rows: Mask | slice = slice(None)) -> tuple[float, float]:
    """The shares of rows above and below the 95% prediction intervals that the others give them."""
    t = fit.influence.studentized_external[rows]
    limit = core.t_multiplier(0.95, max(fit.df_resid - 1, 1))
    return float(np.mean(t > limit)), float(np.mean(t < -limit))


def error_ratios(fit: LeastSquares, meat: Floats) -> dict[str, float]:
    """Another kind of standard error over the fit's own: for each slope, and for the mean."""
    sample = fit.sample
    rows = np.vstack([np.eye(len(meat))[sample.intercept :], sample.x.mean(axis=0)])
    terms = sample.terms[sample.intercept :]
    names = ["the slope"] if len(terms) == 1 else [f"the coefficient of {term}" for term in terms]
    with np.errstate(all="ignore"):
        ratios = core.sandwich_error(rows, meat, sample.qr) / fit.standard_error_at(rows)
    return dict(
        zip([*names, "the fitted mean"], np.nan_to_num(ratios, nan=1, posinf=1), strict=True)
    )


def cost_of_spread(fit: LeastSquares) -> dict[str, float]:
    u, h = core.scores(fit.residual_values, fit.sample.qr), fit.influence.leverage
    return error_ratios(fit, core.hc_meat(u, np.where(h < 1, h, 0), len(fit.estimates), "HC2"))


def cost_of_dependence(fit: LeastSquares) -> tuple[dict[str, float], float]:
    """The ratios for HAC errors with √n lags, and a rough p-value for their being so large.

    A weak likeness within large groups hardly shows in neighbours, but it shows here.
    """
    u, p, lags = core.scores(fit.residual_values, fit.sample.qr), len(fit.estimates), isqrt(fit.n)
    ratios = error_ratios(fit, core.hac_meat(u, lags, p))
    alone = error_ratios(fit, core.hac_meat(u, 0, p))
    # With independent rows, a HAC variance over an HC1 variance is about χ²/df.
    df, rise = 1.5 * fit.n / (lags + 1), max(ratios[k] / (alone[k] or np.inf) for k in ratios)
    return ratios, core.bonferroni(core.chi_squared_p_value(df * rise**2, round(df)), len(ratios))


def chance_of_cooks_distance(fit: LeastSquares, distance: float) -> float:
    """At most how often normal errors, at these same x, give some row a distance so large."""
    h, df = fit.influence.leverage[fit.influence.leverage > 0], fit.df_resid
    shares = np.minimum(distance * len(fit.estimates) * (1 - h) / h / df, 1)  # r²/df is a beta
    return float(scipy.special.betaincc(0.5, (df - 1) / 2, shares).sum()) if df > 1 else 1.0
