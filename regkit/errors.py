"""How regkit stops, and how it speaks up."""

import warnings
from collections.abc import Collection
from difflib import get_close_matches

from regkit.wording import listing


class RegkitError(ValueError):
    """Input that regkit cannot use. The message names the cause and the remedy."""


class RegkitWarning(UserWarning):
    """Something to know about a valid result."""


def warn(message: str) -> None:
    """Issue a RegkitWarning, every time, without a notebook cell's meaningless file name."""
    warnings.warn_explicit(message, RegkitWarning, filename="regkit", lineno=0)


def suggest(given: object, known: Collection[object]) -> str:
    """A sentence that offers the nearest known name, or else lists them."""
    by_text = {str(name).strip().casefold(): name for name in known}
    if nearest := get_close_matches(str(given).casefold(), by_text, n=1):
        return f"Did you mean {by_text[nearest[0]]!r}?"
    return f"Choose from {listing([repr(name) for name in known], most=12)}."


def require_choice(argument: str, given: object, known: Collection[object]) -> None:
    """Stop unless an argument has one of its known values."""
    if given not in list(known):
        raise RegkitError(f"{argument} cannot be {given!r}. {suggest(given, known)}")
