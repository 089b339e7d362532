"""What a column's own cells show: which are missing, and which decimal marks fit the rest."""

from collections.abc import Iterable, Set
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats, Ints, Mask
from regkit.errors import require_choice
from regkit.tables.cells import MISSING_AMONG_VALUES, PLAINLY_MISSING, is_value
from regkit.tables.choices import Choices
from regkit.tables.numbers import could_be_codes, read_numbers, strip_units

SAMPLE = 200


def among(items: Iterable[Any], wanted: Set[Any]) -> Mask:
    return np.fromiter(map(wanted.__contains__, items), dtype=bool)


def sample_of(items: Ints, size: int) -> Ints:
    """The same ones each time, but not at even steps, which could keep time with a panel's rows."""
    return np.random.default_rng(0).choice(items, min(size, len(items)), replace=False)


def read_columns(cells: pd.DataFrame, sep: str, choices: Choices) -> list["Column"]:
    for name in choices.text:
        require_choice("A name in text", name, cells.columns)
    return [Column(name, cells[name], sep, choices) for name in cells.columns]


class Column:
    """Each different cell is read once. Numbers may come ready, from a spreadsheet or in bulk."""

    def __init__(self, name: str, cells: "pd.Series[Any]", sep: str, choices: Choices) -> None:
        self.name, self.rows, self.sep, self.choices = name, cells.index, sep, choices
        self.bulk = cells.to_numpy(dtype=float) if cells.dtype.kind in "if" else None
        as_cells = cells if self.bulk is None else cells.iloc[:0]
        self.codes, self.cells = pd.factorize(as_cells.to_numpy(object))
        sample = self.cells[sample_of(self.codes, SAMPLE)]
        different = self.cells[sample_of(np.arange(len(self.cells)), SAMPLE)]
        # In accounts, a dash is 0.
        in_accounts = any(str(cell).startswith("(") for cell in [*sample, *different])
        gaps = MISSING_AMONG_VALUES - ({"-", "–"} if in_accounts else set())
        self.present = ~among(self.cells, gaps | (choices.missing or set()))
        self.written = self.present & among(map(type, self.cells), {str})
        self.texts: list[str] = self.cells[self.written].tolist()

        # Of the rows or of the different cells, so that no one word or gap hides all the others.
        blanks = MISSING_AMONG_VALUES | (choices.missing or set())
        samples = [each[~among(each, blanks)] for each in (sample, different)]
        shares = [np.mean(list(map(is_value, each))) for each in samples if len(each)]
        self.valued = max(shares, default=1) >= 0.5 and name not in choices.text
        self.bare = strip_units(self.texts if self.valued else [])
        self.marked = {mark for mark in ".," if mark in "".join(self.bare)}
        tried = choices.decimal or (".," if self.marked else ".")
        self.readings = {mark: read_numbers(self.bare, mark) for mark in tried}
        # A spreadsheet holds 12% as 0.12, so that cannot stand beside the text "12%".
        mixed = (self.present != self.written).any() and "%" in "".join(self.texts)
        fitting = [mark for mark in tried if not np.isnan(self.readings[mark]).any()]
        self.marks = fitting if self.valued and not mixed else []

    @property
    def mark(self) -> str:
        """The likeliest mark: that which fits most cells, and then that which fits the file."""
        usual = self.choices.marks_shown or {"," if self.sep == ";" else "."}
        return min(self.readings, key=lambda m: (np.isnan(self.readings[m]).sum(), m not in usual))

    @cached_property
    def is_measurement(self) -> bool:
        """Whether it shows a decimal mark that can be nothing else."""
        if len(self.marks) != 1 or (mark := self.mark) not in self.marked:
            return False
        halves = all(text.partition(mark)[2] in ("", "5") for text in self.bare)
        # Where the other mark is the usual one, 1,5 may well be a list and 8.5 a day in May.
        usual = mark != {",": ",", "": ",", ";": "."}.get(self.sep)
        return (usual and (halves or self.sep == ",")) or not could_be_codes(self.bare, mark)

    def numbers(self, mark: str = "") -> Floats:
        """Each row's number, or NaN."""
        if (values := self.bulk) is None:
            values = np.full(len(self.cells), np.nan)
            if self.valued:
                ready = self.present & ~self.written
                values[ready] = self.cells[ready]
                values[self.written] = self.readings[mark or self.mark]
            values = values[self.codes]
        codes = [code for code in self.choices.missing or () if isinstance(code, float)]
        return np.where(np.isin(values, codes), np.nan, values) if codes else values

    def words(self) -> Mask:
        """The rows that hold neither a value nor a gap. Among dates, only the first and last."""
        worded = self.written.copy()
        if self.valued:
            unread = np.flatnonzero(worded)[np.isnan(self.readings[self.mark])]
            worded[:] = False
            for k in {*unread[: 5 * SAMPLE], *unread[-SAMPLE:]}:
                worded[k] = not is_value(self.cells[k])
        return worded[self.codes]

    def say_missing(self, spellings: Set[str] = MISSING_AMONG_VALUES, remedy: str = "") -> None:
        """A "none" could be a dose of zero, and "ND" a value too small to measure."""
        unasked = spellings - PLAINLY_MISSING - (self.choices.missing or set())
        if found := [repr(cell) for cell in self.cells[~self.present] if cell in unasked]:
            self.choices.say(
                f"In {self.name!r}, read as missing: {wording.listing(found)}.{remedy}"
            )
