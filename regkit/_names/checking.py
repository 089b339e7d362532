"""Public names."""

from regkit.checkup import check
from regkit.stats.collinearity import added_variable, vif
from regkit.stats.groups import by_group
from regkit.stats.patterns import faulty_data
from regkit.stats.residual_tests import breusch_pagan, curvature_test, shapiro_wilk
from regkit.stats.serial import autocorrelation, durbin_watson
from regkit.stats.smooth import lowess

__all__ = [
    "added_variable",
    "autocorrelation",
    "breusch_pagan",
    "by_group",
    "check",
    "curvature_test",
    "durbin_watson",
    "faulty_data",
    "lowess",
    "shapiro_wilk",
    "vif",
]
