"""The figures. Each takes a result and, if it has one panel, an optional ``ax``."""

from regkit.plot import style
from regkit.plot.base import panels
from regkit.plot.influence import cooks_leverage, index, residual_leverage
from regkit.plot.lines import fit, observed_fitted, with_and_without

__all__ = [
    "cooks_leverage",
    "fit",
    "index",
    "observed_fitted",
    "panels",
    "residual_leverage",
    "style",
    "with_and_without",
]

# isort: off
from regkit.plot._names import inference as _inference
from regkit.plot._names.inference import *  # noqa: F403

__all__ += _inference.__all__
from regkit.plot._names import checking as _checking  # noqa: E402
from regkit.plot._names.checking import *  # noqa: E402, F403

__all__ += _checking.__all__
from regkit.plot._names import transforming as _transforming  # noqa: E402
from regkit.plot._names.transforming import *  # noqa: E402, F403

__all__ += _transforming.__all__
from regkit.plot._names import robust as _robust  # noqa: E402
from regkit.plot._names.robust import *  # noqa: E402, F403

__all__ += _robust.__all__
from regkit.plot._names import files as _files  # noqa: E402
from regkit.plot._names.files import *  # noqa: E402, F403

__all__ += _files.__all__
