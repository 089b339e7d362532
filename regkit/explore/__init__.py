"""Pictures that move. Each runs with no argument; those that work on data also take a fit."""

from regkit.explore.capstone.guide import analysis as analysis  # not an Explorer
from regkit.explore.influence import leave_out, outlier_drag

__all__ = [
    "leave_out",
    "outlier_drag",
]

# isort: off
from regkit.explore._names import inference as _inference
from regkit.explore._names.inference import *  # noqa: F403

__all__ += _inference.__all__
from regkit.explore._names import checking as _checking  # noqa: E402
from regkit.explore._names.checking import *  # noqa: E402, F403

__all__ += _checking.__all__
from regkit.explore._names import transforming as _transforming  # noqa: E402
from regkit.explore._names.transforming import *  # noqa: E402, F403

__all__ += _transforming.__all__
from regkit.explore._names import robust as _robust  # noqa: E402
from regkit.explore._names.robust import *  # noqa: E402, F403

__all__ += _robust.__all__
from regkit.explore._names import files as _files  # noqa: E402
from regkit.explore._names.files import *  # noqa: E402, F403

__all__ += _files.__all__
