"""How regkit stops and how it speaks up, and its checks on plain arguments."""

import math
import warnings
from collections.abc import Collection
from difflib import get_close_matches
from html import escape
from numbers import Integral, Real
from typing import Any

import numpy as np

from regkit import limits
from regkit.notebook import in_kernel
from regkit.wording import listing


class RegkitError(ValueError):
    """Input that regkit cannot use. The message names the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook the message is all that a student needs. ``%debug`` still has the rest."""
        return [f"{type(self).__name__}: {self}"]


class RegkitWarning(UserWarning):
    """Something to know about a valid result."""


def warn(message: str) -> None:
    """Issue a RegkitWarning, every time, without a notebook cell's meaningless file name."""
    warnings.warn_explicit(message, RegkitWarning, filename="regkit", lineno=0)


def _show_warning(
    message: Warning | str, category: type[Warning], *place: Any, **more: Any
) -> None:
    from IPython.display import display

    if issubclass(category, RegkitWarning):
        look = "margin: 0.4em 0; padding-left: 0.7em; border-left: 3px solid #E69F00"
        opening = f'<p class="tex2jax_ignore mathjax_ignore" style="{look}"><b>Note.</b>'
        html = f"{opening} {escape(str(message))}</p>"
        display({"text/plain": f"Note. {message}", "text/html": html}, raw=True)
    else:
        _show_other_warning(message, category, *place, **more)


# A notebook shows a warning on red, as if it were an error. Filters and catching work as ever.
_show_other_warning = warnings.showwarning
if in_kernel():
    warnings.showwarning = _show_warning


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


def require_whole(argument: str, given: object, least: int) -> None:
    """Stop unless an argument is a whole number, and large enough."""
    if isinstance(given, bool) or not isinstance(given, Integral) or int(given) < least:
        raise RegkitError(f"{argument} must be a whole number, {least} or more, not {given!r}.")


def require_number(argument: str, given: object) -> None:
    """Stop unless an argument is one finite number."""
    if not isinstance(given, Real) or not math.isfinite(given):
        raise RegkitError(f"{argument} must be one finite number, not {given!r}.")


def generator(seed: int) -> np.random.Generator:
    """The random numbers that a seed stands for."""
    require_whole("seed", seed, 0)
    return np.random.default_rng(seed)


def require_level(level: object) -> None:
    """Stop unless this is a confidence level, such as 0.95."""
    value = float(level) if isinstance(level, Real) else np.nan
    if 0.2 < value < 1:
        return
    if 0 < value <= 0.2:
        raise RegkitError(
            f"level={value:g} asks for a {100 * value:g}% interval. level is the confidence, "
            f"not alpha: did you mean level={1 - value:g}?"
        )
    meant = value / 100 if 20 < value < 100 else 0.95
    raise RegkitError(f"level is a proportion below 1, not {level!r}. Write level={meant:g}.")


def require_affordable(argument: str, given: int, *, fits: int = 1, numbers: int = 1) -> None:
    """Stop if so many, each with this many fits to make and numbers to keep, pass the limits."""
    if given > (most := max(min(limits.REFITS // fits, limits.DESIGN_CELLS // numbers), 1)):
        raise RegkitError(f"{argument}={given:,} would not fit in memory. Use {most:,} or fewer.")
