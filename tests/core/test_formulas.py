"""The formulas on bare arrays, as a student calls them, against statsmodels and the mathematics."""

import inspect
import re

import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

import regkit as rk
from regkit import core
from tests.support import assert_close

RNG = np.random.default_rng(5)
X = np.column_stack([np.ones(30), RNG.normal(size=(30, 2)) @ [[1, 0.6], [0, 1]]])
Y = X @ [1, 2, -1] + RNG.normal(size=30)
PEER = sm.OLS(Y, X).fit()


@pytest.mark.parametrize("w", [None, np.linspace(1, 4, 30)])
def test_a_fit_by_hand(w):
    peer = sm.WLS(Y, X, weights=1.0 if w is None else w).fit()
    b, e = core.least_squares_fit(X, Y, w)
    sse = core.sum_of_squares(e, w)
    errors = core.standard_error(np.eye(3), core.residual_sd(sse, 27), X, w)
    assert_close([b, errors], [peer.params, peer.bse])
    assert_close(core.t_p_value(core.t_statistic(b, errors), 27), peer.pvalues)
    assert_close(core.confidence_interval(b, errors, 27), peer.conf_int().T)
    assert_close(core.log_likelihood(sse, 30, w), peer.llf)
    assert_close(core.r_squared(peer.ess, peer.centered_tss), peer.rsquared)


def test_influence_by_hand():
    peer, h = PEER.get_influence(), core.leverage(X)
    r = core.studentized(PEER.resid, PEER.scale**0.5, h)
    assert_close(h, np.diag(X @ np.linalg.pinv(X)))
    assert_close(core.cooks_distance(r, h, 3), peer.cooks_distance[0])


def test_vif_and_durbin_watson_by_hand():
    assert_close(core.vif(X), [variance_inflation_factor(X, k) for k in (1, 2)])
    assert_close(core.durbin_watson(PEER.resid), sm.stats.durbin_watson(PEER.resid))


def test_the_core_is_the_code_that_runs(monkeypatch):
    monkeypatch.setattr(core, "cooks_distance", lambda r, h, p: np.full(len(r), 7.0))
    assert set(rk.lm("volume ~ height", rk.load("trees")).augment()["cooks_d"]) == {7}


@pytest.mark.parametrize("name", dir(core))
def test_each_formula_is_stated(name):
    assert getattr(core, name).__doc__


NO_FORMULA = {"by_group", "datasets", "faulty_data", "load", "progress", "read_table", "show"}


@pytest.mark.parametrize("name", sorted(set(rk.__all__) - NO_FORMULA))
def test_each_statistic_names_a_formula_that_exists(name):
    if inspect.isfunction(function := getattr(rk, name)):
        named = re.findall(r"rk\.core\.(\w+)", function.__doc__)
        assert named
        assert all(hasattr(core, formula) for formula in named)
