"""What a parsed formula means: a response, an intercept or none, and terms in R's order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from regkit import limits
from regkit.errors import RegkitError, suggest
from regkit.formula.expressions import require_arithmetic
from regkit.formula.parser import parse
from regkit.formula.tree import (
    Call,
    Dot,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Text,
    column_names,
)

# The variables that are multiplied together. The intercept is the product of none.
Term = tuple[Node, ...]


@dataclass(frozen=True)
class Formula:
    text: str
    response: Node
    intercept: bool
    terms: tuple[Term, ...]

    @cached_property
    def variables(self) -> list[Node]:
        return list(dict.fromkeys(variable for term in self.terms for variable in term))

    @cached_property
    def predictors(self) -> list[str]:
        """The columns that the right side reads."""
        return column_names(*self.variables)

    @cached_property
    def transformed(self) -> list[str]:
        """The columns that the right side passes to a function."""
        return column_names(*(v for v in self.variables if isinstance(v, Call)))

    @cached_property
    def groups(self) -> list[str]:
        """The columns that are declared to be groups."""
        calls = (v for v in self.variables if isinstance(v, Call))
        return column_names(*(v for v in calls if v.function in ("factor", "C", "relevel")))

    @property
    def right_side(self) -> str:
        return str(parse(self.text)[1])

    @cached_property
    def columns(self) -> list[str]:
        """Every column that the formula reads, the response's first."""
        return column_names(self.response, *self.variables)


@lru_cache(maxsize=256)
def read_formula(text: str, columns: tuple[str, ...]) -> Formula:
    """Read a formula for a table with these columns."""
    if len(text) > limits.FORMULA_LENGTH:
        raise RegkitError(
            f"The formula has {len(text):,} characters, and the limit is "
            f"{limits.FORMULA_LENGTH:,}. To use every other column, write 'y ~ .'."
        )
    try:
        return _read(text, columns)
    except RegkitError:
        if "Treatment(" in text:
            raise RegkitError('To choose the baseline, write relevel(g, "b").') from None
        if (ticked := _with_back_ticks(text, columns)) != text:
            raise RegkitError(
                f"A column's name with spaces or symbols needs back-ticks. Write {ticked!r}."
            ) from None
        raise


def _read(text: str, columns: Sequence[str]) -> Formula:
    response, right = parse(text)
    require_arithmetic(response)
    measured = column_names(response)
    if not measured:
        raise RegkitError(f"The left side of {text!r} names no column. Put the response there.")
    expansion = _Expansion([name for name in columns if name not in measured])
    terms = expansion.terms(right)
    for name in column_names(response, right):
        if name not in columns:
            raise RegkitError(f"The table has no column {name!r}. {suggest(name, columns)}")
    if not terms and not expansion.intercept:
        raise RegkitError(f"{text!r} leaves nothing to fit. For a mean, write '{response} ~ 1'.")
    ordered = [tuple(sorted(term, key=expansion.seen.__getitem__)) for term in terms]
    formula = Formula(text.strip(), response, expansion.intercept, tuple(sorted(ordered, key=len)))
    if set(measured) <= set(formula.predictors):
        raise RegkitError(
            f"The response {measured[0]!r} is also on the right side of {text!r}, "
            "so it would explain itself. Remove it there."
        )
    return formula


class _Expansion:
    """Multiplies out the right side, where + - * : and ^ combine terms and do no arithmetic."""

    def __init__(self, other_columns: list[str]) -> None:
        self.other_columns = other_columns
        self.intercept = True
        self.seen: dict[Node, int] = {}
        self.steps = 0

    def terms(self, node: Node) -> list[frozenset[Node]]:
        terms = self._expand(node)
        self._count(len(terms))
        if len(terms) > limits.COEFFICIENTS:
            raise _too_many_terms()
        return terms

    def _count(self, steps: int) -> None:
        self.steps += steps
        if self.steps > limits.EXPANSION_STEPS:
            raise _too_many_terms()

    def _products(
        self, first: list[frozenset[Node]], second: list[frozenset[Node]]
    ) -> list[frozenset[Node]]:
        self._count(len(first) * len(second))
        return [one | other for one in first for other in second]

    def _expand(self, node: Node) -> list[frozenset[Node]]:
        match node:
            case Number(0 | 1 as value):
                self.intercept = bool(value)
                return []
            case Negation(Number(1)):
                self.intercept = False
                return []
            case Dot():
                return [self._variable(Name(name)) for name in self.other_columns]
            case Call("", (inner,)):
                return self.terms(inner)
            case Name() | Call():
                return [self._variable(node)]
            case Operation("+", left, right):
                return _distinct(self.terms(left) + self.terms(right))
            case Operation("-", left, Number(1)):
                return self.terms(left) + self.terms(Negation(Number(1)))
            case Operation("-", left, right):
                kept, removed = self.terms(left), set(self.terms(right))
                if removed and removed <= set(kept):
                    return [term for term in kept if term not in removed]
            case Operation("*" | ":" as operator, left, right):
                first, second = self.terms(left), self.terms(right)
                if first and second and (len(first) > 1 or first != second):
                    return _distinct(
                        (first + second if operator == "*" else []) + self._products(first, second)
                    )
            case Operation("^", base, Number(order)) if order.is_integer() and order > 1:
                crossed = factors = self.terms(base)
                if len(factors) > 1:
                    for _ in range(min(int(order), len(factors)) - 1):
                        crossed = _distinct(self._products(factors, crossed))
                    return crossed
        raise _not_arithmetic(node)

    def _variable(self, node: Node) -> frozenset[Node]:
        match node:
            case Call("factor" | "C", (Name(),)):
                pass
            case Call("relevel", (Name() | Call("factor" | "C", (Name(),)), Text() | Number())):
                pass
            case Call("poly", (inner, Number(degree))) if degree.is_integer() and degree >= 1:
                require_arithmetic(inner)
                if degree > limits.DEGREE:
                    raise RegkitError(f"The limit on a degree is {limits.DEGREE}. Lower {node}'s.")
            case _:
                require_arithmetic(node)
        if not column_names(node):
            raise RegkitError(f"{node} names no column. Remove it from the formula.")
        self.seen.setdefault(node, len(self.seen))
        return frozenset([node])


def _too_many_terms() -> RegkitError:
    return RegkitError(
        f"Multiplied out, the formula has too many terms: the limit is {limits.COEFFICIENTS:,}, "
        f"or {limits.EXPANSION_STEPS:,} along the way. Name only the columns and interactions "
        "that you need."
    )


def _distinct(terms: list[frozenset[Node]]) -> list[frozenset[Node]]:
    return list(dict.fromkeys(terms))


def _not_arithmetic(node: Node) -> RegkitError:
    match node:
        case Number():
            return RegkitError(
                f"{node} cannot be a term: only 1 and 0 can, for an intercept and for none. "
                f"Put arithmetic inside I(), as in I(x + {node})."
            )
        case Operation("-", _, right):
            return RegkitError(
                f"In {node}, the minus removes a term, but {right} is not among the terms before "
                f"it. To subtract, write I({node})."
            )
        case Operation("/", Name() as outer, inner):
            return RegkitError(
                f"On the right side of a formula, {node} is not a division. For the ratio, write "
                f"I({node}); for a slope within each group, {outer} + {outer}:{inner}."
            )
    spelling = f" or I({str(node).replace('^', '**')})" if "^" in str(node) else ""
    return RegkitError(
        f"On the right side of a formula, {node} is not arithmetic. "
        f"To compute it, write I({node}){spelling}."
    )


def _with_back_ticks(text: str, columns: Sequence[str]) -> str:
    awkward = [name for name in columns if name.strip() and str(Name(name)) != name]
    awkward = sorted((name for name in awkward if name not in ("0", "1")), key=len, reverse=True)
    if not awkward:
        return text
    names = "|".join(map(re.escape, awkward))
    pattern = rf"`[^`]*`|(?<![\w.^])['\"]?({names})['\"]?(?![\w.])"
    return re.sub(pattern, lambda found: f"`{found[1]}`" if found[1] else found[0], text)
