"""Case studies."""

import numpy as np

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_river, _cars = rk.load("rangitikei"), rk.load("cars04")
_huber, _mm = (rk.robust("people ~ vehicle", _river, method=m).weights for m in ("huber", "mm"))
_BUSIEST = 25  # the chapter's row 26
_HEAVIEST = int(rk.load("lemurs")["weight_g"].idxmax()) + 1
_ordinary = rk.lm("log(CMPG) ~ I(1/Weight)", _cars[~_cars["Name"].str.contains("gas/electric")])
_light, _heavy = _ordinary.predict({"Weight": [2.5, 3.5]}, scale="original")["fit"]
_with_hybrids = rk.lm("log(CMPG) ~ I(1/Weight)", _cars).predict(
    {"Weight": [2.5, 3.5]}, scale="original"
)["fit"]

sorted_rows = Choice(
    answer="c",
    why="A row with a large response tends to have a positive residual. So her order makes "
    "neighbours alike, even when the errors are independent.",
    hints=[
        "Which rows tend to have positive residuals: those with a large y, or a small one?",
        "Imagine independent errors. In which half of her table are most of the positive ones?",
    ],
    slips={
        "a": "She made the order from the response. It says nothing of how the data were "
        "collected, and the check cannot know that.",
        "b": "Shuffling brings d near 2 for almost any table, even one with dependent errors.",
        "d": "The order of the rows does not change the fitted slope at all.",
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
            lambda now: now["gain"] > 0,
            "This is no better than the plain line. The dots curve upward, so try a lower power.",
            slip={"y": "square"},
        ),
        Need(
            lambda now: now["gain"] >= 20,
            "This is better than the plain line, but the AIC is only {gain:.1f} lower. Compare "
            "the residuals at the rungs on each side of this one.",
            slip={"y": "cube root"},
        ),
    ],
    code='ladder.reset().set(y="log")',
    why="Four rungs do about equally well, from the log down to the inverse. When that happens, "
    "choose the one that is easiest to explain.",
    hints=[
        "The largest weights lie too far above the line. Which powers shrink large values most?",
        "Move y one rung at a time. Watch the two bottom panels, and then read the AIC.",
    ],
)

two_weights = Value(
    answer=[_huber[_BUSIEST], _mm[_BUSIEST]],
    code='answer = [river_fits[method].weights[26] for method in ["huber", "mm"]]',
    why="This row has so much leverage that it still pulls Huber's line with a reduced weight. The "
    "MM fit starts from a line through the other rows. This row is far from it, and is ignored.",
    hints=[
        'The two fits are `river_fits["huber"]` and `river_fits["mm"]`.',
        "Each has `.weights`, with one number for each row. Pick a row by its label.",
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
        "Did the check find an outlier? Did the MM fit give any row a weight near 0?",
        "Compare the gap between the slopes with the median-median line's standard error.",
    ],
    slips={
        "a": "The check found no outlier, and the MM fit, which would ignore one, hardly moved.",
        "c": "The check has no concern about normality. And errors that are not normal do not "
        "bias the slope.",
        "d": "A line from medians can be steeper or flatter. It depends on the sample.",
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
            "The slope is {slope_without:.0f}. Find a dot that is far from the line, and also far "
            "from the mean age.",
            slip={"rows": [31]},
        ),
    ],
    code=f"troop.reset().set(rows=[{_HEAVIEST}])",
    why="She is among the oldest and by far the heaviest: leverage and a large residual together.",
    hints=[
        "A row moves the line most when it has both high leverage and a large residual.",
        "A dot makes the line steeper if it is low on the left, or high on the right.",
    ],
)

lemur_reply = Written(
    answer="That slope comes from only 62 of the 76 lemurs, whose ages differ by less than two "
    "months. With all 76 it is about 20 g a month, and its 95% interval runs from about 0 to 40. "
    "Even among the 62, leaving out one animal lowers it from 497 to 321. Also, each animal "
    "appears only once, so the data compare different animals and do not show how one grows.",
    look_for=[
        "It says that the 14 oldest lemurs were left out, or that the range of ages is narrow.",
        "It gives the slope for all 76, with its units and its interval.",
        "It says that comparing different animals is not the same as measuring growth.",
        "It does not claim that the lemurs do not grow. A small positive slope fits the data.",
    ],
    hints=[
        "Which animals gave the website's slope? What happens when you use all of them?",
        "How many times does each lemur appear in the table?",
    ],
)

heavier_car = Value(
    answer=_heavy - _light,
    digits=3,
    code="""
        change = rk.contrast(ordinary, "Weight", step=(2.5, 3.5), scale="original")
        answer = change["estimate"]
    """,
    why="That is about twice the change between the quartiles, for a step only a little longer: "
    "the curve is steepest among light cars.",
    hints=[
        "`Weight` is in thousands of pounds. Use a fit that leaves out the hybrids.",
        "Predict at both weights on the original scale, and subtract. Or give `rk.contrast` a "
        "pair as its step: `step=(old, new)`.",
    ],
    slips=[
        (np.log(_heavy / _light), 'That is the change in log(CMPG). Add `scale="original"`.'),
        (_heavy / _light, "That is the ratio of the two medians. Give their difference."),
        (_light - _heavy, "A change is the new value minus the old one, so it is negative here."),
        (
            _with_hybrids.iloc[1] - _with_hybrids.iloc[0],
            "That fit still has the hybrids in it. Use `ordinary` or `by_maker`.",
        ),
        (
            -_light * _ordinary.coef.iloc[1] / 2.5**2,
            "That follows the tangent at 2,500 lb. Find the change along the curve itself.",
        ),
    ],
)

_CURVE = "log(fertility) ~ log(gdp) + I(log(gdp)^2)"

fertility_model = Model(
    data=rk.load("nations"),
    response="fertility",
    needs=[
        Need(
            lambda now: now["predictors"] == {"gdp"},
            "Use `gdp` on the right of the `~`, and no other column. Write any transformation "
            "in the formula.",
            slip='answer = rk.lm("fertility ~ urban", nations)',
        ),
        Need(
            lambda now: not now["left_out"],
            "Some countries with both values are left out. We know of no mistake in them, so "
            "keep them, and change the model instead.",
            slip=f'answer = rk.lm("{_CURVE}", nations.drop("Equatorial Guinea"))',
        ),
        Need(
            lambda now: "linearity" not in now["concerns"],
            "The residuals still bend. Plot them. Try a lower power of `gdp`. If you already use "
            "its log, add the square of that log.",
            slip='answer = rk.lm("log(fertility) ~ log(gdp)", nations)',
        ),
        Need(
            lambda now: "spread" not in now["concerns"],
            "The spread of the residuals is uneven. Try another power of `fertility`, or allow "
            'for the spread with `se="HC3"`.',
            slip='answer = rk.lm("fertility ~ poly(log(gdp), 2)", nations)',
        ),
        Need(
            lambda now: "influence" not in now["concerns"],
            "One country moves this curve too much. `gdp` is very skewed, so transform it before "
            "you add powers of it, and use only a few powers.",
            slip='answer = rk.lm("log(fertility) ~ poly(gdp, 3)", nations)',
        ),
    ],
    code=f'answer = rk.lm("{_CURVE}", nations)',
    why="The check finds no clear bend, and no country controls the fit. Now use `rk.contrast` to "
    "turn your curve into a comparison that a reader can understand.",
    hints=[
        "Start with `rk.plot.first_look`. Both columns are positive and skewed to the right.",
        "Try logs first, and run `rk.check`. If a bend remains, chapter 08 shows how to add a "
        "square, or to go further down the ladder.",
    ],
)

fertility_report = Written(
    answer="Women have fewer children in richer countries, and the fall is steepest among the "
    "poorest. A country with 1,000 dollars a person typically has 3.4 children per woman, and one "
    "with 2,000 dollars has about 0.6 fewer (95% interval 0.5 to 0.7). That interval is probably "
    "too narrow, because countries in one region are alike. We left out 14 of the 213 countries "
    "and territories, which had no figures. The data do not show that wealth causes smaller "
    "families, because richer countries also differ in other ways.",
    look_for=[
        "It compares two values of GDP, in children per woman or in per cent, with an interval.",
        "It says that the same step in dollars goes with a larger fall among poorer countries.",
        "It says that 14 rows were left out because of missing values.",
        "It names a limit: no cause is shown, single countries vary, or neighbours are alike.",
    ],
    hints=[
        'Use `rk.contrast` with two values of `gdp` as its step, and `scale="original"`.',
        "Show your fit, and read its last line. Then ask what else differs between countries.",
    ],
)
