"""Box-Cox, against R and on awkward responses."""

import numpy as np
import pytest

import regkit as rk
from tests.fits import awkward_fits, table
from tests.support import assert_close, from_r

TREES = rk.load("trees")


@pytest.mark.parametrize("case", from_r("transformations")["powers"], ids=lambda c: c["formula"])
def test_the_maximum_interval_and_profile_are_rs(case):
    data = rk.load(case["data"])
    fit = rk.lm(case["formula"], data, weights=1 / data["income"] if "weights" in case else None)
    found = rk.box_cox(fit, level=0.9, bounds=(-2, 2))
    assert found.best == pytest.approx(case["best"], abs=1e-6)
    assert_close([found.lower, found.upper, found.top], [*case["limits_90"], case["top"]], 1e-7)
    whole_powers = found.profile["log_lik"][::100]
    assert_close(whole_powers[300], fit.glance()["log_lik"])
    if "weights" not in case:  # MASS and car weigh differently, or not at all
        assert found.best == pytest.approx(case["car"], abs=1e-4)
        assert_close(np.diff(whole_powers), np.diff(case["mass"]))


@pytest.mark.parametrize("unit", [1e-60, 1e60])
def test_units_do_not_matter(unit):
    plain, scaled = (
        rk.box_cox(rk.lm("volume ~ diameter", TREES.assign(volume=TREES["volume"] * size)))
        for size in (1, unit)
    )
    assert_close([scaled.best, scaled.lower], [plain.best, plain.lower], 1e-5)


def test_a_response_that_spans_a_hundred_orders_of_magnitude():
    fit = rk.lm("y ~ x", table().assign(y=lambda t: np.exp(16 * (t["y"] - 16))))
    found = rk.box_cox(fit)
    assert abs(found.best) < 0.01
    assert np.isfinite(found.profile["log_lik"]).all()


def test_a_tight_spread_puts_the_best_power_on_the_edge_and_says_so():
    with pytest.warns(rk.RegkitWarning, match="on the edge"):
        found = rk.box_cox(rk.lm("volume ~ diameter", TREES.assign(volume=TREES["volume"] + 1.5e7)))
    assert (found.best, found.lower, found.upper) == (-3, -3, 3)
    assert "do not call for a transformation" in repr(found)


@pytest.mark.parametrize("power", [0, 1 / 3, -1])
def test_a_power_that_fits_exactly_is_found(power):
    data = table().assign(y=lambda t: t["x"] ** (1 / power) if power else np.exp(t["x"]))
    found = rk.box_cox(rk.lm("y ~ x", data))
    assert [found.lower, found.best, found.upper] == pytest.approx([power] * 3, abs=1e-6)
    assert found.rounded == power


def test_the_suggested_formula_can_be_fitted():
    data = TREES.rename(columns={"volume": "timber volume"})
    found = rk.box_cox(rk.lm("`timber volume` ~ diameter", data))
    assert found.formula == "`timber volume`^(1/3) ~ diameter"
    assert "excludes 1. The nearest round power is the cube root" in repr(found)
    shifted = rk.box_cox(rk.lm("volume - 1 ~ diameter", TREES))
    assert_close(rk.lm(shifted.formula, TREES).sample.y, (TREES["volume"] - 1) ** shifted.rounded)


def test_a_zero_is_named_and_shifting_explained():
    with pytest.raises(rk.RegkitError, match=r"y is 0 in row 7\. You can shift it, as in 'y \+ 1"):
        rk.box_cox(rk.lm("y ~ x", table().assign(y=lambda t: t["y"].mask(t.index == 7, 0))))


@pytest.mark.parametrize("kind", ["exact", "constant", "two rows", "no intercept"])
def test_a_fit_without_a_likelihood_to_profile_is_refused(kind):
    with pytest.raises(rk.RegkitError, match="box_cox needs"):
        rk.box_cox(awkward_fits()[kind])


@pytest.mark.parametrize(
    "options", [{"level": 95}, {"bounds": (2, -2)}, {"bounds": 2}, {"bounds": (0, np.nan)}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(rk.RegkitError, match=next(iter(options))):
        rk.box_cox(rk.lm("volume ~ diameter", TREES), **options)
