"""Prediction."""

from scipy import stats

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_healthy = rk.load("heart").query("disease == 'No'")
_fit = rk.lm("maxHR ~ age", _healthy)
_small = rk.lm("maxHR ~ age", _healthy.head(10))
_t = stats.t(_small.df_resid)
_w = (2 * stats.f.ppf(0.95, 2, _small.df_resid)) ** 0.5


def _limits(age, interval, fit=_small, **options):
    return fit.predict({"age": age}, interval=interval, **options).loc[0, ["lower", "upper"]]


def _half_width(age, interval, **options):
    lower, upper = _limits(age, interval, **options)
    return (upper - lower) / 2


def _about_38(half_width):
    centre = _limits(38, "prediction").mean()
    return [centre - half_width, centre + half_width]


error_of_the_mean = Value(
    answer=12 * (1 / 8 + 256 / 900) ** 0.5,
    digits=3,
    code="answer = 12 * np.sqrt(1 / 8 + (66 - 50) ** 2 / 900)",
    why="At the mean of x it would be only 4.24. This far from the mean, the slope's part is the "
    "larger of the two.",
    hints=[
        "Take the three steps that we took for the five patients.",
        "Square the distance from the mean of x before you divide it by Sxx.",
    ],
    slips=[
        (12 / 8**0.5, "That has only the part for the height. Add the part for the slope."),
        (12 * 16 / 30, "That has only the part for the slope. Add 1/n under the square root."),
        (12 * (1 / 8 + 16 / 900) ** 0.5, "Square the distance from the mean of x."),
        (12 * (1 / 8 + 256 / 900), "Take the square root before you multiply by s."),
        (12 * (9 / 8 + 256 / 900) ** 0.5, "That is for one new case. A mean needs no extra 1."),
    ],
)

outside_the_band = Choice(
    answer="b",
    why="We can know the mean of many people far more exactly than we can predict one of them.",
    hints=[
        "Whose question does this band answer: the researcher's, or the nurse's?",
        "Look at the formula. What happens to the band as n grows?",
    ],
    slips={
        "a": "Even if the model were exactly right, most dots would lie outside this band.",
        "c": "With more patients the band would be narrower, and hold a smaller share of them.",
        "d": "Even with perfectly normal errors, most dots would lie outside this band.",
    },
)

new_patient = Value(
    answer=_limits(38, "prediction", level=0.9),
    digits=3,
    code="""
        limits = small.predict({"age": 38}, interval="prediction", level=0.9)
        answer = limits.loc[0, ["lower", "upper"]]
    """,
    why="With only ten patients, and an age far from their mean, the uncertainty of the line "
    "makes the interval clearly wider.",
    hints=[
        "Is this about a mean, or about one person? And what confidence is asked for?",
        "Use `small.predict`. It takes `interval=` and `level=`.",
    ],
    slips=[
        (
            _limits(38, "confidence", level=0.9),
            "That is the interval for the mean. One new patient varies more.",
        ),
        (_limits(38, "prediction"), "That is the 95% interval. Set `level=0.9`."),
        (_limits(38, "confidence"), "That is for the mean, and at 95%. Change both."),
        (_limits(38, "prediction", _fit, level=0.9), "That uses all the patients. Use `small`."),
        (
            _about_38(_t.ppf(0.95) * _small.sigma),
            "That allows for the person, but not for the uncertainty of the line.",
        ),
        (
            _about_38(_half_width(38, "prediction") * stats.norm.ppf(0.95) / _t.ppf(0.975)),
            "That multiplier is from the normal curve. Use t, with n − 2 degrees of freedom.",
        ),
    ],
)

worried_nurse = Written(
    answer="That interval is for the mean of all such patients aged 50, and most single patients "
    "fall outside it. For one patient we need the prediction interval, which runs from about 129 "
    "to 194. A rate of 150 is well inside it, so it is not unusual.",
    look_for=[
        "It says that the nurse's interval is for a mean.",
        "It gives the prediction interval as the right one for one person.",
        "It concludes that 150 is not unusual.",
    ],
    hints=[
        "Find where those two limits came from, earlier in the chapter.",
        "Find age 50 and a rate of 150 in the picture with both bands.",
    ],
)

five_patients = Value(
    answer=_t.ppf(0.99),
    digits=3,
    code="answer = stats.t.ppf(1 - 0.10 / (2 * 5), 10 - 2)",
    why="Each interval is made at 98%, so the five risks of 2% add up to 10%.",
    hints=[
        "Share the 10% risk among five intervals, and each share between two tails.",
        "Use `stats.t.ppf`, as above. How many degrees of freedom has a line through ten points?",
    ],
    slips=[
        (_t.ppf(0.95), "That is for one patient. Share the risk among all five."),
        (_t.ppf(0.98), "Each interval has two tails, so divide the risk by 2m."),
        (_t.ppf(0.995), "That gives 95% for all five. The risk here is 10%."),
        (stats.t.ppf(0.99, 9), "A line has n − 2 degrees of freedom, not n − 1."),
        (stats.t.ppf(0.99, 3), "The degrees of freedom come from the ten patients in the fit."),
        (stats.t.ppf(0.99, _fit.df_resid), "That uses the n of all the patients. Here n is 10."),
        (stats.norm.ppf(0.99), "That is from the normal curve. Use the t distribution."),
    ],
)

false_comfort = Goal(
    needs=[
        Need(
            lambda now: round(now["level"], 2) == 0.95,
            "The level changes the width of every interval. Put it back to 0.95.",
            slip={"level": 0.6, "x": 90},
        ),
        Need(
            lambda now: now["extrapolating"],
            "The data run from 29 to 76, so {x:.0f} is among them. Go into a grey area.",
            slip={"x": 50},
        ),
        Need(
            lambda now: 9.65 <= now["confidence"] < 10.35,
            "The interval for the mean is ± {confidence:.1f} here. It grows as you move away from "
            "the data.",
            slip={"x": 77},
        ),
    ],
    code="slide.reset().set(x=89)",
    why="You are more than ten years outside the data, and the interval still looks quite narrow. "
    "No patient of this age supports it. So check the range of x yourself: the width of an "
    "interval will not tell you.",
    hints=[
        "Watch the first ± under the picture.",
        "Go well into either grey area. Click the slider, and use the arrow keys for small steps.",
    ],
)

_at_42 = _half_width(42, "confidence", simultaneous="working-hotelling")
whole_line = Value(
    answer=_at_42,
    digits=3,
    code="""
        band = small.predict({"age": 42}, interval="confidence", simultaneous="working-hotelling")
        answer = band["upper"] - band["fit"]
    """,
    why=f"With ten patients, W is {_w:.2f} and t* is {_t.ppf(0.975):.2f}. The standard error is "
    "the same for both bands.",
    hints=[
        "The half-width is the distance from the fitted value to either limit.",
        "Change the `predict` call above to suit the question. Round only at the end.",
    ],
    slips=[
        (_half_width(42, "confidence"), "That is the pointwise half-width. Use W in place of t*."),
        (2 * _at_42, "That is the whole width. Halve it."),
        (_w, "That is W. Multiply it by the standard error at 42."),
        (
            _half_width(42, "confidence", fit=_fit, simultaneous="working-hotelling"),
            "That uses all the patients. Use `small`.",
        ),
        (
            _half_width(42, "prediction") * _w / _t.ppf(0.975),
            "That has a 1 under the square root. This band is for the mean, so leave it out.",
        ),
    ],
)

leaflet = Choice(
    answer="d",
    why="These are many statements about means, and that band holds them all at once.",
    hints=["Is the leaflet about means or cases?", "Does it make one statement, or many?"],
    slips={
        "a": "Each would have 95% confidence alone, but all of them together only about 86%.",
        "b": "Those are for single people, and far wider than a mean needs.",
        "c": "Those are for a set number of new people. The leaflet is about means.",
    },
)

_cars = rk.load("stopping")

stopping_model = Model(
    data=_cars,
    response="distance",
    needs=[
        Need(
            lambda now: "speed" in now["predictors"],
            "The fit does not use the speed. Put it on the right of the `~`.",
            slip='answer = rk.lm("distance ~ 1", cars)',
        ),
        Need(
            lambda now: not now["left_out"],
            "Use all the cars. Leaving out the long stops would make the interval too narrow, and "
            "we know of no mistake in any row.",
            slip='answer = rk.lm("distance ~ speed", cars.query("distance < 100"))',
        ),
        Need(
            lambda now: "linearity" not in now["concerns"],
            "The fit does not follow the middle of the dots at every speed. Look at it with "
            "`rk.plot.fit`, and try a line with an intercept, or a quadratic.",
            slip='answer = rk.lm("distance ~ 0 + speed", cars)',
        ),
        Need(
            lambda now: len(now["fit"].coef) <= 3,
            "This fit has more terms than the data support. Compare it with a simpler one, using "
            "`rk.anova` as in chapter 03.",
            slip='answer = rk.lm("distance ~ poly(speed, 6)", cars)',
        ),
    ],
    code='answer = rk.lm("distance ~ speed", cars)',
    why="A line and a gentle curve both follow these data. Now use your fit to predict at 21 mph.",
    hints=[
        "We know the speed, and we want to predict the distance.",
        "Start with `rk.plot.first_look`. If you think that you see a bend, test it as in "
        "chapter 03.",
    ],
)

_stop = rk.lm("distance ~ speed", _cars).predict({"speed": 21}, interval="prediction").iloc[0]

stopping_report = Written(
    answer=f"From 21 mph, a car like these needs about {_stop['fit']:.0f} feet to stop, with a "
    f"95% prediction interval from {_stop['lower']:.0f} to {_stop['upper']:.0f} feet. I used a "
    "prediction interval because the question is about one car, and not about the mean. The "
    "distances vary more at high speeds, so allow some room beyond the upper limit. No car in the "
    "data went faster than 25 mph, so these data cannot give a distance for 60 mph.",
    look_for=[
        "It gives a prediction interval, in feet. A curve gives slightly different limits.",
        "It says that the question is about one car.",
        "It names a doubt, such as the growing spread, or a few very long stops.",
        "It says that 60 mph is an extrapolation, and does not trust a number for it.",
    ],
    hints=[
        "Is the engineer more like the nurse, or more like the researcher?",
        "Compare the spread of the dots on the left and on the right. What is the highest speed?",
    ],
)
