"""Choosing a transformation: by climbing the ladder, and by Box and Cox's likelihood."""

from functools import lru_cache, partial

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Pointer, Reading, live
from regkit.explore.rows import sandwich_note
from regkit.plot import marks, style, transformed_axes
from regkit.plot.conditions import draw_qq, draw_residuals, residual_frame
from regkit.plot.least_squares import draw_band
from regkit.plot.transformations import draw_profile
from regkit.stats.box_cox import Likelihood
from regkit.stats.curves import grid, rows_at
from regkit.stats.least_squares import LeastSquares, lm
from regkit.stats.original_scale import Response
from regkit.stats.power_ladder import LadderColumn, PowerRefits
from regkit.tables.datasets import load
from regkit.wording import count, fixed, shorten

_REACH = 5  # of the residuals' axes, at every setting. What lies beyond is marked at the edge.


def transformations(fit: LeastSquares | None = None) -> Explorer:
    """Move x and y along the ladder of powers, and watch the fit, its residuals and its curve.

    Takes any least-squares fit with one numeric predictor, and starts from its rungs. The
    controls ``x`` and ``y`` take "inverse square", "inverse", "inverse square root", "inverse
    cube root", "log", "cube root", "square root", "none", "square", "cube" or "exp", and ``x``
    also "negative exp". ``quadratic`` adds the square of the transformed x.

    Its numbers are the ``formula``, its ``aic`` on the original scale, and the ``gain``: how far
    that lies below the AIC of the plain line.

    Examples
    --------
    >>> ladder = rk.explore.transformations().set(x="inverse", y="log")
    >>> ladder.numbers["formula"]
    'log(mpg) ~ I(1/horsepower)'
    """
    fit = lm("mpg ~ horsepower", load("auto")) if fit is None else fit
    refits = PowerRefits.of(fit, "transformations")
    sample, predictor, outcome, opening = refits.sample, refits.x, refits.y, refits.start()
    refit, remark = lru_cache(1)(refits.fit), (refits.remark(*opening) + sandwich_note(fit)).strip()
    plain_aic = refits.fit("none", "none").overall["aic"]
    interval = "prediction" if sample.weights is None else "confidence"
    # Quantiles keep the curve smooth where a transformation stretches the axis.
    along = np.union1d(grid(sample), np.quantile(predictor.values, np.arange(40) / 40))
    sliders = {
        "x": _ladder(predictor, "x", opening[0]),
        "y": _ladder(outcome, "y", opening[1]),
        "quadratic": controls.switch("Quadratic", opening[2]),
    }

    def scene(straight: Axes, original: Axes, residuals: Axes, qq: Axes) -> Frame:
        x_name, y_name = sample.describe(predictor.name), sample.describe(outcome.name)
        straight.set(xlim=transformed_axes.LIMITS, ylim=transformed_axes.LIMITS)
        marks.name_axes(straight, x_name, y_name)
        for axis in (straight.xaxis, straight.yaxis):
            transformed_axes.make_room(axis)
        marks.points(original, predictor.values, outcome.values)
        original.set_xlim(marks.padded(predictor.values))
        original.set_ylim(marks.padded(outcome.values, 0.12, above=0.2))
        original.set_title("Back on the original scale")
        marks.name_data_axes(original, sample, predictor.name, y_name)
        looks = {"Fitted curve": style.LINE, f"95% {interval} band": style.BAND}
        marks.legend(original, looks, marks.free_corner(predictor.values, outcome.values))
        _frame_residuals(residuals, qq, "x, spaced as in the panel above", len(sample.y))

        def frame(x: str, y: str, quadratic: bool) -> Reading:
            try:
                fit = refit(x, y, quadratic=quadratic)
            except RegkitError as refusal:
                _title(straight, "No fit: the line below says why")
                return Reading(str(refusal))
            across, up = _stretch(predictor, x), _stretch(outcome, y)
            places, rows = across.place(predictor.values), rows_at(fit.sample, along)
            mean, response = fit.mean_at(rows), Response.of(fit.sample)
            _title(straight, fit.formula)
            transformed_axes.draw_across(straight, across)
            transformed_axes.draw_upward(straight, up)
            marks.points(straight, places, up.place_transformed(fit.sample.y))
            straight.plot(across.place(along), up.place_transformed(mean), **style.LINE)
            original.plot(along, response.curve(mean), **style.LINE)
            said = f'The formula is "{fit.formula}".'
            if remark and (x, y, quadratic) == opening:
                said += f" {remark}"
            if fit.caveat:
                return Reading(f"{said} {fit.caveat}", formula=fit.formula, aic=np.nan, gain=np.nan)
            margin = fit.half_width(rows, interval, 0.95)
            draw_band(original, along, response, mean, margin)
            transformed_axes.draw_across(residuals, across, labels=False)
            unseen = _draw_checks(residuals, qq, places, fit.influence.studentized)
            aic = fit.overall["aic"] + response.aic_correction
            said += f" {_score(outcome.name, aic, plain_aic - aic)}{unseen}"
            if response.outside(np.array([mean - margin, mean + margin])).any():
                said += f" In places the band reaches values that no {response.name} could give."
            return Reading(said, formula=fit.formula, aic=aic, gain=plain_aic - aic)

        return frame

    return live(scene, sliders, columns=2, rows=2, size=(8.6, 5.6))


def _score(name: str, aic: float, gain: float) -> str:
    if np.isnan(aic):
        return f"It has no AIC on the scale of {name}, which is 0 in some row."
    score = f"Its AIC on the scale of {name} is {fixed(aic, 1)}"
    if not abs(gain) >= 0.05:
        return f"{score}. Lower is better."
    verdict = "lower (better)" if gain > 0 else "higher (worse)"
    return f"{score}: {fixed(abs(gain), 1)} {verdict} than the plain line's."


def _ladder(column: LadderColumn, letter: str, value: str) -> controls.Control:
    options = [(rung.symbol.format(letter), name) for name, rung in column.rungs.items()]
    ladder = controls.stops(f"{letter} = {column.name}", options, value)
    ladder.layout.flex = "1 1 380px"  # room for a dozen stops
    return ladder


def _stretch(column: LadderColumn, rung: str) -> transformed_axes.Stretch:
    values = column.values
    return transformed_axes.Stretch(partial(column.transform, rung), values.min(), values.max())


def _title(ax: Axes, text: str) -> None:
    """A title that moves with the frame, where the panel's own would stay put."""
    look = {"fontweight": "bold", "va": "baseline", "parse_math": False}
    ax.text(0, 1.045, shorten(text, 38), transform=ax.transAxes, **look)  # type: ignore[arg-type]


def box_cox(fit: LeastSquares | None = None) -> Explorer:
    """Slide the power of the response along its profile likelihood, and watch the residuals.

    Takes any least-squares fit that :func:`regkit.box_cox` takes. Control: ``power``.

    Examples
    --------
    >>> rk.explore.box_cox().set(power=0.33).numbers["inside"]
    True
    """
    fit = lm("volume ~ diameter", load("trees")) if fit is None else fit
    likelihood = Likelihood.of(fit, "box_cox")
    result, refit = likelihood.maximize(0.95, (-3, 3)), lru_cache(1)(likelihood.refit)
    # Whole numbers that take in the best power, and 1, with room to spare.
    low = max(min(np.floor(result.best - 0.5), -1), -3)
    high = min(max(np.ceil(result.best + 0.5), 2), 3)
    sliders = {"power": controls.slider("Power, λ", low, high, 1, step=0.01)}

    def scene(profile: Axes, residuals: Axes, qq: Axes) -> Frame:
        draw_profile(profile, result, low, high)
        profile.set_title(f"Drag the power of {shorten(fit.sample.response, 14)}")
        _frame_residuals(residuals, qq, "Fitted value, low to high", fit.n)

        def frame(power: float) -> tuple[Reading, Pointer]:
            log_lik, powered = likelihood.at(power), refit(power)
            profile.plot(power, log_lik, **style.MARKED.but(ms=9))
            fitted = powered.sample.y - powered.residual_values
            places = (fitted - fitted.min()) / max(np.ptp(fitted), 1e-6)
            unseen = _draw_checks(residuals, qq, places, powered.influence.studentized)
            inside, drop = log_lik >= result.cut, max(result.top - log_lik, 0)
            reading = Reading(
                f"{result.subject} is {fixed(result.best)}. At λ = {fixed(power)} the "
                f"log-likelihood is {fixed(drop)} lower, so this power is "
                f"{'inside' if inside else 'outside'} the 95% interval, which allows a drop of "
                f"{fixed(result.top - result.cut)}.{unseen}"
                + (f" {result.edge_note}" if result.best in result.bounds else ""),
                log_lik=log_lik,
                drop=drop,
                inside=inside,
            )
            return reading, Pointer([(power, log_lik)], lambda _, x, __: {"power": round(x, 2)})

        return frame

    return live(scene, sliders, columns=3, widths=(5, 4, 4), size=(8.6, 3.3))


def _frame_residuals(residuals: Axes, qq: Axes, across: str, n: int) -> None:
    residual_frame(residuals, across, "Studentized residual")
    residuals.set(
        xlim=transformed_axes.LIMITS, ylim=(-_REACH, _REACH), xticks=[], title="Level and even?"
    )
    marks.name_axes(qq, "Normal score", "Studentized residual", "Near the line?")
    qq.set(xlim=marks.padded(core.normal_scores(n)), ylim=(-_REACH, _REACH))


def _draw_checks(residuals: Axes, qq: Axes, x: Floats, studentized: Floats) -> str:
    """Fill both panels, and own up to any residuals that lie beyond them."""
    if np.isnan(studentized).all():
        return " The fit is exact, so there are no residuals to draw."
    draw_residuals(residuals, x, studentized)
    draw_qq(qq, studentized)
    beyond = np.abs(studentized) > _REACH
    for side, marker in [(1, "^"), (-1, "v")]:
        if len(places := x[beyond & (side * studentized > 0)]):
            edge = np.full(len(places), 0.95 * side * _REACH)
            residuals.plot(places, edge, **style.MARKED.but(marker=marker))
    unseen = int(beyond.sum())
    return f" Off the chart, at the triangles: {count(unseen, 'residual')}." if unseen > 0 else ""
