"""The eleven methods, each a small record."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Integral, Real
from typing import Any

import numpy as np

from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice
from regkit.stats.robust import trimming
from regkit.stats.robust.absolute import least_absolute_deviations
from regkit.stats.robust.covariance import m_covariance, mm_covariance
from regkit.stats.robust.losses import Bisquare, Hampel, Huber, Loss, Power
from regkit.stats.robust.mm import mm_estimate
from regkit.stats.robust.problem import Estimate, Problem
from regkit.stats.robust.reweighting import least_powers, m_estimate
from regkit.stats.robust.three_groups import GroupLine, three_point_line, tukey_line


@dataclass(frozen=True)
class Method:
    title: str
    estimate: Callable[[Problem], Estimate]
    loss: Loss | None = None  # of a method that weighs the rows
    covariance: Callable[[Problem, Estimate, Loss], Floats] | None = None
    stacks: bool = False  # it can fit many samples of the rows at once
    has_r_squared: bool = False
    criterion: tuple[str, Callable[[Floats, int], Any]] | None = None  # from the residuals and p
    line: Callable[[Floats, Floats], GroupLine] | None = None  # of a three-group method


def _m(name: str, loss: Loss) -> Method:
    estimate = partial(m_estimate, loss=loss)
    return Method(f"{name} M-estimate", estimate, loss, m_covariance, stacks=True)


def _mm(tuning: float = 4.685061) -> Method:
    loss = Bisquare(tuning)
    estimate = partial(mm_estimate, loss=loss)
    return Method("MM-estimate", estimate, loss, mm_covariance, has_r_squared=True)


def _lp(power: float = 1.5) -> Method:
    criterion = (f"sum of |e|^{power:g}", lambda e, _: (np.abs(e) ** power).sum())
    estimate = least_absolute_deviations if power == 1 else partial(least_powers, loss=Power(power))
    return Method(f"Least |e|^{power:g}", estimate, criterion=criterion)


def _three_groups(title: str, line: Callable[[Floats, Floats], GroupLine]) -> Method:
    def estimate(problem: Problem) -> Estimate:
        found = line(problem.x, problem.y)
        return Estimate(problem.project(found.intercept + found.slope * problem.x))

    return Method(title, estimate, line=line)


def _tukey(passes: int = 1) -> Method:
    return _three_groups("Tukey's line", partial(tukey_line, passes=passes))


METHODS = {
    "huber": _m("Huber", Huber()),
    "hampel": _m("Hampel", Hampel()),
    "bisquare": _m("Bisquare", Bisquare()),
    "mm": _mm(),
    "lad": Method(
        "Least absolute deviations",
        least_absolute_deviations,
        criterion=("sum of |e|", lambda e, _: np.abs(e).sum()),
    ),
    "lp": _lp(),
    "lms": Method(
        "Least median of squares",
        trimming.least_median_of_squares,
        criterion=("median of e²", lambda e, _: trimming.median_square(e)),
    ),
    "lts": Method(
        "Least trimmed squares",
        trimming.least_trimmed_squares,
        criterion=("sum of the smaller half of e²", trimming.trimmed_squares),
    ),
    "tukey": _tukey(),
    "median-median": _three_groups(
        "Median-median line", partial(three_point_line, centre=np.median)
    ),
    "three-means": _three_groups("Three-means line", partial(three_point_line, centre=np.mean)),
}


@dataclass(frozen=True)
class _Option:
    kind: type
    low: float
    high: float
    methods: dict[str, Callable[[Any], Method]]


_OPTIONS = {
    "tuning": _Option(
        Real,
        0.1,
        1000,
        {
            "huber": lambda k: _m("Huber", Huber(k)),
            "hampel": lambda a: _m("Hampel", Hampel(a, 2 * a, 4 * a)),
            "bisquare": lambda c: _m("Bisquare", Bisquare(c)),
            "mm": _mm,
        },
    ),
    "power": _Option(Real, 1, 2, {"lp": _lp}),
    "passes": _Option(Integral, 1, 100, {"tukey": _tukey}),
}


def choose_method(name: str, **options: Any) -> Method:
    """A method by name, with whichever of its options is not None."""
    require_choice("method", name, METHODS)
    method = METHODS[name]
    for key, value in options.items():
        if value is None:
            continue
        option = _OPTIONS[key]
        if name not in option.methods:
            takers = " or ".join(map(repr, option.methods))
            raise RegkitError(f"Method {name!r} has no {key}. Leave it out, or use {takers}.")
        if not (isinstance(value, option.kind) and option.low <= value <= option.high):  # type: ignore[operator]
            raise RegkitError(
                f"{key} must be a {'whole ' * (option.kind is Integral)}number from "
                f"{option.low:g} to {option.high:g}, not {value!r}."
            )
        method = option.methods[name](value)
    return method
