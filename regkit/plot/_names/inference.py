"""Public names."""

from regkit.plot.anova import anova_layout
from regkit.plot.histograms import bootstrap, first_look
from regkit.plot.intervals import bands
from regkit.plot.straight_line import beside, correlation
from regkit.plot.truth import errors, normal_curves

__all__ = [
    "anova_layout",
    "bands",
    "beside",
    "bootstrap",
    "correlation",
    "errors",
    "first_look",
    "normal_curves",
]
