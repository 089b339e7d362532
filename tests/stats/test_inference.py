"""Tests of a coefficient, correlations and simulated samples, and the heart's published results."""

import numpy as np
import pytest
from scipy import stats

import regkit as rk
from regkit import core
from tests.fits import awkward_fits, table
from tests.stats.test_anova import fit_of
from tests.support import assert_close, from_r, mixed_table

R = from_r("inference")
TRUTH = rk.TrueLine(300, -5, 20)


def assert_prints_as(ours, printed):
    """Each number rounds to the text that was published."""
    texts = printed.split()
    digits = [len(text.partition(".")[2]) for text in texts]
    assert [f"{value:.{k}f}" for value, k in zip(np.ravel(ours), digits, strict=True)] == texts


def test_the_hearts_published_results():
    fit = rk.lm("maxHR ~ age", rk.load("heart").query("disease == 'No'"))
    tidy, glance = fit.tidy(level=0.99), fit.glance()
    assert_prints_as(tidy[["estimate", "std_error"]], "213.9282 7.2204 -1.0564 0.1351")
    assert f"{tidy.loc['age', 'p_value']:.2e}" == "6.47e-13"
    assert_prints_as(tidy[["lower", "upper"]], "195.108145 232.7482574 -1.408595 -0.7041663")
    summary = glance[["sigma", "df_resid", "r_squared", "statistic"]]
    assert_prints_as(summary, "16.41 162 0.2739 61.115")
    assert_prints_as(rk.anova(fit)["sum_sq"][:2], "16458 43625")
    for interval, printed in [
        ("confidence", "192.8006 180.8474 204.7537 161.1092 157.6473 164.5711"),
        ("prediction", "192.8006 148.38873 237.2125 161.1092 118.19624 204.0221"),
    ]:
        with pytest.warns(rk.RegkitWarning, match="Extrapolating"):
            limits = fit.predict({"age": [20, 50]}, interval=interval, level=0.99)
        assert_prints_as(limits, printed)


@pytest.mark.parametrize("r", R["t_tests"], ids=lambda r: r["term"])
@pytest.mark.parametrize("alternative", ["two-sided", "less", "greater"])
def test_a_coefficients_test_is_rs(r, alternative):
    fit = fit_of(r["formula"], r.get("weights"))
    test = rk.t_test(fit, r["term"], r["value"], alternative=alternative)
    assert_close([test.statistic, test.p_value], [r["t"], r["p"][alternative]])
    assert ("is evidence" in repr(test)) == (r["p"][alternative] < 0.05)


@pytest.mark.parametrize(
    ("kind", "arguments", "message"),
    [
        ("five rows", {"term": "X"}, "Did you mean 'x'"),
        ("five rows", {"term": "x", "value": np.nan}, "finite number"),
        ("five rows", {"term": "x", "value": "1"}, "finite number"),
        ("five rows", {"term": "x", "alternative": "two.sided"}, "'two-sided'"),
        ("two rows", {"term": "x"}, "no residual degrees"),
        ("exact", {"term": "x"}, "exact"),
        ("constant", {"term": "x"}, "never varies"),
    ],
)
def test_a_test_that_cannot_be_made_is_refused(kind, arguments, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.t_test(awkward_fits()[kind], **arguments)


@pytest.mark.parametrize("r", R["correlations"], ids=lambda r: r["formula"])
def test_correlations_are_rs(r):
    assert_close(rk.correlation(rk.lm(r["formula"], mixed_table().head(r["rows"]))), r["table"])


@pytest.mark.parametrize(
    "kind", ["two rows", "constant", "curved", "no intercept", "groups", "weighted, some zero"]
)
def test_correlation_needs_a_plain_line(kind):
    with pytest.raises(rk.RegkitError, match="correlation needs"):
        rk.correlation(awkward_fits()[kind])


def test_points_on_a_falling_line_have_a_correlation_of_minus_one():
    ours = rk.correlation(rk.lm("y ~ x", table().assign(y=lambda t: 3 - t["x"])))
    assert_close(ours, [[-1, 0], [-1, 0]])


def test_the_f_distribution():
    f = np.linspace(0.01, 12, 30)
    for df in [(1, 18), (2, 2), (10, 200)]:
        assert_close(core.f_density(f, *df), stats.f.pdf(f, *df))
    assert round(rk.core.f_quantile(1 - 0.05, 1, 18), 2) == 4.41  # as in any printed table


def test_a_sample_is_the_true_mean_plus_normal_errors():
    rows = TRUTH.sample(np.linspace(20, 45, 20_000), seed=2)
    assert_close(rows["y"] - rows["error"], 300 - 5 * rows["x"])
    assert stats.kstest(rows["error"], "norm", (0, 20)).pvalue > 0.01


def test_repeated_samples_are_fitted_as_one_would_be():
    x = np.array([21, 25, 26, 33, 40, 44])
    lines = TRUTH.repeat(x, samples=3, level=0.8, seed=7)
    noise = np.random.default_rng(7).standard_normal((3, 6))
    for y, (_, ours) in zip(300 - 5 * x + 20 * noise, lines.iterrows(), strict=True):
        line = stats.linregress(x, y)
        s = np.sqrt(((y - line.intercept - line.slope * x) ** 2).sum() / 4)
        limits = stats.t.interval(0.8, 4, line.slope, line.stderr)
        assert_close(ours, [line.intercept, line.slope, s, line.stderr, *limits])


@pytest.mark.parametrize("level", [0.8, 0.95, 0.99])
def test_slopes_vary_as_the_formula_says_and_intervals_cover(level):
    x = np.arange(25, 45, 3)
    lines = TRUTH.repeat(x, samples=200_000, level=level)  # more than one block
    assert lines["slope"].is_unique
    assert lines["slope"].std() == pytest.approx(20 / np.sqrt(7 * x.var()), rel=0.01)
    covered = (lines["lower"] < -5) & (lines["upper"] > -5)
    assert covered.mean() == pytest.approx(level, abs=0.003)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rk.TrueLine(1, 2, -3), "cannot be -3"),
        (lambda: rk.TrueLine("1", 2, 3), "intercept must be one finite number"),
        (lambda: rk.TrueLine(1, 2, 3, labels="xy"), "two names"),
        (lambda: TRUTH.sample(50), "one number for each case"),
        (lambda: TRUTH.sample(["a"]), "list of numbers"),
        (lambda: TRUTH.sample([1, np.nan]), "nan at position 1"),
        (lambda: TRUTH.repeat([1, 2]), "at least 3"),
        (lambda: TRUTH.repeat([4, 4, 4]), "never varies"),
        (lambda: TRUTH.repeat([1, 2, 3], samples=0), "1 or more"),
        (lambda: TRUTH.repeat([1, 2, 3], level=95), r"level=0\.95"),
    ],
)
def test_a_simulation_checks_its_input(call, message):
    with pytest.raises(rk.RegkitError, match=message):
        call()
