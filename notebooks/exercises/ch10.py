"""Weighted least squares."""

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_engel = rk.load("engel")
_income = _engel["income"]
_estimated = rk.estimate_weights(rk.lm("food ~ income", _engel))
_ratio = _estimated[_income.idxmin()] / _estimated[_income.idxmax()]
_houses = rk.load("houses")
_by_area = rk.lm("price ~ area", _houses, weights=1 / _houses["area"]).tidy().loc["area"]


def _limits(sd, multiplier=2.447):
    return [870 - multiplier * sd, 870 + multiplier * sd]


harm = Choice(
    answer="b",
    why="The errors still average zero at every x, so the slope has no bias. Its standard error "
    "comes from a formula that supposes one σ for all the rows.",
    hints=[
        "Look again at the band in the first picture, and at the thousand tables.",
        "A funnel is about the size of the errors. It says nothing about their direction.",
    ],
    slips={
        "a": "A large error is as likely to turn the line down as up.",
        "c": "The band uses one average spread. It is too wide at some x, and too narrow at "
        "others.",
        "d": "More rows estimate the average spread better, but one spread still does not suit "
        "all the rows.",
    },
)

balances = Value(
    answer=9,
    code="answer = (1 / 2**2) / (1 / 6**2)",
    why="One third of the standard deviation is one ninth of the variance. So one precise reading "
    "is as good as the mean of nine of the others.",
    hints=[
        "A weight is proportional to 1 divided by the variance.",
        "Find each instrument's variance. How many times as large is one as the other?",
    ],
    slips=[
        (3, "That is the ratio of the standard deviations. Weights use the variances."),
        (1 / 9, "The more precise instrument should have the larger weight."),
        (1 / 3, "The more precise instrument should have the larger weight. Use the variances."),
        (0.25, "That is 1/variance. Now multiply both weights, so that the other one becomes 1."),
    ],
)

towns = Written(
    answer="A mean of 5 people has much more noise than a mean of 500, so the rows have unequal "
    "variances. Ordinary least squares counts them equally, so its slope is less precise than it "
    "could be, and its standard error may be wrong. I would use each town's sample size as its "
    "weight. Then I would plot the weighted residuals against the sample size and against the "
    "fitted values, and look for an even spread with no bend.",
    look_for=[
        "It says that the means of small samples have more noise.",
        "It names a harm: a less precise slope, or a wrong standard error. It does not claim bias.",
        "It uses the sample sizes as weights, or uses HC3 and says why.",
        "If it uses weights, it checks the weighted residuals, and not the plain ones.",
    ],
    hints=[
        "Which rows of this table are like the tea shop's very hot days?",
        "Which residuals should have an even spread, if the weights are right?",
    ],
)

even_spread = Goal(
    needs=[
        Need(
            lambda now: now["spread_ratio"] <= 1.05,
            "The richest third still spreads {spread_ratio:.2f} times as widely. Raise the power.",
            slip={"power": 1},
        ),
        Need(
            lambda now: now["spread_ratio"] >= 0.95,
            "The richest third now spreads only {spread_ratio:.2f} times as widely. Lower the "
            "power.",
            slip={"power": 3.5},
        ),
    ],
    code="power.set(power=2.3)",
    why="The spread grows a little faster than income. A power of 2 is close, and simpler.",
    hints=[
        "The first number under the picture is the ratio of the two spreads.",
        "Equal spreads have a ratio of 1. Click the slider, and use the arrow keys for small "
        "steps.",
    ],
)

weight_ratio = Value(
    answer=_ratio,
    digits=3,
    code='answer = (f[engel["income"].idxmax()] / f[engel["income"].idxmin()]) ** 2',
    why="The line for the spread comes near zero on the left. So these weights are far more "
    f"unequal than 1/income², whose ratio is {(_income.max() / _income.min()) ** 2:.0f}. Always "
    "look at the smallest and the largest of your estimated weights.",
    hints=[
        "First compute all the weights from `f`. Then `weights[label]` picks one of them.",
        "Divide the poorest household's weight by the richest household's.",
    ],
    slips=[
        (_ratio**0.5, "That is the ratio of the two values of f. A weight is 1/f²."),
        (1 / _ratio, "That is the richest divided by the poorest. Divide the other way."),
        (
            (_income.max() / _income.min()) ** 2,
            "That is the ratio for the weights 1/income². Use the estimated weights.",
        ),
    ],
)

_sd = (70**2 + 120**2) ** 0.5

one_household = Value(
    answer=_limits(_sd),
    digits=3,
    code="""
        w0 = 1 / 1500**2
        margin = 2.447 * np.sqrt(70**2 + 0.08**2 / w0)
        answer = [870 - margin, 870 + margin]
    """,
    why="The household's own SD is 0.08 × 1,500 = 120 francs. With only eight households, our "
    "doubt about the line also makes the interval clearly wider.",
    hints=[
        "First find the new household's weight, by the same rule as the others.",
        "Its own variance is s² divided by that weight. Add the square of the standard error, "
        "and then take the square root.",
    ],
    slips=[
        (_limits(120), "That has only the household's own noise. Add the doubt about the line."),
        (
            _limits(70),
            "That is the interval for the mean. One household also has its own variance, s²/w₀, "
            "where w₀ is 1/1500².",
        ),
        (_limits(190), "Add the two variances, and not the two standard deviations."),
        (_limits(_sd, 1.96), "With so few households, the multiplier is the t* that is given."),
    ],
)

not_robust = Choice(
    answer="c",
    why="The poorest household has the largest weight, so its mistake moves the weighted slope "
    "several times as far. These weights depend on income, and not on whether a value is right. "
    "The next chapter gives small weights to rows with large residuals.",
    hints=[
        "Which of the two slopes moved farther?",
        "Which household has the largest weight, and which has the smallest?",
    ],
    slips={
        "a": "With any number of rows, one mistake that is large enough can move the line far.",
        "b": "They made the spread even. No choice of weights can foresee a typing mistake.",
        "d": "Not in any row. The richest household had much less effect on the weighted line.",
    },
)

house_line = Model(
    data=_houses,
    response="price",
    needs=[
        Need(
            lambda now: "area" in now["predictors"],
            "The fit does not use the living area. Put `area` on the right of the `~`.",
            slip='answer = rk.lm("price ~ age", houses)',
        ),
        Need(
            lambda now: len(now["left_out"]) <= 20,
            "The fit leaves out many houses. Keep them, and allow for their spread instead.",
            slip='answer = rk.lm("price ~ area", houses.query("area < 2500"), se="HC3")',
        ),
        Need(
            lambda now: "spread" not in now["concerns"] or not now["weighted"],
            "The weighted residuals still have an unequal spread. Read in `rk.check` where they "
            "are widest. If that is among small houses, your weights are too strong.",
            slip='answer = rk.lm("price ~ area", houses, weights=1 / houses["area"] ** 2)',
        ),
        Need(
            lambda now: "spread" not in now["concerns"],
            "The spread is unequal, and this fit does not allow for it. Use one of this "
            "chapter's two remedies.",
            slip='answer = rk.lm("price ~ area", houses)',
        ),
    ],
    code='answer = rk.lm("price ~ area", houses, weights=1 / houses["area"])',
    why="Your fit allows for the unequal spread. Read the rest of its check before you write your "
    "conclusion.",
    hints=[
        "Run `rk.check` on the ordinary line. Do small or large houses vary more in price?",
        "`rk.explore.weight_power(fit)` takes your own fit. Or ask whether this question needs "
        "weights at all.",
    ],
)

house_report = Written(
    answer=f"Houses that are one square foot larger cost about {_by_area['estimate']:.0f} dollars "
    f"more on average (95% interval {_by_area['lower']:.0f} to {_by_area['upper']:.0f}). The "
    "prices of large houses vary more, so I used the weights 1/area, and the weighted residuals "
    "then had a nearly even spread. Neighbouring rows have similar residuals, so the interval is "
    "probably too short. The slope compares different houses, so it does not say what a new room "
    "would add to a price.",
    look_for=[
        'It gives the slope in dollars for each square foot, with an interval and "on average".',
        "It says that the prices of large houses vary more.",
        "It names the remedy, and gives a reason for it. Weights and HC3 are both sound here.",
        "It names a limit: similar neighbouring rows, a few very high prices, or no proof of "
        "cause.",
    ],
    hints=[
        "Show your fit. The slope and its interval are in the row `area`.",
        "The concerns that remain in `rk.check` are limits of your result.",
    ],
)
