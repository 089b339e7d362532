"""Groups and interactions."""

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_plants = rk.lm("weight ~ group", rk.load("plants"))
_pair = rk.pairwise(_plants, "group", level=0.99).loc["trt2-trt1"]
_house = rk.load("insulation")
_b0, _b1, _b2, _b3 = rk.lm('gas ~ temperature * relevel(insulation, "Before")', _house).coef

other_indicator = Value(
    answer=[176.9, -12.6],
    digits=3,
    code="answer = [164.3 + 12.6, -12.6]",
    why="The men are now the baseline, so the intercept is their mean. The two fitted means are "
    "the same as before.",
    hints=[
        "First find the mean height of the women, and that of the men.",
        "The intercept is the mean of the group whose indicator is 0. Which group is that now?",
    ],
    slips=[
        ([164.3, -12.6], "The slope is right. But the intercept is now the mean of the men."),
        ([176.9, 12.6], "The intercept is right. The slope is now women minus men."),
        ([164.3, 12.6], "Those are the old coefficients. The baseline has changed."),
        ([176.9, 164.3], "Those are the two means. The slope is a difference between them."),
    ],
)

new_baseline = Value(
    answer=14.6,
    digits=3,
    code="answer = (31.5 + 6.4) - (31.5 - 8.2)",
    why="The mean on foot is 37.9 minutes, and by bicycle it is 23.3. The coefficient is the "
    "difference.",
    hints=[
        "Find the fitted time for each of the three groups.",
        "A level's coefficient is its mean minus the mean of the baseline.",
    ],
    slips=[
        (6.4, "That compares walking with the bus. The baseline is now the bicycle."),
        (-1.8, "That adds the two coefficients. Find the two means, and subtract."),
        (-14.6, "That is bicycle minus foot. Subtract the baseline's mean from the other."),
        (37.9, "That is the mean time on foot. The coefficient is a difference between means."),
    ],
)

what_f_says = Choice(
    answer="b",
    why="The null hypothesis is that all the true means are equal. One difference is enough to "
    "make it false, and the test does not say which.",
    hints=[
        "Say the null hypothesis in words.",
        "What is the least that must be true, if that hypothesis is false?",
    ],
    slips={
        "a": "F can be large when two true means are equal and only the third differs.",
        "c": "The F test treats all the groups alike. It does not know which is the control.",
        "d": "The test compares means. It supposes that the groups have the same spread.",
    },
)

tukey_lower = Value(
    answer=_pair["lower"],
    digits=2,
    code='answer = rk.pairwise(fit, "group", level=0.99).loc["trt2-trt1", "lower"]',
    why="The 99% interval just includes zero. That agrees with the corrected p-value, 0.012, "
    "which is just above 0.01.",
    hints=[
        "Use the fit with all three groups. Write 99% as 0.99.",
        "Add `level=` inside the brackets of `rk.pairwise`, and find the row `trt2-trt1`.",
    ],
    slips=[
        (
            rk.pairwise(_plants, "group").loc["trt2-trt1", "lower"],
            "That is from the 95% interval. Set the level.",
        ),
        (
            _pair["estimate"] - rk.core.t_multiplier(0.99, 27) * _pair["std_error"],
            "That interval is for one pair alone. It lacks Tukey's correction.",
        ),
        (_pair["upper"], "That is the upper end."),
    ],
)

best_and_worst = Written(
    answer="Eight groups make 28 pairs, and he tested the one with the largest difference. Even "
    "if all the fertilisers were the same, the best and the worst would often give a p-value "
    "below 0.05. So his result is not good evidence, although they may really differ. He should "
    "fit all eight groups and use Tukey's correction, or test these two again on new plants.",
    look_for=[
        "It says that he chose the pair after seeing the data, from many possible pairs.",
        "It says that chance alone often gives such a pair a small p-value.",
        "It does not claim that the fertilisers are equal.",
        "It suggests Tukey's correction, an F test of all the groups, or a new experiment.",
    ],
    hints=[
        "How did he choose which two groups to compare?",
        "Look again at the histogram. What would it show for eight groups?",
    ],
)

mild_week = Value(
    answer=-(_b2 + 8.5 * _b3),
    digits=3,
    code="answer = 2.130 - 0.1153 * 8.5",
    why="That is little more than half of the saving at 0 °C. A report should say at which "
    "temperature it compares the groups.",
    hints=[
        "Find the height of each line at 8.5 °C. Keep all the digits of the coefficients.",
        "The saving is the height of the Before line minus the height of the After line.",
    ],
    slips=[
        (-_b2, "That is the saving at 0 °C. With an interaction, the gap depends on x."),
        (_b2 + 8.5 * _b3, "That is after minus before. Give the saving as a positive number."),
        (-_b2 + 8.5 * _b3, "Check the signs. The lines come closer in warm weather."),
        (
            rk.lm("gas ~ temperature + insulation", _house).coef["insulationBefore"],
            "That is the gap between the parallel lines. Use the separate lines.",
        ),
        (
            _b0 + _b2 + 8.5 * (_b1 + _b3),
            "That is the gas used after the insulation. Compare it with the gas used before.",
        ),
    ],
)

useful_intercept = Goal(
    needs=[
        Need(
            lambda now: now["model"] == "separate",
            "These lines have one slope. Choose the model that has an interaction.",
            slip={"origin": 6},
        ),
        Need(
            lambda now: now["baseline"] == "After",
            "The intercept is a height of the baseline's line. Which line is the diamond on?",
            slip={"model": "separate"},
        ),
        Need(
            lambda now: now["origin"] == 6,
            "The intercept is now the fitted gas at {origin:g} °C. It is measured where x is 0.",
            slip={"model": "separate", "baseline": "After"},
        ),
    ],
    code='lines.set(model="separate", baseline="After", origin=6)',
    why="The lines are the same as before. By choosing the baseline and the zero of x, you choose "
    "which questions the coefficients and their intervals answer.",
    hints=[
        "The diamond marks the intercept. Where in the picture must it be?",
        "One control chooses the diamond's line, and another moves it along that line.",
    ],
)

order_of_terms = Choice(
    answer="a",
    why="Your table tests g after x. Your friend's tests g first, so its row also counts "
    "variation that x could have explained.",
    hints=[
        "The two formulas give the model the same columns.",
        "Which result is found by adding the terms one at a time?",
    ],
    slips={
        "b": "A Type II test takes g after x, wherever g stands in the formula.",
        "c": "Least squares finds all the coefficients together, so their order does not matter.",
        "d": "The two models have the same columns, so they have the same fitted values.",
    },
)

teeth_model = Model(
    data=rk.load("teeth"),
    response="length",
    needs=[
        Need(
            lambda now: {"dose", "supplement"} <= now["predictors"],
            "The question is about both `dose` and `supplement`. Use both columns in the formula.",
            slip='answer = rk.lm("length ~ supplement", teeth)',
        ),
        Need(
            lambda now: any(":" in term for term in now["fit"].coef.index),
            "This model makes the difference between the supplements the same at every dose, so "
            "it cannot test whether that is true. Let the difference change with the dose.",
            slip='answer = rk.lm("length ~ factor(dose) + supplement", teeth)',
        ),
        Need(
            lambda now: len(now["fit"].coef) >= 4,
            "Each supplement needs its own height as well as its own slope. Keep both predictors "
            "beside their interaction, by writing `*` between them.",
            slip='answer = rk.lm("length ~ log2(dose) + log2(dose):supplement", teeth)',
        ),
        Need(
            lambda now: "linearity" not in now["concerns"],
            "The residuals bend: run `rk.check` on your fit. The mean length is not a straight "
            "line in the dose. Give the dose another shape, or treat it as groups.",
            slip='answer = rk.lm("length ~ dose * supplement", teeth)',
        ),
    ],
    code='answer = rk.lm("length ~ factor(dose) * supplement", teeth)',
    why="The interaction lets the difference change with the dose, and the residuals show no "
    "clear bend. Now test the interaction, and draw the fit with `rk.plot.effect`.",
    hints=[
        "Which kind of term lets a difference between groups depend on another predictor?",
        "If the check finds a bend, remember `factor(...)` and `log2(...)`.",
    ],
)

teeth_report = Written(
    answer="At 0.5 and 1 mg a day, the cells are 5 to 6 units longer on average with orange juice "
    "than with the pure vitamin. At 2 mg the two means are almost equal. Each of these "
    "differences has a 95% margin of about 3.3 units. The interaction has p = 0.022, so there is "
    "evidence that the difference depends on the dose. With ten animals in each group, a small "
    "difference at 2 mg could have been missed, and we know nothing about higher doses.",
    look_for=[
        "It gives the difference at more than one dose. Your numbers depend on your model.",
        "It gives the test or the interval of the interaction.",
        "It does not claim to prove that the supplements are equal at the highest dose.",
        "It names a limit: the small groups, the range of doses, or the kind of animal.",
    ],
    hints=[
        "Draw `rk.plot.effect` for your fit, with a line for each supplement. Describe the gap.",
        "`rk.anova` with `type=2` has one row for the whole interaction.",
    ],
)
