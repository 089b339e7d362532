"""The toolbox of the regression workbook: ``import regkit as rk``."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import pandas as pd

from regkit import core
from regkit.checkup import check
from regkit.display import show
from regkit.errors import RegkitError, RegkitWarning
from regkit.pointers import no_such_name
from regkit.stats.anova import anova
from regkit.stats.bootstrap import bootstrap
from regkit.stats.box_cox import box_cox
from regkit.stats.compare import compare
from regkit.stats.conditions import (
    breusch_pagan,
    curvature_test,
    estimate_weights,
    lowess,
    shapiro_wilk,
)
from regkit.stats.cross_validation import cross_validate
from regkit.stats.dependence import autocorrelation, by_group, durbin_watson
from regkit.stats.effects import contrast, slopes
from regkit.stats.faults import faulty_data
from regkit.stats.groups import pairwise
from regkit.stats.inference import correlation, t_test
from regkit.stats.influence import cutoffs, dfbetas, outlier_test
from regkit.stats.least_squares import lm
from regkit.stats.predictors import added_variable, vif
from regkit.stats.robust import robust
from regkit.stats.selection import select
from regkit.stats.shrinkage import shrink
from regkit.stats.simulate import TrueLine
from regkit.tables.datasets import datasets, load
from regkit.tables.downloads import DataUnavailableError
from regkit.tables.read_table import read_table
from regkit.workbook.progress import progress

if int(pd.__version__.split(".")[0]) < 3:  # it would misread empty cells, and let a fit change
    raise ImportError(
        f"regkit needs pandas 3 or later, but this is {pd.__version__}. In a notebook, run "
        '%pip install --upgrade "pandas>=3", and then restart the kernel.'
    )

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
    "core",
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
    "pairwise",
    "plot",
    "progress",
    "read_table",
    "robust",
    "select",
    "shapiro_wilk",
    "show",
    "shrink",
    "slopes",
    "t_test",
    "vif",
]


def __getattr__(name: str) -> Any:
    # matplotlib and ipywidgets are slow to import, so they wait until they are needed.
    if name in ("plot", "explore"):
        return import_module(f"regkit.{name}")
    raise no_such_name("regkit", name, __all__)


def __dir__() -> list[str]:
    return __all__
