"""Lines that stand up to bad points, and how they are found."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Pointer, Reading, live
from regkit.explore.rows import Pickable, weights_note
from regkit.plot import marks, style
from regkit.plot.least_squares import name_line_axes
from regkit.plot.robust import rival_line
from regkit.stats.curves import line_column
from regkit.stats.fit import Fit, require_fit
from regkit.stats.least_squares import LeastSquares, least_squares, lm
from regkit.stats.robust import straight_line
from regkit.stats.robust_methods import METHODS, choose_method
from regkit.tables.datasets import load
from regkit.wording import count, listing, number

_RIVALS = {
    "least_squares": "Least squares",
    "huber": "Huber",
    "lad": "LAD",
    "tukey": "Tukey",
    "mm": "MM",
}
_MOST_ROWS = 120  # five lines are refitted for every frame


def _line_data(fit: object, caller: str) -> tuple[LeastSquares, Floats]:
    """The unweighted least-squares line through a fit's rows, and its x."""
    plain = least_squares(replace(require_fit(fit, caller).sample, weights=None))
    x = line_column(plain, caller)
    if plain.n < 6:
        raise RegkitError(f"{caller} needs six rows or more, but this fit has {plain.n}.")
    return plain, x


def cluster_drag(fit: Fit | None = None) -> Explorer:
    """Add a cluster of stray points, drag it about, and see which of five lines follow it.

    Takes any straight-line fit, and uses its rows. Controls: ``x``, ``y``, ``size``.

    Examples
    --------
    >>> slopes = rk.explore.cluster_drag().numbers
    >>> slopes["huber"] < 0 < slopes["mm"]
    True
    """
    start = (3.5, 6.0) if fit is None else None
    if fit is None:
        fit = lm("log_light ~ log_temperature", load("stars").query("log_temperature > 3.6"))
    (plain, every_x), rng = _line_data(fit, "cluster_drag"), np.random.default_rng(0)
    kept, sample = np.sort(rng.permutation(plain.n)[:_MOST_ROWS]), plain.sample
    if np.ptp(every_x[kept]) == 0:
        kept = np.union1d(kept, [every_x.argmin(), every_x.argmax()])
    home, n = np.array([every_x[kept], sample.y[kept]]), len(kept)
    note = f" It uses a random {n} of the {plain.n:,} rows." if n < plain.n else ""
    across, up = (marks.padded(values, 0.9) for values in home)
    ends, clean = np.array(marks.padded(across, 0.04)), float(_line("least_squares", *home)[1])
    scatter = rng.normal(size=(n + n // 4, 2)) * np.ptp([across, up], axis=1) * [0.008, 0.012]
    start = start or (float(np.median(home[0])), marks.padded(home[1], 0.6)[1])
    sliders = {
        "x": controls.slider(sample.terms[-1], *across, start[0]),
        "y": controls.slider(sample.response, *up, start[1]),
        "size": controls.whole_slider("Points in the cluster", 0, len(scatter), max(n // 10, 1)),
    }

    def scene(data: Axes, slopes: Axes) -> Frame:
        marks.points(data, *home)
        data.set(xlim=ends, ylim=marks.padded(controls.extremes(sliders["y"]), 0.04))
        name_line_axes(data, sample)
        data.set_title("Drag the cluster")
        steep = 2.4 * np.ptp(data.get_ylim()) / np.ptp(ends)
        reach, rows = clean + np.array([-steep, steep]), range(len(_RIVALS))
        for position in rows:  # each slope runs along a track that looks like its line: a key
            slopes.plot(reach, [position] * 2, **rival_line(position))
        alone = [_line(name, *home)[1] for name in _RIVALS]
        slopes.plot(alone, rows, ls="none", marker="|", ms=26, mew=1.5, color=style.GREY)
        slopes.set(xlim=reach, ylim=(len(rows) - 0.5, -0.5))
        slopes.set_yticks(rows, [name.replace(" ", "\n") for name in _RIVALS.values()])
        marks.name_axes(slopes, "Slope (grey: no cluster)", "", "Who follows?")

        def frame(x: float, y: float, size: int) -> tuple[Reading, Pointer]:
            cluster, found = np.transpose(scatter[:size] + np.array([x, y])), {}
            data.plot(*cluster, **style.MARKED.but(ms=6.5, mew=0.5))
            for position, name in enumerate(_RIVALS):
                intercept, slope = _line(name, *np.hstack([home, cluster])).tolist()
                data.plot(ends, intercept + slope * ends, **(look := rival_line(position)))
                pinned = np.clip(slope, *marks.padded(reach, -0.04))
                tip = "o" if pinned == slope else "><"[int(slope < pinned)]
                slopes.plot(pinned, position, **look.but(marker=tip, ms=12, mec="white", mew=1.5))
                found[name] = slope
            told = listing([f"{_RIVALS[name]} {number(slope, 3)}" for name, slope in found.items()])
            reading = Reading(
                f"The cluster is {size} of {n + size} points ({size / (n + size):.0%}). Without "
                f"it, the least-squares slope is {number(clean, 3)}. With it: {told}."
                f"{note}{weights_note(fit)}",
                share=size / (n + size),
                clean=clean,
                **found,
            )
            return reading, Pointer([(x, y)], dragged=lambda _, x, y: {"x": x, "y": y})

        return frame

    return live(scene, sliders, columns=2, widths=(5, 2), size=(8.6, 4))


def _line(method: str, x: Floats, y: Floats) -> Floats:
    """A method's intercept and slope, or NaN if it has none for these points."""
    with suppress(RegkitError):
        return straight_line(method, x, y)
    return np.full(2, np.nan)


def three_groups(fit: Fit | None = None) -> Explorer:
    """The three groups behind a resistant line, as more and more of the right-hand rows go wrong.

    Takes any straight-line fit, and uses its rows. Controls: ``spoiled``, ``passes``, ``method``.

    Examples
    --------
    >>> groups = rk.explore.three_groups()
    >>> groups.set(spoiled=2).numbers["slope"] > 0 > groups.set(spoiled=8).numbers["slope"]
    True
    """
    fit = lm("mass ~ flipper", load("penguins").dropna().iloc[::11]) if fit is None else fit
    clean, x = _line_data(fit, "three_groups")
    sample, third = clean.sample, -(-clean.n // 3)
    METHODS["tukey"].groups(x)  # stops if too many x are tied
    rows, aside = Pickable(sample, x), weights_note(fit)
    from_right = np.argsort(-x, kind="stable")
    drop = 1.2 * (np.ptp(sample.y) or 1)
    names = [(method.title, name) for name, method in METHODS.items() if method.line]
    sliders = {
        "spoiled": controls.whole_slider("Spoiled points", 0, third, third // 5),
        "passes": controls.whole_slider("Tukey's passes", 1, 6, 1),
        "method": controls.menu("Line", names, "tukey"),
    }

    def scene(ax: Axes) -> Frame:
        y = sample.y
        lowest = y[from_right[: sliders["spoiled"].max]].min() - drop
        ax.set(xlim=marks.padded(x), ylim=marks.padded([lowest, y.min(), y.max()], 0.08))
        looks = {
            "Three-group line": style.LINE,
            "Least squares": style.RIVAL_LINE,
            "A group's centre": _SUMMARY.but(ms=10),
            "Spoiled": style.MARKED,
        }
        marks.legend(ax, looks, "lower left", ncols=2)
        name_line_axes(ax, sample)
        ax.set_title("Three groups, each reduced to one point")

        def frame(spoiled: int, passes: int, method: Any) -> Reading:
            sliders["passes"].disabled = method != "tukey"
            wrong = np.zeros(len(x), dtype=bool)
            wrong[from_right[:spoiled]] = True
            y = sample.y - drop * wrong
            chosen = choose_method(method, passes=passes if method == "tukey" else None)
            assert chosen.line is not None
            left, _, right = groups = chosen.groups(x)
            (intercept, slope), plain = chosen.line(x, y, groups), _line("least_squares", x, y)
            shown, ends = rows.positions, np.array(ax.get_xlim())
            cuts = (x[left].max() + x[~left].min()) / 2, (x[right].min() + x[~right].max()) / 2
            marks.segments(ax, cuts, *marks.padded(sample.y), style.GUIDE)
            good, bad = shown[~wrong[shown]], shown[wrong[shown]]
            marks.points(ax, x[good], y[good])
            marks.points(ax, x[bad], y[bad], style.MARKED)
            ax.plot(ends, plain[0] + plain[1] * ends, **style.RIVAL_LINE)
            ax.plot(ends, intercept + slope * ends, **style.LINE)
            centre = np.mean if method == "three-means" else np.median
            ax.plot(*core.group_centres(x, y, groups, centre), **_SUMMARY)
            sizes = [f"{rows.sum():,}" for rows in groups]
            return Reading(
                f"Groups of {listing(sizes)}, with {count(spoiled, 'point')} spoiled. "
                f"{METHODS[method].title} has slope {number(slope, 3)}; least squares has "
                f"{number(plain[1], 3)}, and had {number(clean.estimates[1], 3)} with none "
                f"spoiled.{aside}{rows.note}",
                slope=float(slope),
                least_squares=float(plain[1]),
            )

        return frame

    return live(scene, sliders, size=(7.6, 4.2))


_SUMMARY = style.MARKED.but(marker="P", ms=14, color=style.INK, zorder=5)
