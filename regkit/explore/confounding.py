"""A world whose causes are known, in which to try adjusting for things."""

import numpy as np
from matplotlib.axes import Axes

from regkit.errors import generator
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.plot import marks, style
from regkit.plot.histograms import full_bars
from regkit.wording import fixed

ROWS, STUDIES = 200, 300
_PLACES = {"x": 0j, "y": 4 + 0j, "confounder": 2 + 2.2j, "mediator": 2 - 1.1j, "collider": 2 - 2.6j}
_BOX = 0.85 * np.array([-1 - 0.3j, 1 - 0.3j, 1 + 0.3j, -1 + 0.3j, -1 - 0.3j])


def causes() -> Explorer:
    """Build a world from arrows, choose what to adjust for, and see whether the truth comes back.

    Each variable is the sum of its causes, times their arrows' strengths, plus normal noise.
    Controls: the strengths ``direct``, ``confounder``, ``mediator`` and ``collider``; the switches
    ``adjust_confounder``, ``adjust_mediator``, ``adjust_collider``; and ``randomize``, which sets x
    by chance. Its numbers are the ``total`` effect, the mean ``estimate``, and its ``bias``.

    Examples
    --------
    >>> world = rk.explore.causes()
    >>> [round(abs(world.set(adjust_confounder=k).numbers["bias"]), 1) for k in (False, True)]
    [0.5, 0.0]
    """
    noise = generator(9).standard_normal((STUDIES, ROWS, 5))
    noise -= noise.mean(axis=1, keepdims=True)
    products, roles = noise.mT @ noise, list(_PLACES)[2:]  # each study needs nothing more
    sliders = {"direct": controls.slider("Direct effect", -1, 1, 0.5, step=0.1)}
    sliders |= {
        k: controls.slider(f"{k.title()}'s arrows", 0, 1, 1 if k == "confounder" else 0, step=0.1)
        for k in roles
    }
    sliders |= {f"adjust_{k}": controls.switch(f"Adjust for the {k}") for k in roles}
    sliders["randomize"] = controls.switch("Set x at random")
    truth = style.RIVAL_LINE.but(zorder=4)

    def scene(diagram: Axes, pile: Axes) -> Frame:
        diagram.set_axis_off()
        diagram.set(xlim=(-0.6, 4.6), ylim=(-3.2, 2.9), title="The world (boxed: adjusted for)")
        for name, place in _PLACES.items():
            diagram.text(place.real, place.imag, name, ha="center", va="center")
        pile.set(xlim=(-2, 3), ylim=(0, 1.25), yticks=[])
        marks.legend(pile, {"The true total effect": truth}, "upper center")
        marks.name_axes(pile, "Fitted slope of x", "Studies", f"{STUDIES} studies of {ROWS} cases")

        def frame(direct: float, randomize: bool, **now: float) -> Reading:
            a, m, c = (now[role] for role in roles)
            arrows = [  # each after those that lead into its tail
                ("confounder", "x", 0 if randomize else a),
                ("x", "mediator", m),
                *[("x", "y", direct), ("confounder", "y", a), ("mediator", "y", m)],
                *[("x", "collider", c), ("y", "collider", c)],
            ]
            made = dict(zip(_PLACES, np.eye(5), strict=True))  # of the five noises
            for cause, effect, strength in arrows:
                made[effect] = made[effect] + strength * made[cause]
                _arrow(diagram, _PLACES[cause], _PLACES[effect], strength)
            adjusted = [role for role in roles if now[f"adjust_{role}"]]
            for role in adjusted:
                box = _PLACES[role] + _BOX
                diagram.plot(box.real, box.imag, **style.SMOOTH)
            x = np.array([made[name] for name in ["x", *adjusted]])
            slopes = np.linalg.solve(x @ products @ x.T, x @ products @ made["y"][:, None])[:, 0, 0]
            total, mean = direct + m * m, float(slopes.mean())
            full_bars(pile, slopes, np.linspace(-2, 3, 101))
            marks.segments(pile, total, 0, 1.05, truth)
            verdict = (
                "recovers it" if abs(mean - total) < 0.03 else f"is off by {fixed(mean - total)}"
            )
            return Reading(
                f"Raising x by 1 raises y by {fixed(total)} in all: {fixed(direct)} directly, and "
                f"{fixed(m * m)} through the mediator. The model y ~ "
                f"{' + '.join(['x', *adjusted])} "
                f"gives a mean slope of {fixed(mean)}, which {verdict}.",
                total=total,
                estimate=mean,
                bias=mean - total,
            )

        return frame

    return live(scene, sliders, columns=2, size=(8.6, 3.6))


def _arrow(ax: Axes, tail: complex, head: complex, strength: float) -> None:
    """One line with its two barbs. It is faint if the arrow is not there."""
    way = (head - tail) / abs(head - tail)
    tail, head = tail + 0.55 * way, head - 0.55 * way
    line = np.array([tail, head, head - (0.25 + 0.12j) * way, head, head - (0.25 - 0.12j) * way])
    look = style.LINE.but(lw=0.8 + 2 * abs(strength)) if strength else style.GUIDE.but(alpha=0.3)
    ax.plot(line.real, line.imag, **look)
