"""Every robust method against R, on clean and on contaminated data."""

import numpy as np
import pandas as pd
import pytest

import regkit as rk
from tests.support import assert_close, from_r, outside_data

MODELS = {f"{m['data']}: {m['formula']}": m for m in from_r("robust")["models"]}


@pytest.fixture(params=MODELS)
def model(request):
    return MODELS[request.param]


def fitted(model, method, **options):
    name = model["data"]
    table = pd.DataFrame(from_r("robust")["made"]) if name == "made" else rk.load(name)
    return rk.robust(model["formula"], table, method=method, **options)


def assert_same_fit(fit, expected, tolerance):
    assert_close(fit.coef, expected["coef"], tolerance)
    assert_close(fit.tidy()["std_error"], expected["se"], tolerance)
    assert_close(fit.sigma, expected["sigma"], tolerance)
    np.testing.assert_allclose(fit.weights.iloc[:24], expected["weights"], atol=tolerance)


@pytest.mark.parametrize("method", ["huber", "hampel", "bisquare"])
def test_m_estimates_equal_rlm(model, method):
    fit = fitted(model, method)
    assert_same_fit(fit, model[method], 1e-8)
    assert fit.history.index[-1] == model[method]["passes"]


def test_tuning_constants_mean_what_they_do_in_r(model):
    assert_same_fit(fitted(model, "huber", tuning=0.8), model["huber_tuned"], 1e-8)
    assert_close(fitted(model, "mm", tuning=3.443689).coef, model["mm_tuned"], 1e-6)


def test_mm_equals_lmrob(model):
    fit, expected = fitted(model, "mm"), model["mm"]
    assert_same_fit(fit, expected, 1e-6)
    assert_close(fit.glance()[["r_squared", "adj_r_squared"]], expected["r_squared"], 1e-6)
    assert_close(fit.standard_error_at(fit.sample.x[:3]), expected["se_fit"], 1e-6)
    np.testing.assert_allclose(fit.tidy()["p_value"], expected["p_value"], atol=1e-6)


@pytest.mark.parametrize(("method", "power"), [("lad", 1), ("lp", 1.5)])
def test_convex_criteria_reach_their_minimum(model, method, power):
    fit = fitted(model, method)
    assert_close([(fit.residuals.abs() ** power).sum(), fit.glance()["objective"]], model[method])


@pytest.mark.parametrize("method", ["lms", "lts"])
def test_searches_do_as_well_as_lqs(model, method):
    fit = fitted(model, method)
    squares, n, p = np.sort(fit.residuals**2), fit.n, len(fit.coef)
    reached = squares[(n - 1) // 2] if method == "lms" else squares[: n // 2 + (p + 1) // 2].sum()
    assert_close(fit.glance()["objective"], reached)
    assert reached <= 1.01 * model[method]


@pytest.mark.parametrize("name", [name for name, model in MODELS.items() if model["tukey"]])
def test_tukey_equals_line(name):
    for passes, expected in enumerate(MODELS[name]["tukey"], start=1):
        assert_close(fitted(MODELS[name], "tukey", passes=passes).coef, expected)


def test_published_results():
    marks = pd.read_csv(outside_data("courses/testmarks.csv"))
    fit = rk.robust("English ~ Maths", marks)
    table = fit.tidy()[["estimate", "std_error"]].round(5)
    assert table.to_numpy().tolist() == [[11.33456, 2.83623], [0.72098, 0.05813]]
    assert fit.glance()[["r_squared", "adj_r_squared"]].round(4).tolist() == [0.7558, 0.7494]
    assert fit.weights.quantile([0, 0.5, 1]).round(4).tolist() == [0.5692, 0.9644, 0.9990]
    by_hand = rk.robust("English ~ Maths", marks, method="median-median")
    assert round(by_hand.coef["Maths"], 3) == 0.882
