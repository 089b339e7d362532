"""Dates as people write them."""

import datetime
import re
from contextlib import suppress
from itertools import takewhile
from typing import Any

import pandas as pd

from regkit.tables.cells import DATE
from regkit.tables.choices import AmbiguousFileError, Choices

_AMERICAN = {"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CDT": -5}
_HOURS_AHEAD = _AMERICAN | {"CST": -6, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2}
_HOURS_AHEAD |= {f"GMT{hours:+}": hours for hours in range(-12, 15)}
_STANDARD = re.compile(r"(?:\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?\n)*+")


def read_dates(name: str, texts: list[str], choices: Choices) -> Any:
    """The texts as dates, with NaT for any that is no real one. None unless all look like dates."""
    if _STANDARD.fullmatch("\n".join([*texts, ""])):  # far quicker
        with suppress(ValueError):
            return pd.to_datetime(texts, format="ISO8601").as_unit("us").array
    found: list[Any] = list(takewhile(bool, map(DATE.fullmatch, texts)))
    if len(found) < len(texts):
        return None
    unordered = [k for k, match in enumerate(found) if match["first"]]
    zones = {match["zone_name"] for match in found} - {None}
    orders = [True, False] if unordered and choices.dayfirst is None else [bool(choices.dayfirst)]
    readings = [_in_order(found, zones, dayfirst=dayfirst) for dayfirst in orders]
    dates = min(reversed(readings), key=lambda each: sum(each.isna()))
    if dates.hasnans:
        return dates.array
    rival = dates if readings[0].hasnans or (zones and zones <= _AMERICAN.keys()) else readings[0]
    if (differ := rival != dates).any():
        k = int(differ.argmax())
        raise AmbiguousFileError(
            f"In {name!r}, the date {texts[k]!r} could have the day first, or not.",
            "dayfirst",
            {_in_words(rival[k]): True, _in_words(dates[k]): False},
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
    firsts, lasts = ({match[part] or "" for match in found} for part in ("first", "last"))
    # In 24-01-15 and 24-02-20, what cannot be a month and varies least may be the year.
    recent = {str(year) for year in range(13, datetime.date.today().year - 1998)}
    if not dayfirst and firsts <= recent and len(firsts) < len(lasts):
        found = [DATE.fullmatch(f"20{match[0]}") or match for match in found]
    years = _full_years({int(year) for year in map(_year_in, found) if len(year) == 2})
    offsets = {zone: f"{_HOURS_AHEAD[zone]:+03}:00" for zone in zones & _HOURS_AHEAD.keys()}
    ends = [
        match["zone"] or offsets.get(match["zone_name"], "") * (len(zones) > 1) for match in found
    ]
    utc = any(ends) or len(zones) > 1
    texts, parts = [], ("second", "first") if dayfirst else ("first", "second")
    for match, end in zip(found, ends, strict=True):
        year = _year_in(match)
        month, day = match.group(*parts) if match["first"] else match.group("month", "day")
        date = f"{years.get(year, year)}-{month or 0:0>2}-{day or 0:0>2}"
        if match["worded"]:
            date = match["worded"].removesuffix(year) + years.get(year, year)
        sound = int(month or 0) <= 12 and bool(end) == utc  # or else pandas would guess
        time = re.sub(r"\.(?!\d) ?", "", match["time"] or "")  # as in p. m.
        texts.append(f"{date} {time}{end}" if sound else "")
    return pd.to_datetime(texts, format="mixed", utc=utc, errors="coerce").as_unit("us")


def _year_in(match: re.Match[str]) -> str:
    return match["year"] or match["last"] or re.split(r"\D", match["worded"])[-1]


def _full_years(short: set[int]) -> dict[str, str]:
    """Two-digit years lie together, and seldom in the future or long ago."""
    now = datetime.date.today().year

    def oddness(years: dict[int, int]) -> float:
        first, last = min(years.values(), default=now), max(years.values(), default=now)
        return last - first + max(2 * (last - now), (now - last) / 5)

    ways = ({k: end - (end - k) % 100 for k in short} for end in range(now - 99, now + 50))
    return {f"{k:02}": str(year) for k, year in min(ways, key=oddness).items()}


def _in_words(date: pd.Timestamp) -> str:
    return f"{date.day} {date.month_name()} {date.year}"
