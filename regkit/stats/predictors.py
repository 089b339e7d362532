"""What each of several predictors has of its own."""

import numpy as np
import pandas as pd

from regkit import core
from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice, warn
from regkit.stats.fit import Fit
from regkit.stats.least_squares import LeastSquares, require_least_squares


def vif(fit: LeastSquares) -> "pd.Series[float]":
    """Each term's variance inflation factor: 1/(1 - R²), from regressing it on the others.

    R: ``car::vif``. As there, a term of k columns, such as a factor, gets one generalised VIF;
    its kth root is comparable with an ordinary one. A lone predictor gets 1. Formulas:
    ``rk.core.vif`` and ``generalised_vif``.

    Examples
    --------
    >>> round(rk.vif(rk.lm("employed ~ .", rk.load("longley")))["gnp"])
    1789
    """
    design = require_slopes(fit, "vif").sample.design
    if not design.intercept:
        warn("Without an intercept, VIF is measured about zero, and may not be sensible.")
    columns, qr = {block.label: own for block, own in design.spans.items()}, fit.sample.qr
    each_column = core.vif(qr)  # 1/(1 - R²)
    values = [
        each_column[own[0] - design.intercept] if len(own) == 1 else core.generalised_vif(own, qr)
        for own in columns.values()
    ]
    return pd.Series(np.maximum(values, 1), pd.Index(list(columns), name="term"), name="vif")


def added_variable(fit: LeastSquares, term: str) -> pd.DataFrame:
    """What the other terms leave unexplained of this one (``x``) and of the response (``y``).

    The line through these has the term's coefficient as its slope, and the fit's residuals as
    its own. In a weighted fit both are multiplied by √w. R: the value of ``car::avPlot``. The
    formula is ``rk.core.partial_residuals``.

    Examples
    --------
    >>> fit = rk.lm("volume ~ diameter + height", rk.load("trees"))
    >>> own = rk.added_variable(fit, "height")
    >>> bool(np.isclose(rk.lm("y ~ x", own).coef["x"], fit.coef["height"]))
    True
    """
    x, y = adjusted_pair(require_slopes(fit, "added_variable"), term)
    return pd.DataFrame({"x": x, "y": y}, fit.sample.labels.view())


def adjusted_pair(fit: LeastSquares, term: str) -> tuple[Floats, Floats]:
    """The arrays of :func:`added_variable`, without refitting."""
    sample, names = fit.sample, fit.sample.terms
    require_choice("term", term, names[sample.intercept :])
    x = core.partial_residuals(position := names.index(term), sample.qr)
    y = fit.estimates[position] * x + fit.residual_values
    return x * sample.root_weights, y * sample.root_weights


def centred_pair(fit: LeastSquares, term: str) -> tuple[Floats, Floats]:
    """What :func:`adjusted_pair` would give, were there no other term."""
    sample = fit.sample
    pair = np.array([sample.x[:, sample.design.names.get_loc(term)], sample.y])
    if sample.intercept:
        pair -= np.average(pair, axis=1, weights=sample.weights, keepdims=True)
    x, y = pair * sample.root_weights
    return x, y


def require_slopes(fit: LeastSquares, caller: str) -> LeastSquares:
    """Stop unless this is a least-squares fit with a predictor."""
    if not require_least_squares(fit, caller).sample.design.blocks:
        raise RegkitError(f"{caller} needs a fit with a predictor, and {fit.formula!r} has none.")
    return fit


def partial_residual_pair(fit: Fit, term: str) -> tuple[str, Floats, Floats]:
    """A term's predictor, its values, and the term's own part of each fitted value, centred."""
    sample, design = fit.sample, fit.sample.design
    alone = [
        b for b in design.blocks if len(b.reads) == 1 and b.reads[0] in sample.numeric_predictors
    ]
    names = {b.reads[0]: b.reads[0] for b in alone} | {b.label: b.reads[0] for b in alone}
    if not names:
        raise RegkitError(
            "plot.partial_residual needs a term that is made of one numeric predictor."
        )
    require_choice("term", term, names)
    own = [b for b in design.blocks if names[term] in b.reads]
    if any(b not in alone for b in own):
        raise RegkitError(
            f"plot.partial_residual needs a term that acts alone, but {names[term]} is in an "
            "interaction. Use rk.plot.effect with by=."
        )
    columns = [k for block in own for k in design.spans[block]]
    part = sample.x[:, columns] @ fit.estimates[columns]
    return names[term], sample.values[names[term]], part - part.mean()
