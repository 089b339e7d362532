"""What a single cell looks like."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from regkit import wording

# Missing in any column. The spellings that follow can be a group's name or a grade, so they are
# missing only among numbers or dates.
ALWAYS_MISSING = frozenset(
    {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
_ALSO_MISSING = {
    ".",
    "..",
    "...",
    "…",
    "-",
    "--",
    "---",
    "–",
    "—",
    "?",
    "n.a.",
    "n.d.",
    "nd",
    "k.A.",
} | {"none", "missing", "unknown", "NaT", "#NV"}
MISSING_AMONG_VALUES = frozenset(
    case(spelling)
    for spelling in ALWAYS_MISSING | _ALSO_MISSING
    for case in (str, str.lower, str.upper, str.capitalize)
)
TRUTH = {"true": True, "false": False}

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_TIME = (
    r"(?P<time>(?:,? |T)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?P<zone> ?(?:Z|[-+][\d:]+))?)?"
)
DATE = re.compile(
    rf"""(?:(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)
          | (?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)  # a version or a section, as 1.2.10
            (?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<last>\d{{4}}|\d\d)
          | (?P<worded>\d\d?[-\ ]{_MONTH}[-,\ ]+(?:\d{{4}}|\d\d) | {_MONTH}\ \d\d?,?\ \d{{4}})
         )(?-x:{_TIME})""",
    re.VERBOSE | re.IGNORECASE,
)
_LIKE_A_NUMBER = re.compile(r"[-+−($€£¥ ]{0,4}[.,]?\d[\d.,'’ ]*(?:[eE][-+]?\d+)?[-)%$€£¥ ]{0,3}")
_INVISIBLE = {"\xa0": " ", "\u202f": " ", "\u2009": " ", "\u200b": "", "\ufeff": "", "\0": ""}


def normalise(text: str) -> str:
    """With one kind of space and of accent, so that cells that look equal are equal."""
    for odd, plain in _INVISIBLE.items():
        text = text.replace(odd, plain)
    return unicodedata.normalize("NFC", text)


def is_blank(cell: Any) -> bool:
    return cell is None or cell == ""


def is_value(cell: Any) -> bool:
    """Is it a number, a date or a truth value, however it is written?"""
    if not isinstance(cell, str):
        return cell is not None
    return bool(_LIKE_A_NUMBER.fullmatch(cell) or DATE.fullmatch(cell)) or cell.lower() in TRUTH


def is_word(cell: Any) -> bool:
    """Is it text that is neither a value nor a way of saying that one is missing?"""
    return isinstance(cell, str) and cell not in MISSING_AMONG_VALUES and not is_value(cell)


def as_text(cell: Any) -> str:
    """A cell as a spreadsheet shows it."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return "" if cell is None else str(cell)


def quote(row: Iterable[Any]) -> str:
    """The start of a row, for a message."""
    return repr(wording.shorten(", ".join(as_text(c) for c in row if not is_blank(c)), 40))
