"""Public names."""

from regkit.stats.robust.fit import robust

__all__ = ["robust"]
