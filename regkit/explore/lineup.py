"""The line-up: can you tell the real residuals from those of a model that is true?"""

from functools import lru_cache
from zlib import crc32

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from regkit import core
from regkit.arrays import Floats
from regkit.errors import generator
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Reading, Values
from regkit.plot import marks, style
from regkit.stats.fit import fitted_values, require_fit
from regkit.stats.least_squares import LeastSquares, lm, testable_residuals
from regkit.stats.simulate import null_residuals
from regkit.tables.datasets import load

PANELS, ROUNDS = 20, 10
_PLOTS = {
    "fitted": "residuals against fitted values",
    "qq": "sorted residuals against normal scores",
    "order": "residuals in the table's order",
}


def line_up(fit: LeastSquares | None = None, *, seed: int = 0) -> Explorer:
    """Find the real residual plot among 19 simulated from the fit. R: ``nullabor::lineup``.

    Takes any least-squares fit. Click a panel; or choose a ``guess`` and then tick ``reveal``.
    ``plot`` is ``"fitted"``, ``"qq"`` or ``"order"``, and each ``round`` deals new decoys.
    A revealed guess is locked. Giving ``guess`` and ``reveal`` together to ``set`` plays anew.

    Examples
    --------
    >>> game = rk.explore.line_up()
    >>> sum(game.set(guess=k, reveal=True).numbers["right"] for k in range(1, 21))
    1
    """
    if fit is None:
        return _LineUp(lm("mpg ~ weight", load("auto").iloc[::3]), seed)
    # The data join the seed, or the real plot would be in the same place for every fit.
    model = crc32(
        require_fit(fit, "line_up").sample.y.astype("<f4").tobytes() + fit.formula.encode()
    )
    return _LineUp(fit, int(generator(seed).integers(2**32)) ^ model)


class _LineUp(Explorer):
    redraw_on = ("plot", "round")

    def __init__(self, fit: LeastSquares, seed: int) -> None:
        self.fit, self.residuals = fit, testable_residuals(fit, "line_up") * fit.sigma
        self.seeds = generator(seed).integers(2**32, size=(len(_PLOTS), ROUNDS))
        self.clouds = lru_cache(1)(self._clouds)  # figure() asks again
        guesses = [("none", 0), *((str(k), k) for k in range(1, PANELS + 1))]
        plots = [("Against fitted", "fitted"), ("Normal QQ", "qq"), ("In order", "order")]
        super().__init__(
            {
                "guess": controls.stops("Your guess", guesses, 0),
                "reveal": controls.switch("Reveal"),
                "plot": controls.menu("Plot", plots, "fitted"),
                "round": controls.menu("Round", range(1, ROUNDS + 1), 1),
            },
            extra_state={"seed": seed},  # and then the guess that each deal was revealed with
            bare=True,
            columns=5,
            rows=4,
            size=(8.6, 6.2),
        )

    def _deal(self, plot: str, turn: int) -> tuple[int, np.random.Generator]:
        """The real panel's number, and the random numbers for the decoys."""
        rng = generator(self.seeds[list(_PLOTS).index(plot), turn - 1])
        return int(rng.integers(1, PANELS + 1)), rng

    def _clouds(self, plot: str, turn: int) -> list[tuple[Floats, Floats]]:
        (real, rng), x = self._deal(plot, turn), np.arange(self.fit.n) + 1.0
        if plot != "order":
            x = core.normal_scores(self.fit.n) if plot == "qq" else fitted_values(self.fit)
        decoys, clouds = null_residuals(self.fit, PANELS - 1, rng), []
        for number in range(1, PANELS + 1):
            e = self.residuals if number == real else next(decoys)
            y = np.sort(e) if plot == "qq" else e
            shown = marks.thin(x, y, 300)
            clouds.append((x[shown], y[shown]))
        return clouds

    def still(self, *axes: Axes) -> None:
        clouds = self.clouds(self["plot"], self["round"])
        x, y = np.hstack(clouds)
        xlim, reach = marks.padded(x, 0.07), 1.1 * np.abs(y).max()
        look = style.POINTS.but(ms=3.6 if self.fit.n > 30 else 5)
        for number, (ax, cloud) in enumerate(zip(axes, clouds, strict=True), start=1):
            ax.set_axis_off()
            ax.set(xlim=xlim, ylim=(-reach, reach))
            ax.set_title(str(number), pad=3)
            _border(ax, style.GUIDE.but(ls="-", lw=0.6))
            if self["plot"] != "qq":
                ax.plot(xlim, [0, 0], **style.GUIDE)
            if self["plot"] == "order" and self.fit.n <= 300:
                ax.plot(*cloud, **style.SEGMENT.but(color=style.SKY, lw=0.6))
            marks.points(ax, *cloud, look)

    def moving(self, *axes: Axes) -> Reading:
        guess, (real, _) = self["guess"], self._deal(self["plot"], self["round"])
        self.controls["guess"].disabled = _deal_name(self.values) in self.extra_state
        tags = {guess: ("Your guess", style.RIVAL_LINE.but(color=style.INK))} if guess else {}
        if self["reveal"]:
            tags[real] = ("Real: found!" if guess == real else "Real", style.SMOOTH.but(lw=3))
        for number, (text, look) in tags.items():
            _border(ax := axes[number - 1], look)
            note = style.NOTE.but(color=look["color"], weight="bold")
            ax.text(1, 1.04, text, transform=ax.transAxes, ha="right", **note)
        return Reading(
            self._sentence(real), right=bool(self["reveal"] and guess == real), guess=guess
        )

    def _sentence(self, real: int) -> str:
        guess = self["guess"]
        if not self["reveal"]:
            thinned = " Each is thinned in the same way." if self.fit.n > 300 else ""
            step = f"You chose {guess}: now tick Reveal." if guess else "Click the odd one out."
            if self.controls["guess"].disabled:
                step = "You have seen this answer. To guess again, move to another round."
            return (
                f"One panel shows the real {_PLOTS[self['plot']]}; the other {PANELS - 1} are "
                f"simulated from the fitted model.{thinned} {step}"
            )
        if guess == real:
            return (
                f"Yes, {real} is real. If the model were true, you would pick it only 1 time in "
                f"{PANELS}. So this is evidence against the model, with p = {1 / PANELS:g}, "
                "provided that you had not seen the real plot before."
            )
        if not guess:
            return f"The real one is {real}. With no guess, there is no test."
        return (
            f"The real one is {real}; {guess} came from a model that is true. The real plot did "
            f"not stand out, so p > {1 / PANELS:g}. That does not show that the model is right."
        )

    def follow(self, changes: Values) -> Values:
        deal = _deal_name(self.values | changes)
        if "guess" in changes and "reveal" in changes:
            self.extra_state.pop(deal, None)
        if any(name in changes for name in self.redraw_on):
            changes = {"guess": 0, "reveal": False} | changes
        if changes.get("reveal"):
            self.extra_state.setdefault(deal, changes.get("guess", self["guess"]))
        return changes | {"guess": self.extra_state[deal]} if deal in self.extra_state else changes

    def clicked(self, panel: int, handle: int | None) -> Values:
        return {} if self.controls["guess"].disabled else {"guess": panel + 1, "reveal": True}


def _deal_name(values: Values) -> str:
    return f"{values['plot']} {values['round']}"


def _border(ax: Axes, look: style.Look) -> None:
    ax.add_artist(
        Rectangle((0, 0), 1, 1, transform=ax.transAxes, fill=False, clip_on=False, **look)
    )
