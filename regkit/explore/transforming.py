"""Choosing a transformation: by climbing the ladder, and by Box and Cox's likelihood."""

from functools import lru_cache, partial

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Reading, Values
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
    if fit is None:
        fit = lm("mpg ~ horsepower", load("auto"))
    return _Transformations(PowerRefits.of(fit, "transformations"), sandwich_note(fit))


class _Transformations(Explorer):
    def __init__(self, refits: PowerRefits, aside: str) -> None:
        self.refits, self.sample = refits, refits.sample
        self.refit = lru_cache(maxsize=1)(refits.fit)
        self.plain_aic = refits.fit("none", "none").overall["aic"]
        self.interval = "prediction" if self.sample.weights is None else "confidence"
        # Quantiles keep the curve smooth where a transformation stretches the axis.
        self.along = np.union1d(grid(self.sample), np.quantile(refits.x.values, np.arange(40) / 40))
        self.opening = x, y, quadratic = refits.start()
        self.remark = (refits.remark(x, y, quadratic) + aside).strip()
        super().__init__(
            {
                "x": _ladder(refits.x, "x", x),
                "y": _ladder(refits.y, "y", y),
                "quadratic": controls.switch("Quadratic", quadratic),
            },
            columns=2,
            rows=2,
            size=(8.6, 5.6),
        )

    def fit(self) -> LeastSquares:
        return self.refit(self["x"], self["y"], quadratic=self["quadratic"])

    def still(self, straight: Axes, original: Axes, residuals: Axes, qq: Axes) -> None:
        x, y = self.refits.x, self.refits.y
        across, up = self.sample.describe(x.name), self.sample.describe(y.name)
        straight.set(xlim=transformed_axes.LIMITS, ylim=transformed_axes.LIMITS)
        marks.name_axes(straight, across, up)
        for axis in (straight.xaxis, straight.yaxis):
            transformed_axes.make_room(axis)

        marks.points(original, x.values, y.values)
        original.set(xlim=marks.padded(x.values), ylim=marks.padded(y.values, 0.15))
        original.set_title("Back on the original scale")
        marks.name_data_axes(original, self.sample, x.name, up)
        looks = {"Fitted curve": style.LINE, f"95% {self.interval} band": style.BAND}
        marks.legend(original, looks, marks.free_corner(x.values, y.values))
        across = f"{shorten(across, 24)}, spaced as above"
        _frame_residuals(residuals, qq, across, len(x.values))

    def moving(self, straight: Axes, original: Axes, residuals: Axes, qq: Axes) -> Reading:
        try:
            fit = self.fit()
        except RegkitError as refusal:
            _title(straight, "No fit: the line below says why")
            return Reading(str(refusal))
        across, up = _stretch(self.refits.x, self["x"]), _stretch(self.refits.y, self["y"])
        x, rows = across.place(self.refits.x.values), rows_at(fit.sample, self.along)
        mean, response = fit.mean_at(rows), Response.of(fit.sample)

        _title(straight, fit.formula)
        transformed_axes.draw_across(straight, across)
        transformed_axes.draw_upward(straight, up)
        marks.points(straight, x, up.place_transformed(fit.sample.y))
        straight.plot(across.place(self.along), up.place_transformed(mean), **style.LINE)
        original.plot(self.along, response.curve(mean), **style.LINE)
        formula = f'The formula is "{fit.formula}".'
        if self.remark and tuple(self.values.values()) == self.opening:
            formula += f" {self.remark}"
        if fit.caveat:
            return Reading(f"{formula} {fit.caveat}", formula=fit.formula, aic=np.nan, gain=np.nan)

        margin = fit.half_width(rows, self.interval, 0.95)
        draw_band(original, self.along, response, mean, margin)
        transformed_axes.draw_across(residuals, across, labels=False)
        unseen = _draw_checks(residuals, qq, x, fit.influence.studentized)

        aic = fit.overall["aic"] + response.aic_correction
        sentence = f"{formula} {self._score(aic)}{unseen}"
        if response.outside(np.array([mean - margin, mean + margin])).any():
            sentence += f" In places the band reaches values that no {response.name} could give."
        return Reading(sentence, formula=fit.formula, aic=aic, gain=self.plain_aic - aic)

    def _score(self, aic: float) -> str:
        name, gain = self.refits.y.name, self.plain_aic - aic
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
    if fit is None:
        fit = lm("volume ~ diameter", load("trees"))
    return _BoxCox(Likelihood.of(fit, "box_cox"))


class _BoxCox(Explorer):
    def __init__(self, likelihood: Likelihood) -> None:
        self.likelihood, self.sample = likelihood, likelihood.sample
        self.result = likelihood.maximize(0.95, (-3, 3))
        self.refit = lru_cache(maxsize=1)(self._fit)
        # Whole numbers that take in the best power, and 1, with room to spare.
        low = max(min(np.floor(self.result.best - 0.5), -1), -3)
        high = min(max(np.ceil(self.result.best + 0.5), 2), 3)
        self.powers = low, high
        super().__init__(
            {"power": controls.slider("Power, λ", low, high, 1, step=0.01)},
            columns=3,
            widths=(5, 4, 4),
            size=(8.6, 3.3),
        )

    def _fit(self, power: float) -> tuple[Floats, Floats]:
        """The fitted values, on a scale of their own, and the studentized residuals."""
        fit = self.likelihood.refit(power)
        return fit.sample.y - fit.residual_values, fit.influence.studentized

    def still(self, profile: Axes, residuals: Axes, qq: Axes) -> None:
        draw_profile(profile, self.result, *self.powers)
        profile.set_title(f"Drag the power of {shorten(self.sample.response, 14)}")
        n = len(self.sample.y)
        _frame_residuals(residuals, qq, "Fitted value, low to high", n)

    def moving(self, profile: Axes, residuals: Axes, qq: Axes) -> Reading:
        ((power, log_lik),), result = self.handles().tolist(), self.result
        profile.plot(power, log_lik, **style.MARKED.but(ms=9))
        fitted, r = self.refit(power)
        places = (fitted - fitted.min()) / max(np.ptp(fitted), 1e-6)
        unseen = _draw_checks(residuals, qq, places, r)
        inside, drop = log_lik >= result.cut, max(result.top - log_lik, 0)
        return Reading(
            f"{result.subject} is {fixed(result.best)}. At λ = {fixed(power)} the "
            f"log-likelihood is {fixed(drop)} lower, so this power is "
            f"{'inside' if inside else 'outside'} the 95% "
            f"interval, which allows a drop of {fixed(result.top - result.cut)}.{unseen}"
            + (f" {result.edge_note}" if result.best in result.bounds else ""),
            log_lik=log_lik,
            drop=drop,
            inside=inside,
        )

    def handles(self) -> Floats:
        return np.array([[self["power"], self.likelihood.at(self["power"])]])

    def dragged(self, handle: int, x: float, y: float) -> Values:
        return {"power": round(x, 2)}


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
