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


# isort: off
from regkit._names import inference as _inference  # noqa: E402
from regkit._names.inference import *  # noqa: E402, F403

__all__ += _inference.__all__
from regkit._names import checking as _checking  # noqa: E402
from regkit._names.checking import *  # noqa: E402, F403

__all__ += _checking.__all__
from regkit._names import transforming as _transforming  # noqa: E402
from regkit._names.transforming import *  # noqa: E402, F403

__all__ += _transforming.__all__
from regkit._names import robust as _robust  # noqa: E402
from regkit._names.robust import *  # noqa: E402, F403

__all__ += _robust.__all__
from regkit._names import files as _files  # noqa: E402
from regkit._names.files import *  # noqa: E402, F403

__all__ += _files.__all__
