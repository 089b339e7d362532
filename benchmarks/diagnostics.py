"""The four diagnostic panels of a million rows as a PNG, and the checks of the conditions."""

import io
from collections.abc import Iterator
from functools import partial

import numpy as np
from matplotlib.figure import Figure

import regkit as rk
from benchmarks.timing import Row, linear_table, time_python, time_r
from regkit import core
from regkit.stats.least_squares import LeastSquares

R_CHECKS = """
fit <- lm(y ~ ., data)
c(lmtest::bptest(fit)$statistic, lmtest::dwtest(fit)$statistic, lmtest::resettest(fit)$statistic,
  car::vif(fit))
"""


def to_png(figure: Figure) -> list[tuple[float, float]]:
    """Save the figure, and give the lowest and highest point in each panel."""
    figure.savefig(io.BytesIO(), format="png", dpi=100)
    clouds = [
        ax.collections[0].get_offsets() if ax.collections else ax.lines[0].get_xydata()
        for ax in figure.axes
    ]
    return [(cloud[:, 1].min(), cloud[:, 1].max()) for cloud in clouds]


def plain_scatters(fit: LeastSquares) -> Figure:
    """Every row as a dot, with no smoothers and no names."""
    rows = fit.augment()
    fitted, r = rows["fitted"], rows["studentized"]
    clouds = [
        (fitted, rows["residual"]),
        (core.normal_scores(fit.n), np.sort(r)),
        (fitted, np.sqrt(r.abs())),
        (rows["leverage"], r),
    ]
    figure = Figure((8.6, 5.9))
    for ax, cloud in zip(figure.subplots(2, 2).flat, clouds, strict=True):
        ax.scatter(*cloud)
    return figure


def checks(table: object) -> list[float]:
    fit = rk.lm("y ~ .", table)
    tests = rk.breusch_pagan(fit), rk.durbin_watson(fit), rk.curvature_test(fit, degree=3)
    return [*(test.statistic for test in tests), *rk.vif(fit)]


def run() -> Iterator[Row]:
    fit = rk.lm("y ~ x1", linear_table(1_000_000))
    ours, reach = time_python(lambda: to_png(rk.plot.diagnostics(fit)))
    theirs, expected = time_python(lambda: to_png(plain_scatters(fit)))
    np.testing.assert_allclose(reach, expected, atol=0.2)  # thinning kept the extremes
    yield Row("Four diagnostic panels to PNG: 1,000,000 rows", "plain matplotlib", ours, theirs, 4)

    for rows in (50, 10_000):
        table = linear_table(rows, 5)
        ours, result = time_python(partial(checks, table))
        theirs, expected = time_r(R_CHECKS, table)
        np.testing.assert_allclose(result, expected, rtol=1e-6)
        yield Row(f"Fit, three tests and VIF: {rows:,} × 5", "lmtest and car", ours, theirs)
