"""Pictures that move. Each runs with no argument; those that work on data also take a fit."""

from regkit.explore.anova import f_tail, sums_of_squares
from regkit.explore.association import correlation, two_lines
from regkit.explore.clustering import clusters
from regkit.explore.conditions import faults, qq_shapes
from regkit.explore.confounding import causes
from regkit.explore.cross_validation import folds
from regkit.explore.dependence import serial_errors, subgroups
from regkit.explore.effects import tangent
from regkit.explore.groups import baseline
from regkit.explore.guide.widget import analysis as analysis  # not an Explorer
from regkit.explore.inference import coverage, many_samples
from regkit.explore.influence import leave_out, outlier_drag
from regkit.explore.least_squares import line_by_hand, signal_and_noise
from regkit.explore.lineup import line_up
from regkit.explore.m_estimates import reweighting
from regkit.explore.model_choice import overfitting, paired
from regkit.explore.prediction import bands
from regkit.explore.predictors import added_variable, collinearity
from regkit.explore.primer import log_scale, shuffle
from regkit.explore.resampling import bootstrap
from regkit.explore.robust import cluster_drag, three_groups
from regkit.explore.selection import noise_search, penalty
from regkit.explore.transforming import box_cox, transformations
from regkit.explore.weights import weight_power
from regkit.pointers import offer_only

__all__ = [
    "added_variable",
    "bands",
    "baseline",
    "bootstrap",
    "box_cox",
    "causes",
    "cluster_drag",
    "clusters",
    "collinearity",
    "correlation",
    "coverage",
    "f_tail",
    "faults",
    "folds",
    "leave_out",
    "line_by_hand",
    "line_up",
    "log_scale",
    "many_samples",
    "noise_search",
    "outlier_drag",
    "overfitting",
    "paired",
    "penalty",
    "qq_shapes",
    "reweighting",
    "serial_errors",
    "shuffle",
    "signal_and_noise",
    "subgroups",
    "sums_of_squares",
    "tangent",
    "three_groups",
    "transformations",
    "two_lines",
    "weight_power",
]

offer_only(globals(), [*__all__, "analysis"], keep=("controls", "explorer"))
