"""The explorers of weights and robust lines, against independent computations."""

import numpy as np
import pytest
import statsmodels.api as sm

import regkit as rk
from tests.support import assert_close


@pytest.mark.parametrize("power", [0, 2.3])
def test_weight_power_agrees_with_statsmodels(power):
    engel = rk.load("engel").sort_values("income")
    weights = engel["income"] ** -float(power)
    fit = sm.WLS(engel["food"], sm.add_constant(engel["income"]), weights).fit()
    inside = engel["food"].between(*fit.get_prediction().conf_int(obs=True).T)
    squares = fit.wresid.to_numpy() ** 2
    expected = {
        "slope": fit.params["income"],
        "std_error": fit.bse["income"],
        "spread_ratio": np.sqrt(squares[-78:].mean() / squares[:78].mean()),
        "inside_bottom": inside.iloc[:78].mean(),
        "inside_top": inside.iloc[-78:].mean(),
    }
    assert rk.explore.weight_power().set(power=power).numbers == pytest.approx(expected)


def test_weight_power_needs_a_positive_predictor():
    with pytest.raises(rk.RegkitError, match="clear of zero"):
        rk.explore.weight_power(rk.lm("y ~ x", {"x": range(9), "y": np.arange(9) % 4}))


def test_each_pass_of_reweighting_is_a_weighted_fit():
    x, y = rk.load("phones").to_numpy().T
    explorer, line = rk.explore.reweighting().set(tuning=1), np.polyfit(x, y, 1)
    assert_close(explorer.set(passes=0).numbers["slope"], line[0])
    for number in (1, 2, 3):
        sizes = np.abs(y - np.polyval(line, x))
        scale = np.median(sizes) / 0.6745
        line = np.polyfit(x, y, 1, w=np.minimum(1, scale / sizes) ** 0.5)
        shown = explorer.set(passes=number).numbers
        assert_close([shown["slope"], shown["scale"]], [line[0], scale])
        assert shown["slighted"] == (sizes > 2 * scale).sum()
        assert not shown["settled"]


def test_a_new_loss_brings_its_usual_constant():
    explorer = rk.explore.reweighting().set(method="bisquare", passes=60)
    assert explorer["tuning"] == 4.685
    assert explorer.numbers["settled"]
    assert round(explorer.numbers["slope"], 3) == 1.098  # MASS::rlm(psi = psi.bisquare)


def test_the_clusters_lines_are_those_of_the_points_drawn():
    explorer = rk.explore.cluster_drag()
    explorer.set(**explorer.dragged(0, 5.1, 3), size=7)
    home, cluster = (line.get_xydata() for line in explorer.figure().axes[0].lines[:2])
    assert (len(home), len(cluster)) == (43, 7)
    assert_close(cluster.mean(axis=0), [5.1, 3], 0.02)
    table = dict(zip("xy", np.vstack([home, cluster]).T, strict=True))
    expected = {
        m: rk.robust("y ~ x", table, method=m).coef["x"] for m in ["huber", "lad", "tukey", "mm"]
    }
    expected["least_squares"] = np.polyfit(table["x"], table["y"], 1)[0]
    expected |= {"share": 7 / 50, "clean": np.polyfit(*home.T, 1)[0]}
    assert explorer.numbers == pytest.approx(expected)


@pytest.mark.parametrize(
    ("method", "passes"),
    [("tukey", 1), ("tukey", 3), ("median-median", None), ("three-means", None)],
)
def test_three_groups_fits_the_points_drawn(method, passes):
    explorer = rk.explore.three_groups().set(method=method, passes=passes or 1, spoiled=4)
    good, spoiled = (line.get_xydata() for line in explorer.figure().axes[0].lines[1:3])
    assert len(spoiled) == 4
    assert spoiled[:, 0].min() >= good[:, 0].max()
    table = dict(zip("xy", np.vstack([good, spoiled]).T, strict=True))
    expected = rk.robust("y ~ x", table, method=method, passes=passes).coef["x"]
    assert_close(explorer.numbers["slope"], expected)
