"""Prediction."""

from scipy import stats

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_fit = rk.lm("maxHR ~ age", rk.load("heart").query("disease == 'No'"))
_t = stats.t(_fit.df_resid)
_w = (2 * stats.f.ppf(0.95, 2, _fit.df_resid)) ** 0.5


def _limits(age, interval, **options):
    return _fit.predict({"age": age}, interval=interval, **options).loc[0, ["lower", "upper"]]


def _half_width(age, interval, **options):
    lower, upper = _limits(age, interval, **options)
    return (upper - lower) / 2


outside_the_band = Choice(
    answer="b",
    why="The mean of many people is known far more closely than any one of them can be.",
    hints=[
        "What is this an interval for?",
        "Look at the formula. What happens to the band as n grows?",
    ],
    slips={
        "a": "Even with the model exactly right, most points would lie outside it.",
        "c": "With more patients the band would be narrower, and hold still fewer of them.",
    },
)

new_patient = Value(
    answer=_limits(65, "prediction", level=0.9),
    code="""
        limits = fit.predict({"age": 65}, interval="prediction", level=0.9)
        answer = limits.loc[0, ["lower", "upper"]]
    """,
    why="It is over 50 beats wide: age alone says little about one person.",
    hints=[
        "Is this about a mean, or about one person? And mind the level.",
        'Call `fit.predict` with `{"age": 65}`, `interval="prediction"` and `level=0.9`.',
    ],
    slips=[
        (
            _limits(65, "confidence", level=0.9),
            "That is the interval for the mean. One new patient varies more.",
        ),
        (_limits(65, "prediction"), "That is the 95% interval. Set `level=0.9`."),
        (_limits(65, "confidence"), "That is for the mean, and at 95%. Change both."),
    ],
)

_at_70 = _half_width(70, "confidence", simultaneous="working-hotelling")
whole_line = Value(
    answer=_at_70,
    code="""
        band = fit.predict({"age": 70}, interval="confidence", simultaneous="working-hotelling")
        answer = band["upper"] - band["fit"]
    """,
    why="It is twice the half-width at 50. The multiplier is the same, but the standard error "
    "grows away from the mean age.",
    hints=[
        "The half-width is the distance from the fit to either limit.",
        "Repeat the `predict` call above with age 70, and subtract `fit` from `upper`.",
    ],
    slips=[
        (_half_width(70, "confidence"), "That is the pointwise half-width. Use W in place of t*."),
        (2 * _at_70, "That is the whole width. Halve it."),
        (_w, "That is W. Multiply it by the standard error at 70."),
        (
            _half_width(70, "prediction") * _w / _t.ppf(0.975),
            "That has a 1 under the root. This band is for the mean, so leave it out.",
        ),
    ],
)

five_patients = Value(
    answer=_t.ppf(0.99),
    code="answer = stats.t.ppf(1 - 0.10 / (2 * 5), n - 2)",
    why="Each interval is made at 98%, so the five risks of 2% add up to at most 10%.",
    hints=[
        "Share the 10% risk among five intervals, and each share between two tails.",
        "Each tail gets 1%. Use `stats.t.ppf` with `n - 2` degrees of freedom.",
    ],
    slips=[
        (_t.ppf(0.95), "That is for one patient. Share the risk among all five."),
        (_t.ppf(0.98), "Each interval has two tails, so divide the risk by 2m."),
        (_t.ppf(0.995), "That gives 95% for all five. The risk here is 10%."),
        ((5 * stats.f.ppf(0.9, 5, _fit.df_resid)) ** 0.5, "That is Scheffé's multiplier."),
    ],
)

false_comfort = Goal(
    needs=[
        Need(
            lambda now: round(now["level"], 2) == 0.95,
            "A lower level narrows any interval. Put it back to 0.95.",
            slip={"level": 0.6, "x": 90},
        ),
        Need(
            lambda now: now["extrapolating"],
            "The data run from 29 to 76, so {x:.0f} is among them. Go into a grey zone.",
            slip={"x": 50},
        ),
        Need(
            lambda now: now["confidence"] < 8,
            "The mean's interval is ± {confidence:.1f} here. Come back toward the data.",
            slip={"x": 95},
        ),
    ],
    code="slide.reset().set(x=80)",
    why="The interval looks as respectable as any other, and no patient stands behind it. "
    "Check the range of x yourself: the width will not tell you.",
    hints=["Watch the first ± in the readout.", "Try just beyond the oldest patient."],
)

leaflet = Choice(
    answer="d",
    why="These are many statements about means, and that band holds them all at once.",
    hints=["Is the leaflet about means or cases?", "Does it make one statement, or many?"],
    slips={
        "a": "Each would have 95% confidence alone, but all of them together only about 86%.",
        "b": "Those are for single people, and far wider than an average needs.",
        "c": "Those hold for a set number of new people. The leaflet is about averages.",
    },
)
