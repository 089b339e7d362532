"""Choosing between models by their errors on rows that they have not seen."""

from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from numpy.polynomial import Legendre

from regkit.arrays import Floats, Mask
from regkit.errors import RegkitError
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.explore.rows import Pickable, sandwich_note, weights_note
from regkit.plot import marks, style
from regkit.plot.cross_validation import in_target_units
from regkit.plot.histograms import full_bars
from regkit.stats.cross_validation import ModelSet
from regkit.stats.curves import grid, sole_predictor
from regkit.stats.fit import Fit, require_fit
from regkit.stats.least_squares import lm
from regkit.stats.robust import Robust, robust_fit
from regkit.stats.robust_methods import METHODS
from regkit.stats.splits import Splits, affordable_splits
from regkit.tables.datasets import load
from regkit.wording import number, shorten

_HIGHEST = 10
_DEGREES = np.arange(1, _HIGHEST + 1)
_UNSEEN = style.POINTS.but(color=style.GREY, marker="x", mew=0.9, ms=4.5, alpha=0.55)
_TRAINING = style.series_line(0).but(marker="o", ms=5)
_TEST = style.series_line(1).but(marker="s", ms=5)


def overfitting(fit: Fit | None = None) -> Explorer:
    """Fit a polynomial to a few of the rows, raise its degree, and test it on the others.

    Takes any fit with one numeric predictor, and uses its rows and response.
    Controls: ``degree``, ``rows``, ``seed``.

    Examples
    --------
    >>> wiggly = rk.explore.overfitting().set(degree=10).numbers
    >>> wiggly["training"] < wiggly["test"]
    True
    """
    fit = lm("mpg ~ horsepower", load("auto")) if fit is None else fit
    predictor, sample = sole_predictor(fit, "overfitting"), fit.sample
    x, y = sample.values[predictor], sample.y
    if fit.n < 24 or len(np.unique(x)) <= _HIGHEST or np.ptp(y) == 0:
        raise RegkitError(
            f"overfitting needs 24 rows or more, with over {_HIGHEST} different values of "
            f"{predictor} and a response that varies."
        )
    pickable, along = Pickable(sample, x), grid(sample, points=241)
    top, aside = 1.3 * y.std(), weights_note(fit)
    most = min(3 * fit.n // 4, 1000)
    sliders = {
        "degree": controls.whole_slider("Degree", 1, _HIGHEST, 8),
        "rows": controls.whole_slider("Training rows", 12, most, min(20, fit.n // 2)),
        "seed": controls.whole_slider("Shuffle", 0, 20, 0),
    }

    @lru_cache(4)
    def polynomials(rows: int, seed: int) -> tuple[Mask, list[Legendre], Floats, Floats]:
        """The two end rows always train, so that a bad score is never mere extrapolation."""
        turn = np.random.default_rng(seed).random(len(x))
        turn[[x.argmin(), x.argmax()]] = -1
        training = turn < np.partition(turn, rows)[rows]
        # With full=True, NumPy does not warn when tied x values leave the top terms open.
        curves = [Legendre.fit(x[training], y[training], k, full=True)[0] for k in _DEGREES]
        squares = np.array([y - curve(x) for curve in curves]) ** 2
        own, others = (np.sqrt(squares[:, part].mean(axis=1)) for part in (training, ~training))
        return training, curves, own, others

    def scene(data: Axes, errors: Axes) -> Frame:
        shown = pickable.positions
        marks.points(data, x[shown], y[shown], _UNSEEN)
        data.set_ylim(marks.padded(y, 0.2))
        looks = {"Training rows": style.POINTS.but(alpha=1), "Test rows": _UNSEEN}
        marks.legend(data, looks, marks.free_corner(x, y))
        marks.name_data_axes(data, sample, predictor)
        data.set_title("The curve sees only the dots")
        errors.set(xlim=(0.5, _HIGHEST + 0.5), ylim=(0, 1.04 * top), xticks=_DEGREES)
        marks.legend(errors, {"Training": _TRAINING, "Test": _TEST}, "lower center", ncols=2)
        name = marks.in_response_units(sample, "RMSE")
        marks.name_axes(errors, "Degree", name, "Error at each degree")

        def frame(degree: int, rows: int, seed: int) -> Reading:
            (training, curves, training_rmse, test_rmse), k = polynomials(rows, seed), degree - 1
            marks.points(data, x[training], y[training], style.POINTS.but(alpha=1, ms=6.5))
            data.plot(along, curves[k](along), **style.LINE)
            marks.segments(errors, k + 1, 0.14 * top, 2 * top, style.GUIDE)
            errors.plot(_DEGREES, training_rmse, **_TRAINING)
            errors.plot(_DEGREES, np.minimum(test_rmse, 3 * top), **_TEST)
            beyond = _DEGREES[test_rmse > 1.04 * top]
            errors.plot(beyond, np.full(len(beyond), top), **style.MARKED.but(marker="^"))
            seen, unseen = float(training_rmse[k]), float(test_rmse[k])
            best = int(test_rmse.argmin()) + 1
            return Reading(
                f"Degree {k + 1}: RMSE {number(seen, 3)} on its {rows:,} training rows, and "
                f"{number(unseen, 3)} on the other {len(x) - rows:,}"
                f"{' (off the chart)' if k + 1 in beyond else ''}. Degree {best} tests best."
                f"{aside}{pickable.note}",
                training=seen,
                test=unseen,
                best=best,
            )

        return frame

    return live(scene, sliders, columns=2, widths=(3, 2))


def paired(fit: Fit | None = None, rival: Fit | None = None) -> Explorer:
    """Two models' scores, split by split: on the same splits, or each on its own.

    Takes any fit, and a ``rival`` fit to the same rows; by default, M-estimates of its formula.
    Controls: ``shared``, ``seed``, ``rival``.

    Examples
    --------
    >>> pairs = rk.explore.paired()
    >>> pairs.numbers["sd_difference"] < pairs.set(shared=False).numbers["sd_difference"]
    True
    """
    if fit is None:
        fit = lm("loss ~ air_flow + water_temperature + acid", load("stackloss"))
    require_fit(fit, "paired")
    if fit.n < 2 * len(fit.estimates) or fit.n < 5 or not fit.residual_values.any():
        raise RegkitError(
            "paired needs five rows or more, at least two for each coefficient, and residuals "
            "that are not all zero."
        )
    titles = ["Huber", "Hampel", "Bisquare"]
    titles = titles if rival is None else [_method_name(require_fit(rival, "paired"))]
    names = [(title, title.lower()) for title in titles]

    @cache
    def fit_of(name: str) -> Fit:
        if not name:
            return fit
        return rival or robust_fit(replace(fit.sample, weights=None), METHODS[name])

    first_two = {"fit": fit, "rival": fit_of(names[0][1])}
    models = ModelSet.of(first_two, "paired")
    repeats = max(min(100, *map(affordable_splits, first_two.values())) // 5, 1)
    sliders = {
        "shared": controls.switch("Same splits for both", True),
        "seed": controls.whole_slider("Shuffle", 0, 20, 0),
        "rival": controls.menu("Rival", names, names[0][1]),
    }

    @lru_cache(8)
    def scores(name: str, seed: int) -> Floats:
        splits = Splits.k_fold(models.first.n, 5, repeats, seed)
        return ModelSet.of(fit_of(name), "paired").run(splits).rmse[0]

    top = 1.2 * _largest(np.append(scores("", 0), scores(names[0][1], 0)))

    def scene(pairs: Axes, gaps: Axes, shared: bool, rival: str) -> Frame:
        pairs.plot([0, top], [0, top], **style.GUIDE)
        pairs.set(xlim=(0, top), ylim=(0, top))
        marks.footnote(pairs, "below the line, the rival wins")
        name = in_target_units(models, f"{shorten(_method_name(fit), 14)}: RMSE")
        marks.name_axes(pairs, name, "The rival's RMSE", "A point for each split")
        # Shared and separate splits have one axis, unless the shared would be a single bar.
        together = scores(rival, 0) - scores("", 0)
        apart = together + scores("", 100) - scores("", 0)  # nearly, and with no slow refits
        reaches = [1.1 * _largest(apart), 4 * _largest(together) if shared else 0]
        edges = np.linspace(-1, 1, 49) * min((r for r in reaches if r > 1e-9 * top), default=top)
        gaps.set(xlim=marks.padded(edges, 0.01), ylim=(0, 1.08), yticks=[])
        name = in_target_units(models, "Difference in RMSE")
        marks.name_axes(gaps, name, "Splits with this difference", "Left of 0, the rival wins")
        gaps.yaxis.set_label_coords(-0.02, 0.5)

        def frame(seed: int) -> Reading:
            own, other = scores("", seed), scores(rival, seed if shared else seed + 100)
            if (both := np.isfinite(own + other)).sum() < 2:
                return Reading("Too few splits could be scored by both models.")
            own, other, differences = own[both], other[both], (other - own)[both]
            marks.points(pairs, *np.minimum([own, other], 0.99 * top))
            full_bars(gaps, differences, edges)
            marks.segments(gaps, 0, 0, 1.08, style.GUIDE.but(color=style.INK, zorder=3))
            mean, spread = float(differences.mean()), float(differences.std(ddof=1))
            wins = float(np.mean(differences < -1e-9 * own))
            return Reading(
                f"On {len(own)} {'shared splits' if shared else 'separate splits each'}, the rival "
                f"wins {wins:.0%}. The mean difference in RMSE (the rival's minus the other's) is "
                f"{number(mean, 2)}, with SD {number(spread, 2)}. One model's scores have SD "
                f"{number(own.std(ddof=1), 2)}." + sandwich_note(fit),
                difference=mean,
                sd_difference=spread,
                wins=wins,
            )

        return frame

    return live(scene, sliders, columns=2)


def _method_name(fit: Fit) -> str:
    return fit.method.title if isinstance(fit, Robust) else "Least squares"


def _largest(values: Floats) -> float:
    return float(np.abs(values[np.isfinite(values)]).max(initial=0))
