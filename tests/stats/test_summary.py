"""fit.summary() reads each coefficient truly, and a name from elsewhere leads to ours."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import regkit as rk

X, G = np.tile([1.0, 2, 4, 8], 4), np.repeat(["a", "b"], 8)
WOBBLE = np.repeat([0.1, -0.1, 0.1, -0.1], 4)  # it changes no coefficient


@pytest.mark.parametrize(
    ("formula", "y", "sentence"),
    [
        ("y ~ x", 5 - 3 * X + WOBBLE, "where x is 1 higher, the mean of y is 3.000 lower"),
        ("y ~ g", 2 * (G == "b") + WOBBLE, "where g is b and not a, the mean of y is 2.000 higher"),
        ("log(y) ~ x", 1.5**X * np.exp(WOBBLE), "the median of y is 50.00% higher"),
        (
            "log10(y) ~ log2(x)",
            X**-2 * np.exp(WOBBLE),
            "twice as large, the median of y is 75.00% lower",
        ),
        (
            "y ~ log(x)",
            7 * np.log2(X) + WOBBLE,
            "x is twice as large, the mean of y is 7.000 higher",
        ),
        ("sqrt(y) ~ x", (2 * X + WOBBLE) ** 2, "the mean of sqrt(y) is 2.000 higher"),
        ("y ~ x + I(x^2)", X + WOBBLE, "No plain difference is given by the coefficients of x and"),
        ("y ~ x * g", X + WOBBLE, "coefficients of x, g and x:g"),
        ("y ~ 0 + g", X + WOBBLE, "coefficients of g."),
    ],
)
def test_a_coefficient_is_read_on_its_own_scale(formula, y, sentence):
    assert sentence in repr(rk.lm(formula, {"x": X, "g": G, "y": y}).summary())


TREES = rk.load("trees")
FIT = rk.lm("volume ~ diameter", TREES)


@pytest.mark.parametrize(
    ("attempt", "ours"),
    [
        (lambda: FIT.params, "fit.coef"),
        (lambda: FIT.conf_int(), "fit.tidy"),
        (lambda: FIT.aic, "fit.glance"),
        (lambda: FIT.augment(interval="prediction"), "fit.predict"),
        (lambda: FIT.tidy(alpha=0.05), "level="),
        (lambda: rk.cv, "rk.cross_validate"),
        (lambda: rk.cross_validate(FIT, k=10), "folds="),
        (lambda: rk.compare(FIT, FIT), "a dict of named fits"),
        (lambda: rk.load("file.csv"), "rk.read_table"),
        (lambda: rk.robust("volume ~ height", TREES, method="HC3"), "se='HC3'"),
    ],
)
def test_what_people_type_first_leads_to_our_name(attempt, ours):
    with pytest.raises((AttributeError, rk.RegkitError), match=ours):
        attempt()


@pytest.mark.parametrize("stored", [lambda cm: cm.round(9), lambda cm: cm.astype("float32")])
def test_a_rounded_copy_of_a_column_is_aliased(stored):
    inch = np.random.default_rng(0).normal(68, 4, 50)
    with pytest.raises(rk.RegkitError, match="cm can be computed from inch"):
        rk.lm("y ~ inch + cm", {"inch": inch, "cm": stored(2.54 * inch), "y": np.sin(inch)})


def test_one_name_means_one_row_and_one_coefficient():
    with pytest.raises(rk.RegkitError, match="2 rows have the label 30"):
        rk.lm("volume ~ diameter", pd.concat([TREES, TREES])).without(30)
    with pytest.raises(rk.RegkitError, match="would be called 'Q12'"):
        rk.lm("y ~ Q1 + Q12", {"Q1": pd.Categorical([1, 2] * 8), "Q12": X, "y": WOBBLE})


def test_compare_says_why_aic_is_empty_and_does_not_compare_s_across_weights():
    heavy, light = (rk.lm("volume ~ diameter", TREES, weights=w * TREES["height"]) for w in (1, 9))
    for other, comparable in [(heavy, True), (light, False)]:
        with pytest.warns(rk.RegkitWarning, match="same rows"):
            table = rk.compare({"all": heavy, "fewer": other.without(3)})
        assert table["sigma"].notna().all() == comparable


def test_an_old_pandas_stops_the_import():
    script = "import pandas; pandas.__version__ = '2.2.3'; import regkit"
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert 'pip install --upgrade "pandas>=3"' in said


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: rk.cross_validate(FIT, repeats=10**7),
        lambda: rk.bootstrap(FIT, resamples=10**9),
        lambda: rk.TrueLine(0, 1, 1).repeat([1, 2, 3], samples=10**9),
        lambda: rk.robust("y ~ factor(g)", {"g": np.arange(500) // 2, "y": np.arange(500)}),
    ],
)
def test_work_past_a_limit_is_refused_at_once(attempt):
    with pytest.raises(rk.RegkitError, match=r"or fewer|its limit is 200"):
        attempt()
