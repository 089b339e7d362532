"""Pictures that move. Each runs with no argument; those that work on data also take a fit."""

from regkit.explore.influence import leave_out, outlier_drag

__all__ = [
    "leave_out",
    "outlier_drag",
]
