"""A formula's text to a tree, by R's rules of precedence."""

import re
from functools import lru_cache

from regkit.errors import RegkitError
from regkit.formula.tree import PLAIN_NAME, Call, Dot, Name, Negation, Node, Number, Operation

_TOKEN = re.compile(
    rf"""(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)
       | (?P<name>{PLAIN_NAME}|`[^`]+`)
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
    "`": "Back-ticks come in pairs, around a column's name.",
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
    return left, right


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text))[::-1]

    def expression(self, weakest: int = 1) -> Node:
        """Read on for as long as the operators bind at least this tightly."""
        node = self._operand()
        while (precedence := _PRECEDENCE.get(operator := self._next(), 0)) >= weakest:
            self.tokens.pop()
            # Powers group from the right, everything else from the left.
            node = Operation(operator, node, self.expression(precedence + (operator != "^")))
        return node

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
        if not self.tokens or self.tokens[-1].lastgroup == "symbol":
            raise self._unexpected("a column's name")
        token = self.tokens.pop()
        if token.lastgroup == "number":
            return Number(float(token[0]))
        return self._call(token[0]) if self._take("(") else Name(token[0].strip("`"))

    def _call(self, function: str) -> Call:
        arguments = [self.expression()]
        while function and self._take(","):
            arguments.append(self.expression())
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
        remedy = _REMEDIES.get(token[0], "A formula looks like 'y ~ x + log(z)'.")
        return RegkitError(
            f"The formula {self.text!r} needs {wanted} at character {token.start() + 1}, "
            f"but has {token[0]!r}. {remedy}"
        )
