"""The figures of the first four chapters draw the numbers that they name."""

import numpy as np
import pytest

import regkit as rk
from tests.fits import awkward_fits, table
from tests.support import assert_close

FIT = rk.lm("y ~ x", table())
TRUTH = rk.TrueLine(300, -5, 20, labels=("Heat", "Tea"))


def area(patch):
    x, y = patch.get_xy().T
    return abs(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("working-hotelling", {"interval": "confidence", "simultaneous": "working-hotelling"}),
        ("prediction", {"interval": "prediction"}),
    ],
)
def test_a_bands_edges_are_those_of_predict(kind, options):
    lines = rk.plot.bands(FIT, kind, level=0.8, points=False).lines
    expected = FIT.predict({"x": lines[0].get_xdata()}, level=0.8, **options)
    assert_close([line.get_ydata() for line in lines], expected.T)


def test_a_weighted_fit_has_a_band_for_its_mean():
    fit = awkward_fits()["weighted, some zero"]
    x, y = rk.plot.bands(fit, "confidence").collections[0].get_paths()[0].vertices.T
    limits = fit.predict({"x": x}, interval="confidence")
    assert_close(abs(y - limits["fit"]), limits["upper"] - limits["fit"])


def test_the_rival_line_is_the_one_given():
    _, fitted, rival = rk.plot.beside(FIT, 3, -2).lines
    assert_close(rival.get_ydata(), 3 - 2 * rival.get_xdata())
    assert_close(fitted.get_ydata(), FIT.predict({"x": fitted.get_xdata()})["fit"])


def test_a_first_look_counts_every_complete_row():
    for ax in rk.plot.first_look("mass ~ flipper", rk.load("penguins")).axes[:2]:
        (outline,) = ax.patches
        width = np.diff(np.unique(outline.get_xy()[:, 0]))[0]
        assert area(outline) / width == pytest.approx(342)


def test_the_bootstraps_histogram_marks_its_interval():
    boot = rk.bootstrap(FIT, resamples=200)
    estimate, limits = rk.plot.bootstrap(boot, "(Intercept)", level=0.8).lines
    assert_close(estimate.get_xdata()[0], FIT.coef["(Intercept)"])
    assert_close(limits.get_xdata()[::3], boot.draws["(Intercept)"].quantile([0.1, 0.9]))


def test_each_normal_curve_peaks_on_the_line_and_has_the_true_sd():
    ax = rk.plot.normal_curves(TRUTH, [40, 20])
    for x, curve in zip([20, 40], ax.lines[:4:2], strict=True):
        height, y = curve.get_xdata() - x, curve.get_ydata()
        assert y[height.argmax()] == pytest.approx(300 - 5 * x)
        assert np.cov(y, aweights=height, ddof=0) ** 0.5 == pytest.approx(20, rel=0.01)


def test_errors_run_from_the_true_mean_to_the_observation():
    rows = TRUTH.sample([21, 30, 44])
    ax = rk.plot.errors(rows)
    assert_close(ax.lines[2].get_ydata().reshape(3, 3)[:, :2], rows[["mean", "y"]])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Heat", "Tea")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rk.plot.bands(FIT, "predict"), "Did you mean 'prediction'"),
        (lambda: rk.plot.bands(FIT, level=95), r"level=0\.95"),
        (lambda: rk.plot.beside(FIT, 1, None), "slope must be one finite number"),
        (lambda: rk.plot.beside(awkward_fits()["curved"], 1, 2), "straight line"),
        (lambda: rk.plot.first_look("y ~ g", table()), "one number on each side"),
        (lambda: rk.plot.bootstrap(FIT), r"rk\.bootstrap"),
        (lambda: rk.plot.bootstrap(rk.bootstrap(FIT, resamples=5), "z"), "term cannot be 'z'"),
        (lambda: rk.plot.errors(table()), "simulated table"),
        (lambda: rk.plot.normal_curves(rk.TrueLine(1, 2, 0), [1]), "above zero"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(rk.RegkitError, match=message):
        call()
