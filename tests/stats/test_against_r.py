"""Every form of formula gives R's labels and numbers."""

import pytest

import regkit as rk
from tests.support import assert_close, from_r, mixed_table

CASES = {f"{c['formula']} {c.get('weights', '')}".strip(): c for c in from_r("least_squares")}


@pytest.fixture(params=CASES.values(), ids=CASES, scope="module")
def r(request):
    return request.param


@pytest.fixture(scope="module")
def table():
    table = mixed_table()
    return table.assign(some_zero=table["w"].mask(table.index.isin(["r2", "r11", "r25"]), 0))


@pytest.fixture(scope="module")
def fit(r, table):
    return rk.lm(r["formula"], table[r.get("columns", table.columns)], weights=r.get("weights"))


def test_design(fit, r):
    assert fit.coef.index.tolist() == r["terms"]
    assert_close(fit.sample.x[:5], r["design"])


def test_coefficients_and_summary(fit, r):
    tidy = fit.tidy(level=0.9)
    assert list(tidy) == ["estimate", "std_error", "statistic", "p_value", "lower", "upper"]
    assert_close(tidy, r["tidy"])
    assert fit.glance().index.tolist() == list(r["glance"])
    assert_close(fit.glance(), list(r["glance"].values()))


def test_rows(fit, r):
    rows = fit.augment()
    assert rows.index.tolist() == fit.fitted.index.tolist() == r["rows"]
    assert list(rows)[-10:] == ["fitted", "residual", *r["influence"]]
    assert_close([rows["fitted"], fit.fitted], [r["fitted"]] * 2)
    assert_close([rows["residual"], fit.residuals], [r["residual"]] * 2)
    assert_close(rows.loc[r["used"][:8], list(r["influence"])].T, list(r["influence"].values()))
    assert_close(rk.dfbetas(fit).loc[r["used"][:4]], r["dfbetas"])


@pytest.mark.filterwarnings("ignore:A weight of zero")
@pytest.mark.parametrize("interval", ["confidence", "prediction"])
def test_new_rows_are_coded_like_the_fitted_ones(fit, r, table, interval):
    new = table.loc[r["rows"][3:6]]
    assert_close(
        fit.predict(new, interval=interval, level=0.9, weights=r.get("weights")), r[interval]
    )
    assert_close(fit.predict(interval=interval, level=0.9).iloc[3:6], r[interval])


def test_outlier_test(fit, r):
    test, expected = rk.outlier_test(fit), r["outlier"]
    assert test.row == expected["row"]
    assert_close(
        [test.statistic, test.p_value], [expected["statistic"], min(expected["p"] * fit.n, 1)]
    )
