"""The ladder of powers, and refits of one predictor and one response along it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError, require_choice
from regkit.formula.expressions import evaluate, require_defined
from regkit.formula.parser import parse
from regkit.formula.tree import Name, Node, Number
from regkit.stats.curves import sole_predictor
from regkit.stats.least_squares import LeastSquares, lm, require_least_squares
from regkit.stats.original_scale import Response
from regkit.stats.sample import Sample


@dataclass(frozen=True)
class Power:
    """A transformation. In its texts, {} stands for the column, as a formula names it."""

    name: str
    power: float
    symbol: str  # as it is written by hand
    arithmetic: str  # as it is written in a formula

    def response(self, column: str) -> str:
        """For the left side, where a minus sign keeps the rows in order under a negative power."""
        return ("-" if self.power < 0 else "") + self.arithmetic.format(column)

    def term(self, column: str) -> str:
        """For the right side, where bare arithmetic needs I()."""
        text = self.arithmetic.format(column)
        return text if self.power == 1 or self.arithmetic[0].isalpha() else f"I({text})"


LADDER = (
    Power("inverse square", -2, "1/{}²", "1/{}^2"),
    Power("inverse", -1, "1/{}", "1/{}"),
    Power("inverse square root", -1 / 2, "1/√{}", "1/sqrt({})"),
    Power("inverse cube root", -1 / 3, "1/∛{}", "{}^(-1/3)"),
    Power("log", 0, "log {}", "log({})"),
    Power("cube root", 1 / 3, "∛{}", "{}^(1/3)"),
    Power("square root", 1 / 2, "√{}", "sqrt({})"),
    Power("none", 1, "{} itself", "{}"),
    Power("square", 2, "{}²", "{}^2"),
    Power("cube", 3, "{}³", "{}^3"),
)


def exponential(size: float, sign: int = 1) -> Power:
    """The rung beyond all powers, for values up to this size.

    Unlike a power, exp depends on the units, so the values are first brought to between 1 and 10.
    """
    unit = Number(10.0 ** math.floor(math.log10(size or 1)))
    minus, divisor = ("-" if sign < 0 else ""), (f"/{unit}" if unit.value != 1 else "")
    name, symbol = ("exp", "exp {}") if sign > 0 else ("negative exp", "exp(−{})")
    return Power(name, sign * math.inf, symbol, f"exp({minus}{{}}{divisor})")


@dataclass(frozen=True, eq=False)
class LadderColumn:
    """A column, and the rungs that it is offered."""

    name: str
    values: Floats
    labels: pd.Index
    rungs: dict[str, Power]

    @classmethod
    def of(cls, sample: Sample, name: str, *, predictor: bool) -> "LadderColumn":
        values = sample.values[name]
        size = float(np.abs(values).max())
        rungs = [*[exponential(size, -1)] * predictor, *LADDER, exponential(size)]
        return cls(name, values, sample.labels, {rung.name: rung for rung in rungs})

    def response(self, rung: str) -> str:
        return self.rungs[rung].response(str(Name(self.name)))

    def term(self, rung: str) -> str:
        return self.rungs[rung].term(str(Name(self.name)))

    def transform(self, rung: str, values: Floats) -> Floats:
        """Any values, as this rung takes them, with their order kept."""
        return evaluate(self._expression(rung), {self.name: values})

    def require_allowed(self, rung: str) -> None:
        """Stop, saying why, unless the rung has a value in each row and keeps the rows' order."""
        require_choice("A transformation", rung, self.rungs)
        require_defined(self._expression(rung), {self.name: self.values}, self.labels)
        if self.rungs[rung].power in (-2, -1, 2) and self.values.min() < 0 < self.values.max():
            raise RegkitError(
                f"The {rung} needs values of one sign, or it would scramble their order, but "
                f"{self.name} runs from {self.values.min():g} to {self.values.max():g}."
            )

    @cached_property
    def allowed(self) -> list[str]:
        """The rungs that have a value at both ends of the column, with no rung at all first."""
        ends = np.array([self.values.min(), self.values.max()])
        rungs = sorted(self.rungs, key=lambda rung: abs(self.rungs[rung].power - 1))
        return [rung for rung in rungs if np.isfinite(self.transform(rung, ends)).all()]

    def _expression(self, rung: str) -> Node:
        return parse(f"{self.response(rung)} ~ 1")[0]


@dataclass(frozen=True, eq=False)
class PowerRefits:
    x: LadderColumn
    y: LadderColumn
    sample: Sample

    @classmethod
    def of(cls, fit: object, caller: str) -> "PowerRefits":
        fit = require_least_squares(fit, caller)
        predictor, sample = sole_predictor(fit, caller), fit.sample
        x = LadderColumn.of(sample, predictor, predictor=True)
        y = LadderColumn.of(sample, Response.of(sample).name, predictor=False)
        if fit.df_resid == 0 or np.ptp(y.values) == 0:
            raise RegkitError(f"{caller} needs residuals to judge by. {fit.caveat}")
        return cls(x, y, sample)

    def fit(self, x: str, y: str, *, quadratic: bool = False) -> LeastSquares:
        """The fit on these rungs, to the same rows with the same weights."""
        self.y.require_allowed(y)
        self.x.require_allowed(x)
        table = pd.DataFrame(
            {self.x.name: self.x.values, self.y.name: self.y.values}, self.sample.labels
        )
        formula = f"{self.y.response(y)} ~ {self._right_side(x, quadratic)}"
        return lm(formula, table, weights=self.sample.weights)

    def start(self) -> tuple[str, str, bool]:
        """The rungs that give the fit's own model, however it was written; else no rung."""
        y = next((y for y in self.y.allowed if self._is_response(y)), "none")
        shapes = [(x, quadratic) for quadratic in (False, True) for x in self.x.allowed]
        x, quadratic = next((s for s in shapes if self._is_right_side(*s)), ("none", False))
        return x, y, quadratic

    def remark(self, x: str, y: str, quadratic: bool) -> str:
        """How these rungs stand to the fit that was given, if they do not spell it."""
        design = self.sample.design
        if f"{self.y.response(y)} ~ {self._right_side(x, quadratic)}" == design.formula.text:
            return ""
        if design.intercept and self._is_response(y) and self._is_right_side(x, quadratic):
            return f'That is your model, "{design.formula.text}", in the ladder\'s own spelling.'
        return (
            f'Your model, "{design.formula.text}", is not on this ladder, which has only an '
            "intercept and plain powers and logs. So it is not shown."
        )

    @cached_property
    def _probes(self) -> Ints:
        """Rows from end to end of x and of y, which are enough to tell two shapes apart."""
        orders = (np.argsort(column.values) for column in (self.x, self.y))
        return np.concatenate(
            [order[np.linspace(0, len(order) - 1, 100, dtype=int)] for order in orders]
        )

    def _is_response(self, y: str) -> bool:
        rows = self._probes
        return _same_span(
            self.y.transform(y, self.y.values[rows])[:, None], self.sample.y[rows, None]
        )

    def _is_right_side(self, x: str, quadratic: bool) -> bool:
        term = self.x.transform(x, self.x.values[self._probes])
        term = term - term.mean()
        given = self.sample.x[self._probes, int(self.sample.intercept) :]
        return _same_span(np.column_stack([term, term**2][: 1 + quadratic]), given)

    def _right_side(self, x: str, quadratic: bool) -> str:
        return f"poly({self.x.term(x)}, 2)" if quadratic else self.x.term(x)


def _same_span(a: Floats, b: Floats) -> bool:
    """Whether each set of columns is a linear function of the other, and so gives the same fit."""
    if a.shape != b.shape or not np.isfinite(a).all():
        return False
    first, second = (np.linalg.qr(columns - columns.mean(axis=0))[0] for columns in (a, b))
    return bool(np.abs(second - first @ (first.T @ second)).max() < 1e-9)
