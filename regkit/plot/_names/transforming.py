"""Public names."""

from regkit.plot.effects import contrast, slopes
from regkit.plot.transformations import bends, box_cox, transformation_grid

__all__ = ["bends", "box_cox", "contrast", "slopes", "transformation_grid"]
