"""Which rows are unusual: a test for outliers, DFBETAS, and the customary cut-offs."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.display import TestResult
from regkit.errors import RegkitError, warn
from regkit.stats.least_squares import LeastSquares, require_least_squares, undefined_influence


def dfbetas(fit: LeastSquares) -> pd.DataFrame:
    """How far each row moves each coefficient, in standard errors. As R's ``dfbetas``.

    A positive value means that the coefficient is larger with the row than without it. The formula
    is ``rk.core.dfbeta``.

    Examples
    --------
    >>> fit = rk.lm("murder ~ single_parent", rk.load("statecrime"))
    >>> rk.dfbetas(fit)["single_parent"].abs().idxmax()
    'District of Columbia'
    """
    if reason := undefined_influence(require_least_squares(fit, "dfbetas")):
        warn(reason)
    fit.warn_if_assumed("The unit of DFBETAS")
    qr, influence = fit.sample.qr, fit.influence
    moves = core.dfbeta(influence.deleted, qr)
    errors = core.standard_error(np.eye(len(fit.estimates)), 1, qr)  # for an s of 1
    with np.errstate(divide="ignore", invalid="ignore"):
        moves /= errors * influence.sigma_without[:, None]
    return pd.DataFrame(moves, fit.sample.labels.view(), fit.sample.terms)


@dataclass(frozen=True, repr=False)
class OutlierTest(TestResult):
    """The most extreme row's external residual, with its p-value before and after adjustment."""

    row: Hashable
    unadjusted_p_value: float


def outlier_test(fit: LeastSquares) -> OutlierTest:
    """Is the largest external residual more than chance would give among this many rows?

    Its two-sided p-value from t on n - p - 1 df is multiplied by the number of rows
    (Bonferroni), as in R's ``car::outlierTest``, and capped at 1. Formulas:
    ``rk.core.studentized`` and ``bonferroni``.

    Examples
    --------
    >>> test = rk.outlier_test(rk.lm("murder ~ single_parent", rk.load("statecrime")))
    >>> test.row, round(test.p_value, 3)
    ('District of Columbia', 0.051)
    """
    t = require_least_squares(fit, "outlier_test").influence.studentized_external
    tested = int(np.count_nonzero(~np.isnan(t)))
    if not tested:
        reason = fit.caveat or "It needs at least two more rows than coefficients."
        raise RegkitError(f"There is no outlier test for this fit. {reason}")
    fit.warn_if_assumed("The outlier test")
    worst = int(np.nanargmax(np.abs(t)))
    label = fit.sample.labels[worst : worst + 1]
    unadjusted = float(core.t_p_value(t[worst], fit.df_resid - 1))
    adjusted = core.bonferroni(unadjusted, tested)
    verdict = (
        f"Normal errors put some row this far out in at most {max(adjusted, 0.001):.1%} of samples."
        if adjusted < 0.5
        else "Normal errors often put some row this far out."
    )
    sentence = (
        f"The most extreme of {tested:,} is {wording.rows(label)}, with external residual "
        f"{wording.fixed(t[worst])}: Bonferroni {wording.p_equals(adjusted)}. {verdict}"
    )
    return OutlierTest(float(t[worst]), adjusted, sentence, label.tolist()[0], unadjusted)


def cutoffs(fit: LeastSquares) -> dict[str, dict[str, float]]:
    """The customary cut-offs for each measure, by name. They are conventions, not tests.

    The median of the F curve comes from ``rk.core.f_quantile``.

    Examples
    --------
    >>> fit = rk.lm("murder ~ single_parent", rk.load("statecrime"))
    >>> rk.cutoffs(fit)["leverage"]["2p/n"] == 2 * 2 / 51
    True
    """
    n, p = require_least_squares(fit, "cutoffs").n, len(fit.estimates)
    return {
        "studentized": {"2": 2, "3": 3},
        "studentized_external": {"2": 2, "3": 3},
        "leverage": {"2p/n": 2 * p / n, "3p/n": 3 * p / n},
        "cooks_d": {"0.5": 0.5, "F median": core.f_quantile(0.5, p, n - p), "1": 1},
        "dffits": {"2√(p/n)": 2 * (p / n) ** 0.5},
    }
