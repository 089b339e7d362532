"""Choosing a transformation g of the response, and coming back from it (chapters 08 and 09)."""

from collections.abc import Callable

import numpy as np
import scipy

from regkit.arrays import Floats


def box_cox(log_y: Floats, power: Floats | float) -> Floats:
    """(y^λ - 1)/λ, from log y. As λ nears 0 it becomes log y itself."""
    power = power + 1e-100  # in place of 0, this gives that limit to the last digit
    near_one = np.abs(power).min() * np.ptp(log_y) < 0.1  # then y^λ - 1 needs the slower expm1
    return (np.expm1(power * log_y) if near_one else np.exp(power * log_y) - 1) * (1 / power)


def likelihood_cut(top: float, level: float) -> float:
    """The least log-likelihood inside the interval for λ: the top, less half of χ²₁'s quantile."""
    return top - float(scipy.special.chdtri(1, 1 - level)) / 2


def aic_correction(slopes_of_g: Floats) -> float:
    """What takes an AIC from the scale of g(y) back to that of y: -2Σlog|g′(y)|."""
    return -2 * float(np.log(np.abs(slopes_of_g)).sum())


def smearing(fitted: float, e: Floats, inverse: Callable[[Floats], Floats]) -> float:
    """Duan's estimate of the mean of y: the average of g⁻¹(ŷ + e) over all the residuals."""
    return float(inverse(fitted + e).mean())


def original_slope(model_slope: Floats, slope_of_g: Floats) -> Floats:
    """The slope on the scale of y, by the chain rule: dy/dx = (dg/dx)/g′(y)."""
    return model_slope / slope_of_g
