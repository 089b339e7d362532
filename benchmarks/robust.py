"""Huber and MM fits, on tables in which a tenth of the responses are outliers."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

import regkit as rk
from benchmarks.timing import Row, linear_table, time_python, time_r
from regkit.arrays import Floats

ROUNDS = 3  # a machine's drift can exceed these margins, so the middle ratio is reported


def contaminated(rows: int) -> pd.DataFrame:
    table = linear_table(rows)
    table.loc[::10, "y"] += 20
    return table


def huber(table: pd.DataFrame) -> Floats:
    return rk.robust("y ~ x1", table, method="huber").coef.to_numpy()


def mm(table: pd.DataFrame) -> Floats:
    """With standard errors, which lmrob always computes."""
    return rk.robust("y ~ x1", table).tidy().to_numpy()[:, :2].ravel("F")


WORKLOADS = [
    ("Huber", huber, "MASS::rlm", "coef(fit)", [None, 5]),
    ("MM", mm, "robustbase::lmrob", "c(coef(fit), sqrt(diag(fit$cov)))", [None, 4]),
]


def run() -> Iterator[Row]:
    for name, work, peer, numbers, targets in WORKLOADS:
        for rows, target in zip([1000, 100_000], targets, strict=True):
            table, rounds = contaminated(rows), []
            for _ in range(ROUNDS):
                ours, result = time_python(partial(work, table))
                theirs, expected = time_r(f"fit <- {peer}(y ~ x1, data); {numbers}", table)
                np.testing.assert_allclose(result, expected, rtol=1e-5)
                rounds.append(Row(f"{name}: {rows:,} rows", f"`{peer}`", ours, theirs, target))
            yield sorted(rounds, key=lambda row: row.theirs / row.ours)[ROUNDS // 2]
