"""An exercise whose answer is a number or a few, in any form that a student would give."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats
from regkit.display import TestResult
from regkit.errors import RegkitError
from regkit.exercise.base import Exercise, Feedback

_USUAL_TOLERANCE = 0.002
_POINT = r"[1-9]\d{0,2}(?:[, ]\d{3})+(?!\d)(?:\.\d*)?|\d+\.?\d*|\.\d+"
_COMMA = r"[1-9]\d{0,2}(?:[. ]\d{3})+(?!\d)(?:,\d+)?|\d+(?:,\d+)?"
_PLAIN = r"\d+\.?\d*|\.\d+"  # so that "120,170" can be two numbers


@dataclass(kw_only=True, repr=False)
class Value(Exercise):
    """Compute a number, or a few. ``code`` must set ``answer``; ``slips`` are (value, message).

    An int must be met exactly. With ``digits``, so many significant digits must be right.
    Otherwise an answer may be off by the relative ``tolerance``, or be rounded to two digits or
    more, as long as no slip rounds to the same.
    """

    answer: Any
    code: str = ""
    slips: Sequence[tuple[Any, str]] = ()
    digits: int | None = None
    tolerance: float | None = None

    def check(self, answer: Any = ...) -> Feedback:
        said = super().check(answer)
        if said and isinstance(answer, str) and re.search(r"[^\W\d](?![-+]?\d)", answer):
            return replace(
                said, message=f"(Only the number was checked, not its unit.) {said.message}"
            )
        return said

    def read(self, answer: Any) -> list[float]:
        size = _numbers(self.answer).size
        if isinstance(answer, TestResult):
            raise RegkitError(
                "That is a whole test. Give the part that the question asks for: add `.statistic` "
                "or `.p_value` at the end."
            )
        if isinstance(answer, pd.DataFrame | pd.Series) and answer.size > size:
            raise RegkitError(_advice_on_table(answer, self.form))
        if not isinstance(answer, str):
            return _numbers(answer).tolist()
        readings = [each for each in _readings(answer) if len(each) == size]
        known = [self.answer, *(value for value, _ in self.slips)]
        meant = (r for value in known for r in readings if self._agrees(_numbers(r), value))
        return next(meant, None) or readings[0]

    def _judge(self, answer: Any) -> Feedback:
        given, right = _numbers(answer), _numbers(self.answer)
        if given.shape != right.shape:
            said = f"The answer should be {self.form}, and this has {given.size}."
            comma = " Python needs a point for decimals, as in 2.5." if given.size == 2 else ""
            return Feedback("wrong", said + comma)
        if np.isnan(given).any():
            return Feedback("wrong", "That is NaN, not a number. Look for a missing value.")
        if self._too_rounded(given):
            digits = self.digits or "more"
            return Feedback("wrong", f"That is rounded too far. Give {digits} significant digits.")
        known = [(self.answer, Feedback("right", self.why))]
        known += [(value, Feedback("wrong", message)) for value, message in self.slips]
        known.sort(key=lambda pair: np.abs(given - _numbers(pair[0])).max())
        for value, feedback in known:
            if self._agrees(given, value) or (not feedback and _is_rounded(given, value)):
                return feedback
        if self._agrees(-given, self.answer):
            return Feedback("wrong", "The size is right. Check the sign.")
        if not isinstance(self.answer, Integral) and np.allclose(given, right, rtol=0.06, atol=0):
            return Feedback(
                "wrong", "That is near, but not right. Check the method, and round only at the end."
            )
        return Feedback("wrong", f"That is not the value. Try again, or run {self._call('hint')}.")

    def accepts(self, value: Any) -> bool:
        """Whether a value is within the precision that is asked for."""
        return self._agrees(_numbers(value), self.answer)

    def _too_rounded(self, given: Floats) -> bool:
        """Whether it is the answer, but with too few digits to show that the method was right."""
        if not _is_rounded(given, self.answer) or np.allclose(
            given, _numbers(self.answer), 1e-9, 0
        ):
            return False
        if self.digits:
            return not self._agrees(given, self.answer)
        return any(_is_rounded(given, value) for value, _ in self.slips)

    def _agrees(self, given: Floats, value: Any) -> bool:
        if isinstance(value, Integral):
            return math.isclose(given[0], int(value), abs_tol=1e-9)
        true = _numbers(value)
        tolerance = self.tolerance or (1e-9 if self.digits else _USUAL_TOLERANCE)
        near = np.abs(given - true) <= np.maximum(tolerance * np.abs(true), 1e-12)
        if self.digits:
            unit = 10.0 ** (np.floor(np.log10(np.abs(true) + 1e-300)) + 1 - self.digits)
            return bool((near | (np.abs(given - true) <= 0.500001 * unit)).all())
        return bool((near | _rounded(given, true)).all())

    @property
    def form(self) -> str:
        size = _numbers(self.answer).size
        return "one number" if size == 1 else f"a list of {size} numbers"

    @property
    def _solution_code(self) -> str:
        return self.code


def _numbers(answer: Any) -> Floats:
    return np.asarray(answer, dtype=float).ravel()


def _rounded(given: Floats, true: Floats) -> Any:
    """For each number, whether it is the true one to two significant digits or more."""
    roundings = [[float(f"{value:.{digits}g}") for value in true] for digits in range(2, 7)]
    return np.isclose(given, roundings, rtol=1e-12, atol=0).any(axis=0)


def _is_rounded(given: Floats, value: Any) -> bool:
    return not isinstance(value, Integral) and bool(_rounded(given, _numbers(value)).all())


def _readings(text: str) -> list[list[float]]:
    """What text such as "497 g", "496,9" or "-29.6%" may mean, the likeliest first."""
    text, readings = re.sub(r"(?<=[^\W\d])\^?\d\b(?![.,]\d)(?<![eE]\d)", "", text), []
    if re.search(r"\d\s*[*/^+]\s*[\d(]", text):
        raise RegkitError("To have Python work out a calculation, write it without the quotes.")
    for digits, mark in [(_POINT, "."), (_COMMA, ","), (_PLAIN, ".")]:
        found = re.findall(rf"((?<!\d)[-−–])?({digits})([eE][-+]?\d+)?", text)
        plain = [(sign and "-") + re.sub(rf"[^\d{mark}]", "", size) + e for sign, size, e in found]
        readings.append([float(number.replace(",", ".")) for number in plain])
    return readings + [[value / 100 for value in each] for each in readings if "%" in text]


def _advice_on_table(table: "pd.DataFrame | pd.Series[Any]", form: str) -> str:
    names = table.columns if isinstance(table, pd.DataFrame) else table.index
    listed = wording.listing([f"`{name}`" for name in names], most=8)
    way = f"`[{names[-1]!r}]`"
    if isinstance(table, pd.DataFrame) and len(table) > 1:
        way = f"`.loc[{table.index[-1]!r}, {names[-1]!r}]`"
    return (
        f"That is a whole table, with {listed}. The answer should be {form}. Pick out what the "
        f"question asks for, by adding something like {way} at the end."
    )
