"""Each column's cells, as numbers, dates, truth values or text.

A column is decided from its own cells. Only where those fit both decimal marks does it follow a
column that is surely a measurement.
"""

import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from regkit import wording
from regkit.tables.cells import ALWAYS_MISSING, DURATION, TRUTH, as_text, is_value
from regkit.tables.choices import AmbiguousFileError, Choices
from regkit.tables.columns import SAMPLE, Column, among
from regkit.tables.dates import read_dates
from regkit.tables.numbers import remarkable

_DAY = re.compile(r"0\d\.\d\d\.?")


class Others:
    """What the file's columns show: their sure decimal marks, any points, and days as 08.05."""

    def __init__(self, columns: list[Column], choices: Choices) -> None:
        choices.marks_shown.update(column.mark for column in columns if column.is_measurement)
        self.shown = {choices.decimal} if choices.decimal else choices.marks_shown
        self.points = "." in self.shown or any(
            c.marks == ["."] and "." in c.marked for c in columns
        )
        # A day is written as 08.05 where points part the thousands.
        self.days = any(_DAY.fullmatch(text) for c in columns for text in c.texts[:SAMPLE])


def with_types(columns: list[Column], choices: Choices) -> pd.DataFrame:
    """The table that these columns spell. A column that fits no other type stays text."""
    others = Others(columns, choices)
    table = pd.DataFrame({column.name: _typed(column, others) for column in columns}, copy=False)
    if empty := [repr(name) for name in table if table[name].isna().all()]:
        choices.say(f"There are no values in {wording.listing(empty)}.")
    return table


def _typed(column: Column, others: Others) -> Any:
    if column.name in column.choices.text:
        return _as_text(column, {""})
    if len(column.marks) == 2:
        return _numbers(column, decimal_mark(column, others))
    if column.marks:
        listed = column.mark == "," and "," in column.marked and not column.is_measurement
        if listed and _are_lists(column, others):
            return _text(column)
        return _numbers(column, column.mark)
    places = np.where(column.written, column.written.cumsum() - 1, -1)[column.codes]
    values = _truths_or_times(column)
    values = None if values is None else values.take(places, allow_fill=True)
    if values is None or (values.isna() & (places >= 0)).any():
        _say_why_text(column, column.numbers() if values is None else values)
        return _text(column)
    column.say_missing()
    return values.to_numpy(bool) if values.dtype == "boolean" and places.min() >= 0 else values


def _are_lists(column: Column, others: Others) -> bool:
    """Whether cells such as 1,3 list the boxes that were ticked, and are no numbers."""
    name, example = column.name, next(text for text in column.bare if "," in text)
    # In a spreadsheet, numbers would not be text.
    if (others.points or not column.sep) and "," not in others.shown:
        remedy = "write all numbers with one decimal mark" if column.sep else "pass decimal=','"
        column.choices.say(
            f"In {name!r}, cells such as {example!r} look like lists, and stay text. If they are "
            f"numbers, {remedy}."
        )
        return True
    number = example.replace(",", ".")
    if column.sep == "," and not others.shown:
        raise AmbiguousFileError(
            f"In {name!r}, {example!r} could be a number or a list of choices.",
            "decimal",
            {f"it is {number}": ",", "it is a list, to keep as text": "."},
        )
    if not all("," in text for text in column.bare):
        column.choices.say_read(name, {example: number}, f"If it is a list, pass text={[name]}.")
    return False


def decimal_mark(column: Column, others: Others) -> str:
    """For cells such as 1,234, which fit both marks."""
    name, choices, shown = column.name, column.choices, others.shown
    k = int((column.readings["."] != column.readings[","]).argmax())
    example, mark = column.texts[k], next(iter(shown)) if len(shown) == 1 else "."
    values = {each: as_text(values[k]) for each, values in column.readings.items()}
    # A point is a decimal point, unless something speaks for thousands, as 980 beside 1.234 does.
    hundreds = any(map(re.compile(r"-?[1-9]\d\d").fullmatch, column.bare))
    doubtful = "," in column.marked or column.sep == ";" or hundreds or len(shown) > 1
    doubtful |= others.days and not shown
    disputed = (hundreds and column.sep != ",") or (mark == "," and others.points)
    if (doubtful and len(shown) != 1) or (disputed and mark in example):
        raise AmbiguousFileError(
            f"In {name!r}, {example!r} could have a decimal mark or a thousands separator, and no "
            "other number settles it.",
            "decimal",
            {f"it is {value}": each for each, value in values.items()},
        )
    if mark not in example or (mark == "." and (doubtful or not (shown or column.sep == ","))):
        remedy = f"If that is wrong, pass decimal={'.,'.replace(mark, '')!r}."
        choices.say_read(name, {example: values[mark]}, remedy)
    return mark


def _numbers(column: Column, mark: str) -> Any:
    name, read, values = column.name, column.readings[mark], column.numbers(mark)
    examples = {column.texts[k]: as_text(read[k]) for k in remarkable(column.texts, read)}
    column.choices.say_read(name, examples, f"To keep codes as written, pass text={[name]}.")
    column.say_missing()
    if not (np.all(np.rint(values) == values) and np.all(np.abs(values) <= 2**53)):
        return values
    if re.search(r"(?i)\b(date|day|datum)\b", name) and np.all(abs(values - 4e4) < 2e4):
        column.choices.say(f"{name!r} holds numbers, which may be a spreadsheet's dates.")
    return values.astype(np.int64)


def _truths_or_times(column: Column) -> Any:
    """The value of each different text, if they are all of one such kind."""
    texts = column.texts
    if not column.valued or (column.present != column.written).any():
        return None
    if all(text.lower() in TRUTH for text in texts):
        return pd.array([TRUTH[text.lower()] for text in texts], "boolean")
    if all(map(DURATION.fullmatch, texts)):
        column.choices.say_read(column.name, {texts[0]: "hours, minutes and seconds"})
        return pd.to_timedelta(texts).array
    return read_dates(column.name, texts, column.choices)


def _text(column: Column) -> Any:
    name, choices, given = column.name, column.choices, column.choices.missing
    usual = set(ALWAYS_MISSING) if given is None or given else {""}
    if "NA" in column.cells and all(re.fullmatch("[A-Z]{2,4}", text) for text in column.texts):
        if given is None:
            choices.say(f"In {name!r}, 'NA' was read as missing. If it is a code, pass missing=[].")
        else:
            usual.discard("NA")
    column.say_missing(usual, f" If that is a group, pass text={[name]}.")
    spellings: dict[str, str] = {}
    for text in column.texts[:SAMPLE]:
        bare = unicodedata.normalize("NFKC", text).casefold().rstrip(".").replace(" ", "")
        if (first := spellings.setdefault(bare, text)) != text:
            choices.say(
                f"In {name!r}, {first!r} and {text!r} count as different. If they are one group, "
                "spell them alike."
            )
            break
    return _as_text(column, usual)


def _as_text(column: Column, gaps: set[str]) -> Any:
    texts, ready = column.cells.copy(), column.present & ~column.written
    texts[ready] = list(map(as_text, texts[ready]))
    texts[among(column.cells, gaps | (column.choices.missing or set()))] = None
    return pd.array(texts, "str")[column.codes]


def _say_why_text(column: Column, values: Any) -> None:
    """If most of the cells are values, name the first that stands in the way."""
    stays, texts, filled = f"{column.name!r} stays text", column.texts, column.present[column.codes]
    if all(re.fullmatch(r"\d+:[0-5]\d", text) for text in texts[:SAMPLE]):
        column.choices.say(
            f"{stays}. To use a time such as {texts[0]!r}, write hours, minutes and seconds, as "
            "0:25:30."
        )
    if not column.valued:
        return
    stray = pd.isna(values) & filled
    if 2 * stray.sum() > filled.sum():  # so they are of another kind
        stray = ~np.array(list(map(is_value, column.cells)))[column.codes] & filled
    if stray.any():
        odd, usual = (
            column.cells[column.codes[rows.argmax()]] for rows in (stray, filled & ~stray)
        )
        column.choices.say(
            f"{stays} because of {odd!r} in {wording.first_row(column.rows[stray])}. If the column "
            f"should hold values like {as_text(usual)!r}, correct that cell or, if it stands for a "
            "missing value, list it in missing=."
        )
    else:
        column.choices.say(
            f"{stays}: its cells are not all numbers in one unit and with the same decimal mark, "
            "nor all real dates with day and month in one order."
        )
