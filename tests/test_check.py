"""rk.check speaks up when it should, keeps quiet when it should, and says true things."""

import re

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from scipy import stats

import regkit as rk
from regkit.stats import departures
from scripts.check_rates import HARMLESS, SOUND, STRONG, rates
from tests.fits import awkward_fits, table
from tests.support import assert_close

NAMES = [
    "linearity",
    "spread",
    "normality",
    "independence",
    "outliers",
    "influence",
    "collinearity",
]


def check(formula, data, **options):
    return rk.check(rk.lm(formula, rk.load(data) if isinstance(data, str) else data, **options))


def message(result, name):
    return result.findings.loc[name, "message"]


@pytest.mark.parametrize("name", SOUND)
def test_sound_samples_seldom_alarm(name):
    assert rates(SOUND[name], 100, 60)["any"] <= 0.2


@pytest.mark.parametrize("name", STRONG)
def test_a_strong_departure_is_found(name):
    concern, recipe = STRONG[name]
    assert rates(recipe, 100, 30)[concern] >= 0.9


@pytest.mark.parametrize("name", HARMLESS)
def test_a_harmless_departure_in_many_rows_is_no_concern(name):
    assert rates(HARMLESS[name], 50_000, 2)["any"] == 0


@pytest.mark.parametrize("kind", awkward_fits())
def test_any_fit_gets_every_finding_or_a_reason(kind):
    if kind in ("two rows", "exact", "constant"):
        with pytest.raises(rk.RegkitError, match="needs residuals"):
            rk.check(awkward_fits()[kind])
        return
    result = rk.check(awkward_fits()[kind])
    assert result.findings.index.tolist() == NAMES
    assert result.findings["concern"].dtype == bool
    assert "design" in message(result, "independence")
    assert not re.search(r"\b(nan|inf|None|undefined|0\.000)\b|np\.|confirm", repr(result))
    assert "<b>" not in result._repr_html_()
    if kind in ("three rows", "leverage 1", "mean only", "odd names"):
        assert all(ax.get_title("left") for ax in result.figure().axes)


def test_a_table_is_not_a_fit():
    with pytest.raises(rk.RegkitError, match=r"rk\.lm"):
        rk.check(table())


def test_an_influential_row_is_named_with_its_effect_and_not_taken_for_a_curve():
    result = check("murder ~ single_parent", "statecrime")
    without = result.fit.without("District of Columbia").coef["single_parent"]
    assert result.concerns == ["influence"]
    assert "'District of Columbia'" in message(result, "influence")
    assert f"from 0.668 to {without:.3f}" in message(result, "influence")
    assert "not clearly without row 'District" in message(result, "linearity")


def test_anscombes_four():
    results = [check(f"y{k} ~ x{k}", "anscombe") for k in "1234"]
    assert results[0].concerns == []
    assert "linearity" in results[1].concerns
    assert "row 2," in message(results[2], "outliers")
    assert "comes from row 2" in message(results[2], "normality")
    assert "leverage is 1 in row 7" in message(results[3], "influence")


def test_one_row_off_an_exact_line():
    x = np.arange(12.0)
    assert "outliers" in check("y ~ x", {"x": x, "y": np.where(x == 5, 40, 2 * x)}).concerns


def test_a_wild_row_among_very_many():
    t = table(50_000)
    t.loc[7, "y"] += 20
    assert "outliers" in check("y ~ x", t).concerns


def test_the_right_weights_remove_the_concern_over_spread():
    t = table(200).assign(y=lambda t: 50 + 2 * t["x"] + t["x"] * t["z"])
    assert "square root or log of y" in message(check("y ~ x", t), "spread")
    assert "square of y" in message(check("y ~ x", t.assign(y=200 - t["y"])), "spread")
    assert "log" not in message(check("y ~ x", t.assign(y=t["y"] - 60)), "spread")
    assert check("y ~ x", t, weights=t["x"] ** -2).concerns == []


def test_a_departure_along_one_predictor_is_named_and_plotted():
    t = table(200)
    bent = check("y ~ x + z", t.assign(y=t["y"] + t["z"] ** 2))
    assert "bend along z" in message(bent, "linearity")
    assert bent.figure().axes[0].get_xlabel() == "z"
    uneven = check("y ~ x + g", t.assign(y=t["y"] + 3 * t["z"] * (t["g"] == "v")))
    assert "as wide where g is v as where g is u" in message(uneven, "spread")


def test_spread_is_brown_and_forsythes_test_and_shape_is_the_usual_moments():
    fit = rk.lm("y ~ x", t := table(60))
    thirds = fit.influence.studentized[t["x"].argsort()].reshape(3, -1)
    assert_close(departures.worst_spread(fit).p_value, stats.levene(*thirds).pvalue)
    assert_close(
        [rk.core.skewness(w := t["w"].to_numpy()), rk.core.excess_kurtosis(w)],
        [stats.skew(t["w"]), stats.kurtosis(t["w"])],
    )


def test_powers_and_interactions_are_not_collinearity():
    t = table().assign(x=lambda t: t["x"] + 100)
    for formula in ("y ~ x + I(x^2) + z", "y ~ x * g"):
        assert rk.vif(rk.lm(formula, t)).max() > 100
        assert "collinearity" not in check(formula, t).concerns
    assert "1,789, for gnp" in message(check("employed ~ .", "longley"), "collinearity")


def test_a_notebook_shows_the_words_and_then_one_picture():
    InteractiveShell.instance()
    try:
        with capture_output() as captured:
            display(check("y1 ~ x1", "anscombe"))
    finally:
        InteractiveShell.clear_instance()
    shown = [list(output.data) for output in captured.outputs]
    assert shown == [["text/plain", "text/html"], ["image/png"]]
