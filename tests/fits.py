"""Fits as students bring them. Every plot and explorer draws each one, or says what it needs."""

from functools import cache

import numpy as np
import pandas as pd

import regkit as rk

ODD_NAME = "цена $5 < $x_^ βάρος, a very long name that goes on well past the end of any axis"


def table(n=40):
    rng = np.random.default_rng(5)
    x = rng.uniform(1, 9, n)
    columns = {"x": x, "y": 6 + 2 * x + rng.normal(0, 1, n), "z": rng.normal(size=n)}
    return pd.DataFrame(columns | {"g": np.resize(["u", "v"], n), "w": rng.uniform(0.5, 2, n)})


@cache
def awkward_fits():
    t = table()
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta((100 * t["x"]).round(), "D")
    return {
        "five rows": rk.lm("y ~ x", table(5)),
        "three rows": rk.lm("y ~ x", table(3)),
        "two rows": rk.lm("y ~ x", table(2)),
        "large": rk.lm("y ~ x", table(50_000)),
        "tiny and huge": rk.lm("y ~ x", t.assign(x=t["x"] * 1e-9, y=t["y"] * -1e12)),
        "timestamps": rk.lm("y ~ x", t.assign(x=t["x"] + 1.7e9)),
        "dates": rk.lm("y ~ x", t.assign(x=days)),
        "odd names": rk.lm(
            f"y ~ `{ODD_NAME}`", t.rename(columns={"x": ODD_NAME}, index=lambda k: f"$_{k}^<b>$")
        ),
        "gaps and repeated labels": rk.lm("y ~ x", t.mask(t == t.iloc[3]).rename(lambda k: k // 2)),
        "weighted, some zero": rk.lm("y ~ x", t, weights=t["w"].where(t.index > 2, 0)),
        "transformed": rk.lm("log(y) ~ I(1/x)", t),
        "curved": rk.lm("y ~ poly(x, 2)", t),
        "no intercept": rk.lm("y ~ 0 + x", t),
        "exact": rk.lm("y ~ x", t.assign(y=1 + 2 * t["x"])),
        "constant": rk.lm("y ~ x", t.assign(y=3)),
        "leverage 1": rk.lm("y ~ x", t.assign(x=np.where(t.index == 0, 9, 2))),
        "groups": rk.lm("y ~ x * g", t),
        "several predictors": rk.lm("y ~ x + z + g", t),
        "factor only": rk.lm("y ~ g", t),
        "mean only": rk.lm("y ~ 1", t),
    }
