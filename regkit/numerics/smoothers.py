"""Curves that follow points, or a histogram, without assuming their shape."""

import numpy as np

from regkit.arrays import Floats, Ints
from regkit.numerics.batched import blocks

_MOST_CELLS = 5000


def lowess_curve(x: Floats, y: Floats, span: float, passes: int) -> tuple[Floats, Floats]:
    """Cleveland's smoother, for finite pairs that are sorted by x."""
    anchors, cells = _anchors(x), _cells(x)
    along = x[anchors]
    u = (x - x[len(x) // 2]) / ((x[-1] - x[0]) or 1)
    centres = np.add.reduceat(x - x[0], cells) / np.diff(cells, append=len(x))
    radii, nearness = _radii(x, along, span)[:, None], np.empty((len(along), len(cells)))
    for some in blocks(*nearness.shape):
        nearness[some] = _taper(np.abs(centres - (along[some, None] - x[0])), radii[some], 3)

    trust: Floats = np.ones(len(x))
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


def bandwidth(values: Floats) -> float:
    """1.06·min(SD, IQR/1.34)·n^(-1/5), or from the SD alone if the quartiles tie. R: ``bw.nrd``."""
    sd, iqr = values.std(ddof=1), np.ptp(np.quantile(values, [0.25, 0.75]))
    return float(1.06 * min(sd, iqr / 1.34 or sd) * len(values) ** -0.2)


def density(values: Floats, along: Floats, width: float) -> Floats:
    """The mean of normal curves of this width, one on each value, at evenly spaced points."""
    step = along[1] - along[0]
    width = max(width, step)
    spare = int(4 * width / step) + 1  # values just outside the range count too
    ends = along[0] - (spare + 0.5) * step, along[-1] + (spare + 0.5) * step
    counts = np.histogram(values, len(along) + 2 * spare, ends)[0]
    bump = np.exp(-((np.arange(-spare, spare + 1) * step / width) ** 2) / 2)
    return np.convolve(counts, bump / bump.sum(), "valid") / (len(values) * step)
