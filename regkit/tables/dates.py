"""Dates as people write them."""

import datetime
import re
from contextlib import suppress

import numpy as np
import pandas as pd

from regkit.tables.cells import DATE
from regkit.tables.choices import AmbiguousFileError, Choices

_AMERICAN = {"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CST": -6, "CDT": -5}
_HOURS_AHEAD = _AMERICAN | {"UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2}
_STANDARD = re.compile(r"(?:\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?\n)*+")


def read_dates(name: str, texts: list[str], choices: Choices) -> pd.DatetimeIndex | None:
    """The texts as dates, if every one of them is a date in one order of day and month."""
    if not DATE.fullmatch(texts[0]):
        return None
    if _STANDARD.fullmatch("\n".join([*texts, ""])):
        with suppress(ValueError):
            return pd.to_datetime(texts, format="ISO8601").as_unit("us")
    found = [match for text in texts if (match := DATE.fullmatch(text))]
    if len(found) < len(texts):
        return None
    unordered = [k for k, match in enumerate(found) if match["first"]]
    zones = {match["zone_name"] for match in found} - {None}
    orders = [True, False] if unordered and choices.dayfirst is None else [bool(choices.dayfirst)]
    readings = [dates for order in orders if (dates := _in_order(found, order, zones)) is not None]
    if len(readings) == 2 and zones and zones <= _AMERICAN.keys() - {"CST"}:  # CST is China's too
        del readings[0]
    if len(readings) == 2 and (differ := readings[0] != readings[1]).any():
        k = int(differ.argmax())
        raise AmbiguousFileError(
            f"In {name!r}, the date {texts[k]!r} could have the day or the month first.",
            "dayfirst",
            {_in_words(readings[0][k]): True, _in_words(readings[1][k]): False},
        )
    if not readings:
        return None
    dates, examples = readings[0], []
    if unordered:
        examples = [max(unordered, key=lambda k: found[k]["first"] != found[k]["second"])]
    if any(len(_year_in(match)) == 2 for match in found):
        examples = [int(dates.argmin()), int(dates.argmax())]
    if examples:
        read = [f"{texts[k]!r} was read as {_in_words(dates[k])}" for k in dict.fromkeys(examples)]
        choices.say(f"In {name!r}, {', and '.join(read)}.")
    if dates.tz and len({match["zone"] or match["zone_name"] for match in found} - {"Z"}):
        choices.say(f"In {name!r}, the times are now in UTC, so a date may differ by a day.")
    elif len(zones) == 1:
        choices.say(f"In {name!r}, the times are as written, without their {zones.pop()}.")
    return dates


def _in_order(
    found: list[re.Match[str]], dayfirst: bool, zones: set[str]
) -> pd.DatetimeIndex | None:
    """Times in one named zone stay as they are written. Those in several become UTC."""
    centuries = _full_years({int(year) for year in map(_year_in, found) if len(year) == 2})
    try:
        offsets = {zone: f"{_HOURS_AHEAD[zone]:+03}:00" for zone in zones if len(zones) > 1}
        ends = [match["zone"] or offsets.get(match["zone_name"], "") for match in found]
        if any(ends) and not all(ends):
            return None
        texts = [
            _year_first(match, dayfirst, centuries) + (match["time"] or "") + end
            for match, end in zip(found, ends, strict=True)
        ]
        return pd.to_datetime(texts, format="mixed", dayfirst=False, utc=any(ends)).as_unit("us")
    except (ValueError, KeyError):
        return None


def _year_in(match: re.Match[str]) -> str:
    return match["year"] or match["last"] or re.split(r"\D", match["worded"])[-1]


def _full_years(short: set[int]) -> dict[str, str]:
    """Two-digit years lie in the past, unless the near future keeps them together."""
    now = datetime.date.today().year
    past, onward = ({k: last - (last - k) % 100 for k in short} for last in (now + 2, now + 30))
    closer = min(past, onward, key=lambda years: np.ptp([*years.values()] or 0))
    return {f"{k:02}": str(year) for k, year in closer.items()}


def _year_first(match: re.Match[str], dayfirst: bool, centuries: dict[str, str]) -> str:
    year = _year_in(match)
    if match["worded"]:
        return match["worded"].removesuffix(year) + centuries.get(year, year)
    month, day = match.group("month", "day")
    if month is None:
        day, month = match.group("first", "second")[:: 1 if dayfirst else -1]
    if int(month) > 12:  # pandas would swap it with the day
        raise ValueError(month)
    return f"{centuries.get(year, year)}-{month:0>2}-{day:0>2}"


def _in_words(date: pd.Timestamp) -> str:
    return f"{date.day} {date.month_name()} {date.year}"
