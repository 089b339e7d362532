"""Numbers as people write them: 1,234.5 or 1 234,5 or ($12.50)."""

import re

import numpy as np

from regkit.arrays import Floats

_UNITS = "%$€£¥"
_LOOKALIKES = {"−": "-", "–": "-", "．": "."}
_DIGITS_ALIKE = str.maketrans("23456789", "11111111")
_ACCOUNTING = re.compile(r"^\((.*)\)$|^(.*\d)-$", re.MULTILINE)
_UNIT = re.compile(rf"^([-+]?)[{_UNITS}] ?| ?[{_UNITS}]$", re.MULTILINE)


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    gap, point = f"[{thousands}]", f"[{decimal}]"
    # Thousands come in threes, or in India's twos and a three, and never after a leading zero.
    grouped = rf"(?!0)(?:\d{{1,3}}(?:{gap}\d{{3}})*|\d\d?(?:{gap}\d\d)+){gap}\d{{3}}"
    digits = rf"(?:\d+|{grouped})(?:{point}\d*)?|{point}\d+"
    return re.compile(rf"[-+]?(?:(?:{digits})(?:[eE][-+]?\d+)?|(?i:inf|infinity))")


_THOUSANDS = {".": ", '’", ",": ". '’"}  # for each decimal mark
_PATTERNS = {mark: _pattern(mark, thousands) for mark, thousands in _THOUSANDS.items()}


def undress(texts: list[str]) -> tuple[list[str], str, bool]:
    """The texts without their one unit and with signs in front; the unit; whether a sign moved."""
    joined = "\n".join(texts)
    if not any(mark in f"{joined}\n" for mark in ("(", "-\n", *_UNITS, *_LOOKALIKES)):
        return texts, "", False
    joined = joined.translate(str.maketrans(_LOOKALIKES))
    units = [unit for unit in _UNITS if unit in joined]
    some_percentages = 0 < joined.count("%") < len(texts)  # is 0.3 among them 0.3% or 30%?
    if len(units) > 1 or some_percentages or joined.count("\n") >= len(texts):
        return texts, "", False
    joined, moved = _ACCOUNTING.subn(r"-\1\2", joined)
    if units:
        joined = _UNIT.sub(r"\1", joined)
    return joined.split("\n"), "".join(units), bool(moved)


def is_number(text: str, decimal: str) -> bool:
    return bool(_PATTERNS[decimal].fullmatch(text))


def read_numbers(texts: list[str], decimal: str) -> Floats | None:
    """The texts' values with this decimal mark, if every one of them has a value."""
    if not all(map(_PATTERNS[decimal].fullmatch, texts[:100])):  # most wrong guesses end here
        return None
    joined = "\n".join(texts)
    # Only the places of digits and zeros matter, and a column has few such shapes.
    shapes = joined.translate(_DIGITS_ALIKE).split("\n") if texts else []
    if len(shapes) > len(texts) or not all(map(_PATTERNS[decimal].fullmatch, set(shapes))):
        return None
    for mark in _THOUSANDS[decimal]:
        joined = joined.replace(mark, "")
    return np.array(joined.replace(decimal, ".").split(), dtype=float)
