"""What every kind of fit owes its user."""

import warnings
from functools import partial

import numpy as np
import pandas as pd
import pytest

import regkit as rk
from regkit.stats.robust_methods import METHODS
from tests.fits import table
from tests.support import assert_close

TABLE = table(26).rename(lambda k: f"row {k}")
TABLE.loc["row 3", "x"], TABLE.loc["row 5", "y"] = np.nan, 40
FORMULA = "log(y) ~ x"
KINDS = {"least squares": rk.lm, "weighted": partial(rk.lm, weights="w")} | {
    name: partial(rk.robust, method=name) for name in METHODS
}
WITH_ERRORS = ["least squares", "weighted", "huber", "hampel", "bisquare", "mm"]


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


@pytest.fixture
def fit(kind):
    return KINDS[kind](FORMULA, TABLE)


def test_rows_keep_their_labels(fit):
    assert (fit.n, fit.df_resid, fit.dropped.tolist()) == (25, 23, ["row 3"])
    pd.testing.assert_series_equal(
        fit.fitted + fit.residuals, np.log(TABLE.dropna()["y"]), check_names=False
    )
    assert "row 3" in repr(fit)
    assert fit.glance()["n"] == 25


def test_tidy_has_intervals_or_points_to_the_bootstrap(kind, fit):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        tidy = fit.tidy(level=0.9)
        limits = fit.predict({"x": [4]}, interval="confidence").iloc[0]
    assert " ".join(tidy) == "estimate std_error statistic p_value lower upper"
    assert tidy["estimate"].equals(fit.coef)
    if kind in WITH_ERRORS:
        assert not said
        assert (tidy["lower"] < tidy["upper"]).all()
        assert limits["lower"] < limits["fit"] < limits["upper"]
    else:
        assert ["rk.bootstrap" in str(warning.message) for warning in said] == [True, True]
        assert tidy.iloc[:, 1:].isna().all(axis=None)


def test_predict_follows_the_coefficients(fit):
    new = {"x": [2, np.nan, 7]}
    expected = fit.coef.iloc[0] + fit.coef.iloc[1] * np.array(new["x"])
    assert_close(fit.predict(new)["fit"], expected)
    assert_close(fit.predict(new, scale="original")["fit"], np.exp(expected))
    assert_close(fit.predict()["fit"], fit.fitted)


def test_without_is_the_same_method_on_the_other_rows(kind, fit):
    assert fit.without("row 5").coef.equals(KINDS[kind](FORMULA, TABLE.drop("row 5")).coef)


def test_counts_stand_for_repeated_rows(kind, fit):
    counts = np.array([np.arange(25) % 3, np.arange(25) > 3, np.eye(25)[0] * 25], dtype=float)
    *estimates, undetermined = fit.estimates_for(counts)
    for times, found in zip(counts, estimates, strict=False):
        rows = TABLE.dropna().iloc[np.arange(25).repeat(times.astype(int))]
        assert_close(found, KINDS[kind](FORMULA, rows).coef, 0.02 if kind == "lms" else 1e-6)
    assert np.isnan(undetermined).all()


def test_it_can_be_resampled(fit):
    draws = rk.bootstrap(fit, resamples=8).draws
    assert draws.shape == (8, 2)
    assert (draws.std() > 0).all()
    assert (rk.cross_validate(fit, folds=3).scores > 0).all(axis=None)


def test_it_is_drawn_with_its_own_line(fit):
    x, y = rk.plot.fit(fit).lines[1].get_data()
    assert_close(y, fit.coef.iloc[0] + fit.coef.iloc[1] * x)


def test_it_cannot_be_changed(fit):
    before = fit.coef.tolist()
    coef, residuals = fit.coef, fit.residuals
    coef.iloc[0] = residuals.iloc[0] = 99
    assert fit.coef.tolist() == before
    assert fit.residuals.iloc[0] != 99
    with pytest.raises(AttributeError):
        fit.sample = None
