"""Case studies."""

import numpy as np

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_river, _cars = rk.load("rangitikei"), rk.load("cars04")
_huber, _mm = (rk.robust("people ~ vehicle", _river, method=m).weights for m in ("huber", "mm"))
_BUSIEST = 25  # the chapter's row 26
_HEAVIEST = int(rk.load("lemurs")["weight_g"].idxmax()) + 1
_ordinary = rk.lm("log(CMPG) ~ I(1/Weight)", _cars[~_cars["Name"].str.contains("gas/electric")])
_light, _heavy = _ordinary.predict({"Weight": [2.5, 3.5]}, scale="original")["fit"]

sorted_rows = Choice(
    answer="c",
    why="A large response tends to have a large residual, so sorting by it makes neighbours alike.",
    hints=[
        "Which rows tend to have positive residuals: those with a large y, or a small one?",
        "Imagine errors drawn independently. After the sorting, where are the positive ones?",
    ],
    slips={
        "a": "The order was made from the response itself. It says nothing of how the data arose.",
        "b": "Shuffling brings any table near 2, even a strongly dependent time series.",
    },
)

heart_rung = Goal(
    needs=[
        Need(
            lambda now: now["x"] == "none" and not now["quadratic"],
            "Put the width back to x, and untick the quadratic: change only the weight.",
            slip={"x": "square"},
        ),
        Need(
            lambda now: now["gain"] > 25,
            "The AIC is lower by {gain:.1f}. The best rungs lie a little below the log.",
            slip={"y": "cube root"},
        ),
    ],
    code='ladder.reset().set(y="inverse square root")',
    why="The data favour a negative power, beyond the cube root that geometry suggests. Several "
    "rungs score nearly alike, so 46 hearts cannot single one out.",
    hints=[
        "The table above has one response that gains more than 25.",
        "Try the rungs just below the log.",
    ],
)

two_weights = Value(
    answer=[_huber[_BUSIEST], _mm[_BUSIEST]],
    code='answer = [river_fits[method].weights[26] for method in ["huber", "mm"]]',
    why="With its leverage, a reduced weight is still enough to steer Huber's line. The MM fit "
    "starts from a line through the other rows, finds this one far off, and ignores it.",
    hints=[
        "A robust fit has `weights`, labelled by row.",
        'Look at `river_fits["huber"].weights[26]`, and the same for `"mm"`.',
    ],
    slips=[
        ([_mm[_BUSIEST], _huber[_BUSIEST]], "Give Huber's weight first."),
        (
            [_huber[_BUSIEST + 1], _mm[_BUSIEST + 1]],
            "That is the next row: `iloc` counts from 0. Use the label, `weights[26]`.",
        ),
    ],
)

noisy_line = Choice(
    answer="b",
    why="Its standard error is about twice that of least squares, and the gap is little more than "
    "one such error.",
    hints=[
        "Did the check, or the MM weights, find any row to resist?",
        "Compare the gap between the slopes with the median-median line's standard error.",
    ],
    slips={
        "a": "The check found no outlier, and the MM fit, which also resists them, did not move.",
        "c": "Nothing here speaks against normal errors, and the slope is unbiased without them.",
    },
)

one_lemur = Goal(
    needs=[
        Need(
            lambda now: len(now["rows"]) == 1,
            "Leave out just one lemur. Click a cross to bring its row back.",
            slip={"rows": [1, 2]},
        ),
        Need(
            lambda now: now["slope_without"] < 350,
            "The slope is {slope_without:.0f}. Find a point far from the line and far along it.",
            slip={"rows": [31]},
        ),
    ],
    code=f"troop.reset().set(rows=[{_HEAVIEST}])",
    why="She is among the oldest and by far the heaviest: leverage and a large residual together.",
    hints=[
        "Influence takes both leverage and a large residual.",
        "The oldest lemur lies near the line. Try the heaviest.",
    ],
)

heavier_car = Value(
    answer=_heavy - _light,
    code="""
        change = rk.contrast(ordinary, "Weight", step=(2.5, 3.5), scale="original")
        answer = change["estimate"]
    """,
    why="That is about twice the change between the quartiles, for a step only a little longer: "
    "the curve is steepest among light cars.",
    hints=[
        "`Weight` is in thousands of pounds, and `step` can be a pair (from, to).",
        'Call `rk.contrast` with `step=(2.5, 3.5)` and `scale="original"`.',
    ],
    slips=[
        (np.log(_heavy / _light), 'That is the change in log(CMPG). Add `scale="original"`.'),
        (_heavy / _light, "That is the ratio of the two medians. Give their difference."),
        (_light - _heavy, "A change is the new value less the old one, so it is negative here."),
    ],
)
