"""Every formula of the course, as a short function from arrays to numbers.

This is the code that runs. To read one in a notebook, add two question marks:
``rk.core.leverage??``. The files follow the chapters, so begin with ``least_squares.py``.

=======  ==================================================================
``x``    The design matrix X: a row a case, and a column a coefficient. Its
         first column is ones if the model has an intercept. Its ``QR``,
         made beforehand, may stand in for both ``x`` and ``w``
``y``    The response
``w``    The weights, if there are any
``b``    The coefficients, p of them
``e``    The residuals, n of them
``s``    The residuals' standard deviation
=======  ==================================================================

These functions trust their input. ``rk.lm`` and the others check it first.
"""

from regkit.core.conditions import *
from regkit.core.dependence import *
from regkit.core.groups import *
from regkit.core.inference import *
from regkit.core.influence import *
from regkit.core.least_squares import *
from regkit.core.losses import *
from regkit.core.prediction import *
from regkit.core.predictors import *
from regkit.core.resampling import *
from regkit.core.robust import *
from regkit.core.sandwich import *
from regkit.core.selection import *
from regkit.core.transformations import *
from regkit.numerics.smoothers import bandwidth as bandwidth
from regkit.numerics.smoothers import density as density
from regkit.numerics.smoothers import lowess_curve as lowess_curve


def __dir__() -> list[str]:
    ours = [name for name, it in globals().items() if __name__ in getattr(it, "__module__", "")]
    return [name for name in ours if name[0] != "_"] + ["bandwidth", "density", "lowess_curve"]
