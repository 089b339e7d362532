"""Pictures that move. Each runs with no argument; those that work on data also take a fit."""

from regkit.explore.breakdown import cluster_drag, three_groups
from regkit.explore.capstone.guide import analysis as analysis  # not an Explorer
from regkit.explore.dependence import serial_errors, subgroups
from regkit.explore.fitting import line_by_hand, signal_and_noise
from regkit.explore.fold_count import folds
from regkit.explore.guessing import line_up
from regkit.explore.influence import leave_out, outlier_drag
from regkit.explore.ladder import box_cox, transformations
from regkit.explore.made_up import faults, qq_shapes
from regkit.explore.model_choice import overfitting, paired
from regkit.explore.prediction import bands
from regkit.explore.predictors import added_variable, collinearity
from regkit.explore.sampling import bootstrap, coverage, many_samples
from regkit.explore.steps import tangent
from regkit.explore.variation import f_tail, sums_of_squares
from regkit.explore.weighting import reweighting, weight_power

__all__ = [
    "added_variable",
    "bands",
    "bootstrap",
    "box_cox",
    "cluster_drag",
    "collinearity",
    "coverage",
    "f_tail",
    "faults",
    "folds",
    "leave_out",
    "line_by_hand",
    "line_up",
    "many_samples",
    "outlier_drag",
    "overfitting",
    "paired",
    "qq_shapes",
    "reweighting",
    "serial_errors",
    "signal_and_noise",
    "subgroups",
    "sums_of_squares",
    "tangent",
    "three_groups",
    "transformations",
    "weight_power",
]
