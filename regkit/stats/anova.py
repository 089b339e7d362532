"""The analysis of variance: what each term explains, and whether a larger model earns its terms."""

from itertools import pairwise

import numpy as np
import pandas as pd

from regkit import core
from regkit.arrays import EPSILON, Floats
from regkit.errors import RegkitError, require_choice, warn
from regkit.numerics.qr import QR
from regkit.stats.fit import require_same_rows
from regkit.stats.least_squares import NO_WALD_TEST, LeastSquares, require_least_squares

_LAST_ROWS = ["Residuals", "Total"]


def anova(fit: LeastSquares, *others: LeastSquares, type: int = 1) -> pd.DataFrame:
    """Split the response's variation among a fit's terms, or test nested fits. As R's ``anova``.

    With one fit, each term gets what it adds to the terms before it, and ``Residuals`` (SSE) and
    ``Total`` (SST) follow. Without an intercept, SST is measured about zero.

    With ``type=2``, as ``car::Anova``, each term gets what it adds to all the others but its own
    interactions. The order then does not matter, and there is no total.

    With several, there is a row a fit, from the smallest to the largest. Each is tested against
    the one before it, with the largest fit's MSE as the yardstick.

    If the fit has ``se=`` or ``cluster=``, each F is a Wald test on those standard errors.

    Formulas: ``rk.core.sum_of_squares``, ``f_statistic`` and ``f_p_value``.

    Examples
    --------
    >>> healthy = rk.load("heart").query("disease == 'No'")
    >>> line = rk.lm("maxHR ~ age", healthy)
    >>> rk.anova(line)["sum_sq"].round().to_dict()
    {'age': 16458.0, 'Residuals': 43625.0, 'Total': 60083.0}
    >>> curve = rk.lm("maxHR ~ age + I(age^2)", healthy)
    >>> rk.anova(line, curve).columns.tolist()
    ['df_resid', 'sse', 'df', 'sum_sq', 'statistic', 'p_value']
    """
    fits = [require_least_squares(each, "anova") for each in (fit, *others)]
    fits.sort(key=lambda each: len(each.estimates))
    require_choice("type", type, [1] if others else [1, 2])
    table = _nested(fits) if others else _sequential(fit) if type == 1 else _after_the_others(fit)
    fits[-1].warn_of_caveat()
    if any(each.repeatable is not each for each in fits):
        warn("These p-values ignore the search that chose the terms, so they cannot be trusted.")
    if sandwich := fits[-1].sandwich:
        table.columns.name = f"Wald F, {sandwich.name(fits[-1].sample)}"
        never_tested = 1 if others or type == 2 else len(_LAST_ROWS)
        if table["statistic"].isna().sum() > never_tested and not fits[-1].caveat:
            warn(NO_WALD_TEST)
    return table


def _sequential(fit: LeastSquares) -> pd.DataFrame:
    design = fit.sample.design
    spans, columns_of_q = design.spans.values(), np.eye(design.width)
    explained = [fit.column_squares[np.subtract(own, design.intercept)].sum() for own in spans]
    statistic, p_value = _f_tests([columns_of_q[own] for own in spans], fit)
    df = np.array([*map(len, spans), fit.df_resid, fit.n - design.intercept])
    sum_sq = np.append(explained, [fit.sse, fit.ss_regression + fit.sse])
    columns = {
        "df": df,
        "sum_sq": sum_sq,
        "mean_sq": sum_sq / np.where(df > 0, df, np.nan),
        "statistic": np.append(statistic, [np.nan] * 2),
        "p_value": np.append(p_value, [np.nan] * 2),
    }
    terms = [f"`{b.label}`" if b.label in _LAST_ROWS else b.label for b in design.blocks]
    return pd.DataFrame(columns, pd.Index(terms + _LAST_ROWS))


def _after_the_others(fit: LeastSquares) -> pd.DataFrame:
    table, design = _sequential(fit).iloc[:-1].copy(), fit.sample.design
    terms, columns = list(map(set, design.formula.terms)), design.spans.values()
    for k, (term, own) in enumerate(zip(terms, columns, strict=True)):
        # Its interactions are set aside first. What is then left of it is what it adds.
        aside = [j for other, its in zip(terms, columns, strict=True) if term < other for j in its]
        directions = np.linalg.qr(fit.sample.qr.r_inverse[[*aside, *own]].T)[0].T
        sum_sq = float(core.sum_of_squares(directions[len(aside) :] @ fit.coordinates))
        f = fit.f_statistic(directions if fit.sandwich else directions[len(aside) :])
        if fit.sandwich and aside:
            f = f * len(directions) - fit.f_statistic(directions[: len(aside)]) * len(aside)
            f /= len(own)
        p_value = float(core.f_p_value(f, len(own), fit.df_tests))
        table.iloc[k, 1:] = [sum_sq, sum_sq / len(own), f, p_value]
    return table


def _nested(fits: list[LeastSquares]) -> pd.DataFrame:
    gains, largest = [np.nan], fits[-1].sample.qr
    added: list[Floats] = [largest.q[:0]]
    if {fit.sandwich for fit in fits} - {None, fits[-1].sandwich}:
        raise RegkitError(
            "An F test uses the largest fit's standard errors. Give it the se= or cluster= that "
            "you want, and give the others the same or none."
        )
    for smaller, larger in pairwise(fits):
        _require_same_data(smaller, larger)
        _require_nested(smaller, larger)
        # This equals the fall in SSE, without the cancellation of subtracting one from the other.
        moves = smaller.residual_values - larger.residual_values
        gains.append(float(core.sum_of_squares(moves, larger.sample.weights)))
        inner, outer = (largest.project(each.sample.qr.q.T) for each in (smaller, larger))
        new = np.linalg.svd(outer - outer @ inner.T @ inner)[2]  # what only the larger can fit
        added.append(new[: len(outer) - len(inner)])
    df_resid = np.array([fit.df_resid for fit in fits], dtype=float)
    df, sum_sq = -np.diff(df_resid, prepend=np.nan), np.array(gains)
    statistic, p_value = _f_tests(added, fits[-1])
    columns = {
        "df_resid": df_resid,
        "sse": np.array([fit.sse for fit in fits]),
        "df": df,
        "sum_sq": sum_sq,
        "statistic": statistic,
        "p_value": p_value,
    }
    return pd.DataFrame(columns, pd.Index([fit.formula for fit in fits]))


def _f_tests(terms: list[Floats], fit: LeastSquares) -> tuple[Floats, Floats]:
    """Each term's F, and the area of its upper tail."""
    f = np.array([fit.f_statistic(directions) for directions in terms])
    return f, core.f_p_value(f, np.array(list(map(len, terms))), fit.df_tests)


def _require_same_data(smaller: LeastSquares, larger: LeastSquares) -> None:
    one, other = smaller.sample, larger.sample
    require_same_rows([(fit.formula, fit) for fit in (smaller, larger)], "An F test")
    if not np.array_equal(one.y, other.y):
        raise RegkitError(
            f"An F test needs the same response values in both fits, but {smaller.formula!r} and "
            f"{larger.formula!r} differ. To weigh one scale against another, use rk.compare."
        )
    ones = np.ones(smaller.n)
    if not np.array_equal(one.qr.times_weights(ones), other.qr.times_weights(ones)):
        raise RegkitError("An F test needs the same weights in both fits. Refit one of them.")


def _require_nested(smaller: LeastSquares, larger: LeastSquares) -> None:
    if not _spans(larger.sample.qr, smaller.sample.qr):
        raise RegkitError(
            f"An F test needs nested models, but {smaller.formula!r} is not a special case of "
            f"{larger.formula!r}. Weigh them by AIC or BIC, with rk.compare."
        )
    if smaller.df_resid == larger.df_resid:
        raise RegkitError(
            f"{smaller.formula!r} and {larger.formula!r} are the same model, so there is nothing "
            "to test. Add a term to one of them."
        )


def _spans(outer: QR, inner: QR) -> bool:
    """Whether every column of one Q keeps its whole length when projected on another."""
    lengths = (outer.project(inner.q.T) ** 2).sum(axis=1)
    return bool((1 - lengths < 1e-12 + 256 * EPSILON * (outer.condition + inner.condition)).all())
