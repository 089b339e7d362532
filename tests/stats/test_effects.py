"""Slopes and contrasts: against R, against finite differences, and on awkward input."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import regkit as rk
from regkit.formula.expressions import derivative, evaluate
from regkit.formula.parser import parse
from tests.fits import awkward_fits, table
from tests.support import assert_close, from_r, mixed_table

TABLE = table()


@pytest.mark.parametrize("scale", ["model", "original"])
@pytest.mark.parametrize("case", from_r("transformations")["effects"], ids=lambda c: c["formula"])
def test_estimates_and_standard_errors_are_rs(case, scale):
    fit = rk.lm(case["formula"], mixed_table(), weights=case["weights"])
    places = {"average": None, "mean": "mean", "at_4": 4}
    steps = {"forward": 0.5, "sd": "sd", "2sd": "2sd", "iqr": "iqr", "pair": (5, 3)}
    found = {name: rk.slopes(fit, "x", at=at, scale=scale) for name, at in places.items()}
    found |= {name: rk.contrast(fit, "x", step=step, scale=scale) for name, step in steps.items()}
    for name, expected in case[scale].items():
        assert_close(found[name].iloc[0, :2], expected, 1e-6)


# Each form takes positive values to positive values, so any nesting of them is defined.
FORMS = ["log(1 + {})", "log2(1 + {})", "log10(1 + {})", "sqrt({})", "exp(-{}/9)", "abs(-{})"]
FORMS += ["I({}^1.5)", "(1/{})", "({} + {})", "({}*{})", "({}/{})", "(1 + ({} - {})^2)"]
FORMS += ["({}^(1/(1 + {})))"]
expressions = st.recursive(
    st.sampled_from(["x", "x", "w", "2"]),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=6,
)


@given(expressions, st.floats(0.5, 3))
def test_any_expressions_derivatives_match_finite_differences(text, x):
    node = parse(f"{text} ~ 1")[0]
    for _ in range(2):
        around = {"x": np.array([x - 1e-6, x, x + 1e-6]), "w": np.full(3, 1.3)}
        low, middle, high = np.broadcast_to(evaluate(node, around), 3)
        node = derivative(node, "x")
        exact = np.broadcast_to(evaluate(node, around), 3)[1]
        assert exact == pytest.approx((high - low) / 2e-6, rel=1e-5, abs=1e-7 * (1 + abs(middle)))


@given(
    st.sampled_from(["y", "log(y)", "sqrt(y)", "1/y", "y^2", "scale(y)", "log(y/(40 - y))"]),
    st.sampled_from(["x", "I(1/x)", "poly(x, 3)", "poly(log(x), 2)", "x + sqrt(x)", "I(x*w)"]),
    st.sampled_from(["{}", "({}) * g", "({}) * z", "{} + x:exp(x/9):z", "g + g:({})"]),
    st.sampled_from(["model", "original"]),
    st.floats(3, 7),
)
def test_a_slope_is_the_limit_of_steps_in_the_predictions(left, term, right, scale, x):
    fit = rk.lm(f"{left} ~ {right.format(term)}", TABLE)
    ends = x - 1e-5, x + 1e-5
    low, high = (fit.predict(TABLE.assign(x=end), scale=scale)["fit"].mean() for end in ends)
    slope = rk.slopes(fit, "x", at=x, scale=scale).iloc[0]
    step = rk.contrast(fit, "x", step=ends, scale=scale).iloc[0]
    assert slope["estimate"] == pytest.approx((high - low) / 2e-5, rel=1e-5, abs=1e-8)
    assert slope["std_error"] == pytest.approx(step["std_error"] / 2e-5, rel=1e-5)


@pytest.mark.parametrize("kind", ["timestamps", "tiny and huge", "dates", "weighted, some zero"])
def test_a_lines_slope_is_its_coefficient(kind):
    fit = awkward_fits()[kind]
    assert_close(rk.slopes(fit, "x", level=0.9), fit.tidy(level=0.9).loc[["x"]])


def test_two_levels_of_a_factor_differ_by_its_coefficient():
    fit = awkward_fits()["several predictors"]
    assert_close(rk.contrast(fit, "g", step=("u", "v")), fit.tidy().loc[["gv"]])


def test_tables_say_where_and_on_what_scale():
    fit = awkward_fits()["transformed"]
    assert rk.slopes(fit, "x", at=[2, 3]).index.tolist() == [2, 3]
    assert rk.slopes(fit, "x").columns.name == "log(y)"
    assert rk.contrast(fit, "x", scale="original").columns.name == "median y"


@pytest.mark.parametrize(
    ("call", "options"),
    [(rk.slopes, {"at": 50}), (rk.contrast, {"step": 50}), (rk.contrast, {"step": (2, 50)})],
)
def test_going_beyond_the_data_is_flagged(call, options):
    with pytest.warns(rk.RegkitWarning, match="Extrapolating"):
        call(awkward_fits()["transformed"], "x", **options)


def test_a_fit_without_standard_errors_says_so():
    with pytest.warns(rk.RegkitWarning, match="no residual degrees of freedom"):
        assert rk.slopes(awkward_fits()["two rows"], "x")["std_error"].isna().all()


@pytest.mark.parametrize(
    ("formula", "call", "variable", "options", "message"),
    [
        ("y ~ log(x)", rk.slopes, "log(x)", {}, "name of a predictor's column"),
        ("y ~ 1", rk.slopes, "x", {}, "has none"),
        ("y ~ x + g", rk.slopes, "g", {}, r"step=\('u', 'v'\)"),
        ("y ~ x + g", rk.contrast, "g", {"step": ("u", "t")}, "has not seen the level 't'"),
        ("y ~ x", rk.slopes, "x", {"at": "median"}, "at takes"),
        ("y ~ x", rk.slopes, "x", {"at": [1, np.nan]}, "at takes"),
        ("y ~ x", rk.slopes, "x", {"scale": "orignal"}, "Did you mean 'original'"),
        ("y ~ x", rk.slopes, "x", {"level": 95}, "level=0.95"),
        ("y ~ x", rk.contrast, "x", {"step": 0}, "step takes"),
        ("y ~ x", rk.contrast, "x", {"step": "3sd"}, "step takes"),
        ("y ~ x", rk.contrast, "x", {"step": (2, 2)}, "two different values"),
        ("y ~ log(x)", rk.slopes, "x", {"at": 0}, "gives none where x is 0"),
        ("sqrt(y) ~ x", rk.slopes, "x", {"at": -99, "scale": "original"}, "gives none"),
        ("y ~ abs(x - 4)", rk.slopes, "x", {"at": 4}, "corner"),
        ("(y - 10)^2 ~ x", rk.contrast, "x", {"scale": "original"}, "cannot be undone"),
    ],
)
def test_bad_input_is_named(formula, call, variable, options, message):
    with pytest.raises(rk.RegkitError, match=message):
        call(rk.lm(formula, TABLE), variable, **options)


def test_a_robust_fit_has_slopes_and_standard_errors_if_its_method_has():
    fit = rk.robust("log(y) ~ log(x)", TABLE, method="huber")
    assert_close(rk.slopes(fit, "x", at=2).iloc[0, :2], fit.tidy().iloc[1, :2] / 2)
    fit = rk.robust("y ~ x", TABLE, method="lad")
    with pytest.warns(rk.RegkitWarning):
        assert_close(rk.contrast(fit, "x", step=2).iloc[0, :2], [2 * fit.coef["x"], np.nan])
