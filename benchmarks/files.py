"""Reading a large file, and one ten times larger, beside pandas when told the file's habits."""

import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

import regkit as rk
from benchmarks.timing import Row, linear_table, time_python

EUROPEAN: dict[str, Any] = {"sep": ";", "decimal": ","}


def peak_megabytes(work: Callable[[], Any]) -> float:
    """The most that Python and NumPy hold at once. The spreadsheet library's own is not seen."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        for suffix, rows in [("csv", 50_000), ("csv", 500_000), ("xlsx", 5_000), ("xlsx", 50_000)]:
            table, path = linear_table(rows, 9), Path(scratch, f"table.{suffix}")
            if suffix == "csv":
                table.to_csv(path, index=False, **EUROPEAN)
                peer = partial(pd.read_csv, path, **EUROPEAN)
            else:
                table.to_excel(path, index=False)
                peer = partial(pd.read_excel, path, engine="calamine")
            read = partial(rk.read_table, path)
            (ours, result), (theirs, expected) = time_python(read), time_python(peer)
            pd.testing.assert_frame_equal(result, expected)
            workload = f"Read {suffix}: {rows:,} × 10"
            yield Row(workload, "pandas", ours, theirs)
            yield Row(workload, "pandas", peak_megabytes(read), peak_megabytes(peer), unit="MB")
