"""Each column's cells, as numbers, dates, truth values or text."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Set
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats, Mask
from regkit.tables.cells import ALWAYS_MISSING, MISSING_AMONG_VALUES, TRUTH, as_text, is_value
from regkit.tables.choices import AmbiguousFileError, Choices
from regkit.tables.dates import read_dates
from regkit.tables.numbers import is_number, read_numbers, undress

_MOST_GROUPS = 100


def with_kinds(cells: pd.DataFrame, sep: str | None, choices: Choices) -> pd.DataFrame:
    """The table that these cells spell. A column that fits no other kind stays text."""
    columns = [_Column(name, cells[name], choices) for name in cells.columns]
    shown = {next(iter(c.readings)) for c in columns if len(c.readings) == 1}
    table = pd.DataFrame({column.name: column.read(shown, sep) for column in columns})
    if empty := [repr(name) for name in table if table[name].isna().all()]:
        choices.say(f"There are no values in {wording.listing(empty)}.")
    return table.set_axis(cells.index)


def _among(items: Iterable[Any], wanted: Set[Any]) -> Mask:
    return np.fromiter(map(wanted.__contains__, items), dtype=bool)


class _Column:
    """Each different cell is read once. A spreadsheet's may be typed already, or be text."""

    def __init__(self, name: str, cells: "pd.Series[Any]", choices: Choices) -> None:
        self.name, self.rows, self.choices = name, cells.index, choices
        self.codes, self.cells = pd.factorize(cells.to_numpy())
        self.present = ~_among(self.cells, self._missing(MISSING_AMONG_VALUES))
        self.written = self.present & _among(map(type, self.cells), {str})
        self.texts: list[str] = self.cells[self.written].tolist()
        self.types = set(map(type, self.cells[self.present & ~self.written]))
        self.bare, self.unit, self.signs_moved = undress(self.texts)

    def _missing(self, usual: Set[Any]) -> Set[Any]:
        return usual if self.choices.missing is None else self.choices.missing

    @cached_property
    def readings(self) -> dict[str, Floats]:
        """The texts' values, for each decimal mark under which all of them are numbers."""
        # A spreadsheet holds 12% as 0.12, so it cannot stand beside the text "12%".
        if not self.types <= {int, float} or (self.types and self.unit == "%"):
            return {}
        found = {mark: read_numbers(self.bare, mark) for mark in self.choices.decimal or ".,"}
        return {mark: values for mark, values in found.items() if values is not None}

    def read(self, marks_shown: set[str], sep: str | None) -> Any:
        if self.readings:
            return self._numbers(self._decimal_mark(marks_shown, sep))
        if self.types <= {bool} and all(text.lower() in TRUTH for text in self.texts):
            truths = self._merged([TRUTH[text.lower()] for text in self.texts])
            return pd.array(truths, "boolean" if None in truths else bool)[self.codes]
        if self.types == {datetime.timedelta} and not self.texts:
            return pd.to_timedelta(self._merged([]))[self.codes]
        if self.types <= {datetime.date, datetime.datetime}:
            dates: Any = read_dates(self.name, self.texts, self.choices) if self.texts else []
            if dates is not None and not (self.types and getattr(dates, "tz", None)):
                return self._dates(list(dates))
        return self._text()

    def _merged(self, read: Any) -> Any:
        """The different cells, with what was read in place of the texts."""
        values = np.where(self.present, self.cells, None)  # type: ignore[call-overload]
        values[self.written] = read
        return values

    def _decimal_mark(self, shown: set[str], sep: str | None) -> str:
        """The one that fits; if both do and it matters, the one that the other columns show."""
        first, *others = self.readings
        if not others or not (differ := self.readings["."] != self.readings[","]).any():
            return first
        k = differ.argmax()
        has_comma = any("," in text for text in self.texts)
        if len(shown) == 1:
            (mark,) = shown
        elif not has_comma and sep != ";":
            mark = "."
        else:
            raise AmbiguousFileError(
                f"In {self.name!r}, {self.texts[k]!r} could have a decimal mark or a thousands "
                "separator, and no other number settles it.",
                "decimal",
                {f"it is {values[k]:g}": mark for mark, values in self.readings.items()},
            )
        if mark not in self.texts[k] or (sep != "," and not shown):
            self.choices.say(
                f"In {self.name!r}, {self.texts[k]!r} was read as {self.readings[mark][k]:g}. "
                f"If that is wrong, pass decimal={'.,'.replace(mark, '')!r}."
            )
        return mark

    def _numbers(self, mark: str) -> Any:
        if self.unit:
            self.choices.say(f"In {self.name!r}, the {self.unit} was taken off each number.")
        if self.signs_moved:
            self.choices.say(f"In {self.name!r}, numbers such as (5) or 5- were read as negative.")
        # "none" could be a dose of zero, and "ND" a value too small to measure.
        blanked = [c for c in self.cells[~self.present] if c not in self._missing(ALWAYS_MISSING)]
        if words := [repr(cell) for cell in blanked if any(map(str.isalpha, as_text(cell)))]:
            self.choices.say(f"In {self.name!r}, read as missing: {wording.listing(words)}.")
        values = self._merged(self.readings[mark]).astype(float)
        exact = not np.any(np.abs(values) > 2**53)
        if not exact and any(text.isdigit() and len(text) > 15 for text in self.texts):
            self.choices.say(f"In {self.name!r}, numbers keep only their first 15 digits or so.")
        if not (exact and np.all(values % 1 == 0)):
            return values[self.codes]
        if re.search(r"(?i)\b(date|day|datum)\b", self.name) and np.all(abs(values - 4e4) < 2e4):
            self.choices.say(f"{self.name!r} holds numbers, which may be a spreadsheet's dates.")
        return values.astype(np.int64)[self.codes]

    def _dates(self, dates: list[pd.Timestamp]) -> Any:
        if self.types and self.texts:
            self.choices.say(
                f"In {self.name!r}, some dates are text, such as {self.texts[0]!r}. Check that the "
                "spreadsheet did not swap day and month in the others."
            )
        return pd.to_datetime(self._merged(dates)).as_unit("us")[self.codes]

    def _text(self) -> Any:
        self._say_why_text()
        missing = self._missing(ALWAYS_MISSING)
        texts = [as_text(cell) for cell in self.cells]
        if (
            "NA" in texts
            and "NA" in missing
            and all(re.fullmatch("[A-Z]{2,4}", t) for t in self.texts)
        ):
            self.choices.say(
                f"In {self.name!r}, 'NA' was read as missing. If it is a code, pass missing=[]."
            )
        self._say_if_spelt_differently()
        return pd.array([None if text in missing else text for text in texts], "str")[self.codes]

    def _say_if_spelt_differently(self) -> None:
        first_spelling: dict[str, str] = {}
        for text in self.texts[:_MOST_GROUPS]:
            bare = unicodedata.normalize("NFKC", text).casefold().rstrip(".").replace(" ", "")
            if first_spelling.setdefault(bare, text) != text:
                self.choices.say(
                    f"In {self.name!r}, {first_spelling[bare]!r} and {text!r} count as different. "
                    "If they are one group, spell them alike."
                )
                return

    def _say_why_text(self) -> None:
        """If most of the cells are values, name the first that stands in the way."""
        valued = self.present & [is_value(cell) for cell in self.cells]
        if 2 * valued[self.codes].sum() < self.present[self.codes].sum() or not valued.any():
            return
        stray = self.present & ~valued
        if not stray.any() and self.texts:
            marks = self.choices.decimal or ".,"
            fits = max(([is_number(text, mark) for text in self.bare] for mark in marks), key=sum)
            stray[self.written] = np.logical_not(fits) if any(fits) else False
        if not stray.any():
            self.choices.say(
                f"{self.name!r} stays text: its cells are not all numbers in one unit and with the "
                "same decimal mark, nor all real dates with day and month in one order."
            )
            return
        where = wording.first_row(self.rows[stray[self.codes]])
        self.choices.say(
            f"{self.name!r} stays text because of {self.cells[stray][0]!r} in {where}. "
            "Correct it or, if it stands for a missing value, list it in missing=."
        )
