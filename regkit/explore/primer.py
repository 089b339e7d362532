"""Ideas that come before regression: a test by shuffling, and what a logarithm does."""

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.errors import generator
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.explore.rows import healthy_hearts
from regkit.plot import marks, style
from regkit.plot.histograms import LIMITS, bars
from regkit.plot.least_squares import name_line_axes
from regkit.stats.curves import line_column
from regkit.stats.least_squares import LeastSquares
from regkit.wording import count, fixed, number

SHUFFLES, _MOST_ROWS = 1000, 200


def shuffle(fit: LeastSquares | None = None) -> Explorer:
    """Shuffle y so that it has no link with x, and see what slopes chance alone can give.

    Takes any unweighted straight-line fit, and uses up to 200 of its rows in a random order.
    Controls: ``shuffles``, how many have been made, and ``rows``.

    Examples
    --------
    >>> rk.explore.shuffle().set(rows=150).numbers["p_value"] < 0.01
    True
    """
    fit, rng = healthy_hearts() if fit is None else fit, generator(3)
    every_x = line_column(fit, "shuffle")
    order = rng.permutation(fit.n)[:_MOST_ROWS]
    x, y, turns = every_x[order], fit.sample.y[order], rng.random((SHUFFLES, len(order)))
    fewest, scale = min(10, len(order)), y.std() / (x.std() or 1) or 1
    edges = scale * np.linspace(-1.2, 1.2, 49)
    sliders = {
        "shuffles": controls.whole_slider("Shuffles", 1, SHUFFLES, SHUFFLES),
        "rows": controls.whole_slider("Rows, n", fewest, len(order), min(15, len(order))),
    }

    def scene(data: Axes, pile: Axes) -> Frame:
        data.set(xlim=marks.padded(x), ylim=marks.padded(y, above=0.15))
        looks = {"Real slope": style.RIVAL_LINE, "Shuffled": style.LINE}
        marks.legend(data, looks, "upper center", ncols=2)
        name_line_axes(data, fit.sample)
        data.set_title("The latest shuffle")
        pile.set(xlim=marks.padded(edges, 0.01), ylim=(0, 0.3 * SHUFFLES))
        marks.legend(pile, {"As steep as the real slope": LIMITS}, "upper center")
        marks.name_axes(pile, "Slope", "Shuffles", "Slopes that chance gives")

        def frame(shuffles: int, rows: int) -> Reading:
            dx, ends = x[:rows] - x[:rows].mean(), np.array(data.get_xlim()) - x[:rows].mean()
            dealt = y[turns[:shuffles, :rows].argsort(axis=1)]
            sxx = float(dx @ dx) or np.inf
            slopes, real = dealt @ dx / sxx, float(y[:rows] @ dx / sxx)
            marks.points(data, x[:rows], dealt[-1])
            for slope, look in [(real, style.RIVAL_LINE), (slopes[-1], style.LINE)]:
                data.plot(data.get_xlim(), y[:rows].mean() + slope * ends, **look)
            bars(pile, slopes.clip(edges[0], edges[-1]), edges)
            marks.segments(pile, [-real, real], 0, 0.25 * SHUFFLES, LIMITS)
            steeper = int((np.abs(slopes) >= abs(real) * (1 - 1e-12)).sum())
            p_value = core.permutation_p_value(steeper, shuffles)
            return Reading(
                f"The real slope in these {rows} rows is {number(real, 3)}. Of "
                f"{count(shuffles, 'shuffle')}, {steeper:,} gave a slope at least as steep, up or "
                "down. "
                f"So p is about {fixed(p_value, 3)}.",
                slope=real,
                steeper=steeper,
                p_value=p_value,
            )

        return frame

    return live(scene, sliders, columns=2)


def log_scale() -> Explorer:
    """Skewed values with their mean and median, before and after taking logarithms.

    Control: ``skew``, which is the SD of the natural logs.

    Examples
    --------
    >>> round(rk.explore.log_scale().set(skew=1).numbers["ratio"], 1)
    1.6
    """
    z = core.normal_scores(2000)
    mean_look, median_look = style.SMOOTH.but(lw=2.4), style.RIVAL_LINE.but(lw=2.4, zorder=4)

    def scene(plain: Axes, logged: Axes) -> Frame:
        plain.set(xlim=(0, 505), ylim=(0, 380))
        marks.legend(plain, {"Median": median_look, "Mean": mean_look}, "upper right")
        marks.name_axes(plain, "Income", "People", "2,000 made-up incomes")
        logged.set(xlim=(0, 4), ylim=(0, 380))
        marks.name_axes(logged, "log₁₀ of income", "People", "Their logarithms")

        def frame(skew: float) -> Reading:
            incomes = 100 * np.exp(skew * z)
            for ax, values, top in [(plain, incomes, 500), (logged, np.log10(incomes), 4)]:
                bars(ax, values, np.linspace(0, top, 51))
                marks.segments(ax, values.mean(), 0, 300, mean_look)
                marks.segments(ax, np.median(values), 0, 260, median_look)
            mean, median = float(incomes.mean()), float(np.median(incomes))
            return Reading(
                f"The incomes have median {median:.0f} and mean {mean:.0f}; "
                f"{(incomes > 500).sum()} are too large for the left chart. Their logs have median "
                f"and mean {np.log10(incomes).mean():.2f}, and 10 to that power is the median.",
                mean=mean,
                median=median,
                ratio=mean / median,
            )

        return frame

    return live(scene, {"skew": controls.slider("Skew", 0.45, 1.3, 0.8, step=0.05)}, columns=2)
