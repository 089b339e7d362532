"""Cross-validated scores, model by model and pair by pair."""

import numpy as np
from matplotlib.axes import Axes

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.plot import marks, style
from regkit.plot.figure import drawing
from regkit.stats.cross_validation import CrossValidation, ModelSet


def scores(result: CrossValidation, *, ax: Axes | None = None) -> Axes:
    """A box plot of each model's RMSE over the splits. In R, ``bwplot(caret::resamples(...))``.

    Examples
    --------
    >>> result = rk.cross_validate(rk.lm("mpg ~ weight", rk.load("auto")), repeats=20)
    >>> rk.plot.scores(result).get_xlabel()
    'RMSE in one split (miles per gallon)'
    """
    models = _require_result(result, "plot.scores").models
    with drawing(ax) as ax:
        _boxes(ax, result.rmse, list(map(str, models.fits)))
        marks.name_axes(ax, in_target_units(models, "RMSE in one split"), "Model")
    return ax


def differences(result: CrossValidation, *, ax: Axes | None = None) -> Axes:
    """A box plot of each model's RMSE less the first model's on the same split.

    In R, ``bwplot(diff(caret::resamples(...)))``.

    Examples
    --------
    >>> auto = rk.load("auto")
    >>> fits = {name: rk.lm(f"mpg ~ {name}", auto) for name in ["weight", "horsepower"]}
    >>> rk.plot.differences(rk.cross_validate(fits, repeats=20)).get_title("left")
    'Left of 0 beats weight'
    """
    models = _require_result(result, "plot.differences").models
    first, *others = map(str, models.fits)
    if not others:
        raise RegkitError("plot.differences needs two models or more. For one, use plot.scores.")
    with drawing(ax) as ax:
        _boxes(ax, result.differences, [first, *others])
        ax.axvline(0, **style.GUIDE)
        name = in_target_units(models, "Difference in RMSE")
        marks.name_axes(ax, name, "Model", f"Left of 0 beats {first}")
    return ax


def in_target_units(models: ModelSet, quantity: str) -> str:
    """A quantity's name with the units of what is predicted, if they are known and short."""
    _, bracket, units = models.first.sample.describe(models.target).partition(" (")
    return f"{quantity} ({units}" if bracket and len(units) < 24 else quantity


def _boxes(ax: Axes, values: Floats, names: list[str]) -> None:
    ax.boxplot(
        [row[np.isfinite(row)] for row in values],
        orientation="horizontal",
        tick_labels=[wording.shorten(name, 24) for name in names],
        widths=0.55,
        patch_artist=True,
        boxprops=style.BARS.but(),
        medianprops=style.LINE.but(solid_capstyle="butt"),
        flierprops={"ms": 3, "mew": 0, "markerfacecolor": style.GREY},
    )
    ax.set_ylim(len(names) + 0.6, 0.4)


def _require_result(result: object, caller: str) -> CrossValidation:
    if not isinstance(result, CrossValidation):
        raise RegkitError(
            f"{caller} needs the result of rk.cross_validate, not a {type(result).__name__}."
        )
    return result
