"""A line for each group, and what its coefficients measure."""

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.plot import marks, style
from regkit.tables.datasets import load
from regkit.wording import number

_GAP = style.SEGMENT.but(color=style.INK, lw=3.5, solid_capstyle="butt", zorder=4)


def baseline() -> Explorer:
    """A house's gas before and after insulation: choose the baseline, the model, and where x is 0.

    Controls: ``model`` ("one line", "parallel" or "separate"), ``baseline``, and ``origin``, which
    is taken from each temperature. Its numbers are the four coefficients.

    Examples
    --------
    >>> round(rk.explore.baseline().set(model="separate").numbers["gap"], 2)
    -2.13
    """
    house, names = load("insulation"), ["Before", "After"]
    x, y, ends = house["temperature"].to_numpy(), house["gas"].to_numpy(), np.array([-1.5, 11])
    members = {name: (house["insulation"] == name).to_numpy() for name in names}
    sliders = {
        "origin": controls.slider("Measure x from (°C)", -1, 10, 0, step=0.5),
        "model": controls.menu("Lines", ["one line", "parallel", "separate"], "parallel"),
        "baseline": controls.menu("Baseline", names, "Before"),
    }

    def scene(ax: Axes) -> Frame:
        looks = {}
        for k, (name, rows) in enumerate(members.items()):
            marks.points(ax, x[rows], y[rows], style.series_points(k))
            looks[name] = style.series_points(k).but(**style.series_line(k))
        ax.set(xlim=ends, ylim=(0.5, 8))
        marks.legend(ax, looks | {"Intercept": style.MARKED, "Gap": _GAP}, "upper right")
        marks.name_axes(ax, *house.attrs["labels"].values())

        def frame(origin: float, model: str, baseline: str) -> Reading:
            (other,) = set(names) - {baseline}
            columns = np.column_stack(
                [x**0, x - origin, members[other], members[other] * (x - origin)]
            )
            size = {"one line": 2, "parallel": 3, "separate": 4}[model]
            b = np.pad(core.least_squares_fit(columns[:, :size], y)[0], (0, 4 - size)).tolist()
            for name, indicator in [(baseline, 0), (other, 1)]:
                line = b[0] + b[2] * indicator + (b[1] + b[3] * indicator) * (ends - origin)
                ax.plot(ends, line, **style.series_line(names.index(name)))
            marks.segments(ax, origin, 0.5, max(b[0], b[0] + b[2]), style.GUIDE)
            marks.segments(ax, origin, b[0], b[0] + b[2], _GAP)
            ax.plot(origin, b[0], **style.MARKED.but(ms=10, zorder=5))
            which = "line" if model == "one line" else f"{baseline} line"
            said = [
                f"Intercept {number(b[0], 3)}: the height of the {which} at {origin:g} °C.",
                f"Slope {number(b[1], 3)}: that line's change for each degree.",
                f"Gap {number(b[2], 3)}: {other} minus {baseline}, at {origin:g} °C.",
                f"Interaction {number(b[3], 3)}: the {other} slope minus the {baseline} slope.",
            ]
            numbers = dict(zip(["intercept", "slope", "gap", "interaction"], b, strict=True))
            return Reading(" ".join(said[:size]), **numbers)

        return frame

    return live(scene, sliders, size=(7.2, 4.2))
