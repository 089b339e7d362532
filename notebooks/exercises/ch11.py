"""Resistant and robust lines."""

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_phones = rk.load("phones")


def _in_1969(fit):
    return fit.predict({"year": [1969]})["fit"].item()


three_points = Value(
    answer=6.0,
    code="""
        slope = (25 - 9) / (10 - 2)
        answer = np.mean([9 - slope * 2, 20 - slope * 6, 25 - slope * 10])
    """,
    why="The line through the outer points is 5 + 2x. The middle point is 3 above it, so it rises "
    "by 1.",
    hints=[
        "First find the line through the first and last points.",
        "How far above that line is the middle point? Move the line up by a third of that.",
    ],
    slips=[
        (2, "That is the slope. Now find the intercept."),
        (5, "That line passes through the outer points. Now slide it toward the middle one."),
        (8, "That goes all the way to the middle point. Go a third of the way."),
        (6.5, "That goes half of the way. The outer points are two against one."),
    ],
)

one_weight = Value(
    answer=1.345 * 9 / 60,
    code="answer = min(1, 1.345 / abs(-60 / 9))",
    why="The row pulls as if its residual were only 1.345 × 9, about 12, in size.",
    hints=["First divide the residual by the scale, to get u.", "The weight is min(1, k/|u|)."],
    slips=[
        (1.345 / 60, "Divide the residual by the scale first."),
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
            lambda now: now["efficiency"] >= 0.9,
            "This loss is only {efficiency:.1%} efficient. Raise the constant, or change the loss.",
            slip={"passes": 60, "tuning": 0.5},
        ),
        Need(
            lambda now: now["slope"] < 1.2,
            "The slope is {slope:.2f}: the wild years still pull. Their weights must reach zero.",
            slip={"passes": 60},
        ),
    ],
    code='passes.set(method="bisquare", passes=60)',
    why="A loss whose pull returns to zero drops the wild years altogether, and still treats "
    "ordinary residuals almost as least squares does.",
    hints=[
        "No tuning of Huber's loss will do. Look at the weight curves of the other two.",
        "Choose the bisquare, and go to the last pass.",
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
    why="A tight cluster and the middle of a loose cloud can make a better majority than the cloud "
    "alone. No method excuses you from looking at the picture.",
    hints=[
        "MM follows whichever line fits about half of the points most tightly.",
        "Leave the cluster where the giants were, and add points one at a time.",
    ],
)

why_mm = Choice(
    answer="a",
    why="The choice rests on what we want to describe, and on knowing why those rows differ.",
    hints=[
        "Are the two scales, or the two R², computed from the same rows in the same way?",
        "Think back to what justified leaving a row out in chapter 07.",
    ],
    slips={
        "b": "The robust scale discounts the largest residuals, so it measures something else.",
        "c": "The robust R² gives the giants no weight, so it answers a different question.",
        "d": "Huber's line was captured by four stars, and a few more were enough to fool MM.",
    },
)

true_calls = Value(
    answer=_in_1969(rk.robust("calls ~ year", _phones)),
    code='answer = rk.robust("calls ~ year", phones).predict({"year": [1969]})["fit"]',
    why="The table says 212. If that is minutes, a call lasted about nine of them.",
    hints=[
        "Fit `calls ~ year` with `rk.robust`, whose default method is MM.",
        'A robust fit predicts as any other does: `.predict({"year": [1969]})`.',
    ],
    slips=[
        (212, "That is the figure in the table, which is in the wrong unit. Use the line."),
        (
            _in_1969(rk.lm("calls ~ year", _phones)),
            "That is from least squares, which the wild years have lifted.",
        ),
        (
            _in_1969(rk.robust("calls ~ year", _phones, method="huber")),
            "That is from Huber's line, on which the wild years still pull. Use MM.",
        ),
    ],
)
