"""How sure is the slope?"""

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_heart = rk.load("heart")
_fit = rk.lm("maxHR ~ age", _heart.query("disease == 'No'"))
_ill = rk.lm("maxHR ~ age", _heart.query("disease == 'Yes'"))


def _limits(level, term="age"):
    return _fit.tidy(level).loc[term, ["lower", "upper"]].tolist()


small_study = Goal(
    needs=[
        Need(
            lambda now: now["sigma"] == 16,
            "You cannot choose how much people differ. Put σ back to 16.",
            slip={"sigma": 5},
        ),
        Need(lambda now: now["n"] <= 40, "{n} people are more than you can afford.", {"n": 150}),
        Need(
            lambda now: now["theory"] < 0.2,
            "The SD is still {theory:.3f}. Think about whom you recruit, as well as how many.",
            slip={"n": 40},
        ),
    ],
    code="design.reset().set(n=40, spread=14)",
    why="Recruiting the young and the old pins the line down at both ends, and costs nothing. "
    "Keep some people in the middle, or you could never see a curve.",
    hints=["Two of the three sliders are yours to move.", "Take all 40, and spread their ages."],
)

broken_promise = Goal(
    needs=[
        Need(
            lambda now: round(now["level"], 2) == 0.95,
            "At a level of {level:.2f} the promise is a different one. Put it back to 0.95.",
            slip={"level": 0.8},
        ),
        Need(
            lambda now: now["multiplier"] == "normal",
            "With t the promise is kept at any n. Switch the multiplier.",
            slip={"n": 5},
        ),
        Need(
            lambda now: now["covered"] < 0.9,
            "{covered:.1%} still hold the truth. When is s a poor estimate of σ?",
            slip={"multiplier": "normal"},
        ),
    ],
    code='promise.reset().set(multiplier="normal", n=5)',
    why="In a small sample s often falls well short of σ. The t multiplier is larger by just "
    "enough to make up for that.",
    hints=["Watch the t multiplier in the readout as you change n.", "Try five people."],
)

ninety_nine = Value(
    answer=_limits(0.99),
    code='answer = fit.tidy(level=0.99).loc["age", ["lower", "upper"]]',
    why="More confidence costs width. The interval still holds −1, and is still far from 0.",
    hints=[
        "`fit.tidy` takes a level. By hand, which quantile leaves 0.5% in each tail?",
        "Use `fit.tidy(level=0.99)`, or `stats.t.ppf(0.995, n - 2)` as the multiplier.",
    ],
    slips=[
        (_limits(0.95), "That is the 95% interval."),
        (_limits(0.98), "The 0.99 quantile leaves 1% in each tail, which makes a 98% interval."),
        (_limits(0.99, "(Intercept)"), "That is the intercept's interval. Take the row for age."),
        (_limits(0.99)[::-1], "The right numbers, but the lower limit is the more negative."),
    ],
)

p_value = Choice(
    answer="a",
    why="A p-value supposes that the hypothesis is true, and asks how unusual the data would be.",
    hints=[
        "Read the definition again. What does it suppose?",
        "It is a chance of data like ours, not a chance of the hypothesis.",
    ],
    slips={
        "b": "The calculation supposes that the slope is −1, so it cannot give the chance of that.",
        "c": "Many other slopes would pass too: every one in the confidence interval.",
        "d": "That would be a slope of 0, which the first test firmly rejected.",
    },
)

diseased = Value(
    answer=rk.t_test(_ill, "age", -1).statistic,
    code="""
        ill = rk.lm("maxHR ~ age", heart.query("disease == 'Yes'"))
        answer = rk.t_test(ill, "age", -1).statistic
    """,
    why="With p = 0.010, this group's line is flatter than the rule's. Chapter 03 tests whether "
    "the two groups' slopes differ from each other.",
    hints=[
        "Fit the same formula to `heart.query(\"disease == 'Yes'\")`.",
        'Pass that fit to `rk.t_test`, with `"age"` and `-1`, and take `.statistic`.',
    ],
    slips=[
        (rk.t_test(_ill, "age").statistic, "That is the table's t, which tests a slope of 0."),
        (rk.t_test(_ill, "age", 1).statistic, "That tests +1. Subtracting −1 means adding 1."),
        (rk.t_test(_fit, "age", -1).statistic, "That is for the patients without disease."),
        (rk.t_test(_ill, "age", -1).p_value, "That is the p-value. Give the statistic."),
    ],
)

half_as_wide = Choice(
    answer="c",
    why="The standard error falls with the square root of the number of independent cases.",
    hints=[
        "Which of these bring new information about hearts?",
        "Sxx grows in step with n, and it stands under a square root.",
    ],
    slips={
        "a": "More resamples measure the same uncertainty more exactly. They do not reduce it.",
        "b": "That divides the width by √2, not by 2.",
        "d": "The printed interval would halve, but copies are not independent: it would no "
        "longer hold the truth 95% of the time.",
    },
)
