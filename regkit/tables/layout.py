"""Finding the table among a file's rows: its names, and what lies above and below it."""

import re
from collections import Counter
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from regkit import wording
from regkit.errors import RegkitError
from regkit.tables.cells import as_text, is_blank, is_value, is_word, quote
from regkit.tables.choices import AmbiguousFileError, Choices
from regkit.tables.packing import require_shape

Rows = dict[int, list[Any]]  # by their numbers in the file, from 1
_SAMPLE = 200


def find_table(every_row: list[list[Any]], choices: Choices) -> pd.DataFrame:
    """The data's cells, under their columns' names, labelled by their rows in the file."""
    rows = {k: row for k, row in enumerate(every_row, start=1) if row.count("") < len(row)}
    if not rows:
        raise RegkitError(
            "The file is empty. Check that it was saved, and that it is the right one."
        )
    require_shape(len(rows), max(map(len, rows.values())))
    shape = _Shape(rows)
    heading: list[Any] = []
    if choices.header is not False:
        top = _header_row(rows, shape, choices.header)
        heading = rows.pop(top)
        while is_blank(heading[-1]) and all(len(row) < len(heading) for row in rows.values()):
            heading.pop()
        _skip(rows, [k for k in rows if k < top], "above the names", choices)
        _skip(rows, _units_rows(rows, shape), "as units, under the names", choices)
    _skip(rows, _footnotes(rows, shape), "as notes, under the table", choices)
    if not rows:
        raise RegkitError(
            f"The file has the names {quote(heading)} but no rows of data under them."
        )
    _even_out(rows, len(heading) or len(next(iter(rows.values()))), choices)
    return _named(pd.DataFrame(list(rows.values()), list(rows), dtype=object), heading, choices)


class _Shape:
    """Which columns the data use, and which of those hold numbers or dates."""

    def __init__(self, rows: Rows) -> None:
        self.opening = [k for k, _ in zip(rows, range(_SAMPLE), strict=False)]
        # Titles and names are in the upper half, so it is the lower that shows what data look like.
        body = [rows[k] for k in self.opening[len(self.opening) // 2 :]]
        values = Counter(k for row in body for k, cell in enumerate(row) if is_value(cell))
        words = Counter(k for row in body for k, cell in enumerate(row) if is_word(cell))
        self.measured = {k for k in values if values[k] >= words[k]}
        self.used = self.measured | {k for k in words if 2 * words[k] >= len(body)}

    def values_in(self, row: list[Any]) -> int:
        return sum(is_value(row[k]) for k in self.measured if k < len(row))

    def is_data(self, row: list[Any]) -> bool:
        return 2 * self.values_in(row) > len(self.measured)

    def could_be_names(self, row: list[Any]) -> bool:
        named = {k for k in self.used if k < len(row) and not is_blank(row[k])}
        return 2 * len(named) > len(self.used) or (bool(named) and self.used - named == {0})

    def merit_as_names(self, row: list[Any]) -> tuple[int, int]:
        """Names are words, all different, and stand over the data."""
        words = {cell for k, cell in enumerate(row) if k in self.used and is_word(cell)}
        beyond = sum(not is_blank(cell) for cell in row[max(self.used, default=0) + 1 :])
        return len(words), -beyond - as_text(row[0]).startswith("# ")


def _header_row(rows: Rows, shape: _Shape, header: int | None) -> int:
    if header is not None:
        if not (later := [k for k in rows if k > header]):
            raise RegkitError(f"header={header} skips every row: the last is row {max(rows):,}.")
        return later[0]
    candidates = _rows_before_data(rows, shape)
    if not candidates:
        first = next((k for k in shape.opening if shape.could_be_names(rows[k])), shape.opening[0])
        raise AmbiguousFileError(
            f"Row {first}, {quote(rows[first])}, looks like data, not like the columns' names.",
            "header",
            {"it holds the names": first - 1, "the columns have no names": False},
        )
    if not shape.measured:
        return candidates[0]
    merits = {k: shape.merit_as_names(rows[k]) for k in candidates}
    best = [k for k in candidates if merits[k] == max(merits.values())]
    # What an empty row cuts off from the data is a title.
    best = [k for k in best if all(j in rows for j in range(k, best[-1]))]
    best = [k for k in best if rows[k] != rows[best[0]] or k == best[0]]
    if len(best) > 1 and not any(map(_is_unit, rows[best[1]])):
        raise AmbiguousFileError(
            f"Rows {best[0]} and {best[1]} could both hold the columns' names.",
            "header",
            {f"names are {quote(rows[k])}": k - 1 for k in best[:2]},
        )
    return best[0]


def _rows_before_data(rows: Rows, shape: _Shape) -> list[int]:
    candidates: list[int] = []
    for k, following in zip(shape.opening, [*shape.opening[1:], None], strict=True):
        if shape.is_data(rows[k]):
            # A line such as "Exported, 2024-05-01" looks like data, but no data follow it.
            if candidates and (following is None or shape.is_data(rows[following])):
                break
            if shape.could_be_names(rows[k]) and following and shape.is_data(rows[following]):
                break
        elif shape.could_be_names(rows[k]):
            candidates.append(k)
    return candidates


def _is_unit(cell: Any) -> bool:
    return bool(re.fullmatch(r"[(\[].*[)\]]|[ckm][gml]|%|°[CF]", as_text(cell)))


def _alike(one: Any, other: Any) -> bool:
    """Are they the same but for their digits, as P1 and P12 are?"""
    return len({re.sub(r"\d+", "0", as_text(cell)) for cell in (one, other)}) == 1


def _units_rows(rows: Rows, shape: _Shape) -> list[int]:
    """A first row with no number, but words where the others have numbers, or no words at all."""
    number, row = next(iter(rows.items()), (0, []))
    if not shape.measured or shape.values_in(row):
        return []
    words = {k for k, cell in enumerate(row) if is_word(cell)}
    over_values = words & shape.measured
    below = next(islice(rows.values(), 1, None), [])
    if any(_alike(row[k], below[k]) for k in words - over_values if k < len(below)):
        return []  # it is labelled as the cases are
    if words:
        is_units = words == over_values or len(over_values) > 1 or any(map(_is_unit, row))
    else:
        is_units = any("-" in as_text(cell) for cell in row)  # a rule, or "no unit"
    return [number] * is_units


def _footnotes(rows: Rows, shape: _Shape) -> list[int]:
    """Closing rows of words alone, from the first that cannot be a case with missing values."""
    closing: list[int] = []
    for k in reversed(rows):
        if not shape.measured or len(shape.used) < 2 or any(map(is_value, rows[k])):
            break
        closing.insert(0, k)
    for position, k in enumerate(closing):
        first, *others = [j for j, cell in enumerate(rows[k]) if not is_blank(cell)]
        text, lone = rows[k][first], not others
        set_apart = k - 1 not in rows or first in shape.measured or len(rows[k]) == 1
        if is_word(text) and ((lone and set_apart) or re.match(r"[*#]|\w+ ?: ", text)):
            return closing[position:]
    return []


def _skip(rows: Rows, numbers: list[int], why: str, choices: Choices) -> None:
    if numbers:
        choices.say(f"Skipped {wording.rows(pd.Index(numbers))} {why}: {quote(rows[numbers[0]])}.")
    for k in numbers:
        del rows[k]


def _even_out(rows: Rows, width: int, choices: Choices) -> None:
    """A row with a cell too many or too few may have its values under the wrong names."""
    uneven = {k: row for k, row in rows.items() if len(row) != width}
    for k, row in uneven.items():
        if not all(map(is_blank, row[width:])):
            raise RegkitError(
                f"Row {k:,}, {quote(row)}, has {len(row):,} cells where the table has "
                f"{wording.count(width, 'column')}. A value that holds the separator needs quotes "
                "around it. If the file was misjudged, pass sep= or header=."
            )
        rows[k] = row[:width] + [""] * (width - len(row))
    short = [k for k, row in uneven.items() if len(row) < width]
    if short:
        choices.say(
            f"There are too few cells in {wording.rows(pd.Index(short))}, so the last columns "
            "are missing there. Check that no separator was left out."
        )


def _named(cells: pd.DataFrame, heading: list[Any], choices: Choices) -> pd.DataFrame:
    # A back-tick could not be written in a formula.
    names = [" ".join(as_text(cell).replace("`", "'").split()) for cell in heading]
    names = names or [""] * cells.shape[1]
    kept = [k for k, name in enumerate(names) if name or np.any(cells[k].to_numpy() != "")]
    if heading and (unnamed := [f"column_{k + 1}" for k in kept if not names[k]]):
        choices.say(f"What had no name is now {wording.listing(unnamed)}.")
    names = _distinct([names[k] or f"column_{k + 1}" for k in kept], choices)
    return cells[kept].set_axis(pd.Index(names), axis=1)


def _distinct(names: list[str], choices: Choices) -> list[str]:
    taken, distinct = set(names), []
    copies: Counter[str] = Counter()
    for name in names:
        copies[name] += 1
        if copies[name] > 1 and choices.duplicates is None:
            raise AmbiguousFileError(
                f"More than one column is named {name!r}, so a formula could not tell them apart.",
                "duplicates",
                {f"the second becomes {name}_2": "number"},
            )
        while copies[name] > 1 and f"{name}_{copies[name]}" in taken:
            copies[name] += 1
        distinct.append(name if copies[name] == 1 else f"{name}_{copies[name]}")
    return distinct
