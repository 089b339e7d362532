"""Kernel time and bytes for one step of a slider, against making the figure anew.

Each slider is swept over its range, and an explorer's slowest is taken, by its median step. Then
each explorer that takes a fit is opened on a student's own, of three sizes.
"""

import io
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from inspect import signature
from typing import Any

import numpy as np

import regkit as rk
from benchmarks.timing import Limit, Row, linear_table, time_python
from regkit.explore.controls import Control, choices, extremes

DENSITY = 200
STEPS = 24  # more values than any explorer remembers


def sweep(control: Control) -> list[Any]:
    if hasattr(control, "min"):
        return [type(control.value)(v) for v in np.linspace(control.min, control.max, STEPS)]
    if isinstance(control.value, tuple):
        return [tuple(choices(control)[:k]) for k in range(STEPS)]
    return ((choices(control) if hasattr(control, "options") else extremes(control)) * STEPS)[
        :STEPS
    ]


def slowest_step(name: str) -> tuple[Row, float]:
    """Its time, and the median kilobytes of the explorer's frames."""
    explorer, times, sizes = getattr(rk.explore, name)(), defaultdict(list), []
    anew, _ = time_python(
        lambda: explorer.figure().savefig(io.BytesIO(), format="png", dpi=DENSITY)
    )
    sliders = {k: c for k, c in explorer.controls.items() if "Slider" in type(c).__name__}
    for key, control in (sliders or explorer.controls).items():
        for value in sweep(control):
            if value != control.value:
                start = time.perf_counter()
                control.value = value
                times[key].append(1000 * (time.perf_counter() - start))
                frame = explorer._canvas.frame
                sizes.append(len(frame["numbers"]) + len(json.dumps(frame | {"numbers": 0})))
        explorer.reset()
    step, key = max((statistics.median(steps), key) for key, steps in times.items())
    return Row(f"`{name}`: {key}", "the figure anew", step, anew, 8), statistics.median(
        sizes
    ) / 1000


def first_picture(name: str, fit: Any) -> float:
    start = time.perf_counter()
    with suppress(rk.RegkitError):  # it needs another kind of fit
        getattr(rk.explore, name)(fit)._repr_mimebundle_()
    return time.perf_counter() - start


def run() -> Iterator[Row | Limit]:
    rows, sizes = zip(*map(slowest_step, rk.explore.__all__), strict=True)
    ranked = sorted(rows, key=lambda row: row.theirs / row.ours)
    yield from ranked[:4]
    middle = ranked[len(ranked) // 2]
    yield replace(middle, workload=f"The median explorer, {middle.workload}", target=35)
    yield Limit("A frame: the median explorer", statistics.median(sizes), 6, "kB")
    yield Limit("A frame: the largest", max(sizes), 50, "kB")
    names = [n for n in rk.explore.__all__ if "fit" in signature(getattr(rk.explore, n)).parameters]
    for n in (50, 5000, 1_000_000):
        table = linear_table(n).assign(x1=lambda t: t["x1"] + 5, g=np.arange(n) % 3)
        times = {name: first_picture(name, rk.lm("y ~ x1", table)) for name in names}
        for name in sorted(times, key=times.__getitem__, reverse=True)[: 1 + 5 * (n > 5000)]:
            yield Limit(f"First picture on {n:,} rows: `{name}`", times[name], 2, "s")
