"""Kernel time for one step of a control, on a dense screen, against making the figure anew.

Each control is swept over its range. An explorer's slowest is reported, by its median step, and
separately the slowest of the steps that move the axes.
"""

import io
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

import regkit as rk
from benchmarks.timing import Row, time_python
from regkit.explore.controls import Control, choices, extremes
from regkit.explore.explorer import Explorer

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


def rows_for(name: str, explorer: Explorer) -> Iterator[Row]:
    explorer._on_message(pixels=round(DENSITY * explorer._grid["size"][0]))
    anew, _ = time_python(
        lambda: explorer.figure().savefig(io.BytesIO(), format="png", dpi=DENSITY)
    )
    times: dict[bool, dict[str, list[float]]] = {False: defaultdict(list), True: defaultdict(list)}
    for key, control in explorer.controls.items():
        for value in sweep(control):
            if value != control.value:
                background_key, start = explorer.background_key(), time.perf_counter()
                control.value = value
                milliseconds = 1000 * (time.perf_counter() - start)
                times[explorer.background_key() != background_key][key].append(milliseconds)
        explorer.reset()
    for moves_axes, target in [(False, 8), (True, 2.5)]:
        medians = {key: statistics.median(steps) for key, steps in times[moves_axes].items()}
        if medians:
            slowest = max(medians, key=medians.__getitem__)
            workload = f"`{name}`: {slowest}{', moving the axes' * moves_axes}"
            yield Row(workload, "the figure anew", medians[slowest], anew, target)


def run() -> Iterator[Row]:
    for name in rk.explore.__all__:
        yield from rows_for(name, getattr(rk.explore, name)())
