"""The plots of residuals put the right values in the right places."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

import regkit as rk
from regkit.plot.point_labels import _RowNames
from tests.fits import awkward_fits, table
from tests.support import assert_close

CRIME = rk.lm("murder ~ single_parent", rk.load("statecrime"))


def points(ax):
    return next(line for line in ax.lines if line.get_marker() == "o").get_xydata().T


def named(ax):
    (names,) = (artist for artist in ax.artists if isinstance(artist, _RowNames))
    return dict(zip((text.get_text() for text in names.texts), names.places, strict=True))


def test_the_four_panels_of_a_weighted_fit_are_those_of_the_scaled_model():
    t = table()
    root = t["w"] ** 0.5
    scaled = sm.OLS(root * t["y"], sm.add_constant(t["x"]).mul(root, axis=0)).fit()
    fitted, influence = scaled.fittedvalues / root, scaled.get_influence()
    r = influence.resid_studentized_internal
    first, qq, spread, leverage = rk.plot.diagnostics(rk.lm("y ~ x", t, weights="w")).axes
    assert_close(points(first), [fitted, scaled.resid])
    assert_close(points(qq), [stats.norm.ppf((np.arange(40) + 0.5) / 40), np.sort(r)])
    assert_close(points(spread), [fitted, np.abs(r) ** 0.5])
    assert_close(points(leverage), [influence.hat_matrix_diag, r])
    smooth = sm.nonparametric.lowess(scaled.resid, fitted, it=0, delta=0.01 * np.ptp(fitted))
    along, curve = first.lines[1].get_xydata().T
    assert_close(curve, np.interp(along, *smooth.T), 1e-3)


def test_the_smoother_follows_the_mean_of_skewed_errors():
    t = table(4000).assign(y=lambda t: t["x"] + np.random.default_rng(1).exponential(size=4000))
    curve = rk.plot.residual_fitted(rk.lm("y ~ x", t)).lines[1].get_ydata()
    assert abs(curve.mean()) < 0.03  # their median is -0.31


def test_the_smoother_stops_where_the_rows_thin_out():
    fit = rk.lm("food ~ income", rk.load("engel"))
    along = rk.plot.residual_fitted(fit).lines[1].get_xdata()
    assert_close(along[[0, -1]], np.sort(fit.fitted)[[5, -6]])


def band_of(fit, **options):
    ax = rk.plot.residual_fitted(fit, band=True, **options)
    edge = pd.DataFrame(ax.collections[0].get_paths()[0].vertices).groupby(0)[1]
    return *ax.lines[1].get_xydata().T, edge.min().to_numpy(), edge.max().to_numpy()


@pytest.mark.parametrize("studentized", [False, True])
@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("x", [np.linspace(1, 3, 40) ** 2, np.resize([1.0, 2, 2, 4, 7], 40)])
def test_the_band_is_t_standard_errors_of_a_linear_smoother(x, weights, studentized):
    t = table().assign(x=x)
    fit = rk.lm("y ~ x", t, weights=weights)
    along, curve, lower, upper = band_of(fit, studentized=studentized)
    smoother = np.transpose(
        [np.interp(along, *rk.lowess(fit.fitted, unit, passes=0)) for unit in np.eye(40)]
    )
    design = np.column_stack([np.ones(40), x]) * (t[["w"]].to_numpy() ** 0.5 if weights else 1)
    covariance = np.eye(40) - design @ np.linalg.pinv(design)
    sd = np.diag(covariance) ** 0.5
    covariance = covariance / np.outer(sd, sd) if studentized else covariance * fit.sigma**2
    half = stats.t.ppf(0.975, 38) * np.diag(smoother @ covariance @ smoother.T) ** 0.5
    assert np.array([lower, upper]) == pytest.approx(
        np.array([curve - half, curve + half]), abs=1e-5
    )


def test_the_band_of_a_true_model_covers_zero_at_95_percent_of_places():
    truth, x = rk.TrueLine(0, 5, 1), np.linspace(0, 10, 40)
    bands = [band_of(rk.lm("y ~ x", truth.sample(x, seed=seed)))[2:] for seed in range(100)]
    assert 0.92 < np.mean([(lower < 0) & (upper > 0) for lower, upper in bands]) < 0.98


def test_the_band_says_what_it_assumes():
    with pytest.raises(rk.RegkitError, match="needs a least-squares fit"):
        band_of(rk.robust("y ~ x", table()))
    with pytest.warns(rk.RegkitWarning, match="The smoother's band"):
        band_of(rk.lm("y ~ x", table(), se="HAC"))


@pytest.mark.filterwarnings("ignore::regkit.RegkitWarning")
@pytest.mark.parametrize("name", [name for name, fit in awkward_fits().items() if not fit.caveat])
def test_an_awkward_fit_has_a_finite_band(name):
    assert np.isfinite(band_of(awkward_fits()[name])).all()


def test_each_name_stands_at_its_own_point():
    first, qq, *_ = rk.plot.diagnostics(CRIME).axes
    assert list(named(first)) == CRIME.residuals.abs().nlargest(3).index.tolist()
    assert_close(named(qq)["District of Columbia"], points(qq)[:, -1])
    assert_close(named(qq)["Hawaii"], points(qq)[:, 1])


def test_a_large_plot_keeps_its_wild_row_and_its_curve():
    t = table(200_000).assign(y=lambda t: t["y"] + (t["x"] - 5) ** 2 / 10)
    t.loc[77, "y"] += 30
    fit = rk.lm("y ~ x", t)
    ax = rk.plot.residual_fitted(fit)
    assert len(points(ax)[0]) < 10_000
    assert points(ax)[1].max() == fit.residuals[77]
    along, curve = ax.lines[1].get_xydata().T
    whole = rk.lowess(fit.fitted, fit.residuals, passes=0)
    assert curve == pytest.approx(np.interp(along, *whole), abs=0.05)


def test_rows_beyond_three_are_marked():
    ax = rk.plot.residual_fitted(CRIME, studentized=True)
    (marked,) = (line for line in ax.lines if line.get_marker() == "D")
    assert_close(marked.get_xdata(), [CRIME.fitted["District of Columbia"]])


def test_residuals_against_columns_of_each_kind():
    days = pd.date_range("2020-01-01", periods=40)
    t = table().assign(day=days, z=lambda t: t["z"].mask(t.index < 4), id=days.astype(str))
    fit = rk.lm("y ~ x", t)
    assert_close(points(rk.plot.residual_against(fit, "z")), [t["z"][4:], fit.residuals[4:]])
    means = rk.plot.residual_against(fit, "g").collections[0].get_segments()
    assert_close([segment[0, 1] for segment in means], fit.residuals.groupby(t["g"]).mean())
    assert "Jan" in str(rk.plot.residual_against(fit, "day").get_xticklabels())
    with pytest.raises(rk.RegkitError, match="40 different values"):
        rk.plot.residual_against(fit, "id")


def test_order_keeps_the_gap_of_a_dropped_row():
    fit = rk.lm("y ~ x", table(5).assign(x=[1, 2, np.nan, 4, 6]))
    assert_close(points(rk.plot.residual_order(fit)), [[0, 1, 3, 4], fit.residuals])


def test_a_true_model_looks_like_its_simulations_on_the_original_scale():
    t = table(4000).assign(y=lambda t: np.exp(t["z"] / 2 + t["x"] / 10))
    *simulated, observed = rk.plot.predictive_check(rk.lm("log(y) ~ x", t), samples=9).lines
    heights = np.mean([line.get_ydata() for line in simulated], axis=0)
    assert len(simulated) == 9
    assert observed.get_ydata() == pytest.approx(heights, abs=0.1 * heights.max())


@pytest.mark.parametrize("method", ["mm", "lad"])
def test_a_robust_fit_is_drawn_from_its_raw_residuals(method):
    fit = rk.robust("calls ~ year", rk.load("phones"), method=method)
    first, qq, _, order = rk.plot.diagnostics(fit).axes
    assert_close(points(first), [fit.fitted, fit.residuals])
    assert_close([points(qq)[1], points(order)[1]], [np.sort(fit.residuals), fit.residuals])
    with pytest.raises(rk.RegkitError, match="needs a least-squares fit"):
        rk.plot.scale_location(fit)


def test_facets_hold_each_groups_rows():
    t = table().assign(k=np.resize(list("abcde"), 40))
    axes = rk.plot.by_group(rk.lm("y ~ x", t), "k").axes
    for ax, (_, rows) in zip(axes, t.groupby("k"), strict=True):
        assert_close(points(ax), [rows["x"], rows["y"]])
    with pytest.raises(rk.RegkitError, match="at most 12 groups"):
        rk.plot.by_group(rk.lm("y ~ x", t), "z")


def test_the_added_variable_plot_names_the_rows_that_move_its_slope():
    fit = awkward_fits()["several predictors"]
    moves = pd.Series({k: abs(fit.without(k).coef["z"] - fit.coef["z"]) for k in range(40)})
    ax = rk.plot.added_variable(fit, "z")
    assert list(named(ax)) == moves.nlargest(3).index.astype(str).tolist()
    assert_close(np.polyfit(*points(ax), 1)[0], fit.coef["z"])


def test_small_panels_share_one_note_that_they_are_thinned():
    figure = rk.plot.diagnostics(awkward_fits()["large"])
    assert "sample of the 50,000 rows" in figure.get_supxlabel()
    assert not any("drawn" in text.get_text() for ax in figure.axes for text in ax.texts)
