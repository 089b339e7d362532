"""The tests of the conditions give R's numbers, and refuse what they cannot judge."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, linalg, stats

import regkit as rk
from regkit import core
from regkit.numerics.smoothers import bandwidth, density
from regkit.stats.simulate import null_residuals, qq_envelope
from tests.fits import awkward_fits, table
from tests.support import assert_close, from_r, mixed_table, outside_data

R = from_r("conditions")
SIDES = ["greater", "less", "two-sided"]
TESTS = [rk.shapiro_wilk, rk.breusch_pagan, rk.durbin_watson, rk.curvature_test]


@pytest.fixture(params=R["fits"], ids=lambda r: f"{r['formula']} {r['weights']}", scope="module")
def r(request):
    return request.param


@pytest.fixture(scope="module")
def fit(r):
    if r["data"] != "mixed":
        return rk.lm(r["formula"], rk.load(r["data"]))
    mixed = mixed_table()
    mixed["some_zero"] = mixed["w"].mask(mixed.index.isin(["r2", "r11", "r25"]), 0)
    return rk.lm(r["formula"], mixed, weights=r["weights"])


def assert_same_test(test, expected, tolerance=1e-6):
    assert [test.statistic, test.p_value] == pytest.approx(expected, rel=tolerance, abs=0)


def test_shape_spread_and_curve(fit, r):
    assert_same_test(rk.shapiro_wilk(fit), r["shapiro"], 1e-5)
    assert_same_test(rk.shapiro_wilk(fit, studentized=True), r["shapiro_studentized"], 1e-5)
    assert_same_test(rk.breusch_pagan(fit), r["breusch_pagan"])
    assert_same_test(rk.curvature_test(fit), r["square"])
    assert_same_test(rk.curvature_test(fit, degree=3), r["cube"])


def test_order(fit, r):
    assert_close(rk.autocorrelation(fit), r["acf"])
    for position, side in enumerate(SIDES):
        rough = rk.durbin_watson(fit, alternative=side, approximate=True)
        assert_same_test(rough, [r["durbin_watson"], r["approximate"][position]])
        if r["exact"]:
            exact = rk.durbin_watson(fit, alternative=side)
            assert_same_test(exact, [r["durbin_watson"], r["exact"][position]])


def test_vif_and_added_variable(fit, r):
    assert_close(rk.added_variable(fit, fit.coef.index[-1]).head(4), r["own"])
    if r["vif"]:
        assert rk.vif(fit).to_dict() == pytest.approx(r["vif"], rel=1e-7)


def test_curvature_is_ramseys_test_and_takes_a_term():
    fit = rk.lm("volume ~ diameter + height", rk.load("trees"))
    assert_close(rk.curvature_test(fit, degree=3).statistic, R["reset"])
    assert_close(rk.curvature_test(fit, "height").p_value, R["square_of_height"])


def test_the_published_horse_hearts():
    fit = rk.lm("WEIGHT ~ EXTDIA", pd.read_csv(outside_data("courses/horsehearts.csv")))
    assert_same_test(rk.durbin_watson(fit), [0.948225, 4.02928e-5], 1e-5)
    assert_same_test(rk.breusch_pagan(fit), [2.861319, 0.090733], 1e-5)
    assert round(rk.shapiro_wilk(fit).p_value, 6) == 0.094809


@pytest.mark.parametrize("n", [4, 5, 300, 1000])
def test_the_exact_p_value_is_imhofs_integral(n):
    """R's algorithm is not reliable for many rows, so the reference is the integral itself."""
    fit = rk.lm("y ~ x", table(n))
    test, space = rk.durbin_watson(fit), linalg.null_space(fit.sample.x.T)
    a = linalg.svdvals(np.diff(space, axis=0)) ** 2 - test.statistic

    def integrand(u):
        return np.sin(np.arctan(a * u).sum() / 2) * np.exp(-np.log1p((a * u) ** 2).sum() / 4) / u

    assert test.exact
    assert_close(test.p_value, 0.5 - integrate.quad(integrand, 0, np.inf)[0] / np.pi, 1e-6)


def test_large_samples_say_that_the_p_value_is_approximate():
    large, small = awkward_fits()["large"], awkward_fits()["curved"]
    for test in (rk.shapiro_wilk, rk.durbin_watson):
        assert "approximate" in test(large).sentence
        assert "approximate" not in test(small).sentence


@pytest.mark.parametrize("test", TESTS)
def test_units_do_not_matter(test):
    t = table()
    plain = test(rk.lm("y ~ x", t, weights=t["w"]))
    moved = t.assign(x=t["x"] + 1.7e9, y=t["y"] * 1e-25)
    scaled = test(rk.lm("y ~ x", moved, weights=t["w"] * 1e12))
    assert_same_test(scaled, [plain.statistic, plain.p_value], 1e-4)


def test_breusch_pagan_counts_a_hidden_intercept_once():
    usual = rk.breusch_pagan(rk.lm("y ~ g + x", table()))
    assert_same_test(
        rk.breusch_pagan(rk.lm("y ~ 0 + g + x", table())), [usual.statistic, usual.p_value]
    )


@pytest.mark.filterwarnings("ignore:Without an intercept")
@pytest.mark.parametrize("function", [*TESTS, rk.autocorrelation, rk.vif])
def test_any_fit_is_answered_or_refused_with_a_reason(function):
    degenerate = ["two rows", "three rows", "exact", "constant", "mean only"]
    for kind, fit in awkward_fits().items():
        try:
            assert not re.search(r"\b(nan|NaN|undefined)\b", repr(function(fit))), kind
        except rk.RegkitError as error:
            unbendable = function is rk.curvature_test and kind in ("leverage 1", "factor only")
            assert kind in degenerate or unbendable, kind
            assert "needs" in str(error)
    with pytest.raises(rk.RegkitError, match=r"rk\.lm"):
        function(table())


@pytest.mark.parametrize("function", [*TESTS, rk.autocorrelation])
def test_rounding_noise_is_not_tested(function):
    with pytest.raises(rk.RegkitError, match="exact"):
        function(awkward_fits()["exact"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda fit: rk.durbin_watson(fit, alternative="two.sided"), "mean 'two-sided'"),
        (lambda fit: rk.autocorrelation(fit, lags=40), "from 1 to 39"),
        (lambda fit: rk.curvature_test(fit, "w"), "against cannot be 'w'"),
        (lambda fit: rk.curvature_test(fit, "gv"), "different values of gv"),
        (lambda fit: rk.added_variable(fit, "g"), "mean 'gv'"),
        (lambda fit: rk.by_group(fit, "G"), "no column 'G'"),
        (lambda fit: rk.by_group(fit, "g"), "is in the model"),
        (lambda fit: rk.by_group(fit, "w"), "none where w is"),
        (lambda fit: rk.by_group(fit, table()["g"]), "name, in quotes"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(rk.RegkitError, match=message):
        call(awkward_fits()["several predictors"])


def test_vif_of_a_lone_predictor_and_without_an_intercept():
    assert rk.vif(rk.lm("y ~ x", table())).to_dict() == {"x": pytest.approx(1)}
    with pytest.warns(rk.RegkitWarning, match="about zero"):
        rk.vif(rk.lm("y ~ 0 + x + z", table()))


def test_fits_by_group():
    pooled = rk.lm("bill_depth ~ bill_length", rk.load("penguins"))
    fits = rk.by_group(pooled, "species")
    assert list(fits) == list(R["by_species"])
    assert_close([fit.coef for fit in fits.values()], list(R["by_species"].values()))
    with pytest.warns(rk.RegkitWarning, match="no group, for rows 8, 9"):
        assert sum(fit.n for fit in rk.by_group(pooled, "sex").values()) == 333


def test_density_is_the_kernel_estimate():
    food, along = rk.load("engel")["food"].to_numpy(), np.linspace(300, 1500, 400)
    assert_close(width := bandwidth(food), R["bandwidth"])
    expected = stats.norm.pdf(along[:, None], food, width).mean(axis=1)
    assert density(food, along, width) == pytest.approx(expected, abs=0.005 * expected.max())


def test_null_residuals_are_residuals_of_the_same_design():
    fit = awkward_fits()["weighted, some zero"]
    for e in null_residuals(fit, 3, np.random.default_rng(0)):
        assert (e * fit.sample.weights**0.5) @ fit.sample.x == pytest.approx(0, abs=1e-10)
        assert e @ e / fit.df_resid == pytest.approx(fit.sigma**2)


def test_the_envelope_holds_95_percent_at_each_rank():
    rng, t = np.random.default_rng(1), table(12)
    _, low, high = qq_envelope(rk.lm("y ~ x", t), 0.95, rng)
    fits = [rk.lm("y ~ x", {"x": t["x"], "y": rng.normal(size=12)}) for _ in range(400)]
    ordered = np.sort([fit.influence.studentized for fit in fits])
    assert ((low < ordered) & (ordered < high)).mean() == pytest.approx(0.95, abs=0.015)


def test_carried_over_errors_have_the_ar1_covariance():
    recipe = core.ar1_errors(np.eye(6), -0.6)
    assert_close(recipe.T @ recipe, linalg.toeplitz((-0.6) ** np.arange(6)))


@pytest.mark.parametrize("n", [3, 4, 5, 6, 11, 12, 50, 5000])
def test_shapiro_wilk_at_each_size_that_has_its_own_formula(n):
    y = np.random.default_rng(n).gamma(9, size=n)
    test, expected = rk.shapiro_wilk(rk.lm("y ~ 1", {"y": y})), stats.shapiro(y)
    assert (test.statistic, test.p_value) == pytest.approx(tuple(expected), rel=1e-5)
