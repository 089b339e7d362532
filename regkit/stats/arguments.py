"""Checks on the plain arguments that many calls take: a count, a number, a seed."""

import math
from numbers import Integral, Real

import numpy as np

from regkit.errors import RegkitError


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
