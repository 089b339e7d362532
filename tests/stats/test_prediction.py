"""Intervals and bands equal R's, cover as often as they claim, and say when they extrapolate."""

import numpy as np
import pytest

import regkit as rk
from tests.support import assert_close, from_r, mixed_table

AGES = np.linspace(30, 70, 12)
SAMPLES = 40_000
TRUTH = rk.TrueLine(220, -1, 16)


@pytest.fixture(scope="module")
def heart():
    return rk.lm("maxHR ~ age", rk.load("heart").query("disease == 'No'"))


@pytest.mark.parametrize("r", from_r("inference")["simultaneous"], ids=lambda r: r["formula"])
def test_simultaneous_limits_are_rs(r):
    fit, new = rk.lm(r["formula"], mixed_table()), mixed_table().head()
    for kind, upper in r["upper"].items():
        interval, method = kind.split()
        ours = fit.predict(new, interval=interval, simultaneous=method, level=0.9)
        assert_close(ours["upper"], upper)
        assert_close(ours["lower"], 2 * ours["fit"] - upper)


def test_a_row_with_a_gap_is_not_counted_as_a_statement(heart):
    options = {"interval": "prediction", "simultaneous": "bonferroni"}
    gappy = heart.predict({"age": [40, np.nan, 60]}, **options)
    assert gappy.loc[1].isna().all()
    assert_close(gappy.dropna(), heart.predict({"age": [40, 60]}, **options))


def coverage(at, interval, simultaneous=None):
    """Whether each of many samples' limits holds the true mean, or a new case, at each x.

    Samples that share their x share their half-widths, in units of their own s.
    """
    fit = rk.lm("y ~ x", TRUTH.sample(AGES))
    limits = fit.predict({"x": at}, interval=interval, simultaneous=simultaneous)
    reach = ((limits["upper"] - limits["fit"]) / fit.sigma).to_numpy()
    b0, b1, s = TRUTH.repeat(AGES, samples=SAMPLES).to_numpy().T[:3, :, None]
    target = 220 - at
    if interval == "prediction":
        target = target + np.random.default_rng(1).normal(0, 16, (SAMPLES, len(at)))
    return np.abs(b0 + b1 * at - target) < reach * s


@pytest.mark.parametrize("interval", ["confidence", "prediction"])
def test_pointwise_intervals_cover_each_x_but_not_all_at_once(interval):
    held = coverage(np.array([30, 50, 70]), interval)
    assert held.mean(axis=0) == pytest.approx(0.95, abs=0.004)
    assert held.all(axis=1).mean() < 0.91


def test_working_hotelling_covers_the_whole_line():
    everywhere = 50 + 13 * np.tan(np.linspace(-1.56, 1.56, 121))
    with pytest.warns(rk.RegkitWarning, match="Extrapolating"):
        held = coverage(everywhere, "confidence", "working-hotelling")
    assert held.all(axis=1).mean() == pytest.approx(0.95, abs=0.004)


@pytest.mark.parametrize("interval", ["confidence", "prediction"])
@pytest.mark.parametrize("method", ["bonferroni", "scheffe"])
def test_limits_for_a_few_statements_cover_them_all(interval, method):
    held = coverage(np.array([30, 45, 70]), interval, method)
    assert 0.95 <= held.all(axis=1).mean() < 0.985


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"interval": "prediction", "simultaneous": "working-hotelling"}, "no band holds all"),
        ({"simultaneous": "bonferroni"}, "Add interval="),
        ({"interval": "confidence", "simultaneous": "scheffé"}, "'scheffe'"),
    ],
)
def test_limits_that_do_not_exist_are_refused(heart, options, message):
    with pytest.raises(rk.RegkitError, match=message):
        heart.predict({"age": 50}, **options)


def test_extrapolation_is_announced_only_beyond_the_data(heart, recwarn):
    heart.predict({"age": [29, 76]})
    assert not recwarn
    with pytest.warns(rk.RegkitWarning, match=r"is 77 in row 1 \(and in 1 more\).* 29 to 76"):
        heart.predict({"age": [50, 77, 28]})
