"""Numbers as people write them: 1,234.5 or 1 234,5 or ($12.50) or 174.9 cm."""

import re
from collections import Counter

import numpy as np

from regkit.arrays import Floats
from regkit.tables.cells import UNIT

_CURRENCIES = "$€£¥"
_LOOKALIKES = str.maketrans("−–．\n", "--. ")
_DIGITS_ALIKE = str.maketrans("23456789", "11111111")
_THOUSANDS = {".": ", '’", ",": ". '’"}  # for each decimal mark


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    gap, point = f"[{thousands}]", f"[{decimal}]"
    # Thousands come in threes, or in India's twos and a three, and never after a leading zero.
    grouped = rf"(?!0)(?:\d{{1,3}}(?:{gap}\d{{3}})*|\d\d?(?:{gap}\d\d)+){gap}\d{{3}}"
    digits = rf"(?:\d+|{grouped})(?:{point}\d*)?|{point}\d+"
    return re.compile(rf"[-+]?(?:(?:{digits})(?:[eE][-+]?\d+)?|(?i:inf|infinity))")


_PATTERNS = {mark: _pattern(mark, thousands) for mark, thousands in _THOUSANDS.items()}


def strip_units(texts: list[str]) -> tuple[list[str], str, bool]:
    """The texts without their one unit and with signs in front; the unit; whether a sign moved.

    A cell that lacks the others' unit is no number, as 0.3 among percentages could mean 30%.
    """
    joined = "\0".join(texts).translate(_LOOKALIKES).replace("\0", "\n")
    units = Counter(re.findall(rf"(?m)(?<=\d)({UNIT})$", joined[:20_000]))
    unit = max(units, key=units.__getitem__, default="").strip()
    if len(currencies := [sign for sign in _CURRENCIES if sign in joined]) == 1:
        (unit,) = currencies  # accountants put it on the first row only
        joined = re.sub(rf" *[{unit}] *", "", joined)
        joined = re.sub(r"(?m)^-$", "0", joined)  # as Excel's Accounting format writes it
    elif unit and not currencies and 2 * units.total() > joined[:20_000].count("\n") + 1:
        joined = re.sub(rf"(?m)^(?:(.*\d) ?{re.escape(unit)}|.*)$", r"\1", joined)
    else:
        unit = ""
    moved = 0
    if "(" in joined or "-\n" in f"{joined}\n":
        joined, moved = re.subn(r"(?m)^\((.*\d)\)$|^(.*\d)-$", r"-\1\2", joined)
    return joined.split("\n") if texts else [], unit, bool(moved)


def read_numbers(texts: list[str], decimal: str) -> Floats:
    """The texts' values with this decimal mark, and NaN for those that have none."""
    # Only the places of digits and zeros matter, and a column has few such shapes.
    shapes = "\n".join(texts).translate(_DIGITS_ALIKE).split("\n")
    if unfit := {shape for shape in set(shapes) if not _PATTERNS[decimal].fullmatch(shape)}:
        texts = [
            "nan" if shape in unfit else text for text, shape in zip(texts, shapes, strict=False)
        ]
    joined = "\n".join(texts)
    for mark in _THOUSANDS[decimal]:
        joined = joined.replace(mark, "")
    return np.array(joined.replace(decimal, ".").split(), dtype=float)


def could_be_choices(texts: list[str]) -> bool:
    """Whether cells such as 1,3 could be lists of the boxes that were ticked."""
    lists = (text.split(",") for text in texts)
    return all(
        len(set(items)) == len(items) and all(re.fullmatch(r"[12]?[1-9]|[12]0", k) for k in items)
        for items in lists
    )


def could_be_codes(texts: list[str]) -> bool:
    """Whether cells such as 13.03 could be days, months and years, sections, or times."""
    kinds = r"[0-3]?\d(\.(0?[1-9]|1[0-2]))?\.?", r"[0-2]?\d\.[0-5]\d", r"[01]?\d\.(19|20)\d\d"
    return any(all(re.fullmatch(kind, text) for text in texts) for kind in kinds)
