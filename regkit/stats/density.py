"""A histogram made smooth."""

import numpy as np

from regkit.arrays import Floats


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
