"""What the labels of a table's rows hint at: which rows stand apart, and where groups begin."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from regkit.arrays import Mask
from regkit.tables.cells import as_text, pattern_of
from regkit.tables.column_types import Column

_TOTAL = (
    r"(?:grand |sub-? ?)?total[se]?|sum|summe|suma|gesamt|totaal|razem|итого|всего|σύνολο|合[计計]"
)
_STATISTIC = (
    r"mean|average|avg|median|sd|sem|variance|st(?:d|andard)?\.? ?(?:dev|err)\w*|mittelwert|moyenne"
)
_IS_TOTAL = re.compile(rf"(?:{_TOTAL})(?: ?[:(].*)?", re.I)
_IS_SUMMARY = re.compile(rf"(?:\w+ )?(?:{_TOTAL}|{_STATISTIC})[.:]?|total .*", re.I)
_HINT = re.compile(
    rf"\b(?:{_TOTAL}|{_STATISTIC}|(?:over)?all|count|min(?:imum)?|maximum|possible)\b|^n$"
    r"|\bmax(?:\.| (?:point|score|mark))",
    re.I,
)

_MIN, _MAX = re.compile("min", re.I), re.compile("max", re.I)

FOOT = 12  # rows at the end of a table, which may all be summaries
_MOST_READ = 2000  # labels of a column


class RowLabels:
    """A mask over the rows for each kind of hint."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.summary = np.zeros(n, dtype=bool)  # it says so, even if its arithmetic is stale
        self.marked = np.zeros(n, dtype=bool)  # it reads as a summary's might
        self.blank = np.zeros(n, dtype=bool)  # where the others have a label
        self.unusual = np.zeros(n, dtype=bool)  # it is unlike the others
        self.unique = np.zeros(n, dtype=bool)
        self.group_starts: list[Mask] = []

    def note_blanks(self, blank: Mask) -> None:
        if blank.mean() < 0.7:
            self.blank |= blank

    def read(self, column: Column, worded: Mask, *, leading: bool) -> None:
        """Take in a column, of which these rows hold words."""
        codes = column.codes
        times = np.bincount(codes, minlength=len(column.cells))
        alone = worded & (times[codes] == 1)
        self.unique |= alone
        # Rare labels matter most, and then those at the ends of the table.
        order = np.argsort(times[codes[worded]], kind="stable")[:_MOST_READ]
        read = np.union1d(codes[worded][order], codes[-FOOT:][worded[-FOOT:]])
        texts = pd.Series([as_text(cell) for cell in column.cells[read]], read, dtype=object)

        def rows_where(test: Callable[[str], object]) -> Mask:
            return np.isin(codes, read[texts.map(test).notna()])

        in_runs = np.isin(codes, codes[1:][codes[1:] == codes[:-1]])
        hinted = rows_where(_HINT.search)
        if rows_where(_MIN.fullmatch).any():  # without Min, Max is a name
            hinted |= rows_where(_MAX.fullmatch)
        self.marked |= hinted & ~in_runs & (alone | (times[codes] < self.n / 3))
        closing = (alone & rows_where(_IS_SUMMARY.fullmatch))[::-1]
        self.summary |= np.logical_and.accumulate(closing)[::-1] | (
            rows_where(_IS_TOTAL.fullmatch) & leading
        )
        if column.valued:  # a word among numbers or dates
            self.marked |= worded
            return

        self.note_blanks(~worded)
        latest = codes[np.maximum.accumulate(np.where(worded, np.arange(self.n), 0))]
        if alone.mean() < 0.6:
            self.unusual |= alone
            if in_runs.mean() > 0.55:  # a label that keeps coming between the groups
                self.marked |= worded & ~in_runs & ~alone
            self.group_starts.append(np.diff(latest, prepend=-1) != 0)
        shapes = texts.map(lambda text: re.sub(r"[^\W\d]", "a", pattern_of(text)))
        shares = shapes.map(shapes.value_counts(normalize=True))
        if len(texts) > 3 and shares.max() > 0.55:
            self.unusual |= alone & np.isin(codes, read[shares < shares.max() / 3])
        for row in np.flatnonzero(np.isin(codes, read) & alone)[:_MOST_READ]:
            group = as_text(column.cells[latest[row - 1]]).split()  # as in "East Total"
            self.marked[row] |= bool(row and group and set(group) < set(texts[codes[row]].split()))
