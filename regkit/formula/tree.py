"""The parts of a parsed formula. Each prints as R would label it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

# Letters of any script, with their combining accents; after the first, digits and dots too.
PLAIN_NAME = r"\.?[^\W\d][\w.\u0300-\u036f]*"
_is_plain = re.compile(PLAIN_NAME).fullmatch


@dataclass(frozen=True)
class Number:
    value: float

    def __str__(self) -> str:
        plain = np.format_float_positional(self.value, precision=15, fractional=False, trim="-")
        scientific = np.format_float_scientific(self.value, precision=14, trim="-")
        return min(plain, scientific, key=len)


@dataclass(frozen=True)
class Name:
    name: str

    def __str__(self) -> str:
        return self.name if _is_plain(self.name) else f"`{self.name.replace('`', '``')}`"


@dataclass(frozen=True)
class Text:
    """A level's name, in quotes."""

    text: str

    def __str__(self) -> str:
        return f"'{self.text}'" if '"' in self.text else f'"{self.text}"'


@dataclass(frozen=True)
class Dot:
    """Every other column of the table."""

    def __str__(self) -> str:
        return "."


@dataclass(frozen=True)
class Call:
    """A function of its arguments. Plain brackets are a call of the function named ""."""

    function: str
    arguments: tuple["Node", ...]

    def __str__(self) -> str:
        return f"{self.function}({', '.join(map(str, self.arguments))})"


@dataclass(frozen=True)
class Negation:
    operand: "Node"

    def __str__(self) -> str:
        return f"-{self.operand}"


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Node"
    right: "Node"

    def __str__(self) -> str:
        space = " " if self.operator in "+-*" else ""
        return f"{self.left}{space}{self.operator}{space}{self.right}"


Node = Number | Name | Text | Dot | Call | Negation | Operation


def unquoted(label: str) -> str:
    """A column's own name, from the way that a formula writes it. Other labels stay as they are."""
    return label[1:-1].replace("``", "`") if re.fullmatch("`(?:``|[^`])+`", label) else label


def operands(node: Node) -> tuple[Node, ...]:
    match node:
        case Call(_, arguments):
            return arguments
        case Negation(operand):
            return (operand,)
        case Operation(_, left, right):
            return left, right
    return ()


def walk(node: Node) -> Iterator[Node]:
    """Every part of an expression, the inner ones first."""
    for operand in operands(node):
        yield from walk(operand)
    yield node


def column_names(*nodes: Node) -> list[str]:
    """The columns that these expressions read, in order of appearance."""
    names = (part.name for node in nodes for part in walk(node) if isinstance(part, Name))
    return list(dict.fromkeys(names))
