"""From a file to a fit, at a large class's size and ten times it, beside pandas and statsmodels.

Each figure is from one run in a new process: processor time, and the rise in peak memory.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.timing import Row, linear_table

_PROGRAM = """
import re, sys, time, pandas as pd, regkit as rk, statsmodels.formula.api as smf
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1000
path = sys.argv[1]
{setup}
before, start = peak(), time.process_time()
result = {work}
print(1000 * (time.process_time() - start), peak() - before, result)
"""
_TOLD = {  # pandas must be told a file's habits
    "csv": "pd.read_csv(path, sep=';', decimal=',')",
    "xlsx": "pd.read_excel(path, engine='calamine')",
}
_FORMULA = "y ~ " + " + ".join(f"x{k}" for k in range(1, 10))


def beside(
    workload: str,
    peer: str,
    works: list[str],
    path: Path,
    setup: str = "",
    target: float | None = None,
) -> Iterator[Row]:
    programs = [_PROGRAM.format(setup=setup, work=work) for work in works]
    printed = [subprocess.check_output([sys.executable, "-c", code, path]) for code in programs]
    times, peaks, results = np.array([line.split() for line in printed], dtype=float).T
    np.testing.assert_allclose(*results, rtol=1e-9)
    yield Row(workload, peer, *times, target)
    yield Row(workload, peer, *np.maximum(peaks, 1), unit="MB")


def run() -> Iterator[Row]:
    if sys.platform != "linux":  # where the peak of memory is read
        return
    with tempfile.TemporaryDirectory() as scratch:
        for suffix, rows in [("csv", 50_000), ("csv", 500_000), ("xlsx", 5_000), ("xlsx", 50_000)]:
            table, path = linear_table(rows, 9), Path(scratch, f"table.{suffix}")
            if suffix == "csv":
                table.to_csv(path, index=False, sep=";", decimal=",")
            else:
                table.to_excel(path, index=False)
            reads = [f"{read}.sum().sum()" for read in ("rk.read_table(path)", _TOLD[suffix])]
            yield from beside(
                f"Read {suffix}: {rows:,} × 10",
                "pandas",
                reads,
                path,
                target=1 / 6 if rows == 500_000 else None,
            )
            if suffix == "csv":
                fits = [
                    f"rk.lm({_FORMULA!r}, data).augment()['cooks_d'].max()",
                    f"smf.ols({_FORMULA!r}, data).fit().get_influence().cooks_distance[0].max()",
                ]
                workload, setup = f"Fit and influence: {rows:,} × 10", f"data = {_TOLD['csv']}"
                yield from beside(workload, "statsmodels", fits, path, setup)
