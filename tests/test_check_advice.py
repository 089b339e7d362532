"""rk.check says what a departure costs, and its advice can be followed on the fit that drew it."""

import re
from collections import Counter
from functools import partial

import numpy as np
import pandas as pd
import pytest

import regkit as rk
from scripts.check_rates import MODERATE, SOUND, STRONG, Draw, rates


def draw(seed, rows):
    rng = np.random.default_rng(seed)
    return Draw(rng, rng.uniform(1, 10, rows), rng.standard_normal(rows))


def said(fit, name):
    return rk.check(fit).findings.loc[name, "message"]


def test_a_small_correlation_in_large_groups_is_a_concern_until_it_is_allowed_for():
    recipe = partial(Draw.in_groups, size=40, correlation=0.15)
    assert rates(recipe, 1200, 60)["independence"] >= 0.9
    table = recipe(draw(0, 1200)) | {"g": np.arange(1200) // 40}
    usual, clustered = (rk.lm("y ~ x", table, cluster=g) for g in (None, "g"))
    factor = re.search(r"the slope is probably about ([\d.]+) times", said(usual, "independence"))
    true = clustered.tidy()["std_error"]["x"] / usual.tidy()["std_error"]["x"]
    assert float(factor[1]) == pytest.approx(true, rel=0.25)
    assert "independence" not in rk.check(clustered).concerns
    assert "allow for that" in said(clustered, "independence")


def test_thirty_sound_rows_seldom_alarm():
    assert rates(SOUND["A skewed predictor, exp(x/3)"], 30, 300)["any"] < 0.14


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (lambda d: d.x + 3 * d.z > 9, "logistic"),
        (lambda d: d.rng.poisson(d.x / 4), "Poisson"),
        (lambda d: np.minimum(d.x + d.z, 8), "largest value, 8"),
    ],
)
def test_a_response_that_a_line_does_not_suit_is_named_first(response, words):
    made = draw(0, 200)
    found = rk.check(rk.lm("y ~ x", {"x": made.x, "y": response(made)}))
    assert repr(found).startswith("A line does not suit")
    assert words in found.findings["message"].iloc[0]
    assert not re.search("box_cox|weights", repr(found))


def test_a_predictor_with_two_values_has_a_low_and_a_high():
    made = draw(1, 400)
    smoker = 1 * (made.x > 8.6)
    fit = rk.lm("y ~ smoker", {"smoker": smoker, "y": 50 - 5 * smoker + made.z * (1 + 2 * smoker)})
    assert "where smoker is high as where smoker is low" in said(fit, "spread")
    assert "square" not in said(fit, "spread")


def test_a_table_sorted_by_the_response_is_no_concern():
    table = pd.DataFrame(draw(2, 200).table(6 * draw(3, 200).z)).sort_values("y")
    assert "independence" not in rk.check(rk.lm("y ~ x", table)).concerns


@pytest.mark.filterwarnings("ignore::regkit.RegkitWarning")
def test_each_piece_of_advice_can_be_followed():
    followed = Counter()
    recipes = [recipe for _, recipe in (STRONG | MODERATE).values()]
    for seed in range(360):
        made = draw(seed, [25, 80, 300][seed % 3])
        table = pd.DataFrame(recipes[seed // 3 % len(recipes)](made))
        table["y"] -= made.rng.choice([0, 20])
        table["g"] = ["lone", *made.rng.choice([*"ab"], len(table) - 1)]
        right = made.rng.choice(["x", "x", "0 + x", "x + g", "log(x)"])
        weights = made.rng.uniform(1, 1.2, len(table)) if seed % 7 == 0 else None
        refit = partial(rk.lm, data=table, weights=weights)
        fit = refit(formula := f"y ~ {right}")
        remedies = {
            "rk.box_cox": partial(rk.box_cox, fit),
            "rk.estimate_weights": partial(rk.estimate_weights, fit),
            "rk.bootstrap": partial(rk.bootstrap, fit, resamples=50),
            "rk.robust": partial(rk.robust, formula, table, method="huber"),
            "log of y": partial(refit, f"log(y) ~ {right}"),
            "poly(x, 2)": partial(refit, formula.replace("x", "poly(x, 2)")),
        } | {f"se='{se}'": partial(refit, formula, se=se) for se in ("HC1", "HC3", "HAC")}
        advice = " ".join(rk.check(fit).findings["message"])
        for words in (words for words in remedies if words in advice):
            remedies[words]()
            followed[words] += 1
    assert set(followed) == set(remedies)
