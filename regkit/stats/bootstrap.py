"""The bootstrap: refit on rows drawn with replacement, and see how much the estimates vary."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats, Mask
from regkit.display import Part, Result
from regkit.errors import RegkitError, warn
from regkit.progress_bar import progress
from regkit.stats.arguments import generator, require_whole
from regkit.stats.fit import Fit, require_fit
from regkit.stats.inference import float_table, require_level
from regkit.stats.robust.fit import Robust

_FITTED_AT_ONCE = 8_000_000  # counts, of 8 bytes each
_DRAWN_AT_ONCE = 16_384  # so many are tallied within the processor's cache
_MOST_A_STEP = 500  # resamples, so that a slow method's progress can be shown


def bootstrap(fit: Fit, *, resamples: int = 2000, seed: int = 0) -> "Bootstrap":
    """Refit by the same method on many resamples of the rows, as R's ``boot::boot`` does.

    Each resample draws n of the n rows, with replacement; a row keeps its weight. A resample that
    does not determine every coefficient, or whose fit does not converge, is left out with a
    warning.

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
    draws = [fit.estimates_for(counts) for counts in resample_counts(fit.n, resamples, seed)]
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


def resample_counts(n: int, resamples: int, seed: int) -> Iterator[Floats]:
    """How often each resample draws each of n rows: a row a resample, a block at a time."""
    rng = generator(seed)
    size, run = min(max(_FITTED_AT_ONCE // n, 1), _MOST_A_STEP), max(_DRAWN_AT_ONCE // n, 1)
    for done in progress(range(0, resamples, size), "Resampling"):
        counts = np.empty((min(size, resamples - done), n))
        for start in range(0, len(counts), run):
            tallies = counts[start : start + run]
            picks = rng.integers(n, size=tallies.shape)
            picks += n * np.arange(len(picks))[:, None]  # so one tally serves several resamples
            tallies.ravel()[:] = np.bincount(picks.ravel(), minlength=picks.size)
        yield counts


def percentile_interval(draws: Floats, level: float) -> Floats:
    """The limits that leave (1 - level)/2 of the draws on each side."""
    return np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], axis=0)


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(Result):
    """The result of :func:`bootstrap`."""

    fit: Fit
    estimates: Floats  # a row a resample, NaN where it fixed no fit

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
                f"{', or the method did not converge' * isinstance(self.fit, Robust)}. "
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
        lower, upper = percentile_interval(draws, level)
        columns = {
            "estimate": self.fit.estimates,
            "std_error": draws.std(axis=0, ddof=1),
            "lower": lower,
            "upper": upper,
        }
        return float_table(columns, self.fit.sample.design.names)

    @property
    def _fitted(self) -> Mask:
        return np.isfinite(self.estimates @ np.ones(self.estimates.shape[1]))

    def _parts(self) -> list[Part]:
        table = self.tidy().rename_axis(index=None)
        return [
            f"Bootstrap of {self.fit.formula}: {len(self.estimates):,} resamples of "
            f"{wording.count(self.fit.n, 'row')}, with percentile intervals",
            table.rename(columns={"lower": "lower 95%", "upper": "upper 95%"}),
            *filter(None, [self.caveat]),
        ]
