"""One predictor and one response, to be refitted on any rungs of the ladder."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice
from regkit.formula.arithmetic import evaluate, require_defined
from regkit.formula.ladder import LADDER, Rung, exponential
from regkit.formula.parser import parse
from regkit.formula.tree import Name, Node
from regkit.stats.curves import sole_predictor
from regkit.stats.least_squares import LeastSquares, lm, require_least_squares
from regkit.stats.response import Response
from regkit.stats.sample import Sample


@dataclass(frozen=True, eq=False)
class LadderColumn:
    """A column, and the rungs that it is offered."""

    name: str
    values: Floats
    labels: pd.Index
    rungs: dict[str, Rung]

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

    def _expression(self, rung: str) -> Node:
        return parse(f"{self.response(rung)} ~ 1")[0]


@dataclass(frozen=True, eq=False)
class Trials:
    x: LadderColumn
    y: LadderColumn
    sample: Sample

    @classmethod
    def of(cls, fit: object, caller: str) -> "Trials":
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
        """The rungs of the fit that was given, and whether it is quadratic; else a plain line."""
        design = self.sample.design
        left = design.response.label.lstrip("-")
        right = " + ".join(block.label for block in design.blocks)
        y = next((y for y in self.y.rungs if self.y.response(y).lstrip("-") == left), "none")
        choices = [(x, quadratic) for x in self.x.rungs for quadratic in (False, True)]
        x, quadratic = next((c for c in choices if self._right_side(*c) == right), ("none", False))
        return x, y, quadratic

    def _right_side(self, x: str, quadratic: bool) -> str:
        return f"poly({self.x.term(x)}, 2)" if quadratic else self.x.term(x)
