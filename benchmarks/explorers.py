"""Kernel time for one step of a control, on a dense screen, against making the figure anew.

Each explorer's slowest control is reported, and separately the slowest that moves the axes.
"""

import io
from collections.abc import Iterator
from itertools import cycle

import regkit as rk
from benchmarks.timing import Row, time_python
from regkit.explore.controls import extremes
from regkit.explore.explorer import Explorer

DENSITY = 200


def step_time(explorer: Explorer, name: str) -> tuple[float, bool]:
    """Milliseconds for a move between a control's ends, and whether the move redraws the axes."""
    control, backdrops = explorer.controls[name], set()
    values = cycle(extremes(control))

    def step() -> None:
        control.value = next(values)
        backdrops.add(explorer.backdrop())

    def there_and_back() -> None:
        step()
        step()

    milliseconds = time_python(there_and_back, 0.3)[0] / 2
    explorer.reset()
    return milliseconds, len(backdrops) > 1


def rows_for(name: str, explorer: Explorer) -> Iterator[Row]:
    explorer._density = DENSITY
    anew = time_python(lambda: explorer.figure().savefig(io.BytesIO(), format="png", dpi=DENSITY))[
        0
    ]
    steps = {control: step_time(explorer, control) for control in explorer.controls}
    for moves_axes, target in [(False, 8), (True, 2.5)]:
        times = {control: ms for control, (ms, moves) in steps.items() if moves == moves_axes}
        if times:
            slowest = max(times, key=times.__getitem__)
            workload = f"`{name}`: {slowest}{', moving the axes' * moves_axes}"
            yield Row(workload, "the figure anew", times[slowest], anew, target)


def run() -> Iterator[Row]:
    for name in rk.explore.__all__:
        yield from rows_for(name, getattr(rk.explore, name)())
