"""How a slope varies over the resamples of one data set."""

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.errors import generator
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.explore.rows import Pickable, healthy_hearts
from regkit.plot import marks, style
from regkit.plot.histograms import LIMITS, bars, frame_bars
from regkit.stats.bootstrap import Bootstrap, require_resamplable, resampled
from regkit.stats.curves import (
    adjusted_response,
    grid,
    main_predictor,
    main_term,
    rows_at,
)
from regkit.stats.fit import Fit
from regkit.stats.least_squares import LeastSquares
from regkit.stats.splits import affordable_splits
from regkit.wording import number

_FEWEST_FOR_LIMITS = 50


_TIMES_DRAWN = (
    ("Left out", style.POINTS.but(marker="x", ms=4, mew=0.9, color=style.GREY)),
    ("Once", style.POINTS.but(ms=4)),
    ("More often", style.POINTS.but(ms=8)),
)


def bootstrap(fit: Fit | None = None) -> Explorer:
    """Step through 1,000 resamples of the rows, and watch their slopes pile up.

    Takes any fit, and follows the coefficient of its first numeric predictor. A slow method gets
    fewer resamples, and a large table is cut to a random part. Controls:
    ``resamples``, how many have been drawn, and ``level``. They are those of ``rk.bootstrap``.

    Examples
    --------
    >>> round(rk.explore.bootstrap().numbers["std_error"], 2)
    0.13
    """
    fit = healthy_hearts() if fit is None else fit
    predictor = main_predictor(fit, "explore.bootstrap")
    require_resamplable(fit, "explore.bootstrap")
    fit, aside = _small_enough(fit.repeatable)
    most = min(max(affordable_splits(fit) * (5 if isinstance(fit, LeastSquares) else 1), 60), 1000)
    x, k = fit.sample.values[predictor], main_term(fit.sample)
    rows = Pickable(fit.sample, x)
    x, y, note = x[rows.positions], adjusted_response(fit)[rows.positions], aside or rows.note
    along = grid(fit.sample, points=30)
    along_rows = rows_at(fit.sample, along)
    blocks = [
        (fit.estimates_for(counts), counts[:, rows.positions], (counts == 0).sum(axis=1))
        for counts in resampled(fit, most, seed=0)
    ]
    estimates, draws, absent = map(np.concatenate, zip(*blocks, strict=True))
    result = Bootstrap(fit, estimates)
    sliders = {
        "resamples": controls.whole_slider("Resamples", 1, most, most),
        "level": controls.slider("Level", 0.5, 0.99, 0.95, step=0.01),
    }

    def scene(data: Axes, pile: Axes) -> Frame:
        data.set(xlim=marks.padded(x), ylim=marks.padded(y, above=0.12))
        marks.legend(data, dict(_TIMES_DRAWN), "upper center", ncols=3, columnspacing=0.6)
        data.set_title("The latest resample, and its line")
        marks.name_data_axes(data, fit.sample, predictor)
        marks.say_adjusted(data, fit.sample)
        edges = frame_bars(pile, result.draws.to_numpy()[:, k])
        marks.legend(pile, {"Latest": style.MARKED, "Interval": LIMITS}, "upper center", ncols=2)
        term = fit.sample.terms[k]
        marks.name_axes(pile, f"Coefficient of {term}", "Resamples", "All so far")

        def frame(resamples: int, level: float) -> Reading:
            estimates, times = result.estimates[:resamples], np.minimum(draws[resamples - 1], 2)
            for count, (_, look) in enumerate(_TIMES_DRAWN):
                data.plot(x[times == count], y[times == count], **look)
            data.plot(along, along_rows @ estimates[-1], **style.LINE)

            latest, top = float(estimates[-1, k]), pile.get_ylim()[1]
            slopes = estimates[~np.isnan(estimates[:, k]), k]
            bars(pile, slopes, edges)
            pile.plot(latest, 0.03 * top, **style.MARKED)
            outcome = "fixes no line" if np.isnan(latest) else f"gives {number(latest, 3)}"
            left_out = int(absent[resamples - 1])
            numbers = {"latest": latest}
            sentence = (
                f"Resample {resamples:,} leaves out {left_out:,} of the {fit.n:,} rows "
                f"({left_out / fit.n:.0%}), and {outcome}."
            )
            if failed := resamples - len(slopes):
                sentence += f" Resamples that fix no line, and are not counted: {failed:,}."
            if len(slopes) < _FEWEST_FOR_LIMITS:
                return Reading(f"{sentence} Draw more for an interval.{note}", **numbers)
            lower, upper = core.percentile_interval(slopes, level).tolist()
            marks.segments(pile, [lower, upper], 0, 0.85 * top, LIMITS)
            numbers |= {"std_error": float(slopes.std(ddof=1)), "lower": lower, "upper": upper}
            return Reading(
                f"{sentence} The {len(slopes):,} estimates so far have SD "
                f"{number(numbers['std_error'], 3)}, and their middle {level:.0%} runs from "
                f"{number(lower, 3)} to {number(upper, 3)}.{note}",
                **numbers,
            )

        return frame

    return live(scene, sliders, columns=2, widths=(4, 3))


def _small_enough(fit: Fit) -> tuple[Fit, str]:
    """The fit to as many rows as can be resampled while someone waits, and a word if not all."""
    room = 80_000 if isinstance(fit, LeastSquares) else 4000
    if fit.n <= (most := max(room // len(fit.estimates) ** 2, 10 * len(fit.estimates))):
        return fit, ""
    rows = np.sort(generator(0).choice(np.flatnonzero(fit.sample.used), most, replace=False))
    said = f" This uses a random {most:,} of the {fit.n:,} rows. For all, use rk.bootstrap."
    return fit.refit(fit.sample.keep(rows)), said
