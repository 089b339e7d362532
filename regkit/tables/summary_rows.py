"""Rows that sum up other rows. Fitted as cases, they would have enormous leverage.

A summary is known by its arithmetic, in any language: its numbers are a sum, a mean or the like
of a block of rows, by a coincidence too great for an ordinary case. Its label is a further hint.
"""

import warnings

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats, Ints, Mask
from regkit.tables.cells import quote
from regkit.tables.choices import AmbiguousFileError, Choices
from regkit.tables.column_types import Column
from regkit.tables.row_labels import FOOT, RowLabels

_DOUBT = 1e-3  # the chance that each kind of search may find a summary in an ordinary table
_HINTED = 0.02  # how much less of a coincidence it takes if the label is a hint
_REACH = 300  # rows beyond the last summary, within which one with an ordinary label is sought
_SAMPLE = 2000  # rows
_MOST_COLUMNS = 30


def without_summaries(cells: pd.DataFrame, columns: list[Column], choices: Choices) -> pd.DataFrame:
    """The cells without their summary rows, if the caller has said so."""
    if choices.totals == "keep":
        return cells
    with (
        np.errstate(all="ignore"),
        warnings.catch_warnings(action="ignore", category=RuntimeWarning),
    ):
        found = _Search(columns, cells.index.to_numpy()).run()
    if not found.any() or found.all():
        return cells
    first = quote(cells[found].iloc[0].dropna())
    which = (
        f"{wording.rows(cells.index[found], 12)}, {'such as ' if found.sum() > 1 else ''}{first}"
    )
    if choices.totals is None:
        raise AmbiguousFileError(
            f"There seems to be a total or another summary of the data in {which}.",
            "totals",
            {"leave it out": "drop", "it is a case like the others": "keep"},
        )
    choices.say(f"Left out as totals or other summaries: {which}.")
    return cells[~found]


class _Measure:
    """A column's numbers, and what an ordinary one of them looks like."""

    def __init__(self, values: Floats) -> None:
        self.values, self.filled = values, np.isfinite(values)
        known = values[self.filled]
        self.sample = np.sort(known[:: len(known) // _SAMPLE + 1])
        low, self.centre, high = np.quantile(self.sample, [0.25, 0.5, 0.75])
        self.unit = float(np.quantile(_last_digit(self.sample), 0.5, method="higher"))
        self.spread = max((high - low) / 1.35, self.sample.std() / 3, self.unit)

    def chance(self, rows: Ints, computed: Floats, terms: Ints | int = 0) -> Floats:
        """How likely ordinary cells are to agree this well with a statistic. NaN if they do not.

        A sum of so many ``terms`` also carries their rounding.
        """
        given = self.values[rows]
        digit, error = _last_digit(given), np.abs(given - computed)
        rounding = np.minimum(self.unit * np.sqrt(terms), 1e-3 * np.abs(given))
        width = np.maximum(2 * error, np.minimum(digit, self.unit))
        far = np.maximum(np.abs(given - self.centre) / self.spread, 1)
        low, high = (np.searchsorted(self.sample, given + side * width / 2) for side in (-1, 1))
        ties = (high - low - 1) / len(self.sample)
        chance = np.clip(width / (2.5 * self.spread * far**2), ties, 1)
        return np.where(error <= 0.500001 * digit + rounding, chance, np.nan)

    def statistics(self, block: Mask) -> Floats:
        """What a footer might say of these rows. A case could equal any of the last seven."""
        x = self.values[block & self.filled]
        x = x if len(x) else np.full(1, np.nan)
        n, mean, sd = len(x), x.mean(), x.std(ddof=1)
        spreads = [sd, x.std(), sd**2, x.var(), sd / n**0.5, 100 * sd / mean]
        return np.array([x.sum(), mean, *spreads, n, *np.quantile(x, np.arange(5) / 4), np.ptp(x)])


def _last_digit(values: Floats) -> Floats:
    """The place of each number's last digit that is written: 1, 0.1, 0.01 and so on."""
    digit = np.maximum(np.abs(values), 1e-9) * 1e-12
    for decimals in range(9, -1, -1):
        exact = np.abs(values.round(decimals) - values) <= 1e-13 * np.abs(values)
        digit = np.where(exact, 10.0**-decimals, digit)
    return digit


def _together(chances: Floats, filled: Mask) -> Floats:
    """The chance for a row, from its cells' along the first axis. Any cell could have agreed."""
    disagreeing = (filled & np.isnan(chances)).sum(axis=0)
    choices = np.where(disagreeing > 0, 2 * filled.sum(axis=0), 1)
    return np.nanprod(np.minimum(chances * choices, 1), axis=0)


class _Search:
    def __init__(self, columns: list[Column], row_numbers: Ints) -> None:
        self.n, self.measures = len(row_numbers), list[_Measure]()
        self.labels = labels = RowLabels(self.n)
        for position, column in enumerate(columns[:_MOST_COLUMNS]):
            values = column.numbers()
            if np.isfinite(values).any():
                self.measures.append(measure := _Measure(values))
                if position < 3 and measure.unit == 1 and np.diff(measure.sample).all():
                    labels.note_blanks(~measure.filled)  # these may be the cases' ids
            if (worded := column.words()).any():
                labels.read(column, worded, leading=position < 2)
        self.apart = np.diff(row_numbers, prepend=row_numbers[0]) > 1  # under an empty row
        self.odd = (
            labels.marked | labels.blank | labels.unusual | (self.apart & (self.apart.sum() < 3))
        )
        self.found, self.grouped = np.zeros(self.n, dtype=bool), False
        self.summed = 2  # the rows before this one are cases

    def run(self) -> Mask:
        if self.measures and self.n > 2:
            self.filled = np.array([measure.filled for measure in self.measures])
            while self._find_sums_and_means():
                pass
            self._find_footer()
            self._find_full_marks()
            self._find_loose_ends()
            self.found |= self.labels.summary
            for order in (1, -1):
                self._find_subtotals(np.arange(self.n)[::order])
        return self.found | self.labels.summary

    def _blocks(self, rows: Ints) -> tuple[Ints, Ints]:
        """Where the blocks that each row might sum up begin and end: just above it, or below."""
        at, found = np.arange(self.n), self.found
        breaks = [found, found & np.roll(found, 1), self.odd]  # after summaries of either level
        starts = [at == 0, self.apart, *(np.roll(mask, 1) for mask in breaks)]
        lows, highs = [], []
        for start in [*starts, *self.labels.group_starts[:3]]:
            edges = np.concatenate([[0], np.flatnonzero(start), [self.n] * 2])
            lows += [edges[np.maximum(np.searchsorted(edges, rows) - 1, 0)], rows + 1]
            end = edges[np.searchsorted(edges[:-1], rows + 1, "right")]
            highs += [rows, np.maximum(end - (self.odd[end - 1] & (end < self.n)), rows + 1)]
        # A mean may stand anywhere, as in a ranking. It is the mean of all the rows, itself too.
        return np.array([*lows, 0 * rows]), np.array([*highs, 0 * rows + self.n])

    def _find_sums_and_means(self) -> bool:
        """One pass, anywhere in the table. What it finds is left out of the next pass's sums."""
        at, labels = np.arange(self.n), self.labels
        since = at - np.maximum.accumulate(np.where(self.found, at, 0))
        odd = self.odd & (self.odd.cumsum() < 10 * _SAMPLE)
        rows = np.flatnonzero(~self.found & (odd | (since < _REACH) | (at >= self.n - FOOT)))
        if not len(rows):
            return False
        (low, high), sums, means = self._blocks(rows), [], []
        for measure in self.measures:
            counted = measure.filled & ~self.found
            x = np.where(counted, measure.values, 0)
            running = (np.concatenate([[0], each.cumsum()]) for each in (x, counted, x != 0))
            total, count, terms = (each[high] - each[low] for each in running)
            as_sum, as_mean = (
                measure.chance(rows, total, count),
                measure.chance(rows, total / count),
            )
            # To repeat the one number of a block, or the row above, is no coincidence.
            sums.append(np.where((terms < 2) & ~np.isnan(as_sum), 1, as_sum))
            repeats = (x[rows] == x[rows - 1]) | (count < 2)
            means.append(np.where(repeats & ~np.isnan(as_mean), 1, as_mean))
        filled, odd, end = self.filled[:, None, rows], odd[rows], np.isin(rows, [0, self.n - 1])
        agrees = [(~np.isnan(c) == filled).all(axis=0) & filled.any(axis=0) for c in (sums, means)]
        as_sum, as_mean = (_together(np.array(each), filled) for each in (sums, means))
        chance = np.minimum(as_sum, np.where(odd | (end & agrees[1]), as_mean, 1))
        hinted = (labels.marked | labels.blank)[rows]
        adds_up = hinted & (agrees[0] & (high > low + (high > rows))).any(axis=0)
        # The more rows that are tried in vain, the more of a coincidence it takes.
        tried = 1 + np.count_nonzero(odd & ~adds_up & (chance.min(axis=0) > 0.05))
        allowance = np.select(
            [odd & end, labels.marked[rows], odd, end],
            [_HINTED, _HINTED * tried, 10 * _HINTED * tried, 0.5],
            default=10 * self.n,
        )
        new = (chance.min(axis=0) * allowance <= _DOUBT) | labels.summary[rows]
        # Subtotals come in sets: what adds up under such a label needs no more evidence.
        if new.any() or self.found.any() or adds_up.sum() >= max(tried, 2):
            new |= adds_up
        # Under any label, several blocks that each end in their sum are no coincidence either.
        exact = np.where(agrees[0], np.minimum(as_sum * len(rows) / 3, 1), 1)
        in_sets = (exact.prod(axis=1) <= _DOUBT / 10) & ((exact < 1).sum(axis=1) > 1)
        new |= (exact[in_sets] < 1).any(axis=0)
        self.found[rows[new]] = True
        for k, best in zip(np.flatnonzero(new), chance[:, new].argmin(axis=0), strict=True):
            self.grouped |= (
                rows[k] < self.n - FOOT
                or (agrees[0][:, k] & (low[:, k] > 0) & (high[:, k] > low[:, k])).any()
                or (low[best, k] > 0)
            )
            if as_sum[best, k] < min(as_mean[best, k], 1) and high[best, k] <= rows[k]:
                self.summed = max(self.summed, high[best, k])
            self._take_neighbours(rows[k], low[best, k], high[best, k])
        return bool(new.any())

    def _explained(self, rows: Ints, low: int, high: int) -> Floats:
        """For each row, the chance of its agreeing as it does with some statistic of a block."""
        block = ~self.found
        block[:low] = block[high:] = False
        chances = np.array([m.chance(rows, m.statistics(block)[:, None]) for m in self.measures])
        chances[:, -7:, ~(self.odd | self.labels.unique)[rows]] = np.nan
        filled = self.filled[:, None, rows]
        mostly = 2 * (~np.isnan(chances)).sum(axis=0) > filled.sum(axis=0)
        return np.where(mostly, _together(chances, filled), np.inf).min(axis=0)

    def _take_neighbours(self, row: int, low: int, high: int) -> None:
        """A mean is often followed by other statistics of the same block."""
        rows = np.arange(row + 1, min(row + FOOT, self.n))
        if (
            high <= row
            and len(rows)
            and not self.found[rows[0]]
            and (self.odd[rows[0]] or self.n - row < FOOT)
        ):
            chance = self._explained(rows, low, high)
            marked, blank = self.labels.marked[rows], self.labels.blank[rows]
            belongs = (chance <= np.where(marked | blank, 1, _DOUBT * self.odd[rows])) | (
                marked & blank
            )
            self.found[rows[np.logical_and.accumulate(belongs | self.found[rows])]] = True

    def _find_footer(self) -> None:
        """The last few rows together, each as some statistic of all the rows above them."""
        cuts, labels = np.arange(max(self.n - FOOT, self.summed), self.n), self.labels
        if self.n > 10 * _SAMPLE:  # where each try takes long, there must be a hint
            cuts = cuts[(self.odd | self.found)[cuts]][:3]
        allowance = np.select([labels.marked, self.odd], [_HINTED, 10 * _HINTED], 10)
        for cut in cuts.tolist():
            rows = np.arange(cut, self.n)
            chance, found = self._explained(rows, 0, cut), self.found[rows]
            hinted = (labels.marked | labels.blank)[rows]
            belongs = found | (chance <= np.where(hinted, 1, 0 if self.grouped else 0.1))
            # A statistic that we do not know may stand among those that we do.
            unknown = ~belongs & ~hinted
            if unknown.sum() > (0 if self.grouped else 2) or not labels.unique[rows[unknown]].all():
                continue
            costs = np.where(
                belongs, np.minimum(chance * allowance[rows], 1), np.where(hinted, 1, 30)
            )
            if belongs[0] and (costs.prod() <= _DOUBT or (found.any() and not unknown.any())):
                self.found[rows] = True
                return

    def _find_subtotals(self, rows: Ints) -> None:
        """Whatever their labels and sizes: the rows fall into blocks that each end in their sum."""
        measures, known = self.measures[:3], self.found[rows]
        x = np.array([np.nan_to_num(m.values[rows]) for m in measures])
        before, slack = x.cumsum(axis=1) - x, np.array([[m.unit / 2] for m in measures])
        start, ends, chance = 0, [], 1.0
        while start < self.n:
            for reach in (_REACH, self.n):
                block = slice(start, start + reach)
                sums = (np.abs(x[:, block] - before[:, block] + before[:, [start]]) < slack).all(0)
                sums[0] = False
                if (closes := sums | known[block]).any():
                    break
            else:
                return
            if not known[end := start + int(closes.argmax())]:
                ends.append(end)
            if not known[end] and end > start + 1 and chance > 1e-30:  # a repeat is no coincidence
                cells = [m.chance(rows[end], m.values[rows[end]]) for m in measures]
                chance *= min(float(np.nanprod(cells)) * (end - start), 1)
            start = end + 1
        grand = (np.abs(x[:, known] - x[:, ends].sum(axis=1, keepdims=True)) < slack).all(axis=0)
        if len(ends) > 1 and (chance <= _DOUBT / 10 or grand.any()):
            self.found[rows[ends]] = True

    def _find_loose_ends(self) -> None:
        """Under the table's only gap, part-filled rows hold what was worked out from it."""
        if self.apart.sum() == 1 and (cut := int(self.apart.argmax())) > max(self.n - FOOT, 2):
            cells = self.filled.sum(axis=0)
            self.found[cut:] |= cells[cut:].max() < cells[:cut].min()

    def _find_full_marks(self) -> None:
        """A gradebook's row of the points possible: round numbers that no case exceeds by much."""
        for row in np.flatnonzero(self.odd[:2] & ~self.found[:2] & (self.n > 3)):
            given = [(m.values[row], m.sample) for m in self.measures if m.filled[row]]
            tops = [value >= np.quantile(sample, 0.9, method="higher") for value, sample in given]
            round_ones = sum(value % 5 == 0 and (sample % 5).any() for value, sample in given)
            if given and all(tops) and (self.labels.marked[row] or round_ones >= 2):
                self.found[row] = True
