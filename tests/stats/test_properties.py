"""What must hold for any data."""

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

import regkit as rk
from regkit.numerics.qr import decompose
from tests.support import assert_close

UNITLESS = ["leverage", "standardized", "studentized", "studentized_external", "cooks_d", "dffits"]
seeds = st.integers(0, 2**32 - 1)
formulas = st.sampled_from(["y ~ x", "y ~ x + z", "y ~ x * g", "y ~ x + I(x^2)", "y ~ 0 + g + x"])
weights = st.sampled_from([None, "w"])


def random_table(seed, n=None):
    rng = np.random.default_rng(seed)
    n = n or rng.integers(12, 40)
    table = pd.DataFrame(rng.normal(size=(n, 3)), columns=["y", "x", "z"])
    return table.assign(g=np.resize(["a", "b"], n), w=rng.uniform(0.2, 5, n))


@given(seeds, formulas, weights, st.integers(0, 11))
def test_closed_forms_equal_refitting(seed, formula, weights, row):
    fit = rk.lm(formula, random_table(seed), weights=weights)
    rest, ours, x = fit.without([row]), fit.augment().loc[row], fit.sample.x
    w = np.ones(fit.n) if weights is None else fit.sample.weights
    moves = fit.fitted - x @ rest.coef
    assert_close(ours["sigma_without"], rest.sigma)
    assert_close(ours["deleted"], ours["y"] - x[row] @ rest.coef)
    assert_close(ours["cooks_d"], w @ moves**2 / (len(fit.coef) * fit.sigma**2))
    assert_close(ours["dffits"], moves[row] / (rest.sigma * np.sqrt(ours["leverage"] / w[row])))
    errors = fit.tidy()["std_error"] * rest.sigma / fit.sigma
    assert_close(rk.dfbetas(fit).loc[row], (fit.coef - rest.coef) / errors)


@given(seeds, formulas, weights)
def test_row_order_changes_nothing(seed, formula, weights):
    table = random_table(seed)
    fit = rk.lm(formula, table, weights=weights)
    shuffled = rk.lm(formula, table.sample(frac=1, random_state=1), weights=weights)
    assert_close(shuffled.tidy(), fit.tidy())
    assert_close(shuffled.augment().sort_index()[UNITLESS], fit.augment()[UNITLESS])


@given(seeds, formulas, weights, *[st.integers(-12, 12)] * 3)
def test_units_change_nothing(seed, formula, weights, x_power, y_power, w_power):
    table = random_table(seed)
    rescaled = table.assign(
        x=(table["x"] + 30) * 10.0**x_power,
        y=(table["y"] - 32) * 10.0**y_power,
        w=table["w"] * 10.0**w_power,
    )
    fit, other = (rk.lm(formula, data, weights=weights) for data in (table, rescaled))
    assert_close(other.augment()[UNITLESS], fit.augment()[UNITLESS], 1e-7)
    assert_close(other.residuals, fit.residuals * 10.0**y_power, 1e-7)


def test_many_blocks_of_rows_give_numpys_answer():
    table = random_table(0, 30_000)
    fit = rk.lm("y ~ x + z", table, weights="w")
    root = np.sqrt(table["w"].to_numpy())
    design = np.column_stack([root, root * table["x"], root * table["z"]])
    assert_close(fit.coef, np.linalg.lstsq(design, root * table["y"])[0])
    assert_close(fit.augment()["leverage"].sum(), 3)


@given(seeds)
def test_a_stack_of_weights_or_responses_equals_one_fit_at_a_time(seed):
    rng = np.random.default_rng(seed)
    x = np.column_stack([np.ones(20), rng.normal(5, 1, size=(20, 2))])
    prior, stack, responses = rng.uniform(1, 2, 20), rng.random((4, 20)), rng.normal(size=(4, 20))
    qr = decompose(x, prior)

    def one_fit(y, w):
        return np.linalg.lstsq(x * np.sqrt(w)[:, None], y * np.sqrt(w))[0]

    reweighted = qr.coefficients(qr.project_counted(responses[0], stack))
    assert_close(reweighted, [one_fit(responses[0], prior * w) for w in stack])
    assert_close(qr.coefficients(qr.project(responses)), [one_fit(y, prior) for y in responses])


def test_weights_that_leave_a_fit_undetermined_give_nan_for_that_fit_alone():
    qr = decompose(np.array([[1, 0], [1, 0], [1, 1.0]]))
    fits = qr.coefficients(
        qr.project_counted(np.array([1, 3, 7.0]), np.array([[1, 1, 0], [1, 1, 1.0]]))
    )
    assert_close(fits, [[np.nan, np.nan], [2, 5]])
