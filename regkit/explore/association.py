"""What a correlation looks like, and why it gives two lines."""

import numpy as np
from matplotlib.axes import Axes

from regkit.errors import generator
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.plot import marks, style
from regkit.stats.simulate import uncorrelated_pair
from regkit.wording import fixed

_LIMITS = {"xlim": (-3.4, 3.4), "ylim": (-3.4, 3.4)}
_MYSTERIES = {"A": 0.55, "B": -0.85, "C": 0.25, "D": -0.45}


def correlation() -> Explorer:
    """Set the correlation of one cloud, until it looks like another whose r is hidden.

    Controls: ``r``, and the ``cloud`` to match. Its number ``miss`` is your r less the hidden one.

    Examples
    --------
    >>> round(rk.explore.correlation().set(r=0.6).numbers["miss"], 2)
    0.05
    """
    own, hidden = (uncorrelated_pair(150, generator(seed)) for seed in (1, 2))
    sliders = {
        "r": controls.slider("Correlation, r", -1, 1, 0.9, step=0.05),
        "cloud": controls.menu("Cloud to match", _MYSTERIES, "A"),
    }

    def scene(left: Axes, right: Axes) -> Frame:
        for ax, title in [(left, "You set r"), (right, "What is r here?")]:
            ax.set(**_LIMITS)
            marks.name_axes(ax, "x (SDs from its mean)", "y (SDs from its mean)", title)

        def frame(r: float, cloud: str) -> Reading:
            for ax, (x, noise), size in [(left, own, r), (right, hidden, _MYSTERIES[cloud])]:
                marks.points(ax, x, size * x + (1 - size**2) ** 0.5 * noise)
            return Reading(
                f"On the left, r = {fixed(r)}. Cases that are 1 SD above average in x are, on "
                f"average, {fixed(abs(r))} SDs {'below' if r < 0 else 'above'} average in y.",
                miss=r - _MYSTERIES[cloud],
            )

        return frame

    return live(scene, sliders, columns=2)


def two_lines() -> Explorer:
    """Predict y from x, and x from y. Both lines lean toward the mean, unless r is 1.

    Controls: ``r``, and ``x``, the middle of a strip of cases.

    Examples
    --------
    >>> rk.explore.two_lines().set(r=0.5, x=2).numbers["predicted"]
    1.0
    """
    first, noise = uncorrelated_pair(400, generator(6))
    ends, equal = np.array([-3.4, 3.4]), style.GUIDE.but(lw=1.5)
    sliders = {
        "r": controls.slider("Correlation, r", 0.05, 1, 0.5, step=0.05),
        "x": controls.slider("Strip at x =", -2, 2, 1.5, step=0.1),
    }

    def scene(ax: Axes) -> Frame:
        ax.set(**_LIMITS)
        ax.plot(ends, ends, **equal)
        looks = {"y from x": style.LINE, "x from y": style.RIVAL_LINE, "y = x": equal}
        marks.legend(ax, looks | {"The strip's mean": style.MARKED}, "upper left")
        marks.name_axes(ax, "x (SDs from its mean)", "y (SDs from its mean)")

        def frame(r: float, x: float) -> Reading:
            y, inside = r * first + (1 - r**2) ** 0.5 * noise, np.abs(first - x) < 0.3
            marks.points(ax, first[~inside], y[~inside], style.POINTS.but(alpha=0.3))
            marks.points(ax, first[inside], y[inside], style.POINTS.but(alpha=1))
            marks.segments(
                ax, [x - 0.3, x + 0.3], ends[0], ends[1], style.GUIDE.but(ls="-", lw=0.6)
            )
            ax.plot(ends, r * ends, **style.LINE)
            ax.plot(r * ends, ends, **style.RIVAL_LINE)
            ax.plot(first[inside].mean(), mean := float(y[inside].mean()), **style.MARKED)
            return Reading(
                f"At x = {fixed(x, 1)} the solid line predicts y = r × x = {fixed(r * x)}. "
                f"The {inside.sum()} cases in the strip have a mean y of {fixed(mean)}.",
                predicted=r * x,
                strip_mean=mean,
            )

        return frame

    return live(scene, sliders, size=(6.4, 4.6))
