"""Tests of a coefficient, and of a correlation."""

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.display import TestResult
from regkit.errors import RegkitError, require_choice, require_number
from regkit.stats.curves import line_column
from regkit.stats.fit import Fit, require_fit
from regkit.stats.least_squares import LeastSquares

_ALTERNATIVES = {"two-sided": "differs from", "less": "is below", "greater": "is above"}
_FEWEST_FOR_NORMAL = 50  # rows at which R turns from Kendall's exact test to the normal one


def t_test(fit: Fit, term: str, value: float = 0, *, alternative: str = "two-sided") -> TestResult:
    """Test whether a term's true coefficient is this value: t = (b - value)/SE(b) on n - p df.

    ``alternative`` may be ``"less"`` or ``"greater"``. R's ``car::linearHypothesis`` gives t² and
    the two-sided p-value. Formulas: ``rk.core.t_statistic`` and ``t_p_value``.

    Examples
    --------
    >>> fit = rk.lm("maxHR ~ age", rk.load("heart").query("disease == 'No'"))
    >>> test = rk.t_test(fit, "age", -1)
    >>> round(test.statistic, 3), round(test.p_value, 3)
    (-0.417, 0.677)
    """
    names = require_fit(fit, "t_test").sample.terms
    require_choice("term", term, names)
    require_number("value", value)
    require_choice("alternative", alternative, _ALTERNATIVES)
    position = names.index(term)
    estimate, error = fit.estimates[position], fit.std_errors[position]
    if not error > 0:
        raise RegkitError(f"t_test needs a standard error. {fit.caveat or 'This fit has none.'}")

    t = float(core.t_statistic(estimate, error, value))
    p_value = float(core.t_p_value(t, fit.df_tests, alternative))
    claim = f"the true coefficient {_ALTERNATIVES[alternative]} {value:.10g}"
    verdict = (
        f"At the 5% level, that is evidence that {claim}."
        if p_value < 0.05
        else f"At the 5% level, that is not enough to show that {claim}."
    )
    sentence = (
        f"The estimate for {term} is {wording.number(estimate)} (SE {wording.number(error)}). "
        f"Against {value:.10g}, t = {wording.fixed(t)} on {fit.df_tests:,} df, "
        f"{wording.p_equals(p_value)}. {verdict}"
    )
    return TestResult(t, p_value, sentence)


def correlation(fit: LeastSquares) -> pd.DataFrame:
    """Pearson's r and Kendall's τ for the two sides of a straight line, each tested against zero.

    As R's ``cor.test``: τ allows for ties, and its test is exact below 50 rows if there are none.
    The formula for r is ``rk.core.correlation``.

    Examples
    --------
    >>> fit = rk.lm("mass ~ flipper", rk.load("penguins"))
    >>> rk.correlation(fit)["estimate"].round(3).to_dict()
    {'pearson': 0.871, 'kendall': 0.66}
    """
    from scipy.stats import kendalltau

    x, y, summary = line_column(fit, "correlation"), fit.sample.y, fit.overall
    if fit.df_resid == 0 or np.isnan(summary["r_squared"]):
        raise RegkitError(f"correlation needs three rows and a response that varies. {fit.caveat}")
    r = np.clip(core.correlation(x, y), -1, 1)
    p_value = summary["p_value"] if fit.sse else 0.0  # the same test as the slope's
    fit.warn_if_assumed("The test of Kendall's τ")
    exact = fit.n < _FEWEST_FOR_NORMAL and len(set(x)) == len(set(y)) == fit.n
    tau = kendalltau(x, y, method="exact" if exact else "asymptotic")
    columns = {"estimate": [r, tau.statistic], "p_value": [p_value, tau.pvalue]}
    return pd.DataFrame(columns, pd.Index(["pearson", "kendall"]))
