"""Cross-validation."""

import numpy as np

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_auto = rk.load("auto")
_curve = rk.lm("mpg ~ poly(horsepower, 10)", _auto)
_few = _auto.iloc[3::10]
_rivals = {name: rk.lm(f"{name} ~ weight", _few) for name in ("mpg", "log(mpg)")}
_line, _logged = _rivals.values()
_urine = rk.load("gag")


def _rmse(misses):
    return (misses**2).mean() ** 0.5


def _scores(fits, column="rmse", folds="loo"):
    return rk.cross_validate(fits, folds=folds).summary()[column].tolist()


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
    why="With few rows for each coefficient, a curve can pass close to every training row, and be "
    "far from the data between them.",
    hints=[
        "You want a model that overfits. Is such a model simple or flexible?",
        "Think about the number of training rows for each coefficient. Two sliders change it.",
    ],
)

degree_nine = Written(
    answer="That RMSE is a training error, and it can never rise when terms are added. So degree "
    "nine would beat the line there even if the true relation were straight. With ten "
    "coefficients and only fifteen rows, the curve probably follows the noise, and may predict "
    "new rows very badly. To find out, she should test both models on rows that they were not "
    "fitted to, and compare those RMSEs.",
    look_for=[
        "It says that she scored the models on the rows that they were fitted to.",
        "It says that more terms never raise that score, even if they are useless.",
        "It says that the curve may follow the noise, or overfit.",
        "It suggests testing both models on rows that were held out.",
    ],
    hints=[
        "Is her RMSE a training error or a test error?",
        "Set the explorer to degree nine with few training rows, and compare the two errors.",
    ],
)

pooling = Value(
    answer=42.5**0.5,
    digits=3,
    code="answer = np.sqrt((2**2 + 9**2) / 2)",
    why="We average the squares, and take the root last. The mean of the two scores, 5.5, is "
    "smaller.",
    hints=[
        "An RMSE is the square root of a mean square. Find each fold's mean square.",
        "The folds have equal sizes. So what is the mean square of all the rows together?",
    ],
    slips=[
        (5.5, "That is the mean of the two scores. Average their squares, then take the root."),
        (42.5, "That is the mean square. Take its square root."),
        (85**0.5, "Take the mean of the two mean squares, and not their total."),
    ],
)

too_good = Goal(
    needs=[
        Need(
            lambda now: now["mean_score"] <= 0.9 * now["training"],
            "The folds' mean score is {mean_score:.2f}, and the training error is {training:.2f}. "
            "The mean must be lower. Try more folds.",
            slip={"folds": 6},
        ),
        Need(
            lambda now: now["mean_score"] >= 0.85 * now["training"],
            "The folds' mean score is {mean_score:.2f}, which is more than 15% below "
            "{training:.2f}. Try fewer folds.",
            slip={"folds": 40},
        ),
    ],
    code="folds.set(folds=20)",
    why="The line does not really do better on new cars: the pooled RMSE is still above the "
    "training error. When we take a square root in each small fold and then average, large misses "
    "count less than they do in an RMSE. So with small folds, use the pooled RMSE.",
    hints=[
        "Read the training error under the picture. Work out 90% of it, and 85% of it.",
        'Move the slider Folds, and watch the number after "own scores have mean".',
    ],
)

degree_ten = Value(
    answer=_scores(_curve)[0],
    digits=4,
    code='answer = rmse(curves[10].augment()["deleted"])',
    why="This curve has the smallest training error of the ten, but it predicts worse than the "
    "parabola.",
    hints=[
        "The fit is in the dictionary `curves`.",
        "Either of the two ways that we used for the parabola will work.",
    ],
    slips=[
        (_rmse(_curve.residuals), "That is the training error. Use the deleted residuals."),
        (_curve.sigma, "That is s, from the ordinary residuals. Use the deleted residuals."),
        (
            _scores(_curve, "mean_score")[0],
            "That is the mean of the folds' own scores. Read the column `rmse`.",
        ),
        (_scores(_curve, folds=5)[0], "That is from five folds. Leave out one row at a time."),
    ],
)

same_scale = Value(
    answer=_scores(_rivals),
    digits=3,
    code="""
        few = auto.iloc[3::10]
        rivals = {"line": rk.lm("mpg ~ weight", few), "log": rk.lm("log(mpg) ~ weight", few)}
        answer = rk.cross_validate(rivals, folds="loo").summary()["rmse"].tolist()
    """,
    why="The model with the logarithm has the lower RMSE, because its curve bends as the data do. "
    "Both scores are in miles per gallon, so we can compare them.",
    hints=[
        "Fit both models to `few`, and put the fits in a dictionary.",
        "`rk.cross_validate` turns logarithms back for you. Its default is five folds, so you "
        "must ask for leave-one-out.",
    ],
    slips=[
        (
            [_rmse(fit.augment()["deleted"]) for fit in _rivals.values()],
            "The second is on the scale of logarithms. Score both in miles per gallon.",
        ),
        (
            [_rmse(_line.residuals), _rmse(_few["mpg"] - np.exp(_logged.fitted))],
            "Those are the training errors. Each car must be predicted by a fit without it.",
        ),
        (_scores(_rivals, folds=5), "Those are from five folds. Leave out one row at a time."),
        (
            _scores(_rivals, "mean_score"),
            "Those are the means of the folds' own scores. Read the column `rmse`.",
        ),
    ],
)

false_precision = Choice(
    answer="d",
    why="A t test needs independent values, but all 500 differences come from the same 21 days. "
    "With enough repeats, even a tiny difference would get a small p-value, without one new day.",
    hints=[
        "What does a t test suppose about its values?",
        "What would 10,000 repeats do to the p-value? Would we know more about the factory?",
    ],
    slips={
        "a": "The evidence is 21 days, however many times they are shuffled.",
        "b": "More repeats would make the p-value smaller, and tell us nothing about new days.",
        "c": "Separate splits would still use the same rows, and they would add noise as well.",
    },
)

gag_curve = Model(
    data=_urine,
    response="gag",
    needs=[
        Need(
            lambda now: "age" in now["predictors"],
            "The fit does not use the child's age. Put `age` on the right of the `~`.",
            slip='answer = rk.lm("gag ~ 1", urine)',
        ),
        Need(
            lambda now: not now["left_out"],
            "The fit leaves out some children. Scores can be compared only on the same rows, so "
            "keep them all.",
            slip="""answer = rk.lm("gag ~ log(age)", urine.query("age > 0"))""",
        ),
        Need(
            lambda now: len(now["fit"].coef) <= 7,
            "The fit has more than seven coefficients. A simpler model predicts about as well.",
            slip='answer = rk.lm("gag ~ poly(age, 10)", urine)',
        ),
        Need(
            lambda now: _scores(now["fit"])[0] < 5.1,
            "Its leave-one-out RMSE is above 5.1. Plot the fit, and see at which ages it misses. "
            "Then try a curve of another shape.",
            slip='answer = rk.lm("gag ~ poly(age, 2)", urine)',
        ),
    ],
    code='answer = rk.lm("log(gag) ~ log(age + 1)", urine)',
    why="It follows the steep fall in the first years, with few coefficients. Several other "
    "curves do about as well.",
    hints=[
        "Start with polynomials of several degrees, as we did for the cars.",
        "Try transformations from chapter 08 too. Put all the fits in one dictionary, and compare "
        "them with `rk.cross_validate`.",
    ],
)

gag_report = Written(
    answer="I compared five polynomials and a line for log(gag) against log(age + 1), by "
    "leave-one-out cross-validation on the original scale. I chose the model with logarithms, "
    "because it predicts as well as the best polynomials and has only two coefficients. For a new "
    "child it typically misses by about "
    f"{_scores(rk.lm('log(gag) ~ log(age + 1)', _urine))[0]:.1f} units of concentration. That is "
    "an average: the misses are much larger for babies than for older children.",
    look_for=[
        "It names the models, and the kind of cross-validation.",
        "It gives a reason that uses both the score and the simplicity of the model.",
        "It gives the cross-validated RMSE, and not the training error, as the typical miss.",
        "It names a limit: larger misses for babies, the range of ages, or the winner's luck.",
    ],
    hints=[
        "The column `rmse` has the typical miss of each model.",
        "Plot your fit. Are the dots equally far from the curve at all ages?",
    ],
)
