"""What a careful reader would say of a fit: what is seen, the evidence, and what to try.

A departure is a concern only if it is both clear and costly. docs/check.md has the error rates.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from math import isqrt

import numpy as np

from regkit import core, wording
from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError
from regkit.formula.tree import unquoted
from regkit.stats import departures
from regkit.stats.conditions import MOST_FOR_SHAPIRO, estimate_weights, shapiro_wilk
from regkit.stats.consequences import (
    chance_of_cooks_distance,
    cost_of_dependence,
    cost_of_spread,
    prediction_misses,
)
from regkit.stats.dependence import autocorrelation, durbin_watson
from regkit.stats.influence import outlier_test
from regkit.stats.least_squares import LeastSquares
from regkit.wording import fixed, number, p_equals

CLEAR = 0.02  # five tests at this level alarm on at most one sound sample in ten
VERY_CLEAR = 0.002  # for a departure that looks small, but whose estimated cost is large
LARGE_BEND = 0.15  # times s
LARGE_SPREAD_RATIO = 1.5
LARGE_SKEWNESS = 0.6
HEAVY_TAILS, FLAT_TOP = 2.0, -1.3  # excess kurtosis; the uniform distribution has -1.2
LARGE_AUTOCORRELATION = 0.2
LARGE_ERROR_RATIO = 1.25  # a 95% interval then covers 88% of the time
LOPSIDED_MISSES, ROWS_TO_COUNT_MISSES = 0.045, 500  # on one side, where 2.5% is promised
SMALL_LEVERAGE = 0.1
LARGE_RISE_IN_S, WILD_RESIDUAL = 0.01, 15
LARGE_COOKS_D = 0.5
LARGE_VIF = 10
FEW_ROWS = 3
_ROUGH = "That factor is itself a rough estimate."


@dataclass(frozen=True)
class Finding:
    """``column`` names what to plot the residuals against, if not the fitted values."""

    concern: bool
    message: str
    column: str | None = None


def examine(fit: LeastSquares) -> dict[str, Finding]:
    """A finding on each condition, and on unusual rows and collinearity."""
    examiners: dict[str, Callable[[LeastSquares], Finding]] = {
        "linearity": linearity,
        "spread": spread,
        "normality": normality,
        "independence": independence,
        "outliers": outliers,
        "influence": influence,
        "collinearity": collinearity,
    }
    found = {name: examiner(fit) for name, examiner in examiners.items()}
    if reason := unsuited_response(fit):
        found["linearity"] = Finding(True, reason)
        follows = Finding(False, "This cannot be judged by itself, given the kind of response.")
        found |= dict.fromkeys(["spread", "normality", "outliers"], follows)
    return found


def unsuited_response(fit: LeastSquares) -> str:
    """Why a line does not suit this kind of response, if it does not."""
    y, name = fit.sample.y, unquoted(fit.sample.response)
    values, counts = np.unique(y, return_counts=True)
    if len(values) == 2 and fit.n > 5:
        return (
            f"The response, {name}, has only two values. A line is at best a rough model of the "
            "chance of each, and no transformation can help. The usual method is logistic "
            "regression, which regkit does not have."
        )
    if fit.n >= 20 and values[0] == 0 and y.mean() < 5 and not (values % 1).any():
        return (
            f"The response, {name}, is made of small whole numbers from 0, as counts are. A line "
            "can predict a negative count, and its prediction intervals will be wrong. The usual "
            "method is Poisson regression, which regkit does not have."
        )
    for end, word in [(0, "smallest"), (-1, "largest")]:
        if counts[end] >= max(5, 0.1 * fit.n, 3 * counts[1:-1].max(initial=0)) and len(values) > 5:
            return (
                f"The response, {name}, piles up at a limit: {counts[end] / fit.n:.0%} of the rows "
                f"have its {word} value, {values[end]:g}. That tends to make a slope too flat. The "
                "usual method is censored (Tobit) regression, which regkit does not have."
            )
    return ""


def _costliest(ratios: dict[str, float], *, either_way: bool = False) -> str:
    """A sentence on the standard error that is most wrong, if any is. Slopes come first."""
    sizes = {k: max(r, 1 / r) if either_way and r else r for k, r in ratios.items()}
    slopes = [k for k in list(sizes)[:-1] if sizes[k] >= LARGE_ERROR_RATIO]
    name = max(slopes or sizes, key=sizes.__getitem__)
    if sizes[name] < LARGE_ERROR_RATIO:
        return ""
    factor = f"about {fixed(ratios[name], 1)} times" if ratios[name] > 0.1 else "far less than"
    return f"The standard error of {name} is probably {factor} what is shown. "


def _weigh(
    p_value: float, large: bool, *, test: str, seen: str, unseen: str, advice: str, slight: str
) -> Finding:
    """Put a departure's size together with its p-value."""
    evidence = f"({test} {p_equals(p_value)})"
    if p_value >= (0.1 if large else 0.05):
        return Finding(False, f"{unseen} {evidence}.")
    if p_value >= CLEAR:
        return Finding(False, f"{seen} {evidence}. That could be chance: look at the plot.")
    if not large:
        return Finding(False, f"{seen} {evidence}. {slight}")
    return Finding(True, f"{seen} {evidence}. {advice}")


def linearity(fit: LeastSquares) -> Finding:
    finding = _bend(fit)
    suspects = np.union1d(_outlying(fit), np.flatnonzero(fit.influence.cooks_d > LARGE_COOKS_D))
    if finding.concern and 0 < len(suspects) <= FEW_ROWS:
        others = np.delete(np.flatnonzero(fit.sample.used), suspects)
        with suppress(RegkitError):  # the other rows fix no fit
            if not _bend(fit.refit(fit.sample.keep(others))).concern:
                rows = wording.rows(fit.sample.labels[suspects])
                return Finding(
                    False, f"The residuals seem to bend, but not clearly without {rows}."
                )
    return finding


def _bend(fit: LeastSquares) -> Finding:
    if (bend := departures.worst_bend(fit)) is None:
        return Finding(False, "There are too few different values of x, or rows, to show a curve.")
    remedy = "transforming a predictor, or adding a higher power or an interaction"
    if bend.along in fit.sample.terms and unquoted(bend.along) in fit.sample.numeric_predictors:
        remedy = f"a transformation, or poly({bend.along}, 2) in place of {bend.along}"
    elif bend.along != departures.FITTED:
        remedy = f"another transformation of {bend.along}, or a higher power"
    finding = _weigh(
        bend.p_value,
        bend.size >= LARGE_BEND,
        test="curvature test",
        seen=f"The residuals bend along {bend.along}, typically by {fixed(bend.size)} × s",
        unseen="No clear bend in the residuals",
        advice=f"The fit is too high in some places and too low in others. Try {remedy}. "
        "Do this first: a missed curve can cause other concerns.",
        slight="That is small beside the noise, so it hardly affects a prediction for one case. "
        "It can still affect an interval for a mean.",
    )
    return replace(finding, column=bend.column)


def spread(fit: LeastSquares) -> Finding:
    if (uneven := departures.worst_spread(fit)) is None:
        return Finding(False, "There are too few rows, or values of x, to compare spreads.")
    size = uneven.size
    times = f"{fixed(size, 1 + (size < 1.5))} times" if size < 100 else "many times"
    cost = "" if fit.sandwich else _costliest(cost_of_spread(fit), either_way=True)
    missed = f"Where it is widest, 95% prediction intervals miss {uneven.misses:.0%} of the rows."
    large = not fit.sandwich and (
        size >= LARGE_SPREAD_RATIO or (bool(cost) and uneven.p_value < VERY_CLEAR)
    )
    harmless = "That hardly changes the standard errors"
    if fit.sandwich:
        harmless = "The fit's standard errors allow for that"
    finding = _weigh(
        uneven.p_value,
        large,
        test="Brown-Forsythe",
        seen=f"The spread is {times} as wide {uneven.widest} as {uneven.narrowest}",
        unseen="No clear change in the residuals' spread",
        advice=f"{cost}{missed} {_evener(fit, uneven.trend, errors=bool(cost))}",
        slight=f"{cost}{_ROUGH} {missed}" if cost else f"{harmless}. {missed}",
    )
    return replace(finding, column=uneven.column)


def _evener(fit: LeastSquares, trend: int, *, errors: bool) -> str:
    """The remedies for uneven spread that would work on this very fit."""
    sample, remedies = fit.sample, []
    if trend and unquoted(sample.response) in sample.values and sample.y.min() > 0:
        remedies += [f"the {'square root or log' if trend > 0 else 'square'} of {sample.response}"]
    if sample.weights is None and trend:
        with suppress(RegkitError):
            estimate_weights(fit)
            remedies.append("weights=rk.estimate_weights(fit)")
    said = [f"To even the spread, try {', or '.join(remedies)}."] if remedies else []
    if errors or not said:
        kind = "HC3" if fit.influence.leverage.max() < 1 - 1e-10 else "HC1"
        said.append(f"For standard errors that allow for it, fit again with se={kind!r}.")
    return " ".join(said)


def _second_opinion(fit: LeastSquares) -> str:
    if fit.sample.weights is not None:  # a robust fit would ask another question
        return "Compare rk.bootstrap(fit)."
    return "Compare a robust fit, from rk.robust with method='huber'."


def normality(fit: LeastSquares) -> Finding:
    try:
        test = shapiro_wilk(fit)
    except RegkitError:
        return Finding(False, "There are too few different residuals to show a shape.")
    e, (above, below) = fit.influence.standardized, prediction_misses(fit)
    lopsided = fit.n >= ROWS_TO_COUNT_MISSES and max(above, below) >= LOPSIDED_MISSES
    large, seen, remedy = _describe_shape(fit, e, lopsided=lopsided)
    if 0 < len(wild := _outlying(fit)) <= FEW_ROWS and large and not lopsided:
        rest = np.delete(e, wild)
        if np.ptp(rest) == 0 or not _describe_shape(fit, rest)[0]:
            remedy = f"Most of it comes from {wording.rows(fit.sample.labels[wild])}: start there."
    cost = (
        f"95% prediction intervals miss {above:.1%} of the rows above and {below:.1%} below, where "
        "each should be 2.5%. "
    )
    if fit.df_resid > 100 and fit.influence.leverage.max() < SMALL_LEVERAGE:
        cost += "Each coefficient rests on so many rows that its test and interval hardly suffer."
    else:
        cost += "Tests and intervals can suffer too, if a coefficient rests on few rows."
    return _weigh(
        test.p_value,
        large,
        test="Shapiro-Wilk" + (", approximate" if fit.n > MOST_FOR_SHAPIRO else ""),
        seen=seen,
        unseen="No clear departure from a normal shape",
        advice=f"{cost} {remedy}",
        slight=cost,
    )


def _describe_shape(
    fit: LeastSquares, e: Floats, *, lopsided: bool = False
) -> tuple[bool, str, str]:
    """Whether the departure is large, what it is, and its remedy."""
    skewness, kurtosis = core.skewness(e), core.excess_kurtosis(e)
    if (lopsided or abs(skewness) >= LARGE_SKEWNESS) and kurtosis < 3 * skewness**2 + HEAVY_TAILS:
        side, power = ("right", "lower") if skewness > 0 else ("left", "higher")
        seen = f"The residuals are skewed to the {side}, with skewness {fixed(skewness)}"
        remedy = f"Try a {power} power of the response: rk.box_cox suggests one."
        can = fit.sample.intercept and fit.sample.y.min() > 0
        return True, seen, remedy if can else "For the coefficients, compare rk.bootstrap(fit)."
    if kurtosis >= HEAVY_TAILS:
        seen = f"The residuals have heavy tails, with excess kurtosis {fixed(kurtosis, 1)}"
        return True, seen, _second_opinion(fit)
    if kurtosis <= FLAT_TOP:
        seen = f"Few of the residuals are near zero, with excess kurtosis {fixed(kurtosis, 1)}"
        return True, seen, "Look for two groups that the model lacks."
    seen = f"The residuals have skewness {fixed(skewness)} and excess kurtosis {fixed(kurtosis)}"
    return False, seen, ""


def independence(fit: LeastSquares) -> Finding:
    design = "Independence is a matter of design: ask whether rows share a time, place or subject."
    try:
        test, lag_one = durbin_watson(fit, alternative="two-sided"), autocorrelation(fit, 1)[1]
    except RegkitError:
        return Finding(False, f"There are too few different residuals to show a pattern. {design}")
    steps = np.diff(fit.sample.y)
    if fit.n >= 10 and (steps.min() >= 0 or steps.max() <= 0) and fit.explained < 0.9:
        return Finding(
            False,
            "The rows are in order of the response. If the table was sorted that way, neighbours "
            "are alike whatever the model, and the order shows nothing. If the rows are in order "
            f"of time, fit again with se='HAC'. {design}",
        )
    ratios, ratio_p = cost_of_dependence(fit)
    cost = _costliest(ratios)
    allowed = fit.sandwich is not None and not fit.sandwich.kind.startswith("HC")
    evidence = f"Durbin-Watson d = {fixed(test.statistic)},{'' if test.exact else ' approximate'}"
    seen = f"Neighbouring rows' residuals have correlation {fixed(lag_one)}"
    p_value = test.p_value
    if ratio_p < VERY_CLEAR / 2 and p_value >= CLEAR and cost:
        p_value, evidence, seen = ratio_p, "HAC ratio", "Residuals are alike over long runs of rows"
    advice = (
        "If the rows come in groups, fit again with cluster= and the name of that column. If they "
        "are in order of time or place, use se='HAC'. If they are only sorted, look for a missed "
        "curve or group; if sorted by the response, this means nothing."
    )
    slight = (
        "In this order of the rows, that changes the standard errors little. But even a small "
        "correlation makes them much too small if the rows come in large groups."
    )
    if fit.sandwich and allowed:
        slight = f"The fit's standard errors, {fit.sandwich.name(fit.sample)}, allow for that."
        advice = f"The fit's own choice misses some of it. Try se='HAC' with lags={isqrt(fit.n)}."
    finding = _weigh(
        p_value,
        (bool(cost) and min(p_value, ratio_p) < VERY_CLEAR)
        or (abs(lag_one) >= LARGE_AUTOCORRELATION and not allowed),
        test=evidence,
        seen=seen,
        unseen="No clear link between neighbouring rows",
        advice=(cost or "That can make standard errors wrong. ") + advice,
        slight=cost + _ROUGH if cost else slight,
    )
    return replace(finding, message=f"{finding.message} {design}")


def _outlying(fit: LeastSquares) -> Ints:
    """The rows that fail the Bonferroni test, the most extreme first."""
    size = np.abs(fit.influence.studentized_external)
    far = np.flatnonzero(size > 2)
    far = far[fit.n * core.t_p_value(size[far], fit.df_resid - 1) < CLEAR]
    return far[np.argsort(-size[far])]


def outliers(fit: LeastSquares) -> Finding:
    if fit.df_resid < 2:
        return Finding(False, "There are too few rows to call any of them an outlier.")
    test, wild = outlier_test(replace(fit, sandwich=None)), _outlying(fit)
    r, size = fit.influence.studentized[wild], abs(test.statistic)
    share = min(float(r @ r) / fit.df_resid, 1)  # of SSE, that leaving them out would remove
    row, labels = f"row {test.row!r}", fit.sample.labels[wild]
    residual = (
        f"external residual {fixed(test.statistic)}" if size < 1e6 else "all the others in line"
    )
    seen = f"The farthest from the fit is {row}, with {residual}"
    if len(wild) > 1:
        seen = f"Far from the fit are {wording.rows(labels, 3)}, the first with {residual}"
    return _weigh(
        test.p_value,
        not len(wild) or 1 - share < (1 + LARGE_RISE_IN_S) ** -2 or size > WILD_RESIDUAL,
        test="Bonferroni",
        seen=seen,
        unseen=f"No row is clearly farther out than chance would put one; {row} has {residual}",
        advice="This makes s, and so every interval, larger. Look for a recording error, and "
        "keep the row if it is right. " + _second_opinion(fit),
        slight="Among so many rows that hardly changes s, but look for a recording error.",
    )


def influence(fit: LeastSquares) -> Finding:
    labels, measures = fit.sample.labels, fit.influence
    if (alone := measures.leverage == 1).any():
        return Finding(
            True,
            f"The leverage is 1 in {wording.rows(labels[alone], 3)}: the fit must pass through "
            "such a row, so nothing can check it. Get more rows like it, or drop a term.",
        )
    distance = measures.cooks_d
    order = np.flatnonzero(distance >= min(distance.max(), LARGE_COOKS_D))
    order = order[np.argsort(-distance[order])]
    top, row = int(order[0]), wording.rows(labels[order[:1]])
    seen = (
        f"The largest Cook's distance is {number(distance[top], 2 + (distance[top] >= 0.1))}, "
        f"in {row} (leverage {number(measures.leverage[top], 2)})"
    )
    if distance[top] <= LARGE_COOKS_D:
        return Finding(False, f"{seen}, which is under the customary {LARGE_COOKS_D}.")
    if distance[top] <= 1 and chance_of_cooks_distance(fit, distance[top]) >= CLEAR:
        often = f"It is above the customary {LARGE_COOKS_D}, but with these x chance can do that."
        return Finding(False, f"{seen}. {often} {_change_without(fit, top)}")
    also = f" It is above {LARGE_COOKS_D} in {wording.rows(labels[order[1:]], 3)} too."
    return Finding(
        True,
        f"{seen}. {_change_without(fit, top)}{also if len(order) > 1 else ''} Ask whether the row "
        "is right and belongs, and report the fit with and without it.",
    )


def _change_without(fit: LeastSquares, row: int) -> str:
    """What happens to the slope that moves by the most standard errors."""
    design, change = fit.sample.design, core.dfbeta(fit.influence.deleted, fit.sample.qr)[row]
    moves = np.abs(change) / fit.std_errors
    moves[: design.intercept] = -1
    k = int(moves.argmax())
    before, after = number(fit.estimates[k], 3), number(fit.estimates[k] - change[k], 3)
    return f"Without it, the coefficient of {design.names[k]} goes from {before} to {after}."


def collinearity(fit: LeastSquares) -> Finding:
    factors = departures.predictor_inflation(fit)
    if not factors:
        return Finding(False, "This arises only between two or more predictors.")
    # Two predictors have the same VIF, and rounding error should not choose between them.
    worst, *others = sorted(factors, key=lambda name: -round(np.log(factors[name]), 6))
    about = "" if fit.sample.intercept else ", measured about zero,"
    seen = f"The largest VIF{about} is {number(factors[worst], 3)}, for {worst}"
    if factors[worst] < LARGE_VIF:
        return Finding(False, f"{seen}, which is under the customary {LARGE_VIF}.")
    partners = wording.listing([name for name in others if factors[name] >= LARGE_VIF], 4)
    also = f" It is above {LARGE_VIF} for {partners} too." if partners else ""
    return Finding(
        True,
        f"{seen}: the other predictors nearly determine it, which multiplies its standard error "
        f"by {fixed(factors[worst] ** 0.5, 1)}.{also} Predictions among the data are unharmed. "
        "More varied rows would help. So would combining or dropping predictors, but that "
        "changes what the remaining coefficients mean.",
    )
