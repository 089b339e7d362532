"""Choosing among many predictors: by a search, or by a penalty (chapter 18)."""

from collections.abc import Callable, Iterable

import numpy as np

from regkit.arrays import Floats

Terms = frozenset[int]


def stepwise(
    start: Terms, neighbours: Callable[[Terms], Iterable[Terms]], score: Callable[[Terms], float]
) -> list[Terms]:
    """Move to the neighbouring model with the lowest score, until none is lower. Gives the path."""
    path = [start]
    while True:
        best = min(neighbours(path[-1]), key=score, default=path[-1])
        if score(best) >= score(path[-1]):
            return path
        path.append(best)


def ridge(correlations: Floats, covariances: Floats, penalties: Floats) -> Floats:
    """For each λ, the b that makes SSE/2n + λΣb²/2 least: (C + λI)⁻¹c.

    The predictors have an SD of 1. C holds their correlations, and c their covariances with y.
    """
    sizes, directions = np.linalg.eigh(correlations)
    return (covariances @ directions / (sizes + penalties[:, None])) @ directions.T


def lasso(correlations: Floats, covariances: Floats, penalties: Floats) -> Floats:
    """For each λ, the b that makes SSE/2n + λΣ|b| least. C and c are as for ``ridge``.

    At the answer, a predictor in the model has covariance ±λ with the residuals, and the others
    have less. So as λ falls, b moves in a straight line, until a predictor joins or leaves.
    """
    b, signs = np.zeros_like(covariances), np.zeros_like(covariances)
    corners, path = [np.abs(covariances).max()], [b]
    while corners[-1] > penalties.min() and len(corners) < 50 * len(b):
        penalty, pull, inside = corners[-1], covariances - correlations @ b, signs != 0
        direction = np.zeros_like(b)
        direction[inside] = np.linalg.solve(correlations[np.ix_(inside, inside)], signs[inside])
        # How far λ must fall for each predictor to join with sign -1, to leave, or to join with +1.
        gaps = np.array([penalty + pull, signs * b, penalty - pull])
        turn = correlations @ direction
        rates = np.array([~inside * (1 + turn), -signs * direction, ~inside * (1 - turn)])
        falls = np.where(rates > 1e-10, gaps.clip(0) / rates.clip(1e-10), np.inf)
        event, k = np.unravel_index(falls.argmin(), falls.shape)
        fall, signs[k] = min(falls.min(), penalty), event - 1
        b = b + fall * direction
        b[k] *= fall == penalty or event != 1  # one that leaves is exactly 0
        corners.append(penalty - fall)
        path.append(b)
    return np.transpose(
        [np.interp(-penalties, np.negative(corners), each) for each in np.transpose(path)]
    )
