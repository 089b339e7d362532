"""The same model, fitted to each group of rows in turn."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError, warn
from regkit.stats.fit import Fit, require_fit
from regkit.stats.residuals import table_column
from regkit.stats.sample import Sample

AnyFit = TypeVar("AnyFit", bound=Fit)


def groups_of(sample: Sample, column: str) -> tuple[Ints, pd.Index]:
    """The group of each of the sample's rows, -1 where it is missing, and the groups in order."""
    return pd.factorize(table_column(sample, column), sort=True)


def by_group(fit: AnyFit, column: str) -> dict[object, AnyFit]:
    """The fit's model, refitted to each value of another column. Pass it to :func:`compare`.

    R: ``lapply(split(data, data$column), function(rows) update(fit, data = rows))``.

    Examples
    --------
    >>> pooled = rk.lm("bill_depth ~ bill_length", rk.load("penguins"))
    >>> rk.compare(rk.by_group(pooled, "species"))["bill_length"].round(2).to_dict()
    {'Adelie': 0.18, 'Chinstrap': 0.22, 'Gentoo': 0.2}
    """
    sample = require_fit(fit, "by_group").sample
    codes, names = groups_of(sample, column)
    if column in sample.values:
        raise RegkitError(
            f"{column!r} is in the model, and would never vary within a group. "
            "Fit the model without it first."
        )
    if names.empty:
        raise RegkitError(f"{column!r} is missing in every row of the fit. Choose another column.")
    if len(lacking := sample.labels[codes < 0]):
        warn(f"{column!r} is missing, so there is no group, for {wording.rows(lacking)}.")
    fits, positions = {}, np.flatnonzero(sample.used)
    for code, name in enumerate(names.tolist()):
        try:
            fits[name] = fit.refit(sample.keep(positions[codes == code]))
        except RegkitError as error:
            raise RegkitError(
                f"by_group needs a fit in each group, and there is none where {column} is "
                f"{name!r}. {error}"
            ) from None
    return fits


@dataclass(frozen=True, eq=False)
class Groups:
    """A straight line's x and y, split into each group's means and what varies within groups."""

    names: list[str]
    codes: Ints
    within: Floats  # a row for x and a row for y, as in `between`
    between: Floats
    centre: Floats

    @classmethod
    def of(cls, sample: Sample, column: str) -> "Groups":
        """Rows that have no group make one of their own."""
        codes, levels = groups_of(sample, column)
        names = [*map(str, levels), *["(missing)"] * bool((codes < 0).any())]
        codes, pair = codes % len(names), np.array([sample.x[:, 1], sample.y])
        centre = pair.mean(axis=1, keepdims=True)
        means = np.array([np.bincount(codes, row) for row in pair - centre]) / np.bincount(codes)
        return cls(names, codes, pair - centre - means[:, codes], means[:, codes], centre)

    def slid(self, share: float) -> Floats:
        """x and y, with each group moved this share of the way to the overall means."""
        return self.centre + self.within + (1 - share) * self.between

    def pooled_slope(self, share: float) -> float:
        x, y = self.slid(share) - self.centre
        return float(x @ y / (x @ x)) if x @ x > self._no_spread else np.nan

    @cached_property
    def slopes(self) -> Floats:
        """Each group's own slope, or NaN if its x never varies."""
        sxx, sxy = (np.bincount(self.codes, self.within[0] * row) for row in self.within)
        return sxy / np.where(sxx > self._no_spread, sxx, np.nan)

    @cached_property
    def _no_spread(self) -> float:
        return 1e-20 * float(((self.within[0] + self.between[0]) ** 2).sum())
