"""What every fitted model offers, however it was fitted."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from regkit import core, limits, wording
from regkit.arrays import Floats, Ints
from regkit.display import Result
from regkit.errors import RegkitError, require_choice, require_level, warn
from regkit.formula.columns import as_table
from regkit.formula.expressions import evaluate
from regkit.formula.tree import unquoted
from regkit.numerics.batched import MEMORY
from regkit.pointers import no_such_name, points_the_way
from regkit.stats import prediction
from regkit.stats.original_scale import Response
from regkit.stats.sample import Sample
from regkit.stats.summary import Summary, readings
from regkit.stats.weights import Weights

_T_TABLE = pd.Index(["estimate", "std_error", "statistic", "p_value", "lower", "upper"])


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Result):
    """A linear model and its estimates. A method of fitting fills in the abstract members."""

    sample: Sample

    _offered = "coef df_resid dropped fitted formula glance n predict residuals sigma summary "
    _offered += "tidy vcov without"

    if not TYPE_CHECKING:  # or every misspelt name would pass the type check

        def __getattr__(self, name):
            raise no_such_name("A fit", name, self._offered.split())

    @property
    @abstractmethod
    def estimates(self) -> Floats:
        """The coefficients, as an array."""

    @property
    @abstractmethod
    def residual_values(self) -> Floats:
        """y - ŷ in the sample's rows, as an array."""

    @property
    @abstractmethod
    def sigma(self) -> float:
        """The estimated standard deviation of the errors."""

    @property
    @abstractmethod
    def caveat(self) -> str | None:
        """Why this fit has no tests, if it has none."""

    @abstractmethod
    def mean_at(self, x: Floats) -> Floats:
        """The fitted mean for each row of a design matrix."""

    @abstractmethod
    def standard_error_at(self, x: Floats) -> Floats:
        """The standard error of x′b for each row of a design matrix."""

    @property
    @abstractmethod
    def q_covariance(self) -> Floats:
        """The covariance of the coefficients of Q, the design made orthonormal."""

    @abstractmethod
    def refit(self, sample: Sample) -> Self:
        """The same method on another sample."""

    @abstractmethod
    def estimates_for(self, counts: Floats) -> Floats:
        """The coefficients for each row of ``counts``, which says how often each case is used.

        0s and 1s make a fold, and whole numbers a resample. NaN where the cases fix no fit,
        or the method does not converge on them.
        """

    @property
    def refits_at_once(self) -> int:
        """How many rows of counts are worth passing to :meth:`estimates_for` in one step."""
        return max(min(4 * MEMORY // self.n, 500), 1)

    @property
    def repeatable(self) -> "Fit":
        """What to refit in a resample: if the data chose this model, the whole search."""
        return self

    @property
    def seconds_a_refit(self) -> float:
        """Roughly, for a fit whose search can be slow."""
        return 0

    def require_time(self, refits: int, remedy: str) -> None:
        if refits * self.seconds_a_refit > limits.SECONDS:
            raise RegkitError(
                f"Making the choice again {refits:,} times would take minutes. {remedy} Up to "
                f"{max(int(limits.SECONDS / self.seconds_a_refit), 1):,} will do."
            )

    @property
    def formula(self) -> str:
        return self.sample.design.formula.text

    @property
    def n(self) -> int:
        """The number of rows that took part."""
        return len(self.sample.y)

    @property
    def df_resid(self) -> int:
        """n - p, where p counts the intercept."""
        return self.n - len(self.estimates)

    @property
    def df_tests(self) -> int:
        """The degrees of freedom of t and F: n - p, or one fewer than the clusters."""
        return self.df_resid if self.clusters is None else int(self.clusters.max())

    @property
    def clusters(self) -> Ints | None:
        """Each row's group, numbered from 0, if the rows were declared to come in groups."""
        return None

    def warn_if_assumed(self, what: str, allowed: tuple[str, ...] = ()) -> None:
        """Say that something cannot follow the fit's choice of standard errors."""

    @property
    def vcov(self) -> pd.DataFrame:
        """The estimates' covariance. The standard errors are the roots of its diagonal."""
        self.warn_of_caveat()
        names, rows = self.sample.design.names, self.sample.qr.to_q(np.eye(len(self.estimates)))
        return pd.DataFrame(rows @ self.q_covariance @ rows.T, names.view(), names.view())

    def summary(self) -> Summary:
        """The whole fit, with each coefficient read in a sentence. R: ``summary(fit)``.

        Examples
        --------
        >>> print(rk.lm("log(mpg) ~ log(weight)", rk.load("auto")).summary())  # doctest: +ELLIPSIS
        Least squares: ...where weight is twice as large, the median of mpg is 51.95% lower...
        """
        sizes = map(wording.number, np.quantile(self.residual_values, np.arange(5) / 4))
        spread = "The residuals run from {0} to {4}, with quartiles {1} and {3} and median {2}."
        table = self._coefficient_table()[["estimate", "lower", "upper"]].to_numpy()
        return Summary([*self._parts(), spread.format(*sizes), *readings(self.sample, table)])

    @property
    def dropped(self) -> pd.Index:
        """The labels of the rows left out for a missing value."""
        return self.sample.table.index[~self.sample.complete]

    @property
    def coef(self) -> "pd.Series[float]":
        return pd.Series(self.estimates, self.sample.design.names.view(), name="estimate")

    @property
    def fitted(self) -> "pd.Series[float]":
        return pd.Series(self._complete_rows()[0], self._complete_labels(), name="fitted")

    @property
    def residuals(self) -> "pd.Series[float]":
        return pd.Series(self._complete_rows()[1], self._complete_labels(), name="residual")

    @points_the_way
    def tidy(self, level: float = 0.95) -> pd.DataFrame:
        """A row a term: its estimate, standard error, t test against zero, and interval.

        Formulas: ``rk.core.standard_error``, ``t_statistic``, ``t_p_value`` and
        ``confidence_interval``. R's counterpart is ``broom::tidy(fit, conf.int = TRUE)``.

        Examples
        --------
        >>> fit = rk.lm("mass ~ flipper", rk.load("penguins"))
        >>> fit.tidy(level=0.99).loc["flipper", ["lower", "upper"]].round(2).tolist()
        [45.75, 53.62]
        """
        self.warn_of_caveat()
        return self._coefficient_table(level)

    @points_the_way
    def predict(
        self,
        new: Any = None,
        *,
        interval: str | None = None,
        level: float = 0.95,
        simultaneous: str | None = None,
        scale: str = "model",
        smearing: bool = False,
        weights: Weights = None,
        std_error: bool = False,
    ) -> pd.DataFrame:
        """The fitted mean for each new row, with an interval on request. As R's ``predict``.

        Formulas: ``rk.core.standard_error``, ``prediction_error`` and ``smearing``.

        Parameters
        ----------
        new : DataFrame or dict, optional
            The predictors' values; by default the fitted rows. An incomplete row gives NaN.
        interval : {"confidence", "prediction"}, optional
            For the mean at these values, or for one new case.
        simultaneous : {"working-hotelling", "bonferroni", "scheffe"}, optional
            Widens the intervals so that all of them hold at once. Working-Hotelling covers the
            mean at every x; the others cover just the rows of ``new``.
        scale : {"model", "original"}
            "original" undoes the response's transformation. ``fit`` and its confidence interval
            are then for the median, if the errors are symmetric, and not for the mean.
        smearing : bool
            On the original scale, adds the column ``mean``: Duan's estimate, the average of
            g⁻¹(ŷ + e) over the residuals.
        weights : column name, Series, array or number, optional
            The new cases' weights, which a weighted fit's prediction interval needs.
        std_error : bool
            Adds the standard error of ``fit``, on the same scale.

        Examples
        --------
        >>> fit = rk.lm("mass ~ flipper", rk.load("penguins"))
        >>> fit.predict({"flipper": 200}, interval="prediction").round()
              fit   lower   upper
        0  4156.0  3380.0  4933.0
        >>> fit = rk.lm("log(mpg) ~ weight", rk.load("auto"))
        >>> fit.predict({"weight": 3000}, scale="original", smearing=True).round(1)
        mpg (fit is the median)   fit  mean
        0                        22.0  22.3
        """
        require_choice("interval", interval, [None, "confidence", "prediction"])
        prediction.require_simultaneous(simultaneous, interval)
        require_level(level)
        sample = self.sample
        response = Response.on(sample, scale)
        prediction.require_smearing(smearing, scale, sample)
        table = sample.table[sample.complete] if new is None else as_table(new, "new")
        if new is None and weights is None and sample.table_weights is not None:
            weights = sample.table_weights[sample.complete]
        values = prediction.read_new(sample.design, table, sample.predictors)
        x = prediction.design_matrix(sample.design, values, table.index)
        if new is not None:
            prediction.warn_of_extrapolation(sample, values, table.index)

        columns = {"fit": (mean := self.mean_at(x))}
        if interval is not None:
            self.warn_of_caveat()
            w = None
            if interval == "prediction":
                w = prediction.new_weights(sample, table, weights)
                self.warn_if_assumed("A prediction interval")
            margin = self.half_width(x, interval, level, w, simultaneous)
            columns |= {"lower": mean - margin, "upper": mean + margin}
        if response.steps:
            columns = prediction.on_original_scale(columns, response, sample.response, table.index)
        if std_error:
            with np.errstate(all="ignore"):
                rate = np.abs(response.rate(columns["fit"]))
                columns["std_error"] = core.original_slope(self.standard_error_at(x), rate)
        if smearing:
            columns["mean"] = prediction.smeared_mean(response, mean, self.residual_values)
        result = pd.DataFrame(columns, table.index.view())
        if unquoted(sample.response) not in sample.kinds:  # a transformed scale is labelled
            both = smearing and not response.linear
            result.columns.name = (
                f"{response.name} (fit is the median)" if both else response.centre
            )
        return result

    def half_width(
        self,
        x: Floats,
        interval: str,
        level: float,
        weights: Floats | None = None,
        simultaneous: str | None = None,
    ) -> Floats:
        """A multiplier times a standard error, for each row of a design matrix."""
        error, p = self.standard_error_at(x), len(self.estimates)
        statements = max(int(np.count_nonzero(~np.isnan(error))), 1)
        if interval == "prediction":
            with np.errstate(divide="ignore", invalid="ignore"):
                error = core.prediction_error(error, self.sigma, 1 if weights is None else weights)
        if simultaneous is None:
            return core.t_multiplier(level, self.df_tests) * error
        if simultaneous == "bonferroni":
            return core.bonferroni_multiplier(level, self.df_tests, statements) * error
        if interval == "confidence":  # means, however many, span no more than p dimensions
            statements = p if simultaneous == "working-hotelling" else min(statements, p)
        return core.scheffe_multiplier(level, self.df_tests, statements) * error

    def without(self, labels: Hashable | Iterable[Hashable]) -> Self:
        """The same model, refitted without the rows that have these labels.

        Examples
        --------
        >>> fit = rk.lm("murder ~ single_parent", rk.load("statecrime"))
        >>> fit.n, fit.without(["District of Columbia"]).n
        (51, 50)
        """
        return self.refit(self.sample.keep(~self.sample.find(labels)))

    @property
    def std_errors(self) -> Floats:
        return self.standard_error_at(np.eye(len(self.estimates)))

    def t_table(
        self, estimates: Floats, errors: Floats, level: float, index: pd.Index
    ) -> pd.DataFrame:
        """The columns of ``tidy``. Without a positive standard error there is no test."""
        require_level(level)
        t = core.t_statistic(estimates, np.where(errors > 0, errors, np.nan))
        lower, upper = core.confidence_interval(estimates, errors, self.df_tests, level)
        columns = [estimates, errors, t, core.t_p_value(t, self.df_tests), lower, upper]
        return pd.DataFrame(np.transpose(columns), index.view(), _T_TABLE.view())

    def _coefficient_table(self, level: float = 0.95) -> pd.DataFrame:
        return self.t_table(self.estimates, self.std_errors, level, self.sample.design.names)

    def warn_of_caveat(self) -> None:
        if self.caveat:
            warn(self.caveat)

    def _complete_labels(self) -> pd.Index:
        return self.sample.table.index[self.sample.complete]

    def _complete_rows(self) -> tuple[Floats, Floats]:
        """Fitted values and residuals, with those of the rows of zero weight among them."""
        sample = self.sample
        if self.n == np.count_nonzero(sample.complete):
            return sample.y - self.residual_values, self.residual_values
        table = sample.table[sample.complete]
        values = prediction.read_new(sample.design, table, sample.design.formula.columns)
        fitted = self.mean_at(sample.design.matrix(values, len(table)))
        return fitted, evaluate(sample.design.response.expression, values) - fitted


def require_fit(fit: object, caller: str) -> Fit:
    """Stop unless this is a fitted model."""
    if not isinstance(fit, Fit):
        raise RegkitError(
            f"{caller} needs a fit, not a {type(fit).__name__}. Make one with rk.lm('y ~ x', data)."
        )
    return fit


def require_same_rows(named_fits: Iterable[tuple[object, Fit]], caller: str) -> None:
    """Stop unless the fits used the same rows, in the same order."""
    (first_name, first), *others = named_fits
    for name, fit in others:
        if fit.sample.labels.equals(first.sample.labels):
            continue
        if fit.n == first.n and fit.sample.labels.isin(first.sample.labels).all():
            raise RegkitError(
                f"{caller} needs the same rows in the same order, but {first_name!r} and {name!r} "
                "have them in different orders. Fit both to one table."
            )
        columns = list(dict.fromkeys([*first.sample.values, *fit.sample.values]))
        raise RegkitError(
            f"{caller} needs fits to the same rows, but {first_name!r} used "
            f"{wording.count(first.n, 'row')} and {name!r} used {fit.n:,}"
            f"{' others' if fit.n == first.n else ''}. Refit both on the common rows: for missing "
            f"values, data.dropna(subset={columns})."
        )


def fitted_values(fit: Fit) -> Floats:
    """ŷ in the sample's rows. Rows with the same predictors get exactly the same value."""
    return fit.mean_at(fit.sample.x)


def residuals_of(fit: Fit, caller: str) -> Floats:
    """√w·e in the sample's rows. Stops if there are none to examine."""
    residuals = require_fit(fit, caller).residual_values
    if not residuals.any():
        reason = fit.caveat or "The fit is exact."
        raise RegkitError(f"{caller} needs residuals that are not all zero. {reason}")
    return residuals * fit.sample.root_weights
