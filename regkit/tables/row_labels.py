"""What the labels of a table's rows hint at. A summary's label tends to be unlike the others."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from regkit.arrays import Ints, Mask
from regkit.tables.cells import as_text, pattern_of
from regkit.tables.column_types import Column

_TOTAL = (
    r"(?:grand |sub-? ?)?total[se]?|sum|summe|suma|gesamt|totaal|razem|итого|всего|σύνολο|合[计計]"
)
_STATISTIC = (
    r"mean|average|avg|median|sd|sem|variance|st(?:d|andard)?\.? ?(?:dev|err)\w*|mittelwert|moyenne"
)
_IS_TOTAL = re.compile(rf"(?:{_TOTAL})(?: ?[:(].*)?", re.I)
_IS_SUMMARY = re.compile(rf"(?:\w+ )?(?:{_TOTAL}|{_STATISTIC})(?:[.:]| ?[(±].*)?|total .*", re.I)
_HINT = re.compile(
    rf"\b(?:{_TOTAL}|{_STATISTIC}|(?:over)?all|count|min(?:imum)?|maximum|possible|weights?)\b"
    r"|^n$|\bmax(?:\.| (?:point|score|mark))",  # by itself, Max is a name
    re.I,
)
_EXTREME = re.compile("min|max", re.I)
_CODE = re.compile("[A-Z]{2,3}")
FOOT = 12  # rows at the end of a table, which may all be summaries
_MOST_READ = 2000  # labels of a column


class RowLabels:
    """Each hint is a mask over the rows."""

    def __init__(self, columns: list[Column], row_numbers: Ints) -> None:
        self.named = np.zeros(len(row_numbers), dtype=bool)  # it says that it is a summary
        self.worded = self.named.copy()  # it reads as a summary's might
        self.unique = self.named.copy()
        self.apart = np.diff(row_numbers, prepend=row_numbers[0]) > 1  # under an empty row
        self.blank: list[Mask] = []
        self.unusual = [self.apart]
        self.group_ends = [np.roll(self.apart, -1)]
        ids = next((column for column in columns[:2] if column.valued), None)
        if ids and ids.numbers_the_rows:
            self.blank.append(np.isnan(ids.numbers()))
        for position, column in enumerate(columns):
            if (words := column.words()).any():
                self._read(column, words, position)
        self.blank = [rows for rows in self.blank if 0 < rows.mean() < 0.7]
        self.unusual = [rows for rows in self.unusual if 0 < rows.mean() < 0.6]

    def hinted(self, cases: Mask) -> Mask:
        """The rows whose labels read as a summary's, or are blank as few of these cases' are."""
        rare = (k for k in self.blank if 10 * np.count_nonzero(k & cases) < len(cases))
        return np.any([self.worded, *rare], axis=0)

    def unlike(self, cases: Mask) -> Mask:
        """The rows whose labels are a hint, or have something that none of these cases has."""
        own = (k for k in self.unusual if not (k & cases).any())
        return np.any([self.hinted(cases), *own], axis=0)

    def _read(self, column: Column, words: Mask, position: int) -> None:
        codes = column.codes
        times = np.bincount(codes)[codes]
        alone, changes = words & (times == 1), np.diff(codes, prepend=-1) != 0
        in_run = ~changes | ~np.roll(changes, -1)
        # Rare labels matter most, and then those at the foot of the table.
        rarest = codes[words][np.argsort(times[words], kind="stable")[:_MOST_READ]]
        read = np.union1d(rarest, codes[-FOOT:][words[-FOOT:]])
        texts = pd.Series([as_text(cell) for cell in column.cells[read]], read, dtype=object)

        def rows_where(test: Callable[[str], object]) -> Mask:
            return np.isin(codes, read[texts.map(test).notna()])

        extremes = rows_where(_EXTREME.fullmatch)
        named = alone & (rows_where(_IS_SUMMARY.fullmatch) | (extremes & (extremes.sum() == 2)))
        coded = rows_where(_CODE.fullmatch)
        named &= ~coded | (coded[words].mean() < 0.7)  # among codes, SD is a state
        closing = np.logical_and.accumulate(named[::-1])[::-1]
        self.named |= closing | (rows_where(_IS_TOTAL.fullmatch) & (position < 2))
        self.worded |= rows_where(_HINT.search) & ~in_run & (alone | (3 * times < len(codes)))
        self.unique |= words if alone.mean() > 0.5 else alone  # two cases may share a name
        if column.valued:  # a word among numbers or dates may be a label, or a remark
            self.worded |= words & (position == 0)
            self.unusual.append(words)
            return
        shapes = texts.map(lambda text: re.sub(r"[^\W\d]", "a", pattern_of(text)))
        unlike = np.isin(codes, read[shapes != shapes.mode()[0]])
        self.blank.append(~words)
        self.unusual += [alone, words & ~alone, words & ~in_run, unlike]
        if in_run.mean() > 0.5:
            self.group_ends += [changes, np.roll(changes, -1)]
