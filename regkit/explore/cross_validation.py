"""Cross-validation, fold by fold."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Reading, Values
from regkit.explore.rows import Pickable, sandwich_note
from regkit.plot import marks, style
from regkit.plot.cross_validation import in_target_units
from regkit.plot.histograms import full_bars
from regkit.stats.cross_validation import ModelSet
from regkit.stats.curves import grid, rows_at
from regkit.stats.fit import Fit, require_fit
from regkit.stats.least_squares import lm
from regkit.stats.splits import Splits, affordable_splits, needs_refitting, training_counts
from regkit.tables.datasets import load
from regkit.wording import count, number

_SPLITS = 500
_MOST_LINES = 20
_BINS = 44
_OTHER_LINES = style.LINE.but(color=style.GREY, lw=0.7, alpha=0.45, zorder=1)
_OVERALL = style.LINE.but(solid_capstyle="butt")
_TRAINING = style.RIVAL_LINE.but(lw=1.6, zorder=3.5)
_TOP = 1.45  # of the right panel, where the tallest bar is 1


def folds(fit: Fit | None = None) -> Explorer:
    """Change the number of folds, from 2 to n, and watch the held-out errors.

    The left panel shows one fold held out. The right one has the RMSE of about 500 folds, so the
    repeats grow fewer as the folds grow more, and leave-one-out is made once. A large table or a
    slow method gets fewer. Takes any fit. Controls: ``folds``, ``fold``, ``seed``.

    Examples
    --------
    >>> fit = rk.lm("mpg ~ weight", rk.load("auto"))
    >>> shown = rk.explore.folds(fit).set(folds=10).numbers["rmse"]
    >>> print(shown == rk.cross_validate(fit, folds=10, repeats=50).summary()["rmse"].item())
    True
    """
    if fit is None:
        fit = lm("mpg ~ weight", load("auto").iloc[::10])
    return _Folds(require_fit(fit, "folds").repeatable)


@dataclass(frozen=True, eq=False)
class _Run:
    """All that one number of folds gives."""

    splits: Splits
    scores: Floats  # of the splits that could be scored
    rmse: float
    done: int  # how many splits were fitted
    complete: bool  # every held-out row was predicted


class _Folds(Explorer):
    def __init__(self, fit: Fit) -> None:
        self.fit, self.models, n = fit, ModelSet.of(fit, "folds"), fit.n
        if n // 2 < len(fit.estimates):
            raise RegkitError(
                f"folds needs twice as many rows as coefficients, so that half of them can be "
                f"fitted, but here are {count(n, 'row')} and {len(fit.estimates)} coefficients."
            )
        sample, self.back = fit.sample, self.models.inverses[0]
        self.has_line = len(sample.predictors) == len(sample.numeric_predictors) == 1
        self.fitted = self.back(fit.mean_at(sample.x))
        self.x = sample.values[sample.numeric_predictors[0]] if self.has_line else self.fitted
        self.y, self.rows = self.models.observed, Pickable(sample, self.x)
        self.training = float(self.models.training_rmse()[0])
        if not (fit.residual_values.any() and np.isfinite(self.training)):
            raise RegkitError("folds needs a fit whose errors are neither all zero nor infinite.")
        self.run_for = lru_cache(8)(self._run)
        start = min(5, n)
        widest = float(np.quantile(self.run_for(start, 0).scores, 0.9, method="lower"))
        self.edges = np.linspace(
            0, max(2.8 * self.training, min(widest, 9 * self.training)), _BINS + 1
        )

        sliders = {
            "folds": controls.whole_slider("Folds", 2, n, start),
            "fold": controls.whole_slider("Fold held out", 1, start, 1),
            "seed": controls.whole_slider("Shuffle", 0, 20, 0),
        }
        widgets.dlink((sliders["folds"], "value"), (sliders["fold"], "max"))
        super().__init__(sliders, columns=2, widths=(9, 8), size=(8.6, 4.1))

    def _run(self, k: int, seed: int) -> _Run:
        n, most = self.fit.n, affordable_splits(self.fit)
        splits = Splits.k_fold(n, k, 1 if k == n else max(round(min(_SPLITS, most) / k), 1), seed)
        partial = k > most and needs_refitting(self.fit, splits)
        result = self.models.run(splits.part(0, most) if partial else splits)
        scores, rmse = result.rmse[0, result.scored > 0], float(result.pooled[0])
        return _Run(splits, scores, rmse, len(result.splits), complete=not result.lost.any())

    def still(self, data: Axes, errors: Axes) -> None:
        sample, shown = self.fit.sample, self.rows.positions
        marks.points(data, self.x[shown], self.y[shown])
        data.set_ylim(marks.padded(self.y, 0.12, above=0.26))
        looks = {"Held out": style.MARKED}
        observed = sample.describe(self.models.target)
        if self.has_line:
            self.along = grid(sample, points=41)
            self.along_rows = rows_at(sample, self.along)
            marks.name_data_axes(data, sample, sample.numeric_predictors[0], observed)
            looks |= {"Fit to the rest": style.LINE, "Other folds' fits": _OTHER_LINES}
        else:
            data.plot(marks.padded(self.x), marks.padded(self.x), **style.GUIDE)
            marks.name_axes(data, in_target_units(self.models, "Fitted from all rows"), observed)
            looks |= {"Its miss": style.SEGMENT}
        place = {"bbox_to_anchor": (0.5, 0.935), "columnspacing": 0.9, "handletextpad": 0.4}
        marks.legend(data, looks, "upper center", ncols=3, handlelength=1.4, frameon=False, **place)
        data.add_artist(_strip(data, 0, 1, style.SKY))
        data.set_title("One fold is held out and predicted")

        errors.set(xlim=(0, 1.01 * self.edges[-1]), ylim=(0, _TOP), yticks=[])
        looks = {
            "Each fold": style.BARS,
            "All folds together": _OVERALL,
            "The training rows": _TRAINING,
        }
        marks.legend(errors, looks, "upper right", frameon=False)
        name = in_target_units(self.models, "RMSE")
        marks.name_axes(errors, name, "Folds with this score", "The error, as measured on…")
        errors.yaxis.set_label_coords(-0.02, 0.4)  # there are no ticks to leave room for

    def moving(self, data: Axes, errors: Axes) -> Reading:
        k, run = self["folds"], self.run_for(self["folds"], self["seed"])
        held = run.splits.part(self["fold"] - 1, self["fold"])
        misses = self.models.errors(held)[0]
        self._draw_fold(data, run.splits, held.rows, misses)
        known = misses[~np.isnan(misses)]
        score = float(np.sqrt(np.mean(known**2))) if len(known) else np.nan
        self._draw_scores(errors, run)

        mean = float(run.scores.mean()) if len(run.scores) else np.nan
        with np.errstate(invalid="ignore"):
            spread = float(run.scores.std(ddof=1)) if len(run.scores) > 1 else np.nan
        return Reading(
            f"{self._scheme(run)}: RMSE {number(run.rmse, 3)}, against {number(self.training, 3)} "
            f"on the training rows. The folds' own scores have mean {number(mean, 3)} and SD "
            f"{number(spread, 3)}. Fold {self['fold']:,} holds out {count(len(held.rows), 'row')} "
            f"and scores {number(score, 3)}.{self._remarks(run)}",
            rmse=run.rmse,
            training=self.training,
            mean_score=mean,
            sd_score=spread,
            score=score,
            repeats=len(run.splits) // k,
            held_out=len(held.rows),
        )

    def _draw_fold(self, ax: Axes, splits: Splits, rows: Ints, misses: Floats) -> None:
        k, fold, n = self["folds"], self["fold"], self.fit.n
        if self.has_line:
            others = splits.part(0, min(k, _MOST_LINES, affordable_splits(self.fit) // 4))
            for part, look in [(others, _OTHER_LINES), (splits.part(fold - 1, fold), style.LINE)]:
                estimates = self.fit.estimates_for(training_counts(n, part))
                marks.curves(ax, self.along, self.back(estimates @ self.along_rows.T), look)
        drawn = np.isin(rows, self.rows.positions) | (np.arange(len(rows)) < 20)
        x, y = self.x[rows[drawn]], self.y[rows[drawn]]
        marks.segments(ax, x, y - misses[drawn], y)
        marks.points(ax, x, y, style.MARKED)

        # Along the top lie the shuffled rows, cut into folds.
        cuts = splits.bounds[: k + 1] / n
        ax.add_artist(
            _strip(ax, cuts[fold - 1], max(cuts[fold] - cuts[fold - 1], 0.004), style.ORANGE)
        )
        if k <= 100:
            gaps = style.Look(color="white", lw=1.2, zorder=7, transform=ax.transAxes)
            marks.segments(ax, cuts[1:-1], 0.94, 1, gaps)

    def _draw_scores(self, ax: Axes, run: _Run) -> None:
        full_bars(ax, run.scores, self.edges)
        marks.segments(ax, self.training, 0, 1.06, _TRAINING)
        marks.segments(ax, min(run.rmse, self.edges[-1]), 0, 1.06, _OVERALL)

    def _scheme(self, run: _Run) -> str:
        k = self["folds"]
        name = "Leave-one-out" if k == self.fit.n else f"{k:,} folds"
        if run.done < k:
            return f"{name}, of which only the first {run.done} are fitted here"
        return f"{name}, {count(run.done // k, 'repeat')}"

    def _remarks(self, run: _Run) -> str:
        said = ""
        if beyond := int(np.count_nonzero(run.scores > self.edges[-1])):
            said += f" The last bar also holds {count(beyond, 'higher score')}."
        if not run.complete:
            said += " Rows that their training rows cannot predict are not scored."
        return said + sandwich_note(self.fit) + self.rows.note

    def set(self, **values: Any) -> Self:
        if "folds" in values and "fold" in values:  # how far `fold` can go depends on `folds`
            super().set(folds=values.pop("folds"))
        return super().set(**values)

    def handles(self) -> Floats:
        return np.column_stack([self.x, self.y])[self.rows.positions]

    def clicked(self, panel: int, handle: int | None) -> Values:
        """Hold out the fold of the point that was clicked."""
        if handle is None:
            return {}
        splits = self.run_for(self["folds"], self["seed"]).splits
        place = np.argmax(splits.rows == self.rows.positions[handle])
        return {"fold": int(np.searchsorted(splits.bounds, place, side="right"))}


def _strip(ax: Axes, start: float, width: float, colour: str) -> Rectangle:
    return Rectangle(
        (start, 0.945), width, 0.05, color=colour, lw=0, zorder=6, transform=ax.transAxes
    )
