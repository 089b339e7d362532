"""Each draw is the fit to a resample of the rows, and their spread is that of R's `boot`."""

import tracemalloc

import numpy as np
import pytest

import regkit as rk
from tests.fits import awkward_fits, table
from tests.support import assert_close, from_r


def counts_of(n, resamples, seed=0):
    return rk.core.resample_counts(n, resamples, np.random.default_rng(seed))


@pytest.mark.parametrize(
    "kind",
    ["weighted, some zero", "several predictors", "no intercept", "gaps and repeated labels"],
)
def test_each_draw_is_a_refit_on_the_rows_drawn(kind):
    fit = awkward_fits()[kind]
    draws, sample = rk.bootstrap(fit, resamples=20, seed=3).draws, fit.sample
    root = np.ones(fit.n) if sample.weights is None else np.sqrt(sample.weights)
    picks = [np.repeat(np.arange(fit.n), counts) for counts in counts_of(fit.n, 20, seed=3)]
    x, y = sample.x * root[:, None], sample.y * root
    assert_close(draws, [np.linalg.lstsq(x[rows], y[rows])[0] for rows in picks])
    assert draws.columns.equals(fit.coef.index)


def test_a_robust_fit_is_resampled_by_its_own_method():
    rows = table().assign(y=lambda t: t["y"] + 30 * (t.index < 3))
    draws = rk.bootstrap(rk.robust("y ~ x", rows, method="huber"), resamples=5).draws
    resamples = [rows.iloc[np.repeat(np.arange(40), counts)] for counts in counts_of(40, 5)]
    assert_close(draws, [rk.robust("y ~ x", r, method="huber").coef for r in resamples], 1e-3)


def test_rows_are_drawn_evenly_and_with_replacement():
    counts = counts_of(50, 4321)
    assert counts.shape == (4321, 50)
    assert (counts.sum(axis=1) == 50).all()
    assert len(np.unique(counts, axis=0)) == 4321
    assert counts.mean(axis=0) == pytest.approx(1, abs=0.06)
    assert (counts == 0).mean() == pytest.approx((1 - 1 / 50) ** 50, abs=0.003)


def test_the_spread_is_that_of_boot():
    fit = rk.lm("maxHR ~ age", rk.load("heart").query("disease == 'No'"))
    ours, r = rk.bootstrap(fit, resamples=50_000).tidy(level=0.9), from_r("inference")["bootstrap"]
    assert_close(ours["estimate"], fit.coef)
    assert_close(ours["std_error"], r["std_error"], 0.015)
    gaps = (ours[["lower", "upper"]] - np.array(r["limits"])).div(r["std_error"], axis=0)
    assert (gaps.abs() < 0.05).all(axis=None)


def test_the_interval_covers_the_slope_when_the_spread_is_uneven_and_t_does_not():
    rng, covered = np.random.default_rng(1), []
    for seed in range(400):
        x = rng.uniform(-1, 1, 150)
        fit = rk.lm("y ~ x", {"x": x, "y": 2 * x + x**2 * rng.normal(size=150)})
        tables = fit.tidy(), rk.bootstrap(fit, resamples=400, seed=seed).tidy()
        covered.append([t.at["x", "lower"] < 2 < t.at["x", "upper"] for t in tables])
    by_t, by_bootstrap = np.mean(covered, axis=0)
    assert by_t < 0.87
    assert by_bootstrap == pytest.approx(0.95, abs=0.035)


def test_the_seed_decides_the_draws_and_edits_do_not_reach_them():
    fit = awkward_fits()["curved"]
    boot = rk.bootstrap(fit, resamples=5)
    edited = boot.draws
    edited.iloc[:] = 0
    assert boot.draws.equals(rk.bootstrap(fit, resamples=5).draws)
    assert not boot.draws.equals(rk.bootstrap(fit, resamples=5, seed=1).draws)


def test_resamples_that_miss_a_lone_row_are_left_out_and_reported():
    fit = awkward_fits()["leverage 1"]
    missed = counts_of(fit.n, 300)[:, 0] == 0
    with pytest.warns(rk.RegkitWarning, match=f"{missed.sum()} of 300 resamples fixed no fit"):
        boot = rk.bootstrap(fit, resamples=300)
    assert boot.draws.index.tolist() == np.flatnonzero(~missed).tolist()
    assert np.isfinite(boot.tidy()).all(axis=None)
    assert "fixed no fit" in repr(boot)


def test_an_exact_fit_says_that_nothing_varies():
    with pytest.warns(rk.RegkitWarning, match="exact"):
        boot = rk.bootstrap(awkward_fits()["exact"], resamples=10)
    assert_close(boot.draws, [[1, 2]] * 10)


def test_memory_does_not_grow_with_the_resamples():
    fit = awkward_fits()["large"]
    tracemalloc.start()
    rk.bootstrap(fit, resamples=800)  # all their counts would fill 320 MB
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 150e6


@pytest.mark.parametrize(
    ("fit", "options", "message"),
    [
        (table(), {}, r"rk\.lm"),
        (rk.lm("y ~ x", table(2)), {}, "more rows than coefficients"),
        (rk.lm("y ~ C(k)", table().assign(k=[0, *range(39)])), {}, "2,000 of 2,000 do not"),
        (rk.lm("y ~ x", table()), {"resamples": 1}, "2 or more, not 1"),
        (rk.lm("y ~ x", table()), {"resamples": 99.5}, "whole number"),
        (rk.lm("y ~ x", table()), {"seed": -1}, "seed must"),
    ],
)
def test_bad_input_is_refused(fit, options, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.bootstrap(fit, **options)


def test_a_level_in_percent_is_refused():
    with pytest.raises(rk.RegkitError, match=r"level=0\.95"):
        rk.bootstrap(awkward_fits()["curved"], resamples=5).tidy(level=95)
