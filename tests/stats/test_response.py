"""Back-transformation and Jacobians, against the mathematics."""

import numpy as np
import pytest

import regkit as rk
from regkit.stats.original_scale import Response
from tests.fits import table
from tests.support import assert_close

TABLE = table().assign(p=lambda t: t["y"] / 30, minus=lambda t: -t["y"])


def response(left):
    return Response.of(rk.lm(f"{left} ~ x", TABLE).sample)


@pytest.mark.parametrize(
    "left",
    [
        *["y", "log(y)", "log2(y)", "log10(y + 1)", "sqrt(y)", "exp(y/10)", "exp(-y/10)", "2^p"],
        *["0.5^p", "1/y", "-1/y", "100/minus", "y^(1/3)", "-y^(-1/3)", "y^2", "minus^2", "z^3"],
        *["minus^-1", "minus^-2", "abs(minus)", "(y^0.3 - 1)/0.3", "3 - 2*y", "scale(log(y))"],
        *["I(sqrt(40 - y))", "log(p/(1 - p))", "log(1 - p) - log(p)", "y + sqrt(y)"],
        "log(z + sqrt(z^2 + 1))",
    ],
)
def test_going_back_undoes_any_monotone_response(left):
    sample = rk.lm(f"{left} ~ x", TABLE).sample
    found = Response.of(sample)
    assert_close(found.back(sample.y.reshape(4, 10)), TABLE[found.name].values.reshape(4, 10))
    assert not found.outside(sample.y).any()
    assert np.isnan(found.back(np.array([np.nan]))).all()


def test_a_logit_is_undone_far_beyond_the_data():
    logits = np.array([-20.0, -5, 0, 5, 20])
    assert_close(response("log(p/(1 - p))").back(logits), 1 / (1 + np.exp(-logits)))


@pytest.mark.parametrize(
    ("left", "impossible", "end"),
    [("sqrt(y)", -1, 0), ("1/y", -1, np.inf), ("-1/y", 1, np.inf), ("1/minus", 1, -np.inf)],
)
def test_a_value_that_no_response_gives_goes_to_the_end_of_the_scale(left, impossible, end):
    values = np.array([impossible], dtype=float)
    assert response(left).back(values) == end
    assert response(left).outside(values).all()


@pytest.mark.parametrize(
    "left", ["(y - 10)**2", "abs(z)", "1/z", "0*y", "y^0", "1^y", "y*(30 - y)", "z + 1/z"]
)
def test_a_response_that_turns_cannot_be_undone(left):
    with pytest.raises(rk.RegkitError, match="only rises or only falls"):
        response(left)


def test_a_response_of_two_columns_has_no_original_scale():
    with pytest.raises(rk.RegkitError, match="uses 'y' and 'w'"):
        response("y/w")


def test_aic_on_the_original_scale_takes_off_twice_the_log_jacobian():
    y = TABLE["y"]
    jacobians = {
        "y": 0,
        "1000*y": len(y) * np.log(1000),
        "log(y)": -np.log(y).sum(),
        "1/y": -2 * np.log(y).sum(),
    }
    fits = {left: rk.lm(f"{left} ~ 1", TABLE) for left in jacobians}
    expected = [fits[left].glance()["aic"] - 2 * jacobians[left] for left in fits]
    assert_close(rk.compare(fits)["aic"], expected)


def test_only_shifts_and_rescalings_are_linear():
    lefts = ["y", "scale(y)", "3 - y/2", "log(y)", "y^2"]
    assert [response(left).linear for left in lefts] == [True, True, True, False, False]
