"""The ladder of powers, and how each rung is written in a formula."""

import math
from dataclasses import dataclass

from regkit.formula.tree import Number


@dataclass(frozen=True)
class Rung:
    """A transformation. In its texts, {} stands for the column, as a formula names it."""

    name: str
    power: float
    symbol: str  # as it is written by hand
    arithmetic: str  # as it is written in a formula

    def response(self, column: str) -> str:
        """For the left side, where a minus sign keeps the rows in order under a negative power."""
        return "-" * (self.power < 0) + self.arithmetic.format(column)

    def term(self, column: str) -> str:
        """For the right side, where bare arithmetic needs I()."""
        text = self.arithmetic.format(column)
        return text if self.power == 1 or self.arithmetic[0].isalpha() else f"I({text})"


LADDER = (
    Rung("inverse square", -2, "1/{}²", "1/{}^2"),
    Rung("inverse", -1, "1/{}", "1/{}"),
    Rung("inverse square root", -1 / 2, "1/√{}", "1/sqrt({})"),
    Rung("inverse cube root", -1 / 3, "1/∛{}", "{}^(-1/3)"),
    Rung("log", 0, "log {}", "log({})"),
    Rung("cube root", 1 / 3, "∛{}", "{}^(1/3)"),
    Rung("square root", 1 / 2, "√{}", "sqrt({})"),
    Rung("none", 1, "{} itself", "{}"),
    Rung("square", 2, "{}²", "{}^2"),
    Rung("cube", 3, "{}³", "{}^3"),
)


def exponential(size: float, sign: int = 1) -> Rung:
    """The rung beyond all powers, for values up to this size.

    Unlike a power, exp depends on the units, so the values are first brought to between 1 and 10.
    """
    unit = Number(10.0 ** math.floor(math.log10(size or 1)))
    minus, divisor = "-" * (sign < 0), f"/{unit}" * (unit.value != 1)
    name, symbol = ("exp", "exp {}") if sign > 0 else ("negative exp", "exp(−{})")
    return Rung(name, sign * math.inf, symbol, f"exp({minus}{{}}{divisor})")
