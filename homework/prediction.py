"""After chapters 03 and 04."""

import numpy as np
import pandas as pd

import regkit as rk
from regkit.exercise import Exercise, Value, Written

SEED = "change this before you use it"


def homework(rng: np.random.Generator) -> tuple[pd.DataFrame, dict[str, Exercise]]:
    """Explained variation and prediction

    You have your own sample of ten cats, with body masses in kg and heart masses in g. Fit heart on
    body. Give every number to four significant digits.
    """
    data = rk.load("cats").sample(10, random_state=rng)[["body", "heart"]]
    fit, body = rk.lm("heart ~ body", data), float(data["body"].max())
    overall, new = fit.glance(), {"body": body}
    mean, case = (fit.predict(new, interval=kind).iloc[0] for kind in ("confidence", "prediction"))
    margin = rk.core.t_multiplier(0.95, 8) * fit.sigma
    limits = ["lower", "upper"]
    return data, {
        "explained": Value(
            prompt="What share of the variation in heart mass does the line explain (from 0 to 1)?",
            answer=overall["r_squared"],
            digits=4,
            slips=[
                (overall["adj_r_squared"], "That is the adjusted R²."),
                (overall["r_squared"] ** 0.5, "That is r. Square it."),
            ],
        ),
        "f_test": Value(
            prompt="What is the F statistic for the line?",
            answer=overall["statistic"],
            digits=4,
            slips=[(overall["statistic"] / 8, "You divided by SSE, and not by its mean square.")],
        ),
        "new_cat": Value(
            prompt=f"Another cat weighs {body:g} kg. Give the 95% interval for its heart's mass, "
            "as `[lower, upper]`.",
            answer=case[limits].tolist(),
            digits=4,
            points=2,
            slips=[
                (mean[limits].tolist(), "That is the interval for the mean of all such cats."),
                (
                    [case["fit"] - margin, case["fit"] + margin],
                    "You left out the line's own error.",
                ),
            ],
        ),
        "kitten": Written(
            prompt="A vet wants to use your line for a kitten of 0.5 kg. What do you tell them?",
            answer=f"The cats in the sample weigh from {data['body'].min():g} to {body:g} kg. "
            "For a kitten the line would be an extrapolation. Its interval assumes that the line "
            "goes "
            "on, "
            "and nothing in the data shows that it does.",
            look_for=["The range of the data", "That the interval does not cover this risk"],
            points=2,
        ),
    }
