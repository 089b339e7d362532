"""Ways to divide the rows into those that are fitted and those that are held out."""

from dataclasses import dataclass, replace
from numbers import Number, Real
from typing import Any, Self

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.arrays import Ints
from regkit.errors import RegkitError, generator, require_whole
from regkit.formula.columns import column
from regkit.stats.sample import Sample


@dataclass(frozen=True, eq=False)
class Splits:
    """A run of splits. Split j holds out ``rows[bounds[j]:bounds[j + 1]]``."""

    rows: Ints
    bounds: Ints
    folds: pd.Index  # the names of one repeat's splits
    description: str

    @classmethod
    def k_fold(cls, n: int, folds: int, repeats: int, seed: int) -> Self:
        """Shuffle the rows and deal them into folds, whose sizes differ by one at most."""
        bounds = core.fold_bounds(n, folds, repeats)
        description = f"{folds:,}-fold cross-validation" + f", {repeats:,} times over" * (
            repeats > 1
        )
        return cls(
            core.shuffles(n, repeats, generator(seed)).ravel(),
            bounds,
            pd.RangeIndex(1, folds + 1),
            description,
        )

    @classmethod
    def monte_carlo(cls, n: int, held: int, repeats: int, seed: int) -> Self:
        rows, bounds = (
            core.shuffles(n, repeats, generator(seed))[:, :held].ravel(),
            np.arange(repeats + 1) * held,
        )
        description = f"{wording.count(repeats, 'random split')} with {held:,} held out"
        return cls(rows, bounds, pd.RangeIndex(1, 2), description)

    @classmethod
    def leave_one_out(cls, labels: pd.Index) -> Self:
        n = len(labels)
        names = labels.to_flat_index() if labels.is_unique else pd.RangeIndex(1, n + 1)
        return cls(np.arange(n), np.arange(n + 1), names, "Leave-one-out cross-validation")

    @classmethod
    def labelled(cls, labels: "pd.Series[Any]") -> Self:
        codes, names = pd.factorize(labels, sort=True)
        bounds = np.append(0, np.bincount(codes).cumsum())
        description = f"Cross-validation on {len(names):,} given folds"
        return cls(codes.argsort(kind="stable"), bounds, pd.Index(names), description)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def sizes(self) -> Ints:
        return np.diff(self.bounds)

    @property
    def index(self) -> pd.MultiIndex:
        """Each split's repeat and fold."""
        repeat, fold = np.divmod(np.arange(len(self)), len(self.folds))
        levels: Any = [pd.RangeIndex(1, repeat[-1] + 2), self.folds]
        codes: Any = [repeat, fold]
        return pd.MultiIndex(levels, codes, names=["repeat", "fold"], verify_integrity=False)

    def part(self, start: int, stop: int) -> Self:
        bounds = self.bounds[start : stop + 1]
        return replace(self, rows=self.rows[bounds[0] : bounds[-1]], bounds=bounds - bounds[0])


def read_splits(sample: Sample, folds: Any, repeats: int, holdout: Any, seed: int) -> Splits:
    """The splits that ``cross_validate``'s arguments ask for."""
    n = len(sample.y)
    require_whole("repeats", repeats, 1)
    if holdout is not None:
        if not (isinstance(folds, int) and folds == 5):
            raise RegkitError(
                "holdout makes random splits in place of folds. Give only one of them."
            )
        if not (isinstance(holdout, Real) and 0 < float(holdout) < 1):
            raise RegkitError(
                f"holdout is the share of the rows to hold out, such as 0.2, not {holdout!r}."
            )
        return Splits.monte_carlo(n, max(int(np.ceil(float(holdout) * n - 1e-9)), 1), repeats, seed)
    if folds is None or isinstance(folds, Number):
        return Splits.k_fold(n, _read_count(folds, n), repeats, seed)
    if repeats != 1:
        raise RegkitError(
            "These folds are not random, so every repeat would be the same. Leave repeats out, "
            "or give folds as a number."
        )
    if isinstance(folds, str) and folds == "loo":
        return Splits.leave_one_out(sample.labels)
    return Splits.labelled(_read_labels(sample, folds))


def _read_count(folds: Any, n: int) -> int:
    require_whole("folds", folds, 2)
    if folds > n:
        raise RegkitError(
            f"{wording.count(n, 'row')} cannot fill {folds:,} folds. Use fewer folds, or "
            "folds='loo' for leave-one-out, which gives each row a fold of its own."
        )
    return int(folds)


def _read_labels(sample: Sample, folds: Any) -> "pd.Series[Any]":
    """A fold label for each of the sample's rows."""
    table, n = sample.table, len(sample.y)
    if isinstance(folds, str) and folds in table.columns:
        folds = column(table, folds)
    if not pd.api.types.is_list_like(folds, allow_sets=False) or np.ndim(folds) != 1:
        raise RegkitError(
            "folds must be a number, 'loo', a column's name, or a list with a label for each "
            f"row, not {wording.shorten(repr(folds), 40)}."
        )
    by_label = isinstance(folds, pd.Series) and not folds.index.equals(table.index)
    labels = pd.Series(folds)
    if by_label and not labels.index.equals(sample.labels):
        if not labels.index.is_unique:
            raise RegkitError(
                "The folds' row labels repeat. Make them a column, and pass its name."
            )
        labels = labels.reindex(sample.labels)
    elif len(labels) == len(table):
        labels = labels[sample.used]
    elif len(labels) != n:
        raise RegkitError(
            f"There are {wording.count(len(labels), 'fold label')} for {wording.count(n, 'row')}. "
            "Give one for each row."
        )
    if (missing := labels.isna().to_numpy()).any():
        raise RegkitError(
            f"There is no fold label for {wording.rows(sample.labels[missing])}. Give each row one."
        )
    if labels.nunique() < 2:
        raise RegkitError("Every row has the same fold label. There must be at least two folds.")
    return labels
