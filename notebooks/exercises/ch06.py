"""Dependence and subgroups."""

import regkit as rk
from regkit.exercise import Choice, Goal, Need, Value

_acf = rk.autocorrelation(rk.lm("consumption ~ income", rk.load("macrodata")))
_coef = rk.lm("bill_depth ~ bill_length * species", rk.load("penguins")).coef
_baseline, _extra = _coef["bill_length"], _coef["bill_length:speciesChinstrap"]

which_study = Choice(
    answer="b",
    why="A lamb that is heavy for its age one week is heavy the next. There are 200 rows, but only "
    "ten lambs.",
    hints=[
        "In which study could one row's error help you to guess another's?",
        "Look for rows that share a time, a cluster, a place or a subject.",
    ],
    slips={
        "a": "People drawn at random from a large population have no link with each other.",
        "c": "Testing in random order guards against a drift in the machine.",
    },
)

a_year_apart = Value(
    answer=_acf[4],
    code="answer = e[4:] @ e[:-4] / (e @ e)",
    why="A year on, most of a residual is still there.",
    hints=["The rows are quarters. How many make a year?", "Pair `e[4:]` with `e[:-4]`."],
    slips=[
        (_acf[1], "That is for one row apart, which is a quarter."),
        (_acf[12], "That is for twelve rows apart. The rows are quarters, not months."),
        (_acf[1] ** 4, "That is what AR(1) errors would give. These fade more slowly: use `e`."),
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
    why="Autocorrelation this mild is hard to see in one study, yet it triples the misses.",
    hints=[
        "Start from ρ = 0, and watch the last sentence under the picture.",
        "On the right, find where the solid curve passes 85.",
    ],
)

sorted_survey = Choice(
    answer="d",
    why="Sorted by x, neighbours share a stretch of a missed curve, so their residuals agree.",
    hints=[
        "What do neighbouring rows have in common here?",
        "Picture a curved residual plot, and read its points from left to right.",
    ],
    slips={
        "a": "The households are unrelated. Only the sorting made them neighbours.",
        "b": "The errors' shape does not make neighbours alike.",
        "c": "With a sound model, d is near 2 in any order chosen by x alone. Something is amiss.",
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
        "It changes sign about a third of the way along.",
    ],
)

chinstrap_slope = Value(
    answer=_baseline + _extra,
    code='answer = separate.coef["bill_length"] + separate.coef["bill_length:speciesChinstrap"]',
    why="It is the slope that `by_group` found: the full interaction fits each group its own line.",
    hints=[
        "`bill_length` is the slope for the baseline species, Adelie.",
        "Add the interaction's coefficient, `bill_length:speciesChinstrap`.",
    ],
    slips=[
        (_extra, "That is how much steeper their line is than the Adelie one."),
        (_baseline, "That is the slope for Adelie, the baseline."),
        (
            _baseline + _coef["speciesChinstrap"],
            "`speciesChinstrap` shifts the intercept. The term with a colon shifts the slope.",
        ),
    ],
)
