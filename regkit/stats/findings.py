"""What a careful reader would say of a fit: what is seen, the evidence, and what to try.

A departure is a concern only if it is both clear and large. docs/check.md has the error rates.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from regkit import core, wording
from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError
from regkit.formula.tree import unquoted
from regkit.stats import departures
from regkit.stats.conditions import MOST_FOR_SHAPIRO, shapiro_wilk
from regkit.stats.dependence import autocorrelation, durbin_watson
from regkit.stats.influence import outlier_test
from regkit.stats.least_squares import LeastSquares
from regkit.wording import fixed, number, p_equals

CLEAR = 0.02  # five tests at this level alarm on at most one sound sample in ten
LARGE_BEND = 0.15  # times s
LARGE_SPREAD_RATIO = 1.5
LARGE_SKEWNESS = 0.6
HEAVY_TAILS, FLAT_TOP = 2.0, -1.3  # excess kurtosis; the uniform distribution has -1.2
LARGE_AUTOCORRELATION = 0.2
LARGE_RISE_IN_S, WILD_RESIDUAL = 0.01, 15
LARGE_COOKS_D = 0.5
LARGE_VIF = 10
FEW_ROWS = 3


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
    return {name: examiner(fit) for name, examiner in examiners.items()}


def _weigh(
    p_value: float,
    large: bool,
    *,
    test: str,
    seen: str,
    unseen: str,
    advice: str,
    slight: str = "That is too slight to matter much.",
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
    term = "a predictor" if bend.along == departures.FITTED else bend.along
    finding = _weigh(
        bend.p_value,
        bend.size >= LARGE_BEND,
        test="curvature test",
        seen=f"The residuals bend along {bend.along}, typically by {fixed(bend.size)} × s",
        unseen="No clear bend in the residuals",
        advice=f"Try transforming {term} or the response, or adding a higher power. "
        "Do this first: a missed curve can cause other concerns.",
    )
    return replace(finding, column=bend.column)


def spread(fit: LeastSquares) -> Finding:
    if (uneven := departures.worst_spread(fit)) is None:
        return Finding(False, "There are too few rows, or values of x, to compare spreads.")
    sample = fit.sample
    remedy = "weights"
    if sample.weights is not None:
        remedy = "other weights"
    elif unquoted(sample.response) in sample.values and sample.y.min() > 0:
        power = {1: "the square root or log", -1: "the square"}.get(uneven.trend)
        remedy = f"{power} of {sample.response}, or weights" if power else remedy
    times = (
        f"{fixed(uneven.size, 1 + (uneven.size < 1.5))} times"
        if uneven.size < 100
        else "many times"
    )
    finding = _weigh(
        uneven.p_value,
        uneven.size >= LARGE_SPREAD_RATIO,
        test="Brown-Forsythe",
        seen=f"The spread is {times} as wide {uneven.widest} as {uneven.narrowest}",
        unseen="No clear change in the residuals' spread",
        advice=f"Standard errors and prediction intervals may mislead. Try {remedy}.",
    )
    return replace(finding, column=uneven.column)


def normality(fit: LeastSquares) -> Finding:
    try:
        test = shapiro_wilk(fit)
    except RegkitError:
        return Finding(False, "There are too few different residuals to show a shape.")
    e = fit.influence.standardized
    large, seen, remedy = _describe_shape(e)
    if 0 < len(wild := _outlying(fit)) <= FEW_ROWS and large:
        rest = np.delete(e, wild)
        if np.ptp(rest) == 0 or not _describe_shape(rest)[0]:
            remedy = f"Most of it comes from {wording.rows(fit.sample.labels[wild])}: start there."
    cost = (
        "Prediction intervals suffer; with this many rows, those for coefficients hardly do."
        if fit.df_resid > 100
        else "Prediction intervals suffer most, and with few rows tests do too."
    )
    return _weigh(
        test.p_value,
        large,
        test="Shapiro-Wilk" + (", approximate" if fit.n > MOST_FOR_SHAPIRO else ""),
        seen=seen,
        unseen="No clear departure from a normal shape",
        advice=f"{cost} {remedy}",
    )


def _describe_shape(e: Floats) -> tuple[bool, str, str]:
    """Whether the departure is large, what it is, and its remedy."""
    skewness, kurtosis = core.skewness(e), core.excess_kurtosis(e)
    if abs(skewness) >= LARGE_SKEWNESS and kurtosis < 3 * skewness**2 + HEAVY_TAILS:
        side, power = ("right", "lower") if skewness > 0 else ("left", "higher")
        seen = f"The residuals are skewed to the {side}, with skewness {fixed(skewness)}"
        return True, seen, f"Try a {power} power of the response: rk.box_cox suggests one."
    if kurtosis >= HEAVY_TAILS:
        seen = f"The residuals have heavy tails, with excess kurtosis {fixed(kurtosis, 1)}"
        return True, seen, "Compare a robust fit, from rk.robust."
    if kurtosis <= FLAT_TOP:
        seen = f"The residuals shun the middle, with excess kurtosis {fixed(kurtosis, 1)}"
        return True, seen, "Look for two groups that the model lacks."
    seen = f"The residuals have skewness {fixed(skewness)} and excess kurtosis {fixed(kurtosis)}"
    return False, seen, ""


def independence(fit: LeastSquares) -> Finding:
    design = "Independence is a matter of design: ask whether rows share a time, place or subject."
    try:
        test, lag_one = durbin_watson(fit, alternative="two-sided"), autocorrelation(fit, 1)[1]
    except RegkitError:
        return Finding(False, f"There are too few different residuals to show a pattern. {design}")
    finding = _weigh(
        test.p_value,
        abs(lag_one) >= LARGE_AUTOCORRELATION,
        test=f"Durbin-Watson d = {fixed(test.statistic)},{'' if test.exact else ' approximate'}",
        seen=f"Neighbouring rows' residuals have correlation {fixed(lag_one)}",
        unseen="No clear link between neighbouring rows",
        advice="If the rows are in order of time or place, the standard errors are unreliable: "
        "model the dependence. If they are merely sorted, look for a missed curve or group.",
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
    test, wild = outlier_test(fit), _outlying(fit)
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
        advice="Look for a recording error. Keep a valid row, and compare a robust fit.",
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
    also = f" It is above {LARGE_COOKS_D} in {wording.rows(labels[order[1:]], 3)} too."
    return Finding(
        True,
        f"{seen}. {_change_without(fit, top)}{also if len(order) > 1 else ''} Ask whether the row "
        "is "
        "right and belongs, and report the fit with and without it.",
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
        "To read a coefficient, combine or drop predictors, or get more varied rows.",
    )
