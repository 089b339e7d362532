"""Each column's cells, as numbers, dates, truth values or text.

A column is decided from its own cells. Only where those fit both decimal marks does it follow a
column that is surely a measurement.
"""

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
from regkit.errors import require_choice
from regkit.tables.cells import (
    ALWAYS_MISSING,
    DURATION,
    MISSING_AMONG_VALUES,
    PLAINLY_MISSING,
    TRUTH,
    as_text,
    is_value,
)
from regkit.tables.choices import AmbiguousFileError, Choices
from regkit.tables.dates import read_dates
from regkit.tables.numbers import could_be_choices, could_be_codes, read_numbers, strip_units

_SAMPLE = 200


def read_columns(cells: pd.DataFrame, sep: str, choices: Choices) -> list["Column"]:
    for name in choices.text:
        require_choice("A name in text", name, cells.columns)
    return [Column(name, cells[name], sep, choices) for name in cells.columns]


def with_types(columns: list["Column"], choices: Choices) -> pd.DataFrame:
    """The table that these columns spell. A column that fits no other type stays text."""
    choices.marks_shown.update(column.mark for column in columns if column.is_measurement)
    points = any(column.marks == ["."] for column in columns) or "." in choices.marks_shown
    table = pd.DataFrame(
        {column.name: column.read(points=points) for column in columns}, copy=False
    )
    if empty := [repr(name) for name in table if table[name].isna().all()]:
        choices.say(f"There are no values in {wording.listing(empty)}.")
    return table


def plain_columns(
    rows: list[list[Any]], names: list[str], sep: str, choices: Choices
) -> tuple[dict[int, list[str]], str]:
    """From a long text's first rows: the columns of bare numbers, with their gaps; the mark."""
    if not sep or len(rows) < _SAMPLE:
        return {}, ""
    cells = pd.DataFrame([row for row in rows if any(row)], dtype=object).fillna("")
    columns = [
        Column(name, cells[k], sep, choices) for k, name in enumerate(names[: cells.shape[1]])
    ]
    shown = {column.mark for column in columns if column.is_measurement}
    mark = choices.decimal or (shown.pop() if len(shown) == 1 else "." if sep == "," else "")
    plain = {k: column for k, column in enumerate(columns) if column.is_bare(mark)}
    choices.marks_shown.update(column.mark for column in plain.values() if column.is_measurement)
    gaps = {}
    for k, column in plain.items():
        column.say_missing(MISSING_AMONG_VALUES)
        gaps[k] = [*PLAINLY_MISSING, *column.cells[~column.present]]
    return gaps, mark


def _among(items: Iterable[Any], wanted: Set[Any]) -> Mask:
    return np.fromiter(map(wanted.__contains__, items), dtype=bool)


class Column:
    """Each different cell is read once. Cells may come typed, from a spreadsheet or in bulk."""

    def __init__(self, name: str, cells: "pd.Series[Any]", sep: str, choices: Choices) -> None:
        self.name, self.rows, self.sep, self.choices = name, cells.index, sep, choices
        self.bulk = cells.to_numpy(dtype=float) if cells.dtype.kind in "if" else None
        as_cells = cells.to_numpy(dtype=object) if self.bulk is None else np.empty(0, object)
        self.codes, self.cells = pd.factorize(as_cells)
        self.present = ~_among(self.cells, MISSING_AMONG_VALUES | (choices.missing or set()))
        self.written = self.present & _among(map(type, self.cells), {str})
        self.texts: list[str] = self.cells[self.written].tolist()
        self.types = set(map(type, self.cells[self.present & ~self.written]))
        sample = self.codes[:: len(self.codes) // _SAMPLE + 1]
        sample = self.cells[sample[self.present[sample]]]
        self.valued = 2 * sum(map(is_value, sample)) >= len(sample) and name not in choices.text
        self.bare, self.unit, self.signs_moved = strip_units(self.texts if self.valued else [])

    # What the column's own cells show

    @cached_property
    def readings(self) -> dict[str, Floats]:
        """The texts' values under each decimal mark, with NaN where there is none."""
        joined = "".join(self.bare)
        marks = self.choices.decimal or (".," if "." in joined or "," in joined else ".")
        failed = {m: np.isnan(read_numbers(self.bare[:_SAMPLE], m)).sum() for m in marks}
        hopeless = [m for m in marks if failed[m] > min(failed.values()) + _SAMPLE / 4]
        nothing = np.full(len(self.bare), np.nan)
        return {m: nothing if m in hopeless else read_numbers(self.bare, m) for m in marks}

    @cached_property
    def marks(self) -> list[str]:
        """The decimal marks that make every cell a number: both, if it makes no difference."""
        # A spreadsheet holds 12% as 0.12, so that cannot stand beside the text "12%".
        if not self.valued or not self.types <= {int, float} or (self.types and self.unit == "%"):
            return []
        fitting = [mark for mark, values in self.readings.items() if not np.isnan(values).any()]
        unmarked = len(self.readings) == 1 and not self.choices.decimal
        return [".", ","] if fitting and unmarked else fitting

    @property
    def mark(self) -> str:
        """The likeliest mark: that which fits most cells, and then that which fits the file."""
        usual = self.choices.marks_shown or {"," if self.sep == ";" else "."}
        return min(self.readings, key=lambda m: (np.isnan(self.readings[m]).sum(), m not in usual))

    @cached_property
    def is_measurement(self) -> bool:
        """Whether it shows a decimal mark that cannot be anything else."""
        if len(self.marks) != 1 or not any(self.mark in text for text in self.bare):
            return False
        halves = all(text.partition(self.mark)[2] in ("", "5") for text in self.bare)
        if self.mark == ",":
            return (halves and self.sep != ",") or not could_be_choices(self.bare)
        return halves or self.sep == "," or not could_be_codes(self.bare)

    @cached_property
    def doubtful(self) -> bool:
        """Whether cells such as 1.234 call for evidence. Elsewhere, a point is a decimal point."""
        whole_hundreds = any(re.fullmatch(r"-?[1-9]\d\d", text) for text in self.bare)
        return self.sep == ";" or whole_hundreds or any("," in text for text in self.bare)

    def is_bare(self, mark: str) -> bool:
        """Whether its numbers need no closer look than this decimal mark."""
        bare = re.compile(rf"-?(?:0|[1-9]\d*)(?:[{mark or 'x'}]\d+)?(?:[eE][-+]?\d+)?")
        if not (self.valued and self.texts and all(map(bare.fullmatch, self.texts))):
            return False
        whole = all(text.lstrip("-").isdigit() for text in self.texts)
        return whole or self.is_measurement or not (self.doubtful or mark == ",")

    def numbers(self, mark: str = "") -> Floats:
        """Each row's number, or NaN."""
        values = self.bulk
        if values is None and not self.valued:
            return np.full(len(self.rows), np.nan)
        if values is None:
            cells = np.where(_among(map(type, self.cells), {int, float}), self.cells, np.nan)
            cells = cells.astype(float)
            cells[self.written] = self.readings[mark or self.mark]
            values = cells[self.codes]
        codes = [code for code in self.choices.missing or () if isinstance(code, float)]
        return np.where(np.isin(values, codes), np.nan, values) if codes else values

    @property
    def numbers_the_rows(self) -> bool:
        """Whether it holds whole numbers that are all different, as the cases' ids are."""
        some = pd.Series(self.numbers()[: 10 * _SAMPLE]).dropna()
        return some.is_unique and not (some % 1).any()

    def words(self) -> Mask:
        """The rows that hold neither a value nor a gap. Among dates, only the first and last."""
        worded = self.written.copy()
        if self.valued:
            worded[self.written] = np.isnan(self.readings[self.mark])
            unread = np.flatnonzero(worded)
            worded[unread] = False
            for k in {*unread[: 5 * _SAMPLE], *unread[-_SAMPLE:]}:
                worded[k] = not is_value(self.cells[k])
        return worded[self.codes]

    # Reading it

    def read(self, *, points: bool) -> Any:
        """The typed values. ``points`` is whether another column is written with decimal points."""
        if self.name in self.choices.text:
            return self._as_text({""})
        if self.marks and (mark := self._decimal_mark(points=points)):
            return self._numbers(mark)
        if self.marks or (values := self._truths_or_times()) is None:
            return self._text()
        self.say_missing(MISSING_AMONG_VALUES)
        return values[self.codes]

    def _say(self, note: str) -> None:
        self.choices.say(f"In {self.name!r}, {note}")

    def _decimal_mark(self, *, points: bool) -> str | None:
        shown = {self.choices.decimal} if self.choices.decimal else self.choices.marks_shown
        example = next((text for text in self.bare if "," in text), "")
        if self.is_measurement or self.marks == ["."] or (len(self.readings) == 1 and not example):
            return self.mark
        if self.marks == [","]:
            if points and "," not in shown:
                self._say(
                    f"cells such as {example!r} look like lists, and stay text. If they are "
                    "numbers, write all numbers with one decimal mark."
                )
                return None
            if self.sep == "," and not shown:
                raise AmbiguousFileError(
                    f"In {self.name!r}, {example!r} could be a number or a list of choices.",
                    "decimal",
                    {
                        f"it is {example.replace(',', '.')}": ",",
                        "it is a list, to keep as text": ".",
                    },
                )
            if not all("," in text for text in self.bare):
                self._say(
                    f"{example!r} was read as a number. If it is a list, pass text={[self.name]}."
                )
            return ","
        k = int((self.readings["."] != self.readings[","]).argmax())
        example, mark = self.texts[k], next(iter(shown)) if len(shown) == 1 else "."
        if len(shown) != 1 and self.doubtful:
            raise AmbiguousFileError(
                f"In {self.name!r}, {example!r} could have a decimal mark or a thousands "
                "separator, and no other number settles it.",
                "decimal",
                {f"it is {values[k]:g}": mark for mark, values in self.readings.items()},
            )
        if mark not in example or (
            mark == "." and (self.doubtful or not (shown or self.sep == ","))
        ):
            other = ".,".replace(mark, "")
            self._say(
                f"{example!r} was read as {self.readings[mark][k]:g}. If that is wrong, pass "
                f"decimal={other!r}."
            )
        return mark

    def _numbers(self, mark: str) -> Any:
        values = self.numbers(mark)
        if self.unit:
            self._say(f"the {self.unit} was taken off each number.")
        if self.signs_moved:
            self._say("numbers such as (5) or 5- were read as negative.")
        dashes = _among(self.cells, {"-", "–"} - (self.choices.missing or set()))
        if self.signs_moved and dashes.any():  # the marks of Excel's Accounting format
            self._say("a dash was read as 0. If it is a missing value, list it in missing=.")
            values, self.present = np.where(dashes[self.codes], 0, values), self.present | dashes
        self.say_missing(MISSING_AMONG_VALUES)
        self._say_if_merged(self.readings[mark])
        if np.any(np.abs(values) > 2**53):
            if any(text.isdigit() and len(text) > 15 for text in self.texts):
                self._say(
                    "numbers keep only their first 15 digits or so. If they are codes, pass "
                    f"text={[self.name]}."
                )
            return values
        if not np.all(np.rint(values) == values):
            return values
        if re.search(r"(?i)\b(date|day|datum)\b", self.name) and np.all(abs(values - 4e4) < 2e4):
            self.choices.say(f"{self.name!r} holds numbers, which may be a spreadsheet's dates.")
        return values.astype(np.int64)

    def _truths_or_times(self) -> Any:
        def merged(read: Any) -> Any:
            values = np.where(self.present, self.cells, None)  # type: ignore[call-overload]
            values[self.written] = read
            return values

        if self.types <= {bool} and all(text.lower() in TRUTH for text in self.texts):
            truths = merged([TRUTH[text.lower()] for text in self.texts])
            return pd.array(truths, "boolean" if None in truths else bool)
        if self.types <= {datetime.timedelta} and all(map(DURATION.fullmatch, self.texts)):
            if self.texts:
                self._say(f"{self.texts[0]!r} was read as hours, minutes and seconds.")
            return pd.to_timedelta(merged(self.texts))
        if not self.types <= {datetime.date, datetime.datetime}:
            return None
        dates: Any = read_dates(self.name, self.texts, self.choices) if self.texts else []
        if dates is None or (self.types and getattr(dates, "tz", None)):
            return None
        if not self.types:
            places = np.where(self.written, self.written.cumsum() - 1, -1)
            return dates.array.take(places, allow_fill=True)
        if self.texts:
            self._say(
                f"some dates are text, such as {self.texts[0]!r}. Check that the spreadsheet did "
                "not swap day and month in the others."
            )
        return pd.to_datetime(merged(list(dates))).as_unit("us")

    def _text(self) -> Any:
        self._say_why_text()
        given = self.choices.missing
        usual = set(ALWAYS_MISSING) if given is None or given else {""}
        if "NA" in self.cells and all(re.fullmatch("[A-Z]{2,4}", text) for text in self.texts):
            if given is None:
                self._say("'NA' was read as missing. If it is a code, pass missing=[].")
            else:
                usual.discard("NA")
        self.say_missing(usual, f" If that is a group, pass text={[self.name]}.")
        spellings: dict[str, str] = {}
        for text in self.texts[:_SAMPLE]:
            bare = unicodedata.normalize("NFKC", text).casefold().rstrip(".").replace(" ", "")
            if (first := spellings.setdefault(bare, text)) != text:
                self._say(
                    f"{first!r} and {text!r} count as different. If they are one group, spell "
                    "them alike."
                )
                break
        return self._as_text(usual)

    def _as_text(self, usual: Set[str]) -> Any:
        texts = np.array(
            [as_text(cell) for cell in self.cells] if self.types else self.cells, object
        )
        texts[_among(self.cells, usual | (self.choices.missing or set()))] = None
        return pd.array(texts, "str")[self.codes]

    # Saying what was done

    def say_missing(self, spellings: Set[str], remedy: str = "") -> None:
        """A "none" could be a dose of zero, and "ND" a value too small to measure."""
        unasked = spellings - PLAINLY_MISSING - (self.choices.missing or set())
        if found := [repr(cell) for cell in self.cells[~self.present] if cell in unasked]:
            self._say(f"read as missing: {wording.listing(found)}.{remedy}")

    def _say_if_merged(self, values: Floats) -> None:
        """1.1 and 1.10, or 1 and 001, are one number, but may be two codes."""
        padded = [
            k
            for k, text in enumerate(self.bare[:10_000])
            if re.match(r"0\d|\d+E\d+$|.*[.,]\d+0$", text)
        ]
        twins = pd.Series(values).duplicated(keep=False).tolist() if padded else []
        for k in padded:
            if twins[k] or re.match(r"0\d|\d+E", self.bare[k]):
                self._say(
                    f"{self.texts[k]!r} was read as {values[k]:g}. If it is a code, pass "
                    f"text={[self.name]}."
                )
                return

    def _say_why_text(self) -> None:
        """If most of the cells are values, name the first that stands in the way."""
        if self.texts and all(re.fullmatch(r"\d+:[0-5]\d", text) for text in self.texts[:_SAMPLE]):
            self._say(
                f"{self.texts[0]!r} stays text. To use a time, write hours, minutes and seconds, "
                "as 0:25:30."
            )
        if self.marks or not self.valued:
            return
        stray = np.isnan(self.numbers()) & self.present[self.codes]
        if 2 * stray.sum() > self.present[self.codes].sum():  # so these are not numbers
            stray = (self.present & ~np.array([is_value(cell) for cell in self.cells]))[self.codes]
        if stray.any():
            self.choices.say(
                f"{self.name!r} stays text because of {self.cells[self.codes[stray.argmax()]]!r} "
                f"in {wording.first_row(self.rows[stray])}. Correct it or, if it stands for a "
                "missing value, list it in missing=."
            )
        else:
            self.choices.say(
                f"{self.name!r} stays text: its cells are not all numbers in one unit and with the "
                "same decimal mark, nor all real dates with day and month in one order."
            )
