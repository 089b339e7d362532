import numpy as np
import pandas as pd
import pytest

import regkit as rk
from tests.fits import awkward_fits
from tests.support import assert_close, from_r, outside_data


def test_estimated_weights_give_the_fit_and_limits_of_r():
    expected, engel = from_r("cross_validation")["estimated_weights"], rk.load("engel")
    plain, new = rk.lm("food ~ income", engel), {"income": [500, 2000]}
    fit = rk.lm("food ~ income", engel, weights=rk.estimate_weights(plain))
    assert_close(fit.tidy()[["estimate", "std_error"]], expected["table"])
    limits = fit.predict(new, interval="prediction", weights=rk.estimate_weights(plain, new))
    assert_close(limits, expected["limits"])


def test_the_river_counts():
    river = pd.read_csv(outside_data("courses/rangitikei.csv"))
    weights = rk.estimate_weights(rk.lm("people ~ vehicle", river))
    fit = rk.lm("people ~ vehicle", river, weights=weights)
    assert fit.coef.round(6).tolist() == [-0.268200, 3.359428]
    assert fit.augment().loc[25, ["leverage", "cooks_d"]].round(6).tolist() == [0.298302, 0.584231]


def test_there_is_a_weight_for_each_row_of_the_table():
    fit = awkward_fits()["gaps and repeated labels"]
    weights = rk.estimate_weights(fit)
    assert np.flatnonzero(weights.isna()).tolist() == [3]
    assert rk.lm("y ~ x", fit.sample.table, weights=weights).n == fit.n


def test_a_fitted_spread_must_be_positive():
    x = np.arange(20.0)
    fit = rk.lm("y ~ x", {"x": x, "y": 100 * x + (-1) ** x * x**2 / 4})
    with pytest.raises(rk.RegkitError, match=r"spread is -.* in row 0 \(and in"):
        rk.estimate_weights(fit)


@pytest.mark.parametrize("kind", ["exact", "two rows", "mean only"])
def test_a_fit_that_shows_no_spread_is_refused(kind):
    with pytest.raises(rk.RegkitError, match="needs"):
        rk.estimate_weights(awkward_fits()[kind])
