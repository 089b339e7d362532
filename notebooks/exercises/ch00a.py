"""Primer."""

import numpy as np
from scipy import stats

import regkit as rk
from regkit.exercise import Choice, Value, Written

_penguins = rk.load("penguins")
_females = _penguins.query("species == 'Gentoo' and sex == 'female'")["mass"]
_apples = np.array([140, 152, 155, 161, 170, 182])
_mean_log = np.log10([20, 50, 800]).mean()

female_gentoos = Value(
    answer=_females.mean(),
    digits=4,
    code="""
        females = penguins.query("species == 'Gentoo' and sex == 'female'")
        answer = females["mass"].mean()
    """,
    why="You chose the rows, then a column, and then a summary. Many calculations have these "
    "three steps.",
    hints=[
        "First keep the right rows with `query`. You need two conditions, joined by `and`.",
        "Write `'Gentoo'` with a capital letter, and `'female'` without. Then take the column "
        "`mass` of the result, and its mean.",
    ],
    slips=[
        (
            _penguins.query("species == 'Gentoo'")["mass"].mean(),
            "That is for all the Gentoo penguins. Add a condition on `sex`.",
        ),
        (
            _penguins.query("sex == 'female'")["mass"].mean(),
            "That is for the females of all species. Add a condition on `species`.",
        ),
        (_females.mean() / 1000, "That is in kilograms. Give it in grams."),
    ],
)

four_times = Value(
    answer=14**0.5,
    digits=3,
    code="answer = np.array([2, 5, 6, 11]).std(ddof=1)",
    why="The squared distances add up to 42. Divided by 3, that gives a variance of 14.",
    hints=[
        "Find the mean, and then each time's distance from it.",
        "Square the distances and add them up. Divide by n − 1, and take the square root.",
    ],
    slips=[
        (10.5**0.5, "That divides by n. Divide by n − 1: in NumPy, add `ddof=1`."),
        (14, "That is the variance. Take its square root."),
        (2.5, "That is the mean size of the distances. The SD squares them first."),
    ],
)

heavy_eggs = Value(
    answer=stats.norm.sf(0.75),
    digits=3,
    code="answer = stats.norm.sf((63 - 60) / 4)",
    why="63 g is 0.75 SDs above the mean, and a little under a quarter of the area lies beyond it.",
    hints=[
        "How many SDs above the mean is 63 g? That is its z-score.",
        "You want the area to the right of that z-score.",
    ],
    slips=[
        (stats.norm.cdf(0.75), "That is the area to the left: the share of lighter eggs."),
        (0.75, "That is the z-score. Now find the area to its right."),
        (stats.norm.sf(3), "Divide the distance from the mean by the SD first."),
        (stats.norm.pdf(0.75), "That is the height of the curve. A share is an area."),
        (100 * stats.norm.sf(0.75), "That is a percentage. Divide it by 100."),
    ],
)

six_apples = Value(
    answer=stats.sem(_apples),
    digits=3,
    code="""
        apples = np.array([140, 152, 155, 161, 170, 182])
        answer = apples.std(ddof=1) / np.sqrt(6)
    """,
    why="Single apples typically differ from the mean by about 15 g, but the mean of six "
    "typically misses the true mean by only about 6 g.",
    hints=[
        "Put the masses in `np.array([...])`. Its method `.std(ddof=1)` gives the SD.",
        "Divide the SD by the square root of the number of apples.",
    ],
    slips=[
        (_apples.std(ddof=1), "That is the SD of single apples. One step remains."),
        (_apples.std(ddof=1) / 6, "That divides by n. Divide by the square root of n."),
        (_apples.std() / 6**0.5, "Your SD divides by n, and not by n − 1. Add `ddof=1`."),
        (_apples.std(ddof=1) / 5**0.5, "Divide the SD by the square root of n, and not of n − 1."),
    ],
)

at_the_gym = Choice(
    answer="b",
    why="Students at a gym probably do more sport than others. The standard error measures only "
    "the part of the error that comes from chance.",
    hints=[
        "Which students could never be in this sample?",
        "Would a second sample, taken at the same door, be wrong in the same direction?",
    ],
    slips={
        "a": "A small SE says that another sample at the gym would give a similar mean. Both "
        "could be far from the mean of all students.",
        "c": "That would be a small SD. With a large n, the SE is small even if students differ.",
        "d": "That would halve the SE. The sample would still hold only students who use the gym.",
    },
)

missed_effect = Choice(
    answer="a",
    why="The effect is real, and the test missed it. A larger study would have had more power.",
    hints=[
        "Is the null hypothesis true or false here? That chooses the row of the table of errors.",
        "Did the study reject the null hypothesis? That chooses the column.",
    ],
    slips={
        "b": "A Type I error rejects a true null hypothesis. This study rejected nothing.",
        "c": "One error needs a true null hypothesis, and the other a false one. They cannot "
        "happen together.",
        "d": "It followed the rule correctly. But the medicine works, so the decision is wrong.",
    },
)

eight_friends = Written(
    answer="If sleep had no link with marks, chance alone would give a slope at least as steep as "
    "hers in about 30% of such studies. So she has no good evidence of a link. But she has not "
    "proved that there is none: with only eight people the test has little power, and could easily "
    "miss a real link.",
    look_for=[
        'It explains the p-value with an "if": if there were no link.',
        "It does not call 0.30 the chance that there is no link.",
        "It says that a large p-value proves nothing, and that a small study has little power.",
    ],
    hints=[
        "What share of her shuffles were at least as steep as her real slope?",
        "In the table of power, how often did a study of ten people miss a real link?",
    ],
)

log_rules = Value(
    answer=[3.0, 10**0.4],
    digits=3,
    code="answer = [3 * 1.3 - 0.9, 10 ** (1.3 - 0.9)]",
    why="The logs differ by 0.4, so a is about two and a half times as large as b.",
    hints=[
        "For the first, use the rule for dividing, and then the rule for a power.",
        "For the second, find the log of a / b. Then go back from that log to the number.",
    ],
    slips=[
        ([3.0, 0.4], "The first is right. The second is the log of a / b: now undo the log."),
        ([3.0, 1.3 / 0.9], "The first is right. For the second, subtract the logs, and undo that."),
        ([3.0, np.exp(0.4)], "The first is right. `np.exp` undoes a natural log, not base ten."),
        ([1.3**3 - 0.9, 10**0.4], "The second is right. In the first, the power multiplies log a."),
        ([3.9 / 0.9, 10**0.4], "The second is right. In the first, dividing becomes subtracting."),
    ],
)

three_incomes = Value(
    answer=10**_mean_log,
    digits=3,
    code="answer = 10 ** np.log10([20, 50, 800]).mean()",
    why="It is far below the ordinary mean of 290 dollars. Undoing a mean of logs does not give "
    "the mean. Any base gives this same answer.",
    hints=[
        "`np.log10` takes a list, and its result has a method `.mean()`.",
        "Undo `np.log10` with `10 ** ...`, or undo `np.log` with `np.exp`.",
    ],
    slips=[
        (290, "That is the ordinary mean. Take the logs before you take the mean."),
        (_mean_log, "That is the mean of the logs. Now turn it back into dollars."),
        (_mean_log * np.log(10), "That is the mean of the natural logs. Now use `np.exp`."),
        (np.exp(_mean_log), "`np.exp` undoes `np.log`. To undo `np.log10`, use `10 ** ...`."),
    ],
)
