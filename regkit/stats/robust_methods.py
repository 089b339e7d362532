"""The eleven methods, each a small record."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Integral, Real
from typing import Any

import numpy as np

from regkit import core, limits
from regkit.arrays import Floats, Mask
from regkit.core import Bisquare, Hampel, Huber, Iterated, Loss, Lp
from regkit.errors import RegkitError, require_choice
from regkit.numerics import trimming
from regkit.numerics.batched import weighted_fits
from regkit.numerics.lad import least_absolute_deviations

Estimator = Callable[[Floats, Floats, float], Iterated]  # from Q, y, and a scale that counts as 0
_Line = Callable[[Floats, Floats, tuple[Mask, ...]], Floats]


@dataclass(frozen=True)
class Method:
    """It has an ``estimate``, or else a ``line`` through three groups."""

    title: str
    estimate: Estimator | None = None
    loss: Loss | None = None  # of a method that weighs the rows
    stacks: bool = False  # it can fit many samples of the rows at once, as M-estimates can
    criterion: tuple[str, Callable[[Floats, int], Any]] | None = None  # from the residuals and p
    line: _Line | None = None
    round_up: bool = False  # the size of the outer groups
    most_coefficients: int = limits.COEFFICIENTS

    def fit(self, q: Floats, x: Floats, y: Floats, zero: float) -> Iterated:
        """The coefficients of Q. ``x`` is the design's last column."""
        if self.estimate:
            return self.estimate(q, y, zero)
        assert self.line
        intercept, slope = self.line(x, y, self.groups(x))
        return _found(weighted_fits(q, intercept + slope * x, np.ones((1, len(x))))[0][0])

    def groups(self, x: Floats) -> tuple[Mask, Mask, Mask]:
        left, middle, right = core.thirds(x, (len(x) + 2 * self.round_up) // 3)
        if (tied := left & right).any():
            raise RegkitError(
                f"A three-group line needs outer groups with different x, but {tied.sum():,} of "
                f"the {len(x):,} rows are tied at x = {x[tied][0]:g}, which is the median of both. "
                "Try method='mm' or 'lad'."
            )
        return left, middle, right


def _found(b: Floats, converged: bool = True) -> Iterated:
    """The result of a method that has no scale and no passes to show."""
    return Iterated(b[None], np.full(1, np.nan), np.array([converged]), [])


def _m(name: str, loss: Loss) -> Method:
    return Method(f"{name} M-estimate", _with_loss(core.m_estimate, loss), loss, stacks=True)


def _mm(tuning: float = 4.685061) -> Method:
    estimate = _with_loss(core.mm_estimate, loss := Bisquare(tuning))
    return Method("MM-estimate", estimate, loss, most_coefficients=limits.MM_COEFFICIENTS)


def _with_loss(estimate: Callable[..., Iterated], loss: Loss) -> Estimator:
    return lambda q, y, zero: estimate(q, y, loss, zero)


def lad(q: Floats, y: Floats, zero: float) -> Iterated:
    return _found(*least_absolute_deviations(q, y, zero))


def _lp(power: float = 1.5) -> Method:
    def estimate(q: Floats, y: Floats, zero: float) -> Iterated:
        found = core.least_powers(q, y, Lp(power), zero)
        return _found(found.b[0], found.converged[0])

    criterion = (f"sum of |e|^{power:g}", lambda e, _: (np.abs(e) ** power).sum())
    return Method(f"Least |e|^{power:g}", lad if power == 1 else estimate, criterion=criterion)


def _trimmed(
    find: Callable[[Floats, Floats], Floats], kept: Callable[[int, int], int]
) -> Estimator:
    def estimate(q: Floats, y: Floats, _: float) -> Iterated:
        n, p = q.shape
        if kept(n, p) <= p:
            raise RegkitError(
                f"This method judges a fit by its best {kept(n, p)} rows of {n}, and {p} "
                "coefficients can pass through any so few. It needs more rows, or fewer terms."
            )
        return _found(find(q, y))

    return estimate


def _tukey(passes: int = 1) -> Method:
    return Method("Tukey's line", line=partial(core.tukey_line, passes=passes), round_up=True)


METHODS = {
    "huber": _m("Huber", Huber()),
    "hampel": _m("Hampel", Hampel()),
    "bisquare": _m("Bisquare", Bisquare()),
    "mm": _mm(),
    "lad": Method(
        "Least absolute deviations", lad, criterion=("sum of |e|", lambda e, _: np.abs(e).sum())
    ),
    "lp": _lp(),
    "lms": Method(
        "Least median of squares",
        _trimmed(trimming.least_median_of_squares, lambda n, _: trimming.median_count(n)),
        criterion=("median of e²", lambda e, _: trimming.median_square(e)),
        most_coefficients=limits.TRIMMED_COEFFICIENTS,
    ),
    "lts": Method(
        "Least trimmed squares",
        _trimmed(trimming.least_trimmed_squares, trimming.trimmed_count),
        criterion=("sum of the smaller half of e²", trimming.trimmed_squares),
        most_coefficients=limits.TRIMMED_COEFFICIENTS,
    ),
    "tukey": _tukey(),
    "median-median": Method(
        "Median-median line", line=partial(core.three_point_line, centre=np.median)
    ),
    "three-means": Method("Three-means line", line=partial(core.three_point_line, centre=np.mean)),
}


_TUNED: dict[str, Callable[[Any], Method]] = {
    "huber": lambda k: _m("Huber", Huber(k)),
    "hampel": lambda a: _m("Hampel", Hampel(a, 2 * a, 4 * a)),
    "bisquare": lambda c: _m("Bisquare", Bisquare(c)),
    "mm": _mm,
}
_OPTIONS: dict[str, tuple[Any, float, float, dict[str, Callable[[Any], Method]]]] = {
    "tuning": (Real, 0.1, 1000, _TUNED),  # its kind, its range, and the methods that take it
    "power": (Real, 1, 2, {"lp": _lp}),
    "passes": (Integral, 1, 100, {"tukey": _tukey}),
}


def choose_method(name: str, **options: Any) -> Method:
    """A method by name, with whichever of its options is not None."""
    require_choice("method", name, METHODS)
    method = METHODS[name]
    for key, value in options.items():
        if value is None:
            continue
        kind, low, high, makers = _OPTIONS[key]
        if name not in makers:
            takers = " or ".join(map(repr, makers))
            raise RegkitError(f"Method {name!r} has no {key}. Leave it out, or use {takers}.")
        if not (isinstance(value, kind) and low <= value <= high):
            number = "whole number" if kind is Integral else "number"
            raise RegkitError(f"{key} must be a {number} from {low:g} to {high:g}, not {value!r}.")
        method = makers[name](value)
    return method
