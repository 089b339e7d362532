"""Finding the table among a file's rows: its names, and what lies above and below it."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import count, pairwise, takewhile
from typing import Any

import numpy as np
import pandas as pd

from regkit import wording
from regkit.errors import RegkitError
from regkit.tables.cells import MISSING_AMONG_VALUES, as_text, is_value, pattern_of, quote
from regkit.tables.choices import AmbiguousFileError, Choices
from regkit.tables.files import require_shape
from regkit.tables.grid import Grid

_SAMPLE = 200
_UNIT = re.compile(r"[(\[].*[)\]]|[ckm][gml]|%|°[CF]")
_REMARK = re.compile(rf"{_UNIT.pattern}|\{{.*\}}|.*\?|(?:\S+ ){{4}}.*", re.S)  # more than a name


def find_table(grid: Grid, choices: Choices) -> pd.DataFrame:
    """The data's cells, under their columns' names, labelled by their rows in the file."""
    filled = np.flatnonzero(grid.widths) + 1
    opening = {int(k): grid.rows[k - 1] for k in filled[:_SAMPLE] if k <= len(grid.rows)}
    if not opening:
        raise RegkitError("The file is empty. Check that it was saved, and is the right one.")
    require_shape(len(filled), int(grid.widths.max()))
    _line_up_names(list(opening.values()), grid.sep, choices)
    layout = _Layout([_Row(*item) for item in opening.items()])
    heading, start = _Row(0, []), 0
    if choices.header is not False:
        heading = layout.heading(choices.header)
        above = [row for row in layout.rows if row.number < heading.number]
        under = layout.remarks(heading, layout.rows[len(above) + 1 :])
        _say_skipped(above, "above the names", choices)
        _say_skipped(under, "as units or remarks, under the names", choices)
        start = [heading, *under][-1].number
    if filled[-1] <= start:
        raise RegkitError(f"The file has the names {quote(heading.cells)} but no rows of data.")

    names = [" ".join(cell.split()) for cell in heading.cells]
    cells = grid.cells(start, names, choices)
    cells = cells if grid.widths[start:].all() else cells.loc[filled[filled > start]]
    notes = layout.footnotes([_Row(k, row) for k, *row in cells.tail(50).itertuples()], grid)
    _say_skipped(notes, "as notes, under the table", choices)
    if len(notes) == len(cells):
        raise RegkitError("The file has notes but no rows of data. Check that it is the right one.")
    cells = _without_repeats(cells.iloc[: len(cells) - len(notes)], heading.cells, choices)
    return _named(_even(cells, names, grid, choices), names, choices)


class _Row:
    """A row's number in the file, and the positions of its values and its words."""

    def __init__(self, number: int, cells: Iterable[Any]) -> None:
        self.number, self.cells = number, list(map(as_text, cells))
        self.filled = {k for k, cell in enumerate(self.cells) if cell}
        self.values = {k for k in self.filled if is_value(self.cells[k])}
        others = self.filled - self.values
        self.words = {k for k in others if self.cells[k] not in MISSING_AMONG_VALUES}

    def names_years(self) -> bool:
        """Whether its values are years at even steps, as a statistics office heads its columns."""
        texts = [self.cells[k] for k in sorted(self.values)]
        years = all(re.fullmatch(r"(18|19|20|21)\d\d", text) for text in texts)
        return years and {abs(int(b) - int(a)) for a, b in pairwise(texts)} in ({1}, {5}, {10})

    def numbers_trials(self, heading: "_Row") -> bool:
        """Whether its values just count 1, 2, 3 under one name that spans their columns."""
        places = sorted(self.values)
        names = {heading.cells[k] for k in heading.filled & self.values}
        counts = [self.cells[k] for k in places] == [str(k + 1) for k in range(len(places))]
        return counts and len(names) == 1 < len(places) and places[0] > 0


class _Layout:
    """Which columns the data use, and which of those hold values. Other rows differ from that."""

    def __init__(self, rows: list[_Row], end: float = np.inf) -> None:
        # Titles and names are in the upper half, so it is the lower that shows what data look like.
        self.rows, body = rows, rows[len(rows) // 2 :]
        body = [row for row in body if row.values] or body
        values = Counter(k for row in body for k in row.values)
        words = Counter(k for row in body for k in row.words)
        self.measured = {k for k in values if k < end and values[k] >= words[k]}
        self.used = self.measured | {k for k in words if k < end and 2 * words[k] >= len(body)}
        filled = [row.filled for row in rows if row.values] or [row.filled for row in body]
        self.full = {k for k in self.used if 2 * sum(k in each for each in filled) > len(filled)}
        if sum(map(_Row.names_years, body)) < 2:
            for row in filter(_Row.names_years, rows):
                row.words, row.values = row.filled, set()

    def _is_data(self, row: _Row) -> bool:
        return len(row.values & self.measured) > len(row.words & self.measured)

    def _spans(self, row: _Row) -> bool:
        named = row.filled & self.used
        enough = 2 * len(named) > len(self.used) or (len(self.full) > 1 and self.full <= named)
        return enough or (bool(named) and self.used - named == {0})

    def heading(self, header: int | None) -> _Row:
        """The row of names. Past an empty column may stand something else, as a pivot table."""
        if header is not None:
            if later := [row for row in self.rows if row.number > header]:
                return later[0]
            raise RegkitError(f"header={header} skips every row that could hold the names.")
        anywhere = sorted(set().union(*(row.filled for row in self.rows)))
        within = max([*anywhere[:2], min(self.measured, default=0)])
        left = _Layout(self.rows, next(k for k in count(within) if k not in anywhere))
        with suppress(AmbiguousFileError):
            if not left._is_data(row := self._best_names()):
                return row
        return left._best_names()

    def _best_names(self) -> _Row:
        """Names are all different, and over the data and nowhere else."""
        candidates, last = [], max(self.used, default=0)
        for row, following in pairwise([*self.rows, self.rows[-1]]):
            if not self._is_data(row):
                candidates += [row] * self._spans(row)
            # A line such as "Exported, 2024-05-01" looks like data, but no data follow it.
            elif self._is_data(following) and any(
                max(self.full, default=0) in r.filled for r in [row, *candidates]
            ):
                break
        if not candidates:
            row = max(self.rows, key=self._spans)
            above = [r for r in self.rows if r.number < row.number and len(r.words) > 1][-1:]
            raise AmbiguousFileError(
                f"Row {row.number}, {quote(row.cells)}, looks like data, not like the names.",
                "header",
                {"it holds the names": row.number - 1, "the columns have no names": False}
                | _offered(above),
            )

        def score(row: _Row) -> tuple[int, int]:
            beyond = sum(k > last for k in row.filled) + row.cells[0].startswith("# ")
            return len({row.cells[k] for k in row.words & self.used}), -beyond

        top, numbers = max(map(score, candidates)), {row.number for row in self.rows}
        best = [row for row in candidates if score(row) == top]
        # Above an empty row it is a title, and a long phrase is a question's text.
        best = [row for row in best if numbers >= set(range(row.number, best[-1].number))]
        best = [row for row in best if not any(map(_REMARK.fullmatch, row.cells))] or best
        first, *others = best if self.measured else candidates[:1]
        rivals = [row for row in others if row.cells != first.cells]
        if rivals and not any(map(_UNIT.fullmatch, rivals[0].cells)):
            raise AmbiguousFileError(
                "More than one row could hold the columns' names.",
                "header",
                _offered([first, *rivals[-4:]]),
            )
        return first

    def remarks(self, heading: _Row, rows: list[_Row]) -> list[_Row]:
        """Opening rows with words where the others have values, a rule, or trials' numbers."""
        case = next(filter(self._is_data, rows), None)
        patterns = dict(enumerate(map(pattern_of, case.cells if case else [])))

        def is_remark(row: _Row) -> bool:
            words, labels = row.words & self.measured, row.words - self.measured
            as_a_case = any(pattern_of(row.cells[k]) == patterns.get(k) for k in labels)
            remark = any(_REMARK.fullmatch(row.cells[k]) for k in words)
            rule = bool(re.fullmatch("[-=+: ]*[-=][-=+: ]*", "".join(row.cells)))
            worded = len(words) > bool(labels) or remark or rule
            unvalued = bool(case) and worded and not as_a_case and not row.values & self.measured
            return unvalued or (not labels and row.numbers_trials(heading))

        return list(takewhile(is_remark, rows))

    def footnotes(self, rows: list[_Row], grid: Grid) -> list[_Row]:
        """Closing rows of words alone, from the first that cannot be a case with missing values."""

        def is_marked(row: _Row) -> bool:
            text = " ".join(row.cells).strip()
            return bool(re.match(r"[*#]+\D|\w+ ?: \D", text)) and not row.values >= self.measured

        last = max((row.number for row in rows if row.values and not is_marked(row)), default=0)
        wordy = [row for row in rows if row.number > last and self.measured and len(self.used) > 1]
        for row in wordy:
            k, width = min(row.filled, default=-1), grid.widths[row.number - 1]
            apart = not grid.widths[row.number - 2] or k in self.measured or width == 1
            alone = len(row.filled) == 1 or (grid.sep and width != grid.widths[last - 1])
            if is_marked(row) or (k in row.words and alone and apart):
                return wordy[wordy.index(row) :]
        return []


def _offered(rows: list[_Row]) -> dict[str, int]:
    return {f"row {row.number}, {quote(row.cells)}": row.number - 1 for row in rows}


def _say_skipped(rows: list[_Row], why: str, choices: Choices) -> None:
    if rows:
        which = wording.rows(pd.Index([row.number for row in rows]))
        choices.say(f"Skipped {which} {why}: {quote(rows[0].cells)}.")


def _line_up_names(rows: list[list[Any]], sep: str, choices: Choices) -> None:
    """Mend names that have one cell fewer or more than all the rows under them."""
    comments = len(list(takewhile(lambda row: row[0] == "#", rows)))
    first, *others = rows[max(comments - 1, 0) :]
    labels, spare = [row[0] for row in others], {len(row) - len(first) for row in others}
    if spare == {-1} and comments and any(map(is_value, others[0])):  # as NumPy writes its names
        del first[0]
        for comment in rows[: comments - 1]:
            comment[:] = [" ".join(comment)]
    if spare != {1} or not any(row[-1] for row in others) or len(first) < 2:
        return
    named = labels == [str(k + 1) for k in range(len(labels))] or not any(map(is_value, labels))
    # With commas, a cell too many may be the rest of a number.
    split = not named or all(re.fullmatch(r"\d{3}", row[-1]) for row in others)
    if not named and sep == "\t" and len(spaced := " ".join(first).split()) == len(first) + 1:
        first[:] = spaced
    elif not (sep == "," and split) and len(set(labels)) == len(labels):
        choices.say("The names are one short, so the first column was taken for R's row names.")
        first.insert(0, "")


def _without_repeats(cells: pd.DataFrame, heading: list[str], choices: Choices) -> pd.DataFrame:
    """Tables that were pasted together have their names again among their rows."""
    again = cells if len(heading) > 1 else cells[:0]
    for k, name in zip(cells.columns, heading, strict=False):
        again = again[again[k] == name]
    if len(again) in (0, len(cells)):
        return cells
    choices.say(f"Skipped {wording.rows(again.index)}, where the names are repeated.")
    return cells.drop(again.index)


def _even(cells: pd.DataFrame, names: list[str], grid: Grid, choices: Choices) -> pd.DataFrame:
    """A row with a cell too many or too few may have its values under the wrong names."""
    widths = grid.widths[cells.index - 1]
    named = max((k + 1 for k, name in enumerate(names) if name), default=0)
    width = max(min(len(names), widths.max()), named) or widths[0]
    if (over := (cells.iloc[:, width:] != "").any(axis=1)).any():
        k = int(over.argmax())
        raise RegkitError(
            f"Row {cells.index[k]:,}, {quote(cells.iloc[k])}, has {widths[k]:,} cells where the "
            f"table has {wording.count(width, 'column')}. A value that holds the separator needs "
            "quotes around it. If the file was misjudged, pass sep= or header=."
        )
    if (short := widths < (named or width)).any():
        few = f"There are too few cells in {wording.rows(cells.index[short])}"
        if grid.sep == " ":
            raise RegkitError(
                f"{few}, and spaces do not show which are missing. Write NA in each gap, or "
                "delete the row if it is no case."
            )
        choices.say(f"{few}, so the last columns are missing there. Was a separator left out?")
    return cells.reindex(columns=range(width), fill_value="")


def _named(cells: pd.DataFrame, names: list[str], choices: Choices) -> pd.DataFrame:
    given = names + [""] * cells.shape[1]
    kept = [k for k in range(cells.shape[1]) if given[k] or (cells[k] != "").any()]
    if names and (unnamed := [f"column_{k + 1}" for k in kept if not given[k]]):
        choices.say(f"What had no name is now {wording.listing(unnamed)}.")
    distinct = [given[k].replace("`", "'") or f"column_{k + 1}" for k in kept]
    for k in np.flatnonzero(pd.Index(distinct).duplicated()):
        name = distinct[k]
        if choices.duplicates is None:
            raise AmbiguousFileError(
                f"More than one column is named {name!r}, so a formula could not tell them apart.",
                "duplicates",
                {f"the second becomes {name}_2": "number"},
            )
        distinct[k] = next(f"{name}_{j}" for j in count(2) if f"{name}_{j}" not in distinct)
    return cells[kept].set_axis(pd.Index(distinct), axis=1)
