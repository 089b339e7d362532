"""A formula that has met its table: the recipe for a design matrix, for those rows or new ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import chain, count, islice, product
from math import prod

import numpy as np
import pandas as pd

from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.formula.columns import Columns, Kind
from regkit.formula.expressions import pin_constants, require_defined
from regkit.formula.terms import Formula
from regkit.formula.tree import Call, Name, Node, Number, Text, column_names
from regkit.formula.variables import Factor, Numeric, Polynomial, Variable


@dataclass(frozen=True)
class Block:
    """One term's columns: every product of one column from each of its variables."""

    # Each variable, and 1 if its first level is the baseline, else 0. The last variable comes
    # first, so that in a product the first one varies fastest, as in R.
    parts: tuple[tuple[Variable, int], ...]

    @property
    def variables(self) -> list[Variable]:
        return [variable for variable, _ in reversed(self.parts)]

    @property
    def label(self) -> str:
        return ":".join(variable.label for variable in self.variables)

    @property
    def reads(self) -> list[str]:
        """The table's columns that it is made from."""
        nodes = (Name(v.column) if isinstance(v, Factor) else v.expression for v in self.variables)
        return column_names(*nodes)

    @property
    def width(self) -> int:
        return prod(len(variable.names) - skip for variable, skip in self.parts)

    @property
    def names(self) -> list[str]:
        choices = [variable.names[skip:] for variable, skip in self.parts]
        return [":".join(reversed(names)) for names in product(*choices)]

    def columns(self, values: Columns) -> list[Floats]:
        choices = [variable.columns(values)[skip:] for variable, skip in self.parts]
        return _products(choices)

    def slopes(self, values: Columns, name: str) -> list[Floats]:
        """Each column's derivative, by the product rule: differentiate one variable at a time."""
        totals: list[Floats] = [np.zeros(())] * self.width
        for varied in self.variables:
            if not isinstance(varied, Factor) and name in column_names(varied.expression):
                choices = [
                    varied.slopes(values, name) if other is varied else other.columns(values)[skip:]
                    for other, skip in self.parts
                ]
                totals = list(map(np.add, totals, _products(choices)))
        return totals


@dataclass(frozen=True, eq=False)
class Design:
    formula: Formula
    kinds: dict[str, Kind]
    response: Numeric
    variables: tuple[Variable, ...]
    blocks: tuple[Block, ...]

    @classmethod
    def learn(
        cls, formula: Formula, kinds: dict[str, Kind], every_row: Columns, complete: Columns
    ) -> "Design":
        """As in R, means and polynomials are learned from every row; levels from complete ones."""
        variables = {
            node: _learn_variable(node, kinds, every_row, complete) for node in formula.variables
        }
        response = Numeric(str(formula.response), _numeric(formula.response, kinds, every_row))
        return cls(formula, kinds, response, tuple(variables.values()), _blocks(formula, variables))

    @property
    def intercept(self) -> bool:
        return self.formula.intercept

    @cached_property
    def width(self) -> int:
        """The number of coefficients, p."""
        return self.intercept + sum(block.width for block in self.blocks)

    @cached_property
    def names(self) -> pd.Index:
        """The coefficients' labels."""
        names = [name for block in self.blocks for name in block.names]
        return _term_index(("(Intercept)",) * self.intercept + tuple(names))

    @property
    def bring_new_data(self) -> list[int]:
        """The columns of X that are the first to read one of the table's numeric columns."""
        first: dict[str, int] = {}
        for block, (position, *_) in self.spans.items():
            numeric = (v.expression for v in block.variables if not isinstance(v, Factor))
            first = dict.fromkeys(column_names(*numeric), position) | first
        return sorted(set(first.values()))

    @cached_property
    def spans(self) -> dict[Block, list[int]]:
        """Each term's columns in X."""
        columns = count(int(self.intercept))
        return {block: list(islice(columns, block.width)) for block in self.blocks}

    @property
    def factors(self) -> list[Factor]:
        return [variable for variable in self.variables if isinstance(variable, Factor)]

    @cached_property
    def numeric_predictors(self) -> list[str]:
        """The columns on the right side that enter as numbers, not as groups."""
        return column_names(*(v.expression for v in self.variables if not isinstance(v, Factor)))

    def matrix(self, values: Columns, n_rows: int) -> Floats:
        """X: a row a case and a column a coefficient. Not finite where a term is undefined."""
        return self._assemble(1, (block.columns(values) for block in self.blocks), n_rows)

    def slopes(self, values: Columns, n_rows: int, name: str) -> Floats:
        """The derivative of X with respect to a numeric predictor."""
        return self._assemble(0, (block.slopes(values, name) for block in self.blocks), n_rows)

    def _assemble(self, constant: float, blocks: Iterator[list[Floats]], n_rows: int) -> Floats:
        x = np.empty((n_rows, self.width), order="F")
        x[:, : self.intercept] = constant
        with np.errstate(all="ignore"):
            for position, column in enumerate(chain.from_iterable(blocks), start=self.intercept):
                x[:, position] = column
        return x

    def require_defined(self, values: Columns, labels: pd.Index) -> None:
        """Stop, naming the row, if a predictor's term has no value in these complete rows."""
        for variable in self.variables:
            if not isinstance(variable, Factor):
                require_defined(variable.expression, values, labels)


@lru_cache(maxsize=256)
def _term_index(names: tuple[str, ...]) -> pd.Index:
    """Kept, because making an Index of text is a tenth of a small fit's time."""
    return pd.Index(names, name="term")


def _products(choices: list[list[Floats]]) -> list[Floats]:
    return [reduce(np.multiply, columns) for columns in product(*choices)]


def _learn_variable(
    node: Node, kinds: dict[str, Kind], every_row: Columns, complete: Columns
) -> Variable:
    match node:
        case Call("factor" | "C", (Name(name),)):
            return Factor.learn(str(node), name, kinds[name], complete)
        case Call("relevel", (inner, level)):
            (name,) = column_names(inner)
            factor = Factor.learn(str(node), name, kinds[name], complete)
            return factor.with_first(level.text if isinstance(level, Text) else str(level))
        case Name(name) if kinds[name] in ("category", "boolean"):
            return Factor.learn(str(node), name, kinds[name], complete)
        case Call("poly", (inner, Number(degree))):
            expression = _numeric(inner, kinds, every_row)
            return Polynomial.learn(str(node), expression, int(degree), every_row)
    return Numeric(str(node), _numeric(node, kinds, every_row))


def _numeric(node: Node, kinds: dict[str, Kind], values: Columns) -> Node:
    for name in column_names(node):
        if kinds[name] == "category":
            raise RegkitError(
                f"{node} must be a number, but {name!r} holds text or categories, such as "
                f"{values[name].categories[:1].tolist()[0]!r}. Choose a numeric column."
            )
    return pin_constants(node, values)


def _blocks(formula: Formula, variables: dict[Node, Variable]) -> tuple[Block, ...]:
    """A factor drops its first level when the model already holds the rest of its term."""
    blocks = []
    has_constant = formula.intercept
    for position, term in enumerate(formula.terms):
        parts = []
        for node in term:
            skip = 0
            if isinstance(variable := variables[node], Factor):
                rest = set(term) - {node}
                covered = not rest or any(rest <= set(other) for other in formula.terms[:position])
                # Without an intercept, the first factor stands in for it by keeping every level.
                skip = int(covered and (has_constant or bool(rest)))
                has_constant = has_constant or not rest
            parts.append((variable, skip))
        blocks.append(Block(tuple(reversed(parts))))
    return tuple(blocks)
