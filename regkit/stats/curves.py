"""A fit seen along one of its predictors."""

from typing import Any

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice
from regkit.formula.columns import Columns
from regkit.stats.fit import Fit, require_fit
from regkit.stats.least_squares import LeastSquares, require_least_squares
from regkit.stats.sample import Sample

_MOST_CURVES = 8


def sole_predictor(fit: object, caller: str) -> str:
    """The name of a fit's one numeric predictor. Stops if it has none, or has others."""
    design = require_fit(fit, caller).sample.design
    names = design.formula.predictors
    if len(names) != 1 or names != design.numeric_predictors:
        found = wording.listing([repr(name) for name in names]) or "none"
        raise RegkitError(
            f"{caller} needs a fit with exactly one predictor, a numeric one, as in 'y ~ x' or "
            f"'log(y) ~ poly(x, 2)'. This one has {found}."
        )
    return names[0]


def main_predictor(fit: object, caller: str) -> str:
    """The first numeric predictor, along which a fit is drawn with any others held fixed."""
    if not (names := require_fit(fit, caller).sample.numeric_predictors):
        raise RegkitError(f"{caller} needs a fit with a numeric predictor, as in 'y ~ x + g'.")
    return names[0]


def main_term(sample: Sample) -> int:
    """The position of the coefficient that goes with it: for a curve, the highest power's."""
    main, spans = sample.numeric_predictors[:1], sample.design.spans.items()
    return max((columns[-1] for block, columns in spans if block.reads == main), default=-1)


def typical_values(sample: Sample) -> dict[str, Any]:
    """Each numeric predictor's mean, and each factor's commonest level."""
    factors = {factor.column for factor in sample.factors}
    return {
        name: pd.Series(sample.values[name]).mode()[0]
        if name in factors
        else sample.values[name].mean()
        for name in sample.predictors
    }


def held_note(sample: Sample, *varied: str | None) -> str:
    """Where the other predictors are held, if there are any."""
    held = {name: v for name, v in typical_values(sample).items() if name not in varied}
    said = [f"{k} {wording.number(v, 3) if isinstance(v, float) else v}" for k, v in held.items()]
    return f"Held fixed: {wording.listing(said, 3)}." if held else ""


def rows_at(
    sample: Sample, x: Floats, held: Columns | None = None, along: str | None = None
) -> Floats:
    """Rows of the design with one predictor at x, and the others at held or typical values."""
    held = (typical_values(sample) if len(sample.predictors) > 1 else {}) | (held or {})
    values = {name: np.full(len(x), value) for name, value in held.items()}
    rows = sample.design.matrix(values | {along or sample.numeric_predictors[0]: x}, len(x))
    rows[~np.isfinite(rows).all(axis=1)] = np.nan
    return rows


def adjusted_response(fit: Fit) -> Floats:
    """Each row's y, were its other predictors typical: the curve's height, plus its residual."""
    sample = fit.sample
    if len(sample.predictors) == 1:
        return sample.y
    x = sample.values[sample.numeric_predictors[0]]
    return heights_at(fit, x) + fit.residual_values


def effect_curves(
    sample: Sample, variable: str, by: str | None
) -> dict[str, tuple[Floats, Floats]]:
    """By name, each curve's places along a predictor, and the design's rows there."""
    require_choice("variable", variable, sample.predictors)
    require_choice("by", by, [None, *(name for name in sample.predictors if name != variable)])
    factors, x = {factor.column: factor for factor in sample.factors}, sample.values[variable]
    choices: dict[str, Any] = {"": None}
    if by in factors:
        choices = dict(zip(factors[by].level_names, factors[by].levels, strict=True))
    elif by:
        quartiles = np.quantile(sample.values[by], [0.25, 0.5, 0.75], method="nearest")
        choices = {f"{by} {wording.number(value, 3)}": value for value in quartiles}
    if len(choices) > _MOST_CURVES:
        raise RegkitError(f"by= needs at most {_MOST_CURVES} groups. Merge some levels of {by!r}.")
    curves = {}
    for name, value in choices.items():
        if variable in factors:
            values = pd.Series(factors[variable].levels).to_numpy()
            places = np.arange(len(values), dtype=float)
        else:
            own = x[sample.values[by] == value] if by in factors else x  # no group is extrapolated
            values = places = np.linspace(own.min(), own.max(), 121)
        curves[name] = places, rows_at(sample, values, {by: value} if by else {}, variable)
    return curves


def grid(sample: Sample, reach: float = 0.0, points: int = 121) -> Floats:
    """Values across the predictor's range and a share of it beyond, as far as the model goes."""
    x = sample.values[sample.numeric_predictors[0]]
    low, high = x.min(), x.max()
    span = (high - low) or abs(high) or 1
    start, stop = low - reach * span, high + reach * span
    # Logs, roots and reciprocals end at zero; a positive quantity usually does too.
    if low > 0 >= start and np.isnan(rows_at(sample, np.array([start, 0]))).any():
        start = low / 2
    values = np.linspace(start, stop, points)
    if reach:
        defined = values[~np.isnan(rows_at(sample, values)[:, 0])]
        values = np.linspace(defined.min(initial=low), defined.max(initial=high), points)
    return values


def line_column(fit: LeastSquares, caller: str) -> Floats:
    """The x of a fit y = b₀ + b₁x, on the model's scale. Stops for any other kind of fit."""
    sole_predictor(require_least_squares(fit, caller), caller)
    sample = fit.sample
    if sample.design.width != 2 or not sample.intercept or sample.weights is not None:
        raise RegkitError(
            f"{caller} needs an unweighted straight line with an intercept, such as 'y ~ x' or "
            f"'log(y) ~ I(1/x)'. Refit {fit.formula!r} in that form."
        )
    return sample.x[:, 1]


def heights_at(fit: Fit, x: Floats) -> Floats:
    """The fitted curve at these values of its first numeric predictor."""
    return fit.mean_at(rows_at(fit.sample, x))
