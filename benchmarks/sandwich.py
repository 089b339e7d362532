"""A fit with standard errors that allow for uneven spread, or for groups."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import regkit as rk
from benchmarks.timing import Row, linear_table, time_python, time_r
from regkit.arrays import Floats

FORMULA = "y ~ " + " + ".join(f"x{k}" for k in range(1, 11))


def with_regkit(table: pd.DataFrame, **choice: Any) -> Floats:
    return rk.lm(FORMULA, table, **choice).tidy()["std_error"].to_numpy()


def run() -> Iterator[Row]:
    table = linear_table(100_000, 10).assign(g=np.arange(100_000) % 500)
    for name, choice, call, target in [
        ("HC3", {"se": "HC3"}, "vcovHC(fit)", 8),
        ("cluster errors", {"cluster": "g"}, "vcovCL(fit, data$g, type = 'HC1')", 3),
    ]:
        ours, result = time_python(partial(with_regkit, table, **choice))
        theirs, expected = time_r(
            f"fit <- lm({FORMULA}, data); sqrt(diag(sandwich::{call}))", table
        )
        np.testing.assert_allclose(result, expected, rtol=1e-8)
        yield Row(f"A fit with {name}: 100,000 × 10", "`lm` and `sandwich`", ours, theirs, target)
