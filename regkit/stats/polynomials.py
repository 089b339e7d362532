"""Polynomials of rising degree, each fitted to some rows and tested on the others."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.polynomial import Legendre

from regkit.arrays import Floats, Mask


@dataclass(frozen=True, eq=False)
class Ladder:
    """Entry k is for degree k + 1."""

    curves: list[Legendre]
    training_rmse: Floats
    test_rmse: Floats

    @classmethod
    def of(cls, x: Floats, y: Floats, training: Mask, highest: int) -> Self:
        # With full=True, NumPy does not warn when tied x values leave the top terms open.
        fit = Legendre.fit
        curves = [fit(x[training], y[training], k + 1, full=True)[0] for k in range(highest)]
        squares = np.array([y - curve(x) for curve in curves]) ** 2
        errors = (np.sqrt(squares[:, rows].mean(axis=1)) for rows in (training, ~training))
        return cls(curves, *errors)
