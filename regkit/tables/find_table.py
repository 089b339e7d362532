"""Finding the table among a file's rows: its names, and what lies above and below it."""

import re
from collections import Counter
from itertools import count, pairwise
from typing import Any

import numpy as np
import pandas as pd

from regkit import wording
from regkit.errors import RegkitError
from regkit.tables.cells import as_text, is_blank, is_value, is_word, pattern_of, quote
from regkit.tables.choices import AmbiguousFileError, Choices
from regkit.tables.column_types import plain_columns
from regkit.tables.files import require_shape
from regkit.tables.grid import HEAD, Grid

Rows = dict[int, list[Any]]  # by their numbers in the file, from 1
_SAMPLE = 200
_UNIT = re.compile(r"[(\[].*[)\]]|[ckm][gml]|%|°[CF]")
_REMARK = re.compile(rf"{_UNIT.pattern}|\{{.*\}}|.*\?|(?:\S+ ){{4}}.*", re.S)  # more than a name


def find_table(grid: Grid, choices: Choices) -> pd.DataFrame:
    """The data's cells, under their columns' names, labelled by their rows in the file."""
    filled = np.flatnonzero(grid.widths) + 1
    rows = {int(k): grid.rows[k - 1] for k in filled[:_SAMPLE] if k <= len(grid.rows)}
    if not rows:
        raise RegkitError(
            "The file is empty. Check that it was saved, and that it is the right one."
        )
    require_shape(len(filled), int(grid.widths.max()))
    _line_up_names(rows, grid.sep, choices)
    shape, heading, start = _Shape(rows), [], 0
    if choices.header is not False:
        top = _header_row(rows, shape, choices.header)
        heading, under = rows[top], _rows_under_names(rows, shape, top)
        _say_skipped(rows, [k for k in rows if k < top], "above the names", choices)
        _say_skipped(rows, under, "as units or remarks, under the names", choices)
        start = max([top, *under])
    if not grid.widths[start:].any():
        raise RegkitError(
            f"The file has the names {quote(heading)} but no rows of data under them."
        )

    names = [" ".join(as_text(cell).split()) for cell in heading]
    cells = grid.cells(start, *plain_columns(grid.rows[start:HEAD], names, grid.sep, choices))
    cells = cells.loc[filled[filled > start]] if not grid.widths[start:].all() else cells
    closing = {k: [_blank_if_nan(c) for c in row] for k, *row in cells.tail(50).itertuples()}
    notes = _footnotes(closing, shape, grid)
    _say_skipped(closing, notes, "as notes, under the table", choices)
    if len(notes) == len(cells):
        raise RegkitError("The file has notes but no rows of data. Check that it is the right one.")
    cells = cells.iloc[: len(cells) - len(notes)]
    return _named(
        _even(_without_repeats(cells, heading, choices), names, grid, choices), names, choices
    )


def _without_repeats(cells: pd.DataFrame, heading: list[Any], choices: Choices) -> pd.DataFrame:
    """Tables that were pasted together have their names again among their rows."""
    again = cells if len(heading) > 1 else cells[:0]
    for k, name in zip(cells.columns, heading, strict=False):
        again = again[again[k] == name]
    if len(again) in (0, len(cells)):
        return cells
    choices.say(f"Skipped {wording.rows(again.index)}, where the names are repeated.")
    return cells.drop(again.index)


def _line_up_names(rows: Rows, sep: str, choices: Choices) -> None:
    """Mend a first row that has one cell fewer or more than all the others."""
    first, *others = rows.values()
    labels, spare = [row[0] for row in others], {len(row) - len(first) for row in others}
    if spare == {-1} and first[0] == "#":  # as NumPy writes its names
        del first[0]
    if spare != {1} or not any(row[-1] for row in others) or len(first) < 2:
        return
    named = labels == [str(k + 1) for k in range(len(labels))] or all(map(is_word, labels))
    # With commas, a cell too many may be the rest of a number.
    split = not named or all(re.fullmatch(r"\d{3}", row[-1]) for row in others)
    if not named and sep == "\t" and len(spaced := " ".join(first).split()) == len(first) + 1:
        first[:] = spaced
    elif not (sep == "," and split) and len(set(labels)) == len(labels):
        choices.say("The names are one short, so the first column was taken for R's row names.")
        first.insert(0, "")


class _Shape:
    """Which columns the data use, and which of those hold numbers or dates."""

    def __init__(self, rows: Rows) -> None:
        # Titles and names are in the upper half, so it is the lower that shows what data look like.
        upper = max(len(rows) // 2, 1) if len(rows) > 1 else 0
        body = list(rows.values())[upper:]
        body = [row for row in body if any(map(is_value, row))] or body
        values = Counter(k for row in body for k, cell in enumerate(row) if is_value(cell))
        words = Counter(k for row in body for k, cell in enumerate(row) if is_word(cell))
        self.measured = {k for k in values if values[k] >= words[k]}
        self.used = self.measured | {k for k in words if 2 * words[k] >= len(body)}
        self.yearly = sum(map(_names_years, body)) > 1

    def values_in(self, row: list[Any]) -> int:
        return sum(is_value(row[k]) for k in self.measured if k < len(row))

    def is_data(self, row: list[Any]) -> bool:
        """Whether it has more values than words in the columns that hold values."""
        if _names_years(row) and not self.yearly:
            return False
        return self.values_in(row) > sum(is_word(row[k]) for k in self.measured if k < len(row))

    def spans(self, row: list[Any]) -> bool:
        named = {k for k in self.used if k < len(row) and not is_blank(row[k])}
        return 2 * len(named) > len(self.used) or (bool(named) and self.used - named == {0})

    def fills(self, row: list[Any]) -> bool:
        last = max(self.used, default=0)
        return self.spans(row) and last < len(row) and not is_blank(row[last])

    def score_as_names(self, row: list[Any]) -> tuple[int, int]:
        """Names are all different, and stand over the data and nowhere else."""
        names = {cell for k, cell in enumerate(row) if k in self.used and not is_blank(cell)}
        words = sum(map(is_word, names)) if not _names_years(row) else len(names)
        beyond = sum(not is_blank(cell) for cell in row[max(self.used, default=0) + 1 :])
        return words, -beyond - as_text(row[0]).startswith("# ")


def _names_years(row: list[Any]) -> bool:
    """Whether its values are years at even steps, as a statistics office heads its columns."""
    texts = [as_text(cell) for cell in row if is_value(cell)]
    if len(texts) < 2 or not all(re.fullmatch(r"(18|19|20|21)\d\d", text) for text in texts):
        return False
    return {abs(int(b) - int(a)) for a, b in pairwise(texts)} in ({1}, {5}, {10})


def _header_row(rows: Rows, shape: _Shape, header: int | None) -> int:
    if header is not None:
        if not (later := [k for k in rows if k > header]):
            raise RegkitError(f"header={header} skips every row that could hold the names.")
        return later[0]
    candidates: list[int] = []
    for k, following in pairwise([*rows, None]):
        assert k is not None
        if not shape.is_data(rows[k]):
            candidates += [k] * shape.spans(rows[k])
        # A line such as "Exported, 2024-05-01" looks like data, but no data follow it.
        elif (candidates or shape.fills(rows[k])) and (
            not following or shape.is_data(rows[following])
        ):
            break
    if not candidates:
        first = max(rows, key=lambda k: (shape.spans(rows[k]), -k))
        raise AmbiguousFileError(
            f"Row {first}, {quote(rows[first])}, looks like data, not like the columns' names.",
            "header",
            {"it holds the names": first - 1, "the columns have no names": False},
        )
    if not shape.measured:
        return candidates[0]
    scores = {k: shape.score_as_names(rows[k]) for k in candidates}
    best = [k for k in candidates if scores[k] == max(scores.values())]
    best = [k for k in best if all(j in rows for j in range(k, best[-1]))]  # else it is a title
    best = [k for k in best if rows[k] != rows[best[0]] or k == best[0]]
    best = [k for k in best if not any(_REMARK.fullmatch(as_text(c)) for c in rows[k])] or best
    if len(best) > 1 and not any(_UNIT.fullmatch(as_text(cell)) for cell in rows[best[1]]):
        raise AmbiguousFileError(
            f"Rows {best[0]} and {best[1]} could both hold the columns' names.",
            "header",
            {f"row {k}, {quote(rows[k])}": k - 1 for k in best[:2]},
        )
    return best[0]


def _rows_under_names(rows: Rows, shape: _Shape, top: int) -> list[int]:
    """Opening rows with no value, but words where the others have values, or just a rule."""
    under, later = [], [k for k in rows if k > top]
    case = next((rows[k] for k in later if shape.is_data(rows[k])), [])
    for k in later if case else []:
        words = {j for j, cell in enumerate(rows[k]) if is_word(cell)}
        over_values, labels = words & shape.measured, words - shape.measured
        if shape.values_in(rows[k]) and shape.is_data(rows[k]):
            break
        if any(pattern_of(rows[k][j]) == pattern_of(case[j]) for j in labels if j < len(case)):
            break  # it is labelled as the cases are
        remarks = any(_REMARK.fullmatch(rows[k][j]) for j in over_values)
        worded = over_values and (not labels or len(over_values) > 1 or remarks)
        rule = not words and any("-" in as_text(cell) for cell in rows[k])
        if shape.values_in(rows[k]) or not (worded or rule):
            break
        under.append(k)
    return under


def _footnotes(closing: Rows, shape: _Shape, grid: Grid) -> list[int]:
    """Closing rows of words alone, from the first that cannot be a case with missing values."""
    last = max((k for k, row in closing.items() if any(map(is_value, row))), default=0)
    wordy = [k for k in closing if k > last] if shape.measured and len(shape.used) > 1 else []
    for k in wordy:
        if filled := [j for j, cell in enumerate(closing[k]) if not is_blank(cell)]:
            text, width = closing[k][filled[0]], grid.widths[k - 1]
            apart = not grid.widths[k - 2] or filled[0] in shape.measured or width == 1
            alone = len(filled) == 1 or (grid.sep and width != grid.widths[last - 1])
            if is_word(text) and ((alone and apart) or re.match(r"[*#]|\w+ ?: ", text)):
                return wordy[wordy.index(k) :]
    return []


def _blank_if_nan(cell: Any) -> Any:
    return "" if cell != cell else cell


def _say_skipped(rows: Rows, numbers: list[int], why: str, choices: Choices) -> None:
    if numbers:
        choices.say(f"Skipped {wording.rows(pd.Index(numbers))} {why}: {quote(rows[numbers[0]])}.")


def _even(cells: pd.DataFrame, names: list[str], grid: Grid, choices: Choices) -> pd.DataFrame:
    """A row with a cell too many or too few may have its values under the wrong names."""
    widths = grid.widths[cells.index - 1]
    named = max((k + 1 for k, name in enumerate(names) if name), default=0)
    width = max(min(len(names), widths.max()), named) or widths[0]
    if (over := (cells.iloc[:, width:] != "").any(axis=1)).any():
        k = int(over.argmax())
        raise RegkitError(
            f"Row {cells.index[k]:,}, {quote(map(_blank_if_nan, cells.iloc[k]))}, has "
            f"{widths[k]:,} cells where the table "
            f"has {wording.count(width, 'column')}. A value that holds the separator needs quotes "
            "around it. If the file was misjudged, pass sep= or header=."
        )
    if (short := widths < (named or width)).any():
        if grid.sep == " ":
            raise RegkitError(
                f"There are too few cells in {wording.rows(cells.index[short])}, and spaces do not "
                "show which are missing. Write NA in each gap, or delete the row if it is no case."
            )
        choices.say(
            f"There are too few cells in {wording.rows(cells.index[short])}, so the last columns "
            "are missing there. Check that no separator was left out."
        )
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
