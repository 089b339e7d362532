"""An expression's values, and its derivative."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.formula.tree import (
    Call,
    Dot,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    column_names,
    walk,
)

FUNCTIONS: dict[str, Callable[[Floats], Floats]] = {
    "": np.asarray,
    "I": np.asarray,
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "abs": np.abs,
}
OPERATORS = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
_LEARNED = ("center", "scale")
_MISPLACED = {
    "poly": "poly() is a term of its own, with a whole degree, as in y ~ poly(x, 3).",
    **dict.fromkeys(["factor", "C"], "It takes one column and is a term of its own: factor(g)."),
    **dict.fromkeys(
        ["mean", "sd", "std"],
        "Write center(x) or scale(x), which remember the fitted rows' mean when they predict.",
    ),
    "ln": "Write log(), which is the natural logarithm.",
    "relevel": 'It takes a column and a level, and is a term of its own: relevel(g, "b").',
    "as.factor": "Write factor().",
}
_ZERO, _ONE = Number(0.0), Number(1.0)
_LOG_OF_BASE = {"log": 1.0, "log2": math.log(2), "log10": math.log(10)}


def require_arithmetic(expression: Node) -> None:
    """Stop unless every part of the expression can be computed."""
    for node in walk(expression):
        match node:
            case Dot() | Operation(":", _, _):
                raise RegkitError(
                    f"{expression} must be arithmetic, and {node} is not. "
                    "Name each column, and multiply with *."
                )
            case Call(function, arguments) if function in FUNCTIONS or function in _LEARNED:
                if len(arguments) > 1:
                    raise RegkitError(
                        f"{node} has too many arguments. Write {function}({arguments[0]})"
                        + (", or use log2 or log10." if function == "log" else ".")
                    )
            case Call(function, _):
                raise RegkitError(f"A formula cannot compute {node}. {_instead_of(function)}")


def _instead_of(function: str) -> str:
    plain = function.rpartition(".")[2].lower()
    if plain in FUNCTIONS:
        return f"Write {plain}()."
    known = ", ".join([*filter(None, FUNCTIONS), *_LEARNED, "poly"])
    return _MISPLACED.get(function) or _MISPLACED.get(plain, f"It knows {known} and factor.")


def evaluate(node: Node, columns: Mapping[str, Any]) -> Floats:
    """The expression's value in each row: NaN or infinite where it has none."""
    match node:
        case Name(name):
            return columns[name]
        case Number(value):
            return np.asarray(value)
        case Negation(operand):
            return -evaluate(operand, columns)
        case Operation(operator, left, right):
            return _quietly(OPERATORS[operator], evaluate(left, columns), evaluate(right, columns))
        case Call(function, (argument,)):
            return _quietly(FUNCTIONS[function], evaluate(argument, columns))
    raise AssertionError(f"{node} is not arithmetic")


def _quietly(function: Callable[..., Floats], *operands: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return function(*operands)


def pin_constants(node: Node, columns: Mapping[str, Any]) -> Node:
    """Write out center() and scale() with these rows' mean and SD, so that new rows reuse them."""
    match node:
        case Negation(operand):
            return Negation(pin_constants(operand, columns))
        case Operation(operator, left, right):
            return Operation(operator, pin_constants(left, columns), pin_constants(right, columns))
        case Call(function, (argument,)):
            inner = pin_constants(argument, columns)
            if function not in _LEARNED:
                return Call(function, (inner,))
            values = finite_values(inner, columns)
            if len(values) == 0:
                return inner
            centred = Call("", (Operation("-", inner, Number(float(values.mean()))),))
            if function == "center" or np.ptp(values) == 0:
                return centred
            return Call("", (Operation("/", centred, Number(float(values.std(ddof=1)))),))
    return node


def finite_values(node: Node, columns: Mapping[str, Any]) -> Floats:
    """The expression's values in the rows where it has one."""
    values = np.atleast_1d(evaluate(node, columns))
    return values[np.isfinite(values)]


def require_defined(expression: Node, columns: Mapping[str, Any], labels: pd.Index) -> None:
    """Stop at the first step of an expression that has no finite value in some complete row."""
    for node in walk(expression):
        if isinstance(node, Number | Negation) or (isinstance(node, Call) and not node.function):
            continue
        defined = np.isfinite(evaluate(node, columns))
        if np.count_nonzero(defined) < defined.size:
            failed = np.broadcast_to(~defined, len(labels))
            culprit, need, remedy = _cause(node, failed.argmax(), columns)
            value = _value_at(culprit, failed.argmax(), columns)
            raise RegkitError(
                f"{need}, but {culprit} is {value:g} in {wording.first_row(labels[failed])}. "
                f"Correct or leave out those rows{remedy}."
            )


def _value_at(node: Node, row: np.intp, columns: Mapping[str, Any]) -> float:
    values = evaluate(node, columns)
    return float(values[row] if values.ndim else values)


def _cause(node: Node, row: np.intp, columns: Mapping[str, Any]) -> tuple[Node, str, str]:
    """The operand at fault, what it should have been, and another way out."""
    match node:
        case Call("log" | "log2" | "log10", (argument,)):
            zeros_only = np.min(evaluate(argument, columns)) == 0
            remedy = f", or try sqrt({argument})" if zeros_only else ""
            return argument, f"{node} needs positive values", remedy
        case Call("sqrt", (argument,)):
            return argument, f"{node} needs values of 0 or more", ""
        case Operation("/", _, divisor):
            return divisor, f"{node} cannot divide by zero", ""
        case Operation("^", base, _) if _value_at(base, row, columns) <= 0:
            return base, f"{node} needs positive values", ""
        case Call(_, (operand,)) | Operation(_, operand, _):
            return operand, f"{node} must not overflow", ", or use larger units"
    return node, "A fit needs finite values", ""


def derivative(node: Node, name: str) -> Node:
    """The expression's exact derivative with respect to a column, as another expression."""
    if name not in column_names(node):
        return _ZERO
    match node:
        case Name():
            return _ONE
        case Negation(u):
            return Negation(derivative(u, name))
        case Call(function, (u,)):
            return _times(_outer(function, u), derivative(u, name))
        case Operation(operator, u, v):
            by_u, by_v = _partials(operator, u, v)
            return Operation(
                "+", _times(by_u, derivative(u, name)), _times(by_v, derivative(v, name))
            )
    raise AssertionError(f"{node} is not arithmetic")


def _outer(function: str, u: Node) -> Node:
    """f′(u), for the chain rule."""
    match function:
        case "log" | "log2" | "log10":
            return Operation("/", Number(1 / _LOG_OF_BASE[function]), u)
        case "sqrt":
            return Operation("/", Number(0.5), Call("sqrt", (u,)))
        case "exp":
            return Call("exp", (u,))
        case "abs":
            return Operation("/", u, Call("abs", (u,)))
    return _ONE  # brackets, and I()


def _partials(operator: str, u: Node, v: Node) -> tuple[Node, Node]:
    """An operation's rates of change with its left operand, and with its right."""
    match operator:
        case "+":
            return _ONE, _ONE
        case "-":
            return _ONE, Number(-1.0)
        case "*":
            return v, u
        case "/":
            return Operation("/", _ONE, v), Negation(Operation("/", Operation("/", u, v), v))
    power = v if column_names(v) else Number(float(evaluate(v, {})))
    by_base = _times(power, Operation("^", u, Operation("-", power, _ONE)))
    return by_base, _times(Operation("^", u, v), Call("log", (u,)))


def _times(u: Node, v: Node) -> Node:
    """A product. Zero times anything is zero, even where the other factor has no value."""
    if _ZERO in (u, v):
        return _ZERO
    return v if u == _ONE else u if v == _ONE else Operation("*", u, v)
