"""Dependence and subgroups."""

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_economy = rk.lm("consumption ~ income", rk.load("macrodata"))
_acf = rk.autocorrelation(_economy)
_b0, _b1, _chinstrap, _gentoo = rk.lm(
    "bill_depth ~ bill_length + species", rk.load("penguins")
).coef
_coef = rk.lm("mass ~ flipper * species", rk.load("penguins")).coef
_baseline, _extra = _coef["flipper"], _coef["flipper:speciesChinstrap"]

which_study = Choice(
    answer="b",
    why="A lamb that is heavy for its age one week is usually heavy the next week too. So "
    "the rows of one lamb are alike.",
    hints=[
        "In which study could one row's error help you to guess another's?",
        "Look for rows that share a time, a group, a place, or a person or an animal.",
    ],
    slips={
        "a": "People drawn at random from a large population have no link with each other.",
        "c": "Testing in random order protects against slow changes in the machine.",
        "d": "Houses in one street are alike, but these were chosen singly from a whole country.",
    },
)

a_year_apart = Value(
    answer=_acf[4],
    digits=3,
    code="answer = (e[4:] * e[:-4]).sum() / (e**2).sum()",
    why="Residuals that are a whole year apart are still very alike.",
    hints=[
        "The rows are quarters. How many make a year?",
        "For lag 2, you would pair `e[2:]` with `e[:-2]`.",
    ],
    slips=[
        (_acf[1], "That is for one row apart, which is a quarter."),
        (_acf[12], "That is for twelve rows apart. The rows are quarters, not months."),
        (_acf[1] ** 4, "That is what AR(1) errors would give. Compute it from `e`."),
        (
            _economy.residuals.autocorr(4),
            "That is the ordinary correlation of the pairs, as pandas gives it. The lag is right. "
            "Our formula divides by the squares of all the residuals, so it differs a little.",
        ),
    ],
)

broken_promise = Goal(
    needs=[
        Need(
            lambda now: now["x"] == "drifts",
            "Let the predictor drift with time.",
            slip={"x": "shuffled"},
        ),
        Need(
            lambda now: now["covered"] < 0.85,
            "{covered:.1%} of the intervals hold the truth. Raise ρ.",
            slip={"rho": 0.1},
        ),
        Need(
            lambda now: now["rho"] < 0.375,
            "Only {covered:.1%} hold the truth, but a smaller ρ is enough.",
            slip={"rho": 0.6},
        ),
    ],
    code='memory.set(x="drifts", rho=0.35)',
    why="So small an autocorrelation is hard to see in one study, yet it triples the misses.",
    hints=[
        "Start from ρ = 0, and watch the last sentence under the picture.",
        "On the right, find where the solid curve passes 85.",
    ],
)

sorted_survey = Choice(
    answer="d",
    why="Sorted by x, neighbours lie on the same part of a missed curve, so they are alike.",
    hints=[
        "What do neighbouring rows have in common here?",
        "Picture a curved residual plot, and read its points from left to right.",
    ],
    slips={
        "a": "The households are unrelated. Only the sorting made them neighbours.",
        "b": "The errors' shape does not make neighbours alike.",
        "c": "With a sound model, d is near 2 even when the rows are sorted by x.",
    },
)

cancelled = Goal(
    needs=[
        Need(lambda now: now["by"] == "species", "Group by species.", slip={"by": "sex"}),
        Need(
            lambda now: abs(now["slope"]) < 0.01,
            "The pooled slope is {slope:.3f}. It rises as the groups come together.",
            slip={"together": 0.8},
        ),
    ],
    code='flocks.set(by="species", together=0.36)',
    why="The trends within and between the groups now cancel. A flat pooled line can hide a strong "
    "trend in every group.",
    hints=[
        "The slope is negative at 0 and positive at 1.",
        "Click the slider, and use the arrow keys. Watch the slope under the picture.",
    ],
)

chinstrap_depth = Value(
    answer=_b0 + _b1 * 56 + _chinstrap,
    digits=3,
    code="answer = 10.59 + 0.20 * 56 - 1.93 * 1 - 5.11 * 0",
    why="The Chinstrap line is depth = 8.66 + 0.20 × length. It is parallel to the other two.",
    hints=[
        "Find the values of C and G for a Chinstrap in the table.",
        "Put those values and the length into the fitted equation.",
    ],
    slips=[
        (_b0 + _b1 * 56, "That is for an Adelie. A Chinstrap has C = 1."),
        (_b0 + _b1 * 56 + _gentoo, "That is for a Gentoo. A Chinstrap has C = 1 and G = 0."),
        (_b0 + _b1 * 56 + _chinstrap + _gentoo, "A Chinstrap is not a Gentoo, so its G is 0."),
        (_b1 * 56 + _chinstrap, "The intercept belongs to the line of every species. Add it."),
    ],
)

chinstrap_slope = Value(
    answer=_baseline + _extra,
    digits=3,
    code="""
        b = rk.lm("mass ~ flipper * species", penguins).coef
        answer = b["flipper"] + b["flipper:speciesChinstrap"]
    """,
    why="A line for the Chinstraps alone has the same slope. With `*`, each group gets its own "
    "line.",
    hints=[
        "`flipper` is the slope for the baseline species, Adelie.",
        "Which coefficient is the difference between the Chinstrap slope and the Adelie slope?",
    ],
    slips=[
        (_extra, "That is how much steeper their line is than the Adelie one."),
        (_baseline, "That is the slope for Adelie, the baseline."),
        (_baseline + _coef["flipper:speciesGentoo"], "That is the slope for Gentoo penguins."),
        (
            _baseline + _coef["speciesChinstrap"],
            "`speciesChinstrap` changes the intercept. The term with a colon changes the slope.",
        ),
    ],
)

six_trees = Written(
    answer="The leaves of one tree are alike, and they all have the same soil, so the 300 rows are "
    "not independent. For the slope, she has only six independent trees. Her standard error and "
    "p-value are probably much too small, and six clusters are too few for `cluster=` to correct "
    "them well. Next year she should measure many more trees, with fewer leaves on each, and "
    "cluster by tree.",
    look_for=[
        "It says that each tree is a cluster of leaves.",
        "It says that the standard error, or the p-value, is probably too small.",
        "It asks for more trees, and not for more leaves on each tree.",
    ],
    hints=[
        "What here is like a class, and what is like a pupil?",
        "In the explorer, did more pupils in each class help?",
    ],
)


def _in_time_order(fit):
    years = fit.sample.column("year")
    return years.is_monotonic_increasing or years.is_monotonic_decreasing


huron_model = Model(
    data=rk.load("huron"),
    response="level",
    needs=[
        Need(
            lambda now: "year" in now["predictors"],
            "The question is about change over time. Put `year` on the right of the `~`.",
            slip='answer = rk.lm("level ~ 1", lake)',
        ),
        Need(
            lambda now: _in_time_order(now["fit"]),
            "Keep the rows in time order. Shuffling hides dependence, and does not remove it.",
            slip='answer = rk.lm("level ~ year", lake.sample(frac=1, random_state=0))',
        ),
        Need(
            lambda now: "independence" not in now["concerns"],
            "Nearby years have similar residuals, and your standard errors do not allow for all of "
            "that. Choose a kind that suits rows in time order, with enough lags.",
            slip='answer = rk.lm("level ~ year", lake)',
        ),
    ],
    code='answer = rk.lm("level ~ year", lake, se="HAC")',
    why="Your fit allows for the dependence between years. Read the rest of `rk.check` before you "
    "write your report.",
    hints=[
        "Draw `rk.plot.residual_order` and `rk.plot.acf` for a plain line.",
        "Are these rows more like the economy's quarters, or like the pupils in classes?",
    ],
)

huron_report = Written(
    answer="From 1875 to 1972, the lake's level fell by about 0.024 feet a year on average. The "
    "95% interval is a fall of 0.009 to 0.040 feet a year. I used a HAC standard error, because "
    "the residuals of neighbouring years are very alike. It is almost twice the usual one. The "
    "fall was not steady, so the line should not be used to predict later years.",
    look_for=[
        "It gives the trend in feet a year, with an interval.",
        "It says that the errors are dependent, and how the standard error allows for that.",
        "It names a weakness: the bend, extrapolation, or that the interval is approximate.",
    ],
    hints=[
        "The slope and its interval are in the row `year` of your fit.",
        "Compare your standard error with the usual one, and read what `rk.check` says.",
    ],
)
