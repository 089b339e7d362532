"""Backward selection by BIC, where half of the predictors matter."""

from collections.abc import Iterator

import numpy as np

import regkit as rk
from benchmarks.timing import Row, linear_table, time_python, time_r


def run() -> Iterator[Row]:
    table, rng = linear_table(5_000, 15), np.random.default_rng(0)
    table = table.assign(**{f"z{k}": rng.normal(size=5_000).round(6) for k in range(15)})
    ours, result = time_python(lambda: rk.select(rk.lm("y ~ .", table)).coef)
    theirs, expected = time_r("coef(step(lm(y ~ ., data), k = log(5000), trace = 0))", table)
    np.testing.assert_allclose(result, expected, rtol=1e-8)
    yield Row("Backward selection: 5,000 rows, 30 terms", "`step`", ours, theirs, 10)
