"""Comparing each level of a factor with each other."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from regkit import core, limits
from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice, require_level, warn
from regkit.formula.variables import Factor
from regkit.stats.curves import typical_values
from regkit.stats.fit import Fit, require_fit
from regkit.stats.sample import Sample


def pairwise(fit: Fit, factor: str, *, by: str | None = None, level: float = 0.95) -> pd.DataFrame:
    """Each pair of levels, later minus earlier, with Tukey's p-values and intervals.

    They allow for making all the comparisons. R: ``TukeyHSD`` or, as the differences are adjusted
    for the other terms, ``emmeans``: numeric predictors are at their means, and other factors'
    levels count equally. ``by`` names another factor, within each of whose levels to compare.
    Formulas: ``rk.core.tukey_p_value`` and ``tukey_multiplier``.

    Examples
    --------
    >>> fit = rk.lm("weight ~ group", rk.load("plants"))
    >>> rk.pairwise(fit, "group")["p_value"].round(3).to_dict()
    {'trt1-ctrl': 0.391, 'trt2-ctrl': 0.198, 'trt2-trt1': 0.012}
    """
    sample = require_fit(fit, "pairwise").sample
    factors = {each.column: each for each in sample.factors}
    if not factors:
        raise RegkitError("pairwise needs a factor in the model. For numbers, write factor(g).")
    require_choice("factor", factor, factors)
    require_level(level)
    require_choice("by", by, [None, *(name for name in factors if name != factor)])
    if by is None:
        return _pairs(fit, factors[factor], {}, level)
    groups = zip(factors[by].level_names, factors[by].levels, strict=True)
    return pd.concat({name: _pairs(fit, factors[factor], {by: k}, level) for name, k in groups})


def _pairs(fit: Fit, factor: Factor, held: dict[str, Any], level: float) -> pd.DataFrame:
    sample, names = fit.sample, factor.level_names
    if len(names) > limits.PAIRED_LEVELS:
        raise RegkitError(
            f"pairwise needs at most {limits.PAIRED_LEVELS} levels, but {factor.column!r} has "
            f"{len(names):,}. Merge some, or compare two with rk.contrast."
        )
    if not fit.std_errors.all() or np.isnan(fit.std_errors).any():
        raise RegkitError(f"pairwise needs standard errors. {fit.caveat}")
    rows, (earlier, later) = _level_rows(sample, factor, held), np.triu_indices(len(names), 1)
    located = sample.qr.to_q(rows - rows[0])
    means, v = fit.mean_at(rows - rows[0]), located @ fit.q_covariance @ located.T
    estimate = means[later] - means[earlier]
    error = np.sqrt(np.abs(v[later, later] + v[earlier, earlier] - 2 * v[later, earlier]))
    margin = core.tukey_multiplier(level, len(names), fit.df_tests) * error
    t = core.t_statistic(estimate, np.where(error > 0, error, np.nan))
    columns = {"estimate": estimate, "std_error": error}
    columns["p_value"] = core.tukey_p_value(t, len(names), fit.df_tests)
    pairs = [f"{names[b]}-{names[a]}" for a, b in zip(earlier, later, strict=True)]
    return pd.DataFrame(columns | {"lower": estimate - margin, "upper": estimate + margin}, pairs)


def _level_rows(sample: Sample, factor: Factor, held: dict[str, Any]) -> Floats:
    """A row of the design for each level, averaged over the levels of what it interacts with."""
    together = {n for b in sample.design.blocks if factor in b.variables for n in b.reads}
    choices = {name: [value] for name, value in (typical_values(sample) | held).items()}
    for name in sorted(together - {factor.column, *held}):
        warn(
            f"{factor.column} interacts with {name}, so these differences are averages over "
            f"{name}, and may hold at none of its values."
        )
        seen = pd.unique(sample.values[name])
        if len(seen) == 2 or name not in sample.numeric_predictors:
            choices[name] = list(seen)
    rows = []
    for level in factor.levels:
        cases = list(product(*(choices | {factor.column: [level]}).values()))
        values = {
            str(k): v.to_numpy() for k, v in pd.DataFrame(cases, columns=list(choices)).items()
        }
        rows.append(sample.design.matrix(values, len(cases)).mean(axis=0))
    return np.array(rows)
