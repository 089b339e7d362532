"""A formula's text to a tree, by R's rules of precedence."""

import re
from functools import lru_cache

from regkit import limits
from regkit.errors import RegkitError
from regkit.formula.tree import (
    PLAIN_NAME,
    Call,
    Dot,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Text,
    operands,
    unquoted,
)

_TOKEN = re.compile(
    rf"""(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)
       | (?P<name>{PLAIN_NAME}|`(?:``|[^`])+`)
       | (?P<text>"[^"]*"|'[^']*')
       | (?P<symbol>\*\*|\S)""",
    re.VERBOSE,
)
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, ":": 3, "^": 5}
_SIGN_PRECEDENCE = 4
_REMEDIES = {
    "=": "Arguments take no names: write poly(x, 2), or x + I(x^2) for raw powers.",
    **dict.fromkeys("<>!&|", "Make the comparison a column of the table, and use that column."),
    **dict.fromkeys("'\"", "Put a column's name in back-ticks, as in `body mass`."),
    **dict.fromkeys("$[", "Use the column's name alone."),
    "`": "Back-ticks come in pairs, around a column's name. Double one that is in the name.",
    "~": "A formula has one ~, between the response and the predictors.",
    "−": "Type the minus sign as a plain hyphen.",
}


@lru_cache(maxsize=256)
def parse(text: str) -> tuple[Node, Node]:
    """The two sides of a formula."""
    if "~" not in text:
        raise RegkitError(f"The formula {text!r} has no ~. Write it as 'response ~ predictor'.")
    parser = _Parser(text)
    left = parser.expression()
    parser.expect("~", "an operator or ~")
    right = parser.expression()
    parser.expect("", "an operator such as +")
    _require_shallow([left, right])
    return left, right


def _require_shallow(layer: list[Node]) -> None:
    """Whatever reads a tree does so by recursion, so its depth is checked first, by layers."""
    for _ in range(limits.FORMULA_DEPTH):
        layer = [part for node in layer for part in operands(node)]
    if layer:
        raise _too_deep()


def _too_deep() -> RegkitError:
    return RegkitError(
        f"The formula nests brackets and operations more than {limits.FORMULA_DEPTH} deep, which "
        "is the limit. Compute part of it as a column of the table, and use that column."
    )


def _sum(parts: list[Node]) -> Node:
    """a + b + c + ..., split in halves, so that a long sum is not a deep tree."""
    if len(parts) == 1:
        return parts[0]
    half = (len(parts) + 1) // 2
    return Operation("+", _sum(parts[:half]), _sum(parts[half:]))


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text))[::-1]
        self.depth = 0

    def expression(self, weakest: int = 1) -> Node:
        """Read on for as long as the operators bind at least this tightly."""
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise _too_deep()
        added = [self._operand()]
        while (precedence := _PRECEDENCE.get(operator := self._next(), 0)) >= weakest:
            self.tokens.pop()
            # Powers group from the right, everything else from the left.
            right = self.expression(precedence + (operator != "^"))
            if operator == "+":
                added.append(right)
            else:
                added = [Operation(operator, _sum(added), right)]
        self.depth -= 1
        return _sum(added)

    def expect(self, symbol: str, wanted: str) -> None:
        if not self._take(symbol):
            raise self._unexpected(wanted)

    def _operand(self) -> Node:
        if self._take("-"):
            return Negation(self.expression(_SIGN_PRECEDENCE))
        if self._take("+"):
            return self.expression(_SIGN_PRECEDENCE)
        if self._take("."):
            return Dot()
        if self._take("("):
            return self._call("")
        if not self.tokens or self.tokens[-1].lastgroup in ("symbol", "text"):
            raise self._unexpected("a column's name")
        token = self.tokens.pop()
        if token.lastgroup == "number":
            return Number(float(token[0]))
        return self._call(token[0]) if self._take("(") else Name(unquoted(token[0]))

    def _call(self, function: str) -> Call:
        arguments = [self.expression()]
        while function and self._take(","):
            if function == "relevel" and self._take("ref"):
                self.expect("=", "=")
            quoted = function == "relevel" and self._next().startswith(("'", '"'))
            arguments.append(Text(self.tokens.pop()[0][1:-1]) if quoted else self.expression())
        self.expect(")", "a closing bracket")
        return Call(function, tuple(arguments))

    def _next(self) -> str:
        return self.tokens[-1][0].replace("**", "^") if self.tokens else ""

    def _take(self, symbol: str) -> bool:
        found = self._next() == symbol
        if found:
            del self.tokens[-1:]
        return found

    def _unexpected(self, wanted: str) -> RegkitError:
        if not self.tokens:
            return RegkitError(f"The formula {self.text!r} ends where it needs {wanted}.")
        token = self.tokens[-1]
        remedy = _REMEDIES.get(token[0][0], "A formula looks like 'y ~ x + log(z)'.")
        return RegkitError(
            f"The formula {self.text!r} needs {wanted} at character {token.start() + 1}, "
            f"but has {token[0][: 1 if token.lastgroup == 'text' else None]!r}. {remedy}"
        )
