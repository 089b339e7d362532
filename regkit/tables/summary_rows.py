"""Rows that sum up other rows. Fitted as cases, they would have enormous leverage.

A summary is known by its arithmetic, in any language: its numbers are a sum, a mean or the like
of a block of rows, by a coincidence too great for an ordinary case. Its looks are a further hint.
Evidence is counted in powers of ten: 3 stands for odds of a thousand to one.
"""

import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Ints, Mask
from regkit.tables.cells import quote
from regkit.tables.choices import AmbiguousFileError, Choices
from regkit.tables.coincidence import Numbers
from regkit.tables.columns import Column
from regkit.tables.row_labels import RowLabels

_ENOUGH = 2.7  # so that under 1% of plain tables draw a question
_FOOT = 12  # rows at the end of a table, which may all be summaries
_TRIAL = 30  # rows of a long guess, which must hold before the rest get a look
_MOST_COLUMNS, _MOST_CELLS, _MOST_SORTED = 30, 1_000_000, 100_000


class Guess(NamedTuple):
    """Rows that could be summaries, and the evidence of their place: for all, and for each."""

    rows: Iterable[int]
    for_all: float = 0
    for_each: float = 0
    searched: bool = False  # whether their numbers led to them, as some rows' always will


def without_summaries(cells: pd.DataFrame, columns: list[Column], choices: Choices) -> pd.DataFrame:
    """The cells without their summary rows, if the caller has said so."""
    if choices.totals == "keep":
        return cells
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        found = _Search(_own(columns)[:_MOST_COLUMNS], cells.index.to_numpy()).summaries()
    if not found.any() or found.all():
        return cells
    rows, first = cells.index[found], quote(cells.iloc[found.argmax()])
    which = f"{wording.rows(rows, _FOOT)}, {'such as ' * (len(rows) > 1)}{first}"
    # Rows right under a footer may be more of it, or cases that were added later.
    under = ~found & (np.arange(len(found)) > found.argmax())
    under &= under.sum() <= min(_FOOT, int(found.argmax()))
    cause = f"There seems to be a total or another summary of the data in {which}."
    options = {"leave it out": "drop", "it is a case like the others": "keep"}
    if below := under.any() and wording.rows(cells.index[under], _FOOT):
        cause += f" Under it comes {quote(cells.iloc[under.argmax()])}."
        options[f"leave out {below} too"] = "drop below"
    if choices.totals is None:
        raise AmbiguousFileError(cause, "totals", options)
    choices.say(f"Left out as totals or other summaries: {which}.")
    if below:
        kept = f"Kept, under a summary: {below}. If those are no cases, pass totals='drop below'."
        choices.say(kept if choices.totals == "drop" else f"Left out, under a summary: {below}.")
    return cells[~found & ~(under & (choices.totals == "drop below"))]


def _own(columns: list[Column]) -> list[Column]:
    """Statistics that are typed beside a table say nothing of the rows that they stand in."""
    named = [k + 1 for k, c in enumerate(columns) if not str(c.name).startswith("column_")]
    beside = named and 0 < np.isfinite(columns[-1].numbers()).mean() < 0.7
    return columns[: named[-1]] if beside else columns


class _Search:
    """``cases`` is the rows that are not yet known to be summaries."""

    def __init__(self, columns: list[Column], row_numbers: Ints) -> None:
        self.labels, n = RowLabels(columns, row_numbers), len(row_numbers)
        self.cases = ~self.labels.named
        measures = [x for x in map(Column.numbers, columns) if np.isfinite(x).any()]
        measures.sort(key=lambda x: np.isnan(x[-1]))  # in a long table, a few columns are enough
        self.numbers = Numbers(np.array(measures[: max(_MOST_CELLS // n, 1)]).reshape(-1, n))

    def summaries(self) -> Mask:
        """Take the best guess, leave its rows out, and guess again, until none is good enough."""
        for _ in range(_FOOT if len(self.numbers.x) else 0):
            margins = [self.numbers.margin(groups, self.cases) for groups in self.labels.groups]
            weighed = [(-np.log10(chance), rows) for chance, rows in margins]
            evidence, rows = max([*map(self._weigh, self._guesses()), *weighed], key=itemgetter(0))
            if evidence < _ENOUGH:
                break
            self.cases[rows] = False
        return ~self.cases

    def _guesses(self) -> Iterator[Guess]:
        left, first_found = np.flatnonzero(self.cases), self.cases.argmin()
        for size in range(1, min(_FOOT + 1, len(left))):
            # The likeliest place is right under the cases. Below a summary or a gap, few are cases.
            last = first_found > left[-size - 1]
            below = (last and first_found < left[-size]) or left[-size] == self.labels.foot
            yield Guess(left[-size:], 1.3 * (size == 1 or (last and not below)), 2 * below)
        yield Guess(left[:1], for_all=1)
        yield Guess(left[:2])
        yield from (Guess(np.flatnonzero(kind)) for kind in self.labels.kinds)
        yield from (Guess(np.flatnonzero(ends), for_all=-1) for ends in self.labels.places)
        yield from (Guess(rows, searched=True) for rows in self.numbers.sums_and_means(self.cases))

    def _weigh(self, guess: Guess) -> tuple[float, Ints]:
        """The evidence for a guess, and those of its rows that bear it out."""
        later = (k for k in guess.rows if self.cases[k])
        rows = np.fromiter(islice(later, _TRIAL), int)
        evidence, sound = self._evidence(rows, guess)
        if len(rows) == _TRIAL and evidence > 0:
            return self._evidence(np.append(rows, np.fromiter(later, int)), guess)
        return evidence, sound

    def _evidence(self, rows: Ints, guess: Guess) -> tuple[float, Ints]:
        cases, labels = self.cases.copy(), self.labels
        cases[rows] = False
        if not 0 < len(rows) <= np.count_nonzero(cases):
            return 0, rows
        unlike = labels.unlike(rows, cases)
        own = unlike | labels.own[rows]
        usual = self.numbers.usual(cases)
        finer, far_out, gaps = self.numbers.oddities(rows, usual)
        share = 0.5 if unlike[0] else 0.9  # with extra credit, some cases beat the full marks
        opens = rows.tolist() == [0] and own[0]
        full_marks = opens and self.numbers.opens_with_full_marks(
            usual, share, worded=labels.worded[0]
        )
        looks = (
            1.7 * labels.worded[rows]
            + 1.0 * unlike
            - 1.0 * (~own & labels.exist)  # it is labelled just as the cases are
            + 2.0 * finer
            + 2.0 * (far_out > 0)
            + 1.0 * (far_out > 1)
            + 1.0 * gaps
            + 4.5 * full_marks
        )
        ranks = bool(self.numbers.x.size < _MOST_SORTED or unlike.all())
        sum_or_mean, other = self.numbers.chances(rows, cases, usual, ranks=ranks)
        # Other statistics are rarer than sums and means, and never look just like a case.
        chances = np.minimum(sum_or_mean, other * np.where(own | finer | (far_out > 0), 10, np.inf))
        arithmetic = -np.log10(10 * chances.clip(max=10))  # with so many, one is likelier to fit
        sound = (arithmetic + looks >= 0) | ((chances <= 1) & (not guess.for_each))
        if guess.for_each:  # there may be cases among such rows, which does not clear the others
            arithmetic, looks = arithmetic[sound], looks[sound]
        # Rows tend to look odd together, so their looks do not simply add up.
        evidence = arithmetic.sum() + looks.sum() / np.sqrt(len(looks) or 1)
        evidence += guess.for_all + guess.for_each * sound.sum()
        evidence -= guess.searched * len(rows) * np.log10(len(cases) / len(rows))
        return evidence * sound.any(), rows[sound]
