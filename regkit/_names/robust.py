"""Public names."""

from regkit.stats.cross_validation import cross_validate
from regkit.stats.robust.fit import robust
from regkit.stats.spread import estimate_weights

__all__ = ["cross_validate", "estimate_weights", "robust"]
