"""Robust fits on awkward input, and against their definitions."""

import numpy as np
import pytest

import regkit as rk
from regkit.core.losses import Bisquare, Hampel, Huber, Lp
from regkit.stats.robust_methods import METHODS
from regkit.stats.splits import Splits, training_counts
from tests.fits import awkward_fits, table
from tests.support import assert_close

X = np.arange(1.0, 11)
WEIGHING = ["huber", "hampel", "bisquare", "mm"]
HIGH_BREAKDOWN = ["mm", "lts", "lms"]


def line(x, y, method, **options):
    return rk.robust("y ~ x", {"x": x, "y": y}, method=method, **options)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("median-median", [2 / 3, 1]),  # through (2, 3), (5.5, 5.5) and (9, 10)
        ("three-means", [-7 / 4, 2]),  # through (2, 3), (5.5, 7.75) and (9, 17)
    ],
)
def test_three_group_lines_by_hand(method, expected):
    assert_close(line(X, [1, 3, 5, 4, 5, 6, 16, 9, 10, 32], method).coef, expected)


def test_tied_rows_stay_in_one_group():
    # The left group is all five rows with x ≤ 2, whose medians are (2, 3).
    fit = line([1, 2, 2, 2, 2, 5, 7, 8, 9], [0, 1, 3, 8, 9, 5, 14, 15, 16], "median-median")
    assert_close(fit.coef["x"], 2)


@pytest.mark.parametrize("method", ["tukey", "median-median", "three-means"])
def test_outer_groups_with_one_median_are_refused(method):
    with pytest.raises(rk.RegkitError, match="8 of the 10 rows are tied at x = 5"):
        line([1, *[5] * 8, 9], X, method)


@pytest.mark.parametrize("method", ["huber", "bisquare", "mm"])
def test_seven_identical_points_give_a_zero_scale(method):
    with pytest.warns(rk.RegkitWarning, match="robust scale is zero"):
        fit = line([3] * 7 + [1, 5, 8], [5] * 7 + [2, 9, 4], method)
    with pytest.warns(rk.RegkitWarning, match="no standard errors.*no evidence for this line"):
        assert fit.tidy()[["std_error", "p_value"]].isna().all(axis=None)
    assert fit.sigma == 0


@pytest.mark.parametrize("method", WEIGHING)
@pytest.mark.parametrize("row", [4, 9])
def test_an_exact_line_with_one_outlier(method, row):
    with pytest.warns(rk.RegkitWarning, match=f"9 of the 10 rows fit exactly.*row {row}"):
        fit = line(X, 1 + 2 * X + 50 * (row + 1 == X), method)
    assert_close(fit.coef, [1, 2], 1e-13)
    assert fit.weights.tolist() == (row + 1 != X).tolist()


def test_a_group_that_loses_all_its_weight_is_reported():
    t = table()
    t.loc[[0, 1], ["g", "y"]] = [["rare", -100], ["rare", 100]]
    fit = rk.robust("y ~ x + g", t, method="bisquare")
    assert fit.coef["x"] == pytest.approx(2, abs=0.1)
    with pytest.warns(rk.RegkitWarning, match="Too few rows keep any weight"):
        assert fit.tidy()["std_error"].isna().all()


@pytest.mark.parametrize(
    ("method", "y"),
    [("hampel", [19, 19, 18, 18, 5, 13]), ("bisquare", [5, 19, 3, 4, 3, 5, 14])],
)
def test_a_fit_that_goes_round_in_circles_is_brought_to_a_solution(method, y):
    """R's rlm has not converged on these after 5,000 passes."""
    x = X[: len(y)]
    fit = line(x, y, method)
    assert fit.converged
    assert abs(np.diff(fit.history["scale"][199:201])) > 0.1 * fit.sigma
    assert fit.sigma == pytest.approx(np.median(np.abs(fit.residuals)) / 0.6745, rel=1e-3)
    pulls = METHODS[method].loss.psi(fit.residuals.to_numpy() / fit.sigma)
    assert [pulls.mean(), (pulls * x).mean()] == pytest.approx([0, 0], abs=5e-3)


def test_folds_that_go_round_in_circles_are_fitted_as_they_would_be_alone():
    plant = rk.load("stackloss")
    fit = rk.robust("loss ~ .", plant, method="bisquare")
    counts = training_counts(21, Splits.k_fold(21, 5, 20, 0))
    alone = [fit.without(plant.index[fold == 0]) for fold in counts]
    assert any(len(each.history) > 201 for each in alone)
    fitted = [each.mean_at(fit.sample.x) for each in alone]
    assert_close(fit.estimates_for(counts) @ fit.sample.x.T, fitted, 1e-3)


# Four of these lie on a line, toward which Huber's fit creeps for thousands of passes.
CREEPING = {"x": [1, 2, 3, 4, 5, 6], "y": [1, 3, 8, 17, 9, 11]}


def test_a_fit_that_never_settles_says_so():
    with pytest.warns(rk.RegkitWarning, match="did not converge"):
        fit = rk.robust("y ~ x", CREEPING, method="huber")
    assert not fit.converged
    assert "std_error" not in repr(fit)


def test_a_fold_that_never_settles_is_not_scored():
    fit = line([*CREEPING["x"], 7], [*CREEPING["y"], 30], "huber")
    with pytest.warns(rk.RegkitWarning, match="1 of 7 splits.* row 6: .*did not converge"):
        scores = rk.cross_validate(fit, folds="loo").scores
    assert scores.iloc[:, 0].isna().tolist() == [False] * 6 + [True]


def test_a_resample_that_never_settles_is_left_out():
    with pytest.warns(rk.RegkitWarning, match="did not converge"):
        fit = rk.robust("y ~ x", CREEPING, method="huber")
    with pytest.warns(rk.RegkitWarning, match="left out.*did not converge"):
        boot = rk.bootstrap(fit, resamples=500)
    counts = rk.core.resample_counts(6, 500, np.random.default_rng(0))
    every_row_once = np.flatnonzero((counts == 1).all(axis=1))
    assert len(every_row_once) > 0
    assert not boot.draws.index.isin(every_row_once).any()


@pytest.mark.parametrize("method", [*WEIGHING, "lad", "lts", "lms", "tukey"])
def test_a_vast_outlier_does_no_more_harm_than_a_large_one(method):
    t = table()
    large, vast = (line(t["x"], t["y"] + size * (t.index == 7), method) for size in (100, 1e13))
    assert_close(vast.coef, large.coef, 0.1 if method == "lms" else 2e-3)


@pytest.mark.parametrize("method", HIGH_BREAKDOWN)
def test_a_missing_value_code_in_x_is_ignored(method):
    t = table()
    far, farther = (line(t["x"].mask(t.index == 7, code), t["y"], method) for code in (99, 999999))
    assert_close(farther.coef, far.coef, 0.1 if method == "lms" else 1e-5)


@pytest.mark.parametrize("method", HIGH_BREAKDOWN)
@pytest.mark.parametrize("n", [200, 5000])
def test_a_third_of_the_rows_cannot_move_the_line(method, n):
    t = table(n)
    t.loc[: n // 3, ["x", "y"]] = t.loc[: n // 3, ["z", "w"]].add([30, 0]).to_numpy()
    t.loc[n - 1, "g"] = "rare"
    assert rk.robust("y ~ x + z + g", t, method=method).coef["x"] == pytest.approx(2, abs=0.2)


@pytest.mark.parametrize("method", METHODS)
def test_units_and_offsets_change_nothing_and_nor_does_a_second_call(method):
    t = table(41)
    fit = line(t["x"], t["y"], method)
    assert fit.coef.equals(line(t["x"], t["y"], method).coef)
    moved = line(t["x"] + 1.7e9, 1e-9 * t["y"] + 1e-3, method)
    np.testing.assert_allclose(1e9 * moved.residuals, fit.residuals, atol=1e-3)


@pytest.mark.filterwarnings("ignore::regkit.RegkitWarning")
@pytest.mark.parametrize("method", METHODS)
def test_awkward_tables_are_fitted_or_refused_with_a_reason(method):
    for kind, plain in awkward_fits().items():
        if kind == "large":
            continue
        try:
            fit = rk.robust(plain.formula, plain.sample.table, method=method)
        except rk.RegkitError as error:
            assert "needs" in str(error)
            assert METHODS[method].line or kind in ("two rows", "three rows"), kind
            continue
        assert np.isfinite(fit.coef).all(), kind
        assert "nan" not in repr(fit), kind
        if kind in ("exact", "constant"):
            assert not fit.residuals.any()


def test_lp_runs_from_lad_to_least_squares():
    t = table(41)
    assert_close(line(t["x"], t["y"], "lp", power=2).coef, rk.lm("y ~ x", t).coef)
    lad = line(t["x"], t["y"], "lad")
    assert np.count_nonzero(lad.residuals == 0) == 2
    assert_close(line(t["x"], t["y"], "lp", power=1.02).coef, lad.coef, 0.02)


def test_lad_with_many_ties_reaches_the_linear_programmes_optimum():
    from scipy.optimize import linprog

    rng = np.random.default_rng(2)
    for n in [6, 7, 12, 40, 200] * 6:
        x, y = np.append([0, 1], rng.integers(4, size=n - 2)), rng.integers(4, size=n)
        best = -linprog(-y, A_eq=[np.ones(n), x], b_eq=[0, 0], bounds=(-1, 1)).fun
        assert line(x, y, "lad").residuals.abs().sum() == pytest.approx(best, abs=1e-8)


def test_the_choice_among_tied_lad_lines_does_not_rest_on_rounding():
    phones = rk.load("phones")
    orders = [phones.sample(frac=1, random_state=seed) for seed in range(10)]
    slopes = [rk.robust("calls ~ year", rows, method="lad").coef["year"] for rows in orders]
    assert np.ptp(slopes) < 1e-6


def test_lad_says_when_other_lines_tie():
    assert "Other lines tie" in repr(rk.robust("calls ~ year", rk.load("phones"), method="lad"))
    assert "tie" not in repr(rk.robust("loss ~ .", rk.load("stackloss"), method="lad"))


def test_history_starts_at_least_squares_and_ends_at_the_fit():
    phones = rk.load("phones")
    fit = rk.robust("calls ~ year", phones, method="huber")
    assert_close(fit.history.iloc[0, :2], rk.lm("calls ~ year", phones).coef)
    assert_close(fit.history.iloc[-1], [*fit.coef, fit.sigma])
    assert_close(rk.lm("calls ~ year", phones, weights=fit.weights).coef, fit.coef)


@pytest.mark.parametrize("loss", [Huber(), Hampel(), Bisquare(), Lp()])
def test_psi_is_the_slope_of_rho(loss):
    u, h = np.linspace(-9.03, 9.07, 50), 1e-6
    assert_close(loss.psi(u), (loss.rho(u + h) - loss.rho(u - h)) / (2 * h), 1e-4)
    assert_close(loss.psi_slope(u), (loss.psi(u + h) - loss.psi(u - h)) / (2 * h), 1e-4)


def test_the_usual_constants_give_95_percent_efficiency():
    assert_close([Huber().efficiency(), Bisquare().efficiency()], [0.95, 0.95], 1e-4)


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("y ~ x", {"method": "hubber"}, "Did you mean 'huber'"),
        ("y ~ x", {"method": "lad", "tuning": 2}, "has no tuning"),
        ("y ~ x", {"tuning": np.nan}, "from 0.1 to 1000"),
        ("y ~ x", {"method": "lp", "power": 3}, "from 1 to 2"),
        ("y ~ x", {"method": "tukey", "passes": 1.5}, "whole number"),
        ("y ~ x + z", {"method": "tukey"}, "one predictor"),
        ("y ~ x + I(2*x)", {}, "cannot be told apart"),
    ],
)
def test_bad_input_is_named(formula, options, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.robust(formula, table(), **options)
