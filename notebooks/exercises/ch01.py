"""Fitting a line."""

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_penguins = rk.load("penguins")
_b0, _b1 = rk.lm("mass ~ flipper", _penguins).coef
_bill = rk.lm("mass ~ bill_length", _penguins)
_fitted = _b0 + _b1 * 210

best_by_hand = Goal(
    needs=[
        Need(
            lambda now: now["excess"] < 0.01,
            "Your SSE is {excess:.1%} above the least. Turn the line until the marker is at the "
            "bottom of the curve, then lift or lower it until the curve touches the dotted line.",
            slip={"height": 4500, "slope": 49},
        )
    ],
    code="hand.set(height=4040, slope=49)",
    why="The best line passes through the mean flipper length and the mean mass. The next section "
    "computes its slope.",
    hints=[
        "The best height is the same for every slope. So get one right, and then the other.",
        "Click a slider, and use the arrow keys for small steps. Watch the SSE under the picture.",
    ],
)

bill_slope = Value(
    answer=_bill.coef["bill_length"],
    digits=3,
    code='answer = rk.lm("mass ~ bill_length", penguins).coef["bill_length"]',
    why="It is steeper than the flipper's slope, but that does not make the bill a better "
    "predictor: bills vary over far fewer millimetres.",
    hints=[
        "The response goes on the left of the `~`, and the predictor on the right.",
        'Run `rk.lm("mass ~ bill_length", penguins)`, and read the estimate beside `bill_length`.',
    ],
    slips=[
        (_bill.coef["(Intercept)"], "That is the intercept. The slope is in the row below it."),
        (_b1, "That is the slope on flipper length. Change the predictor."),
        (
            rk.lm("bill_length ~ mass", _penguins).coef["mass"],
            "That is millimetres per gram: the response and the predictor are swapped.",
        ),
        (rk.correlation(_bill)["estimate"]["pearson"], "That is the correlation, not the slope."),
    ],
)

one_residual = Value(
    answer=4400 - _fitted,
    code="answer = 4400 - (b0 + b1 * 210)",
    why="It is negative: this bird is lighter than the line expects for its flippers, although it "
    "is heavier than the average penguin.",
    hints=[
        "First find the line's height at 210 mm, from `b0` and `b1`.",
        "The fitted value is `b0 + b1 * 210`. The residual is observed minus fitted.",
    ],
    slips=[
        (_fitted - 4400, "That is fitted minus observed. A residual goes the other way round."),
        (_fitted, "That is the fitted value. The residual is how far the bird lies from it."),
        (4400 - _penguins["mass"].mean(), "That is its distance from the mean, not from the line."),
        (4400 - _b1 * 210, "The fitted value needs the intercept as well."),
    ],
    tolerance=0.015,  # a slope of 49.7 will do
)

new_units = Value(
    answer=_b1 / 100,
    code="answer = b1 * 10 / 1000",
    why="About half a kilogram for each centimetre. The line is the same, so a slope is never "
    "large or small until you know its units.",
    hints=[
        "How many grams go with a whole centimetre?",
        "Multiply by 10 for the centimetre, and divide by 1,000 for the kilograms.",
    ],
    slips=[
        (_b1, "That is in grams per millimetre. A slope changes with its units."),
        (_b1 * 10, "That is grams per centimetre. Now turn the grams into kilograms."),
        (_b1 / 1000, "That is kilograms per millimetre. A centimetre is ten of those."),
        (_b1 / 10_000, "A centimetre is the longer step, so more mass goes with it, not less."),
    ],
)

reading = Choice(
    answer="d",
    why="It compares the means of two groups of birds, both within the range of the data.",
    hints=[
        "Each row is one adult bird on one day.",
        "Rule out whatever speaks of growth, of every single bird, or of x far outside the data.",
    ],
    slips={
        "a": "No bird was watched as it grew. The line compares different birds.",
        "b": "That holds on average. Single birds lie hundreds of grams from the line.",
        "c": "The line does fall below zero there, but the data have no flipper under 172 mm.",
    },
)

r_by_eye = Goal(
    needs=[
        Need(
            lambda now: now["cloud"] == "A",
            "Set the menu back to cloud A. The other clouds are for practice.",
            slip={"cloud": "B"},
        ),
        Need(
            lambda now: abs(now["miss"]) < 0.11,
            "At r = {r:.2f} the clouds still differ. Compare how wide they are from top to bottom "
            "near x = 0, and compare cloud A with the four pictures above.",
            slip={"r": 0.2},
        ),
    ],
    code="eye.set(r=0.55)",
    why="Cloud A has r = 0.55. A cloud with r near one half still looks very wide.",
    hints=[
        "A narrower cloud has a larger r. A rising cloud has a positive r.",
        "Cloud A is clearly rising, but it is far from narrow.",
    ],
)

extra_lessons = Written(
    answer="The rise does not prove that the lessons work. Pupils with the lowest marks were "
    "partly unlucky on that day, so on average they would score higher next time without any "
    "lessons. That is regression to the mean. To find out, the school could give the lessons to a "
    "random half of the lowest scorers, and compare them with the other half.",
    look_for=[
        "It says that the pupils were chosen because their marks were extreme.",
        "It says that their mean would probably rise even without lessons.",
        "It does not claim that the lessons are useless. We cannot tell.",
        "It suggests a comparison with similar pupils who get no lessons.",
    ],
    hints=[
        "Think of the short fathers and their sons.",
        "What would you expect of these ten pupils if the lessons did nothing?",
    ],
)

last_residual = Choice(
    answer="c",
    why="They add up to zero, so they cannot be independent. Independence is a condition on the "
    "errors, which the residuals only estimate.",
    hints=["Look again at the normal equations.", "What must the residuals add up to?"],
    slips={
        "a": "They all come from one fitted line, so they depend on each other.",
        "b": "Errors are measured from the true line, and residuals from the fitted one.",
    },
)

five_residuals = Value(
    answer=(16 / 3) ** 0.5,
    digits=3,
    code="answer = np.sqrt((4 + 9 + 1 + 1 + 1) / (5 - 2))",
    why="With so few points the divisor matters: dividing by n would give only 1.79.",
    hints=[
        "Square each residual and add them up: that is SSE.",
        "SSE is 16. Divide it by n − 2, and take the square root.",
    ],
    slips=[
        ((16 / 5) ** 0.5, "That divides by n. For s, divide by n − 2."),
        (2.0, "That divides by n − 1, as an SD does. A line uses up two degrees of freedom."),
        (16 / 3, "That is s². Take its square root."),
        (16, "That is SSE. Two steps remain."),
    ],
)

geyser_line = Model(
    data=rk.load("geyser"),
    response="wait",
    needs=[
        Need(
            lambda now: "duration" in now["predictors"],
            "The fit does not use the length of the eruption. Put it on the right of the `~`.",
            slip='answer = rk.lm("wait ~ 1", geyser)',
        )
    ],
    code='answer = rk.lm("wait ~ duration", geyser)',
    why="Visitors know how long the eruption was, and want to predict the wait. So the wait is the "
    "response.",
    hints=[
        "The response is what the visitors want to predict.",
        "Use `rk.plot.first_look`, `rk.lm` and `rk.plot.fit`, as we did for the penguins.",
    ],
)

_geyser = rk.lm("wait ~ duration", rk.load("geyser"))

geyser_report = Written(
    answer="After a longer eruption, expect a longer wait. On average, the wait is about "
    f"{_geyser.coef['duration']:.0f} minutes longer for each extra minute of eruption. A "
    f"prediction from the line typically misses by about {_geyser.sigma:.0f} minutes, so come "
    "early. The line says nothing about eruptions that are shorter or longer than any in the data.",
    look_for=[
        'It gives the slope with both units, and says "on average".',
        "It gives s, in minutes, as the size of a typical miss.",
        "It names a limit: the range of the data, the two clumps, or that no cause is shown.",
    ],
    hints=[
        "Show your fit. The slope is beside `duration`, and s is under the table.",
        'Begin with: "After an eruption that is one minute longer, ..."',
    ],
)
