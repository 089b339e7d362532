"""Public names."""

from regkit.explore.fitting import line_by_hand, signal_and_noise
from regkit.explore.prediction import bands
from regkit.explore.sampling import bootstrap, coverage, many_samples
from regkit.explore.variation import f_tail, sums_of_squares

__all__ = [
    "bands",
    "bootstrap",
    "coverage",
    "f_tail",
    "line_by_hand",
    "many_samples",
    "signal_and_noise",
    "sums_of_squares",
]
