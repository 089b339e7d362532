"""The Box-Cox profile at 401 powers. regkit also finds its true maximum and the interval."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

import regkit as rk
from benchmarks.timing import Row, linear_table, time_python, time_r
from regkit.arrays import Floats

R_WORK = """
curve <- MASS::boxcox(y ~ x1, data = data, lambda = seq(-2, 2, 0.01), plotit = FALSE)$y
curve - curve[301]
"""


def with_regkit(table: pd.DataFrame) -> Floats:
    curve = rk.box_cox(rk.lm("y ~ x1", table), bounds=(-2, 2)).profile["log_lik"].to_numpy()
    return curve - curve[300]


def run() -> Iterator[Row]:
    for rows, target in [(50, None), (10_000, 4)]:
        table = linear_table(rows).assign(y=lambda table: np.exp(table["y"] / 10).round(6))
        ours, result = time_python(partial(with_regkit, table))
        theirs, expected = time_r(R_WORK, table)
        np.testing.assert_allclose(result, expected, rtol=1e-6, atol=1e-6)
        yield Row(f"Box-Cox: {rows:,} rows", "`MASS::boxcox`", ours, theirs, target)
