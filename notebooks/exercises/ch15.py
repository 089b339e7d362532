"""Your own data."""

import math

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_slope = rk.lm("log(price) ~ log(carat)", rk.load("diamonds")).coef.iloc[1]
_nations = rk.load("nations")
_wealth = rk.lm("log(infant_deaths) ~ log(gdp)", _nations)
_twice = 2 ** _wealth.tidy().loc["log(gdp)", ["estimate", "lower", "upper"]]

# For each transformation of price that evens the spread, those of weight that leave little bend.
_LEVEL = {
    "log": {"inverse cube root", "log", "cube root"},
    "inverse cube root": {"inverse square root", "inverse cube root"},
}

totals = Choice(
    answer="c",
    why="The totals are thirty times as large as an average shop's numbers. That row has very "
    "high leverage, so the line passes close to it. Its residual is small and R² is high, even if "
    "the real shops show no trend.",
    hints=[
        "Where on the scatterplot would the totals lie?",
        "Recall from chapter 07 what a row that is very far out in x does to the line.",
    ],
    slips={
        "a": "Rows do not all count equally. How far is that row's x from the others?",
        "b": "A row of high leverage pulls the line to itself, which keeps its residual small.",
        "d": "It is far from the shops, but is it far from the line? R² compares the residuals "
        "with the whole variation in y, and this row makes that variation very large.",
    },
)

suitable = Choice(
    answer="b",
    why="The response, height, is an amount. The predictor is a yes or no, and an indicator "
    "deals with that.",
    hints=[
        "Find the response in each question.",
        "Is that response an amount, and do you know it for every case?",
    ],
    slips={
        "a": "The response has only two values. That calls for logistic regression.",
        "c": "The response is one of three groups, and not an amount.",
        "d": "For a lamp that still works, you do not yet know the length of its life. That calls "
        "for survival analysis.",
    },
)

both_ladders = Goal(
    needs=[
        Need(
            lambda now: not now["quadratic"],
            "Switch off the quadratic. On suitable scales, a straight line is enough.",
            slip={"quadratic": True},
        ),
        Need(
            lambda now: now["y"] in _LEVEL,
            "With this y, the residuals are much wider in some places than in others. Try another "
            "transformation of y, and compare the left of the residual plot with its right.",
            slip={"y": "square root"},
        ),
        Need(
            lambda now: now["x"] in _LEVEL[now["y"]],
            "That is a good choice for y, but the residuals still bend. Keep y, and try another "
            "transformation of x.",
            slip={"y": "log"},
        ),
    ],
    code='ladder.reset().set(x="log", y="log")',
    why="The residuals are now much more level, and their spread is much more even.",
    hints=[
        "Change y one step at a time, in the direction that pulls in the large prices.",
        "When the band has an even width, keep that y. Then move x in the same direction.",
    ],
)

doubling = Value(
    answer=2**_slope,
    code='answer = 2 ** logs.coef["log(carat)"]',
    why="One stone typically costs more than three times as much as a stone of half its weight.",
    hints=[
        "Use the rule in bold. By what number k is the weight multiplied?",
        "Copy the cell for a stone that is 10% heavier, and change k.",
    ],
    slips=[
        (_slope, "That is the slope. Use it as a power, as in the rule above."),
        (2 * _slope, "That multiplies by the slope. The slope is a power: use `**`."),
        (_slope**2, "That is the slope to the power k. You need k to the power of the slope."),
        (math.exp(_slope), "That is for a weight multiplied by e, about 2.72, and not by 2."),
        (2**_slope - 1, "That is the increase. Give the number that multiplies the price."),
    ],
    tolerance=0.02,  # a slope of 1.68 or 1.7 will do
)

honest_sentence = Choice(
    answer="a",
    why="It gives a size that a reader can use, and says to which stones it applies.",
    hints=[
        "Both variables are logs. What does the slope compare?",
        "Can a p-value, or any check, show that a model is right?",
    ],
    slips={
        "b": "A small p-value is evidence that the slope is not zero. The plain line had one too.",
        "c": "Both sides are logs, so the slope links percentages, and not carats and dollars.",
        "d": "A check can find a fault, but it cannot confirm a condition. And some bend remains.",
    },
)

better_result = Written(
    answer="Among 40 classmates, those who reported one more hour of sleep scored 2.1 marks more, "
    "on average (95% interval 0.3 to 3.9). So the true difference may be very small, or nearly "
    "four marks. The data cover only 5 to 9 hours, in one class, and the hours were not measured. "
    "This does not show that sleep improves marks: students with evening jobs, for example, may "
    "both sleep less and study less.",
    look_for=[
        'It gives the slope with both units, and says "on average".',
        "It gives the interval, and not only the word “significant”.",
        "It says who was studied, and the range of the hours.",
        "It does not claim a cause, and it says why not.",
    ],
    hints=[
        "Does the student's sentence say how large the difference is, or how sure?",
        'The word "improves" claims a cause. Was this an experiment?',
    ],
)

nations_model = Model(
    data=_nations,
    response="infant_deaths",
    needs=[
        Need(
            lambda now: now["predictors"] == {"gdp"},
            "Use `gdp`, and no other predictor. Another one would change what its slope compares.",
            slip='answer = rk.lm("log(infant_deaths) ~ urban", nations)',
        ),
        Need(
            lambda now: len(now["left_out"]) <= 5,
            "This fit leaves out many countries that have both values. Change the model, and "
            "keep the rows.",
            slip='answer = rk.lm("log(infant_deaths) ~ log(gdp)", nations.query("gdp < 20000"))',
        ),
        Need(
            lambda now: "linearity" not in now["concerns"],
            "The residuals of this fit still bend. Look at `rk.check`, and try transforming the "
            "response, the predictor, or both.",
            slip='answer = rk.lm("infant_deaths ~ gdp", nations)',
        ),
        Need(
            lambda now: "spread" not in now["concerns"],
            "The bend has gone, but the spread is uneven. Try a transformation of the response.",
            slip='answer = rk.lm("infant_deaths ~ poly(log(gdp), 2)", nations)',
        ),
    ],
    code='answer = rk.lm("log(infant_deaths) ~ log(gdp)", nations)',
    why="The check has no concern about the shape or the spread of this fit. Read its other "
    "messages before you write your report.",
    hints=[
        "In the first plot, most countries are crowded at the left, and the dots bend sharply.",
        "Give your first fit to `rk.explore.transformations`. Choose y first, and then x.",
    ],
)

full_report = Written(
    answer="Question: how do infant deaths go with a country's wealth? Data: United Nations "
    f"figures for {_wealth.n} countries and territories; {len(_wealth.dropped)} others lacked a "
    "value. Model: a straight line left a strong bend, so we fitted log(infant deaths) on "
    "log(GDP). Check: there is no clear bend or funnel. Equatorial Guinea is an outlier, but the "
    "slope is almost the same without it. Result: where GDP is twice as high, the typical death "
    f"rate is multiplied by {_twice['estimate']:.2f} (95% interval {_twice['lower']:.2f} to "
    f"{_twice['upper']:.2f}). Limits: countries in one region are alike, so the interval is "
    "probably too narrow. The result compares countries, and shows no cause.",
    look_for=[
        "Question: it names the response and the predictor.",
        "Data: it says what a row is, where the table is from, and how many rows were left out.",
        "Model: it gives the formula, and says what else was tried.",
        "Check: it says what was found, and what was done about it.",
        "Result: it gives a size in plain words, with an interval.",
        "Limits: it says to which cases the result applies, and whether it shows a cause.",
    ],
    hints=[
        "Copy the six headings from the report on the diamonds.",
        "If both sides are logs, say what happens to y when x is twice as large. Do the same to "
        "both ends of the slope's interval.",
    ],
)
