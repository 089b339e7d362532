"""Explained variation."""

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

half_explained = Goal(
    needs=[
        Need(
            lambda now: round(now["noise"], 2) == 1,
            "Less noise would also raise R², but here leave the noise at 1.",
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
    "So a higher R² does not always mean smaller misses.",
    hints=[
        "If SSReg is half of the total, how large is SSE?",
        "Make the first two bars equally long.",
    ],
)

tiny_share = Choice(
    answer="b",
    why="The p-value is about whether there is a trend. R² says how much of the variation the "
    "trend accounts for. A large sample can detect a very weak trend.",
    hints=[
        "The two numbers answer different questions.",
        "Which of them would change much if the sample were a thousand times smaller?",
    ],
    slips={
        "a": "With a million cases the standard error is very small, so both can be true.",
        "c": "A perfectly straight mean with a lot of noise has a low R² too.",
        "d": "R² is a share of a sum of squares, not a share of the people.",
    },
)

two_schools = Written(
    answer="School A's predictions are not more accurate. They typically miss by 7 cm, and school "
    "B's miss by 6 cm. School A has the higher R² because its pupils have a much wider range of "
    "ages, so there is more variation in height for age to explain.",
    look_for=[
        "It judges accuracy by s, and not by R².",
        "It says that school B's misses are about the same size, or a little smaller.",
        "It explains school A's high R² by its wide range of ages.",
    ],
    hints=[
        "Which of the two numbers is the size of a typical miss?",
        "Look again at the two panels of patients. Why did their R² differ?",
    ],
)

fill_the_table = Value(
    answer=210 / 29,
    digits=3,
    code="answer = ((500 - 290) / 1) / (290 / (12 - 2))",
    why="MSReg is 210 and MSE is 29. The next section shows how to tell whether an F is large.",
    hints=[
        "Find SSReg first. The two parts add up to SST.",
        "Divide each part by its degrees of freedom. A line has p = 2.",
    ],
    slips=[
        (210 / 290, "That is a ratio of sums. Divide each by its degrees of freedom first."),
        (210 / 500, "That is R². F is a ratio of mean squares."),
        (210 / (290 / 11), "The residuals have n − 2 degrees of freedom, not n − 1."),
        (210 / (290 / 12), "The residuals have n − 2 degrees of freedom, not n."),
        (105 / 29, "The regression has p − 1 degrees of freedom, which is 1 for a line."),
        (500 / 29, "That divides SST by MSE. Use only the explained part, SSReg."),
    ],
)

lower_bar = Goal(
    needs=[
        Need(
            lambda now: abs(now["f"] - 5) < 0.01 and now["significance"] == 0.05,
            "Set the observed F to 5, and keep the test at 5%.",
            slip={"f": 6},
        ),
        Need(
            lambda now: now["df1"] == 1,
            "A straight line has one slope, so keep the regression df at 1.",
            slip={"f": 5, "df1": 3},
        ),
        Need(
            lambda now: now["p_value"] < 0.05,
            "The cut-off is {cutoff:.2f}, which is above 5. So the test does not reject here.",
            slip={"f": 5, "df2": 4},
        ),
        Need(
            lambda now: rk.core.f_quantile(0.95, 1, now["df2"] - 1) > 5,
            "The test rejects here, but it would also reject with fewer residual df.",
            slip={"f": 5},
        ),
    ],
    code="tail.reset().set(f=5, df2=10)",
    why="A line has 10 residual df when it has 12 points. With fewer points, the same F is not "
    "significant. So always report an F with both its degrees of freedom.",
    hints=[
        "The test rejects when the cut-off is below the observed F.",
        "Click the slider for the residual df, and use the arrow keys. Watch the cut-off.",
    ],
)

two_more_terms = Value(
    answer=40 / 11,
    digits=3,
    code="answer = ((190 - 110) / 2) / (110 / (14 - 4))",
    why="On 2 and 10 df, the 5% cut-off is 4.10. So even this large fall in SSE could be chance.",
    hints=[
        "How many coefficients were added? How many has the larger model, with its intercept?",
        "Take the three steps above. The larger model's MSE is its SSE divided by n − p.",
    ],
    slips=[
        (80 / 11, "Two coefficients were added, so divide the fall in SSE by 2."),
        (40 / (110 / 12), "The larger model has four coefficients, so it does not have n − 2 df."),
        (40 / (110 / 11), "Count the intercept too. The larger model has four coefficients."),
        (40 / (190 / 12), "That uses the line's MSE. Use the MSE of the larger model."),
        (40 / 110, "That divides by SSE. Divide by MSE, which is SSE divided by its df."),
    ],
)

through_the_origin = Choice(
    answer="c",
    why="Without an intercept, the line is compared with guessing a heart rate of 0 for everyone, "
    "which is a very bad guess. The line's s is 41, and ours is 16. So never compare an R² "
    "without an intercept with an ordinary one.",
    hints=["Compare the two fits' s.", "Read the words that follow R² under the table."],
    slips={
        "a": "Its s is more than twice our line's. Removing a term can never lower SSE.",
        "b": "Plain R² has no penalty for coefficients. Something else has changed.",
        "d": "R² is made from squares, so it treats rising and falling lines alike.",
    },
)

_people = rk.load("reported").query("height > 100")

reported_model = Model(
    data=_people,
    response="weight",
    needs=[
        Need(
            lambda now: now["predictors"] == {"reported_weight"},
            "Use `reported_weight` on the right of the `~`, and no other column.",
            slip='answer = rk.lm("weight ~ height", people)',
        ),
        Need(
            lambda now: now["fit"].residuals.index.isin(_people.index).all(),
            "This fit includes the row with the typing mistake. Use the table `people`.",
            slip='answer = rk.lm("weight ~ reported_weight", rk.load("reported"))',
        ),
        Need(
            lambda now: "(Intercept)" in now["fit"].coef,
            "Keep the intercept. Without it, R² is not a share of the variation about the mean.",
            slip='answer = rk.lm("weight ~ 0 + reported_weight", people)',
        ),
        Need(
            lambda now: len(now["fit"].coef) == 2,
            "This fit has more terms than a line. Does SSE fall by more than chance would give? "
            "Compare it with the line, using `rk.anova`.",
            slip='answer = rk.lm("weight ~ reported_weight + I(reported_weight^2)", people)',
        ),
        Need(
            lambda now: "linearity" not in now["concerns"],
            "This curve does not follow the dots. Look at it with `rk.plot.fit`.",
            slip='answer = rk.lm("weight ~ I(reported_weight^2)", people)',
        ),
    ],
    code='answer = rk.lm("weight ~ reported_weight", people)',
    why="The quadratic has a slightly higher R², as a larger model does. But the nested F test "
    "finds no clear bend, so the simpler model is enough.",
    hints=[
        "Follow the steps that we took for the penguins' line and curve.",
        "Give both fits to `rk.anova`, the smaller first. Read the p-value in the last row.",
    ],
)

_line = rk.lm("weight ~ reported_weight", _people)

reported_report = Written(
    answer="A straight line is enough, because the nested F test finds no clear evidence of a "
    f"bend. Reported weight explains {_line.glance()['r_squared']:.0%} of the variation in "
    "measured weight among these people. For one person, the line typically misses by about "
    f"{_line.sigma:.1f} kg. These people all exercised regularly, so other people may report "
    "their weight less accurately.",
    look_for=[
        "It gives the nested F test, AIC or BIC as the reason for the choice, and not R².",
        "It does not claim to have proved that there is no bend.",
        "It reads R² as a share of the variation, and s as a typical miss in kilograms.",
        "It names a limit, such as who was studied, or the people who gave no weight.",
    ],
    hints=[
        "Show your fit. R² and s are under the table, with a note of any rows that were left out.",
        "Who were these people? Would the people in a survey be like them?",
    ],
)
