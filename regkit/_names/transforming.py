"""Public names."""

from regkit.stats.box_cox import box_cox
from regkit.stats.effects import contrast, slopes

__all__ = ["box_cox", "contrast", "slopes"]
