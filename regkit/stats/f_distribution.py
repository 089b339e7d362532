"""The F distribution: what a ratio of two mean squares does when both measure only noise."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from regkit.arrays import Floats


def f_density(f: Floats, df1: int, df2: int) -> Floats:
    """The height of the density at positive values. R's ``df``."""
    share = df1 * f / (df1 * f + df2)  # this is R², and it follows a beta distribution
    return (
        share ** (df1 / 2) * (1 - share) ** (df2 / 2) / (f * scipy.special.beta(df1 / 2, df2 / 2))
    )


def f_tail_area(f: ArrayLike, df1: int, df2: int) -> Floats:
    """The chance of a larger value: the p-value."""
    return scipy.special.fdtrc(df1, df2, np.asarray(f, dtype=float))


def f_cutoff(significance: float, df1: int, df2: int) -> float:
    """The value that leaves this area in the upper tail, and none in the lower."""
    return float(scipy.special.fdtri(df1, df2, 1 - significance))
