"""se=, lags= and cluster=: against R's sandwich, and by their intervals' coverage."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import regkit as rk
from tests.support import assert_close, from_r

BIRDS = rk.load("penguins").assign(nest=np.arange(1, 345) // 9, w=1 + np.arange(1, 345) % 4)
NEW = {"flipper": [185, 210], "sex": sorted(BIRDS["sex"].dropna().unique())}
CHOICES = {f"HC{k}": {"se": f"HC{k}"} for k in range(4)}
CHOICES |= {"HAC": {"se": "HAC", "lags": 4}, "cluster": {"cluster": "nest"}}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("kind", CHOICES)
def test_all_that_rests_on_the_covariance_equals_r(kind, weighted):
    r, weights = from_r("sandwich")[kind][weighted], "w" if weighted else None
    fit = rk.lm("mass ~ flipper * sex", BIRDS, weights=weights, **CHOICES[kind])
    assert_close(fit.vcov, r["vcov"])
    assert_close(fit.tidy(), r["tidy"])
    assert_close(rk.t_test(fit, "flipper").p_value, r["tidy"][1][3])
    overall = [r["overall"], stats.f.sf(r["overall"], 3, r["df"])]
    assert_close(fit.glance()[["statistic", "p_value"]], overall)
    line = rk.lm("mass ~ flipper", BIRDS.dropna(subset="sex"), weights=weights)
    assert_close(rk.anova(line, fit)["statistic"].iloc[1], r["nested"])
    assert_close(rk.anova(fit)["statistic"].iloc[2], r["last"])
    assert_close(rk.curvature_test(fit, "flipper").statistic, r["bend"], 1e-6)
    means = fit.predict(NEW, interval="confidence", std_error=True)
    assert_close(means["std_error"], r["mean_error"])
    assert_close(means["upper"] - means["fit"], stats.t.ppf(0.975, r["df"]) * means["std_error"])
    step = np.array([0, 1, 0, (BIRDS["sex"].dropna() == NEW["sex"][1]).mean()])
    for effect in (rk.slopes, rk.contrast):
        assert_close(effect(fit, "flipper")["std_error"], [(step @ r["vcov"] @ step) ** 0.5])
    assert kind in repr(fit)
    assert kind in repr(fit.without([0]))


def funnel(rng):
    x = rng.exponential(size=200)
    return {"x": x, "y": x + (0.2 + x) * rng.normal(size=200)}


def series(rng):
    x, errors = rk.core.ar1_errors(rng.normal(size=(2, 600)), 0.7)
    return {"x": x, "y": x + errors}


def classes(rng):
    g = np.arange(1200) // 40
    x, shared = rng.normal(size=(2, 30))[:, g]
    return {"x": x, "g": g, "y": x + 0.15**0.5 * shared + 0.85**0.5 * rng.normal(size=1200)}


@pytest.mark.parametrize(
    ("world", "choice"),
    [(funnel, {"se": "HC3"}), (series, {"se": "HAC"}), (classes, {"cluster": "g"})],
)
def test_the_interval_holds_the_true_slope_where_the_usual_one_does_not(world, choice):
    rng, held = np.random.default_rng(0), []
    for table in (world(rng) for _ in range(400)):
        slopes = [rk.lm("y ~ x", table, **options).tidy().loc["x"] for options in ({}, choice)]
        held.append([slope["lower"] < 1 < slope["upper"] for slope in slopes])
    usual, chosen = np.mean(held, axis=0)
    assert usual < 0.8
    assert 0.9 <= chosen <= 0.98


def test_resampling_keeps_groups_whole():
    table = pd.DataFrame(classes(np.random.default_rng(1))).sample(1100, random_state=1)
    fit = rk.lm("y ~ x", table, cluster="g")
    drawn = rk.core.resample_counts(30, 20, np.random.default_rng(0))[0][
        pd.factorize(table["g"])[0]
    ]
    assert_close(
        rk.bootstrap(fit, resamples=20).draws.iloc[0], rk.lm("y ~ x", table, weights=drawn).coef
    )
    by_label = rk.cross_validate(rk.lm("y ~ x", table), folds="g").scores
    for folds in ("loo", 30):
        assert_close(np.sort(rk.cross_validate(fit, folds=folds).scores, 0), np.sort(by_label, 0))
    with pytest.raises(rk.RegkitError, match="30 groups cannot fill 31"):
        rk.cross_validate(fit, folds=31)


@pytest.mark.parametrize(
    "call",
    [
        lambda fit: fit.predict({"flipper": 200}, interval="prediction"),
        *[rk.outlier_test, rk.dfbetas, rk.box_cox, rk.correlation, rk.breusch_pagan],
        *[rk.bootstrap, rk.cross_validate],
    ],
)
def test_what_cannot_follow_says_so(call):
    with pytest.warns(rk.RegkitWarning, match=r"cannot follow .* HAC \(18 lags\)"):
        call(rk.lm("mass ~ flipper", BIRDS, se="HAC"))


LONE = BIRDS.assign(odd=BIRDS.index == 5, one=1)


@pytest.mark.parametrize(
    ("formula", "choice", "message"),
    [
        ("mass ~ flipper", {"cluster": "one"}, "at least two groups"),
        ("mass ~ flipper", {"cluster": "sex"}, "'sex' is missing in rows"),
        ("mass ~ flipper", {"cluster": "nests"}, "Did you mean 'nest'"),
        ("mass ~ flipper", {"cluster": "nest", "se": "HC3"}, "Leave se='HC3' out"),
        ("mass ~ flipper", {"lags": 3}, "belongs to se='HAC'"),
        ("mass ~ flipper", {"se": "HAC", "lags": 342}, "under the number of rows"),
        ("mass ~ flipper", {"se": "hc3"}, "Did you mean 'HC3'"),
        ("mass ~ flipper + odd", {"se": "HC3"}, "it is 1 in row 5"),
    ],
)
def test_a_choice_that_cannot_work_is_refused(formula, choice, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.lm(formula, LONE, **choice)


@pytest.mark.parametrize(
    ("formula", "choice", "message"),
    [
        ("mass ~ flipper", {"cluster": "species"}, "only 3 groups"),
        ("mass ~ flipper + odd", {"se": "HC1"}, "leverage is 1 in row 5"),
        ("mass ~ flipper + factor(nest)", {"cluster": "nest"}, "within one group"),
    ],
)
def test_a_doubtful_choice_is_said_at_once_and_with_the_fit(formula, choice, message):
    with pytest.warns(rk.RegkitWarning, match=message):
        fit = rk.lm(formula, LONE, **choice)
    assert message in repr(fit)
