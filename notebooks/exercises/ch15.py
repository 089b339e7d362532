"""Your own data."""

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_slope = rk.lm("log(price) ~ log(carat)", rk.load("diamonds")).coef.iloc[1]

totals = Choice(
    answer="c",
    why="The totals lie about thirty times as far out as a typical shop, so the line must pass "
    "close to them. That leaves a small residual and a splendid R², whatever the shops do.",
    hints=[
        "Where on the scatterplot would the totals lie?",
        "Recall from chapter 07 what a point of very high leverage does to its own residual.",
    ],
    slips={
        "a": "Influence is not shared equally. How far is that row's x from the others?",
        "b": "A point of high leverage pulls the line to itself, which keeps its residual small.",
    },
)

both_ladders = Goal(
    needs=[
        Need(
            lambda now: not now["quadratic"],
            "Untick the quadratic: a straight line will do, on the right scales.",
            slip={"quadratic": True},
        ),
        Need(
            lambda now: now["gain"] > 95_000,
            "The AIC is lower by {gain:,.0f}. Even out the spread with y, then straighten with x.",
            slip={"y": "log"},
        ),
    ],
    code='ladder.reset().set(x="log", y="log")',
    why="With logs on both sides, a percentage more weight goes with a percentage more price.",
    hints=[
        "A funnel that widens calls for a lower rung for y.",
        "Take the log of y. The curve now bends the other way, so move x down too.",
    ],
)

doubling = Value(
    answer=2**_slope,
    code='answer = 2 ** logs.coef["log(carat)"]',
    why="One stone costs over three times as much as a stone of half its weight.",
    hints=[
        "Doubling the weight adds log 2 to log(carat), and so b₁ × log 2 to log(price).",
        "Undo the log: exp(b₁ × log 2) is 2 to the power b₁.",
    ],
    slips=[
        (_slope, "That is the slope on the log scales. Work out what doubling does to them."),
        (2 * _slope, "The slope is a power, not a multiplier."),
        (2.718281828**_slope, "That is for a weight multiplied by e, about 2.72, not by 2."),
    ],
)

honest_sentence = Choice(
    answer="a",
    why="It gives a size that a reader can use, and says to which stones it applies.",
    hints=[
        "Both variables are logged. In what units is the slope?",
        "Can a p-value, or any check, show that a model is right?",
    ],
    slips={
        "b": "A small p-value says that the slope is not zero. The plain line had one too.",
        "c": "Both sides are logged, so the slope relates percentages, not carats and dollars.",
        "d": "A check can fail to find a fault, but cannot confirm a condition. "
        "And these prices still press against a ceiling.",
    },
)
