"""Three intervals at one x, inside the data and beyond it."""

import numpy as np
from matplotlib.axes import Axes

from regkit.arrays import Floats
from regkit.explore import controls
from regkit.explore.examples import healthy_hearts
from regkit.explore.explorer import Explorer, Reading, Values
from regkit.explore.rows import MOST_LIVE_POINTS
from regkit.plot import marks, style
from regkit.plot.intervals import BANDS, draw_bands, require_bands
from regkit.stats.curves import grid, rows_at
from regkit.stats.least_squares import LeastSquares
from regkit.wording import number, shorten


def bands(fit: LeastSquares | None = None) -> Explorer:
    """Slide along the confidence, Working-Hotelling and prediction bands, and out of the data.

    Takes any unweighted least-squares fit with one numeric predictor. Controls: ``x``, ``level``.

    Examples
    --------
    >>> half_widths = rk.explore.bands().set(x=50).numbers
    >>> round(half_widths["confidence"], 2), round(half_widths["working_hotelling"], 2)
    (2.62, 3.28)
    """
    return _Bands(healthy_hearts() if fit is None else fit)


class _Bands(Explorer):
    redraw_on = ("level",)
    NO_DATA = style.BAND.but(facecolor=style.GREY, alpha=0.13, zorder=0)
    BAR = style.SEGMENT.but(lw=12, solid_capstyle="butt")

    def __init__(self, fit: LeastSquares) -> None:
        self.predictor, self.fit = require_bands(fit, "explore.bands", list(BANDS)), fit
        self.x, self.along = fit.sample.values[self.predictor], grid(fit.sample, reach=0.55)
        self.low, self.high = self.x.min(), self.x.max()
        rows = rows_at(fit.sample, self.along)
        mean, widest = fit.mean_at(rows), BANDS["prediction"].half_width(fit, rows, 0.99)
        self.limits = marks.padded(np.concatenate([mean - widest, mean + widest, fit.sample.y]), 0)
        # A curve that bows upward fills its free upper corner, and empties the opposite one.
        bowed = mean[len(mean) // 2] - (mean[0] + mean[-1]) / 2 > 0.1 * np.ptp(self.limits)
        below = "lower right" if mean[-1] > mean[0] else "lower left"
        self.corner = below if bowed else marks.free_corner(self.along, mean)
        start = np.quantile(self.x, 0.97, method="nearest")
        super().__init__(
            {
                "x": controls.slider(self.predictor, self.along[0], self.along[-1], start),
                "level": controls.slider("Level", 0.5, 0.99, 0.95, step=0.01),
            },
            columns=2,
            widths=(5, 2),
            size=(8.6, 4.2),
        )

    def still(self, data: Axes, cut: Axes) -> None:
        sample, ends = self.fit.sample, marks.padded(self.along, 0.01)
        data.axvspan(ends[0], self.low, **self.NO_DATA)
        data.axvspan(self.high, ends[1], **self.NO_DATA)
        marks.points(data, self.x, sample.y, style.POINTS.but(ms=4), most=MOST_LIVE_POINTS)
        draw_bands(data, self.fit, self.along, list(BANDS), self["level"])
        looks = {band.name: band.look for band in BANDS.values()} | {"No data": self.NO_DATA}
        marks.legend(data, looks, self.corner)
        data.set(xlim=ends, ylim=self.limits, title="Drag the diamond")
        marks.name_data_axes(data, sample, self.predictor)
        cut.set(xlim=(-0.5, 2.5), ylim=self.limits)
        cut.set_xticks(range(3), ["Mean", "Whole\nline", "New\ncase"])
        marks.name_axes(cut, "", marks.response_name(sample), "At the diamond")

    def moving(self, data: Axes, cut: Axes) -> Reading:
        x, level = self["x"], self["level"]
        row = rows_at(self.fit.sample, np.array([x]))
        mean = float(self.fit.mean_at(row)[0])
        halves = [float(band.half_width(self.fit, row, level)[0]) for band in BANDS.values()]
        marks.segments(data, x, mean - halves[-1], mean + halves[-1], style.SEGMENT.but(lw=1.5))
        data.plot(x, mean, **style.MARKED)
        for place, (band, half) in enumerate(zip(BANDS.values(), halves, strict=True)):
            colour = band.look.get("color", style.SKY)
            marks.segments(cut, place, mean - half, mean + half, self.BAR.but(color=colour))
        cut.plot([-0.5, 2.5], [mean, mean], **style.GUIDE)

        outside = not self.low <= x <= self.high
        confidence, whole_line, prediction = halves
        at = controls.shown_value(self.controls["x"])
        return Reading(
            f"At {shorten(self.predictor, 30)} {at} the fit is {number(mean)}. With "
            f"{level:.0%} confidence: ± {number(confidence, 3)} for the mean, "
            f"± {number(whole_line, 3)} for the whole line, ± {number(prediction, 3)} for one new "
            f"case.{' Extrapolating: no data show that the model holds here.' * outside}",
            fit=mean,
            confidence=confidence,
            working_hotelling=whole_line,
            prediction=prediction,
            extrapolating=outside,
        )

    def handles(self) -> Floats:
        x = np.array([self["x"]])
        return np.column_stack([x, self.fit.mean_at(rows_at(self.fit.sample, x))])

    def dragged(self, handle: int, x: float, y: float) -> Values:
        return {"x": x}
