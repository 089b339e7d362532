"""Numbers, lists and rows, written as they stand in a sentence."""

import math
from collections.abc import Sequence

import pandas as pd


def number(value: float, digits: int = 4) -> str:
    """A number to so many significant digits, with an exponent only if it is huge or tiny.

    >>> number(-5780.83), number(0.046812, 3), number(2.5e-9)
    ('-5,781', '0.0468', '2.500e-09')
    """
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "infinite"
    if value == 0:
        return "0"
    scientific = f"{value:.{digits - 1}e}"
    exponent = int(scientific.partition("e")[2])
    return f"{value:,.{max(digits - 1 - exponent, 0)}f}" if -5 < exponent < 12 else scientific


def fixed(value: float, decimals: int = 2) -> str:
    """A number without units, such as a leverage, to so many decimals."""
    return f"{value:z,.{decimals}f}" if abs(value) < 1e9 else number(value)


def p_value(value: float) -> str:
    """A p-value to three decimals, never as 0.000."""
    return "< 0.001" if value < 0.001 else fixed(value, 3)


def p_equals(value: float) -> str:
    """'p = 0.042' or 'p < 0.001'."""
    text = p_value(value)
    return f"p {text}" if text.startswith("<") else f"p = {text}"


def count(how_many: int, noun: str) -> str:
    """'1 row', '1,200 rows'."""
    return f"{how_many:,} {noun}{'' if how_many == 1 else 's'}"


def listing(items: Sequence[str], most: int = 5, total: int | None = None) -> str:
    """'a, b and c', or the first few and how many more there are."""
    total = total or len(items)
    shown = list(items[: most + (total == most + 1)])  # "and 1 more" would save nothing
    if (rest := total - len(shown)) > 0:
        shown.append(f"{rest:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def rows(labels: pd.Index, most: int = 5) -> str:
    """Rows by their labels: "row 'Iowa'", "rows 3, 7 and 12 more"."""
    names = [repr(label) if isinstance(label, str) else str(label) for label in labels[: most + 1]]
    return f"row{'' if len(labels) == 1 else 's'} {listing(names, most, len(labels))}"


def first_row(labels: pd.Index) -> str:
    """The row whose value a message quotes: "row 'Iowa' (and in 2 more)"."""
    return rows(labels[:1]) + (f" (and in {len(labels) - 1:,} more)" if len(labels) > 1 else "")


def shorten(text: str, most: int) -> str:
    """The text on one line, cut to a length."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"
