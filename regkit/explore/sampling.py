"""How a slope varies: over the samples of a known world, and over resamples of one data set."""

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.arrays import Floats
from regkit.explore import controls
from regkit.explore.examples import healthy_hearts
from regkit.explore.explorer import Explorer, Reading
from regkit.explore.rows import Pickable
from regkit.plot import marks, style
from regkit.plot.histograms import LIMITS, bars, frame_bars
from regkit.stats.bootstrap import Bootstrap, require_resamplable, resampled
from regkit.stats.curves import grid, rows_at, sole_predictor
from regkit.stats.fit import Fit
from regkit.stats.simulate import TrueLine
from regkit.wording import number

_FAINT = style.LINE.but(color=style.GREY, lw=0.6, alpha=0.55, zorder=1)
_SLOPE = "Slope (beats/min per year)"


def _ages(n: int, sd: float) -> Floats:
    """Ages with mean 50 and this SD. Steps of the golden ratio fill a range evenly at any n."""
    places = np.arange(n) * (5**0.5 - 1) / 2 % 1
    return 50 + sd * (places - places.mean()) / places.std(ddof=1)


def many_samples() -> Explorer:
    """The lines and slopes of 500 studies of a world where heart rate is 220 - age, plus noise.

    Controls: ``n``, ``sigma``, and ``spread``, the SD of the ages.

    Examples
    --------
    >>> round(rk.explore.many_samples().set(n=101, sigma=20, spread=10).numbers["theory"], 3)
    0.2
    """
    return _ManySamples()


class _ManySamples(Explorer):
    def __init__(self) -> None:
        self.noise = np.random.default_rng(1).standard_normal((500, 200))
        self.ends = np.array([20.0, 80.0])
        super().__init__(
            {
                "n": controls.whole_slider("People, n", 10, 200, 20),
                "sigma": controls.slider("Noise, σ", 4, 24, 16, step=0.5),
                "spread": controls.slider("SD of the ages", 4, 16, 8, step=0.25),
            },
            columns=2,
        )

    def still(self, lines: Axes, slopes: Axes) -> None:
        lines.set(xlim=self.ends, ylim=(90, 260))
        marks.name_axes(lines, "Age (years)", "Maximum heart rate (beats/min)", "25 studies' lines")
        looks = {"True line": style.RIVAL_LINE, "One study's data": style.POINTS}
        marks.legend(lines, looks, "upper right")
        slopes.set(xlim=(-3, 1), ylim=(0, 125))
        marks.name_axes(slopes, _SLOPE, "Studies", "500 studies' slopes")
        marks.legend(slopes, {"Theory": style.SMOOTH}, "upper right")

    def moving(self, lines: Axes, slopes: Axes) -> Reading:
        truth, ages = TrueLine(220, -1, self["sigma"]), _ages(self["n"], self["spread"])
        noise = self.noise[:, : self["n"]]
        fits = truth.fit_lines(ages, noise)
        heights = fits.intercept[:25, None] + fits.slope[:25, None] * self.ends
        marks.curves(lines, self.ends, heights, _FAINT)
        marks.points(lines, ages, truth.mean_at(ages) + truth.sigma * noise[0])
        lines.plot(self.ends, truth.mean_at(self.ends), **style.RIVAL_LINE)

        # The bars narrow with the slopes, so only the histogram's width changes.
        theory, z, width = float(core.slope_sd(truth.sigma, ages)), np.linspace(-4.2, 4.2, 85), 0.4
        bars(slopes, fits.slope, truth.slope + theory * z[::4])
        expected = len(noise) * width * core.normal_density(z)
        slopes.plot(truth.slope + theory * z, expected, **style.SMOOTH)
        mean, sd = float(fits.slope.mean()), float(fits.slope.std(ddof=1))
        beyond = np.count_nonzero(np.abs(fits.slope - truth.slope) > 2)
        return Reading(
            f"The true slope is -1. The 500 fitted slopes have mean {mean:.2f} and SD {sd:.3f}; "
            f"theory gives an SD of {theory:.3f}." + f" Off the chart: {beyond}." * bool(beyond),
            mean=mean,
            sd=sd,
            theory=theory,
        )


def coverage() -> Explorer:
    """The confidence intervals of 1,000 studies of a known slope, and how many hold it.

    Controls: ``level``, ``n``, ``sigma``, and ``multiplier``, which is ``"t"`` or ``"normal"``.

    Examples
    --------
    >>> rk.explore.coverage().set(n=4, multiplier="normal").numbers["covered"] < 0.9
    True
    """
    return _Coverage()


class _Coverage(Explorer):
    HIT = style.SEGMENT.but(color=style.BLUE)
    MISS = style.SEGMENT.but(lw=2.2)
    CROSS = style.LEFT_OUT.but(ms=8)

    def __init__(self) -> None:
        self.noise = np.random.default_rng(1).standard_normal((1000, 100))
        super().__init__(
            {
                "level": controls.slider("Level", 0.5, 0.99, 0.95, step=0.01),
                "n": controls.whole_slider("People, n", 4, 100, 30),
                "sigma": controls.slider("Noise, σ", 4, 24, 16, step=0.5),
                "multiplier": controls.menu("Multiplier", ["t", "normal"], "t"),
            },
            columns=2,
            widths=(2, 1),
        )

    def still(self, intervals: Axes, tally: Axes) -> None:
        intervals.set(xlim=(0, 61), ylim=(-3.5, 1.5))
        intervals.axhline(-1, **style.RIVAL_LINE.but(lw=1.5))
        looks = {"Truth": style.RIVAL_LINE, "A miss": self.CROSS}
        above = {"bbox_to_anchor": (1, 1), "borderaxespad": 0}  # long intervals fill the panel
        marks.legend(intervals, looks, "lower right", ncols=2, **above)
        marks.name_axes(intervals, "Study", _SLOPE, "The first 60")
        tally.set(xlim=(0, 1050), ylim=(30, 102))
        marks.legend(tally, {"Promised": style.GUIDE}, "lower right")
        marks.name_axes(tally, "Studies so far", "Holding the truth (%)", "All 1,000")

    def moving(self, intervals: Axes, tally: Axes) -> Reading:
        n, level, truth = self["n"], self["level"], TrueLine(220, -1, self["sigma"])
        fits = truth.fit_lines(_ages(n, 10), self.noise[:, :n])
        multiplier = core.t_multiplier(level, n - 2 if self["multiplier"] == "t" else np.inf)
        margin = multiplier * fits.std_error
        lower, upper, studies = fits.slope - margin, fits.slope + margin, np.arange(1, 1001)
        holds = (lower <= truth.slope) & (truth.slope <= upper)

        hits, misses = np.flatnonzero(holds[:60]), np.flatnonzero(~holds[:60])
        for shown, look in [(hits, self.HIT), (misses, self.MISS)]:
            marks.segments(intervals, studies[shown], lower[shown], upper[shown], look)
        intervals.plot(studies[misses], fits.slope[misses].clip(-3.4, 1.4), **self.CROSS)
        tally.plot([0, 1000], [100 * level] * 2, **style.GUIDE)
        running = 100 * holds.cumsum() / studies
        tally.plot(studies[9::5], running[9::5], **style.LINE.but(color=style.BLUE, lw=1.5))
        width = float(2 * margin.mean())
        return Reading(
            f"{holds.sum():,} of 1,000 intervals hold the true slope ({holds.mean():.1%}), where "
            f"{level:.0%} was promised. The multiplier is {multiplier:.2f}, and the average width "
            f"{width:.2f}.",
            covered=float(holds.mean()),
            width=width,
        )


def bootstrap(fit: Fit | None = None) -> Explorer:
    """Step through 1,000 resamples of the rows, and watch their slopes pile up.

    Takes any fit with one numeric predictor, and follows its last coefficient. Controls:
    ``resamples``, how many have been drawn, and ``level``. They are those of ``rk.bootstrap``.

    Examples
    --------
    >>> round(rk.explore.bootstrap().numbers["std_error"], 2)
    0.13
    """
    return _Bootstrap(healthy_hearts() if fit is None else fit)


class _Bootstrap(Explorer):
    FEWEST_FOR_LIMITS = 50
    TIMES_DRAWN = (
        ("Left out", style.POINTS.but(marker="x", ms=4, mew=0.9, color=style.GREY)),
        ("Once", style.POINTS.but(ms=4)),
        ("More often", style.POINTS.but(ms=8)),
    )

    def __init__(self, fit: Fit) -> None:
        self.predictor, self.fit = sole_predictor(fit, "explore.bootstrap"), fit
        require_resamplable(fit, "explore.bootstrap")
        x = fit.sample.values[self.predictor]
        self.rows = Pickable(fit.sample, x)
        self.x, self.y = x[self.rows.positions], fit.sample.y[self.rows.positions]
        self.along = grid(fit.sample, points=30)
        self.along_rows = rows_at(fit.sample, self.along)
        blocks = [
            (fit.estimates_for(counts), counts[:, self.rows.positions], (counts == 0).sum(axis=1))
            for counts in resampled(fit, 1000, seed=0)
        ]
        estimates, self.counts, self.left_out = map(np.concatenate, zip(*blocks, strict=True))
        self.result = Bootstrap(fit, estimates)
        super().__init__(
            {
                "resamples": controls.whole_slider("Resamples", 1, 1000, 1000),
                "level": controls.slider("Level", 0.5, 0.99, 0.95, step=0.01),
            },
            columns=2,
            widths=(4, 3),
        )

    def still(self, data: Axes, pile: Axes) -> None:
        data.set(xlim=marks.padded(self.x), ylim=marks.padded(self.y, above=0.12))
        marks.legend(data, dict(self.TIMES_DRAWN), "upper center", ncols=3, columnspacing=0.6)
        data.set_title("The latest resample, and its line")
        marks.name_data_axes(data, self.fit.sample, self.predictor)
        self.edges = frame_bars(pile, self.result.draws.to_numpy()[:, -1])
        marks.legend(pile, {"Latest": style.MARKED, "Interval": LIMITS}, "upper center", ncols=2)
        term = self.fit.sample.terms[-1]
        marks.name_axes(pile, f"Coefficient of {term}", "Resamples", "All so far")

    def moving(self, data: Axes, pile: Axes) -> Reading:
        drawn, level = self["resamples"], self["level"]
        estimates, times = self.result.estimates[:drawn], np.minimum(self.counts[drawn - 1], 2)
        for count, (_, look) in enumerate(self.TIMES_DRAWN):
            data.plot(self.x[times == count], self.y[times == count], **look)
        data.plot(self.along, self.along_rows @ estimates[-1], **style.LINE)

        latest, top = float(estimates[-1, -1]), pile.get_ylim()[1]
        slopes = estimates[~np.isnan(estimates[:, -1]), -1]
        bars(pile, slopes, self.edges)
        pile.plot(latest, 0.03 * top, **style.MARKED)
        outcome = "fixes no line" if np.isnan(latest) else f"gives {number(latest, 3)}"
        left_out = int(self.left_out[drawn - 1])
        numbers = {"latest": latest}
        sentence = (
            f"Resample {drawn:,} leaves out {left_out:,} of the {self.fit.n:,} rows "
            f"({left_out / self.fit.n:.0%}), and {outcome}."
        )
        if failed := drawn - len(slopes):
            sentence += f" Resamples that fix no line, and are not counted: {failed:,}."
        if len(slopes) < self.FEWEST_FOR_LIMITS:
            return Reading(f"{sentence} Draw more for an interval.{self.rows.note}", **numbers)
        lower, upper = core.percentile_interval(slopes, level).tolist()
        marks.segments(pile, [lower, upper], 0, 0.85 * top, LIMITS)
        numbers |= {"std_error": float(slopes.std(ddof=1)), "lower": lower, "upper": upper}
        return Reading(
            f"{sentence} The {len(slopes):,} estimates so far have SD "
            f"{number(numbers['std_error'], 3)}, and their middle {level:.0%} runs from "
            f"{number(lower, 3)} to {number(upper, 3)}.{self.rows.note}",
            **numbers,
        )
