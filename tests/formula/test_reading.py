"""A formula that R would quietly misread, or cannot read, gets a message with the remedy."""

import re

import pytest

import regkit as rk
from regkit.formula.terms import read_formula

COLUMNS = ("y", "x", "z", "body mass", "cost ($)", "2020")


@pytest.mark.parametrize(
    ("formula", "remedy"),
    [
        ("y ~ x + x^2", "I(x^2)"),
        ("y ~ x + x**2", "I(x**2)"),
        ("y ~ log(x)^2", "I(log(x)^2)"),
        ("y ~ 1/x", "I(1/x)"),
        ("y ~ x/z", "I(x/z)"),
        ("y ~ z/x", "z + z:x"),
        ("y ~ x*x", "I(x * x)"),
        ("y ~ 2*x", "inside I()"),
        ("y ~ x - z", "I(x - z)"),
        ("y ~ -x", "I(-x)"),
        ("y ~ body mass", "'y ~ `body mass`'"),
        ("y ~ 'body mass'", "'y ~ `body mass`'"),
        ("log(cost ($)) ~ x", "'log(`cost ($)`) ~ x'"),
        ("y ~ 2020", "'y ~ `2020`'"),
        ("y ~ body_mass", "Did you mean 'body mass'?"),
        ("y ~ X", "Did you mean 'x'?"),
        ("y ~ COLUMNS", "no column 'COLUMNS'"),
        ("y ~ . - q", "q is not among the terms"),
        ("y ~ I(x - mean(x))", "center(x)"),
        ("y ~ np.log(x)", "Write log()"),
        ("y ~ log(x, 2)", "log2"),
        ("y ~ sin(x)", "It knows"),
        ("y ~ poly(x)", "poly(x, 3)"),
        ("y ~ poly(x, 2, raw=TRUE)", "x + I(x^2)"),
        ("y ~ log(factor(x))", "term of its own"),
        ("y ~ I(x > 3)", "comparison"),
        ("y ~ I(2)", "names no column"),
        ("y ~ x + y", "'y' is also on the right"),
        ("log(y) ~ y", "'y' is also on the right"),
        ("y ~ 0", "y ~ 1"),
        ("y = x", "no ~"),
        ("~ x", "character 1"),
        ("y ~ x +", "ends where it needs a column"),
        ("y ~ log(x", "closing bracket"),
        ("y ~ x ~ z", "one ~"),
        ("y ~ print('x')", "back-ticks"),
    ],
)
def test_refused(formula, remedy):
    with pytest.raises(rk.RegkitError, match=re.escape(remedy)):
        read_formula(formula, COLUMNS)


@pytest.mark.parametrize("name", ["yield", "lambda", "I", "C", "log", "a.b", "βάρος", "вес", "e1"])
def test_any_plain_name_just_works(name):
    fit = rk.lm(f"y ~ {name}", {"y": [1, 2, 6], name: [0, 1, 2]})
    assert fit.coef[name] == pytest.approx(2.5)
