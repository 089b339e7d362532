"""Intervals for new cases, and for many statements at once (chapter 04)."""

import numpy as np

from regkit.arrays import Floats
from regkit.core.inference import f_quantile, t_multiplier


def prediction_error(std_error: Floats, s: float, w: Floats | float = 1) -> Floats:
    """The standard error for one new case, which has its own noise too: √(SE(ŷ)² + s²/w)."""
    return np.sqrt(std_error**2 + s**2 / w)


def bonferroni_multiplier(level: float, df: float, m: int) -> float:
    """For m intervals at once: t* at the level 1 - (1 - level)/m."""
    return t_multiplier(1 - (1 - level) / m, df)


def scheffe_multiplier(level: float, df: float, m: int) -> float:
    """√(m·F(level; m, df)). With m = p it is Working and Hotelling's, for the mean at every x."""
    return float(np.sqrt(m * f_quantile(level, m, df)))
