"""What a single cell looks like."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from regkit import wording

# These can only mean that a value is missing, and need no remark.
PLAINLY_MISSING = frozenset({"", "NA", "N/A", "n/a", "NaN", "nan", "<NA>", "#N/A"})
_ERRORS = "#DIV/0! #VALUE! #REF! #NUM! #NAME? #NULL! #SPILL! #CALC! #WERT! #VALEUR! #¡VALOR!"
ALWAYS_MISSING = PLAINLY_MISSING | {"NULL", "null", "\\N", *_ERRORS.split()}
# These can be a group's name or a grade, so they are missing only among numbers or dates.
_ALSO_MISSING = ". .. ... … - -- --- – — ? : * n.a. n.d. nd k.A. none missing unknown NaT #NV"
MISSING_AMONG_VALUES = frozenset(
    case(spelling)
    for spelling in [*ALWAYS_MISSING, *_ALSO_MISSING.split()]
    for case in (str, str.lower, str.upper, str.capitalize)
)
TRUTH = {"true": True, "false": False}

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_ZONE = r"(?P<zone> ?(?:Z|[-+][\d:]+))?(?: (?P<zone_name>(?-i:[A-Z]{2,4}T|UTC)(?:[-+][\d:]+)?))?"
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.? ?m\.?)?"
_TIME = rf"(?:(?:,? +|[T:])(?P<time>{_CLOCK}){_ZONE})?"
DATE = re.compile(
    rf"""(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?,?\ )?
         (?:(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)
          | (?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)  # a version or a section, as 1.2.10
            (?P<first>\d\d?)(?:[-/]|\.\ ?)(?P<second>\d\d?)(?:[-/]|\.\ ?)(?P<last>\d{{4}}|\d\d)
          | (?P<worded>\d\d?[-\ ]?{_MONTH}[-,\ ]*(?:\d{{4}}|\d\d) | {_MONTH}\ \d\d?,?\ \d{{4}})
         )(?-x:{_TIME})""",
    re.VERBOSE | re.IGNORECASE,
)
DURATION = re.compile(r"-?\d+:[0-5]\d:[0-5]\d(?:\.\d+)?")
# A letter straight after a number is more often part of a code, such as 1a, than a unit.
UNIT = r" ?[%$€£¥°][CF]?| [^\W\d][^\W\d_]{0,7}(?:[/²³23.][^\W_]{0,3})?|[ckmµ][gml](?:/\w{1,3})?"
_DIGITS = r"[.,]?\d[\d.,'’]*(?: \d{3})*(?:[.,]\d+)?(?:[eE][-+]?\d+)?"
_NUMBER = rf"(?:[-+−($€£¥ ]|R\$|US\$){{0,4}}{_DIGITS}[-)]?(?:{UNIT})?\)?|[$€£¥] *-|- *[$€£¥]"
_VALUE = re.compile(f"{_NUMBER}|-?Inf|{DURATION.pattern}")
_INVISIBLE = {"\xa0": " ", "\u202f": " ", "\u2009": " ", "\u200b": "", "\ufeff": "", "\0": ""}


def normalise(text: str) -> str:
    """With one kind of space and of accent, so that cells that look equal are equal."""
    if text.isascii():
        return text.replace("\0", "")
    for odd, plain in _INVISIBLE.items():
        text = text.replace(odd, plain)
    return unicodedata.normalize("NFC", text)


def is_value(cell: str | float) -> bool:
    """Is it a number, a date or a truth value, however it is written?"""
    return (
        not isinstance(cell, str)
        or cell.lower() in TRUTH
        or bool(_VALUE.fullmatch(cell) or DATE.fullmatch(cell))
    )


def as_text(cell: Any) -> str:
    """A cell as a spreadsheet shows it."""
    if isinstance(cell, float):
        return "" if cell != cell else f"{cell:.15g}"
    return "" if cell is None else str(cell)


def pattern_of(cell: Any) -> str:
    """The cell but for its digits, so that P1 and P12 are alike."""
    return re.sub(r"\d+", "0", as_text(cell))


def quote(row: Iterable[Any]) -> str:
    """The start of a row, for a message."""
    cells = list(filter(None, map(as_text, row)))
    return repr(wording.shorten(("; " if "," in "".join(cells) else ", ").join(cells), 40))
