"""Resistant and robust lines."""

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_phones = rk.load("phones")


def _in_1969(fit):
    return fit.predict({"year": [1969]})["fit"].item()


three_points = Value(
    answer=43 / 3,
    digits=3,
    code="""
        slope = (72 - 32) / (30 - 10)
        answer = np.mean([32 - slope * 10, 59 - slope * 20, 72 - slope * 30])
    """,
    why="The slope is 2, and the three points give the intercepts 12, 19 and 12. So the line lies "
    "a third of the way from the outer points to the middle one.",
    hints=[
        "First find the slope, from the left and right points.",
        "With that slope, each of the three points gives an intercept. Read step 4 again.",
    ],
    slips=[
        (2, "That is the slope. Now find the intercept."),
        (12, "That line passes through the outer points. Use the middle point too, in a mean."),
        (19, "That line passes through the middle point. Use all three points."),
        (15.5, "That is the mean of two intercepts. Each of the three points gives one."),
    ],
)

one_weight = Value(
    answer=1.345 * 9 / 60,
    digits=3,
    code="answer = min(1, 1.345 / abs(-60 / 9))",
    why="The row acts as if its residual were only 1.345 × 9, about 12, in size.",
    hints=[
        "First find the limit, from k and the scale.",
        "How many times as far away as the limit is this row?",
    ],
    slips=[
        (1.345 / 60, "Divide the residual by the scale first."),
        (-1.345 * 9 / 60, "A weight is never negative. Use the size of the residual."),
        (9 / 60, "That is 1/|u|. Multiply by the tuning constant."),
        (0, "Huber's weights shrink, but never to zero. The bisquare would give zero here."),
        (1, "That is for residuals within 1.345 scales of the line. This one is far beyond."),
    ],
)

escape = Goal(
    needs=[
        Need(
            lambda now: now["settled"],
            "The fit has not settled yet. Move the pass slider further to the right.",
            slip={"passes": 3},
        ),
        Need(
            lambda now: now["efficiency"] >= 0.96,
            "This loss is only {efficiency:.1%} efficient. Try a larger tuning constant.",
            slip={"passes": 60, "tuning": 0.5},
        ),
        Need(
            lambda now: now["slope"] < 1.2,
            "The slope is {slope:.2f}, so the wrong years still lift the line. You need a loss "
            "whose weights reach zero, and a constant that is not too large.",
            slip={"passes": 60, "tuning": 2},
        ),
    ],
    code='passes.set(method="bisquare", tuning=5.2, passes=60)',
    why="A larger constant gives more efficiency. But if it is too large, the wrong years keep "
    "their weight, and the line stays near the least-squares line.",
    hints=[
        "No constant will do with Huber's weights, because they never reach zero.",
        "Go to the last pass. Then change the constant slowly, and watch efficiency and slope.",
    ],
)

fool_mm = Goal(
    needs=[
        Need(
            lambda now: now["share"] < 0.2,
            "The cluster is {share:.0%} of the points. Use ten or fewer.",
            slip={"size": 30},
        ),
        Need(
            lambda now: now["mm"] < 0,
            "The MM slope is still {mm:.2f}. Use more points, and put them where one falling line "
            "could pass near both them and most of the stars.",
            slip={"size": 5},
        ),
    ],
    code="cluster.reset().set(size=10)",
    why="A falling line is now close to the cluster and to many of the stars, so its scale is the "
    "smallest. Whatever method you use, always look at the picture.",
    hints=[
        "MM starts from the line that is closest to a little more than half of the points.",
        "The cluster needs high leverage, and more points than it has at first.",
    ],
)

why_mm = Choice(
    answer="a",
    why="The choice depends on what we want to describe, and on knowing why those rows differ.",
    hints=[
        "Are the two scales, or the two R², computed from the same rows in the same way?",
        "Think back to what justified leaving a row out in chapter 07.",
    ],
    slips={
        "b": "The largest residuals count little in the robust scale. MM is far from the giants.",
        "c": "The robust R² gives the giants no weight, so it answers a different question.",
        "d": "Four stars made Huber's line fall, and a few more can make the MM line fall.",
    },
)

true_calls = Value(
    answer=_in_1969(rk.robust("calls ~ year", _phones)),
    digits=3,
    code='answer = rk.robust("calls ~ year", phones).predict({"year": [1969]})["fit"]',
    why="The table says 212, which is about nine times as many.",
    hints=[
        "Fit `calls ~ year` with `rk.robust`, whose default method is MM.",
        'Give `predict` the new x in a dictionary, in the form `{"column": [value]}`.',
    ],
    slips=[
        (212, "That is the figure in the table, which we suppose is wrong. Use the line."),
        (
            _in_1969(rk.lm("calls ~ year", _phones)),
            "That is from least squares, which the wrong years have lifted.",
        ),
        (
            _in_1969(rk.robust("calls ~ year", _phones, method="huber")),
            "That is from Huber's line, which the wrong years still lift. Use MM.",
        ),
    ],
)

large_fires = Written(
    answer="MM is the wrong choice here. The large fires are real, and the company must pay for "
    "them. MM would give them little or no weight, so it would describe a typical fire, and its "
    "predicted total would be too low. A total depends on the mean cost, so the large fires must "
    "count in full.",
    look_for=[
        "It says that the large fires are correct, and are part of what must be predicted.",
        "It says that MM would give them low weights.",
        "It says in which direction the prediction would be wrong: too low.",
    ],
    hints=[
        "Which fires would get a weight near zero? Must the company still pay for them?",
        "Does the company need the cost of a typical fire, or the mean cost of all fires?",
    ],
)

_SWAPPED = 11
_LED_BY_LEVERAGE = {
    rk.robust("calls ~ year", _phones, method=name).method.title
    for name in ["huber", "lad", "lp", "three-means"]
}


def _uses_the_mistake(now):
    return now["fit"].sample.column("height").get(_SWAPPED, 166) < 100


height_line = Model(
    data=rk.load("reported"),
    response="weight",
    needs=[
        Need(
            lambda now: "height" in now["predictors"],
            "The question is about height. Put it on the right of the `~`.",
            slip='answer = rk.robust("weight ~ reported_weight", reported)',
        ),
        Need(
            lambda now: "reported_weight" not in now["predictors"],
            "With `reported_weight` in the model, the slope compares people who report the same "
            "weight. That is another question, so leave it out of the formula.",
            slip='answer = rk.robust("weight ~ height + reported_weight", reported)',
        ),
        Need(
            lambda now: now["robust"] or not _uses_the_mistake(now),
            "This least-squares fit uses a row that cannot be right. Plot the data to find it. "
            "Correct it, leave it out, or use a method that resists it.",
            slip='answer = rk.lm("weight ~ height", reported)',
        ),
        Need(
            lambda now: (
                not (_uses_the_mistake(now) and now["fit"].method.title in _LED_BY_LEVERAGE)
            ),
            "One wrong row has very high leverage, and this method does not resist such rows. "
            "Choose a method that does, or correct the row.",
            slip='answer = rk.robust("weight ~ height", reported, method="huber")',
        ),
        Need(
            lambda now: now["left_out"] <= {_SWAPPED},
            "You left out a row that may well be correct. Compare its `weight` with its "
            "`reported_weight`. Being heavy is not a reason to leave a person out.",
            slip='answer = rk.lm("weight ~ height", reported).without([11, 20])',
        ),
    ],
    code='answer = rk.robust("weight ~ height", reported)',
    why="In row 11, the height and the weight are in each other's columns. An MM fit resists that "
    "row. Least squares gives nearly the same slope once the row is corrected or left out.",
    hints=[
        "Draw both lines with `rk.plot.fits`. Which dot is far from all the others?",
        "Look at that row with `reported.loc[...]`. Is it unusual in x, in y, or in both?",
    ],
)

height_report = Written(
    answer="People who are one centimetre taller are about 1.12 kg heavier (MM fit; 95% interval "
    "0.96 to 1.28). Least squares gives only 0.24, because of row 11, in which the height and "
    "weight seem to be swapped. MM gives that row no weight, and least squares without it gives "
    "1.15. MM also gives no weight to one very heavy man, whose numbers seem correct. The interval "
    "is approximate, because weight varies more among tall people.",
    look_for=[
        "It gives the slope in kilograms per centimetre, with its interval and its method.",
        "It names row 11, and says why it must be a mistake.",
        "It gives the least-squares slope too.",
        "It names a limit: uneven spread, men and women mixed, or only people who take exercise.",
    ],
    hints=[
        "Use the report on the stars as a pattern.",
        "Run `rk.check` on the least-squares fit without the wrong row.",
    ],
)
