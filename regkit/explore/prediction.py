"""Three intervals at one x, inside the data and beyond it."""

import numpy as np
from matplotlib.axes import Axes

from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Pointer, Reading, live
from regkit.explore.rows import MOST_LIVE_POINTS, healthy_hearts
from regkit.plot import marks, style
from regkit.plot.prediction import BANDS, draw_bands, require_bands
from regkit.stats.curves import adjusted_response, grid, rows_at
from regkit.stats.least_squares import LeastSquares
from regkit.wording import number, shorten


def bands(fit: LeastSquares | None = None) -> Explorer:
    """Slide along the confidence, Working-Hotelling and prediction bands, and out of the data.

    Takes any unweighted least-squares fit, and holds all but its first numeric predictor fixed.
    Controls: ``x``, ``level``.

    Examples
    --------
    >>> half_widths = rk.explore.bands().set(x=50).numbers
    >>> round(half_widths["confidence"], 2), round(half_widths["working_hotelling"], 2)
    (2.62, 3.28)
    """
    fit = healthy_hearts() if fit is None else fit
    predictor = require_bands(fit, "explore.bands", list(BANDS))
    y = adjusted_response(fit)
    observed, along = fit.sample.values[predictor], grid(fit.sample, reach=0.55)
    low, high = observed.min(), observed.max()
    rows = rows_at(fit.sample, along)
    mean, widest = fit.mean_at(rows), BANDS["prediction"].half_width(fit, rows, 0.99)
    limits = marks.padded(np.concatenate([mean - widest, mean + widest, y]), 0)
    # A curve that bows upward fills its free upper corner, and empties the opposite one.
    bowed = mean[len(mean) // 2] - (mean[0] + mean[-1]) / 2 > 0.1 * np.ptp(limits)
    below = "lower right" if mean[-1] > mean[0] else "lower left"
    corner = below if bowed else marks.free_corner(along, mean)
    start = np.quantile(observed, 0.97, method="nearest")
    sliders = {
        "x": controls.slider(predictor, along[0], along[-1], start),
        "level": controls.slider("Level", 0.5, 0.99, 0.95, step=0.01),
    }

    assumed = " The interval for a new case still assumes equal spread." if fit.sandwich else ""

    def scene(data: Axes, cut: Axes) -> Frame:
        sample, ends = fit.sample, marks.padded(along, 0.01)
        data.axvspan(ends[0], low, **_NO_DATA)
        data.axvspan(high, ends[1], **_NO_DATA)
        marks.points(data, observed, y, style.POINTS.but(ms=4), most=MOST_LIVE_POINTS)
        looks = {band.name: band.look for band in BANDS.values()} | {"No data": _NO_DATA}
        marks.legend(data, looks, corner)
        data.set(xlim=ends, ylim=limits, title="Drag the diamond")
        marks.name_data_axes(data, sample, predictor)
        marks.say_adjusted(data, sample)
        cut.set(xlim=(-0.5, 2.5), ylim=limits)
        cut.set_xticks(range(3), ["Mean", "Whole\nline", "New\ncase"])
        marks.name_axes(cut, "", marks.response_name(sample), "At the diamond")

        def frame(x: float, level: float) -> tuple[Reading, Pointer]:
            draw_bands(data, fit, along[::3], list(BANDS), level)
            row = rows_at(fit.sample, np.array([x]))
            mean = float(fit.mean_at(row)[0])
            halves = [float(band.half_width(fit, row, level)[0]) for band in BANDS.values()]
            marks.segments(data, x, mean - halves[-1], mean + halves[-1], style.SEGMENT.but(lw=1.5))
            data.plot(x, mean, **style.MARKED)
            for place, (band, half) in enumerate(zip(BANDS.values(), halves, strict=True)):
                colour = band.look.get("color", style.SKY)
                marks.segments(cut, place, mean - half, mean + half, _BAR.but(color=colour))
            cut.plot([-0.5, 2.5], [mean, mean], **style.GUIDE)

            outside = not low <= x <= high
            confidence, whole_line, prediction = halves
            at = controls.shown_value(sliders["x"])
            reading = Reading(
                f"At {shorten(predictor, 30)} {at} the fit is {number(mean)}. With {level:.0%} "
                f"confidence: ± {number(confidence, 3)} for the mean, ± {number(whole_line, 3)} "
                f"for the whole line, ± {number(prediction, 3)} for one new case."
                + (" Extrapolating: no data show that the model holds here." if outside else "")
                + assumed,
                fit=mean,
                confidence=confidence,
                working_hotelling=whole_line,
                prediction=prediction,
                extrapolating=outside,
            )
            return reading, Pointer([(x, mean)], dragged=lambda _, to_x, __: {"x": to_x})

        return frame

    return live(scene, sliders, columns=2, widths=(5, 2), size=(8.6, 4.2))


_NO_DATA = style.BAND.but(facecolor=style.GREY, alpha=0.13, zorder=0)
_BAR = style.SEGMENT.but(lw=12, solid_capstyle="butt")
