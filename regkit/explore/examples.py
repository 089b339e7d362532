"""The fits that more than one explorer opens with."""

from regkit.stats.least_squares import LeastSquares, lm
from regkit.tables.datasets import load


def fifteen_penguins() -> LeastSquares:
    """So few that one of them can swing the line."""
    return lm("mass ~ flipper", load("penguins").dropna().iloc[::23])


def healthy_hearts() -> LeastSquares:
    return lm("maxHR ~ age", load("heart").query("disease == 'No'"))
