"""The toolbox of the regression workbook: ``import regkit as rk``."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from regkit.checkup import check
from regkit.display import show
from regkit.errors import RegkitError, RegkitWarning
from regkit.stats.anova import anova
from regkit.stats.bootstrap import bootstrap
from regkit.stats.box_cox import box_cox
from regkit.stats.collinearity import added_variable, vif
from regkit.stats.comparison import compare
from regkit.stats.cross_validation import cross_validate
from regkit.stats.effects import contrast, slopes
from regkit.stats.groups import by_group
from regkit.stats.hypothesis import t_test
from regkit.stats.least_squares import lm
from regkit.stats.patterns import faulty_data
from regkit.stats.residual_tests import breusch_pagan, curvature_test, shapiro_wilk
from regkit.stats.robust.fit import robust
from regkit.stats.serial import autocorrelation, durbin_watson
from regkit.stats.simulation import TrueLine
from regkit.stats.smooth import lowess
from regkit.stats.spread import estimate_weights
from regkit.stats.straight_line import correlation
from regkit.stats.unusual import cutoffs, dfbetas, outlier_test
from regkit.tables.datasets import datasets, load
from regkit.tables.downloads import DataUnavailableError
from regkit.tables.read_table import read_table
from regkit.workbook.progress import progress

if TYPE_CHECKING:
    from regkit import explore, plot

__all__ = [
    "DataUnavailableError",
    "RegkitError",
    "RegkitWarning",
    "TrueLine",
    "added_variable",
    "anova",
    "autocorrelation",
    "bootstrap",
    "box_cox",
    "breusch_pagan",
    "by_group",
    "check",
    "compare",
    "contrast",
    "correlation",
    "cross_validate",
    "curvature_test",
    "cutoffs",
    "datasets",
    "dfbetas",
    "durbin_watson",
    "estimate_weights",
    "explore",
    "faulty_data",
    "lm",
    "load",
    "lowess",
    "outlier_test",
    "plot",
    "progress",
    "read_table",
    "robust",
    "shapiro_wilk",
    "show",
    "slopes",
    "t_test",
    "vif",
]


def __getattr__(name: str) -> Any:
    # matplotlib and ipywidgets are slow to import, so they wait until they are needed.
    if name in ("plot", "explore"):
        return import_module(f"regkit.{name}")
    raise AttributeError(f"module 'regkit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
