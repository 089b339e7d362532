"""Timing Python and R in the same way: the median of repeated calls, after one to warm up."""

import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from regkit.wording import number

SECONDS, FEWEST_CALLS = 0.5, 3

_R_PROGRAM = """
data <- read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE)
{setup}
work <- function() {{ {work} }}
result <- work()
times <- c()
while (length(times) < {calls} || sum(times) < {seconds}) {{
  start <- Sys.time()
  work()
  times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
}}
cat(jsonlite::toJSON(list(ms = 1000 * median(times), result = unname(result)), digits = NA))
"""


@dataclass(frozen=True)
class Row:
    workload: str
    peer: str
    ours: float
    theirs: float
    target: float | None = None
    unit: str = "ms"

    def __str__(self) -> str:
        ratio = self.theirs / self.ours
        target = (
            f"{self.target:.3g}×{'' if ratio >= self.target else ', missed'}" if self.target else ""
        )
        sizes = " | ".join(f"{number(size, 3)} {self.unit}" for size in (self.ours, self.theirs))
        return f"| {self.workload} | {self.peer} | {sizes} | {number(ratio, 2)}× | {target} |"


@dataclass(frozen=True)
class Limit:
    """A figure that has a ceiling instead of a peer."""

    workload: str
    ours: float
    ceiling: float
    unit: str

    def __str__(self) -> str:
        target = f"{self.ceiling:g} {self.unit}{'' if self.ours < self.ceiling else ', missed'}"
        return f"| {self.workload} | | {number(self.ours, 3)} {self.unit} | | | under {target} |"


def time_python(work: Callable[[], Any], seconds: float = SECONDS) -> tuple[float, Any]:
    """Milliseconds a call, and the result."""
    result, times = work(), []
    while len(times) < FEWEST_CALLS or sum(times) < seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times), result


def time_r(work: str, data: pd.DataFrame, setup: str = "") -> tuple[float, Any]:
    """Milliseconds for R code that sees the table as ``data``, and its closing numbers."""
    program = _R_PROGRAM.format(setup=setup, work=work, calls=FEWEST_CALLS, seconds=SECONDS)
    with tempfile.TemporaryDirectory() as scratch:
        table, script = Path(scratch, "data.csv"), Path(scratch, "work.R")
        data.to_csv(table, index=False)
        script.write_text(program)
        answer = json.loads(subprocess.check_output(["Rscript", script, table]))
    return answer["ms"][0], np.array(answer["result"], dtype=float)


def linear_table(rows: int, predictors: int = 1) -> pd.DataFrame:
    """y and x1, x2 and so on, from a linear model. Six decimals, so that R reads it quickly."""
    rng = np.random.default_rng(rows)
    x = rng.normal(10, 2, size=(rows, predictors))
    y = 20 + x @ rng.uniform(0.5, 2, predictors) + rng.normal(0, 2, rows)
    return pd.DataFrame({"y": y} | {f"x{k + 1}": x[:, k] for k in range(predictors)}).round(6)
