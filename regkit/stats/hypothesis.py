"""Is a coefficient what a theory says that it is?"""

import numpy as np
import scipy

from regkit import wording
from regkit.errors import RegkitError, require_choice
from regkit.stats.arguments import require_number
from regkit.stats.fit import Fit, require_fit
from regkit.stats.inference import TestResult, two_sided_p

_ALTERNATIVES = {"two-sided": "differs from", "less": "is below", "greater": "is above"}


def t_test(fit: Fit, term: str, value: float = 0, *, alternative: str = "two-sided") -> TestResult:
    """Test whether a term's true coefficient is this value: t = (b - value)/SE(b) on n - p df.

    ``alternative`` may be ``"less"`` or ``"greater"``. R's ``car::linearHypothesis`` gives t² and
    the two-sided p-value.

    Examples
    --------
    >>> fit = rk.lm("maxHR ~ age", rk.load("heart").query("disease == 'No'"))
    >>> test = rk.t_test(fit, "age", -1)
    >>> round(test.statistic, 3), round(test.p_value, 3)
    (-0.417, 0.677)
    """
    names = require_fit(fit, "t_test").sample.design.names.tolist()
    require_choice("term", term, names)
    require_number("value", value)
    require_choice("alternative", alternative, _ALTERNATIVES)
    position = names.index(term)
    estimate, error = fit.estimates[position], fit.standard_error_at(np.eye(len(names)))[position]
    if not error > 0:
        raise RegkitError(f"t_test needs a standard error. {fit.caveat or 'This fit has none.'}")

    t = float((estimate - value) / error)
    p_value = float(
        two_sided_p(t, fit.df_resid)
        if alternative == "two-sided"
        else scipy.special.stdtr(fit.df_resid, t if alternative == "less" else -t)
    )
    claim = f"the true coefficient {_ALTERNATIVES[alternative]} {value:.10g}"
    verdict = (
        f"At the 5% level, that is evidence that {claim}."
        if p_value < 0.05
        else f"At the 5% level, that is not enough to show that {claim}."
    )
    sentence = (
        f"The estimate for {term} is {wording.number(estimate)} (SE {wording.number(error)}). "
        f"Against {value:.10g}, t = {wording.fixed(t)} on {fit.df_resid:,} df, "
        f"{wording.p_equals(p_value)}. {verdict}"
    )
    return TestResult(t, p_value, sentence)
