"""More than one predictor."""

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_abalone = rk.load("abalone")
_, _shell, _whole = rk.lm("rings ~ shell_weight + whole_weight", _abalone).coef
_vif = rk.vif(rk.lm("employed ~ .", rk.load("longley")))["gnp"]
_logs = rk.lm("log(rings) ~ log(shell_weight) + log(whole_weight)", _abalone)
_own = rk.added_variable(_logs, "log(whole_weight)")

heavier_shell = Value(
    answer=10 * (_shell + _whole),
    code='answer = 10 * fit.coef["shell_weight"] + 10 * fit.coef["whole_weight"]',
    why="The shell is part of the whole, so both predictors rise by 10 g.",
    hints=[
        "Do the two abalone have the same whole weight?",
        "Both predictors differ by 10. Add up what each contributes.",
    ],
    slips=[
        (10 * _shell, "That holds whole weight fixed. But a heavier shell adds to the whole too."),
        (_shell + _whole, "That is for one gram, not ten."),
        (
            10 * rk.lm("rings ~ shell_weight", _abalone).coef.iloc[1],
            "That is from shell weight alone, where a heavier shell comes with a heavier body.",
        ),
    ],
)

level_line = Goal(
    needs=[
        Need(
            lambda now: now["term"] == "whole_weight",
            "Choose the term `whole_weight`.",
            slip={"term": "shell_weight"},
        ),
        Need(
            lambda now: abs(now["slope"]) < 0.002,
            "The slope is {slope:.4f}. It falls as more is taken out.",
            slip={"adjust": 0.3},
        ),
    ],
    code='peel.set(term="whole_weight", adjust=0.68)',
    why="The sign turns late: until most of shell weight is out, it outweighs what is left.",
    hints=[
        "The slope is positive at 0 and negative at 1.",
        "Look about two thirds of the way along.",
    ],
)

doubled = Goal(
    needs=[
        Need(
            lambda now: now["vif"] > 3.8,
            "VIF is {vif:.2f}. It multiplies the variance, so it must reach 2² = 4.",
            slip={"correlation": 0.71},
        ),
        Need(
            lambda now: now["vif"] < 4.2,
            "VIF is {vif:.2f}, which more than doubles the standard error.",
            slip={"correlation": 0.99},
        ),
    ],
    code="twins.set(correlation=0.87)",
    why="It takes a correlation of about 0.87. Moderate correlation costs little.",
    hints=["A standard error is multiplied by √VIF.", "Solve 1/(1 − r²) = 4."],
)

inflated = Value(
    answer=_vif**0.5,
    code='answer = np.sqrt(rk.vif(everything)["gnp"])',
    why="To make up for that with more rows like these would take about 1,789 times as many.",
    hints=["VIF multiplies the variance.", "A standard error is the square root of a variance."],
    slips=[
        (_vif, "That is the factor for the variance. Take its square root."),
        (1 - 1 / _vif, "That is R² from regressing `gnp` on the other predictors."),
    ],
)

large_p_value = Choice(
    answer="c",
    why="Each t test asks what a term adds when all the others stay in.",
    hints=["Which two models does this t test compare?", "Recall the left panel of the figure."],
    slips={
        "a": "On its own it explains 97% of the variation in employment.",
        "b": "VIF is computed from the predictors alone. It knows nothing of the errors.",
        "d": "Each test assumes that the others stay. Twins each look useless, but you need one.",
    },
)

by_added_variable = Value(
    answer=_logs.coef["log(whole_weight)"],
    code="""
        own = rk.added_variable(logs, "log(whole_weight)")
        answer = own["x"] @ own["y"] / (own["x"] @ own["x"])
    """,
    why="At equal shell weight, 1% more whole weight goes with about 0.35% fewer rings.",
    hints=[
        "The coefficient is the slope of `y` on `x` in that table.",
        "Both columns have mean zero, so the slope is Σxy/Σx².",
    ],
    slips=[
        (_own["x"].corr(_own["y"]), "That is their correlation, called partial. Find the slope."),
        (rk.lm("x ~ y", _own).coef["y"], "That is the slope of x on y. Swap them."),
    ],
)
