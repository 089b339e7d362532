"""Every control of the first four chapters' explorers, swept against SciPy and statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

import regkit as rk
from regkit.explore.controls import choices
from tests.fits import awkward_fits
from tests.support import assert_close

HEALTHY = rk.load("heart").query("disease == 'No'")
PENGUINS = rk.load("penguins").dropna().iloc[::23]


def sweep(explorer):
    """The explorer with each control in turn at its ends and between them."""
    for name, control in explorer.controls.items():
        if hasattr(control, "options"):
            values = choices(control)[:: max(len(control.options) // 3, 1)]
        else:
            values = np.linspace(control.min, control.max, 4, dtype=type(control.value)).tolist()
        for value in values:
            yield explorer.set(**{name: value})
        explorer.reset()


def ols(x, y):
    return sm.OLS(np.asarray(y, dtype=float), sm.add_constant(np.asarray(x, dtype=float))).fit()


def test_line_by_hand():
    x, y = PENGUINS["flipper"], PENGUINS["mass"]
    for now in sweep(rk.explore.line_by_hand()):
        intercept = now["height"] - now["slope"] * x.mean()
        sse = ((y - intercept - now["slope"] * x) ** 2).sum()
        assert_close(list(now.numbers.values()), [intercept, sse, sse / ols(x, y).ssr - 1])
        assert f"SSE = {sse:,.0f} " in now.readout


def test_a_large_sample_shows_a_few_squares_but_counts_them_all():
    fit = awkward_fits()["large"]
    hand = rk.explore.line_by_hand(fit).set(height=fit.sample.y.mean(), slope=0)
    assert_close(hand.numbers["sse"], fit.n * fit.sample.y.var())
    drawn = len(hand.figure().axes[0].collections[0].get_paths())
    assert drawn <= 25
    assert f"{drawn} show their squares" in hand.readout


def test_the_squares_are_square_and_stand_on_the_residuals():
    hand = rk.explore.line_by_hand().set(height=4000, slope=30)
    figure = hand.figure()
    figure.draw_without_rendering()
    panel = figure.axes[0]
    corners = np.array([path.vertices for path in panel.collections[0].get_paths()])
    line = 4000 + 30 * (PENGUINS["flipper"] - PENGUINS["flipper"].mean())
    assert_close(np.ptp(corners[..., 1], axis=1), (PENGUINS["mass"] - line).abs())
    width, height = np.transpose([np.ptp(panel.transData.transform(c), axis=0) for c in corners])
    assert_close(width, height, 1e-6)


@pytest.mark.parametrize(
    ("handle", "x", "moves"), [(0, 170, "slope"), (28, 190, "height"), (50, 220, "slope")]
)
def test_a_grabbed_line_passes_through_the_pointer(handle, x, moves):
    hand = rk.explore.line_by_hand()
    changes = hand.dragged(handle, x, 4400)
    assert list(changes) == [moves]
    assert hand.set(**changes).numbers["intercept"] + hand["slope"] * x == pytest.approx(4400)


def test_an_end_dragged_onto_the_pivot_does_not_spin_the_line():
    hand = rk.explore.line_by_hand()
    assert 0 < hand.dragged(60, PENGUINS["flipper"].mean(), hand["height"] + 100)["slope"] < 20


def points_of(explorer):
    """The x and y of the dots in the first panel."""
    lines = explorer.figure().axes[0].lines
    return next(line for line in lines if line.get_marker() == "o").get_xydata().T


def test_signal_and_noise():
    for now in sweep(rk.explore.signal_and_noise()):
        x, y = points_of(now)
        line = ols(x, y)
        assert len(x) == now["n"]
        assert list(now.numbers.values()) == pytest.approx(
            [*line.params, line.scale**0.5], abs=1e-9
        )
        assert f"b₁ = {line.params[1]:.2f}" in now.readout
    for sample in range(1, 21):  # no point leaves the picture
        assert np.abs(points_of(now.set(n=200, sigma=30, sample=sample))[1] - 150).max() < 150


def test_many_samples():
    noise = np.random.default_rng(1).standard_normal((500, 200))
    for now in sweep(rk.explore.many_samples()):
        n, ages = now["n"], points_of(now)[0]
        assert [ages.mean(), ages.std(ddof=1)] == pytest.approx([50, now["spread"]])
        slopes = np.polyfit(ages, (220 - ages + now["sigma"] * noise[:, :n]).T, 1)[0]
        theory = now["sigma"] / (now["spread"] * np.sqrt(n - 1))
        assert_close(list(now.numbers.values()), [slopes.mean(), slopes.std(ddof=1), theory])
        assert f"SD of {theory:.3f}" in now.readout


def test_more_people_join_the_same_studies():
    design = rk.explore.many_samples()
    ratios = [now["sd"] / now["theory"] for now in (design.set(n=n).numbers for n in range(90, 96))]
    assert np.abs(np.diff(ratios)).max() < 0.015  # fresh data would move it by about 0.045


def test_coverage():
    noise, design = np.random.default_rng(1).standard_normal((1000, 100)), rk.explore.many_samples()
    for now in sweep(rk.explore.coverage()):
        n = now["n"]
        ages = points_of(design.set(n=100))[0][:n]
        ages = 50 + 10 * (ages - ages.mean()) / ages.std(ddof=1)
        y = 220 - ages + now["sigma"] * noise[:, :n]
        (slopes, _), covariances = np.polyfit(ages, y.T, 1, cov=True)
        law = stats.t(n - 2) if now["multiplier"] == "t" else stats.norm()
        margin = law.ppf((1 + now["level"]) / 2) * np.sqrt(covariances[0, 0])
        held = np.abs(slopes + 1) <= margin
        assert_close(list(now.numbers.values()), [held.mean(), 2 * margin.mean()])
        assert now.readout.startswith(f"{held.sum()} of 1,000")


def test_bootstrap():
    fit = rk.lm("maxHR ~ age", HEALTHY)
    draws = rk.bootstrap(fit, resamples=1000).draws["age"]
    counts = rk.core.resample_counts(fit.n, 1000, np.random.default_rng(0))
    for now in sweep(rk.explore.bootstrap()):
        so_far, drawn = draws[: now["resamples"]], counts[now["resamples"] - 1]
        shown = stats.linregress(HEALTHY["age"].repeat(drawn), HEALTHY["maxHR"].repeat(drawn))
        limits = so_far.quantile([(1 - now["level"]) / 2, (1 + now["level"]) / 2])
        summary = [so_far.std(), *limits] if len(so_far) > 1 else []
        assert_close(list(now.numbers.values()), [shown.slope, *summary])
        assert f"Resample {len(so_far):,} leaves out {(drawn == 0).sum()} of" in now.readout
        assert f"and gives {shown.slope:#.3g}." in now.readout


def test_a_resample_that_fixes_no_line_says_so():
    steps = rk.explore.bootstrap(fit := awkward_fits()["leverage 1"])
    counts = rk.core.resample_counts(fit.n, 1000, np.random.default_rng(0))
    first_without_the_lone_row = int(np.argmax(counts[:, 0] == 0)) + 1
    assert "fixes no line" in steps.set(resamples=first_without_the_lone_row).readout


def test_sums_of_squares():
    x, y = HEALTHY["age"], HEALTHY["maxHR"]
    original = ols(x, y)
    for now in sweep(rk.explore.sums_of_squares()):
        changed = y.mean() + now["signal"] * (original.fittedvalues - y.mean())
        line = ols(x, changed + now["noise"] * original.resid)
        expected = [line.ess, line.ssr, line.rsquared]
        assert list(now.numbers.values()) == pytest.approx(expected, abs=1e-6)
        assert f"SST {line.centered_tss:,.0f}" in now.readout
        quoted = float(now.readout.rpartition("y − ŷ is ")[2].rstrip("."))
        assert quoted == pytest.approx(line.resid[y.index.get_loc(now["row"])], abs=0.05)
    assert now.clicked(0, 5) == {"row": y.index[5]}


def test_f_tail():
    for now in sweep(rk.explore.f_tail()):
        law = stats.f(now["df1"], now["df2"])
        p_value, cutoff = law.sf(now["f"]), law.isf(now["significance"])
        assert_close(list(now.numbers.values()), [p_value, cutoff])
        assert f"cut-off is {cutoff:.2f}" in now.readout
        assert now.readout.endswith("rejects.") == (p_value < now["significance"])
        assert_close(now.handles(), [[now["f"], 0.5]])


def test_f_tail_simulates_the_null_on_axes_that_stay():
    limits = set()
    for now in sweep(rk.explore.f_tail()):
        panels = now.figure().axes
        limits.add(tuple(ax.axis() for ax in panels))
        smaller, large = (line.get_xdata() for line in panels[1].lines[:2])
        assert len(smaller) + len(large) == 1000
        assert (smaller < now["f"]).all()
        assert (large >= now["f"]).all()
        assert f"reached by {len(large):,} of" in now.readout
        assert stats.binomtest(len(large), 1000, now.numbers["p_value"]).pvalue > 0.001
    assert len(limits) == 1


def test_f_tail_keeps_its_studies_when_dragged():
    tail = rk.explore.f_tail()
    before = tail.readout
    assert tail.set(**tail.dragged(0, 6, 0.1))["f"] == 6
    assert tail.set(df1=4).set(f=2.5, df1=1).readout == before


def test_bands():
    line = ols(HEALTHY["age"], HEALTHY["maxHR"])
    for now in sweep(rk.explore.bands()):
        at, level = line.get_prediction([1, now["x"]]), now["level"]
        (mean,), (error,) = at.predicted_mean, at.se_mean
        pointwise, case = (at.conf_int(obs, 1 - level)[0, 1] - mean for obs in (False, True))
        whole, outside = error * np.sqrt(2 * stats.f.ppf(level, 2, 162)), not 29 <= now["x"] <= 76
        assert_close(list(now.numbers.values()), [mean, pointwise, whole, case, outside])
        assert f"± {case:.1f} for one new case" in now.readout
        assert ("Extrapolating" in now.readout) == outside
        assert_close(now.handles(), [[now["x"], mean]])
