"""The three kinds of variable. Each learns what it needs once, and then makes columns."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice
from regkit.formula.columns import Columns, Kind
from regkit.formula.expressions import derivative, evaluate, finite_values
from regkit.formula.tree import Node, Number


@dataclass(frozen=True)
class Numeric:
    """A column, or arithmetic on columns."""

    label: str
    expression: Node

    @property
    def names(self) -> list[str]:
        return [self.label]

    def columns(self, values: Columns) -> list[Floats]:
        return [evaluate(self.expression, values)]

    def slopes(self, values: Columns, name: str) -> list[Floats]:
        """Each column's derivative with respect to the table's column of this name."""
        return [evaluate(derivative(self.expression, name), values)]


@dataclass(frozen=True)
class Polynomial:
    """Powers of x made orthonormal over the fitted rows, as R's poly().

    They follow the recurrence  length[k+1]·P[k+1] = (x - centre[k])·P[k] - length[k]·P[k-1].
    """

    label: str
    expression: Node
    mean: float
    centres: tuple[float, ...]
    lengths: tuple[float, ...]

    @classmethod
    def learn(cls, label: str, expression: Node, degree: int, values: Columns) -> "Polynomial":
        x = finite_values(expression, values)
        if (distinct := len(pd.unique(x))) <= degree:
            raise RegkitError(
                f"{label} needs at least {degree + 1:,} different values, but {expression} has "
                f"{distinct}. Lower the degree."
            )
        mean = float(x.mean())
        x = x - mean
        centres, lengths = [], [float(np.sqrt(len(x)))]
        previous, current = np.zeros_like(x), np.full_like(x, 1 / lengths[0])
        for _ in range(degree):
            centres.append(float(x @ current**2))
            following = (x - centres[-1]) * current - lengths[-1] * previous
            lengths.append(float(np.linalg.norm(following)))
            previous, current = current, following / lengths[-1]
        return cls(label, expression, mean, tuple(centres), tuple(lengths))

    @property
    def names(self) -> list[str]:
        degree = len(self.centres)
        return [self.label] if degree == 1 else [f"{self.label}{k + 1}" for k in range(degree)]

    def columns(self, values: Columns) -> list[Floats]:
        x = evaluate(self.expression, values) - self.mean
        powers = [np.zeros_like(x), np.full_like(x, 1 / self.lengths[0])]
        for k, centre in enumerate(self.centres):
            following = (x - centre) * powers[-1] - self.lengths[k] * powers[-2]
            powers.append(following / self.lengths[k + 1])
        return powers[2:]

    def slopes(self, values: Columns, name: str) -> list[Floats]:
        """The recurrence, differentiated."""
        x = evaluate(self.expression, values) - self.mean
        powers = [np.full_like(x, 1 / self.lengths[0]), *self.columns(values)]
        slopes = [np.zeros_like(x), np.zeros_like(x)]
        for k, centre in enumerate(self.centres):
            following = powers[k] + (x - centre) * slopes[-1] - self.lengths[k] * slopes[-2]
            slopes.append(following / self.lengths[k + 1])
        inner = evaluate(derivative(self.expression, name), values)
        return [slope * inner for slope in slopes[2:]]


@dataclass(frozen=True)
class Factor:
    """A column of groups: one 0/1 column for each level."""

    label: str
    column: str
    kind: Kind
    levels: tuple[Hashable, ...]

    @classmethod
    def learn(cls, label: str, column: str, kind: Kind, values: Columns) -> "Factor":
        present = pd.factorize(values[column], sort=True)[1]
        factor = cls(label, column, kind, tuple(present.tolist()))
        if len(factor.levels) < 2:
            raise RegkitError(
                f"{column!r} never varies: it is {factor.level_names[0]!r} in every row used. "
                "Remove it from the formula."
            )
        return factor

    def with_first(self, name: str) -> "Factor":
        """The same groups, with this one as the baseline."""
        require_choice(f"The baseline of {self.column}", name, self.level_names)
        first = self.levels[self.level_names.index(name)]
        return replace(self, levels=(first, *(level for level in self.levels if level != first)))

    @property
    def level_names(self) -> list[str]:
        return [self._name(level) for level in self.levels]

    @property
    def names(self) -> list[str]:
        return [self.label + name for name in self.level_names]

    def columns(self, values: Columns) -> list[Floats]:
        codes, present = pd.factorize(values[self.column])
        where = {level: code for code, level in enumerate(present.tolist())}
        if unseen := [level for level in where if level not in self.levels]:
            known = wording.listing([repr(name) for name in self.level_names], most=12)
            raise RegkitError(
                f"The model has not seen the level {self._name(unseen[0])!r} of {self.column!r}. "
                f"It knows {known}."
            )
        return [codes == where.get(level, len(where)) for level in self.levels]

    def _name(self, level: Hashable) -> str:
        if isinstance(level, bool) or self.kind == "boolean":
            return "TRUE" if level else "FALSE"
        if not isinstance(level, float):
            return str(level)
        if self.kind == "date":
            return str(pd.Timestamp(level, unit="D").round("s")).removesuffix(" 00:00:00")
        return str(Number(level))


Variable = Numeric | Polynomial | Factor
