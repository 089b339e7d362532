"""Weighted least squares."""

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_engel = rk.load("engel")
_income = _engel["income"]
_plain = rk.lm("food ~ income", _engel)
_weighted = rk.lm("food ~ income", _engel, weights=_income**-2)
_estimated = rk.estimate_weights(_plain)
_ratio = _estimated[_income.idxmin()] / _estimated[_income.idxmax()]


def _limits(fit, interval="prediction", **options):
    row = fit.predict({"income": [1500]}, interval=interval, **options).iloc[0]
    return [row["lower"], row["upper"]]


harm = Choice(
    answer="b",
    why="The errors still average zero at every x, so the slope is unbiased. Its standard error "
    "comes from a formula that assumes one σ.",
    hints=[
        "Which of the conditions does each result rest on?",
        "A funnel is about the size of the errors. It says nothing of their direction.",
    ],
    slips={
        "a": "Large errors are as likely to tilt the line down as up.",
        "c": "They use one average spread, so are too wide in places and too narrow in others.",
        "d": "More rows estimate the average spread better, but it is still the wrong model.",
    },
)

balances = Value(
    answer=9,
    code="answer = (1 / 2**2) / (1 / 6**2)",
    why="A third of the standard deviation is a ninth of the variance: one fine reading is worth "
    "nine rough ones.",
    hints=["A weight is proportional to 1/variance.", "The two variances are 2² and 6²."],
    slips=[
        (3, "That is the ratio of the standard deviations. Weights go by variances."),
        (1 / 9, "The finer balance should count for more, not less."),
        (1 / 3, "The finer balance should count for more. And weights go by variances."),
        (0.25, "That is 1/variance, on a scale where the rougher balance has 1/36, not 1."),
    ],
)

even_spread = Goal(
    needs=[
        Need(
            lambda now: now["spread_ratio"] <= 1.05,
            "The top third still spreads {spread_ratio:.2f} times as widely. Raise the power.",
            slip={"power": 1},
        ),
        Need(
            lambda now: now["spread_ratio"] >= 0.95,
            "The top third now spreads only {spread_ratio:.2f} times as widely. Lower the power.",
            slip={"power": 3.5},
        ),
    ],
    code="power.set(power=2.3)",
    why="The spread grows a little faster than income. A power of 2 is close, and simpler.",
    hints=[
        "The first number under the picture is the ratio of the two spreads.",
        "It passes 1 between the powers 2 and 2.5. The arrow keys move a slider one step.",
    ],
)

weight_ratio = Value(
    answer=_ratio,
    code="answer = (f[x.idxmax()] / f[x.idxmin()]) ** 2",
    why="The line for the spread comes near zero at the left, so these weights are far more "
    "extreme than 1/income², whose ratio is 173. Always look at the range of estimated weights.",
    hints=[
        "The weights are `1 / f**2`. The two households are `x.idxmin()` and `x.idxmax()`.",
        "Divide the poorest household's weight by the richest one's.",
    ],
    slips=[
        (_ratio**0.5, "That is the ratio of the fitted spreads. A weight is 1/spread²."),
        (1 / _ratio, "That is the richest over the poorest. Turn it the other way up."),
        (
            (_income.max() / _income.min()) ** 2,
            "That is the ratio under the weights 1/income². Use the estimated ones.",
        ),
    ],
)

not_robust = Choice(
    answer="c",
    why="The poorest household has the largest weight, so its mistake moves the weighted slope "
    "several times as far. The next chapter lets the residuals set the weights.",
    hints=[
        "Which of the two slopes moved farther?",
        "Which household has the largest weight under 1/income²?",
    ],
    slips={
        "a": "With any number of rows, one that is wild enough can move the line any distance.",
        "b": "They suited the original data well. No choice of weights can foresee a typing error.",
    },
)

one_household = Value(
    answer=_limits(_weighted, weights=1500.0**-2),
    code="""
        limits = weighted.predict({"income": [1500]}, interval="prediction", weights=1 / 1500**2)
        answer = limits.loc[0, ["lower", "upper"]]
    """,
    why="Its own spread is 8.8% of 1500 francs, and the interval is about twice that each way.",
    hints=[
        "The new household's weight follows the same rule as the others'.",
        'Call `weighted.predict` with `interval="prediction"` and `weights=1 / 1500**2`.',
    ],
    slips=[
        (_limits(_plain), "That is from the unweighted fit, which gives everyone the same spread."),
        (
            _limits(_weighted, weights=1),
            "That is almost the interval for the mean. One household varies more: ask for a "
            "prediction interval, with the weight 1/1500² and not 1.",
        ),
        (_limits(_weighted, weights=1 / 1500), "The weight is 1/income², not 1/income."),
    ],
)
