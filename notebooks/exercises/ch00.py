"""Start here."""

import regkit as rk
from regkit.exercise import Goal, Need, Value

_fit = rk.lm("mass ~ flipper", rk.load("penguins"))
_intercept, _slope = _fit.coef

ten_millimetres = Value(
    answer=10 * _slope,
    code='answer = 10 * fit.coef["flipper"]',
    why="On a straight line every millimetre adds the same amount, so ten add ten times as much.",
    hints=[
        "The estimate beside `flipper` is in grams for each millimetre.",
        "Multiply that estimate by 10.",
    ],
    slips=[
        (_slope, "That is the difference for one millimetre. These flippers differ by ten."),
        (
            _intercept + 10 * _slope,
            "That is the line's height at a flipper of 10 mm. A difference needs only the slope.",
        ),
    ],
)

downhill = Goal(
    needs=[
        Need(
            lambda now: now["slope"] < 0,
            "The slope is {slope:.1f}, still uphill. Points far to the left or right pull hardest.",
            slip={"x": 200, "y": 2000},
        )
    ],
    code="drag.reset().set(x=145, y=6750)",
    why="A point far from the others along x has a long lever.",
    hints=[
        "Think of the line as a see-saw, balanced in the middle of the points.",
        "Drag one penguin right into the top left corner, and another into the bottom right.",
    ],
)
