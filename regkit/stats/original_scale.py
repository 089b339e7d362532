"""The way back from a transformed response, g(y), to y itself."""

from dataclasses import dataclass

import numpy as np

from regkit import core, wording
from regkit.arrays import Floats, Mask
from regkit.errors import RegkitError, require_choice
from regkit.formula.expressions import derivative, evaluate
from regkit.formula.inverse import InverseStep, NotMonotoneError, inverse_steps
from regkit.formula.tree import Name, Node, column_names, unquoted
from regkit.stats.sample import Sample


class NoInverseError(RegkitError):
    """The response has no original scale to go back to."""


@dataclass(frozen=True, eq=False)
class Response:
    """A sample's response on its original scale, and the transformation g that was fitted.

    Examples
    --------
    >>> response = Response.of(rk.lm("sqrt(volume) ~ diameter", rk.load("trees")).sample)
    >>> response.name, response.back(np.array([-1.0, 3.0])).tolist()
    ('volume', [0.0, 9.0])
    """

    name: str  # of the column
    values: Floats  # y, in the sample's rows
    expression: Node  # g(y)
    steps: tuple[InverseStep, ...]

    @classmethod
    def of(cls, sample: Sample) -> "Response":
        """Stops, with a NoInverseError, unless g is monotone over the data."""
        label, expression = sample.response, sample.design.response.expression
        name, *others = names = column_names(expression)
        if others:
            raise NoInverseError(
                f"Going back to the original scale needs a response made from one column, but "
                f"{label} uses {wording.listing(list(map(repr, names)))}. Make the quantity that "
                "you want to predict a column of the table, or stay on the model's scale."
            )
        y = sample.values[name]
        try:
            return cls(name, y, expression, tuple(inverse_steps(expression, name, y)))
        except NotMonotoneError:
            raise NoInverseError(
                f"{label} cannot be undone. That needs a response that only rises or only falls "
                f"with {name}, and between {y.min():.6g} and {y.max():.6g} this one does not. "
                "Choose another transformation, or stay on the model's scale."
            ) from None

    @classmethod
    def on(cls, sample: Sample, scale: str) -> "Response":
        """The way to a scale that a user has named. To the model's own, it has no steps."""
        require_choice("scale", scale, ["model", "original"])
        if scale == "original":
            return cls.of(sample)
        label = unquoted(sample.response)
        return cls(label, sample.y, Name(label), ())

    def back(self, transformed: Floats) -> Floats:
        """g⁻¹, for an array of any shape.

        A value that g never takes goes to the end of the scale that it overshot: a negative
        √y gives 0, and a negative 1/y gives infinity. :meth:`outside` finds these.
        """
        return self._undo(transformed)[0]

    def curve(self, fitted: Floats) -> Floats:
        """g⁻¹ for fitted values: NaN where no y could give one."""
        values, outside = self._undo(fitted)
        return np.where(outside, np.nan, values)

    def outside(self, transformed: Floats) -> Mask:
        """Which of these values no y could give."""
        return self._undo(transformed)[1]

    @property
    def linear(self) -> bool:
        """Whether g only shifts and rescales y, if that, so that means stay means."""
        return not column_names(derivative(self.expression, self.name))

    @property
    def centre(self) -> str:
        """What a fitted value estimates on this scale: going back keeps medians, not means."""
        return self.name if self.linear else f"median {self.name}"

    @property
    def aic_correction(self) -> float:
        """NaN if g is flat or vertical at some row, as √y is at 0."""
        with np.errstate(all="ignore"):
            correction = core.aic_correction(self.rate(self.values))
        return correction if np.isfinite(correction) else np.nan

    def rate(self, y: Floats, order: int = 1) -> Floats:
        """g′(y), or a higher derivative."""
        expression = self.expression
        for _ in range(order):
            expression = derivative(expression, self.name)
        return np.broadcast_to(evaluate(expression, {self.name: y}), y.shape)

    def _undo(self, values: Floats) -> tuple[Floats, Mask]:
        outside = np.zeros(np.shape(values), dtype=bool)
        with np.errstate(all="ignore"):
            for step in self.steps:
                if step.low > -np.inf or step.high < np.inf:
                    outside |= (values < step.low) | (values > step.high)
                    values = np.clip(values, step.low, step.high)
                values = step.undo(values)
        return values, outside
