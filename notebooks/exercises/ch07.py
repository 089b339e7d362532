"""Outliers, leverage and influence."""

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_DC = "District of Columbia"
_fit = rk.lm("murder ~ single_parent", rk.load("statecrime"))
_rows = _fit.augment()
_states = _fit.without(_DC)
_dc, _mississippi = _rows.loc[_DC], _rows.loc["Mississippi"]

own_weight = Value(
    answer=10 * _mississippi["leverage"],
    digits=3,
    code="""
        changed = crime.copy()
        changed.loc["Mississippi", "murder"] += 10
        refit = rk.lm("murder ~ single_parent", changed)
        answer = refit.fitted["Mississippi"] - fit.fitted["Mississippi"]  # or 10 * h["Mississippi"]
    """,
    why="A fitted value rises by h times the rise in its own response. Here h is about 0.07.",
    hints=[
        "Which number says how much a fitted value rises when its own response rises by one?",
        "Look up Mississippi in `h`, by its name. Remember that the rise here is more than one.",
    ],
    slips=[
        (_mississippi["leverage"], "That is the rise for one more murder per 100,000, not ten."),
        (10, "The fitted value would rise by all of it only if the leverage were 1."),
        (10 * _fit.coef.iloc[1], "The slope says what happens when x changes. Here y changes."),
        (
            10 * _dc["leverage"],
            "That is what DC's fitted value would do. Mississippi has less leverage.",
        ),
    ],
)

external = Value(
    answer=7 / (3.2 * 0.9),
    digits=3,
    code="answer = 7 / (3.2 * np.sqrt(1 - 0.19))",
    why="The internal residual is only 1.94, because the row itself makes s larger.",
    hints=[
        "Its formula is in the third row of the table.",
        "There are two values of s. The external residual uses the one that the row cannot change.",
    ],
    slips=[
        (7 / (4 * 0.9), "That is the internal residual. Use s from the fit without the row."),
        (7 / 3.2, "That ignores the leverage. Divide by √(1 − h) as well."),
        (7 / 4, "That is e/s. Allow for the leverage, and use s from the fit without the row."),
        (7 / 0.81, "That is the deleted residual, which is still in the units of y."),
        (7 / (3.2 * 0.81), "Divide by the square root of 1 − h, and not by 1 − h itself."),
        (7 / (3.2 * 0.19**0.5), "That uses √h. The formula has √(1 − h)."),
    ],
)

nine_flags = Choice(
    answer="b",
    why="5% of 200 is 10, and the largest of 200 normal values is typically near 2.9 in size.",
    hints=[
        "What share of a normal distribution lies more than 2 standard deviations from its mean?",
        "How many of 200 rows would you expect to be flagged if nothing were wrong?",
    ],
    slips={
        "a": "About 10 of 200 would be flagged even if nothing were wrong.",
        "c": "Finding nothing against a condition does not show that it holds.",
        "d": "Influence depends on leverage too. A row with a very unusual x can move the line.",
    },
)

quiet_influence = Goal(
    needs=[
        Need(
            lambda now: abs(now["studentized"]) < 2,
            "The studentized residual is {studentized:.2f}. Bring the point nearer the dashed "
            "line, and give it more leverage instead.",
            slip={"x": 240, "y": 2000},
        ),
        Need(
            lambda now: now["cooks_d"] > 1,
            "Cook's distance is {cooks_d:.2f}. Give the point more leverage, and then move it "
            "slowly away from the dashed line.",
            slip={"x": 200, "y": 4500},
        ),
    ],
    code="quiet.reset().set(x=245, y=4800)",
    why="At high leverage the line moves toward the point, so a search for large residuals "
    "would miss it.",
    hints=[
        "In the right panel, find where the curve for D = 1 lies between −2 and 2.",
        "With r under 2, D passes 1 only if h is above 1/3. Which way must a point move for that?",
    ],
)

_distances = _states.augment()["cooks_d"]
next_in_line = Value(
    answer=_distances["Mississippi"],
    digits=3,
    code='answer = states.augment().loc["Mississippi", "cooks_d"]',
    why=f"With DC in the fit it was {_mississippi['cooks_d']:.3f}. Without DC, Mississippi has "
    "more leverage, but it is nearer to the line.",
    hints=[
        "Every measure changes when a row leaves, so you cannot use the table `rows`.",
        "See how we made `rows` from `fit`. Then pick out one row by its name.",
    ],
    slips=[
        (_mississippi["cooks_d"], "That is from the fit with DC. Use the fit `states`."),
        (_distances.max(), "That is the largest distance in `states`. Look up Mississippi's."),
    ],
)

louisiana = Choice(
    answer="c",
    why="Louisiana is a state and its figures are right, so it is part of what we are describing.",
    hints=[
        "Go through the three questions above.",
        "Is there any reason to exclude Louisiana that does not depend on its murder rate?",
    ],
    slips={
        "a": "Deleting rows for their residuals makes s too small, and the intervals too narrow.",
        "b": "That invents a data point, and one that agrees perfectly with the model.",
        "d": "They would be narrower, but they would miss more often than they should.",
    },
)

six_houses = Written(
    answer="Deleting the largest residuals makes s smaller even when nothing is wrong with those "
    "rows. New houses will vary as much as before, so her prediction intervals will be too narrow "
    "and will miss too often. She should check each of the six, and leave one out only if it is a "
    "mistake or is not the kind of house that she wants to describe. Then she should say what she "
    "left out, and report both fits.",
    look_for=[
        "It says that s would fall even if the six rows were correct.",
        "It says that her intervals will be too narrow for new houses.",
        "It gives a good reason to leave a row out: it is a mistake, or it does not belong.",
        "It asks her to report the fit with and without the rows.",
    ],
    hints=[
        "Think of the tea shop. What happened to s, and what happened on the new days?",
        "Which three questions should she ask about each house?",
    ],
)

_hills = rk.load("hills")
_MISTAKE = "Knock Hill"


def _mistake_is_handled(now):
    time = now["fit"].sample.column("time").get(_MISTAKE)
    return now["robust"] or time is None or 17 < time < 20


def _rest_are_kept(now):
    """A correct race may go only by a limit on a predictor: it is longer, or climbs more."""
    sizes = _hills[["distance", "climb"]].drop(_MISTAKE)
    out = sizes.index.isin(now["left_out"])
    return (sizes[out] > sizes[~out].max()).any(axis=1).all()


hill_line = Model(
    data=_hills,
    response="time",
    needs=[
        Need(
            lambda now: "distance" in now["predictors"],
            "The question is about distance. Put it on the right of the `~`.",
            slip='answer = rk.lm("time ~ climb", hills)',
        ),
        Need(
            _mistake_is_handled,
            "The fit still uses a wrong time. Look at the rows with large studentized residuals. "
            "Which time is too slow for a record? Take one hour from it, or leave it out.",
            slip='answer = rk.lm("time ~ distance", hills).without("Lairig Ghru")',
        ),
        Need(
            _rest_are_kept,
            "You left out a correct race, although you kept races that are as long and races that "
            "climb as much. A large residual is not a reason to leave a row out.",
            slip='answer = rk.lm("time ~ distance", hills).without(["Knock Hill", "Seven Hills"])',
        ),
    ],
    code="""
        corrected = rk.load("hills")
        corrected.loc["Knock Hill", "time"] -= 60
        answer = rk.lm("time ~ distance", corrected)
    """,
    why="Knock Hill's time was the mistake. The other unusual races are real, so it is simplest to "
    "keep them. If you left one out, your reason must be its distance or its climb, and your "
    "report must say that the line does not cover such races.",
    hints=[
        "`rk.plot.residual_leverage` names three races. Look at their rows in `hills`.",
        "Find the minutes per mile for each of the three. Does the climb explain a slow race?",
    ],
)

hill_report = Written(
    answer="On average, the record is about 8.6 minutes longer for each extra mile (95% interval "
    "7.5 to 9.7). I took one hour from Knock Hill's time, which was a mistake; before that, the "
    "slope was 8.3. I kept Bens of Jura, which climbs the most, and Lairig Ghru, which is the "
    "longest, because both are real hill races. Without the first the slope is 7.9, and without "
    "the second it is 10.0. So the slope depends on single races, and the interval is only rough.",
    look_for=[
        'It gives the slope in minutes per mile, and says "on average".',
        "It names the mistake, and says whether it was corrected or left out.",
        "It gives a reason, other than the residual, for keeping or leaving out each other race.",
        "It gives the slope with and without the influential races.",
        "It says that the interval is only rough.",
    ],
    hints=[
        "Use the report on the fifty states as a pattern.",
        "Run `rk.check` on your fit. Then fit again without each race that it names.",
    ],
)
