"""The explorers of faults, dependence and overlapping predictors report true numbers."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import linalg, stats

import regkit as rk
from regkit.stats.faults import PATTERNS, SHAPES, shaped_fit
from tests.fits import awkward_fits, table
from tests.support import assert_close


@pytest.mark.parametrize("name", PATTERNS)
def test_a_pattern_stays_in_the_picture_and_its_remedy_works(name):
    pattern, alarms = PATTERNS[name], []
    for sample in range(1, 13):
        rows = rk.faulty_data(name, seed=sample)
        assert rows["y"].between(-4, 36).all()
        assert np.abs(rk.lm("y ~ x", rows).influence.studentized).max() < 6.4
        assert rk.faulty_data(name, 0, seed=sample)["y"].between(-4, 36).all()
        alarms.append(bool(rk.check(pattern.cured(rows)).concerns))
    assert sum(alarms) <= 4


@pytest.mark.parametrize(
    ("name", "concern"),
    [
        ("widening", "spread"),
        ("narrowing", "spread"),
        ("curved", "linearity"),
        ("curved and widening", "linearity"),
        ("stray outliers", "outliers"),
        ("outliers at large y", "outliers"),
        ("positive autocorrelation", "independence"),
        ("negative autocorrelation", "independence"),
    ],
)
def test_a_pattern_has_its_fault_at_full_strength_only(name, concern):
    assert concern in rk.check(rk.lm("y ~ x", rk.faulty_data(name))).concerns
    assert concern not in rk.check(rk.lm("y ~ x", rk.faulty_data(name, 0))).concerns


def test_faulty_data_refuses():
    with pytest.raises(rk.RegkitError, match="mean 'curved'"):
        rk.faulty_data("curve")
    with pytest.raises(rk.RegkitError, match="from 0 to 1"):
        rk.faulty_data("curved", 2)


def test_faults_reports_the_line_of_its_sample():
    now = rk.explore.faults().set(pattern="clusters faking a fit", strength=0.6, sample=4).numbers
    rows = rk.faulty_data("clusters faking a fit", 0.6, seed=4)
    line = stats.linregress(rows["x"], rows["y"])
    assert_close([now["slope"], now["r_squared"]], [line.slope, line.rvalue**2])


def test_qq_shapes_have_their_shapes_and_the_test_of_their_sample():
    moments = {s: stats.describe(shaped_fit(s, 5000, 1).residuals)[4:] for s in SHAPES}
    expected = {"normal": 0, "skewed right": 2, "skewed left": -2}
    assert {s: moments[s][0] for s in expected} == pytest.approx(expected, abs=0.25)
    assert moments["two groups"][1] < moments["light tails"][1] < -1 < 3 < moments["heavy tails"][1]
    now = rk.explore.qq_shapes().set(shape="normal", n=30, sample=5).numbers
    x, z = np.arange(30), np.random.default_rng(5).standard_normal(30)
    assert_close([now["w"], now["p_value"]], stats.shapiro(z - np.polyval(np.polyfit(x, z, 1), x)))


@pytest.mark.parametrize("plot", ["fitted", "qq", "order"])
def test_the_line_up_hides_the_real_residuals_where_it_says(plot):
    fit = awkward_fits()["weighted, some zero"]
    real = fit.residual_values * fit.sample.weights**0.5
    game = rk.explore.line_up(fit).set(plot=plot, round=3)
    axes = game.figure().axes
    clouds = [np.sort(ax.lines[-1].get_ydata()) for ax in axes]
    (panel,) = [k for k, cloud in enumerate(clouds) if np.allclose(cloud, np.sort(real))]
    assert_close([cloud @ cloud for cloud in clouds], [real @ real] * 20)  # size is no clue
    assert len({(ax.get_xlim(), ax.get_ylim()) for ax in axes}) == 1

    assert not game.set(guess=panel + 1).numbers["right"]
    assert "Yes" not in game.readout
    assert game.set(reveal=True).numbers["right"]
    assert "p = 0.05" in game.readout
    assert not game.set(guess=(panel + 1) % 20 + 1, reveal=True).numbers["right"]
    assert game.clicked(panel, None) == {}  # no second try
    assert game.set(round=4).values == {"guess": 0, "reveal": False, "plot": plot, "round": 4}


@pytest.mark.parametrize("rho", [-0.6, 0, 0.5, 0.9])
def test_serial_errors_agree_with_the_sandwich_formula(rho):
    now = rk.explore.serial_errors().set(rho=rho).numbers
    x = np.linspace(-5, 5, 60)
    true_sd = (x @ linalg.toeplitz(float(rho) ** np.arange(60)) @ x) ** 0.5 / (x @ x)
    assert now["sd"] == pytest.approx(true_sd, rel=0.05)
    assert now["mean"] == pytest.approx(1, abs=0.1 * true_sd)
    rough = 2 * stats.t.cdf(stats.t.ppf(0.975, 58) * now["reported"] / true_sd, 58) - 1
    assert now["covered"] == pytest.approx(rough, abs=0.03)


def test_a_shuffled_predictor_keeps_its_coverage():
    now = rk.explore.serial_errors().set(rho=0.9, x="shuffled").numbers
    assert now["covered"] == pytest.approx(0.95, abs=0.025)


@pytest.mark.parametrize("by", ["species", "sex"])
def test_subgroups_slide_from_the_pooled_slope_to_the_common_one(by):
    penguins = rk.load("penguins").fillna({"sex": "(missing)"}).dropna()
    explorer = rk.explore.subgroups().set(by=by)
    for together, extra in [(0, ""), (1, f" + {by}")]:
        slope = smf.ols("bill_depth ~ bill_length" + extra, penguins).fit().params["bill_length"]
        assert_close(explorer.set(together=together).numbers["slope"], slope)
    for name, rows in penguins.groupby(by):
        own = np.polyfit(rows["bill_length"], rows["bill_depth"], 1)[0]
        assert_close(explorer.numbers["within"][name], own)


def test_subgroups_copes_with_groups_whose_x_never_varies():
    rows = pd.DataFrame({"x": [0.1, 0.7] * 4, "y": np.arange(8.0) ** 2, "g": ["a", "b"] * 4})
    explorer = rk.explore.subgroups(rk.lm("y ~ x", rows)).set(together=1)
    assert explorer.readout.count("undefined") == 3
    with pytest.raises(rk.RegkitError, match="needs another column"):
        rk.explore.subgroups(rk.lm("y ~ x", table()[["x", "y", "z"]]))


@pytest.mark.parametrize(("r", "sigma"), [(0, 1), (0.8, 0.5), (0.99, 1.5)])
def test_collinearity_agrees_with_theory(r, sigma):
    now = rk.explore.collinearity().set(correlation=r, sigma=sigma).numbers
    assert_close(now["vif"], 1 / (1 - r**2))
    expected = sigma / 7 * np.sqrt([1 / (1 - r**2), 2 / (1 + r)])
    assert [now["sd"], now["sd_of_sum"]] == pytest.approx(expected, rel=0.1)


@pytest.mark.parametrize("term", ["x", "z"])
def test_added_variable_goes_from_the_simple_slope_to_the_multiple_one(term):
    t = table()
    explorer = rk.explore.added_variable(rk.lm("y ~ x + z + g", t, weights="w")).set(term=term)
    for adjust, formula in [(0, f"y ~ {term}"), (1, "y ~ x + z + g")]:
        slope = smf.wls(formula, t, weights=t["w"]).fit().params[term]
        assert_close(explorer.set(adjust=adjust).numbers["slope"], slope)
    others = smf.wls(f"{term} ~ x + z + g - {term}", t, weights=t["w"]).fit()
    assert_close(explorer.numbers["kept"], 1 - others.rsquared)
