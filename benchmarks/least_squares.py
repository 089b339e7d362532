"""A fit with its coefficient table and influence measures, and the time to a first fit."""

import compileall
import subprocess
import sys
import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

import regkit as rk
from benchmarks.timing import Row, linear_table, time_python, time_r
from regkit.arrays import Floats

R_WORK = """
fit <- lm(y ~ ., data); table <- coef(summary(fit)); limits <- confint(fit)
inf <- lm.influence(fit)
measures <- list(rstandard(fit, infl = inf), rstudent(fit, infl = inf), dffits(fit, infl = inf))
c(table[, 2], max(cooks.distance(fit, infl = inf)))
"""
FIRST_FIT = "import {}('y ~ x', {{'y': [1, 2, 4, 3], 'x': [1, 2, 3, 4]}}){}"


def with_regkit(table: pd.DataFrame) -> Floats:
    fit = rk.lm("y ~ .", table)
    return np.append(fit.tidy()["std_error"].to_numpy(), fit.augment()["cooks_d"].max())


def with_statsmodels(table: pd.DataFrame) -> Floats:
    fit = smf.ols("y ~ x1", table).fit()
    errors = fit.summary2().tables[1]["Std.Err."]
    return np.append(errors.to_numpy(), fit.get_influence().summary_frame()["cooks_d"].max())


def in_new_process(script: str) -> float:
    return time_python(lambda: subprocess.run([sys.executable, "-c", script], check=True))[0]


def peak_megabytes(table: pd.DataFrame) -> tuple[float, float]:
    """The most that each side's own allocator holds during the work, with the table."""
    tracemalloc.start()
    with_regkit(table)
    ours = tracemalloc.get_traced_memory()[1] + table.memory_usage().sum()
    tracemalloc.stop()
    measured = f"gc(reset = TRUE); local({{ {R_WORK} }}); 2^20 * sum(gc()[, 6])"
    return ours / 1e6, time_r(measured, table)[1][0] / 1e6


def run() -> Iterator[Row]:
    for rows, predictors, target in [(50, 1, None), (10_000, 5, 4), (1_000_000, 10, 10)]:
        table = linear_table(rows, predictors)
        workload = f"Fit, `tidy`, `augment`: {rows:,} × {predictors}"
        ours, result = time_python(partial(with_regkit, table))
        peers = {"R": (time_r(R_WORK, table), target)}
        if rows == 50:
            peers["statsmodels"] = (time_python(partial(with_statsmodels, table)), 8)
        for peer, ((theirs, expected), goal) in peers.items():
            np.testing.assert_allclose(result, expected, rtol=1e-8)
            yield Row(workload, peer, ours, theirs, goal)

    yield Row(f"{workload}, peak memory", "R", *peak_megabytes(table), 2, "MB")

    compileall.compile_dir(rk.__path__[0], quiet=1)  # as pip does for an installed package
    ours = in_new_process(FIRST_FIT.format("regkit as rk; rk.lm", ""))
    theirs = in_new_process(FIRST_FIT.format("statsmodels.formula.api as smf; smf.ols", ".fit()"))
    yield Row("Import and a first fit", "statsmodels", ours, theirs, 2)
