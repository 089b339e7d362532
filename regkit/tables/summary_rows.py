"""Rows that sum up other rows. Fitted as cases, they would have enormous leverage.

A summary is known by its arithmetic, in any language: its numbers are a sum, a mean or the like
of a block of rows, by a coincidence too great for an ordinary case. Its label is a further hint.
"""

import warnings
from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
import scipy

from regkit import wording
from regkit.arrays import Ints, Mask
from regkit.tables.cells import quote
from regkit.tables.choices import AmbiguousFileError, Choices
from regkit.tables.coincidence import Numbers
from regkit.tables.column_types import Column
from regkit.tables.row_labels import FOOT, RowLabels

_DOUBT = 2e-3  # the chance that one guess finds a summary in an ordinary table
# What a chance is multiplied by, for a label that is a hint, is unusual, or is like the others.
_HINTED, _UNUSUAL, _ORDINARY = 0.02, 0.5, 10
_MOST_COLUMNS, _MOST_CELLS = 30, 1_500_000
_LONG = 20_000  # rows, beyond which a footer of several rows must have an unusual label

Guess = tuple[float, Ints]  # the log of the chance of its being a coincidence, and its rows


def without_summaries(cells: pd.DataFrame, columns: list[Column], choices: Choices) -> pd.DataFrame:
    """The cells without their summary rows, if the caller has said so."""
    if choices.totals == "keep":
        return cells
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        found = _summaries(columns[:_MOST_COLUMNS], cells.index.to_numpy())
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


def _summaries(columns: list[Column], row_numbers: Ints) -> Mask:
    """Take the best guess, leave its rows out, and guess again, until none is good enough."""
    labels, n = RowLabels(columns, row_numbers), len(row_numbers)
    measures = [x for x in map(Column.numbers, columns) if np.isfinite(x).any()]
    if not measures or n < 3:
        return labels.named
    measures.sort(key=lambda x: np.isnan(x[-1]))  # in a long table, a few columns are enough
    x, found = np.array(measures[: max(_MOST_CELLS // n, 3)]), np.zeros(n, dtype=bool)
    while (~found).sum() > 2:
        numbers = Numbers(x, ~found)
        guesses = [*_ends(numbers, labels, found), *_within(numbers, labels, found)]
        chance, rows = min(guesses, key=lambda guess: guess[0], default=(0, None))
        if chance <= np.log(_DOUBT):
            found[rows] = True
        elif (unproven := _unproven(numbers, labels, found) & ~found).any():
            found |= unproven
        else:
            break
    return found | labels.named


def _ends(numbers: Numbers, labels: RowLabels, found: Mask) -> Iterator[Guess]:
    """The first or last few rows together, each as some statistic of all the other rows."""
    left = np.flatnonzero(~found)
    for order, size in [*product([-1], range(1, FOOT + 1)), (1, 1), (1, 2)]:
        rows, cases = left[::order][:size], ~found
        cases[rows] = False
        if size > len(left) - 2:
            continue
        hinted = labels.hinted(cases)[rows]
        unusual = labels.unlike(cases)[rows] | (numbers.finer(rows, cases) & labels.unique[rows])
        if size > 1 and len(left) > _LONG and not unusual[-1]:
            continue
        if size == 1:  # the likeliest place of all
            factors = np.where(unusual, _HINTED, _UNUSUAL)
        else:
            factors = np.select([hinted, unusual], [_HINTED, _UNUSUAL], _ORDINARY)
        chances = factors * numbers.of_all(rows, cases, unusual | labels.unique[rows])
        # A statistic that we do not know may stand among those that we do.
        unknown = np.select([hinted, labels.unique[rows]], [1, 30], np.inf)
        if chances[-1] < (0.3 if unusual[-1] else 0.02):
            yield np.log(np.minimum(chances, unknown)).sum(), rows


def _within(numbers: Numbers, labels: RowLabels, found: Mask) -> Iterator[Guess]:
    """Rows that have something in common: a kind of label, a place in their groups, or a sum."""
    kinds = [
        (_HINTED, [labels.worded, *labels.blank]),
        (_UNUSUAL, labels.unusual),
        (_ORDINARY, labels.group_ends),
        (None, _sums_and_means(numbers, found)),
    ]
    for factor, kind in ((factor, kind) for factor, each in kinds for kind in each):
        rows, cases = np.flatnonzero(kind & ~found), ~kind & ~found
        if len(rows) > FOOT:  # if most of the first few do not agree, the rest need no look
            first = numbers.of_blocks(rows[:FOOT], cases[: rows[FOOT]])
            rows = rows[: len(rows) * (np.median(first) < 1)]
        if not len(rows):
            continue
        chances = np.minimum(numbers.of_blocks(rows, cases), numbers.of_all(rows, cases))
        # Take the k that agree best. The more ways to choose them, the less of a coincidence.
        order, k = np.argsort(chances), np.arange(1, len(rows) + 1)
        among, tries = len(rows) if factor else len(found), 1 if factor == _HINTED else 4
        ways = -np.log(among + 1) / 2 - scipy.special.betaln(k + 1, among - k + 1)
        together = np.log(factor or _ORDINARY) + np.log(tries * chances[order]).cumsum() + ways
        best = together.argmin() + 1
        # Where most agree, so may one that sums up a group of one, which is no evidence by itself.
        yield together.min(), rows[order[: max(best, (chances <= 1).sum() * (2 * best > len(k)))]]


def _sums_and_means(numbers: Numbers, found: Mask) -> Iterator[Mask]:
    """Whatever their labels: the rows that are the sum or mean of the rest, or of a block."""
    x = np.where(numbers.filled & ~found, numbers.x, 0)
    total, count = x.sum(axis=1)[:, None], (numbers.filled & ~found).sum(axis=1)[:, None]
    for statistic in (total / 2, total / count):
        agreeing = (np.abs(x - statistic) <= numbers.unit / 2).sum(axis=0)
        yield ~found & (agreeing == agreeing.max()) & (2 * agreeing > len(x))
    statistics = (False, True) if len(found) < _LONG else (False,)
    for order, first, mean in product((1, -1), (0, 1), statistics):  # a grand total may come first
        ends = np.zeros(len(found), dtype=bool)
        ends[:first], start = True, first
        while (end := _end_of_block(numbers, found, order, start, mean)) is not None:
            ends[end], start = True, end + 1
        yield ends[::order] & ~found & (ends.sum() > first)


def _end_of_block(numbers: Numbers, found: Mask, order: int, start: int, mean: bool) -> int | None:
    """The next row that is known as a summary, or is the sum or mean of the rows from ``start``."""
    for reach in (300, len(found)):  # most blocks are short
        given = numbers.x[:3, ::order][:, start : start + reach]
        before = np.nancumsum(given, axis=1) - np.nan_to_num(given)
        before /= np.arange(given.shape[1]) if mean else 1
        sums = ~(np.abs(given - before) > numbers.unit[:3] / 2).any(axis=0)
        sums &= (np.nan_to_num(given * before) > 0).any(axis=0)
        if (closes := sums | found[::order][start : start + reach]).any():
            return start + int(closes.argmax())
    return None


def _unproven(numbers: Numbers, labels: RowLabels, found: Mask) -> Mask:
    """Rows that show no arithmetic that we know, but are plainly no cases."""
    unproven = labels.named | (labels.worded & np.append(False, found[:-1]))
    unproven[_rest_of_footer(numbers, labels, found)] = True
    unproven[_worked_out(numbers, labels)] = True
    unproven[_full_marks(numbers, labels)] = True
    return unproven


def _rest_of_footer(numbers: Numbers, labels: RowLabels, found: Mask) -> Ints:
    """The last row or three, such as confidence limits, under a summary that leaves them out."""
    rows, rest = np.flatnonzero(found), np.arange(found.argmax() + found.sum(), len(found))
    if not len(rows) or len(rest) > 3 or not (labels.unique & ~found)[rest].all():
        return rest[:0]
    far = np.abs(numbers.x[:, [rows[-1], *rest]] - numbers.centre) / numbers.spread
    if (far[:, 0] > 3).any() and (far[:, 1:] < 3).all():  # cases, added under an old total
        return rest[:0]
    of_block, of_all = numbers.of_blocks(rows, ~found)[0], numbers.of_all(rows, ~found)[0]
    return rest if of_block < of_all else rest[:0]


def _worked_out(numbers: Numbers, labels: RowLabels) -> Ints:
    """Such as a slope or a correlation: part-filled last rows, set apart or written more finely."""
    cells = numbers.filled.sum(axis=0)
    rows = np.arange(cut := np.flatnonzero(cells >= np.median(cells))[-1] + 1, len(cells))
    if cut < 3 or len(rows) > FOOT:
        return rows[:0]
    finer = numbers.finer(rows, np.arange(len(cells)) < cut) & labels.unique[rows]
    return rows if finer.all() or np.flatnonzero(labels.apart).tolist() == [cut] else rows[:0]


def _full_marks(numbers: Numbers, labels: RowLabels) -> Ints:
    """A gradebook's points possible, or its weights: an opening row with only extreme numbers."""
    given, sample, n = numbers.x[:, :2], numbers.sample, len(labels.named)
    top = ~(given < np.nanquantile(sample, 0.9, axis=1, method="higher", keepdims=True))
    extreme = top | (given <= np.nanmin(sample, axis=1, keepdims=True))
    round_ones = ((given % 5 == 0) & (sample % 5 > 0).any(axis=1, keepdims=True)).sum(axis=0)
    all_round = labels.unique[:2] & (given % 5 == 0).all(axis=0)
    unlike = (labels.unlike(np.arange(n) > 1)[:2] | all_round) & top.all(axis=0) & (round_ones >= 2)
    hinted = labels.worded[:2] & extreme.all(axis=0) & numbers.filled[:, :2].any(axis=0)
    return np.flatnonzero((unlike | hinted) & (n > 3))
