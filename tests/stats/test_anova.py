"""Tables of variance equal R's, and fits that cannot be compared are refused."""

import numpy as np
import pandas as pd
import pytest

import regkit as rk
from tests.fits import awkward_fits, table
from tests.support import assert_close, from_r, mixed_table, outside_data

R = from_r("inference")


def fit_of(formula, weights=None):
    rows = mixed_table()
    rows["some_zero"] = rows["w"].mask(rows.index.isin(["r2", "r11", "r25"]), 0)
    return rk.lm(formula, rows, weights=weights)


@pytest.mark.parametrize("r", R["sequential"], ids=lambda r: r["formula"])
def test_the_sequential_table_is_rs_with_a_total(r):
    ours = rk.anova(fit_of(r["formula"], r.get("weights")))
    assert list(ours) == ["df", "sum_sq", "mean_sq", "statistic", "p_value"]
    assert ours.index.tolist() == [*r["rows"], "Total"]
    assert_close(ours.iloc[:-1], r["table"])
    df, sst = np.array(r["table"], dtype=float)[:, :2].sum(axis=0)
    assert_close(ours.loc["Total"], [df, sst, sst / df, np.nan, np.nan])


@pytest.mark.parametrize("r", R["nested"], ids=lambda r: " | ".join(r["formulas"]))
def test_the_nested_table_is_rs_in_either_order(r):
    fits = [fit_of(formula, r.get("weights")) for formula in r["formulas"]]
    assert_close(rk.anova(*fits), r["table"])
    assert rk.anova(*fits[::-1]).index.tolist() == r["formulas"]


def test_the_plain_comparison_is_rs():
    ours = rk.compare({formula: fit_of(formula) for formula in R["compared"]})
    for formula, expected in R["compared"].items():
        assert_close(ours.loc[formula, list(expected)], list(expected.values()))


def test_the_horses_published_sums_of_squares():
    fit = rk.lm("WEIGHT ~ EXTDIA", pd.read_csv(outside_data("courses/horsehearts.csv")))
    assert rk.anova(fit)["sum_sq"].round(3).tolist() == [32.731, 24.115, 56.845]


@pytest.mark.parametrize(
    ("kind", "message"),
    [("two rows", "no residual degrees"), ("exact", "exact"), ("constant", "never varies")],
)
def test_a_degenerate_fit_has_sums_but_no_test(kind, message):
    fit = awkward_fits()[kind]
    with pytest.warns(rk.RegkitWarning, match=message):
        ours = rk.anova(fit)
    assert ours[["statistic", "p_value"]].isna().all(axis=None)
    sst = fit.n * fit.sample.y.var()
    assert_close(ours["sum_sq"], [sst, 0, sst])
    with pytest.warns(rk.RegkitWarning, match=message):
        assert rk.anova(rk.lm("y ~ 1", fit.sample.table), fit)["p_value"].isna().all()


def test_an_offset_in_x_changes_nothing():
    shifted = table().assign(x=lambda t: t["x"].round() + 1.7e9)
    ours = rk.anova(rk.lm("y ~ x", shifted), rk.lm("y ~ z + x", shifted))
    plain = table().assign(x=lambda t: t["x"].round())
    assert_close(ours, rk.anova(rk.lm("y ~ x", plain), rk.lm("y ~ z + x", plain)), 1e-6)


def test_a_column_named_total_keeps_its_own_row():
    ours = rk.anova(rk.lm("y ~ Total", table().rename(columns={"x": "Total"})))
    assert ours.index.tolist() == ["`Total`", "Residuals", "Total"]


@pytest.mark.parametrize(
    ("formula", "rows", "weights", "message"),
    [
        ("y ~ x + z", table().assign(z=[None, *range(39)]), None, r"40 rows.* 39.*dropna.*'z'"),
        ("y ~ x + z", table().iloc[::-1], None, "same order"),
        ("log(y) ~ x + z", table(), None, "same response"),
        ("y ~ x + z", table(), "w", "same weights"),
        ("y ~ z + g", table(), None, "not a special case"),
        ("y ~ log(x)", table(), None, "not a special case"),
        ("y ~ I(2*x)", table(), None, "same model"),
    ],
)
def test_fits_that_cannot_be_tested_are_refused(formula, rows, weights, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.anova(rk.lm("y ~ x", table()), rk.lm(formula, rows, weights=weights))


def test_a_robust_fit_has_no_sums_of_squares():
    with pytest.raises(rk.RegkitError, match="least-squares fit"):
        rk.anova(rk.robust("y ~ x", table(), method="huber"))


def test_a_table_is_not_a_fit():
    with pytest.raises(rk.RegkitError, match=r"rk\.lm"):
        rk.anova(rk.lm("y ~ x", table()), table())
