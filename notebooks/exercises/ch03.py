"""Explained variation."""

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_heart = rk.load("heart")
_one_line, _parallel, _separate = (
    rk.lm(f"maxHR ~ {terms}", _heart) for terms in ("age", "age + disease", "age * disease")
)
_test = rk.anova(_parallel, _separate).iloc[-1]

half_explained = Goal(
    needs=[
        Need(
            lambda now: round(now["noise"], 2) == 1,
            "Less noise would do it too, but here leave the noise at 1.",
            slip={"noise": 0.6},
        ),
        Need(
            lambda now: abs(now["r_squared"] - 0.5) <= 0.02,
            "R² is {r_squared:.3f}. It is one half when SSReg and SSE are equal.",
            slip={"signal": 2},
        ),
    ],
    code="split.reset().set(signal=1.65)",
    why="R² has nearly doubled, yet every person is exactly as far from the line as before. "
    "A higher R² need not mean closer predictions.",
    hints=[
        "Make the first two bars equally long.",
        "SSReg grows with the square of the signal, and must reach 43,625 from 16,458.",
    ],
)

tiny_share = Choice(
    answer="b",
    why="The p-value asks whether there is a trend, and R² how much of the variation it accounts "
    "for. A large sample can detect a very faint one.",
    hints=[
        "The two numbers answer different questions.",
        "Which of them would change much if the sample were a thousand times smaller?",
    ],
    slips={
        "a": "With a million cases the standard error is tiny, so both can easily be true.",
        "c": "A perfectly straight mean with a lot of noise has a low R² too.",
        "d": "R² is a share of a sum of squares, not a share of the people.",
    },
)

fill_the_table = Value(
    answer=7.0,
    code="answer = ((500 - 360) / 1) / (360 / (20 - 2))",
    why="MSReg is 140 and MSE is 20. The next section says whether 7 is large.",
    hints=[
        "Find SSReg first. Then divide each sum by its degrees of freedom.",
        "SSReg is 140 on 1 df, and SSE is 360 on 18.",
    ],
    slips=[
        (140 / 360, "That is a ratio of sums. Divide each by its degrees of freedom first."),
        (140 / 500, "That is R²."),
        (140 / (360 / 19), "The residuals have n − 2 degrees of freedom, not n − 1."),
        (3.5, "The regression has p − 1 degrees of freedom, which is 1 for a line."),
        (25.0, "That has SST on top. Use only the explained part."),
    ],
)

lower_bar = Goal(
    needs=[
        Need(
            lambda now: abs(now["f"] - 2.5) < 0.01 and now["significance"] == 0.05,
            "Keep F at 2.5 and the test at 5%. Change only the degrees of freedom.",
            slip={"f": 6},
        ),
        Need(
            lambda now: now["p_value"] < 0.05,
            "The cut-off is still {cutoff:.2f}. Watch what the regression df do to it.",
            slip={"df2": 200},
        ),
    ],
    code="tail.reset().set(df1=5, df2=60)",
    why="MSReg is then an average over several terms, so luck strays less far from 1. An F means "
    "nothing without both its degrees of freedom.",
    hints=["Press Reset, and then move both df sliders.", "Try 5 and 60 degrees of freedom."],
)

two_slopes = Value(
    answer=_test["statistic"],
    code="""
        parallel = rk.lm("maxHR ~ age + disease", heart)
        separate = rk.lm("maxHR ~ age * disease", heart)
        answer = rk.anova(parallel, separate)["statistic"].iloc[-1]
    """,
    why="With p = 0.009, the slopes do differ. It takes this test to say so: one slope being "
    "significant and the other not would have shown nothing.",
    hints=[
        "Fit each model to `heart`, not `healthy`, and pass both fits to `rk.anova`.",
        'The formulas are `"maxHR ~ age + disease"` and `"maxHR ~ age * disease"`.',
    ],
    slips=[
        (_test["p_value"], "That is the p-value. Give the statistic."),
        (_separate.glance()["statistic"], "That is the larger model's overall F."),
        (
            rk.anova(_one_line, _separate)["statistic"].iloc[-1],
            "That compares two lines with one, so it tests their heights as well as their slopes.",
        ),
    ],
)

through_the_origin = Choice(
    answer="c",
    why="Without an intercept the line is compared with guessing a heart rate of 0, which is easy "
    "to beat. Its s is 41 against our line's 16.",
    hints=["Compare the two fits' s.", "Read the words that follow R² in the summary."],
    slips={
        "a": "Its s is more than twice our line's. Removing a term can never lower SSE.",
        "b": "R² knows nothing of the number of coefficients. Something else has changed.",
    },
)
