"""A fit that looks at the data to choose its own model, and must do so again in each resample."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError
from regkit.numerics.batched import row_blocks
from regkit.stats.fit import Fit
from regkit.stats.least_squares import LeastSquares
from regkit.stats.predictors import require_slopes
from regkit.stats.summary import Summary


@dataclass(frozen=True, eq=False, repr=False)
class Procedure(Fit):
    """It has a coefficient for each of the full model's, which is 0 if the term is not used."""

    full: LeastSquares

    @abstractmethod
    def choose(self, counts: Floats) -> Floats:
        """The coefficients of the centred design, when each row is used so many times."""

    def estimates_for(self, counts: Floats) -> Floats:
        return np.array([self.uncentred(self.choose(each)) for each in counts])

    def uncentred(self, b: Floats) -> Floats:
        b = b.copy()
        b.T[0] += self.full.y_mean - b @ self.sample.qr.centre
        return b

    def products(self, counts: Floats, rows: slice | Ints = slice(None)) -> Floats:
        """Σw·tt′ over some rows, for t = (q, e). In these coordinates it loses no digits."""
        qr, p = self.sample.qr, len(self.full.estimates)
        weights, total = qr.times_weights(counts), np.zeros((p + 1, p + 1))
        positions = np.arange(self.n)[rows]
        for some in (positions[block] for block in row_blocks(len(positions), p)):
            t = np.column_stack([qr.q[some], self.full.residual_values[some] / self.unit])
            total += t.T * weights[some] @ t
        return total

    @cached_property
    def unit(self) -> float:
        """The length of the residuals, which makes them like a column of Q."""
        return self.full.sse**0.5

    @cached_property
    def recipe(self) -> Floats:
        """The centred X and y, as combinations of the columns of t."""
        r = np.linalg.inv(self.sample.qr.r_inverse)
        return np.block([[r, self.full.coordinates[:, None]], [0 * r[:1], self.unit]])

    @cached_property
    def estimates(self) -> Floats:
        return self.estimates_for(np.ones((1, self.n)))[0]

    @cached_property
    def residual_values(self) -> Floats:
        return self.sample.y - self.mean_at(self.sample.x)

    @property
    def sigma(self) -> float:
        return np.nan

    @property
    def caveat(self) -> str:
        return (
            "A model that was chosen from the data has no p-values or intervals by formula. To "
            "judge its predictions, use rk.cross_validate."
        )

    @property
    def refits_at_once(self) -> int:
        return min(super().refits_at_once, 20)

    @property
    def clusters(self) -> Ints | None:
        return self.full.clusters

    @property
    def q_covariance(self) -> Floats:
        return np.full([len(self.estimates)] * 2, np.nan)

    def summary(self) -> Summary:
        """Such coefficients are for predicting, and are not read one by one."""
        return Summary(self._parts())

    def mean_at(self, x: Floats) -> Floats:
        return x @ self.estimates

    def standard_error_at(self, x: Floats) -> Floats:
        return np.full(x.shape[:-1], np.nan)

    def warn_if_assumed(self, what: str, allowed: tuple[str, ...] = ()) -> None:
        self.full.warn_if_assumed(what, allowed)


def require_candidates(fit: LeastSquares, caller: str) -> None:
    """Stop unless this is a plain fit with terms to choose from."""
    if require_slopes(fit, caller).repeatable is not fit:
        raise RegkitError(
            f"{caller} needs the fit with all the candidates, not one that was chosen."
        )
    if fit.caveat or not fit.sample.intercept:
        reason = fit.caveat or "Remove the 0 or -1 from the formula."
        raise RegkitError(f"{caller} needs a fit with an intercept and some noise. {reason}")
