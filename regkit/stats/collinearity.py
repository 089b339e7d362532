"""What each predictor has of its own, once the others have had their say."""

import numpy as np
import pandas as pd

from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError, require_choice, warn
from regkit.formula.design import Design
from regkit.stats.inference import float_table
from regkit.stats.kernel import Basis
from regkit.stats.least_squares import LeastSquares, require_least_squares
from regkit.stats.residuals import root_weights


def vif(fit: LeastSquares) -> "pd.Series[float]":
    """Each term's variance inflation factor: 1/(1 - R²), from regressing it on the others.

    R: ``car::vif``. As there, a term of k columns, such as a factor, gets one generalised VIF;
    its kth root is comparable with an ordinary one. A lone predictor gets 1.

    Examples
    --------
    >>> round(rk.vif(rk.lm("employed ~ .", rk.load("longley")))["gnp"])
    1789
    """
    design = require_slopes(fit, "vif").sample.design
    if not design.intercept:
        warn("Without an intercept, VIF is measured about zero, and may not be sensible.")
    columns = term_columns(design)
    values = [inflation(fit.sample.basis, positions) for positions in columns.values()]
    return pd.Series(values, pd.Index(list(columns), name="term"), name="vif")


def term_columns(design: Design) -> dict[str, Ints]:
    """Where each term's columns stand in the design."""
    ends = design.intercept + np.cumsum([block.width for block in design.blocks], dtype=int)
    pairs = zip(design.blocks, ends, strict=True)
    return {block.label: np.arange(end - block.width, end) for block, end in pairs}


def inflation(basis: Basis, columns: Ints) -> float:
    """How many times larger the variance of these coefficients is than it would be alone.

    That is det(V)·det(C), for their blocks of V = (X′X)⁻¹ = R⁻¹R⁻ᵀ and of C = X′X = R′R.
    """
    norms = np.linalg.norm(basis.r_inverse, axis=1, keepdims=True)
    r_inverse = basis.r_inverse / norms
    blocks = r_inverse[columns], np.linalg.inv(r_inverse).T[columns]
    log_root = sum(np.log(np.linalg.svd(block, compute_uv=False)).sum() for block in blocks)
    return max(float(np.exp(min(2 * log_root, 700))), 1.0)


def added_variable(fit: LeastSquares, term: str) -> pd.DataFrame:
    """What the other terms leave unexplained of this one (``x``) and of the response (``y``).

    The line through these has the term's coefficient as its slope, and the fit's residuals as
    its own. In a weighted fit both are multiplied by √w. R: the value of ``car::avPlot``.

    Examples
    --------
    >>> fit = rk.lm("volume ~ diameter + height", rk.load("trees"))
    >>> own = rk.added_variable(fit, "height")
    >>> bool(np.isclose(rk.lm("y ~ x", own).coef["x"], fit.coef["height"]))
    True
    """
    x, y = own_parts(require_slopes(fit, "added_variable"), term)
    return float_table({"x": x, "y": y}, fit.sample.labels)


def own_parts(fit: LeastSquares, term: str) -> tuple[Floats, Floats]:
    """The arrays of :func:`added_variable`, without refitting."""
    sample, names = fit.sample, fit.sample.design.names.tolist()
    require_choice("term", term, names[sample.design.intercept :])
    direction = sample.basis.r_inverse[position := names.index(term)]
    x = sample.basis.fitted(direction / (direction @ direction))
    y = fit.estimates[position] * x + fit.residual_values
    return x * root_weights(sample), y * root_weights(sample)


def whole_parts(fit: LeastSquares, term: str) -> tuple[Floats, Floats]:
    """The term and the response as :func:`own_parts` would give them, were there no other term."""
    sample = fit.sample
    pair = np.array([sample.x[:, sample.design.names.get_loc(term)], sample.y])
    if sample.design.intercept:
        pair -= np.average(pair, axis=1, weights=sample.weights, keepdims=True)
    x, y = pair * root_weights(sample)
    return x, y


def require_slopes(fit: LeastSquares, caller: str) -> LeastSquares:
    """Stop unless this is a least-squares fit with a predictor."""
    if not require_least_squares(fit, caller).sample.design.blocks:
        raise RegkitError(f"{caller} needs a fit with a predictor, and {fit.formula!r} has none.")
    return fit
