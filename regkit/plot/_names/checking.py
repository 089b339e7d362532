"""Public names."""

from regkit.plot.galleries import gallery, qq_gallery
from regkit.plot.order import acf, residual_order
from regkit.plot.overview import diagnostics
from regkit.plot.predictors import added_variable, by_group
from regkit.plot.residuals import residual_against, residual_fitted, scale_location
from regkit.plot.shape import histogram, predictive_check, qq

__all__ = [
    "acf",
    "added_variable",
    "by_group",
    "diagnostics",
    "gallery",
    "histogram",
    "predictive_check",
    "qq",
    "qq_gallery",
    "residual_against",
    "residual_fitted",
    "residual_order",
    "scale_location",
]
