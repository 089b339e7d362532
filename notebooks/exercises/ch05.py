"""Checking the conditions."""

import pandas as pd

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_abalone = rk.load("abalone")
_fit = rk.lm("rings ~ shell_weight", _abalone)
_third = pd.qcut(_abalone["shell_weight"], 3, labels=False)
_sd, _sd_of_rings = (values.groupby(_third).std() for values in (_fit.residuals, _abalone["rings"]))

against_y = Choice(
    answer="c",
    why="y = ŷ + e, so a large residual goes with a large y whether or not anything is wrong.",
    hints=[
        "Write y as the sum of its fitted value and its residual.",
        "The correlation of e with y is √(1 − R²). When could that be zero?",
    ],
    slips={
        "a": "A slope against an unused predictor would. But y holds the residual itself.",
        "b": "Growing variance shows as a funnel, not as a slope.",
    },
)

fake_fit = Goal(
    needs=[
        Need(
            lambda now: now["pattern"] == "clusters faking a fit",
            "In this pattern y does depend on x. Look for one with two level groups.",
            slip={"pattern": "clusters hiding a fit"},
        ),
        Need(
            lambda now: now["r_squared"] > 0.75,
            "R² is {r_squared:.2f}. Move the groups farther apart.",
            slip={"pattern": "clusters faking a fit", "strength": 0.2},
        ),
    ],
    code='faults.set(pattern="clusters faking a fit", strength=1)',
    why="The line joins two groups and describes neither. R² cannot tell; the residuals can.",
    hints=[
        "Two of the patterns have groups.",
        'Choose "clusters faking a fit", and raise the strength.',
    ],
)

odd_one_out = Goal(
    needs=[
        Need(
            lambda now: now["plot"] == "fitted",
            'Set the plot to "Against fitted".',
            slip={"plot": "qq"},
        ),
        Need(
            lambda now: now["reveal"],
            "Click a panel; or choose a guess, and tick Reveal.",
            slip={"guess": 1},
        ),
        Need(
            lambda now: now["right"],
            "That was a decoy: such shapes are what chance can do. Move to another round.",
            slip={"guess": 1, "reveal": True},
        ),
    ],
    code='game.set(plot="fitted", round=1, guess=15, reveal=True)',
    why="The real residuals sag in the middle and fan out. Chapter 09 uses a better model.",
    hints=[
        "Every panel has the same fitted values, so ignore where the points are crowded.",
        "Look at the left edge. In one panel the points there are close together, and above zero.",
    ],
)

spread_ratio = Value(
    answer=_sd[2] / _sd[0],
    code="""
        sd = e.groupby(third).std()
        answer = sd["heavy"] / sd["light"]
    """,
    why="One s cannot serve both: it is too large for light shells and too small for heavy ones.",
    hints=[
        "`third` says which third each row is in. Group the residuals by it.",
        '`e.groupby(third).std()` has three values. Divide the "heavy" one by the "light" one.',
    ],
    slips=[
        ((_sd[2] / _sd[0]) ** 2, "That is the ratio of the variances. Take its square root."),
        (_sd[0] / _sd[2], "That is light over heavy. Turn it over."),
        (_sd_of_rings[2] / _sd_of_rings[0], "That compares the rings. Use the residuals, `e`."),
    ],
)

hidden_skew = Goal(
    needs=[
        Need(
            lambda now: now["shape"] == "skewed right",
            "Keep the errors skewed to the right.",
            slip={"shape": "normal"},
        ),
        Need(
            lambda now: now["p_value"] > 0.5,
            "With {n} rows, this p-value is not above 0.5. Try few rows, and other samples.",
            slip={"n": 200},
        ),
    ],
    code='shapes.set(shape="skewed right", n=15, sample=1)',
    why="These errors are far from normal, yet the test sees nothing. A large p-value from a small "
    "sample says very little.",
    hints=["A test needs rows to see with.", "Set n to 15, and step through the samples."],
)

large_sample = Choice(
    answer="a",
    why="So many rows detect the least departure, and also make the slope's distribution normal.",
    hints=[
        "Does a small p-value mean a large departure?",
        "Which suffers from a non-normal shape: an interval for a slope, or for one new case?",
    ],
    slips={
        "b": "The slope averages 50,000 errors, so it is very nearly normal whatever their shape.",
        "c": "More rows make the slope's distribution normal. The errors keep their shape.",
        "d": "That hides the evidence and changes nothing. Judge the departure's size instead.",
    },
)
