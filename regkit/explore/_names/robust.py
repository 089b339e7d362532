"""Public names."""

from regkit.explore.breakdown import cluster_drag, three_groups
from regkit.explore.fold_count import folds
from regkit.explore.model_choice import overfitting, paired
from regkit.explore.weighting import reweighting, weight_power

__all__ = [
    "cluster_drag",
    "folds",
    "overfitting",
    "paired",
    "reweighting",
    "three_groups",
    "weight_power",
]
