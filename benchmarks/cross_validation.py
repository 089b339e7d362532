"""Five folds, repeated 100 times on 46 rows, against hand-written loops in R on the same splits."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

import regkit as rk
from benchmarks.timing import Row, linear_table, time_python, time_r
from regkit.arrays import Floats
from regkit.stats.fit import Fit

FOLDS, REPEATS = 5, 100
R_SETUP = "x <- cbind(1, data$x1); y <- data$y; folds <- as.matrix(data[-(1:2)])"
R_LOOP = """
scores <- matrix(0, max(folds), ncol(folds))
for (r in seq_len(ncol(folds))) for (k in seq_len(nrow(scores))) {
  held <- folds[, r] == k
  scores[k, r] <- sqrt(mean((y[held] - x[held, ] %*% FIT$coefficients)^2))
}
c(scores)
"""


def scores(fit: Fit) -> Floats:
    return rk.cross_validate({"model": fit}, folds=FOLDS, repeats=REPEATS).scores.to_numpy()[:, 0]


def run() -> Iterator[Row]:
    table = linear_table(46)
    plain, huber = rk.lm("y ~ x1", table), rk.robust("y ~ x1", table, method="huber")
    splits = rk.cross_validate(plain, folds=FOLDS, repeats=REPEATS).splits
    repeat, fold = np.divmod(np.arange(len(splits)).repeat(splits.sizes), FOLDS)
    labels = np.empty((len(table), REPEATS), dtype=int)
    labels[splits.rows, repeat] = fold + 1
    with_folds = table.join(pd.DataFrame(labels).add_prefix("repeat"))
    for name, fit, peer, call, target in [
        ("least squares", plain, ".lm.fit", ".lm.fit(x[!held, ], y[!held])", 5),
        ("Huber", huber, "rlm", "MASS::rlm(y ~ x1, data[!held, 1:2], maxit = 200)", 30),
    ]:
        ours, result = time_python(partial(scores, fit))
        theirs, expected = time_r(R_LOOP.replace("FIT", call), with_folds, R_SETUP)
        np.testing.assert_allclose(result, expected, rtol=1e-8)
        workload = f"{FOLDS} folds × {REPEATS} repeats, 46 rows: {name}"
        yield Row(workload, f"an R loop over `{peer}`", ours, theirs, target)
