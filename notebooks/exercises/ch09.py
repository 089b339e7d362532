"""Reading a transformed model."""

import numpy as np

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_auto = rk.load("auto").eval("weight = weight / 1000")
_gallons = rk.lm("1/mpg ~ weight", _auto)
_slope = rk.lm("log(mpg) ~ weight", _auto).coef["weight"]
_quadratic = rk.lm("mpg ~ weight + I(weight^2)", _auto)


def _limits(interval, scale):
    found = _gallons.predict({"weight": 3}, interval=interval, scale=scale)
    return found[["lower", "upper"]].to_numpy()[0]


def _change(step):
    return rk.contrast(_quadratic, "weight", step=step)["estimate"].item()


gallons = Value(
    answer=_limits("prediction", "original"),
    code="""
        gallons = rk.lm("1/mpg ~ weight", auto)
        limits = gallons.predict({"weight": 3}, interval="prediction", scale="original")
        answer = limits[["lower", "upper"]]
    """,
    why="The most gallons per mile is the fewest miles per gallon, so the limits change places.",
    hints=[
        "Weight is in thousands of pounds, so the car is at 3.",
        'Pass `interval="prediction"` and `scale="original"` to `predict`.',
    ],
    slips=[
        (
            _limits("prediction", "model"),
            "Those are gallons per mile. Go back to miles per gallon.",
        ),
        (
            _limits("prediction", "original")[::-1],
            "The reciprocal reverses the order, so the limits must be swapped.",
        ),
        (
            _limits("confidence", "original"),
            "That is the interval for the median of all such cars. One car varies more.",
        ),
    ],
)

budget = Choice(
    answer="d",
    why="A total needs means. With normal errors each mean is exp(1.2²/2) = 2.05 times its median.",
    hints=[
        "Is a total the sum of medians, or of means?",
        "Work out the factor `np.exp(1.2**2 / 2)`.",
    ],
    slips={
        "a": "They cancel on the log scale. In money, the overshoots outweigh the undershoots.",
        "b": "The exponential does inflate large errors, but the budget leaves the errors out.",
        "c": "That was so for the cars, where s is 0.17. The factor grows quickly with s.",
    },
)

per_cent = Value(
    answer=100 * np.expm1(_slope),
    code="""
        slope = rk.lm("log(mpg) ~ weight", auto).coef["weight"]
        answer = 100 * (np.exp(slope) - 1)
    """,
    why="In this model every 1,000 lb multiplies the median by the same factor, 0.70.",
    hints=[
        "Use the third row of the table. Weight is in thousands, so the step is 1.",
        "The ratio is `np.exp(slope)`. A ratio of 0.9 would be a change of −10%.",
    ],
    slips=[
        (100 * _slope, "100 times the slope is near the percentage only when the slope is small."),
        (_slope, "That is the change in log(mpg). Turn it into a ratio, and then a percentage."),
        (np.exp(_slope), "That is the ratio, new over old. By what percentage is it below 1?"),
        (100 * np.exp(_slope), "That is the percentage that remains. How much has gone?"),
        (np.expm1(_slope), "That is the change as a proportion. Multiply by 100."),
        (100 * np.expm1(-_slope), "That is old over new: the gain from losing 1,000 lb."),
    ],
)

good_guess = Goal(
    needs=[
        Need(
            lambda now: now["step"] > 0.499,
            "The step is {step:.2f} thousand pounds. Any tangent does well over a short enough "
            "one, so make it 0.5 or more.",
            slip={"step": 0.1},
        ),
        Need(
            lambda now: now["x"] + now["step"] <= _auto["weight"].max(),
            "The step ends beyond the heaviest car, where nothing shows that the curve holds.",
            slip={"x": 5, "step": 0.5},
        ),
        Need(
            lambda now: abs(now["guess"] / now["change"] - 1) < 0.15,
            "The tangent says {guess:.2f} and the curve {change:.2f}. Keep the step as short as "
            "you may, and go where the curve bends least.",
            slip={"x": 2, "step": 0.5},
        ),
    ],
    code="close.set(x=4.4, step=0.5)",
    why="On this curve what counts is the step as a share of the weight. 500 lb is a quarter of "
    "a light car, but little more than a tenth of a heavy one.",
    hints=[
        "The line under the picture gives the tangent's change and the curve's.",
        "Set the step to 0.5, and slide toward the heavy cars.",
    ],
)

either_side = Value(
    answer=_change("2sd"),
    code="""
        quadratic = rk.lm("mpg ~ weight + I(weight^2)", auto)
        answer = rk.contrast(quadratic, "weight", step="2sd")["estimate"]
    """,
    why='From one SD below to one above is a step of two: "2sd". The "sd" step is half as long.',
    hints=[
        "How long is that step, in standard deviations? Look at the table of steps.",
        'Pass `step="2sd"` to `rk.contrast`.',
    ],
    slips=[
        (_change("sd"), '"sd" goes only half a standard deviation to each side of the mean.'),
        (_change("iqr"), "That step joins the quartiles, and does not involve the mean."),
        (-_change("2sd"), "That is old minus new. Subtract the lighter cars from the heavier."),
        (
            2 * _auto["weight"].std() * _quadratic.coef["weight"],
            "That uses one coefficient alone. The square changes with the weight too.",
        ),
    ],
)

ratio = Choice(
    answer="b",
    why="The exponential of a difference in logs is a ratio, and its limits go back with it.",
    hints=[
        "What is log(new) − log(old) the logarithm of?",
        "exp(−0.30) is 0.74. Has that number any units?",
    ],
    slips={
        "a": "0.74 is a ratio, without units. A difference in mpg needs both medians.",
        "c": "A change of −0.30 in the log is a fall of 26%: the ratio is 0.74.",
        "d": "The interval is for the ratio of two medians. Single cars vary far more.",
    },
)
