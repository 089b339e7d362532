"""How far residuals depart from each condition, in the direction in which they do so most."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from regkit import core
from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError
from regkit.formula.variables import Factor
from regkit.numerics.qr import decompose
from regkit.stats.conditions import curvature_test
from regkit.stats.consequences import prediction_misses
from regkit.stats.fit import fitted_values
from regkit.stats.least_squares import LeastSquares

FITTED = "the fitted value"
_SMALLEST_GROUP = 5


@dataclass(frozen=True)
class Departure:
    """A size and its p-value. ``column`` is set where the fitted values would not show it."""

    size: float
    p_value: float
    along: str
    column: str | None = None
    widest: str = ""
    narrowest: str = ""
    misses: float = 0  # the share of the widest group that 95% prediction intervals miss
    trend: int = 0  # 1 if the spread grows with the fitted values, -1 if it shrinks


class _Direction(NamedTuple):
    term: str | None  # None for the fitted values
    name: str
    column: str | None


def worst_bend(fit: LeastSquares) -> Departure | None:
    """A cubic in each direction. Its size is its root mean square, as a multiple of s."""
    found = []
    for term, along, column in _directions(fit):
        with suppress(RegkitError):  # too few rows or values to bend
            test = curvature_test(fit, term, degree=3)
            found.append(Departure(test.share**0.5, test.p_value, along, column))
    return _worst(found)


def worst_spread(fit: LeastSquares) -> Departure | None:
    """The widest group's spread over the narrowest's, among thirds or a factor's levels."""
    sample, fitted, found = fit.sample, fitted_values(fit), []
    for term, along, column in _directions(fit):
        values = fitted if term is None else sample.x[:, sample.design.names.get_loc(term)]
        low, high = np.quantile(values, [1 / 3, 2 / 3])
        thirds = (values > low).astype(np.intp) + ((values >= high) & (values > values.min()))
        present = np.flatnonzero(np.bincount(thirds))  # ties can leave only two
        levels = ["low", "middling", "high"] if len(present) == 3 else ["low", "high"]
        places = [f"where {along} is {level}" for level in levels]
        if uneven := _compare_spreads(fit, fitted, present.searchsorted(thirds), places):
            trend = uneven.trend if len(present) == 3 else 0
            found.append(replace(uneven, along=along, column=column, trend=trend))
    for factor in sample.factors:
        codes = pd.Index(factor.levels).get_indexer(pd.Index(sample.values[factor.column]))
        places = [f"where {factor.column} is {name}" for name in factor.level_names]
        if len(places) <= 30 and (uneven := _compare_spreads(fit, fitted, codes, places)):
            found.append(replace(uneven, along=factor.column, column=factor.column, trend=0))
    return _worst(found)


def _compare_spreads(
    fit: LeastSquares, fitted: Floats, groups: Ints, places: list[str]
) -> Departure | None:
    """Brown and Forsythe's test: an F test on each residual's distance from its group's median."""
    r, distances, levels = fit.influence.studentized, {}, {}
    for code, place in enumerate(places):
        inside = np.flatnonzero((groups == code) & (fit.influence.leverage < 1))
        if len(inside) >= _SMALLEST_GROUP:
            distances[place] = np.abs(r[inside] - np.median(r[inside]))
            levels[place] = fitted[inside].mean()
    if len(distances) < 2:
        return None
    spreads = {place: float(d.mean()) for place, d in distances.items()}
    groups_seen, n = len(distances), sum(map(len, distances.values()))
    f = core.brown_forsythe(list(distances.values()))
    p_value = float(core.f_p_value(f, groups_seen - 1, n - groups_seen))
    widest, narrowest = max(spreads, key=spreads.__getitem__), min(spreads, key=spreads.__getitem__)
    at_an_end = levels[widest] in (min(levels.values()), max(levels.values()))
    trend = int(np.sign(levels[widest] - levels[narrowest])) * at_an_end
    ratio = max(spreads[widest], 1e-9) / max(spreads[narrowest], 1e-9)
    misses = sum(prediction_misses(fit, groups == places.index(widest)))
    return Departure(ratio, p_value, "", None, widest, narrowest, misses, trend)


def _directions(fit: LeastSquares) -> list[_Direction]:
    """Each numeric predictor's first term and, unless one predictor is all, the fitted values."""
    design = fit.sample.design
    alone = len(design.formula.predictors) == 1
    by_columns: dict[tuple[str, ...], _Direction] = {}
    for block in design.blocks:
        variable, *others = block.variables
        if not (others or isinstance(variable, Factor)):
            columns = tuple(block.reads)
            name = block.label if block.width == 1 else ", ".join(columns)
            plotted = None if alone else columns[0]
            by_columns.setdefault(columns, _Direction(block.names[0], name, plotted))
    terms = list(by_columns.values())
    return terms if alone and terms else [_Direction(None, FITTED, None), *terms]


def _worst(found: list[Departure]) -> Departure | None:
    """The clearest, with its p-value multiplied by the number looked at (Bonferroni)."""
    if not found:
        return None
    worst = min(found, key=lambda departure: (departure.p_value, -departure.size))
    return replace(worst, p_value=core.bonferroni(worst.p_value, len(found)))


def predictor_inflation(fit: LeastSquares) -> dict[str, float]:
    """A VIF for each predictor, however many terms it has.

    x is naturally like x² and x:z, and that does no harm. So interactions are left out, and a
    predictor's k terms count together, by the kth root of their generalised VIF.
    """
    sample, design = fit.sample, fit.sample.design
    members: dict[str, list[int]] = {}
    for block, positions in design.spans.items():
        if len(block.variables) == 1:
            members.setdefault(", ".join(block.reads), []).extend(positions)
    if len(members) < 2:
        return {}
    kept = np.sort(np.concatenate([np.arange(int(design.intercept)), *members.values()]))
    qr = decompose(sample.x[:, kept], sample.weights, intercept=design.intercept)
    return {
        name: max(core.generalised_vif(kept.searchsorted(positions), qr), 1) ** (1 / len(positions))
        for name, positions in members.items()
    }
