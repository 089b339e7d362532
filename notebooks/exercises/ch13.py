"""More than one predictor."""

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_b0, _b1, _b2 = rk.lm("volume ~ diameter + height", rk.load("trees")).coef
_volume = _b0 + _b1 * 15 + _b2 * 70
_abalone = rk.load("abalone")
_, _shell, _whole = rk.lm("rings ~ shell_weight + whole_weight", _abalone).coef
_length = rk.lm("rings ~ shell_weight + length", _abalone)
_vif = rk.vif(rk.lm("employed ~ .", rk.load("longley")))["gnp"]
_men = rk.load("bodyfat")
_weight = rk.lm("fat ~ weight + abdomen", _men).tidy().loc["weight"]

tree_residual = Value(
    answer=33 - _volume,
    digits=3,
    code="""
        b0, b1, b2 = plane.coef
        answer = 33 - (b0 + b1 * 15 + b2 * 70)
    """,
    why="It is negative, so this tree lies below the plane. It holds less timber than is usual "
    "for its diameter and height.",
    hints=[
        "First find the fitted value, as in the table of five trees.",
        "`b0, b1, b2 = plane.coef` gives the three coefficients with all their digits.",
    ],
    slips=[
        (_volume - 33, "That is fitted minus observed. A residual is observed minus fitted."),
        (_volume, "That is the fitted value. The residual is how far the tree lies from it."),
        (33 - _b0 - _b1 * 15, "The fitted value needs the term for height as well."),
    ],
)

heavier_shell = Value(
    answer=10 * (_shell + _whole),
    digits=3,
    code='answer = 10 * fit.coef["shell_weight"] + 10 * fit.coef["whole_weight"]',
    why="The shell is part of the whole animal, so both predictors are 10 g larger.",
    hints=[
        "Do the two abalone have the same whole weight?",
        "Find the difference in each predictor. Multiply each difference by its own coefficient.",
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

shoes = Written(
    answer="The first slope compares children of all ages. Older children have larger feet and "
    "also read better, so age is a confounder. The second slope compares children of the same "
    "age. Among them, those with larger shoes read about as well as the others.",
    look_for=[
        "It says that the first slope compares children of different ages.",
        "It says that the second slope compares children of the same age.",
        "It names both links: age goes with shoe size, and age goes with reading.",
        "It does not say that larger feet cause better reading.",
    ],
    hints=[
        "Which children in this school have the largest shoes?",
        "Think of the three bands of abalone. What would one band be here?",
    ],
)

three_steps = Value(
    answer=_length.coef["length"],
    digits=3,
    code="""
        extra_length = rk.lm("length ~ shell_weight", abalone).residuals
        answer = (extra_length * extra_rings).sum() / (extra_length**2).sum()
    """,
    why="Alone, length has a clearly positive slope. Among shells of the same weight, its slope "
    "is close to zero.",
    hints=[
        "Step 1 is the same as in the cell above, so you can use `extra_rings` again.",
        "In step 2, `length` is the response and `shell_weight` is the predictor.",
    ],
    slips=[
        (
            rk.lm("rings ~ length", _abalone).coef["length"],
            "That is the slope of length alone. Take shell weight out of both variables first.",
        ),
        (
            _length.coef["length"] / rk.vif(_length)["length"],
            "That takes shell weight out of the rings only. Take it out of the length too.",
        ),
        (_length.coef["shell_weight"], "That is the coefficient of shell weight, not of length."),
    ],
)

doubled = Goal(
    needs=[
        Need(
            lambda now: now["vif"] > 3.8,
            "The VIF is {vif:.2f}, which is too small. It multiplies the variance, and the "
            "standard error grows only by its square root.",
            slip={"correlation": 0.71},
        ),
        Need(
            lambda now: now["vif"] < 4.2,
            "The VIF is {vif:.2f}, which more than doubles the standard error.",
            slip={"correlation": 0.99},
        ),
    ],
    code="twins.set(correlation=0.87)",
    why="The VIF must be 4, so R² is 0.75 and the correlation is about 0.87. A moderate "
    "correlation does little harm.",
    hints=[
        "A standard error is multiplied by √VIF. Which VIF doubles it?",
        "Find the R² that gives this VIF. The correlation is its square root.",
    ],
)

inflated = Value(
    answer=_vif**0.5,
    digits=3,
    code='answer = np.sqrt(rk.vif(everything)["gnp"])',
    why="So its interval is also about 42 times as wide as it would be without the overlap.",
    hints=[
        "Find the VIF of `gnp` in the table.",
        "The VIF multiplies the variance. How is a standard error related to a variance?",
    ],
    slips=[
        (_vif, "That is the factor for the variance. Take its square root."),
        (1 - 1 / _vif, "That is the R² for explaining `gnp` by the other predictors."),
    ],
)

large_p_value = Choice(
    answer="c",
    why="Each p-value asks what one term adds when all the others stay in the model.",
    hints=[
        "Which two models does this p-value compare?",
        "How well does `gnp` explain employment when it is alone?",
    ],
    slips={
        "a": "Alone, it explains 97% of the variation in employment.",
        "b": "Neither this p-value nor the VIF tests whether the errors are independent.",
        "d": "Each test supposes that the other terms stay. Two collinear predictors can both "
        "have large p-values, although the model needs one of them.",
    },
)

fat_model = Model(
    data=_men,
    response="fat",
    needs=[
        Need(
            lambda now: "weight" in now["predictors"],
            "The question compares heavier men with lighter men, so the model needs `weight`.",
            slip='answer = rk.lm("fat ~ abdomen", men)',
        ),
        Need(
            lambda now: "abdomen" in now["predictors"],
            "This fit compares men of all sizes. Add the predictor that the question holds fixed.",
            slip='answer = rk.lm("fat ~ weight", men)',
        ),
        Need(
            lambda now: len(now["left_out"]) <= 5,
            "This fit leaves out many men. Leave out a row only for a reason that you can state.",
            slip='answer = rk.lm("fat ~ weight + abdomen", men.head(200))',
        ),
        Need(
            lambda now: not {"linearity", "spread"} <= now["concerns"],
            "The residuals of this fit bend, and their spread is uneven. Run `rk.check` on it, "
            "and compare a fit without transformations.",
            slip='answer = rk.lm("sqrt(fat) ~ weight + abdomen", men)',
        ),
    ],
    code='answer = rk.lm("fat ~ weight + abdomen", men)',
    why="With `abdomen` in the model, the coefficient of weight compares men whose abdomens are "
    "the same. Compare its sign with that of weight alone.",
    hints=[
        "Which variable differs between the men that we compare? Which is the same?",
        "To hold a variable fixed, put it in the model too, as we did with shell weight.",
    ],
)

fat_report = Written(
    answer="No. Among men with the same abdomen, those who are a pound heavier have "
    f"{-_weight['estimate']:.2f} percentage points less fat, on average (95% interval "
    f"{-_weight['upper']:.2f} to {-_weight['lower']:.2f}). The slope of weight alone is positive, "
    "because heavier men also have larger abdomens, and larger abdomens go with more fat. The "
    "check names one very heavy man as influential, but the result is much the same without him. "
    "This is an association among men, and it does not say what gaining weight would do.",
    look_for=[
        "It says that the men who are compared have the same abdomen.",
        "It gives the coefficient in percentage points for each pound, with its interval.",
        "It explains the change of sign by the link between weight and abdomen.",
        "It says what the check found, and whether that changes the answer.",
        "It names a limit: only men, the range of the weights, or that no cause is shown.",
    ],
    hints=[
        "Show your fit, and read the row for `weight`. `fit.without([row])` leaves out a row.",
        'Begin with: "Among men with the same abdomen, ..."',
    ],
)
