"""Choosing a model."""

import warnings

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_men = rk.load("bodyfat").query("height > 40 and weight < 300")
_older = rk.lm("fat ~ .", _men.query("age >= 50"))
_prostate = rk.load("prostate")
_volume = rk.lm("log_psa ~ log_volume", _prostate)

four_predictions = Value(
    answer=[3.5, 8.75],
    digits=3,
    code="guesses = np.array([50, 52, 54, 58])\nanswer = [guesses.mean() - 50, guesses.var()]",
    why="So the MSE is 3.5² + 8.75 = 21. The squared misses, 0, 4, 16 and 64, also average 21.",
    hints=[
        "First find the mean of the four predictions. The bias is that mean minus the truth.",
        "For the variance, measure each prediction from their own mean. Square, and then average.",
    ],
    slips=[
        ([3.5, 21], "The second number is the MSE. Measure from the predictions' own mean."),
        ([3.5, 35 / 3], "That variance divides by n − 1. Here we divide by n, which is 4."),
        ([3.5, 8.75**0.5], "The second number is the SD. The variance is its square."),
        ([-3.5, 8.75], "The bias is the mean prediction minus the truth. Check its sign."),
        ([12.25, 8.75], "The first number is the square of the bias. Give the bias itself."),
    ],
)

older_men = Value(
    answer=rk.select(_older, by="aic").coef["abdomen"],
    digits=3,
    code='older = rk.lm("fat ~ .", men.query("age >= 50"))\n'
    'answer = rk.select(older, by="aic").coef["abdomen"]',
    why="Look at which predictors were kept. They are not those that AIC kept for all the men.",
    hints=[
        "First fit the full model to the older men. Then give that fit to `rk.select`.",
        "`rk.select` uses BIC unless you set `by=`. Its result has `.coef`, like any fit.",
    ],
    slips=[
        (rk.select(_older).coef["abdomen"], "That model was chosen by BIC. Ask for AIC."),
        (_older.coef["abdomen"], "That is the slope in the full model. Now make the selection."),
        (
            rk.select(rk.lm("fat ~ .", _men), by="aic").coef["abdomen"],
            "That uses all the men. Fit the full model to the older men only.",
        ),
    ],
)

forty_foods = Written(
    answer="She made 40 tests and reported only the best. Even if no food had any link with "
    "marks, about two of the 40 would have p < 0.05 by chance, so one such result is no surprise. "
    "She should say how many foods she tried. Then she should test cheese alone, in new pupils.",
    look_for=[
        "It says that cheese was picked from many candidates, which the p-value ignores.",
        "It says that chance alone would often give such a result.",
        "It does not claim that there is no link. We cannot tell.",
        "It asks for new data, with the test planned beforehand.",
    ],
    hints=[
        "If all 40 foods were useless, how many would you expect to have p < 0.05?",
        "What did the middle panel of the picture use to test the best candidate?",
    ],
)

five_of_many = Choice(
    answer="a",
    why="This is leakage. For a fair test, he must pick the five again inside each fold.",
    hints=[
        "List every step that used the values of y.",
        "For each step, ask whether the held-out rows were in the table at that time.",
    ],
    slips={
        "b": "Leaving out candidates may make the model worse. But the question is whether this "
        "RMSE is a fair measure of the model.",
        "c": "The slopes are fitted again, but the five are not picked again.",
        "d": "Any choice that looks at y is a search, whichever score it uses.",
    },
)

two_slopes = Value(
    answer=[-2.4, -4.5],
    digits=2,
    code="answer = [-6 / (1 + 1.5), -6 + 1.5]",
    why="Ridge divides the slope, and the lasso moves it by a fixed amount. Both go toward zero.",
    hints=[
        "Each method has a short rule for one standardised predictor.",
        "The slope is negative. So a move toward zero is a move upward.",
    ],
    slips=[
        ([-2.4, -7.5], "Your lasso slope has moved away from zero. It must move toward zero."),
        ([-4.0, -4.5], "Ridge divides by 1 + λ, not by λ."),
        ([-4.5, -2.4], "The order is swapped. Give the ridge slope first."),
        ([-2.4, 0.0], "The lasso reaches zero only if λ is at least the size of the slope."),
    ],
)

few_slopes = Goal(
    needs=[
        Need(
            lambda now: now["method"] == "lasso",
            "Ridge keeps every slope. Set the menu to the lasso.",
            slip={"method": "ridge"},
        ),
        Need(
            lambda now: now["kept"] <= 3,
            "This penalty keeps {kept} slopes. A larger penalty keeps fewer.",
            slip={"step": 40},
        ),
        Need(
            lambda now: now["excess"] < 0.02,
            "The RMSE is {excess:.1%} above the least. This penalty adds too much bias.",
            slip={"step": 90},
        ),
    ],
    code="path.set(step=66)",
    why="With so few men, one to three slopes predict about as well as any larger number.",
    hints=[
        "The sentence under the picture counts the slopes that are not 0.",
        "On the right, look for the place where the curve is about to rise.",
    ],
)

wrong_tool = Choice(
    answer="b",
    why="This response is yes or no, so logistic regression is the usual method.",
    hints=[
        "Write down a few possible values of each response.",
        "How many different values can each response take?",
    ],
    slips={
        "a": "Mass is a measured amount, with many possible values. A line may suit it well.",
        "c": "Each finishing time is a measured amount. A line may suit it well.",
        "d": "That is a measured amount. It may need a logarithm, but a line can still suit it.",
    },
)


def _uses_volume(now):
    """A lasso fit lists every candidate, so look for a slope that is not zero."""
    return any("log_volume" in term and slope != 0 for term, slope in now["fit"].coef.items())


def _fits_closer_than_volume(now):
    own = now["fit"].residuals
    return (own**2).mean() < 0.96 * (_volume.residuals**2).mean()


def _holds_in_new_rows(now):
    """With room for the luck of the folds, so that only plain overfitting is refused."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rk.RegkitWarning)
        return rk.cross_validate(now["fit"], folds=10, repeats=2).summary()["rmse"].iloc[0] < 0.84


psa_model = Model(
    data=_prostate,
    response="log_psa",
    needs=[
        Need(
            lambda now: now["fit"].formula.partition("~")[0].strip(" `") == "log_psa",
            "The response is a logarithm already. Put `log_psa` alone on the left of the `~`.",
            slip='answer = rk.lm("exp(log_psa) ~ .", prostate)',
        ),
        Need(
            lambda now: len(now["left_out"]) <= 3,
            "The fit uses only {n} of the 97 men. Leave a row out only for a stated reason.",
            slip='answer = rk.lm("log_psa ~ .", prostate.iloc[20:])',
        ),
        Need(
            _uses_volume,
            "The fit has no slope for `log_volume`, which is the strongest predictor. Put it in, "
            "or use a smaller penalty.",
            slip='answer = rk.lm("log_psa ~ age + gleason", prostate)',
        ),
        Need(
            _fits_closer_than_volume,
            "This model is too simple. Even in its own rows, it does little or no better than "
            "`log_volume` alone. Add a predictor that helps, or use a smaller penalty.",
            slip='answer = rk.shrink(rk.lm("log_psa ~ .", prostate), method="ridge", penalty=20)',
        ),
        Need(
            _holds_in_new_rows,
            "This model is too flexible. In cross-validation it predicts worse than `log_volume` "
            "alone. Start from fewer terms, or shrink them.",
            slip='answer = rk.lm("log_psa ~ (. - gleason)^2", prostate)',
        ),
    ],
    code='answer = rk.select(rk.lm("log_psa ~ .", prostate))',
    why="Several models predict about equally well here, and yours is a reasonable one. In your "
    "report, give an RMSE from a test that repeats your choices in each fold.",
    hints=[
        "Begin with the full model. Both `rk.select` and `rk.shrink` start from it.",
        "Put your fits in a dictionary, with the fit on `log_volume` alone. Cross-validate them.",
    ],
)

psa_report = Written(
    answer="I chose from eight candidates by backward selection with BIC. It kept the cancer's "
    "volume, the prostate's weight, and whether the cancer has reached the nearby glands. In "
    "cross-validation, with the search repeated in each fold, a typical miss was 0.76 in log PSA, "
    "so a prediction is often about double or half the true level. The full model, ridge and the "
    "lasso did about equally well. Do not conclude that the dropped measurements are unrelated to "
    "PSA, because another sample might keep some of them.",
    look_for=[
        "It names the method, and says how many candidates there were.",
        "Its RMSE comes from held-out rows, with any choice repeated in each fold.",
        "It does not use the p-values of a chosen model as evidence.",
        "It names a limit: the choice may change, no cause is shown, or all the men had cancer.",
    ],
    hints=[
        "Give `rk.cross_validate` the result of `rk.select` or `rk.shrink`, not a copied formula.",
        "Think about who was studied, and about what a dropped predictor does and does not show.",
    ],
)
