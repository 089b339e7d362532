"""The readouts agree with statsmodels on the same moved data."""

import numpy as np
import pytest
import statsmodels.formula.api as smf

import regkit as rk
from tests.fits import table
from tests.support import assert_close


@pytest.mark.parametrize("right", ["x", "I(1/x)", "x + I(x**2)", "0 + x"])
def test_dragged_points_stay_and_the_numbers_follow(right):
    data = table()
    drag = rk.explore.outlier_drag(rk.lm(f"y ~ {right}", data))
    for row, x, y in [(3, 12.0, 5.0), (7, 0.8, 30.0), (3, 5.0, 5.0)]:
        numbers = drag.set(row=row, x=x, y=y).numbers
        data.loc[row, ["x", "y"]] = x, y
        model, rest = (smf.ols(f"y ~ {right}", rows).fit() for rows in (data, data.drop(row)))
        measures = model.get_influence().summary_frame().loc[row]
        expected = {
            "leverage": measures["hat_diag"],
            "residual": model.resid[row],
            "studentized": measures["standard_resid"],
            "cooks_d": measures["cooks_d"],
            "slope": model.params.iloc[-1],
            "slope_without": rest.params.iloc[-1],
        }
        assert numbers == pytest.approx(expected)
        assert f"Cook's distance {measures['cooks_d']:.2f}" in drag.readout
    assert (drag.set(row=7)["x"], drag["y"]) == (0.8, 30)


def test_a_weighted_point_keeps_its_weight():
    data = table()
    drag = rk.explore.outlier_drag(rk.lm("y ~ x", data, weights="w")).set(row=0, x=11, y=3)
    data.loc[0, ["x", "y"]] = 11, 3
    assert_close(drag.numbers["slope"], np.polyfit(data["x"], data["y"], 1, w=data["w"] ** 0.5)[0])


def test_a_residual_beyond_the_panel_is_announced():
    drag = rk.explore.outlier_drag(rk.lm("y ~ x", table(2000)))
    assert "off the chart" in drag.set(x=5, y=drag.controls["y"].max).readout


def test_rows_left_out():
    crime, out = rk.load("statecrime"), ["Utah", "Louisiana"]
    rest = smf.ols("murder ~ single_parent", crime.drop(out)).fit()
    numbers = rk.explore.leave_out().set(rows=out).numbers
    assert_close(
        [numbers[name] for name in ("n", "slope_without", "sigma", "r_squared")],
        [49, rest.params.iloc[1], rest.scale**0.5, rest.rsquared],
    )
    assert "Too few" in rk.explore.leave_out().set(rows=list(crime.index[1:])).readout
