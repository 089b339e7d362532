"""Hard problems with certified or exact answers."""

import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import regkit as rk
from tests.support import assert_close, outside_data

SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Longley", *(f"Wampler{k}" for k in range(1, 6))]


def nist_problem(name):
    lines = outside_data(f"nist/{name}.dat").read_text().splitlines()
    certified = [line.split()[1:] for line in lines[:60] if re.match(r"\s*B\d+ ", line)]
    estimates, errors = np.array(certified, dtype=float).T
    table = pd.DataFrame(np.loadtxt(lines[60:])).add_prefix("x").rename(columns={"x0": "y"})
    powers = " + ".join(f"I(x1^{k})" for k in range(1, len(estimates)))
    right = "0 + x1" if name.startswith("NoInt") else "." if name == "Longley" else powers
    return rk.lm(f"y ~ {right}", table), estimates, errors


@pytest.mark.filterwarnings("ignore:The fit is exact")
@pytest.mark.parametrize(("name", "digits"), [*((name, 13) for name in SETS), ("Filip", 7)])
def test_nist_certified_values(name, digits):
    fit, estimates, errors = nist_problem(name)
    np.testing.assert_allclose(fit.coef, estimates, rtol=10.0**-digits)
    np.testing.assert_allclose(fit.tidy()["std_error"], errors, rtol=10.0 ** -(digits - 1))


def exact_line(x, y):
    x, y = ([Fraction(value) for value in values.tolist()] for values in (x, y))
    x_bar, y_bar = sum(x) / len(x), sum(y) / len(y)
    slope = sum((a - x_bar) * b for a, b in zip(x, y, strict=True)) / sum(
        (a - x_bar) ** 2 for a in x
    )
    return [float(y_bar - slope * x_bar), float(slope)]


@pytest.mark.parametrize("offset", [1.7e9, 1.7e12])
@pytest.mark.parametrize("noise", [1, 0.01])
def test_timestamps_as_x(offset, noise):
    steps = np.arange(11.0) ** 1.1
    x, y = offset + steps, 2 * steps + np.random.default_rng(1).normal(0, noise, 11)
    fit, shifted = rk.lm("y ~ x", {"x": x, "y": y}), rk.lm("y ~ x", {"x": x - offset, "y": y})
    np.testing.assert_allclose(fit.coef, exact_line(x, y), rtol=1e-13)
    assert_close(fit.augment().iloc[:, 2:], shifted.augment().iloc[:, 2:])
    assert_close(fit.predict(interval="prediction"), shifted.predict(interval="prediction"))


def test_cubic_in_calendar_year_equals_the_centred_cubic():
    table = {"year": np.arange(2001, 2011), "y": np.random.default_rng(2).normal(size=10)}
    raw = rk.lm("y ~ year + I(year^2) + I(year^3)", table)
    centred = rk.lm("y ~ I(year - 2005) + I((year - 2005)^2) + I((year - 2005)^3)", table)
    assert_close(raw.fitted, centred.fitted)
    assert_close(raw.tidy().iloc[-1], centred.tidy().iloc[-1])


def test_a_wild_typing_error_leaves_the_other_rows_sigma_intact():
    table = pd.DataFrame({"x": np.arange(12.0), "y": np.random.default_rng(3).normal(size=12)})
    clean = rk.lm("y ~ x", table.drop(4))
    table.loc[4, "y"] = 1e9
    assert_close(rk.lm("y ~ x", table).augment().loc[4, "sigma_without"], clean.sigma, 1e-6)
