"""The three bands about a fitted line: for a mean, for the whole line, and for a new case."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice, require_level
from regkit.plot import marks, style
from regkit.plot.figure import drawing
from regkit.plot.style import Look
from regkit.stats.curves import adjusted_response, grid, main_predictor, rows_at
from regkit.stats.least_squares import LeastSquares, require_least_squares


@dataclass(frozen=True)
class Band:
    name: str
    covers: str
    look: Look
    interval: str
    simultaneous: str | None = None

    def half_width(self, fit: LeastSquares, rows: Floats, level: float) -> Floats:
        return fit.half_width(rows, self.interval, level, simultaneous=self.simultaneous)


BANDS = {
    "confidence": Band("Confidence", "the mean at one x", style.BAND.but(alpha=0.55), "confidence"),
    "working-hotelling": Band(
        "Working-Hotelling",
        "the whole line",
        style.RIVAL_LINE.but(lw=1.4),
        "confidence",
        "working-hotelling",
    ),
    "prediction": Band(
        "Prediction", "one new case", style.SMOOTH.but(ls=(0, (1, 1.2))), "prediction"
    ),
}


def bands(
    fit: LeastSquares,
    kinds: str | Sequence[str] = ("confidence", "prediction"),
    *,
    level: float = 0.95,
    points: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """The fitted line inside its bands. In R, ``matlines`` on the result of ``predict``.

    With several predictors it runs along the first numeric one, with the others held fixed.

    Parameters
    ----------
    kinds : any of "confidence", "working-hotelling" and "prediction"
    points : bool
        Without the data, the bands for the mean fill the picture.

    Examples
    --------
    >>> ax = rk.plot.bands(rk.lm("maxHR ~ age", rk.load("heart")), "working-hotelling")
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['Working-Hotelling (95%): the whole line']
    """
    kinds = list(kinds) if isinstance(kinds, list | tuple) else [str(kinds)]
    for kind in kinds:
        require_choice("A band", kind, BANDS)
    require_level(level)
    predictor = require_bands(fit, "plot.bands", kinds)
    with drawing(ax) as ax:
        if points:
            marks.points(ax, fit.sample.values[predictor], adjusted_response(fit))
        draw_bands(ax, fit, grid(fit.sample), kinds, level)
        chosen = [BANDS[kind] for kind in kinds]
        marks.legend(ax, {f"{b.name} ({100 * level:g}%): {b.covers}": b.look for b in chosen})
        marks.name_data_axes(ax, fit.sample, predictor)
        marks.say_adjusted(ax, fit.sample)
    return ax


def require_bands(fit: LeastSquares, caller: str, kinds: Sequence[str]) -> str:
    """The name of the fit's predictor. Stops unless the fit has these bands."""
    predictor = main_predictor(require_least_squares(fit, caller), caller)
    if fit.caveat:
        raise RegkitError(f"{caller} needs an estimate of the noise. {fit.caveat}")
    if "prediction" in kinds and fit.sample.weights is not None:
        raise RegkitError(
            f"{caller} needs an unweighted fit for a prediction band, because each new case has "
            "its own weight. Use rk.plot.bands(fit, 'confidence'), or fit.predict with weights=."
        )
    return predictor


def draw_bands(
    ax: Axes, fit: LeastSquares, along: Floats, kinds: Sequence[str], level: float
) -> None:
    rows = rows_at(fit.sample, along)
    mean = fit.mean_at(rows)
    ax.plot(along, mean, **style.LINE.but(lw=1.5))
    for band in (BANDS[kind] for kind in kinds):
        margin = band.half_width(fit, rows, level)
        if "facecolor" in band.look:
            ax.fill_between(along, mean - margin, mean + margin, **band.look)
        else:
            ax.plot(along, np.column_stack([mean - margin, mean + margin]), **band.look)
