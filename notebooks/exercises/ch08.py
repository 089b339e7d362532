"""Transformations."""

import numpy as np

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_abalone, _trees = rk.load("abalone"), rk.load("trees")
_log_log = rk.lm("log(whole_weight) ~ log(length)", _abalone).coef
_inverse_root = rk.lm("-1/sqrt(volume) ~ diameter", _trees)
_naive, _aic = _inverse_root.glance()["aic"], rk.compare({"fit": _inverse_root})["aic"].item()

exponent = Value(
    answer=_log_log.iloc[1],
    code='answer = rk.lm("log(whole_weight) ~ log(length)", abalone).coef["log(length)"]',
    why="Very near 3, as geometry said: abalone keep much the same shape as they grow.",
    hints=[
        "log(weight) = log(c) + k × log(length). Which coefficient of that line is k?",
        'Fit `"log(whole_weight) ~ log(length)"`, and take its slope.',
    ],
    slips=[
        (_log_log.iloc[0], "That is the intercept, which estimates log(c)."),
        (
            rk.lm("log(whole_weight) ~ length", _abalone).coef.iloc[1],
            "That takes the log of the weight alone. A power law needs the log of both.",
        ),
        (
            rk.lm("log(length) ~ log(whole_weight)", _abalone).coef.iloc[1],
            "That is the line for length from weight. The weight is the response.",
        ),
    ],
)

fertilizer = Choice(
    answer="c",
    why="The spread is already even, so leave y alone. A root or log of x suits a curve that "
    "levels off.",
    hints=[
        "Which variable can you transform without disturbing the spread?",
        "Find this shape among the four bends.",
    ],
    slips={
        "a": "That would spoil a spread that is already even, and make this bend sharper.",
        "b": "A square suits a curve that gets steeper. This one levels off.",
    },
)

corrected = Value(
    answer=_aic,
    code="""
        fit = rk.lm("-1/sqrt(volume) ~ diameter", trees)
        answer = fit.glance()["aic"] - 2 * np.log(0.5 * volume**-1.5).sum()
    """,
    why="That is worse than no transformation, though its uncorrected AIC looks far better.",
    hints=[
        'Start from `rk.lm("-1/sqrt(volume) ~ diameter", trees).glance()["aic"]`.',
        "The stretch is `0.5 * volume**-1.5`. Subtract twice the sum of its logs.",
    ],
    slips=[
        (_naive, "That is on the transformed scale. It still needs the Jacobian."),
        (2 * _naive - _aic, "The correction has the wrong sign: it is subtracted."),
        ((_naive + _aic) / 2, "AIC is −2 times a log-likelihood, so the correction needs its 2."),
        (_aic - 2 * len(_trees) * np.log(2), "The derivative has a factor of ½. Keep it."),
        (
            _naive + 2 * np.log(_trees["volume"]).sum(),
            "1/y is the derivative of the logarithm. This response has a different one.",
        ),
    ],
)

rings = Goal(
    needs=[
        Need(
            lambda now: not now["quadratic"],
            "Switch the quadratic off: two coefficients are enough.",
            slip={"x": "log", "y": "log", "quadratic": True},
        ),
        Need(
            lambda now: now["y"] != "none",
            "No choice of x can cure the funnel or the skew. Move y down the ladder.",
            slip={"x": "log"},
        ),
        Need(
            lambda now: now["gain"] > 1850,
            "The AIC has gone down by {gain:,.0f}. Move x until the smoother is level, and y until "
            "the QQ plot is straightest. Each move changes what the other needs.",
            slip={"x": "log", "y": "log"},
        ),
    ],
    code='rings.reset().set(x="log", y="inverse cube root")',
    why="It took both: x for the bend, and y for the funnel and the skew. Logs of both get most "
    "of the way, and are easier to explain.",
    hints=[
        "The curve levels off, and the funnel widens. Both say: go down the ladder.",
        "Start with the log of both, and then take y a rung lower.",
    ],
)

mildest = Goal(
    needs=[
        Need(
            lambda now: now["inside"],
            "That is {drop:.2f} below the top, and the interval allows 1.92.",
            slip={"power": 0.8},
        ),
        Need(
            lambda now: now["power"] > 0.595,
            "{power:.2f} is inside, but so are larger powers. Go on to where the profile meets "
            "the cut.",
            slip={"power": 0.38},
        ),
    ],
    code="sliding.set(power=0.61)",
    why="Even the mildest power that fits is well short of 1. The square root is inside, as is "
    "the cube root.",
    hints=[
        "Powers nearer to 1 change the response less.",
        "Look for the right-hand edge of the shaded strip, and stay just within it.",
    ],
)

just_outside = Choice(
    answer="a",
    why="With thousands of rows the interval is narrow enough to exclude a power that is, for "
    "every practical purpose, as good.",
    hints=[
        "Why is this interval so much narrower than the trees'?",
        'Plot the residuals of `"whole_weight^0.29 ~ length"`. Can you tell them from the cube '
        "root's?",
    ],
    slips={
        "b": "No power is exactly right, and the interval assumes that one is. Ask whether the "
        "difference matters.",
        "c": "1 is very much farther from the interval than 1/3 is.",
        "d": "The conditions are about the errors. The weights' own shape depends on which lengths "
        "were sampled.",
    },
)
