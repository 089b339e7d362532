"""What the labels of a table's rows hint at. A summary's label tends to be unlike the others."""

import re

import numpy as np
import pandas as pd

from regkit.arrays import Ints, Mask
from regkit.tables.cells import as_text, pattern_of
from regkit.tables.columns import Column

_TOTAL = (
    r"(?:grand |sub-? ?)?total[set]?|sum|summe|suma|(?:ins)?gesamt|totaal|razem|ogółem|celkem"
    r"|toplam|yhteensä|összesen|jumlah|tổng cộng|итого|всего|σύνολο"
    r"|[合总總][计計]|합계|(?:ال)?مجموع"
)
_STATISTIC = (
    r"mean|average|avg|median|sd|sem|variance|st(?:d|andard)?\.? ?(?:dev|err)\w*|mittelwert|moyenne"
)
_IS_TOTAL = rf"(?:{_TOTAL})(?: ?[:(].*)?"
_IS_SUMMARY = rf"(?:\w+ )?(?:{_TOTAL}|{_STATISTIC})(?:[.:]| ?[(±].*)?|total .*"
# A mean that is rounded like the cases can look just like one, so its names matter most.
_AVERAGE = (
    r"(?:pro)?m[eé]di[aáoe]\w*|\w*s(?:ch)?nitt?\w*|gemiddeld\w*|medel\w*|keskiarvo|průměr|priemer"
    r"|średni\w|átlag|orta(?:lama|nca)|pros[ij]*ek|rata-rata|trung bình|средн\w+|медиана|μέσ\w+"
    r"|ממוצע|(?:ال)?متوسط|औसत|平均\w*|中[央位]\w|평균"
)
_OTHER = (
    r"(?:over)?all|world|ensemble|count|mod[ae]|m[ai][xn]imum|max(?=\.| point| score| mark)"
    r"|possible|weights?"
)
_HINT = rf".*\b(?:{_TOTAL}|{_STATISTIC}|{_AVERAGE}|{_OTHER})\b.*|n|lower|upper"
_MOST_READ = 2000  # labels of a column


class RowLabels:
    """Each hint is a mask over the rows."""

    def __init__(self, columns: list[Column], row_numbers: Ints) -> None:
        apart = np.diff(row_numbers, prepend=row_numbers[0]) > 1  # under an empty row
        # Whether a label says "summary"; hints at it; is a name, not a code; is also a neighbour's.
        self.named, self.worded, self.own, self.grouped = np.zeros((4, len(apart)), dtype=bool)
        self.foot = apart.argmax() if apart[-4:].sum() == apart.sum() == 1 else len(apart)
        # Rows that share something which most others lack, and the first or last rows of groups.
        self.kinds = [self.worded, apart, np.arange(len(apart)) >= self.foot]
        self.groups: list[Ints] = []
        self.places = [np.roll(apart, -1)]
        ids = next((pd.Series(c.numbers()) for c in columns[:2] if c.valued), pd.Series())
        if len(ids) and (some := ids[:_MOST_READ].dropna()).is_unique and not (some % 1).any():
            self.kinds.append(ids.isna().to_numpy())
        labelled = [(k, words) for k, words in enumerate(map(Column.words, columns)) if words.any()]
        for position, words in labelled:
            self._read(columns[position], words, position)
        self.own &= ~self.grouped
        self.exist = bool(labelled)
        self.kinds = [rows for rows in self.kinds if 0 < rows.mean() < 0.7]

    def unlike(self, rows: Ints, cases: Mask) -> Mask:
        """Whether each row's label has something that none of the cases' has."""
        own = (kind[rows] for kind in self.kinds if not (kind & cases).any())
        return np.any([self.worded[rows], *own], axis=0)

    def _read(self, column: Column, words: Mask, position: int) -> None:
        codes = column.codes
        times = np.bincount(codes)[codes]
        alone, changes = words & (times == 1), np.diff(codes, prepend=-1) != 0
        in_run = ~changes | ~np.roll(changes, -1)
        # Rare labels matter most, and of those the last.
        read = np.unique(codes[words][np.argsort(-times[words], kind="stable")[-_MOST_READ:]])
        texts = pd.Series([as_text(cell) for cell in column.cells[read]], read, dtype=object)

        def rows_like(pattern: str) -> Mask:
            return np.isin(codes, read[texts.str.fullmatch(pattern, case=False)])

        shapes = texts.map(lambda text: re.sub(r"[^\W\d]", "a", pattern_of(text)))
        commonest = shapes.mode()[0]
        unlike = np.isin(codes, read[shapes != commonest])
        extremes = rows_like("min|max")  # by itself, Max is a name
        named = alone & (rows_like(_IS_SUMMARY) | (extremes & (extremes.sum() == 2)))
        named &= unlike | (commonest != "aa")  # among codes, SD is a state
        self.named |= np.logical_and.accumulate(named[::-1])[::-1]
        self.named |= rows_like(_IS_TOTAL) & (position < 2)
        self.worded |= rows_like(_HINT) & ~in_run & (alone | (3 * times < len(codes)))
        self.own |= (words if alone.mean() > 0.5 else alone) & ~rows_like(r"\D*\d[\d\W]*")
        if column.valued and position == 0:  # elsewhere, a word among values is a stray cell
            self.kinds.append(words)
            self.foot = len(words) - words[::-1].argmin() if words[-2:].all() else self.foot
        elif not column.valued:
            self.kinds += [~words, alone, words & ~alone, words & ~in_run, unlike & ~in_run]
            self.groups += [codes] * bool(alone.mean() < 0.5)
            self.grouped |= words & in_run & (in_run.mean() > 0.4)
            self.places += [changes, np.roll(changes, -1)] * bool(in_run.mean() > 0.5)
