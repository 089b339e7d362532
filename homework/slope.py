"""After chapters 01 and 02."""

import numpy as np
import pandas as pd

import regkit as rk
from regkit.exercise import Choice, Exercise, Goal, Need, Value, Written

SEED = "change this before you use it"


def homework(rng: np.random.Generator) -> tuple[pd.DataFrame, dict[str, Exercise]]:
    """The line and its slope

    You have your own sample of twelve penguins, with flipper lengths in mm and masses in g.
    """
    data = rk.load("penguins").dropna().sample(12, random_state=rng)[["flipper", "mass"]]
    fit = rk.lm("mass ~ flipper", data)
    slope, sse = fit.tidy().loc["flipper"], (fit.residuals**2).sum()
    b, error = slope["estimate"], slope["std_error"]
    return data, {
        "by_hand": Goal(
            prompt="Move the line until its SSE is less than 2% above the least possible.",
            explorer='rk.explore.line_by_hand(rk.lm("mass ~ flipper", data))',
            needs=[
                Need(lambda now: now["excess"] < 0.02, "Your SSE was {excess:.1%} above the least.")
            ],
        ),
        "slope": Value(
            prompt="Fit mass on flipper. What is the slope, to four significant digits?",
            answer=b,
            digits=4,
            points=2,
            slips=[
                (rk.lm("flipper ~ mass", data).coef["mass"], "That is flipper on mass."),
                (fit.coef["(Intercept)"], "That is the intercept."),
            ],
        ),
        "noise": Value(
            prompt="What is the residual standard error, s, to four significant digits?",
            answer=fit.sigma,
            digits=4,
            slips=[
                (sse / 10, "You forgot the square root."),
                ((sse / 11) ** 0.5, "You divided by n − 1, and not by n − 2."),
                ((sse / 12) ** 0.5, "You divided by n, and not by n − 2."),
            ],
        ),
        "interval": Value(
            prompt="Give the slope's 90% interval as `[lower, upper]`, to four significant digits.",
            answer=fit.tidy(0.9).loc["flipper", ["lower", "upper"]].tolist(),
            digits=4,
            points=2,
            slips=[
                ([slope["lower"], slope["upper"]], "That is the 95% interval."),
                (
                    [b - 1.6449 * error, b + 1.6449 * error],
                    "You used the normal curve in place of t.",
                ),
            ],
        ),
        "meaning": Choice(
            prompt="What does the 90% mean?\n\n"
            "- **(a)** Nine penguins in ten have a mass inside the interval.\n"
            "- **(b)** Nine samples in ten give an interval with the true slope.\n"
            "- **(c)** Nine samples in ten give a slope inside your own interval.",
            answer="b",
            slips={
                "a": "The interval is for a slope, and not for birds.",
                "c": "The method aims at the true slope, and not at other samples' slopes.",
            },
        ),
        "report": Written(
            prompt="In two or three sentences, report your slope and its interval to a biologist.",
            answer=f"Penguins whose flippers are 1 mm longer are on average about {b:.0f} g "
            f"heavier (95% interval {slope['lower']:.0f} to {slope['upper']:.0f} g). This is an "
            "association "
            "in twelve birds, and shows no cause.",
            look_for=["Both units", 'The words "on average"', "An interval", "No claim of a cause"],
            points=3,
        ),
    }
