"""The transformed fits of published courses, to the digits that they print."""

import pandas as pd
import pytest

import regkit as rk
from tests.support import outside_data


def course_data(name):
    return pd.read_csv(outside_data(f"courses/{name}.csv")).rename(lambda row: row + 1)


def assert_prints(values, text):
    """Each value rounds to the next number of the text."""
    for value, printed in zip(values, text.split(), strict=True):
        assert f"{value:.{len(printed.partition('.')[2])}f}" == printed


@pytest.fixture(scope="module")
def cars():
    return rk.lm("log(CMPG) ~ I(1/Weight)", course_data("cars04")).without([69, 70, 94])


def headline(fit):
    return [*fit.coef, fit.tidy()["std_error"].iloc[1], fit.sigma, fit.glance()["r_squared"]]


def test_the_cars_fits(cars):
    every_car = course_data("cars04")
    plain, logged = (rk.lm(f"{y} ~ I(1/Weight)", every_car) for y in ("CMPG", "log(CMPG)"))
    assert_prints(headline(plain), "-0.5651 70.7812 2.5606 3.09 0.6508")
    assert_prints(headline(logged), "2.03375 3.22138 0.09094 0.1098 0.7537")
    assert_prints(headline(cars), "2.06635 3.09371 0.07948 0.09357 0.7882")
    assert (plain.df_resid, len(plain.dropped), cars.df_resid) == (410, 16, 407)


def test_the_cars_slopes(cars):
    assert_prints(rk.slopes(cars, "Weight").iloc[0, :2], "-0.273 0.007")
    assert_prints(rk.slopes(cars, "Weight", at="mean").iloc[0, :2], "-0.242 0.00622")
    with pytest.warns(rk.RegkitWarning, match="Extrapolating"):  # the lightest car weighs 2.035
        found = rk.slopes(cars, "Weight", at=[2, 4, 6])
    assert_prints(found["estimate"], "-0.7734 -0.1934 -0.0859")
    assert_prints(rk.slopes(cars, "Weight", scale="original")["estimate"], "-5.81")


def test_the_cars_contrasts(cars):
    def change(step, scale="model"):
        return rk.contrast(cars, "Weight", step=step, scale=scale).iloc[0, :2]

    on_log_scale = [change(step).iloc[0] for step in (1, "sd", "2sd", "iqr")]
    assert_prints(on_log_scale, "-0.207746 -0.177565 -0.366588 -0.213991")
    assert_prints(change("sd", "original"), "-3.37 0.0859")
    assert_prints(change("iqr", "original"), "-4.1 0.1059")


@pytest.mark.parametrize(
    ("interval", "text"),
    [("confidence", "37.08473 35.46636 38.77696"), ("prediction", "37.08473 28.99050 47.43889")],
)
def test_the_cars_predictions(cars, interval, text):
    with pytest.warns(rk.RegkitWarning, match="Extrapolating"):
        found = cars.predict({"Weight": 2}, interval=interval, level=0.99, scale="original")
    assert_prints(found.iloc[0], text)


def test_the_cube_root_of_the_horses_hearts():
    summary = rk.lm("WEIGHT^(1/3) ~ EXTDIA", course_data("horsehearts")).glance()
    measures = ["r_squared", "sigma", "statistic", "aic", "bic"]
    assert_prints(summary[measures], "0.616 0.128 70.498 -54.588 -49.102")


def test_the_horses_transformations_compare_on_one_scale():
    hearts = course_data("horsehearts")
    lefts = ["WEIGHT", "WEIGHT^(1/3)", "log(WEIGHT)", "-WEIGHT^(-1/3)", "1000*WEIGHT"]
    fits = {left: rk.lm(f"{left} ~ EXTDIA", hearts) for left in lefts}
    assert_prints(rk.compare(fits)["aic"], "106.8 89.0 82.9 79.0 106.8")
    power = rk.box_cox(fits["WEIGHT"])
    assert_prints([power.best, power.lower, power.upper], "-0.69384 -1.279 -0.108")
