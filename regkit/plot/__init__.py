"""The figures. Each takes a result and, if it has one panel, an optional ``ax``."""

from regkit.plot.conditions import residual_against, residual_fitted, scale_location
from regkit.plot.cross_validation import differences, scores
from regkit.plot.dependence import acf, residual_order
from regkit.plot.effects import contrast, slopes
from regkit.plot.figure import panels
from regkit.plot.histograms import bootstrap, first_look
from regkit.plot.illustrations import anova_layout, errors, gallery, normal_curves, qq_gallery
from regkit.plot.influence import cooks_leverage, index, residual_leverage
from regkit.plot.least_squares import beside, correlation, fit, observed_fitted, with_and_without
from regkit.plot.multiple import coefficients, effect, pairs, partial_residual, path
from regkit.plot.normality import histogram, predictive_check, qq
from regkit.plot.overview import diagnostics
from regkit.plot.prediction import bands
from regkit.plot.predictors import added_variable, by_group
from regkit.plot.robust import fits, losses, weights
from regkit.plot.transformations import bends, box_cox, transformation_grid
from regkit.pointers import offer_only

__all__ = [
    "acf",
    "added_variable",
    "anova_layout",
    "bands",
    "bends",
    "beside",
    "bootstrap",
    "box_cox",
    "by_group",
    "coefficients",
    "contrast",
    "cooks_leverage",
    "correlation",
    "diagnostics",
    "differences",
    "effect",
    "errors",
    "first_look",
    "fit",
    "fits",
    "gallery",
    "histogram",
    "index",
    "losses",
    "normal_curves",
    "observed_fitted",
    "pairs",
    "panels",
    "partial_residual",
    "path",
    "predictive_check",
    "qq",
    "qq_gallery",
    "residual_against",
    "residual_fitted",
    "residual_leverage",
    "residual_order",
    "scale_location",
    "scores",
    "slopes",
    "style",
    "transformation_grid",
    "weights",
    "with_and_without",
]

offer_only(globals(), __all__, keep=("marks",))
