"""The explorers of transformations, against statsmodels and the mathematics."""

import numpy as np
import pytest
import statsmodels.api as sm

import regkit as rk
from tests.fits import table
from tests.support import assert_close, from_r

AUTO, TREES = rk.load("auto"), rk.load("trees")
POWERS = {"inverse square": -2, "inverse": -1, "inverse square root": -1 / 2}
POWERS |= {"inverse cube root": -1 / 3, "cube root": 1 / 3, "square root": 1 / 2}
POWERS |= {"none": 1, "square": 2, "cube": 3}
# Each rung, and its derivative, for values in the tens.
RUNGS = {
    name: (lambda v, k=k: v**k, lambda v, k=k: k * v ** (k - 1)) for name, k in POWERS.items()
} | {
    "log": (np.log, np.reciprocal),
    "exp": (lambda v: np.exp(v / 10), lambda v: np.exp(v / 10) / 10),
}


def aic(y, columns, rate=1, weights=1.0):
    fit = sm.WLS(y, sm.add_constant(np.column_stack(columns)), weights).fit()
    return fit.aic + 2 - 2 * np.log(np.abs(rate)).sum()


@pytest.fixture(scope="module")
def ladder():
    return rk.explore.transformations(rk.lm("volume ~ diameter", TREES))


@pytest.mark.parametrize(("x", "y"), list(zip(RUNGS, reversed(RUNGS), strict=True)))
def test_each_rung_is_scored_on_the_original_scale_and_its_formula_fits(ladder, x, y):
    now = ladder.reset().set(x=x, y=y).numbers
    (g, rate), gx = RUNGS[y], RUNGS[x][0](TREES["diameter"])
    expected = aic(g(TREES["volume"]), [gx], rate(TREES["volume"]))
    assert_close(now["aic"], expected)
    assert_close(now["aic"] + now["gain"], aic(TREES["volume"], [TREES["diameter"]]))
    assert_close(rk.compare({"copied": rk.lm(now["formula"], TREES)})["aic"], [expected])


def test_the_quadratic_and_the_weights_are_kept():
    data = table()
    explorer = rk.explore.transformations(rk.lm("y ~ x", data, weights="w"))
    bent = np.exp(-data["x"])
    assert_close(
        explorer.set(x="negative exp", quadratic=True).numbers["aic"],
        aic(data["y"], [bent, bent**2], weights=data["w"]),
    )


@pytest.mark.parametrize(
    "formula", ["log(y) ~ I(1/x)", "-1/sqrt(y) ~ poly(log(x), 2)", "y^(1/3) ~ exp(-x)"]
)
def test_it_starts_from_the_fit_that_it_is_given(formula):
    assert rk.explore.transformations(rk.lm(formula, table())).numbers["formula"] == formula


def test_the_pictures_show_the_transformed_points_and_the_back_transformed_line(ladder):
    straight, original, *_ = ladder.reset().set(x="log", y="log").figure().axes
    logs = np.log(TREES[["diameter", "volume"]])
    (points,) = (line for line in straight.lines if line.get_marker() == "o")
    assert_close(points.get_xydata(), (logs - logs.min()) / (logs.max() - logs.min()))
    tick = next(text for text in straight.texts if text.get_text() == "30")
    assert_close(tick.get_position()[1], np.log(30 / 10.2) / np.log(77 / 10.2))
    x, y = original.lines[-1].get_data()
    assert_close(np.log(y), np.polyval(np.polyfit(*logs.T.to_numpy(), 1), np.log(x)))


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"y": "log"}, "log(y) needs positive values, but y is 0 in row 'c'"),
        ({"y": "inverse"}, "cannot divide by zero"),
        ({"x": "square root"}, "needs values of 0 or more"),
        ({"x": "square"}, "needs values of one sign"),
        ({"y": "square root"}, "no AIC on the scale of y"),
    ],
)
def test_a_choice_that_the_data_do_not_allow_says_why_and_the_explorer_goes_on(choice, message):
    data = table(5).assign(x=[-2, -1, 1, 3, 4], y=[2, 1, 0, 5, 9]).set_axis(list("abcde"))
    explorer = rk.explore.transformations(rk.lm("y ~ x", data))
    assert message in explorer.set(**choice).readout
    assert explorer.set(x="cube", y="none").numbers["formula"] == "y ~ I(x^3)"


def test_residuals_off_the_chart_are_owned_up_to():
    data = table(1000).assign(y=lambda t: t["y"].mask(t.index == 0, 99))
    assert "triangles: 1 residual." in rk.explore.transformations(rk.lm("y ~ x", data)).readout


@pytest.mark.parametrize(("power", "inside"), [(0, False), (0.5, True), (1, False)])
def test_the_box_cox_slider_follows_the_likelihood(power, inside):
    now, y = rk.explore.box_cox().set(power=power).numbers, TREES["volume"]
    z = (y**power - 1) / power if power else np.log(y)
    expected = 3 - aic(z, [TREES["diameter"]], y ** (power - 1)) / 2
    top = from_r("transformations")["powers"][0]["top"]
    assert_close([now["log_lik"], now["drop"]], [expected, top - expected])
    assert now["inside"] == inside


@pytest.mark.parametrize(("x", "step"), [(60, 10), (200, 55)])
def test_the_tangent_and_the_step_are_those_of_a_power_law(x, step):
    explorer = rk.explore.tangent().set(x=x, step=step)
    fit = sm.OLS(np.log(AUTO["mpg"]), sm.add_constant(np.log(AUTO["horsepower"]))).fit()
    rows = np.array([[1, np.log(x)], [1, np.log(x + step)]])
    (old, new), b = np.exp(rows @ fit.params), fit.params.iloc[1]
    gradient = new * rows[1] - old * rows[0]
    assert explorer.numbers == pytest.approx(
        {
            "slope": b * old / x,
            "guess": b * old / x * step,
            "change": new - old,
            "std_error": np.sqrt(gradient @ fit.cov_params() @ gradient),
            "model_slope": b / x,
            "model_change": np.log(new / old),
        }
    )
    assert ("beyond the data" in explorer.readout) == (x + step > AUTO["horsepower"].max())


def test_either_end_of_the_step_can_be_dragged():
    explorer = rk.explore.tangent().set(x=100, step=20)
    assert_close(explorer.handles()[:, 0], [100, 120])
    assert explorer.dragged(0, 80.2, 0) == {"x": 80}
    assert explorer.dragged(1, 150, 0) == pytest.approx({"step": 50})


def test_the_models_scale_shows_the_straight_line():
    ax = rk.explore.tangent().set(x=100, step=50).figure().axes[1]
    points, line, *_, step = ax.lines
    logs = np.log(AUTO[["horsepower", "mpg"]]).to_numpy()
    assert ax.get_xlabel() == "log(horsepower)"
    assert_close(points.get_xydata(), logs)
    assert_close(line.get_ydata(), np.polyval(np.polyfit(*logs.T, 1), line.get_xdata()))
    assert_close(step.get_xdata(), np.log([100, 150, 150]))


def test_no_slider_moves_the_axes():
    fit = rk.lm("y ~ x", table(100).assign(y=lambda t: t["y"].mask(t.index == 0, 99)))
    for explorer, moves in [
        (rk.explore.transformations(fit), [{"y": "cube"}, {"y": "inverse"}, {"x": "log"}]),
        (rk.explore.box_cox(fit), [{"power": 2}, {"power": -1}]),
    ]:
        assert "triangles: 1 residual." in explorer.readout
        figures = [explorer.set(**move).figure() for move in moves]
        assert len({tuple(ax.axis() for ax in figure.axes) for figure in figures}) == 1


def test_the_key_does_not_call_a_mean_a_median(ladder):
    assert ladder.reset().figure().axes[1].get_legend().get_texts()[0].get_text() == "Fitted curve"
