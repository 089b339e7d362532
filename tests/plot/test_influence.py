from itertools import combinations

import numpy as np
import pytest
import statsmodels.formula.api as smf

import regkit as rk
from regkit.plot.marks import thin
from tests.support import assert_close

CRIME = rk.load("statecrime")
FIT = rk.lm("murder ~ single_parent", CRIME)
PEER = smf.ols("murder ~ single_parent", CRIME).fit().get_influence().summary_frame()


def scatter(ax):
    return next(line for line in ax.lines if line.get_marker() == "o").get_xydata()


def test_the_points_are_the_measures():
    h, r, d = PEER["hat_diag"], PEER["standard_resid"], PEER["cooks_d"]
    assert_close(scatter(rk.plot.index(FIT)).T, [np.arange(1, 52), d])
    assert_close(scatter(rk.plot.residual_leverage(FIT)).T, [h, r])
    assert_close(scatter(rk.plot.cooks_leverage(FIT)).T, [h / (1 - h), d])


def test_cooks_distance_is_constant_along_a_contour():
    contours = [line.get_data() for line in rk.plot.residual_leverage(FIT).lines[-4:]]
    for (h, r), distance in zip(contours, [0.5, 0.5, 1, 1], strict=True):
        assert_close(r**2 / 2 * h / (1 - h), np.full(len(h), distance))


def test_the_lines_with_and_without_a_row():
    lines = rk.plot.with_and_without(FIT, "Utah").lines[-2:]
    for line, rows in zip(lines, [CRIME, CRIME.drop("Utah")], strict=True):
        expected = np.polyfit(rows["single_parent"], rows["murder"], 1)
        assert_close(np.polyfit(*line.get_data(), 1), expected)


@pytest.mark.parametrize("plot", [rk.plot.index, rk.plot.cooks_leverage])
def test_the_three_most_extreme_rows_are_named_without_overlap(plot):
    ax = plot(FIT)
    ax.figure.draw_without_rendering()
    texts = ax.artists[0].texts
    assert [text.get_text() for text in texts] == PEER["cooks_d"].nlargest(3).index.tolist()
    boxes = [text.get_window_extent() for text in texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_thinning_keeps_every_row_that_stands_apart():
    x, y = np.random.default_rng(0).normal(size=(2, 200_000))
    x[:3], y[:3] = [9, 0, -6], [0, 8, 6]
    kept = thin(x, y)
    assert kept[:3].tolist() == [0, 1, 2]
    assert len(kept) < 10_000
