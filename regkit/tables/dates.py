"""Dates as people write them."""

import datetime
import re
from contextlib import suppress
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from regkit.tables.cells import DATE
from regkit.tables.choices import AmbiguousFileError, Choices

_AMERICAN = {"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CDT": -5}
_HOURS_AHEAD = _AMERICAN | {"CST": -6, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2}
_STANDARD = re.compile(r"(?:\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?\n)*+")


def read_dates(name: str, texts: list[str], choices: Choices) -> Any:
    """The texts as dates, or None unless each is a date in one order of day and month."""
    if _STANDARD.fullmatch("\n".join([*texts, ""])):  # far quicker
        with suppress(ValueError):
            return pd.to_datetime(texts, format="ISO8601").as_unit("us").array
    found: list[Any] = list(takewhile(bool, map(DATE.fullmatch, texts)))
    unordered = [k for k, match in enumerate(found) if match["first"]]
    zones = {match["zone_name"] for match in found} - {None}
    orders = [True, False] if unordered and choices.dayfirst is None else [bool(choices.dayfirst)]
    readings = []
    for dayfirst in orders * (len(found) == len(texts)):
        with suppress(ValueError, KeyError):
            readings.append(_in_order(found, zones, dayfirst=dayfirst))
    if not readings:
        return None
    dates = readings[-1]
    if (differ := readings[0] != dates).any() and not (zones and zones <= _AMERICAN.keys()):
        k = int(differ.argmax())
        raise AmbiguousFileError(
            f"In {name!r}, the date {texts[k]!r} could have the day or the month first.",
            "dayfirst",
            {_in_words(readings[0][k]): True, _in_words(dates[k]): False},
        )
    examples = sorted(unordered, key=lambda k: found[k]["first"] == found[k]["second"])[:1]
    if any(len(_year_in(match)) == 2 for match in found):
        examples = [int(dates.argmin()), int(dates.argmax())]
    choices.say_read(name, {texts[k]: _in_words(dates[k]) for k in examples})
    if unordered and any(match["year"] for match in found):
        choices.say(f"In {name!r}, check that no spreadsheet has swapped some days and months.")
    if dates.tz and {match["zone"] or match["zone_name"] for match in found} - {"Z"}:
        choices.say(f"In {name!r}, the times are now in UTC, so a date may differ by a day.")
    elif zones:
        choices.say(f"In {name!r}, the times are as written, without their {zones.pop()}.")
    return dates.array


def _in_order(found: list[re.Match[str]], zones: set[str], *, dayfirst: bool) -> pd.DatetimeIndex:
    """Times in one named zone stay as they are written. Those in several become UTC."""
    years = _full_years({int(year) for year in map(_year_in, found) if len(year) == 2})
    offsets = {zone: f"{_HOURS_AHEAD[zone]:+03}:00" for zone in zones if len(zones) > 1}
    ends = [match["zone"] or offsets.get(match["zone_name"], "") for match in found]
    texts = []
    for match, end in zip(found, ends, strict=True):
        year, parts = _year_in(match), ("second", "first")[:: 1 if dayfirst else -1]
        month, day = match.group(*parts) if match["first"] else match.group("month", "day")
        date = (
            match["worded"].removesuffix(year) + "{}"
            if match["worded"]
            else f"{{}}-{month:0>2}-{day:0>2}"
        )
        if int(month or 0) > 12 or bool(end) != bool(ends[0]):  # pandas would guess
            raise ValueError(match[0])
        texts.append(date.format(years.get(year, year)) + (match["time"] or "") + end)
    return pd.to_datetime(texts, format="mixed", utc=bool(ends[0])).as_unit("us")


def _year_in(match: re.Match[str]) -> str:
    return match["year"] or match["last"] or re.split(r"\D", match["worded"])[-1]


def _full_years(short: set[int]) -> dict[str, str]:
    """Two-digit years lie in the past, unless the near future keeps them together."""
    now = datetime.date.today().year
    past, onward = ({k: last - (last - k) % 100 for k in short} for last in (now + 2, now + 30))
    closer = min(past, onward, key=lambda years: np.ptp([*years.values()] or 0))
    return {f"{k:02}": str(year) for k, year in closer.items()}


def _in_words(date: pd.Timestamp) -> str:
    return f"{date.day} {date.month_name()} {date.year}"
