"""Numbers as people write them: 1,234.5 or 1 234,5 or ($12.50) or 174.9 cm."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from regkit.arrays import Floats
from regkit.tables.cells import UNIT

_CURRENCIES = "$€£¥"
_LOOKALIKES = str.maketrans("−–．\n", "--. ")
_DIGITS_ALIKE = str.maketrans("23456789", "11111111")
_THOUSANDS = {".": ", '’", ",": ". '’"}  # for each decimal mark
# Cells whose number is not all that they say: with a unit, a sign elsewhere, a dash, or a code.
_NOT_JUST_A_NUMBER = (
    rf"\d(?:{UNIT})$|[$€£¥]",
    r"\(|\d-$",
    r"^\W*-\W*$",
    r"^0\d|^\d+E\d+$|^\d{16,}$|^\+\d{8}|(?:\.\d{3}){3}$",
)
_CODES = {
    ",": [r"([12]?[1-9]|[12]0)(,(?!\1$)([12]?[1-9]|[12]0))?"],
    ".": [r"[0-3]?\d(\.(0?\d|1[0-2]))?\.?", r"[0-2]?\d\.[0-5]\d", r"[01]?\d\.(19|20)\d\d"],
}


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    gap, point = f"[{thousands}]", f"[{decimal}]"
    # Thousands come in threes, or in India's twos and a three, and never after a leading zero.
    grouped = rf"(?!0)(?:\d{{1,3}}(?:{gap}\d{{3}})*|\d\d?(?:{gap}\d\d)+){gap}\d{{3}}"
    digits = rf"(?:\d+|{grouped})(?:{point}\d*)?|{point}\d+"
    return re.compile(rf"[-+]?(?:(?:{digits})(?:[eE][-+]?\d+)?|(?i:inf|infinity))")


_PATTERNS = {mark: _pattern(mark, thousands) for mark, thousands in _THOUSANDS.items()}


def strip_units(texts: list[str]) -> list[str]:
    """The texts without their one unit, and with their signs in front.

    A cell that lacks the others' unit is no number, as 0.3 among percentages could mean 30%.
    """
    joined = "\0".join(texts).translate(_LOOKALIKES).replace("\0", "\n")
    units = Counter(map(str.strip, re.findall(rf"(?m)(?<=\d)({UNIT})$", joined[:20_000])))
    if len(currencies := [sign for sign in _CURRENCIES if sign in joined]) == 1:
        joined = re.sub(
            rf" *(?:R|US)?[{currencies[0]}] *", "", joined
        )  # it may be on the first row only
    elif not currencies and 2 * units.total() > joined[:20_000].count("\n") + 1:
        joined = re.sub(
            rf"(?m)^(?:(.*\d) ?{re.escape(max(units, key=units.__getitem__))}|.*)$", r"\1", joined
        )
    if "(" in joined or "-\n" in f"{joined}\n":  # as in Excel's Accounting format, where - is 0
        joined = re.sub(r"(?m)^\((.*\d)\)$|^(.*\d)-$", r"-\1\2", re.sub("(?m)^-$", "0", joined))
    return joined.split("\n") if texts else []


def read_numbers(texts: list[str], decimal: str) -> Floats:
    """The texts' values with this decimal mark, and NaN for those that have none."""
    # Only the places of digits and zeros matter, and a column has few such shapes.
    shapes = "\n".join(texts).translate(_DIGITS_ALIKE).split("\n")
    unfit = {shape for shape in set(shapes) if not _PATTERNS[decimal].fullmatch(shape)}
    if unfit.issuperset(shapes):  # as dates are
        return np.full(len(texts), np.nan)
    joined = "\n".join(
        "nan" if s in unfit else text for text, s in zip(texts, shapes, strict=False)
    )
    for mark in _THOUSANDS[decimal]:
        joined = joined.replace(mark, "")
    return np.array(joined.replace(decimal, ".").split(), dtype=float)


def remarkable(texts: list[str], values: Floats) -> list[int]:
    """The first cell of each kind whose reading may surprise."""
    some = pd.Series(texts[:10_000], dtype=object)
    kinds = [some.str.contains(pattern) for pattern in _NOT_JUST_A_NUMBER]
    twins = pd.Series(values[:10_000]).duplicated(keep=False)
    kinds.append(twins & some.str.contains(r"[.,]\d+0$"))  # 1.10 beside 1.1
    return sorted({int(kind.argmax()) for kind in kinds if kind.any()})


def could_be_codes(texts: list[str], mark: str) -> bool:
    """Whether cells could be ticked boxes, as 1,3; or days, months, versions or times, as 13.03."""
    return any(all(re.fullmatch(kind, text) for text in texts) for kind in _CODES[mark])
