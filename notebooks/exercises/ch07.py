"""Outliers, leverage and influence."""

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_DC = "District of Columbia"
_fit = rk.lm("murder ~ single_parent", rk.load("statecrime"))
_rows = _fit.augment()
_states = _fit.without(_DC)
_dc, _mississippi = _rows.loc[_DC], _rows.loc["Mississippi"]

own_weight = Value(
    answer=10 * _mississippi["leverage"],
    code="""
        changed = crime.copy()
        changed.loc["Mississippi", "murder"] += 10
        refit = rk.lm("murder ~ single_parent", changed)
        answer = refit.fitted["Mississippi"] - fit.fitted["Mississippi"]  # or 10 * h["Mississippi"]
    """,
    why="A fitted value follows its own response at the rate h: here about 7% of the way.",
    hints=[
        "Leverage is the rise in a fitted value when its own response rises by one.",
        'Mississippi\'s leverage is `h["Mississippi"]`. The response rises by ten.',
    ],
    slips=[
        (_mississippi["leverage"], "That is the rise for one more murder per 100,000, not ten."),
        (10, "The line would follow all the way only if the leverage were 1."),
        (10 * _fit.coef.iloc[1], "The slope says what happens when x changes. Here y changes."),
        (
            10 * _dc["leverage"],
            "That is what DC's fitted value would do. Mississippi has less pull.",
        ),
    ],
)

external = Value(
    answer=_dc["studentized_external"],
    code="answer = e[dc] / (states.sigma * np.sqrt(1 - h[dc]))",
    why="DC inflates s, so measuring it by the other rows' s makes it stand out more.",
    hints=[
        "Its formula is in the third row of the table. `states.sigma` is s without DC.",
        "Divide `e[dc]` by `states.sigma * np.sqrt(1 - h[dc])`.",
    ],
    slips=[
        (_dc["studentized"], "That is the internal residual. Use s from the fit without DC."),
        (_dc["deleted"], "That is the deleted residual, which is still in murders per 100,000."),
        (_dc["residual"] / _states.sigma, "That ignores leverage. Divide by √(1 − h) as well."),
        (_dc["deleted"] / _states.sigma, "It is the square root of 1 − h that goes underneath."),
    ],
)

nine_flags = Choice(
    answer="b",
    why="5% of 200 is 10, and the largest of 200 normal values is typically near 2.9 in size.",
    hints=[
        "What share of a normal distribution lies more than 2 standard deviations from its mean?",
        "Compare 9 with 5% of 200.",
    ],
    slips={
        "a": "About 10 of 200 would be flagged even if nothing were wrong.",
        "c": "Finding nothing against a condition does not show that it holds.",
        "d": "Influence depends on leverage too. A modest residual far out in x can move the line.",
    },
)

quiet_influence = Goal(
    needs=[
        Need(
            lambda now: abs(now["studentized"]) < 2,
            "The studentized residual is {studentized:.2f}. Bring the point nearer the dashed "
            "line, and get its influence from leverage instead.",
            slip={"x": 240, "y": 2000},
        ),
        Need(
            lambda now: now["cooks_d"] > 1,
            "Cook's distance is {cooks_d:.2f}. Go as far sideways as you can, then ease the point "
            "away from the dashed line.",
            slip={"x": 200, "y": 4500},
        ),
    ],
    code="quiet.reset().set(x=245, y=4800)",
    why="At high leverage a point drags the line toward itself, so a search for large residuals "
    "would miss it.",
    hints=[
        "In the right panel, find where the dashed contour comes within ±2.",
        "With r under 2, D passes 1 only if h is above 1/3. Start with the flipper at its largest.",
    ],
)

next_in_line = Value(
    answer=_states.augment()["cooks_d"].max(),
    code='answer = states.augment()["cooks_d"].max()',
    why="With DC in the fit this row's distance was only 0.10. Once DC is gone, the states at the "
    "right-hand edge inherit its leverage.",
    hints=[
        "Every measure changes when a row leaves, so `rows` is out of date.",
        "Call `states.augment()`, and take the largest value in its `cooks_d` column.",
    ],
    slips=[
        (_dc["cooks_d"], "That is DC's, in the fit to all the rows. Use the fit `states`."),
        (
            _rows["cooks_d"].drop(_DC).max(),
            "That is the runner-up in the fit that includes DC. The distances change without it.",
        ),
    ],
)

louisiana = Choice(
    answer="c",
    why="Louisiana is a state and its figures are right, so it is part of what we are describing.",
    hints=[
        "Go through the three questions above.",
        "Is there any reason to exclude Louisiana that does not rest on its murder rate?",
    ],
    slips={
        "a": "There is always a next-worst row. Pruning makes s too small and the claim too bold.",
        "b": "That invents a data point, and one that agrees perfectly with the model.",
    },
)
