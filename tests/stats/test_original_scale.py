"""Predictions and comparisons on the response's own scale."""

import numpy as np
import pytest
from scipy import stats

import regkit as rk
from tests.fits import table
from tests.support import assert_close, from_r, mixed_table

TABLE = table()
PREDICTIONS = from_r("transformations")["predictions"]


def compare(*formulas, data=TABLE):
    return rk.compare({formula: rk.lm(formula, data) for formula in formulas})


@pytest.mark.parametrize("case", PREDICTIONS, ids=lambda case: case["formula"])
def test_predictions_are_rs(case):
    found = rk.lm(case["formula"], mixed_table()).predict(
        {"x": case["x"]}, interval="prediction", level=0.8, scale="original", smearing=True
    )
    assert_close(found.T, [case[name] for name in ("fit", "lower", "upper", "mean")])


@pytest.mark.parametrize(("left", "label"), [("log(y)", "median y"), ("y/10", "y"), ("y", None)])
def test_a_back_transformed_fit_is_labelled_as_a_median(left, label):
    assert rk.lm(f"{left} ~ x", TABLE).predict(scale="original").columns.name == label


@pytest.mark.parametrize(
    ("left", "side", "end"), [("sqrt(y)", "lower", 0), ("1/y", "upper", np.inf)]
)
def test_a_limit_that_no_response_gives_runs_to_the_end_of_the_scale(left, side, end):
    fit = rk.lm(f"{left} ~ 1", {"y": [0.1, 0.5, 2, 9]})
    with pytest.warns(rk.RegkitWarning, match="runs to the end of the scale"):
        found = fit.predict(interval="prediction", scale="original")
    assert (found[side] == end).all()


def test_an_impossible_or_incomplete_prediction_is_left_empty():
    fit = rk.lm("sqrt(y) ~ x", TABLE)
    with pytest.warns(rk.RegkitWarning) as said:
        found = fit.predict({"x": [-50, np.nan, 5]}, scale="original", smearing=True)
    assert found.isna().to_numpy().tolist() == [[True, True], [True, True], [False, False]]
    assert "in row 0, and no y gives that" in str(said[-1].message)


def test_smearing_a_log_multiplies_by_one_factor_however_many_rows():
    fit = rk.lm("log(y) ~ x", table(8000))
    found = fit.predict(scale="original", smearing=True)
    assert_close(found["mean"], found["fit"] * np.exp(fit.residuals).mean(), 1e-7)


def test_an_endless_smearing_estimate_is_flagged():
    with pytest.warns(rk.RegkitWarning, match="not finite"):
        rk.lm("1/y ~ x", {"x": [1, 1, 2, 2], "y": [0.1, 5, 8, 9]}).predict(
            scale="original", smearing=True
        )


@pytest.mark.parametrize(
    ("formula", "weights", "options", "message"),
    [
        ("(y - 10)**2 ~ x", None, {"scale": "original"}, "cannot be undone"),
        ("log(y) ~ x", None, {"scale": "response"}, "scale cannot be"),
        ("log(y) ~ x", None, {"smearing": True}, "Add scale='original'"),
        ("log(y) ~ x", "w", {"smearing": True, "scale": "original"}, "equal variance"),
    ],
)
def test_what_cannot_be_predicted_is_refused(formula, weights, options, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.lm(formula, TABLE, weights=weights).predict(**options)


def test_the_aic_of_a_log_model_is_that_of_a_lognormal_response():
    fit = rk.lm("log(y) ~ x", TABLE)
    density = stats.lognorm(fit.residuals.std(ddof=0), scale=np.exp(fit.fitted))
    deviance = -2 * density.logpdf(TABLE["y"]).sum()
    found = compare("y ~ x", "log(y) ~ x").iloc[1]
    assert_close(found[["aic", "bic"]], [deviance + 6, deviance + 3 * np.log(len(TABLE))])


def test_units_signs_and_row_order_leave_the_aic_alone():
    assert np.ptp(compare("y ~ x", "1000*y ~ x", "5 - y ~ x", "scale(y) ~ x")["aic"]) < 1e-9
    fits = {"down": rk.lm("1/y ~ x", TABLE), "up": rk.lm("-1/y ~ x", TABLE[::-1])}
    assert np.ptp(rk.compare(fits)["aic"].to_numpy()) < 1e-9


@pytest.mark.parametrize(
    ("other", "empty"),
    [
        (rk.lm("y ~ x + z", TABLE), []),
        (rk.lm("log(y) ~ x", TABLE), ["sigma", "r_squared", "adj_r_squared"]),
        (rk.lm("y ~ x", TABLE, weights="w"), ["sigma", "r_squared", "adj_r_squared"]),
        (rk.lm("y ~ 0 + x", TABLE), ["r_squared", "adj_r_squared"]),
        (rk.lm("y ~ x", TABLE[1:]), ["aic", "bic"]),
        (rk.lm("w ~ x", TABLE), ["sigma", "r_squared", "adj_r_squared", "aic", "bic"]),
    ],
)
@pytest.mark.filterwarnings("ignore:AIC and BIC are left empty")
def test_what_is_not_comparable_is_left_empty(other, empty):
    measures = rk.compare({"plain": rk.lm("y ~ x", TABLE), "other": other}).loc[:, "n":]
    assert measures.columns[measures.isna().all()].tolist() == empty


@pytest.mark.parametrize("left", ["(y - 10)^2", "sqrt(y)", "y/w"])
def test_a_response_with_no_jacobian_has_no_aic(left):
    data = TABLE.assign(y=TABLE["y"].mask(TABLE.index == 0, 0))
    with pytest.warns(rk.RegkitWarning, match="left empty for"):
        assert compare("y ~ x", f"{left} ~ x", data=data)["aic"].isna().tolist() == [False, True]


def test_models_of_one_response_compare_even_if_it_cannot_be_undone():
    found = compare("y/w ~ x", "y/w ~ z")["aic"].iloc[0]
    assert found == rk.lm("y/w ~ x", TABLE).glance()["aic"]


def test_a_robust_fit_is_compared_by_its_coefficients_alone():
    fits = {"plain": rk.lm("y ~ x", TABLE), "huber": rk.robust("y ~ x", TABLE, method="huber")}
    found = rk.compare(fits)
    assert found.loc["plain"].notna().all()
    assert found.loc["huber"].dropna().to_dict() == fits["huber"].coef.to_dict() | {"n": 40}
