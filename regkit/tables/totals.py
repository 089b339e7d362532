"""Rows that sum up the others. Fitted as data, one would have enormous leverage."""

import re
from typing import Any

import numpy as np
import pandas as pd

from regkit import wording
from regkit.tables.cells import quote
from regkit.tables.choices import AmbiguousFileError, Choices

_TOTAL = re.compile(
    r"(?:(?:grand |sub-? ?)?total[se]?|sum|summe|suma|gesamt|totaal|razem|итого|всего|σύνολο"
    r"|合计|合計)(?: ?[:(].*)?",
    re.IGNORECASE,
)
# These can name a case too, so they count only at the foot of the table.
_SUMMARY = re.compile(
    r"(?:total .*|.* total|mean|average|avg|median|sd|st(?:d|andard)?\.? ?dev\w*|mittelwert"
    r"|moyenne|overall|all|count|min(?:imum)?|max(?:imum)?):?",
    re.IGNORECASE,
)


def labelled_totals(cells: pd.DataFrame) -> list[int]:
    """The rows whose first or second cell calls them a total or an average."""
    found: set[int] = set()
    for name in cells.columns[:2]:
        column = cells[name]
        if labels := list(filter(_TOTAL.fullmatch, map(str, column.to_numpy()))):
            found.update(column.index[column.isin(labels)])
    for number, *row in cells.iloc[:-9:-1].itertuples():
        labels_here = [(k, cell) for k, cell in enumerate(row) if _says(_SUMMARY, cell)]
        if any((cells.iloc[:, k] == cell).sum() == 1 for k, cell in labels_here) or any(
            _says(_TOTAL, cell) for cell in row
        ):
            found.add(number)
        elif number not in found:
            break
    return sorted(found)


def _says(pattern: re.Pattern[str], cell: Any) -> bool:
    return isinstance(cell, str) and bool(pattern.fullmatch(cell))


def unlabelled_totals(table: pd.DataFrame) -> list[int]:
    """The last row, if at least half of its numbers are the sums of the positive ones above."""
    numbers = table.select_dtypes("number").to_numpy(dtype=float)
    if len(numbers) < 4:
        return []
    above, last = np.nan_to_num(numbers[:-1], posinf=0, neginf=0), numbers[-1]
    with np.errstate(all="ignore"):
        sums = np.isclose(above.sum(axis=0), last, rtol=1e-3, atol=0)
    # A sum of few terms, or of terms that can cancel, may match by chance.
    terms = (above > 0).sum(axis=0)[sums & (above >= 0).all(axis=0)]
    if terms[terms >= 3].sum() >= 4 and 2 * sums.sum() >= np.isfinite(last).sum():
        return [table.index[-1]]
    return []


def without_totals(cells: pd.DataFrame, numbers: list[int], choices: Choices) -> pd.DataFrame:
    """The cells without these rows, if the caller has said so."""
    if not numbers:
        return cells
    which = f"{wording.rows(pd.Index(numbers))}, {quote(cells.loc[numbers[0]])}"
    if choices.totals is None:
        raise AmbiguousFileError(
            f"There seems to be a total or another summary of the data in {which}.",
            "totals",
            {"leave it out": "drop", "it is a case like the others": "keep"},
        )
    choices.say(f"Left out as totals: {which}.")
    return cells.drop(index=numbers)
