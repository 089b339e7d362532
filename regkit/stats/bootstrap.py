"""The bootstrap: refit on rows drawn with replacement, and see how much the estimates vary."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.arrays import Floats, Mask
from regkit.display import Part, Result, progress_bar, with_limits
from regkit.errors import (
    RegkitError,
    generator,
    require_affordable,
    require_level,
    require_whole,
    warn,
)
from regkit.numerics.batched import blocks
from regkit.pointers import points_the_way
from regkit.stats.fit import Fit, require_fit
from regkit.stats.procedure import Procedure
from regkit.stats.robust import Robust


@points_the_way
def bootstrap(fit: Fit, *, resamples: int = 2000, seed: int = 0) -> "Bootstrap":
    """Refit by the same method on many resamples of the rows, as R's ``boot::boot`` does.

    Each resample draws n of the n rows, with replacement; a row keeps its weight. If the fit
    has ``cluster=``, whole groups are drawn. A selection or a choice of penalty is made again each
    time, and a term that is left out counts as 0. A resample that does not determine every
    coefficient, or whose fit does not converge, is left out with a warning.
    Formulas: ``rk.core.resample_counts`` and ``percentile_interval``.

    Examples
    --------
    >>> fit = rk.lm("mass ~ flipper", rk.load("penguins"))
    >>> boot = rk.bootstrap(fit)
    >>> boot.draws.shape
    (2000, 2)
    >>> print(boot.tidy().loc["flipper", "std_error"].round(1))
    1.5
    """
    require_resamplable(fit, "bootstrap")
    require_whole("resamples", resamples, 2)
    (fit := fit.repeatable).require_time(resamples, "Ask for fewer resamples.")
    require_affordable("resamples", resamples, numbers=len(fit.estimates))
    fit.warn_if_assumed("The bootstrap", allowed=("HC", "cluster"))
    draws = [fit.estimates_for(counts) for counts in resampled(fit, resamples, seed)]
    result = Bootstrap(fit, np.concatenate(draws))
    if result.caveat:
        warn(result.caveat)
    return result


def require_resamplable(fit: object, caller: str) -> None:
    """Stop unless this is a fit with a row to spare."""
    if require_fit(fit, caller).df_resid == 0:
        raise RegkitError(
            f"{caller} needs more rows than coefficients: with no residual degrees of freedom, "
            "the rows cannot show how much the estimates vary. Use fewer terms or more rows."
        )


def resampled(fit: Fit, resamples: int, seed: int) -> Iterator[Floats]:
    """How often each resample draws each of the fit's rows, a block of resamples at a time."""
    rng, groups = generator(seed), fit.clusters
    drawn = fit.n if groups is None else int(groups.max()) + 1
    for block in progress_bar(blocks(resamples, 1, fit.refits_at_once), "Resampling"):
        counts = np.empty((block.stop - block.start, fit.n))
        for some in blocks(len(counts), fit.n):
            picks = core.resample_counts(drawn, some.stop - some.start, rng)
            counts[some] = picks if groups is None else picks[:, groups]
        yield counts


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(Result):
    """The result of :func:`bootstrap`."""

    fit: Fit
    estimates: Floats  # a row a resample, NaN where it fixed no fit

    _offered = "draws failed tidy"

    def __post_init__(self) -> None:
        self.estimates.flags.writeable = False
        if len(self.estimates) - self.failed < 2:
            raise RegkitError(
                f"The bootstrap needs resamples that determine every coefficient, but "
                f"{self.failed:,} of {len(self.estimates):,} do not. Use fewer terms, or merge "
                "groups that have only a row or two."
            )

    @property
    def draws(self) -> pd.DataFrame:
        """A column a term, and a row for each resample that gave a fit."""
        kept = pd.Index(np.flatnonzero(self._fitted), name="resample")
        return pd.DataFrame(self.estimates[self._fitted], kept, self.fit.sample.design.names.view())

    @property
    def failed(self) -> int:
        """How many resamples gave no fit."""
        return int(np.count_nonzero(~self._fitted))

    @property
    def caveat(self) -> str | None:
        if self.failed:
            return (
                f"{self.failed:,} of {len(self.estimates):,} resamples fixed no fit and are left "
                "out: they may have missed a small group, or drawn too few different rows"
                f"{', or the method did not converge' if isinstance(self.fit, Robust) else ''}. "
                "The rest may understate the uncertainty."
            )
        if not self.fit.residual_values.any():
            return "The fit is exact, so every resample gives the same coefficients."
        return None

    def tidy(self, level: float = 0.95) -> pd.DataFrame:
        """A row a term: the fit's estimate, the draws' SD, and their percentile interval.

        R's counterpart is ``boot::boot.ci(type = "perc")``, which interpolates a little
        differently between neighbouring draws.
        """
        require_level(level)
        draws = np.asfortranarray(self.estimates.compress(self._fitted, axis=0))
        lower, upper = core.percentile_interval(draws, level)
        columns = {
            "estimate": self.fit.estimates,
            "std_error": draws.std(axis=0, ddof=1),
            "lower": lower,
            "upper": upper,
        }
        return pd.DataFrame(columns, self.fit.sample.design.names.view())

    @property
    def _fitted(self) -> Mask:
        return np.isfinite(self.estimates @ np.ones(self.estimates.shape[1]))

    def _parts(self) -> list[Part]:
        table = with_limits(self.tidy())
        if isinstance(self.fit, Procedure):
            table["chosen"] = (self.draws != 0).mean().map("{:.0%}".format)
        drawn = wording.count(self.fit.n, "row")
        if self.fit.clusters is not None:
            drawn += f" in {self.fit.df_tests + 1:,} whole groups"
        return [
            f"Bootstrap of {self.fit.formula}: {len(self.estimates):,} resamples of "
            f"{drawn}, with percentile intervals",
            table,
            *filter(None, [self.caveat]),
        ]
