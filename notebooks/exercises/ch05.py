"""Checking the conditions."""

import pandas as pd

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_abalone = rk.load("abalone")
_fit = rk.lm("rings ~ shell_weight", _abalone)
_third = pd.qcut(_abalone["shell_weight"], 3, labels=False)
_sd, _sd_of_rings = (values.groupby(_third).std() for values in (_fit.residuals, _abalone["rings"]))

against_y = Choice(
    answer="c",
    why="y = ŷ + e, so a large residual goes with a large y whether or not anything is wrong.",
    hints=[
        "Write y as the sum of its fitted value and its residual.",
        "Look at the two correlations above. Was anything wrong with the tea shop's model?",
    ],
    slips={
        "a": "A curve shows as a bowl or an arch, against the fitted values.",
        "b": "Growing variance shows as a funnel, not as a slope.",
        "d": "No unusual row is needed. Every y contains its own residual.",
    },
)

fake_fit = Goal(
    needs=[
        Need(
            lambda now: now["pattern"] == "clusters faking a fit",
            "In this pattern y does depend on x. Look for one with two level groups.",
            slip={"pattern": "clusters hiding a fit"},
        ),
        Need(
            lambda now: 0.545 <= now["r_squared"] < 0.655,
            "R² is {r_squared:.2f}. It grows as the groups move apart.",
            slip={"pattern": "clusters faking a fit", "strength": 0.8},
        ),
    ],
    code='faults.set(pattern="clusters faking a fit", strength=0.22)',
    why="The line joins two groups and describes neither. Only the plots show that.",
    hints=[
        "Two of the patterns have groups.",
        "Look for two level groups in the left panel. The strength sets the gap between them.",
    ],
)

odd_one_out = Goal(
    needs=[
        Need(
            lambda now: now["plot"] == "fitted",
            'Set the plot to "Against fitted".',
            slip={"plot": "qq"},
        ),
        Need(
            lambda now: now["reveal"],
            "Click a panel; or choose a guess, and tick Reveal.",
            slip={"guess": 1},
        ),
        Need(
            lambda now: now["right"],
            "That panel was simulated, so chance made its shape. Move to another round.",
            slip={"guess": 1, "reveal": True},
        ),
    ],
    code='game.set(plot="fitted", round=1, guess=15, reveal=True)',
    why="The real residuals form a bowl and a funnel. Chapter 09 uses a better model.",
    hints=[
        "Every panel has the same fitted values, so ignore where the points are crowded.",
        "Look at the left edge. In one panel the points there are close together, and above zero.",
    ],
)

tree_residuals = Written(
    answer="The residuals form a bowl: they are positive at both ends, and mostly negative in the "
    "middle. The band lies above zero at the ends and below it in the middle, so chance is an "
    "unlikely explanation. The true mean is curved, and the line predicts too little volume for "
    "the thinnest and the thickest trees.",
    look_for=[
        "It names the shape, and says that the mean is curved.",
        "It uses the band, or a test, to judge whether chance could explain the shape.",
        "It says that the line predicts too little where the residuals are positive: at both ends.",
    ],
    hints=[
        'Begin with `trees = rk.load("trees")`. Give your fit to `rk.plot.residual_fitted`.',
        "Where does the band miss zero? A positive residual means more volume than predicted.",
    ],
)

spread_ratio = Value(
    answer=_sd[2] / _sd[0],
    digits=3,
    code="""
        sd = e.groupby(third).std()
        answer = sd["heavy"] / sd["light"]
    """,
    why="A single s is too large for light shells and too small for heavy ones.",
    hints=[
        "`third` says which third each row is in. Group the residuals by it.",
        "We found a mean for each third with `groupby`. For an SD, the method is `.std()`.",
    ],
    slips=[
        ((_sd[2] / _sd[0]) ** 2, "That is the ratio of the variances. Take its square root."),
        (_sd[0] / _sd[2], "That is light over heavy. Divide the other way round."),
        (_sd_of_rings[2] / _sd_of_rings[0], "That compares the rings. Use the residuals, `e`."),
    ],
)

hidden_skew = Goal(
    needs=[
        Need(
            lambda now: now["shape"] == "skewed left",
            "Choose errors that are skewed to the left.",
            slip={"shape": "normal"},
        ),
        Need(
            lambda now: now["n"] >= 20,
            "Use 20 rows or more.",
            slip={"shape": "skewed left", "n": 10},
        ),
        Need(
            lambda now: now["p_value"] > 0.3,
            "With {n} rows, this p-value is not above 0.3. Try few rows, and other samples.",
            slip={"shape": "skewed left", "n": 200},
        ),
    ],
    code='shapes.set(shape="skewed left", n=20, sample=7)',
    why="These errors are far from normal, yet the test sees nothing. A large p-value from a small "
    "sample says very little.",
    hints=["A test misses a fault most often when it has few rows.", "Try several samples."],
)

large_sample = Choice(
    answer="a",
    why="So many rows detect the least departure, and also make the slope's distribution normal.",
    hints=[
        "Does a small p-value mean a large departure?",
        "Which suffers from a non-normal shape: an interval for a slope, or for one new case?",
    ],
    slips={
        "b": "The slope averages 50,000 errors, so it is very nearly normal whatever their shape.",
        "c": "More rows make the slope's distribution normal. The errors keep their shape.",
        "d": "That hides the evidence and changes nothing. Judge the departure's size instead.",
    },
)

ozone_model = Model(
    data=rk.load("ozone"),
    response="ozone",
    needs=[
        Need(
            lambda now: "temperature" in now["predictors"],
            "The fit does not use the temperature. Put it on the right of the `~`.",
            slip='answer = rk.lm("ozone ~ wind", air)',
        ),
        Need(
            lambda now: len(now["left_out"]) <= 1,
            "Your fit leaves out days that were measured. Change the model, and keep the rows.",
            slip='answer = rk.lm("ozone ~ temperature", air.query("ozone < 100"))',
        ),
        Need(
            lambda now: "linearity" not in now["concerns"],
            "The residuals bend. Draw them with a band, and look at the table of remedies.",
            slip='answer = rk.lm("ozone ~ temperature", air)',
        ),
        Need(
            lambda now: not {"spread", "normality"} & now["concerns"],
            "The mean fits now, but the spread or the shape of the residuals would spoil a "
            "prediction interval. Run `rk.check`, and try another transformation of the response.",
            slip='answer = rk.lm("ozone ~ temperature + I(temperature^2)", air)',
        ),
    ],
    code='answer = rk.lm("log(ozone) ~ temperature", air)',
    why="The check has no concern about these three conditions. Read its other findings too, "
    "before you write your report.",
    hints=[
        "Give the plain line to `rk.check`. Which of the three conditions fail?",
        "Adding a square can remove a bend. To reduce right skew too, transform the response.",
    ],
)

ozone_report = Written(
    answer="A plain line was not suitable, because its residuals were curved and skewed to the "
    "right. I used the log of ozone instead, and the check then found no clear curve or skew. For "
    "a day of 85 °F, the 95% prediction interval is about 15 to 160 ppb, so temperature gives only "
    "a rough prediction. One day with very little ozone fits badly, and I kept it. The data come "
    "from one summer in one city, and many days have no measurement.",
    look_for=[
        "It names the plain line's faults: a curve, and right skew.",
        "It says what you changed, and what the check showed afterwards.",
        "It gives the interval in ppb. Another sound model will give somewhat different limits.",
        "It names a doubt, such as an outlier, the missing days, or the single summer.",
    ],
    hints=[
        'Give `predict` the new day as `{"temperature": [85]}`, with `interval="prediction"`.',
        "Write one sentence each for the fault, the remedy, the interval and the doubts.",
    ],
)
