"""Cross-validation."""

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_auto = rk.load("auto")
_curve = rk.lm("mpg ~ poly(horsepower, 10)", _auto)
_by_weight = {name: rk.lm(f"{name} ~ weight", _auto) for name in ("mpg", "log(mpg)")}
_left_out = rk.cross_validate({"curve": _curve} | _by_weight, folds="loo").summary()


def _rmse(errors):
    return (errors**2).mean() ** 0.5


useless = Goal(
    needs=[
        Need(
            lambda now: now["training"] < 3,
            "The training RMSE is {training:.2f}. Raise the degree, or fit fewer rows.",
            slip={"degree": 2},
        ),
        Need(
            lambda now: now["test"] > 10,
            "The test RMSE is only {test:.2f}. Raise the degree, or try another shuffle.",
            slip={"degree": 8, "seed": 2},
        ),
    ],
    code="degrees.reset().set(degree=10, rows=12)",
    why="With nearly as many coefficients as rows, a curve can pass close to every training point, "
    "and do anything at all between them.",
    hints=[
        "A curve flatters itself most when it has few rows for each coefficient.",
        "Take the highest degree and the fewest training rows.",
    ],
)

pooling = Value(
    answer=5.0,
    code="answer = np.sqrt((1**2 + 7**2) / 2)",
    why="Squared errors add up; their roots do not. The mean of the two scores, 4, is too kind.",
    hints=[
        "Undo the square roots, to get each fold's mean squared error.",
        "Average 1² and 7², then take the root.",
    ],
    slips=[
        (4, "That is the mean of the two scores. Average the squared errors, then take the root."),
        (25, "That is the mean squared error. Take its square root."),
        (50**0.5, "Average the two mean squared errors; do not add them."),
    ],
)

too_good = Goal(
    needs=[
        Need(
            lambda now: now["mean_score"] < now["training"],
            "The folds' mean score is {mean_score:.2f}, and the training error {training:.2f}. "
            "Try smaller folds.",
            slip={"folds": 2},
        )
    ],
    code="folds.set(folds=20)",
    why="It is an artefact of averaging roots. A fold of one row scores just |error|, so the mean "
    "score slides toward the mean absolute error. The pooled RMSE stays above the training error.",
    hints=[
        "Compare the second and third RMSEs under the picture as you move the first slider.",
        "The fewer rows a fold holds, the further the mean score falls below the pooled RMSE.",
    ],
)

degree_ten = Value(
    answer=_left_out.loc["curve", "rmse"],
    code='answer = rmse(curves[10].augment()["deleted"])',
    why="This curve has the smallest training error of the ten, yet it predicts worse than the "
    "parabola.",
    hints=[
        'Do as was done for the parabola, by the deleted residuals or with `folds="loo"`.',
        'Pass `curves[10].augment()["deleted"]` to `rmse`.',
    ],
    slips=[
        (_rmse(_curve.residuals), "That is the training error. Use the deleted residuals."),
        (_curve.sigma, "That is s, from the ordinary residuals. Use the deleted ones."),
        (
            _left_out.loc["curve", "mean_score"],
            "That is the mean of the one-row scores: the mean absolute error. Pool the squares.",
        ),
    ],
)

false_precision = Choice(
    answer="d",
    why="All 500 differences come from the same 21 days. With enough repeats any difference at all "
    "would become 'significant', without one new observation.",
    hints=[
        "What does a t test assume about its observations?",
        "What would happen to the p-value with 10,000 repeats? Would we know more about the plant?",
    ],
    slips={
        "a": "The evidence is 21 days, however many times they are shuffled.",
        "b": "More repeats would shrink the p-value further, and tell us nothing about new days.",
        "c": "Separate splits would still reuse the same rows, and would add noise as well.",
    },
)

same_scale = Value(
    answer=_left_out.loc["log(mpg)", "rmse"],
    code="""
        rivals = {name: rk.lm(f"{name} ~ weight", auto) for name in ["mpg", "log(mpg)"]}
        answer = rk.cross_validate(rivals, folds="loo").summary()["rmse"].min()
    """,
    why="The logarithm wins, because its curve bends as the data do. Both errors are in miles per "
    "gallon, so they can be compared.",
    hints=[
        "Put both fits in a dict, and pass it to `rk.cross_validate`.",
        'Use `folds="loo"`, and read the column `rmse`.',
    ],
    slips=[
        (_left_out.loc["mpg", "rmse"], "That is the straight line's, and the other does better."),
        (
            _rmse(_by_weight["log(mpg)"].augment()["deleted"]),
            "That is on the log scale, where it cannot be compared. Score in miles per gallon.",
        ),
        (
            _left_out.loc["log(mpg)", "mean_score"],
            "That is the mean absolute error. Read the column `rmse`.",
        ),
    ],
)
