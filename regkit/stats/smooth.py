"""A curve that follows a cloud of points without assuming its shape."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError
from regkit.stats.arguments import require_whole

_MOST_CELLS = 5000


def lowess(
    x: ArrayLike, y: ArrayLike, *, span: float = 2 / 3, passes: int = 3
) -> tuple[Floats, Floats]:
    """Cleveland's smoother: the x and y of a curve, to be joined by straight lines. R: ``lowess``.

    At each x it fits a weighted line to the nearest ``span`` of the points. Each further pass
    gives less weight to those that the curve missed. Incomplete pairs are left out. Beyond 5,000
    points, close neighbours share their distance weight, which moves the curve by a hair.

    Examples
    --------
    >>> x = np.arange(20.0)
    >>> along, curve = rk.lowess(x, np.where(x == 9, 99, 2 * x + x % 2))
    >>> float(curve[along == 9][0].round())
    18.0
    """
    x, y = _sorted_pairs(x, y)
    if not (isinstance(span, Real) and 0 < float(span) <= 1):
        raise RegkitError(f"span is a share of the points, above 0 and at most 1, not {span!r}.")
    require_whole("passes", passes, 0)
    anchors, cells = _anchors(x), _cells(x)
    along = x[anchors]
    u = (x - x[len(x) // 2]) / ((x[-1] - x[0]) or 1)
    centres = np.add.reduceat(x - x[0], cells) / np.diff(cells, append=len(x))
    distances = np.abs(centres - (along - x[0])[:, None])
    nearness = _taper(distances, _radii(x, along, span)[:, None], 3)

    trust = np.ones(len(x))
    for remaining in range(passes, -1, -1):
        tu = trust * u
        sums = [np.add.reduceat(term, cells) for term in (trust, tu, tu * u, trust * y, tu * y)]
        curve = _local_lines(sums @ nearness.T, u[anchors], y[anchors])
        if remaining:
            misses = np.abs(y - np.interp(x, along, curve))
            if (limit := 6 * np.median(misses)) <= 1e-7 * misses.mean():
                break
            trust = _taper(misses, limit, 2)
    return along, curve


def _sorted_pairs(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    try:
        across, up = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    except (TypeError, ValueError) as error:
        raise RegkitError(f"lowess needs numbers: {error}.") from None
    if across.ndim != 1 or across.shape != up.shape:
        raise RegkitError(f"lowess needs one y for each x, not {up.size:,} for {across.size:,}.")
    complete = np.isfinite(across) & np.isfinite(up)
    if not complete.any():
        raise RegkitError("lowess needs at least one pair in which both x and y are finite.")
    across, up = across[complete], up[complete]
    order = np.argsort(across)
    return across[order], up[order]


def _anchors(x: Floats) -> Ints:
    """The rows at which a line is fitted: steps of up to 1% of the range, or to the next x."""
    step, rows = 0.01 * (x[-1] - x[0]), [0]
    while (here := x[rows[-1]]) < x[-1]:
        beyond = int(x.searchsorted(here + step, "right"))
        rows.append(beyond - 1 if x[beyond - 1] > here else beyond)
    return np.array(rows)


def _cells(x: Floats) -> Ints:
    """Where each run of close neighbours starts. In a small sample, every row is its own run."""
    by_count = np.arange(0, len(x), -(-len(x) // _MOST_CELLS))
    if len(by_count) == len(x):
        return by_count
    return np.union1d(by_count, x.searchsorted(np.linspace(x[0], x[-1], _MOST_CELLS)))


def _radii(x: Floats, along: Floats, span: float) -> Floats:
    """How far each anchor must reach to take in its share of the points."""
    size = min(max(int(span * len(x) + 1e-7), 2), len(x))
    first = (x[: len(x) - size] + x[size:]).searchsorted(2 * along)
    return np.maximum(along - x[first], x[first + size - 1] - along)


def _taper(distances: Floats, reach: Floats | float, power: int) -> Floats:
    """(1 - dᵏ)ᵏ, for d as a share of the reach: 1 close by, and 0 at the reach and beyond."""
    share = np.minimum(distances, reach) / np.where(reach > 0, reach, 1)
    rest = 1 - share * share ** (power - 1)  # NumPy squares quickly, and cubes slowly
    weights = rest * rest ** (power - 1)
    weights[distances > 0.999 * reach] = 0
    weights[distances <= 0.001 * reach] = 1
    return weights


def _local_lines(sums: Floats, u: Floats, own_y: Floats) -> Floats:
    """Each anchor's height on its weighted line, from Σw, Σwu, Σwu², Σwy and Σwuy."""
    mean_u, mean_uu, mean_y, mean_uy = sums[1:] / np.where(sums[0] > 0, sums[0], 1)
    variance = mean_uu - mean_u**2
    slope = (mean_uy - mean_u * mean_y) / np.where(variance > 1e-6, variance, np.inf)
    return np.where(sums[0] > 0, mean_y + slope * (u - mean_u), own_y)
