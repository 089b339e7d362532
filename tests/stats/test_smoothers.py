"""The smoother and the parts of a QQ plot give R's numbers."""

import numpy as np
import pytest

import regkit as rk
from regkit import core
from tests.support import assert_close, from_r

R = from_r("smooth")


@pytest.mark.parametrize("r", R["lowess"], ids=lambda r: f"{r['data']} {r['span']:.2f}")
def test_lowess(r):
    table = rk.load(r["data"])
    curve = rk.lowess(table[r["x"]], table[r["y"]], span=r["span"], passes=r["passes"])
    assert_close(np.interp(r["along"], *curve), r["curve"], 1e-8 if len(table) <= 5000 else 1e-4)


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        ([3], [7], [7]),
        ([2, 2, 2], [1, 2, 3], [2]),
        ([1, 2, np.nan, 3, 4], [2, 4, 0, 6, 8], [2, 4, 6, 8]),
        (1.7e9 + np.arange(9), np.arange(9), np.arange(9)),
    ],
)
def test_lowess_of_degenerate_clouds(x, y, expected):
    assert_close(rk.lowess(x, y)[1], expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"y": [1]}, "one y for each x"),
        ({"y": ["a", "b"]}, "needs numbers"),
        ({"y": [np.nan, np.inf]}, "at least one pair"),
        ({"span": 67}, "span is a share"),
        ({"passes": -1}, "passes must"),
    ],
)
def test_lowess_refuses(arguments, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.lowess(**{"x": [1, 2], "y": [3, 4]} | arguments)


def test_normal_scores_and_the_quartile_line():
    for scores in R["scores"]:
        assert_close(core.normal_scores(len(scores)), scores)
    assert_close(core.quartile_line(rk.load("trees")["volume"].to_numpy()), R["quartile_line"])
