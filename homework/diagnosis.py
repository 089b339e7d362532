"""After chapters 05 to 08. Each student's data hide one of four faults."""

import numpy as np
import pandas as pd

import regkit as rk
from regkit.exercise import Choice, Exercise, Model, Need, Value, Written

SEED = "change this before you use it"
FAULTS = {  # the concern that each raises, its sign, and a remedy
    "a": ("linearity", "The residuals form an arch.", "Add a square, or take the log of x."),
    "b": ("spread", "The residuals form a funnel.", "Use weights, or HC3 standard errors."),
    "c": ("independence", "The residuals run in long waves.", "Use HAC standard errors."),
    "d": (
        "outliers",
        "One row lies far from the rest.",
        "Leave it out and say so, or fit robustly.",
    ),
}


def made_up(rng: np.random.Generator, fault: str) -> pd.DataFrame:
    x, noise = rng.uniform(1, 10, 150).round(2), rng.standard_normal(150)
    errors = {
        "a": noise + 9 * np.log(x) - 2 * x,
        "b": noise * (x / 4),
        "c": rk.core.ar1_errors(noise, 0.7),
        "d": noise + 12 * (np.arange(150) == np.abs(x - 5).argmin()),
    }[fault]
    return pd.DataFrame({"x": x, "y": (30 + rng.uniform(1.5, 3) * x + errors).round(2)})


def homework(rng: np.random.Generator) -> tuple[pd.DataFrame, dict[str, Exercise]]:
    """Find the fault, and mend it

    Your 150 rows are made up, and are in the order of time. A straight line for y on x has one main
    fault. Other students have other faults.
    """
    fault = str(rng.choice(list(FAULTS)))
    data, (concern, sign, remedy) = made_up(rng, fault), FAULTS[fault]
    line = rk.lm("y ~ x", data)
    return data, {
        "noise": Value(
            prompt="Fit the straight line. What is s, to four significant digits?",
            answer=line.sigma,
            digits=4,
            slips=[(line.sigma**2, "You forgot the square root.")],
        ),
        "fault": Choice(
            prompt="Look at its residuals. What is the main fault?\n\n"
            "- **(a)** The mean is curved.\n- **(b)** The spread is uneven.\n"
            "- **(c)** The errors are dependent.\n- **(d)** One row is an outlier.",
            answer=fault,
            slips={
                k: f"The fault was {concern}, and not {FAULTS[k][0]}." for k in FAULTS if k != fault
            },
            why=sign,
            points=2,
        ),
        "mended": Model(
            prompt="Hand in a fit that deals with the fault, as in `answer = rk.lm(...)`.",
            data=data,
            response="y",
            needs=[
                Need(lambda now: "x" in now["predictors"], "The fit does not use x."),
                Need(lambda now: len(now["left_out"]) <= 3, "The fit leaves out too many rows."),
                Need(
                    lambda now: concern not in now["concerns"], f"The fault of {concern} remains."
                ),
            ],
            why=remedy,
            points=3,
        ),
        "report": Written(
            prompt="Say what you saw, what harm it would do, and why your remedy helps.",
            answer=f"{sign} {remedy}",
            look_for=[
                "The evidence, from a plot",
                "What the fault harms",
                "Why the remedy suits it",
            ],
            points=3,
        ),
    }
