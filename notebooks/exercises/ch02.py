"""How sure is the slope?"""

from scipy import stats

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_heart = rk.load("heart")
_healthy = _heart.query("disease == 'No'")
_fit = rk.lm("maxHR ~ age", _healthy)
_ten = rk.lm("maxHR ~ age", _healthy.head(10))
_ill = rk.lm("maxHR ~ age", _heart.query("disease == 'Yes'"))


def _limits(fit, level, term="age"):
    return fit.tidy(level).loc[term, ["lower", "upper"]].tolist()


def _with_multiplier(multiplier):
    slope, se = _ten.tidy().loc["age", ["estimate", "std_error"]]
    return [slope - multiplier * se, slope + multiplier * se]


small_study = Goal(
    needs=[
        Need(
            lambda now: now["sigma"] == 16,
            "You cannot choose how much people differ. Put σ back to 16.",
            slip={"sigma": 5},
        ),
        Need(lambda now: now["n"] <= 40, "{n} people are more than you can afford.", {"n": 150}),
        Need(
            lambda now: now["theory"] < 0.2,
            "The SD is still {theory:.3f}. Think about which people you choose, and how many.",
            slip={"n": 40},
        ),
    ],
    code="design.reset().set(n=40, spread=14)",
    why="Choosing both young and old people gives a better slope, with no more people. Keep some "
    "in the middle too, or you could not see a curve.",
    hints=[
        "The noise is fixed. You may move the other two sliders.",
        "More people are not enough here. What else made the histogram narrower?",
    ],
)

four_people = Value(
    answer=15 / 1000**0.5,
    digits=3,
    tolerance=0.002,  # a square root of 31.6 will do
    code="""
        ages = np.array([20, 30, 50, 60])
        answer = np.sqrt(450 / (4 - 2)) / np.sqrt(((ages - ages.mean()) ** 2).sum())
    """,
    why="Here s is 15 and Sxx is 1,000. Sxx is the same as for our five people, but the noise is "
    "about twice as large, and so is the standard error.",
    hints=[
        "You need two numbers: s, from SSE and the degrees of freedom, and Sxx, from the ages.",
        "For Sxx, subtract the mean age from each age, square, and add up. Then follow the three "
        "steps under the table.",
    ],
    slips=[
        (15, "That is s. Divide it by the square root of Sxx."),
        (15 / 1000, "That divides by Sxx. Divide by its square root."),
        ((450 / 3 / 1000) ** 0.5, "Your s divides SSE by 3. Four people leave 4 − 2 = 2 df."),
        ((450 / 4 / 1000) ** 0.5, "Your s divides SSE by n. Divide it by n − 2."),
        (7.5, "That is s/√n, as for a mean. For a slope, divide by the square root of Sxx."),
    ],
)

broken_promise = Goal(
    needs=[
        Need(
            lambda now: round(now["level"], 2) == 0.95,
            "The level is {level:.2f}. Put it back to 0.95.",
            slip={"level": 0.8},
        ),
        Need(
            lambda now: now["multiplier"] == "normal",
            "With t, about 95% contain the truth at any n. Set the multiplier to `normal`.",
            slip={"n": 5},
        ),
        Need(
            lambda now: now["covered"] < 0.9,
            "{covered:.1%} still contain the truth. When is s a poor estimate of σ?",
            slip={"multiplier": "normal"},
        ),
    ],
    code='promise.reset().set(multiplier="normal", n=5)',
    why="In a small sample, s is often much smaller than σ. The t multiplier is larger than 1.96 "
    "by just enough to correct for that.",
    hints=[
        "The normal multiplier fails most where it differs most from t*.",
        "Look again at the list of t* for several degrees of freedom.",
    ],
)

ninety_nine = Value(
    answer=_limits(_ten, 0.99),
    digits=3,
    tolerance=0.01,  # a multiplier of 3.36 will do
    code="""
        ten = rk.lm("maxHR ~ age", healthy.head(10))
        answer = ten.tidy(level=0.99).loc["age", ["lower", "upper"]]
    """,
    why="Fewer patients and a higher level both make the interval wider. This one contains −1, "
    "but it also contains 0.",
    hints=[
        "Give `healthy.head(10)` to `rk.lm` as its table. The new fit's `tidy` takes a level.",
        "By hand: a 99% interval leaves 0.5% in each tail, and ten people give 10 − 2 df.",
    ],
    slips=[
        (_limits(_fit, 0.99), "That uses all the healthy patients. Fit the first ten only."),
        (_limits(_ten, 0.95), "That is the 95% interval."),
        (_limits(_ten, 0.98), "An area of 0.99 leaves 1% in each tail. That is a 98% interval."),
        (
            _with_multiplier(stats.norm.ppf(0.995)),
            "That uses the normal curve. With ten people, you need the t curve.",
        ),
        (_with_multiplier(stats.t.ppf(0.995, 9)), "That uses n − 1 df. A line has n − 2."),
        (_with_multiplier(stats.t.ppf(0.995, 162)), "That t* has 162 df. Ten people give 8."),
        (_limits(_ten, 0.99, "(Intercept)"), "That is for the intercept. Take the row for age."),
        (_limits(_ten, 0.99)[::-1], "The numbers are right. Put the lower limit first."),
    ],
)

p_value = Choice(
    answer="a",
    why="A p-value supposes that the hypothesis is true, and asks how unusual the data would be.",
    hints=[
        "Read step 3 again. What did we suppose in order to draw the curve?",
        "The shaded area is a share of something. A share of what?",
    ],
    slips={
        "b": "The calculation supposes that the slope is −1, so it cannot give the chance of that.",
        "c": "The test is about one true line. It does not count patients, and it cannot show "
        "that a slope is right.",
        "d": "No link would mean a slope of 0, which the first test rejected. And a p-value is "
        "not the chance of a hypothesis.",
    },
)

diseased = Value(
    answer=rk.t_test(_ill, "age", -1).statistic,
    digits=3,
    tolerance=0.004,  # a slope and a standard error of three digits will do
    code='answer = rk.t_test(rk.lm("maxHR ~ age", ill), "age", -1).statistic',
    why="The p-value is 0.010, so there is good evidence that this group's true line is less "
    "steep than the rule's.",
    hints=[
        "Fit the same formula to `ill`, and find its slope and standard error.",
        "Subtract the claimed slope from the estimate, and divide by the standard error. Or use "
        "`rk.t_test`, and read t in its sentence.",
    ],
    slips=[
        (rk.t_test(_ill, "age").statistic, "That is the table's t, which tests a slope of 0."),
        (rk.t_test(_ill, "age", 1).statistic, "That tests +1. Subtracting −1 means adding 1."),
        (rk.t_test(_fit, "age", -1).statistic, "That is for the patients without disease."),
        (rk.t_test(_ill, "age", -1).p_value, "That is the p-value. Give the statistic."),
    ],
)

newspaper = Written(
    answer="The study does not show that. Its interval contains 0, so a flat line is believable, "
    "but so is a fall of as much as 1.6 beats a minute for each year. With only twelve people, the "
    "test has little power. The study is too small to say whether heart rate changes with age.",
    look_for=[
        "It says that not rejecting a slope of 0 does not prove a slope of 0.",
        "It says that the interval also contains steep slopes, such as the rule's −1.",
        "It names the small sample, or the low power.",
        "It does not claim that the study shows a fall.",
    ],
    hints=[
        "Which slopes, other than 0, are inside the interval?",
        "How often did the studies of five people miss a slope that was really there?",
    ],
)

half_as_wide = Choice(
    answer="c",
    why="Four times as many independent cases make Sxx about four times as large. The standard "
    "error divides by its square root, and so it is halved.",
    hints=[
        "Which of these bring new information about hearts?",
        "Twice the patients give about twice the Sxx. Where is Sxx in the standard error?",
    ],
    slips={
        "a": "More resamples measure the same uncertainty more exactly. They do not reduce it.",
        "b": "That divides the width by about √2, which is 1.4, and not by 2.",
        "d": "The printed interval would be half as wide. But copies are not independent, so it "
        "would no longer contain the truth 95% of the time.",
    },
)

cats_line = Model(
    data=rk.load("cats"),
    response="heart",
    needs=[
        Need(
            lambda now: "body" in now["predictors"],
            "The fit does not use body mass. Put `body` on the right of the `~`.",
            slip='answer = rk.lm("heart ~ sex", cats)',
        ),
        Need(
            lambda now: not now["left_out"],
            "The fit leaves out some cats. We have no reason to do that, so use the whole table.",
            slip='answer = rk.lm("heart ~ body", cats.head(100))',
        ),
        Need(
            lambda now: now["n"] == 144,
            "The fit has {n} rows, but there are 144 cats. Use each cat once.",
            slip='answer = rk.lm("heart ~ body", cats.iloc[[*range(144)] * 2])',
        ),
        Need(
            lambda now: "linearity" not in now["concerns"],
            "This model does not follow the path of the dots. Plot it, and try a straight line.",
            slip='answer = rk.lm("heart ~ I(body^8)", cats)',
        ),
    ],
    code='answer = rk.lm("heart ~ body", cats)',
    why="For the next exercise, use the straight line of heart mass on body mass. Its slope is in "
    "grams for each kilogram, as the vet's number is.",
    hints=[
        "The vet's number is in grams of heart for each kilogram of body. Which is the response?",
        "Use `rk.plot.first_look`, `rk.lm` and `rk.plot.fit`, as in chapter 01.",
    ],
)

cats_report = Written(
    answer="Cats that are one kilogram heavier have hearts that are about 4.0 g heavier on average "
    "(95% interval 3.5 to 4.5 g). That is strong evidence against your value of 5 g (t = −3.86, "
    "p < 0.001). The check found no concern. The bootstrap's interval is a little wider, 3.5 to "
    "4.7 g, and it does not contain 5 either. These were adult cats of 2.0 to 3.9 kg, so the "
    "result may not hold for other cats.",
    look_for=[
        'It gives the slope and its interval, with units, and says "on average".',
        "It tests the slope against 5, and not against 0.",
        "It says whether the bootstrap leads to the same conclusion.",
        "It names a limit: the range of body mass, the mixed sexes, or how the cats were chosen.",
    ],
    hints=[
        "Show your fit. Is 5 inside the interval for the slope?",
        "Use `rk.t_test` with the vet's value, and `rk.bootstrap`, as we did for the patients.",
    ],
)
