"""Public names."""

from regkit.explore.dependence import serial_errors, subgroups
from regkit.explore.guessing import line_up
from regkit.explore.made_up import faults, qq_shapes
from regkit.explore.predictors import added_variable, collinearity

__all__ = [
    "added_variable",
    "collinearity",
    "faults",
    "line_up",
    "qq_shapes",
    "serial_errors",
    "subgroups",
]
