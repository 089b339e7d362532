"""What a search finds in pure noise, and what a penalty does to the slopes."""

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.errors import generator
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.plot import marks, style
from regkit.plot.multiple import draw_path
from regkit.stats.least_squares import LeastSquares, lm
from regkit.stats.shrinkage import shrink
from regkit.stats.simulate import line_design
from regkit.tables.datasets import load
from regkit.wording import count, fixed, number, p_equals

ROWS, MOST, STUDIES = 40, 100, 400


def noise_search() -> Explorer:
    """Pick the best of many predictors that are all pure noise, and then try it on new rows.

    Controls: how many ``candidates`` there are, and which ``study`` is shown.

    Examples
    --------
    >>> alarms = rk.explore.noise_search().set(candidates=20).numbers["alarms"]
    >>> abs(alarms - (1 - 0.95**20)) < 0.05
    True
    """
    rng = generator(12)
    noise = rng.standard_normal((STUDIES, MOST + 1, ROWS), dtype=np.float32)  # y comes first
    unit = noise - noise.mean(axis=2, keepdims=True)
    unit /= np.linalg.norm(unit, axis=2, keepdims=True)
    r = np.vecdot(unit[:, 1:], unit[:, :1]).astype(float)
    p_values = core.t_p_value(r * np.sqrt((ROWS - 2) / (1 - r * r)), ROWS - 2)
    alarms = (np.minimum.accumulate(p_values, axis=1) < 0.05).mean(axis=0)
    old, new = noise[:20].astype(float), rng.standard_normal((20, MOST + 1, ROWS))
    ends = np.array([-3.4, 3.4])
    sliders = {
        "candidates": controls.whole_slider("Candidates", 1, MOST, 20),
        "study": controls.whole_slider("Study", 1, 20, 1),
    }

    def scene(found: Axes, again: Axes, tally: Axes) -> Frame:
        for ax, title in [(found, "The best candidate"), (again, "The same, in new rows")]:
            ax.set(xlim=ends, ylim=ends)
            marks.name_axes(ax, "x", "y", title)
        marks.legend(again, {"Old line": style.LINE, "New line": style.RIVAL_LINE}, "upper left")
        tally.plot(np.arange(MOST) + 1, 100 * alarms, **style.LINE.but(color=style.BLUE))
        tally.set(xlim=(-2, MOST + 3), ylim=(0, 104))
        marks.name_axes(tally, "Candidates", "Best has p < 0.05 (%)", f"{STUDIES} studies")

        def frame(candidates: int, study: int) -> Reading:
            best = int(p_values[study - 1, :candidates].argmin())
            lines = []
            for ax, rows in [(found, old[study - 1]), (again, new[study - 1])]:
                marks.points(ax, rows[best + 1], rows[0])
                b, _ = core.least_squares_fit(line_design(rows[best + 1]), rows[0])
                lines.append(b)
                ax.plot(ends, lines[0][0] + lines[0][1] * ends, **style.LINE)
            again.plot(ends, b[0] + b[1] * ends, **style.RIVAL_LINE)
            tally.plot(candidates, 100 * alarms[candidates - 1], **style.MARKED)
            p_value, share = float(p_values[study - 1, best]), float(alarms[candidates - 1])
            return Reading(
                f"No candidate has any link with y. The best of {count(candidates, 'candidate')} "
                f"has slope {fixed(lines[0][1])}, with {p_equals(p_value)}. In new rows its slope "
                f"is {fixed(b[1])}. Such a search gives p < 0.05 in {share:.0%} of studies.",
                p_value=p_value,
                alarms=share,
            )

        return frame

    return live(scene, sliders, columns=3, size=(9.4, 3.4))


def penalty(fit: LeastSquares | None = None) -> Explorer:
    """Raise the penalty, and watch the slopes shrink and the held-out error change.

    Takes any least-squares fit with an intercept and a predictor. Controls: ``step``, from 1 for
    the smallest penalty to 100 for the largest, and ``method``.

    Examples
    --------
    >>> rk.explore.penalty().set(step=100).numbers["kept"]
    0
    """
    fit = lm("fat ~ .", load("bodyfat").iloc[::4]) if fit is None else fit
    results = {name: shrink(fit, method=name) for name in ("lasso", "ridge")}
    sliders = {
        "step": controls.whole_slider("Penalty, in steps", 1, 100, 20),
        "method": controls.menu("Method", results.keys(), "lasso"),
    }

    def scene(slopes: Axes, errors: Axes, method: str) -> Frame:
        result = results[method]
        scores, path = result.scores[::-1], result.path.to_numpy()[::-1, 1:] * result.spreads
        draw_path(slopes, result)
        slopes.set_title("The slopes")
        errors.plot(along := np.log10(scores.index), scores, **style.LINE)
        name = marks.in_response_units(fit.sample, "RMSE")
        marks.name_axes(errors, slopes.get_xlabel(), name, "Held-out error")

        def frame(step: int) -> Reading:
            k = step - 1
            marks.segments(slopes, along[k], *slopes.get_ylim(), style.GUIDE.but(color=style.INK))
            marks.points(slopes, np.full(path.shape[1], along[k]), path[k], style.MARKED.but(ms=5))
            errors.plot(along[k], rmse := float(scores.iloc[k]), **style.MARKED.but(ms=10))
            kept = int(np.count_nonzero(path[k]))
            return Reading(
                f"At a penalty of {number(scores.index[k], 3)}, slopes that are not 0: {kept} of "
                f"{path.shape[1]}. The cross-validated RMSE is {number(rmse, 3)}.",
                penalty=float(scores.index[k]),
                kept=kept,
                rmse=rmse,
                excess=rmse / float(scores.min()) - 1,
            )

        return frame

    return live(scene, sliders, columns=2, widths=(3, 2))
