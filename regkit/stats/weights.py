"""Weights, as a user gives them, checked and lined up with a table's rows."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError, suggest
from regkit.formula.columns import column

Weights: TypeAlias = "str | pd.Series[Any] | ArrayLike | None"
_WIDEST_RATIO = 1e20


def read_weights(weights: Weights, table: pd.DataFrame) -> Floats | None:
    """One weight for each row of the table: from a column, a Series by label, or an array."""
    if weights is None:
        return None
    if isinstance(weights, str):
        if weights not in table.columns:
            raise RegkitError(
                f"The table has no column {weights!r} of weights. {suggest(weights, table.columns)}"
            )
        weights = column(table, weights)
    if isinstance(weights, pd.Series):
        weights = _aligned(weights, table.index).to_numpy(na_value=np.nan)
    try:
        values = np.array(weights, dtype=float)
    except (TypeError, ValueError) as error:
        raise RegkitError(f"Weights must be numbers: {error}.") from None
    if values.ndim == 0:
        values = np.full(len(table), values)
    if values.shape != (len(table),):
        raise RegkitError(
            f"There are {wording.count(values.size, 'weight')} for "
            f"{wording.count(len(table), 'row')}. Give one for each row, or a column's name."
        )
    if (infinite := np.isinf(values)).any():
        raise RegkitError(
            f"The weight is infinite in {wording.first_row(table.index[infinite])}. The usual "
            "cause is 1/0: look for a zero in what you divided by."
        )
    if (negative := values < 0).any():
        raise RegkitError(
            f"The weight is negative, {values[negative][0]:g}, in "
            f"{wording.first_row(table.index[negative])}. A weight is 1/variance: make it positive."
        )
    positive = values[values > 0]
    if len(positive) and positive.max() / _WIDEST_RATIO > positive.min():
        raise RegkitError(
            f"The weight in {wording.first_row(table.index[values == positive.max()])} is over "
            f"{_WIDEST_RATIO:g} times the smallest, so that the lighter rows are lost in rounding. "
            "The usual cause is dividing by a variance that is all but zero."
        )
    return values


def _aligned(weights: "pd.Series[Any]", labels: pd.Index) -> "pd.Series[Any]":
    if weights.index.equals(labels):
        return weights
    if not weights.index.is_unique:
        raise RegkitError(
            "The weights' row labels repeat, so they cannot be matched to the table's. "
            "Make the weights a column of the table, and pass its name."
        )
    if len(unmatched := labels[~labels.isin(weights.index)]):
        raise RegkitError(
            f"The weights' labels differ from the table's: there is no weight for "
            f"{wording.rows(unmatched)}. Make the weights a column of the table, and pass its name."
        )
    if len(spare := weights.index[~weights.index.isin(labels)]):
        raise RegkitError(
            f"The weights' labels differ from the table's, which has no {wording.rows(spare)}. "
            "If the table is a subset with its labels kept, pass weights.loc[data.index]."
        )
    return weights.reindex(labels)
