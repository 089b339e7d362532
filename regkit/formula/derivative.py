"""The rules of differentiation, applied to a formula's arithmetic."""

import math

from regkit.formula.arithmetic import evaluate
from regkit.formula.tree import Call, Name, Negation, Node, Number, Operation, column_names

_ZERO, _ONE = Number(0.0), Number(1.0)
_LOG_OF_BASE = {"log": 1.0, "log2": math.log(2), "log10": math.log(10)}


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
