"""Ridge and the lasso: fits that are charged for the sizes of their coefficients."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from regkit import core, limits, wording
from regkit.arrays import Floats, Ints
from regkit.display import Part
from regkit.errors import RegkitError, generator, require_choice, require_number
from regkit.stats.least_squares import LeastSquares
from regkit.stats.procedure import Procedure, require_candidates
from regkit.stats.sample import Sample

_FOLDS, _STEPS = 10, 100


def shrink(
    fit: LeastSquares, *, method: str = "lasso", penalty: float | None = None, seed: int = 0
) -> "Shrunk":
    """Pull the coefficients toward zero, so as to predict better. R: ``glmnet``.

    With each predictor scaled to an SD of 1 (divisor n), it makes SSE/2n + penalty × Σ|b| least,
    or for ``"ridge"`` SSE/2n + penalty × Σb²/2. The result has ``coef`` in the data's units,
    ``penalty``, ``path`` and ``predict``. Formulas: ``rk.core.lasso`` and ``ridge``.

    Parameters
    ----------
    penalty : float, optional
        By default, the one with the least error in ten-fold cross-validation.

    Examples
    --------
    >>> shrunk = rk.shrink(rk.lm("fat ~ .", rk.load("bodyfat")), penalty=0.5)
    >>> shrunk.coef[shrunk.coef != 0].index.tolist()
    ['(Intercept)', 'age', 'height', 'abdomen', 'wrist']
    """
    require_candidates(fit, "shrink")
    require_choice("method", method, ["lasso", "ridge"])
    if penalty is not None:
        require_number("penalty", penalty)
        if penalty < 0:
            raise RegkitError(f"penalty must be 0 or more, not {penalty:g}.")
    elif fit.n < 4:
        raise RegkitError("shrink needs four rows or more to choose a penalty. Give penalty=.")
    else:
        fit.warn_if_assumed("The choice of a penalty", allowed=("HC", "cluster"))
    if method == "lasso" and len(fit.estimates) > limits.LASSO_COEFFICIENTS:
        raise RegkitError(
            f"shrink needs at most {limits.LASSO_COEFFICIENTS} coefficients for the lasso. Use "
            "method='ridge', or fewer terms."
        )
    generator(seed)  # refuses a bad seed at once
    return Shrunk(fit.sample, fit, method, penalty, seed)


@dataclass(frozen=True, eq=False, repr=False)
class Shrunk(Procedure):
    """The result of :func:`shrink`."""

    method: str
    given: float | None
    seed: int

    _offered = "coef dropped fitted formula n path penalty predict residuals without"

    @cached_property
    def penalty(self) -> float:
        chosen = self.scores.index[int(self.scores.argmin())] if self.given is None else self.given
        return float(chosen)

    @property
    def path(self) -> pd.DataFrame:
        """The coefficients at each of 100 penalties, from the largest to the smallest."""
        b = self.uncentred(self._solve(self._whole, penalties := self._grid(self._whole)))
        return pd.DataFrame(b, pd.Index(penalties, name="penalty"), self.sample.terms)

    @cached_property
    def scores(self) -> "pd.Series[float]":
        """The cross-validated RMSE at each of those penalties."""
        return pd.Series(*self._cross_validate(np.ones(self.n))[::-1])

    @cached_property
    def estimates(self) -> Floats:
        return self.uncentred(self._solve(self._whole, np.array([self.penalty])))[0]

    @property
    def spreads(self) -> Floats:
        """The SD of each column but the intercept."""
        return self.sample.qr.centred_norms[1:] / self.sample.qr.total_weight**0.5

    def choose(self, counts: Floats) -> Floats:
        penalty = self.given
        if penalty is None:
            penalties, errors = self._cross_validate(counts)
            penalty = penalties[errors.argmin()]
        return self._solve(self._moments(counts), np.array([penalty]))[0]

    def refit(self, sample: Sample) -> "Shrunk":
        return replace(self, sample=sample, full=self.full.refit(sample))

    @property
    def seconds_a_refit(self) -> float:
        p = len(self.full.estimates)
        path = p * (6e-5 + 1e-11 * p**3) if self.method == "lasso" else 2e-4 + 1e-9 * p**3
        return path * (1 if self.given is not None else _FOLDS + 1) + 2e-8 * self.sample.x.size

    def _moments(self, counts: Floats, rows: slice | Ints = slice(None)) -> Floats:
        """The sums of products of the intercept's column, the other columns, and y."""
        return self.recipe.T @ self.products(counts, rows) @ self.recipe

    @cached_property
    def _whole(self) -> Floats:
        return self._moments(np.ones(self.n))

    @cached_property
    def _folds(self) -> list[Ints]:
        """All the copies of a row share its fold, as do the rows of a cluster."""
        groups = np.arange(self.n) if self.clusters is None else self.clusters
        folds = generator(self.seed).permutation(groups.max() + 1)[groups] % _FOLDS
        return [np.flatnonzero(folds == k) for k in range(_FOLDS)]

    def _cross_validate(self, counts: Floats) -> tuple[Floats, Floats]:
        parts = [self._moments(counts, rows) for rows in self._folds if counts[rows].any()]
        whole = np.sum(parts, axis=0)
        penalties, squares = self._grid(whole), np.zeros(_STEPS)
        for held in parts if len(parts) > 1 else []:
            misses = np.column_stack([self._solve(whole - held, penalties), -np.ones(_STEPS)])
            squares += np.vecdot(misses @ held, misses)
        return penalties, core.rmse(squares.clip(0), whole[0, 0])

    def _standardized(self, moments: Floats) -> tuple[Floats, Floats, Floats]:
        """The means and SDs, and the covariances once each predictor has an SD of 1."""
        means = moments[0, 1:] / moments[0, 0]
        covariances = moments[1:, 1:] / moments[0, 0] - np.outer(means, means)
        sd = np.sqrt(covariances.diagonal().clip(0))
        sd[:-1][sd[:-1] <= 1e-6 * self.spreads] = np.inf  # a constant gets no slope
        sd[-1] = 1
        return means, sd[:-1], covariances / np.outer(sd, sd)

    def _grid(self, moments: Floats) -> Floats:
        largest = np.abs(self._standardized(moments)[2][-1, :-1]).max() or 1
        first, last = (1000, 1e-4) if self.method == "ridge" else (largest, largest / 1000)
        return np.geomspace(first, last, _STEPS)

    def _solve(self, moments: Floats, penalties: Floats) -> Floats:
        means, sd, scaled = self._standardized(moments)
        formula = core.ridge if self.method == "ridge" else core.lasso
        tiny = 1e-13 * np.eye(len(sd))  # in a resample, two columns may be the same
        b = formula(scaled[:-1, :-1] + tiny, scaled[-1, :-1], penalties) / sd
        return np.column_stack([means[-1] - b @ means[:-1], b])

    def _parts(self) -> list[Part]:
        how = "as given" if self.given is not None else "chosen by cross-validation"
        kept = np.count_nonzero(self.estimates[1:])
        both = {"estimate": self.estimates, "least squares": self.full.estimates}
        return [
            f"{self.method.capitalize()}: {self.formula}, on {wording.count(self.n, 'row')}",
            pd.DataFrame(both, self.sample.terms),
            f"The penalty is {wording.number(self.penalty, 3)}, {how}. Slopes that are not 0: "
            f"{kept} of {len(self.estimates) - 1}. They are pulled toward 0 on purpose, so they "
            "have no p-values.",
            *self.sample.notes,
        ]
