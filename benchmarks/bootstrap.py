"""Bootstrap standard errors and percentile intervals, against `boot` with R's barest fitter."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

import regkit as rk
from benchmarks.timing import Row, linear_table, time_python, time_r
from regkit.arrays import Floats

R_WORK = """
x <- model.matrix(y ~ ., data); y <- data$y
draws <- boot::boot(seq_along(y), function(d, i) .lm.fit(x[i, ], y[i])$coefficients, R = 2000)$t
limits <- apply(draws, 2, quantile, c(0.025, 0.975))
apply(draws, 2, sd)
"""


def with_regkit(table: pd.DataFrame) -> Floats:
    return rk.bootstrap(rk.lm("y ~ .", table), resamples=2000).tidy()["std_error"].to_numpy()


def run() -> Iterator[Row]:
    for rows, predictors, target in [(50, 1, 5), (10_000, 5, None)]:
        table = linear_table(rows, predictors)
        ours, result = time_python(partial(with_regkit, table))
        theirs, expected = time_r(R_WORK, table, setup="set.seed(1)")
        # The two draw different resamples, so their standard errors differ by about 2%.
        np.testing.assert_allclose(result, expected, rtol=0.08)
        workload = f"Bootstrap, 2,000 resamples: {rows:,} × {predictors}"
        yield Row(workload, "`boot` with `.lm.fit`", ours, theirs, target)
