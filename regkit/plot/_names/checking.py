"""Public names."""

from regkit.plot.order import acf, residual_order
from regkit.plot.overview import diagnostics
from regkit.plot.residuals import residual_against, residual_fitted, scale_location
from regkit.plot.shape import histogram, predictive_check, qq

__all__ = [
    "acf",
    "diagnostics",
    "histogram",
    "predictive_check",
    "qq",
    "residual_against",
    "residual_fitted",
    "residual_order",
    "scale_location",
]
