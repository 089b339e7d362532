"""Comparing every pair of groups at once (chapter 16)."""

import numpy as np
import scipy

from regkit.arrays import Floats
from regkit.numerics.studentized_range import range_tail


def tukey_p_value(t: Floats, groups: int, df: float) -> Floats:
    """The chance that the largest t among all pairs of k equal groups is beyond ±t."""
    return range_tail(np.abs(t) * np.sqrt(2), groups, df)


def tukey_multiplier(level: float, groups: int, df: float) -> float:
    """What stands for t* in b ± t*·SE, so that the intervals of all the pairs hold at once."""

    def excess(t: float) -> float:
        return tukey_p_value(np.array([t]), groups, df)[0] - (1 - level)

    return scipy.optimize.brentq(excess, 0, 1e7, xtol=1e-12)
