"""Undoing an expression of one column, a step at a time from the outside in."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regkit.arrays import Floats
from regkit.formula.expressions import derivative, evaluate
from regkit.formula.tree import Call, Name, Negation, Node, Operation, column_names

_MOST_STRIDES, _HALVINGS = 400, 60


class NotMonotoneError(Exception):
    """Over the data, the expression does not keep going in one direction."""


@dataclass(frozen=True)
class InverseStep:
    """The inverse of one operation, and the lowest and highest results that the operation has."""

    undo: Callable[[Floats], Floats]
    low: float = -np.inf
    high: float = np.inf


_OF_FUNCTIONS = {
    "": InverseStep(np.asarray),
    "I": InverseStep(np.asarray),
    "log": InverseStep(np.exp),
    "log2": InverseStep(np.exp2),
    "log10": InverseStep(lambda v: 10.0**v),
    "sqrt": InverseStep(np.square, low=0),
    "exp": InverseStep(np.log, low=0),
}


def inverse_steps(node: Node, name: str, y: Floats) -> list[InverseStep]:
    """The steps from the expression's value back to the column, on the branch that holds y.

    The branch matters: y² is undone by the positive root if y is positive, and by the negative
    root if y is negative. If y has both signs there is no way back.
    """
    inner: Node
    match node:
        case Name():
            return []
        case Negation(inner):
            step = InverseStep(np.negative)
        case Call("abs", (inner,)):
            step = _one_sided(np.abs, node, inner, {name: y})
        case Call(function, (inner,)):
            step = _OF_FUNCTIONS[function]
        case Operation(_, inner, constant) if not column_names(constant):
            step = _constant_on_right(node, float(evaluate(constant, {})), {name: y})
        case Operation(_, constant, inner) if not column_names(constant):
            step = _constant_on_left(node, float(evaluate(constant, {})), {name: y})
        case _:
            return [_by_search(node, name, y)]
    return [step, *inverse_steps(inner, name, y)]


def _constant_on_right(node: Operation, c: float, data: dict[str, Floats]) -> InverseStep:
    match node.operator:
        case "+":
            return InverseStep(lambda v: v - c)
        case "-":
            return InverseStep(lambda v: v + c)
        case "*" if c:
            return InverseStep(lambda v: v / c)
        case "/":
            return InverseStep(lambda v: v * c)
        case "^" if c > 0 and c % 2 == 1:
            return InverseStep(lambda v: np.sign(v) * np.abs(v) ** (1 / c))
        case "^" if c:
            return _one_sided(lambda size: size ** (1 / c), node, node.left, data)
    raise NotMonotoneError


def _constant_on_left(node: Operation, c: float, data: dict[str, Floats]) -> InverseStep:
    match node.operator:
        case "+" | "*":
            return _constant_on_right(node, c, data)
        case "-":
            return InverseStep(lambda v: c - v)
        case "/" if c:
            return _one_sided(lambda size: abs(c) / size, node, node.right, data)
        case "^" if c > 0 and c != 1:
            return InverseStep(lambda v: np.log(v) / np.log(c), low=0)
    raise NotMonotoneError


def _one_sided(
    undo_size: Callable[[Floats], Floats], node: Node, inner: Node, data: dict[str, Floats]
) -> InverseStep:
    """For an operation that turns or breaks at zero, so that the data must keep to one side."""
    operands = evaluate(inner, data)
    if operands.min() < 0 < operands.max():
        raise NotMonotoneError
    side = -1 if operands.min() < 0 else 1
    low, high = (-np.inf, 0.0) if evaluate(node, data).min() < 0 else (0.0, np.inf)
    return InverseStep(lambda v: side * undo_size(np.abs(v)), low, high)


def _by_search(node: Node, name: str, y: Floats) -> InverseStep:
    """Where the column appears twice, as in log(p/(1 - p)), solve for it by bisection."""
    knots = np.linspace(y.min(), y.max(), 1025)
    rises = np.diff(evaluate(node, {name: knots}))
    if not ((rises > 0).all() or (rises < 0).all()):
        raise NotMonotoneError
    rising = node if rises[0] > 0 else Negation(node)
    stride = knots[16] - knots[0]
    below, above = _walk(rising, name, knots[0], -stride), _walk(rising, name, knots[-1], stride)
    knots = np.concatenate([below[::-1], knots, above])
    heights = evaluate(rising, {name: knots})

    def undo(values: Floats) -> Floats:
        targets = np.sign(rises[0]) * values
        place = np.clip(np.searchsorted(heights, targets), 1, len(knots) - 1)
        low, high = knots[place - 1], knots[place]
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            short = evaluate(rising, {name: middle}) < targets
            low, high = np.where(short, middle, low), np.where(short, high, middle)
        return np.where(np.isnan(values), np.nan, high)

    return InverseStep(undo, *np.sort(np.sign(rises[0]) * heights[[0, -1]]))


def _walk(rising: Node, name: str, start: float, stride: float) -> list[float]:
    """Points ever farther from the data, as far as the expression goes on without turning."""
    slope = derivative(rising, name)
    points, height = [start], evaluate(rising, {name: np.asarray(start)})
    for _ in range(_MOST_STRIDES):
        there = {name: np.asarray(points[-1] + stride)}
        reached = evaluate(rising, there)
        onward = reached > height if stride > 0 else reached < height
        if onward and np.isfinite(reached) and evaluate(slope, there) > 0:
            points.append(float(there[name]))
            height, stride = reached, 1.5 * stride
        else:
            stride /= 4
    return points[1:]
