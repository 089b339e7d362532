"""Public names."""

from regkit.stats.smooth import lowess

__all__ = ["lowess"]
