"""Public names."""

from regkit.plot.robust import fits, losses, weights
from regkit.plot.validation import differences, scores

__all__ = ["differences", "fits", "losses", "scores", "weights"]
