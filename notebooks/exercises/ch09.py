"""Reading a transformed model."""

import numpy as np

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_auto = rk.load("auto").eval("weight = weight / 1000")
_gallons = rk.lm("1/mpg ~ weight", _auto)
_slope = rk.lm("log(mpg) ~ weight", _auto).coef["weight"]
_log_log = rk.lm("log(mpg) ~ log(weight)", _auto)
_quadratic = rk.lm("mpg ~ weight + I(weight^2)", _auto)


def _limits(interval, scale):
    found = _gallons.predict({"weight": 3}, interval=interval, scale=scale)
    return found[["lower", "upper"]].to_numpy()[0]


def _change(step):
    return rk.contrast(_quadratic, "weight", step=step)["estimate"].item()


gallons = Value(
    answer=_limits("prediction", "original"),
    digits=3,
    code="""
        gallons = rk.lm("1/mpg ~ weight", auto)
        limits = gallons.predict({"weight": 3}, interval="prediction", scale="original")
        answer = limits[["lower", "upper"]]
    """,
    why="The most gallons per mile is the fewest miles per gallon, so the limits change places.",
    hints=[
        "Weight is in thousands of pounds, so the car is at 3.",
        'Pass `interval="prediction"` and `scale="original"` to `predict`.',
    ],
    slips=[
        (
            _limits("prediction", "model"),
            "Those are gallons per mile. Go back to miles per gallon.",
        ),
        (
            _limits("prediction", "original")[::-1],
            "The reciprocal reverses the order, so the limits must be swapped.",
        ),
        (
            _limits("confidence", "original"),
            "That is the interval for the median of all such cars. One car varies more.",
        ),
    ],
)

budget = Choice(
    answer="d",
    why="A total needs means. With normal errors each mean is exp(1.2²/2) = 2.05 times its median.",
    hints=[
        "Is a total the sum of medians, or of means?",
        "Which formula takes you from the median to the mean, when the errors are normal?",
    ],
    slips={
        "a": "They cancel on the log scale. In money, the errors upward are the larger ones.",
        "b": "The budget adds up medians. Is a median above the mean here, or below it?",
        "c": "That was so for the cars, where s is 0.17. The factor grows quickly with s.",
    },
)

per_cent = Value(
    answer=100 * np.expm1(_slope),
    digits=3,
    code="""
        slope = rk.lm("log(mpg) ~ weight", auto).coef["weight"]
        answer = 100 * (np.exp(slope) - 1)
    """,
    why="In this model every 1,000 lb multiplies the median by the same factor, 0.70.",
    hints=[
        "Find this model in the table of readings. Weight is in thousands, so the step is 1.",
        "Find the ratio first. A ratio of 0.9 would be a change of −10%.",
    ],
    slips=[
        (100 * _slope, "100 times the slope is near the percentage only when the slope is small."),
        (_slope, "That is the change in log(mpg). Turn it into a ratio, and then a percentage."),
        (np.exp(_slope), "That is the ratio, new over old. By what percentage is it below 1?"),
        (100 * np.exp(_slope), "That is the percentage that remains. How much has gone?"),
        (np.expm1(_slope), "That is the change as a proportion. Multiply by 100."),
        (100 * np.expm1(-_slope), "That is old over new: the gain from losing 1,000 lb."),
    ],
)

ratio = Choice(
    answer="b",
    why="The exponential of a difference in logs is a ratio, and its limits go back with it.",
    hints=[
        "What is log(new) − log(old) the logarithm of?",
        "Work out exp(−0.30). Has that number any units? Is it about medians or single cars?",
    ],
    slips={
        "a": "0.74 is a ratio, without units. A difference in mpg needs both medians.",
        "c": "A change of −0.30 in the log is a fall of 26%: the ratio is 0.74.",
        "d": "The interval is for the ratio of two medians. Single cars vary far more.",
    },
)

either_side = Value(
    answer=_change("2sd"),
    digits=4,
    code="""
        quadratic = rk.lm("mpg ~ weight + I(weight^2)", auto)
        low, high = weight.mean() - weight.std(), weight.mean() + weight.std()
        answer = rk.contrast(quadratic, "weight", step=(low, high))["estimate"]
    """,
    why="Neither coefficient of a quadratic can be read alone, but a contrast uses both.",
    hints=[
        "Find the two weights first, from `weight.mean()` and `weight.std()`.",
        "`rk.contrast` takes the two ends of a step as a pair, with the start first.",
    ],
    slips=[
        (_change("sd"), "That goes only half an SD to each side of the mean."),
        (
            rk.contrast(_log_log, "weight", step="2sd", scale="original")["estimate"].item(),
            "That is the step in the log-log model. Fit the quadratic.",
        ),
        (_change("iqr"), "That step joins the quartiles, and does not involve the mean."),
        (-_change("2sd"), "That is old minus new. Subtract the lighter cars from the heavier."),
        (
            2 * _auto["weight"].std() * _quadratic.coef["weight"],
            "That uses one coefficient alone. The square changes with the weight too.",
        ),
    ],
)

good_guess = Goal(
    needs=[
        Need(
            lambda now: now["step"] > 0.499,
            "The step is {step:.2f} thousand pounds. Any tangent does well over a short enough "
            "one, so make it 0.5 or more.",
            slip={"step": 0.1},
        ),
        Need(
            lambda now: now["x"] + now["step"] <= _auto["weight"].max(),
            "The step ends beyond the heaviest car, where nothing shows that the curve holds.",
            slip={"x": 5, "step": 0.5},
        ),
        Need(
            lambda now: abs(now["guess"] / now["change"] - 1) < 0.15,
            "The tangent says {guess:.2f} and the curve {change:.2f}. Keep the step as short as "
            "you may, and go where the curve bends least.",
            slip={"x": 2, "step": 0.5},
        ),
    ],
    code="close.set(x=4.4, step=0.5)",
    why="On this curve what counts is the step as a share of the weight. 500 lb is a quarter of "
    "a light car, but little more than a tenth of a heavy one.",
    hints=[
        "The line under the picture gives the tangent's change and the curve's.",
        "A tangent is a better guide over a short step, and where the curve bends least.",
    ],
)

newspaper = Written(
    answer="We compared different cars, which also differ in their engines and their year. So we "
    "have not shown what extra weight would do to one car. Also, 6.7 is an average over cars of "
    "1970 to 1982. The gap is much larger among light cars and much smaller among heavy ones, "
    "and it may be different today.",
    look_for=[
        "It says that we compared different cars, and did not add weight to any car.",
        "It says that 6.7 is an average, and that the gap depends on the starting weight.",
        "It says that the cars are old, or that the number is uncertain.",
    ],
    hints=[
        "Did anyone put luggage into a car, and measure it again?",
        "Look at the three steps along the curve. Are they equal?",
    ],
)

_houses = rk.load("houses")

house_model = Model(
    data=_houses,
    response="price",
    needs=[
        Need(
            lambda now: "area" in now["predictors"],
            "The question is about the living area. Put it on the right of the `~`.",
            slip='answer = rk.lm("log(price) ~ age", houses)',
        ),
        Need(
            lambda now: not now["left_out"],
            "Keep all the houses. We do not know that any price is a mistake.",
            slip='answer = rk.lm("log(price) ~ log(area)", houses.query("price > 30000"))',
        ),
        Need(
            lambda now: "linearity" not in now["concerns"],
            "The residuals bend. `rk.check` says along which variable. Try another scale for it, "
            "or for the price.",
            slip='answer = rk.lm("price ~ log(area)", houses)',
        ),
        Need(
            lambda now: "spread" not in now["concerns"],
            "The spread of the residuals is uneven, so the intervals cannot be trusted. Try "
            "another power of the price, or standard errors that allow for it.",
            slip='answer = rk.lm("price ~ area", houses)',
        ),
        Need(
            lambda now: "independence" not in now["concerns"],
            "Neighbouring rows have similar residuals, so the intervals are too narrow. Read what "
            "`rk.check` says about independence, and fit again with `rk.lm`.",
            slip='answer = rk.lm("log(price) ~ log(area)", houses)',
        ),
    ],
    code='answer = rk.lm("log(price) ~ log(area)", houses, se="HAC")',
    why="The fit has no large bend, and its standard errors allow for similar neighbours. A few "
    "unusual prices remain, so mention them in your report.",
    hints=[
        "Begin with the plain line. Does the spread grow with the price?",
        "No column names a group of houses. Which standard errors use only the order of the rows?",
    ],
)

_prices = rk.lm("log(price) ~ log(area)", _houses, se="HAC")
_gap = rk.contrast(_prices, "area", step=(1500, 2000), scale="original").iloc[0].round(-3)
_ratio = (2000 / 1500) ** _prices.coef["log(area)"]

house_report = Written(
    answer="I fitted the log of price to the log of area. The median price of houses of 2,000 "
    f"square feet is about {_gap['estimate']:,.0f} dollars higher than that of houses of 1,500 "
    f"(95% interval {_gap['lower']:,.0f} to {_gap['upper']:,.0f}), or {_ratio - 1:.0%} higher. "
    "Neighbouring rows were alike, so I used HAC standard errors. A few prices are far from the "
    "fit, and should be checked. Larger houses differ in other ways too, so this is not the gain "
    "from making one house larger.",
    look_for=[
        "It gives the difference in dollars, with an interval, and as a percentage.",
        'It says "median" if the price was transformed, and "mean" if it was not.',
        "It says what the check found, and what was done about it.",
        "It names a limit: the unusual prices, the one county, or that no cause is shown.",
    ],
    hints=[
        'Use `rk.contrast`, with the two areas as the step and `scale="original"`.',
        "For the percentage, predict at both areas, and divide the new price by the old.",
    ],
)
