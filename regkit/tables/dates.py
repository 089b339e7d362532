"""Dates as people write them."""

import re

import pandas as pd

from regkit.tables.cells import DATE
from regkit.tables.choices import AmbiguousFileError, Choices


def read_dates(name: str, texts: list[str], choices: Choices) -> pd.DatetimeIndex | None:
    """The texts as dates, if every one of them is a date in one order of day and month."""
    if not all(map(DATE.fullmatch, texts)):
        return None
    found = [match for text in texts if (match := DATE.fullmatch(text))]
    unordered = [k for k, match in enumerate(found) if match["first"]]
    orders = (
        [bool(choices.dayfirst)] if choices.dayfirst is not None or not unordered else [True, False]
    )
    readings = [dates for order in orders if (dates := _in_order(found, order)) is not None]
    if len(readings) == 2 and (differ := readings[0] != readings[1]).any():
        k = int(differ.argmax())
        raise AmbiguousFileError(
            f"In {name!r}, the date {texts[k]!r} could have the day or the month first.",
            "dayfirst",
            {_in_words(readings[0][k]): True, _in_words(readings[1][k]): False},
        )
    if not readings:
        return None
    if unordered:
        k = max(unordered, key=lambda k: found[k]["first"] != found[k]["second"])
        choices.say(f"In {name!r}, {texts[k]!r} was read as {_in_words(readings[0][k])}.")
    return readings[0]


def _in_order(found: list[re.Match[str]], dayfirst: bool) -> pd.DatetimeIndex | None:
    zoned = {bool(match["zone"]) for match in found}
    if len(zoned) > 1:
        return None
    try:
        texts = [_year_first(match, dayfirst) + (match["time"] or "") for match in found]
        return pd.to_datetime(texts, format="mixed", dayfirst=False, utc=True in zoned).as_unit(
            "us"
        )
    except ValueError:
        return None


def _year_first(match: re.Match[str], dayfirst: bool) -> str:
    if match["worded"]:
        return match["worded"]
    year, month, day = match.group("year", "month", "day")
    if year is None:
        year, month, day = match.group("last", *["second", "first"][:: 1 if dayfirst else -1])
    if len(year) == 2:
        year = ("19" if year >= "69" else "20") + year  # as R and POSIX have it
    if int(month) > 12:  # pandas would swap it with the day
        raise ValueError(month)
    return f"{year}-{month:0>2}-{day:0>2}"


def _in_words(date: pd.Timestamp) -> str:
    return f"{date.day} {date.month_name()} {date.year}"
