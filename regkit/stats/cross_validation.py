"""Cross-validation: judge models by how well they predict rows that they were not fitted to."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.arrays import Floats, Ints, Mask
from regkit.display import Part, Result, progress_bar
from regkit.errors import RegkitError, warn
from regkit.numerics.batched import blocks
from regkit.pointers import points_the_way
from regkit.stats.fit import Fit, require_fit, require_same_rows
from regkit.stats.original_scale import NoInverseError, Response
from regkit.stats.robust import Robust
from regkit.stats.splits import Splits, held_out_predictions, needs_refitting, read_splits


@points_the_way
def cross_validate(
    fits: Mapping[Any, Fit] | Fit,
    *,
    folds: Any = 5,
    repeats: int = 1,
    holdout: float | None = None,
    seed: int = 0,
) -> "CrossValidation":
    """Refit each model without some rows, and measure how far it misses them.

    All the models meet the same splits, and are scored by the unweighted root mean squared error
    on the response's original scale. R's counterpart is ``caret::train`` with a shared ``index``.
    If a fit has ``cluster=``, whole groups are held out. A fit from ``select`` or ``shrink`` makes
    its choice again inside each fold.
    Formulas: ``rk.core.shuffles``, ``fold_bounds`` and ``rmse``.

    Parameters
    ----------
    fits : dict of named fits, or one fit
        Any mix of methods and transformations, on the same rows. The first is the baseline.
    folds : int, "loo", a column's name, or a label for each row
        A number shuffles the rows into that many folds. ``"loo"`` leaves out one row at a time.
    repeats : int
        How many times to shuffle anew.
    holdout : float, optional
        In place of folds, make ``repeats`` random splits that each hold out this share.

    Examples
    --------
    >>> auto = rk.load("auto")
    >>> fits = {name: rk.lm(f"{name} ~ weight", auto) for name in ["mpg", "log(mpg)"]}
    >>> rk.cross_validate(fits, folds="loo").summary()["rmse"].round(2).to_dict()
    {'mpg': 4.34, 'log(mpg)': 4.21}
    """
    models = ModelSet.of(fits, "cross_validate")
    for fit in models.fits.values():
        fit.warn_if_assumed("Cross-validation", allowed=("HC", "cluster"))
    splits = read_splits(models.first.sample, folds, repeats, holdout, seed, models.clusters)
    training = models.first.n - int(splits.sizes.max())
    for name, fit in models.fits.items():
        fit.require_time(len(splits), "Use fewer folds or repeats.")
        if training < len(fit.estimates):
            raise RegkitError(
                f"A split leaves {wording.count(training, 'row')} to fit, but {name!r} has "
                f"{wording.count(len(fit.estimates), 'coefficient')}. Hold out fewer rows at a "
                "time, or use fewer terms."
            )
    result = models.run(splits)
    if not result.scored.any():
        raise RegkitError(
            "No held-out row could be predicted by every model: the remaining rows never fix the "
            "fit. Use other folds, or leave out a factor whose levels each lie within one fold."
        )
    for caveat in result.caveats:
        warn(caveat)
    return result


@dataclass(frozen=True, eq=False)
class ModelSet:
    """Fits to the same rows, and the scale on which their predictions can be compared."""

    fits: dict[Hashable, Fit]
    target: str
    observed: Floats
    inverses: list[Callable[[Floats], Floats]]

    @classmethod
    def of(cls, given: Any, caller: str) -> Self:
        fits = {given.formula: given} if isinstance(given, Fit) else given
        if not isinstance(fits, Mapping) or not fits:
            raise RegkitError(
                f"{caller} needs a dict of named fits: {{'line': rk.lm('y ~ x', data), ...}}."
            )
        fits = {name: require_fit(fit, caller).repeatable for name, fit in fits.items()}
        samples = [fit.sample for fit in fits.values()]
        require_same_rows(fits.items(), caller)
        try:
            responses = [Response.of(sample) for sample in samples]
        except NoInverseError:
            if not all(np.array_equal(samples[0].y, sample.y) for sample in samples):
                raise
            label = samples[0].design.response.label
            return cls(dict(fits), label, samples[0].y, [np.asarray] * len(fits))
        for name, response in zip(fits, responses, strict=True):
            if not np.array_equal(response.values, responses[0].values):
                raise RegkitError(
                    f"{caller} needs fits that predict the same thing, but the response of "
                    f"{name!r} ({response.name}) has other values than that of "
                    f"{next(iter(fits))!r} ({responses[0].name}). Write any transformation in the "
                    "formula, as in 'log(y) ~ x', so that it can be undone."
                )
        return cls(dict(fits), responses[0].name, responses[0].values, [r.back for r in responses])

    @property
    def first(self) -> Fit:
        return next(iter(self.fits.values()))

    @property
    def clusters(self) -> Ints | None:
        """The groups that must be held out whole, if any fit declares them."""
        given = [fit.clusters for fit in self.fits.values() if fit.clusters is not None]
        if not all(np.array_equal(given[0], other) for other in given):
            raise RegkitError("The fits must share their splits, so give them the same cluster=.")
        return given[0] if given else None

    def errors(self, splits: Splits) -> Floats:
        """Observed less predicted: a row a model, and a column for each of ``splits.rows``."""
        pairs = zip(self.fits.values(), self.inverses, strict=True)
        predicted = [back(held_out_predictions(fit, splits)) for fit, back in pairs]
        return self.observed[splits.rows] - np.array(predicted)

    def training_rmse(self) -> Floats:
        """How far each model misses the rows that it was fitted to."""
        pairs = zip(self.fits.values(), self.inverses, strict=True)
        fitted = np.array([back(fit.sample.y - fit.residual_values) for fit, back in pairs])
        return core.rmse(core.sum_of_squares(self.observed - fitted), self.first.n)

    def run(self, splits: Splits) -> "CrossValidation":
        n, size = self.first.n, len(splits)
        if any(needs_refitting(fit, splits) for fit in self.fits.values()):
            size = min(fit.refits_at_once for fit in self.fits.values())
        squares, scored, lost = [], [], np.zeros((len(self.fits), n), dtype=bool)
        for block in progress_bar(blocks(len(splits), 1, size), "Cross-validating"):
            part = splits.part(block.start, block.stop)
            errors = self.errors(part)
            missing = np.isnan(errors)
            unfair = missing.any(axis=0)  # what one model cannot predict, none is scored on
            if unfair.any():
                which, cells = missing.nonzero()
                lost[which, part.rows[cells]] = True
                errors[:, unfair] = 0
            with np.errstate(over="ignore"):
                squares.append(np.add.reduceat(errors**2, part.bounds[:-1], axis=1))
            scored.append(np.add.reduceat(~unfair, part.bounds[:-1]))
        return CrossValidation(self, splits, np.hstack(squares), np.hstack(scored), lost)


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(Result):
    """The result of :func:`cross_validate`. In its arrays a row is a model."""

    models: ModelSet
    splits: Splits
    squares: Floats  # each split's sum of squared errors
    scored: Ints  # how many rows each split was scored on
    lost: Mask  # the rows that a model could not always predict

    _offered = "scores summary"

    @property
    def scores(self) -> pd.DataFrame:
        """The RMSE: a row a split, and a column a model. NaN if a split had nothing to score."""
        return pd.DataFrame(self.rmse.T, self.splits.index, self._names)

    @property
    def rmse(self) -> Floats:
        return core.rmse(self.squares, np.where(self.scored, self.scored, np.nan))

    @property
    def pooled(self) -> Floats:
        """The RMSE over every prediction that a model made."""
        return core.rmse(self.squares.sum(axis=1), self.scored.sum() or np.nan)

    @property
    def by_repeat(self) -> Floats:
        """The same, within each repeat."""
        starts = np.arange(0, len(self.splits), len(self.splits.folds))
        scored = np.add.reduceat(self.scored, starts)
        squares = np.add.reduceat(self.squares, starts, axis=1)
        return core.rmse(squares, np.where(scored, scored, np.nan))

    @property
    def differences(self) -> Floats:
        """Each model's RMSE less the first model's, in the splits that were scored."""
        rmse = self.rmse[:, self.scored > 0]
        with np.errstate(invalid="ignore"):
            return rmse - rmse[0]

    def summary(self) -> pd.DataFrame:
        """A row a model.

        ``rmse`` pools the squared errors of all the splits. ``mean_score`` and ``sd_score``
        describe the splits' own RMSEs. The rest pair each model with the first, split by split:
        the mean ``difference`` (negative is better), its ``sd_difference``, and the share of
        splits that it ``wins``. Splits share rows, so these SDs do not yield standard errors.
        """
        rmse, differences = self.rmse[:, self.scored > 0], self.differences
        with np.errstate(invalid="ignore", divide="ignore"):
            mean, sd = _mean_and_sd(rmse)
            difference, sd_difference = _mean_and_sd(differences)
            wins = (differences < -1e-9 * rmse[0]).sum(axis=1) / np.float64(rmse.shape[1])
        wins[0] = np.nan
        own = {"rmse": self.pooled, "mean_score": mean, "sd_score": sd}
        paired = {"difference": difference, "sd_difference": sd_difference, "wins": wins}
        return pd.DataFrame(own | paired, self._names.view())

    @property
    def caveats(self) -> list[str]:
        names, caveats = np.array(list(map(repr, self.models.fits))), []
        if self.lost.any():
            rows = self.models.first.sample.labels[np.flatnonzero(self.lost.any(axis=0))]
            affected = np.count_nonzero(self.scored < self.splits.sizes)
            iterated = self.lost[[isinstance(f, Robust) for f in self.models.fits.values()]].any()
            caveats.append(
                f"In {affected:,} of {wording.count(len(self.splits), 'split')}, "
                f"{wording.listing(names[self.lost.any(axis=1)].tolist())} could not predict "
                f"{wording.rows(rows)}: the training rows lacked a rare level, or fixed no fit"
                f"{', or the method did not converge' if iterated else ''}. "
                "There, no model is scored on such a row."
            )
        if (endless := np.isinf(self.squares).any(axis=1)).any():
            caveats.append(
                f"{wording.listing(names[endless].tolist())} predicted a value that no "
                f"{self.models.target} could give, so the error on that scale is infinite."
            )
        return caveats

    @property
    def _names(self) -> pd.Index:
        return pd.Index(list(self.models.fits), name="model", tupleize_cols=False)

    def _parts(self) -> list[Part]:
        models, table = self.models, self.summary().rename_axis(index=None)
        parts: list[Part] = [
            f"{self.splits.description}: RMSE of {models.target}, on "
            f"{wording.count(models.first.n, 'row')}"
        ]
        if len(table) == 1:
            return [*parts, table.iloc[:, :3].dropna(axis=1), *self.caveats]
        table.iloc[0, 3:] = np.nan
        table["wins"] = table["wins"].map("{:.0%}".format, na_action="ignore")
        pairing = f"Each difference is from {next(iter(models.fits))!r}, on the same split."
        return [*parts, table.dropna(axis=1, how="all"), pairing, *self.caveats]


def _mean_and_sd(values: Floats) -> tuple[Floats, Floats]:
    """Of each row. Unlike NumPy's own, these are quietly NaN for too few values."""
    count = values.shape[1]
    mean = values.sum(axis=1) / count
    return mean, np.sqrt(((values - mean[:, None]) ** 2).sum(axis=1) / max(count - 1, 0))
