"""Splitting the rows, and predicting those that are held out."""

from dataclasses import dataclass, replace
from numbers import Integral, Number, Real
from typing import Any, Self

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError, generator, require_affordable, require_whole
from regkit.formula.columns import column
from regkit.numerics.qr import spanning_rows
from regkit.stats.fit import Fit
from regkit.stats.least_squares import LeastSquares
from regkit.stats.robust import Robust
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
        rows = core.shuffles(n, repeats, generator(seed)).ravel()
        again = f", {repeats:,} times over" if repeats > 1 else ""
        name = f"{folds:,}-fold cross-validation{again}"
        return cls(rows, core.fold_bounds(n, folds, repeats), pd.RangeIndex(1, folds + 1), name)

    @classmethod
    def monte_carlo(cls, n: int, held: int, repeats: int, seed: int) -> Self:
        rows = core.shuffles(n, repeats, generator(seed))[:, :held].ravel()
        description = f"{wording.count(repeats, 'random split')} with {held:,} held out"
        return cls(rows, np.arange(repeats + 1) * held, pd.RangeIndex(1, 2), description)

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

    def of_groups(self, groups: Ints) -> Self:
        """Take these as splits of groups, and hold out all the rows of each."""
        sizes = np.bincount(groups)
        ends = np.append(0, (held := sizes[self.rows]).cumsum())
        places = np.arange(ends[-1]) + np.repeat(sizes.cumsum()[self.rows] - ends[1:], held)
        rows, name = groups.argsort(kind="stable")[places], f"{self.description}, by whole groups"
        return replace(self, rows=rows, bounds=ends[self.bounds], description=name)

    def part(self, start: int, stop: int) -> Self:
        bounds = self.bounds[start : stop + 1]
        return replace(self, rows=self.rows[bounds[0] : bounds[-1]], bounds=bounds - bounds[0])


def read_splits(
    sample: Sample, folds: Any, repeats: int, holdout: Any, seed: int, clusters: Ints | None
) -> Splits:
    """The splits that ``cross_validate``'s arguments ask for."""
    require_whole("repeats", repeats, 1)
    each = int(folds) if isinstance(folds, Integral) and holdout is None and int(folds) > 0 else 1
    require_affordable("repeats", repeats, fits=each, numbers=2 * len(sample.y))
    if holdout is None and not (folds is None or isinstance(folds, Number)):
        if repeats != 1:
            raise RegkitError(
                "These folds are not random, so every repeat would be the same. Leave repeats "
                "out, or give folds as a number."
            )
        if not (isinstance(folds, str) and folds == "loo"):
            return Splits.labelled(_read_labels(sample, folds))
    if clusters is None:
        return _deal(sample.labels, "row", folds, repeats, holdout, seed)
    groups = pd.RangeIndex(1, clusters.max() + 2)
    return _deal(groups, "group", folds, repeats, holdout, seed).of_groups(clusters)


def _deal(labels: pd.Index, noun: str, folds: Any, repeats: int, holdout: Any, seed: int) -> Splits:
    n = len(labels)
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
    if isinstance(folds, str):
        return Splits.leave_one_out(labels)
    require_whole("folds", folds, 2)
    if folds > n:
        raise RegkitError(
            f"{wording.count(n, noun)} cannot fill {folds:,} folds. Use fewer folds, or "
            f"folds='loo' for leave-one-out, which gives each {noun} a fold of its own."
        )
    return Splits.k_fold(n, int(folds), repeats, seed)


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


def needs_refitting(fit: Fit, splits: Splits) -> bool:
    """Least squares knows from its leverages what leaving out one row would do."""
    return not (isinstance(fit, LeastSquares) and len(splits.rows) == len(splits))


def affordable_splits(fit: Fit) -> int:
    """About how many times a fit can be remade while someone waits for a picture."""
    if (fit := fit.repeatable).seconds_a_refit:
        return int(np.clip(0.5 / fit.seconds_a_refit, 8, 500))
    work = fit.n * max(len(fit.estimates) / 10, 1) ** 2
    if not isinstance(fit, Robust):
        return max(int(4_000_000 / work), 20)
    return max(int(200_000 / work), 10) if fit.method.stacks else 20


def held_out_predictions(fit: Fit, splits: Splits) -> Floats:
    """A prediction for each of ``splits.rows``, or NaN where the other rows cannot make one."""
    sample = fit.sample
    if isinstance(fit, LeastSquares) and not needs_refitting(fit, splits):
        return sample.y[splits.rows] - fit.influence.deleted[splits.rows]
    counts = training_counts(fit.n, splits)
    estimates = fit.estimates_for(counts)
    predictions = estimates @ sample.x.T
    if (short := np.isnan(estimates[:, 0])).any():
        predictions[short] = _predict_what_can_be(fit, counts[short])
    return predictions.take(_cells(fit.n, splits))


def training_counts(n: int, splits: Splits) -> Floats:
    """A row a split: 0 for the rows that it holds out, and 1 for the others."""
    counts = np.ones((len(splits), n))
    counts.ravel()[_cells(n, splits)] = 0
    return counts


def _cells(n: int, splits: Splits) -> Ints:
    return splits.rows + np.repeat(n * np.arange(len(splits)), splits.sizes)


def _predict_what_can_be(fit: Fit, counts: Floats) -> Floats:
    """For splits whose training rows lack a level, or leave a coefficient open in another way.

    One held-out row is lent for each open coefficient. The fit passes through those rows, which
    so tell it nothing about the others. Rows whose prediction would rest on them get none.
    """
    qr, blind = fit.sample.qr, np.zeros(counts.shape, dtype=bool)
    for training, unseen in zip(counts, blind, strict=True):
        strengths, directions = np.linalg.eigh(qr.times_weights(qr.q.T * training) @ qr.q)
        if (open_ended := strengths < 1e-9).any():
            beyond = qr.q @ directions[:, open_ended]
            unseen[:] = np.linalg.norm(beyond, axis=1) > 1e-4 * np.abs(beyond).max()
            training[spanning_rows(beyond)] = 1
    return np.where(blind, np.nan, fit.estimates_for(counts) @ fit.sample.x.T)
