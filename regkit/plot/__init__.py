"""The figures. Each takes a result and, if it has one panel, an optional ``ax``."""

from regkit.plot import style
from regkit.plot.base import panels
from regkit.plot.influence import cooks_leverage, index, residual_leverage
from regkit.plot.lines import fit, observed_fitted, with_and_without

__all__ = [
    "cooks_leverage",
    "fit",
    "index",
    "observed_fitted",
    "panels",
    "residual_leverage",
    "style",
    "with_and_without",
]
