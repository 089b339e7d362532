"""Transformations."""

import numpy as np

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_abalone, _trees = rk.load("abalone"), rk.load("trees")
_log_log = rk.lm("log(whole_weight) ~ log(length)", _abalone).coef
_plain_aic = rk.lm("log(volume) ~ log(diameter)", _trees).glance()["aic"]
_correction = 2 * np.log(_trees["volume"]).sum()


def _ring_concerns(now):
    return rk.check(rk.lm(now["formula"], _abalone)).concerns


exponent = Value(
    answer=_log_log.iloc[1],
    digits=3,
    code='answer = rk.lm("log(whole_weight) ~ log(length)", abalone).coef["log(length)"]',
    why="It is very near the 3 that we guessed. Abalone keep much the same shape as they grow.",
    hints=[
        "log(weight) = log(c) + k × log(length). Which coefficient of that line is k?",
        "The columns are `whole_weight` and `length`. Put each inside `log()` in the formula.",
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
        "d": "A root of y would make the spread uneven, and this bend sharper. Leave y as it is.",
    },
)

rings = Goal(
    needs=[
        Need(
            lambda now: now["y"] != "none",
            "The residuals still form a funnel, and no choice of x can remove that. Try a lower "
            "power of y.",
            slip={"x": "log"},
        ),
        Need(
            lambda now: "linearity" not in _ring_concerns(now),
            "The residuals still bend. If the smoother makes an arch, try a lower power of x. If "
            "it makes a U, try a higher one. If no x helps, the power of y may be too low.",
            slip={"y": "log"},
        ),
        Need(
            lambda now: "spread" not in _ring_concerns(now),
            "The bend has gone, but the spread is uneven. If it is wider on the right, try a lower "
            "power of y. If it is wider on the left, try a higher one.",
            slip={"x": "log", "y": "inverse square root"},
        ),
    ],
    code='rings.reset().set(x="log", y="log")',
    why="You needed y for the funnel, and x for the bend. Of the choices that pass, the log of "
    "both is the easiest to explain. Look at the QQ plot too: skew may remain, which matters "
    "for prediction intervals.",
    hints=[
        "The spread grows with the fitted value, so which way should its power go?",
        "When the band has an even height, move x one step at a time, and watch the smoother.",
    ],
)

corrected = Value(
    answer=_plain_aic + _correction,
    digits=4,
    code="""
        fit = rk.lm("log(volume) ~ log(diameter)", trees)
        answer = fit.glance()["aic"] + (2 * np.log(volume)).sum()
    """,
    why="Only the scale of y needs a correction. A transformation of x does not change the units "
    "of the residuals.",
    hints=[
        'The plain AIC of a fit is `fit.glance()["aic"]`.',
        "The correction depends only on the response. Has the response changed from our example?",
    ],
    slips=[
        (_plain_aic, "That is the plain AIC, on the log scale. It still needs the correction."),
        (_plain_aic - _correction, "The log made the AIC too low, so add the correction."),
        (_plain_aic + _correction / 2, "Each tree adds 2 × log y. The 2 is missing."),
        (
            _plain_aic + _correction + 2 * np.log(_trees["diameter"]).sum(),
            "That corrects for the log of x too. Only the response needs a correction.",
        ),
        (
            rk.lm("log(volume) ~ diameter", _trees).glance()["aic"] + _correction,
            "That is for `log(volume) ~ diameter`. Take the log of the diameter too.",
        ),
    ],
)

two_scores = Written(
    answer="These two AICs cannot be compared, because the responses are on different scales. "
    "Logs of prices are small numbers, so their residuals are small even if the predictions are "
    "no better. Look at the residual plots of both models first. Then use `rk.compare`, which "
    "corrects the AIC for the change of scale.",
    look_for=[
        "It says that the two responses are on different scales.",
        "It says that the log makes the residuals smaller, whether or not the fit is better.",
        "It does not claim that the log model is worse. We cannot tell yet.",
        "It suggests the residual plots, and a corrected AIC.",
    ],
    hints=[
        "What happened to the trees' AIC when we only divided the volume by 1,000?",
        "What should you look at before any score?",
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
            "the dotted line.",
            slip={"power": 0.38},
        ),
    ],
    code="sliding.set(power=0.61)",
    why="Even the largest power that fits is far below 1. The square root is inside the "
    "interval, and so is the cube root.",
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

mammal_model = Model(
    data=rk.load("mammals"),
    response="brain",
    needs=[
        Need(
            lambda now: "body" in now["predictors"],
            "The fit does not use the mass of the body. Put it on the right of the `~`.",
            slip='answer = rk.lm("log(brain) ~ 1", mammals)',
        ),
        Need(
            lambda now: not now["left_out"],
            "Keep all the rows. On a suitable scale, even the elephants are not unusual.",
            slip='answer = rk.lm("log(brain) ~ log(body)", mammals.query("body < 1000"))',
        ),
        Need(
            lambda now: "linearity" not in now["concerns"],
            "The residuals bend. Both variables run from tiny to huge, so both may need a lower "
            "power.",
            slip='answer = rk.lm("log(brain) ~ body", mammals)',
        ),
        Need(
            lambda now: "spread" not in now["concerns"],
            "The spread of the residuals is uneven. Try another power of the response, and then "
            "choose the power of the predictor again.",
            slip='answer = rk.lm("brain^(1/3) ~ I(body^(1/3))", mammals)',
        ),
        Need(
            lambda now: not now["concerns"] & {"normality", "outliers", "influence"},
            "A few mammals still lie far from the others, or have a large influence. `rk.check` "
            "names them. Try other powers.",
            slip='answer = rk.lm("brain^0.1 ~ I(body^0.1)", mammals)',
        ),
    ],
    code='answer = rk.lm("log(brain) ~ log(body)", mammals)',
    why="On these scales the check finds no bend and no funnel.",
    hints=[
        'Begin with `rk.plot.first_look("brain ~ body", mammals)`. Where are most of the dots?',
        "`rk.explore.transformations` takes your own fit. Choose y first, and then x.",
    ],
)

_power = rk.lm("log(brain) ~ log(body)", rk.load("mammals")).tidy().loc["log(body)"]

mammal_report = Written(
    answer="I took the log of both masses, because on the original scales a few huge mammals "
    "decided the line, and the residuals had a bend and a funnel. With logs, the check found no "
    f"concern. The estimated power is {_power['estimate']:.2f} (95% interval "
    f"{_power['lower']:.2f} to {_power['upper']:.2f}). That is less than 1, so larger mammals "
    "have smaller brains for their size. Related mammals are alike, so the interval may be too "
    "narrow.",
    look_for=[
        "It names the scales, with a reason from the plots or from the subject.",
        "It says what the check found.",
        "It compares the power, and its interval, with 1.",
        "It names a limit: related mammals, how these were chosen, or the range of the data.",
    ],
    hints=[
        "In a log-log model, the slope is the power k.",
        "Is 1 inside the slope's 95% interval?",
    ],
)
