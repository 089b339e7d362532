"""Lines that can be fitted by hand, from the left, middle and right thirds of the data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from regkit.arrays import Floats, Mask
from regkit.errors import RegkitError

Centre = Callable[[Floats], Any]


@dataclass(frozen=True, eq=False)
class Groups:
    left: Mask
    middle: Mask
    right: Mask

    @classmethod
    def of(cls, x: Floats, outer: int) -> Self:
        """The ``outer`` smallest and largest x, each with any rows that tie with them."""
        ordered = np.sort(x)
        left, right = x <= ordered[outer - 1], x >= ordered[-outer]
        if (tied := left & right).any():
            raise RegkitError(
                f"A three-group line needs outer groups with different x, but {tied.sum():,} of "
                f"the {len(x):,} rows are tied at x = {x[tied][0]:g}, which is the median of both. "
                "Try method='mm' or 'lad'."
            )
        return cls(left, ~left & ~right, right)

    def slope(self, x: Floats, y: Floats, centre: Centre) -> float:
        """From the left group's centre to the right group's."""
        rise = centre(y[self.right]) - centre(y[self.left])
        return float(rise / (centre(x[self.right]) - centre(x[self.left])))

    def centres(self, values: Floats, centre: Centre) -> Floats:
        """One for each group, from the left. Ties may have left the middle one empty."""
        groups = (self.left, self.middle, self.right)
        return np.array([centre(values[rows]) for rows in groups if rows.any()])


@dataclass(frozen=True, eq=False)
class GroupLine:
    """A line, with the groups and their summary points."""

    groups: Groups
    points: Floats  # the x of each, then the y of each
    intercept: float
    slope: float


def tukey_line(x: Floats, y: Floats, passes: int = 1) -> GroupLine:
    """Each pass adds the slope that is left in the residuals. The median residual is then zero."""
    groups, slope = Groups.of(x, -(-len(x) // 3)), 0.0
    for _ in range(passes):
        slope += groups.slope(x, y - slope * x, np.median)
    points = np.array([groups.centres(values, np.median) for values in (x, y)])
    return GroupLine(groups, points, float(np.median(y - slope * x)), slope)


def three_point_line(x: Floats, y: Floats, centre: Centre) -> GroupLine:
    """Through the outer groups' points, then a third of the way toward the middle group's."""
    groups = Groups.of(x, len(x) // 3)
    points = np.array([groups.centres(values, centre) for values in (x, y)])
    slope = groups.slope(x, y, centre)
    return GroupLine(groups, points, float(np.mean(points[1] - slope * points[0])), slope)
