"""The toolbox of the regression workbook: ``import regkit as rk``."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from regkit.display import show
from regkit.errors import RegkitError, RegkitWarning
from regkit.stats.comparison import compare
from regkit.stats.least_squares import lm
from regkit.stats.unusual import cutoffs, dfbetas, outlier_test
from regkit.tables.datasets import datasets, load

if TYPE_CHECKING:
    from regkit import explore, plot

__all__ = [
    "RegkitError",
    "RegkitWarning",
    "compare",
    "cutoffs",
    "datasets",
    "dfbetas",
    "explore",
    "lm",
    "load",
    "outlier_test",
    "plot",
    "show",
]


def __getattr__(name: str) -> Any:
    # matplotlib and ipywidgets are slow to import, so they wait until they are needed.
    if name in ("plot", "explore"):
        return import_module(f"regkit.{name}")
    raise AttributeError(f"module 'regkit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
