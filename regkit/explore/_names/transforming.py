"""Public names."""

from regkit.explore.ladder import box_cox, transformations
from regkit.explore.steps import tangent

__all__ = ["box_cox", "tangent", "transformations"]
