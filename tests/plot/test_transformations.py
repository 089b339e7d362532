"""The pictures of transformed models show the right numbers."""

import numpy as np
import pytest

import regkit as rk
from tests.fits import awkward_fits, table
from tests.support import assert_close

TABLE = table()
FIT = rk.lm("log(y) ~ log(x)", TABLE)
SLOPE, INTERCEPT = np.polyfit(np.log(TABLE["x"]), np.log(TABLE["y"]), 1)


def median(x):
    return np.exp(INTERCEPT) * x**SLOPE


def test_the_fit_on_the_original_scale():
    ax = rk.plot.fit(FIT, scale="original", interval="prediction")
    points, curve = ax.lines
    assert_close(points.get_ydata(), TABLE["y"])
    assert_close(curve.get_ydata(), median(curve.get_xdata()))
    band = ax.collections[0].get_paths()[0].vertices[:, 1]
    limits = np.exp(FIT.predict(interval="prediction"))
    assert_close([band.min(), band.max()], [limits["lower"].min(), limits["upper"].max()])
    assert (ax.get_ylabel(), ax.get_legend().get_texts()[0].get_text()) == ("y", "Fitted median")


def test_a_band_that_runs_to_infinity_leaves_the_data_in_view():
    fit = rk.lm("1/y ~ x", {"x": [1, 2, 3, 4, 5], "y": [1, 3, 2, 30, 20]})
    ax = rk.plot.fit(fit, scale="original", interval="prediction")
    assert 30 < ax.get_ylim()[1] < 60 < ax.collections[0].get_paths()[0].vertices[:, 1].max()


def test_several_predictors_give_observed_against_the_fitted_median():
    fit = rk.lm("log(y) ~ x + z", TABLE)
    ax = rk.plot.fit(fit, scale="original")
    assert_close(ax.lines[0].get_data(), [np.exp(fit.fitted), TABLE["y"]])
    assert ax.get_xlabel() == "Fitted median y"


def test_slopes():
    curve, average = rk.plot.slopes(FIT, "x").lines
    assert_close(curve.get_ydata(), SLOPE / curve.get_xdata())
    assert_close(average.get_ydata()[0], (SLOPE / TABLE["x"]).mean())


@pytest.mark.parametrize(("step", "steps"), [(2, 3), (-1, 7), (0.01, 8), ((3, 5), 1)])
def test_each_step_starts_and_stops_on_the_curve(step, steps):
    drawn = rk.plot.contrast(FIT, "x", step=step, scale="original").lines[2:]
    assert len(drawn) == steps
    for x, y in (line.get_data() for line in drawn):
        assert_close(y[[0, 2]], median(x[[0, 2]]))
        assert_close(x[2] - x[0], 2 if step == (3, 5) else step)


def test_the_profile_peaks_at_the_marked_power():
    profile, cut, best = rk.plot.box_cox(rk.box_cox(rk.lm("y ~ x", TABLE))).lines
    assert_close(profile.get_xydata()[profile.get_ydata().argmax()], best.get_xydata()[0])
    assert best.get_ydata()[0] - cut.get_ydata()[0] == pytest.approx(1.92073, abs=1e-5)


def test_the_grid_has_a_row_for_each_response():
    axes = rk.plot.transformation_grid(FIT, x=["none", "inverse"], y=["log", "square"]).axes
    assert_close(axes[1].lines[0].get_data(), [-1 / TABLE["x"], np.log(TABLE["y"])])
    assert [ax.get_ylabel() for ax in axes] == ["log(y)", "log(y)", "y^2", "y^2"]


@pytest.mark.filterwarnings("ignore::regkit.RegkitWarning")
@pytest.mark.parametrize("plot", [rk.plot.slopes, rk.plot.contrast])
def test_any_fit_with_a_numeric_predictor_is_drawn(plot):
    for kind, fit in awkward_fits().items():
        for name in fit.sample.numeric_predictors[:1]:
            assert np.isfinite(plot(fit, name).get_ylim()).all(), kind


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: rk.plot.box_cox(FIT), r"rk\.box_cox\(fit\)"),
        (lambda: rk.plot.transformation_grid(FIT, x="log"), "take a list"),
        (lambda: rk.plot.transformation_grid(FIT, y=["lg"]), "Did you mean 'log'"),
        (lambda: rk.plot.contrast(awkward_fits()["groups"], "g"), "is a factor"),
    ],
)
def test_bad_input_is_named(draw, message):
    with pytest.raises(rk.RegkitError, match=message):
        draw()


def test_a_large_samples_slopes_are_drawn_from_a_share_of_its_rows():
    fit = rk.lm("log(y) ~ log(x) * g", table(30_000))
    x, drawn = rk.plot.slopes(fit, "x", scale="original").lines[0].get_xydata()[30]
    assert_close(drawn, rk.slopes(fit, "x", at=x, scale="original")["estimate"], 1e-3)
