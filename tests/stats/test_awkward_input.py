"""Awkward input to a least-squares fit gets the right answer, or a message that names the cause."""

import numpy as np
import pandas as pd
import pytest

import regkit as rk
from tests.support import assert_close

X = np.arange(1.0, 11)
Y = np.array([3.1, 4.8, 7.4, 8.7, 11.3, 12.6, 15.2, 17.4, 18.7, 21.2])
LINE = np.polyfit(X, Y, 1)[::-1]


def table(**columns):
    return pd.DataFrame({"x": X, "y": Y} | columns, index=list("abcdefghij"))


def spoiled(values, value):
    """The values, with row 'c' replaced."""
    return [*values[:2], value, *values[3:]]


GROUPS = list("uuuvvvwwww")
REFUSED = {
    "too few rows": ("y ~ x + I(x^2)", table().head(2), "3 coefficients but only 2 usable rows"),
    "an empty cell": ("y ~ g * h", table(g=GROUPS, h=list("ppqpqqpppp")), "gw:hq.*combination"),
    "no rows": ("y ~ x", table().head(0), "no rows"),
    "an id as predictor": ("y ~ x + id", table(id=list("klmnopqrst")), "'id' alone has 10 levels"),
    "constant x": ("y ~ x", table(x=0.1), "x never varies"),
    "x constant but for rounding": ("y ~ x", table(x=[0.3, 0.1 + 0.2] * 5), "x never varies"),
    "x all zero": ("y ~ 0 + x", table(x=0), "x never varies"),
    "constant scaled x": ("y ~ scale(x)", table(x=2), "never varies"),
    "one level": ("y ~ g", table(g="u"), "'g' never varies"),
    "duplicate": ("y ~ x + z", table(z=X), "z can be computed from x"),
    "other units": ("y ~ x + z", table(z=1.8 * X + 32), "z can be computed from x"),
    "rounded copy": ("y ~ t + x", table(t=(1.7e9 + X) / 3600), "x can be computed from t"),
    "sum": ("y ~ x + z + v", table(z=X**2, v=X + X**2), "v can be computed from x and z"),
    "dummy trap": ("y ~ x + m + f", table(m=X % 2, f=1 - X % 2), "m and f add up.*categorical"),
    "powers of timestamps": ("y ~ x + I(x^2)", table(x=1.7e9 + X), r"center\(x\)"),
    "infinite x": ("y ~ x", table(x=spoiled(X, np.inf)), "x is inf in row 'c'"),
    "infinite y": ("y ~ x", table(y=spoiled(Y, -np.inf)), "y is -inf in row 'c'"),
    "hidden infinity": ("y ~ I(1/x)", table(x=spoiled(X, np.inf)), "x is inf in row 'c'"),
    "log of zero": ("y ~ log(x)", table(x=spoiled(X, 0)), r"log\(x\) needs.*x is 0 in row 'c'"),
    "log of negative": ("log(y) ~ x", table(y=spoiled(Y, -2)), "y is -2 in row 'c'"),
    "root of negative": ("y^(1/3) ~ x", table(y=spoiled(Y, -2)), "y is -2 in row 'c'"),
    "one over zero": ("y ~ I(1/(x - 3))", table(), "divide by zero.*row 'c'"),
    "overflow": ("y ~ exp(x)", table(x=100 * X), r"exp\(x\) must not overflow.*row 'h'"),
    "too large to square": ("y ~ x", table(x=1e200 * X), "Change its units"),
    "separators": ("y ~ x", table(x=[f"{k},234" for k in range(10)]), r"text.*'0,234'.*C\(x\)"),
    "n/a in x": ("y ~ x", table(x=spoiled(X, "n/a")), "'n/a' in row 'c'"),
    "n/a in y": ("y ~ x", table(y=spoiled(Y.astype(str), "n/a")), "'n/a' in row 'c'"),
    "dates as text": ("y ~ x", table(x=["2020-01-05", "2020-02-05"] * 5), "to_datetime"),
    "text response": ("g ~ x", table(g=GROUPS), "'g' holds text"),
    "log of text": ("y ~ log(g)", table(g=GROUPS), "'g' holds text"),
    "degree too high": ("y ~ poly(x, 3)", table(x=X % 3), "at least 4 different values"),
    "all missing": ("y ~ x + z", table(z=np.nan), "'z' is missing in 10 of 10"),
    "all None": ("y ~ x + z", table(z=None), "'z' is missing in 10 of 10"),
    "two columns of a name": ("y ~ x", table()[["y", "x", "x"]], "more than one column named 'x'"),
    "not a table": ("y ~ x", [1, 2], "DataFrame"),
    "arguments swapped": (table(), "y ~ x", "formula comes first"),
}


@pytest.mark.parametrize(("formula", "data", "message"), REFUSED.values(), ids=REFUSED)
def test_refused(formula, data, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.lm(formula, data)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (spoiled(X, np.inf), "infinite in row 'c'.*1/0"),
        (spoiled(X, -1), "negative, -1, in row 'c'"),
        (spoiled(X, 1e30), "row 'c' is over.*all but zero"),
        (X[:9], "9 weights for 10 rows"),
        (pd.Series(X), "labels differ"),
        ("wieght", "Did you mean 'weight'"),
        (list("abcdefghij"), "must be numbers"),
        (0 * X, "Every complete row has a weight of zero"),
    ],
)
def test_refused_weights(weights, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.lm("y ~ x", table(weight=1), weights=weights)


@pytest.mark.parametrize(("formula", "n"), [("y ~ x", 2), ("y ~ x + I(x^2)", 3)])
def test_no_degrees_of_freedom(formula, n):
    fit = rk.lm(formula, table().head(n))
    assert_close(fit.coef, np.polyfit(X[:n], Y[:n], n - 1)[::-1])
    said = f"{n} rows and {n} coefficients no residual degrees of freedom"
    assert said in repr(fit)
    with pytest.warns(rk.RegkitWarning, match=said):
        assert fit.tidy().iloc[:, 1:].isna().all(axis=None)
        assert fit.predict(interval="prediction")["lower"].isna().all()
        assert fit.augment()["cooks_d"].isna().all()
        assert np.isnan(fit.glance()["sigma"])


def test_constant_response():
    fit = rk.lm("y ~ x", table(y=0.1))
    np.testing.assert_allclose(fit.coef, [0.1, 0], atol=1e-16)
    with pytest.warns(rk.RegkitWarning, match="y never varies"):
        assert fit.glance()[["r_squared", "statistic", "p_value"]].isna().all()
        assert fit.tidy()["p_value"].isna().all()


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_exact_fit(scale):
    fit = rk.lm("y ~ x", table(x=X / 7, y=scale * (0.1 + 0.3 * X / 7)))
    assert_close(fit.coef, [0.1 * scale, 0.3 * scale])
    with pytest.warns(rk.RegkitWarning, match="exact"):
        assert (
            fit.augment()[["studentized", "studentized_external", "cooks_d"]].isna().all(axis=None)
        )
        assert rk.dfbetas(fit).isna().all(axis=None)
    with pytest.raises(rk.RegkitError, match="exact"):
        rk.outlier_test(fit)


def test_one_row_off_an_exact_line_is_infinitely_far_out():
    test = rk.outlier_test(rk.lm("y ~ x", table(y=spoiled(X / 3, 7))))
    assert (test.row, test.statistic, test.p_value) == ("c", np.inf, 0)


def test_one_degree_of_freedom_has_no_external_residuals():
    with pytest.warns(rk.RegkitWarning, match="one residual degree"):
        assert rk.lm("y ~ x", table().head(3)).augment()["studentized_external"].isna().all()


@pytest.mark.parametrize(
    "change",
    [
        {"x": spoiled(X, np.nan)},
        {"y": spoiled(Y, None)},
        {"w": spoiled([1] * 10, np.nan)},
        {"w": pd.array(spoiled([1] * 10, None), dtype="Int64")},
        {"x": pd.array(spoiled(X, None), dtype="Int64")},
        {"x": np.array(spoiled(X, pd.NA), dtype=object)},
    ],
)
def test_incomplete_rows_are_dropped_and_reported(change):
    fit = rk.lm("y ~ x", table(**{"w": 1} | change), weights="w")
    assert_close(fit.coef, np.polyfit(np.delete(X, 2), np.delete(Y, 2), 1)[::-1])
    assert fit.dropped.tolist() == ["c"]
    assert "Dropped 1 row for missing values" in repr(fit)
    for result in (fit.fitted, fit.residuals, fit.augment(), fit.predict(), rk.dfbetas(fit)):
        assert "".join(result.index) == "abdefghij"


def test_a_bad_value_in_a_dropped_row_is_no_obstacle():
    assert rk.lm("y ~ log(x)", table(x=spoiled(X, 0), y=spoiled(Y, np.nan))).n == 9


def test_weights_follow_their_labels():
    data = table(w=X)
    fit = rk.lm("y ~ x", data.iloc[::-1], weights=data["w"])
    assert_close(fit.coef, np.polyfit(X, Y, 1, w=np.sqrt(X))[::-1])


def test_booleans_are_zero_and_one():
    high = X > 5
    assert_close(rk.lm("y ~ x", table(x=high)).coef, np.polyfit(high, Y, 1)[::-1])
    assert "linear probability model" in repr(rk.lm("y ~ x", table(y=high)))


def test_levels():
    unused = pd.Categorical(GROUPS, ["none", "w", "u", "v"])
    assert rk.lm("y ~ g", table(g=unused)).coef.index[1:].tolist() == ["gu", "gv"]
    mixed_case = ["Zoo", "ant", "Éte"] * 3 + ["ant"]
    assert rk.lm("y ~ g", table(g=mixed_case)).coef.index[1:].tolist() == ["gÉte", "gZoo"]
    assert rk.lm("y ~ C(x)", table(x=["1,0", "2,0"] * 5)).coef.index[1] == "C(x)2,0"


@pytest.mark.parametrize("levels", [["1 kg", "2 kg"] * 5, pd.Categorical(["1.5", "2.5"] * 5)])
def test_groups_that_look_like_numbers_are_pointed_out(levels):
    assert "x is fitted as 2 groups" in repr(rk.lm("y ~ x", table(x=levels)))
    assert "look like numbers" not in repr(rk.lm("y ~ C(x)", table(x=levels)))


def test_zero_weights_are_named_as_the_cause():
    with pytest.raises(rk.RegkitError, match="g is 'u' has a weight of zero"):
        rk.lm("y ~ x + g", table(g=GROUPS), weights=X > 3)
    with pytest.warns(rk.RegkitWarning, match="weight of zero"):
        rk.lm("y ~ x", table(), weights=X).predict({"x": 2}, interval="prediction", weights=0)


def test_the_same_rows_in_another_order_are_named_as_such():
    fits = {"a": rk.lm("y ~ 1", table()), "b": rk.lm("y ~ x", table().iloc[::-1])}
    for call in (lambda: rk.anova(*fits.values()), lambda: rk.cross_validate(fits)):
        with pytest.raises(rk.RegkitError, match="different orders"):
            call()


def test_dates_are_days():
    days = pd.Timestamp("1970-01-01") + pd.to_timedelta(X, "D")
    for dates in (days, days.date, days.tz_localize("UTC"), days.to_period("D")):
        fit = rk.lm("y ~ x", table(x=dates))
        assert_close(fit.coef, LINE)
        assert "days since 1970-01-01" in repr(fit)
    assert_close(fit.predict({"x": pd.Timestamp("1970-01-03")})["fit"], [LINE @ [1, 2]])


def test_repeated_labels_work_by_position():
    data = table(x=spoiled(X, np.nan)).set_axis(list("aabbccddee"))
    fit = rk.lm("y ~ x", data)
    assert "".join(fit.augment().index) == "aabccddee"
    predicted = fit.predict(data, interval="confidence")
    assert predicted.index.equals(data.index)
    assert predicted.isna().all(axis=1).tolist() == [k == 2 for k in range(10)]
    assert_close(predicted["fit"].dropna(), fit.fitted)


def test_a_row_alone_in_its_group():
    fit = rk.lm("y ~ x + g", table(g=spoiled(["u"] * 10, "v")))
    with pytest.warns(rk.RegkitWarning, match="leverage is 1 in row 'c'"):
        rows = fit.augment()
    assert rows["cooks_d"].isna().tolist() == [k == 2 for k in range(10)]
    assert rk.outlier_test(fit).row != "c"


@pytest.mark.parametrize(
    ("new", "options", "message"),
    [
        ({"x": 2, "g": "t"}, {}, "level 't' of 'g'.*'u', 'v' and 'w'"),
        ({"X": 2, "g": "u"}, {}, "need a column 'x'.*'X'"),
        ({"x": "two", "g": "u"}, {}, "fitted as a number.*'two'"),
        ({"x": 0, "g": "u"}, {}, "x is 0 in row 0"),
        ({"x": [1, 2], "g": ["u"]}, {}, "one length"),
        ({"x": 2, "g": "u"}, {"interval": "prediction"}, "needs its weight"),
        (None, {"interval": "conf"}, "'confidence'"),
        (None, {"level": 95}, "level=0.95"),
        (None, {"level": 0.05}, "not alpha.*level=0.95"),
    ],
)
def test_refused_predictions(new, options, message):
    fit = rk.lm("y ~ log(x) + g", table(g=GROUPS), weights=X)
    with pytest.raises(rk.RegkitError, match=message):
        fit.predict(new, **options)


def test_a_missing_group_predicts_nothing():
    fit = rk.lm("y ~ g", table(g=GROUPS))
    assert_close(fit.predict({"g": ["v", None]})["fit"], [Y[3:6].mean(), np.nan])


def test_extrapolation_is_announced():
    with pytest.warns(rk.RegkitWarning, match="x is 12 in row 1.*from 1 to 10"):
        rk.lm("y ~ x", table()).predict({"x": [5, 12]})


def test_predictions_name_a_transformed_scale():
    assert "(y - 10)^2" in repr(rk.lm("(y-10)**2 ~ x", table()).predict({"x": 2}))


@pytest.mark.parametrize(("labels", "message"), [("cc", "Did you mean 'c'"), (X > 5, "mask")])
def test_without_needs_labels(labels, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.lm("y ~ x", table()).without(labels)


def test_no_later_edit_changes_a_fit():
    data, weights = table(), np.ones(10)
    fit = rk.lm("y ~ x", data, weights=weights)
    before = fit.augment()
    data.loc["a", ["x", "y"]] = weights[0] = 99
    for result in (fit.coef, fit.residuals, fit.tidy(), fit.augment()):
        result.iloc[0] = 0
        result.index.name = "edited"
    pd.testing.assert_frame_equal(fit.augment(), before)
    assert_close(fit.coef, LINE)
    assert_close(fit.without([]).coef, LINE)
    with pytest.raises(AttributeError):
        fit.sigma = 1


def test_a_column_named_like_a_measure_is_kept_apart():
    rows = rk.lm("y ~ leverage", table(leverage=X)).augment()
    assert_close([rows["leverage_data"].sum(), rows["leverage"].sum()], [55, 2])


def test_names_stay_text_on_the_page():
    html = rk.lm("y ~ `<b>$x$`", table(**{"<b>$x$": X}))._repr_html_()
    assert "<b>" not in html
    assert "&lt;b&gt;$x$" in html
