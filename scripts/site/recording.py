"""An explorer's frames for every combination of a few of its controls' values, for replay.js."""

import json
import zlib
from base64 import b64encode
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any

import ipywidgets as widgets
import numpy as np

from regkit.errors import RegkitError
from regkit.explore.controls import Control, choices
from regkit.explore.explorer import Explorer

BYTES = 1_050_000  # compressed; as text, a third more
_FEWEST_STEPS, _MOST_STEPS, _MOST_OPTIONS = 5, 61, 21
Grid = dict[str, list[Any]]


def record(explorer: Explorer, most_frames: int) -> str:
    """The recording, compressed, as text."""
    start = explorer.state()
    grid, scenes, frames, numbers = _choose_grid(explorer, most_frames), [], [], bytearray()

    def kept(drawing: dict[str, Any]) -> dict[str, Any]:
        numbers.extend(drawing["numbers"])
        return drawing | {"numbers": [len(numbers) - len(drawing["numbers"]), len(numbers)]}

    seen: dict[Any, int] = {}
    for values in product(*grid.values()):
        explorer.extra_state = json.loads(json.dumps(start["extra"]))
        explorer.set(**dict(zip(grid, values, strict=True)))
        if (key := explorer.background_key()) not in seen:
            seen[key] = len(scenes)
            scenes.append(kept(explorer._canvas.scene))
        frames.append(kept(explorer._canvas.frame) | {"scene": seen[key]})
    explorer.restore(start)
    about = {
        "controls": [_describe(explorer.controls[name], values) for name, values in grid.items()],
        "clicks": _clicks(explorer, grid),
        "complete": len(grid) == len(explorer.controls),
    }
    text = json.dumps(about | {"scenes": scenes, "frames": frames}, separators=(",", ":")).encode()
    return b64encode(zlib.compress(len(text).to_bytes(4, "little") + text + numbers)).decode()


def _choose_grid(explorer: Explorer, most_frames: int) -> Grid:
    """Controls join in their order while they fit. Then the sliders' steps are made finer."""
    canvas, start = explorer._canvas, explorer.state()
    costs, new_scenes = [_bytes(canvas.frame)], set()
    for name, control in explorer.controls.items():
        for value in _values(control, 2):
            key = explorer.background_key()
            explorer.set(**{name: value})
            new_scenes |= {name} if explorer.background_key() != key else set()
            costs.append(_bytes(canvas.frame))
            explorer.restore(start)
    frame_cost, scene_cost = float(np.mean(costs)), _bytes(canvas.scene, whole=True)

    def grid(steps: dict[str, int]) -> Grid:
        return {name: _values(explorer.controls[name], count) for name, count in steps.items()}

    def fits(steps: dict[str, int]) -> bool:
        sizes = {name: len(values) for name, values in grid(steps).items()}
        frames, scenes = prod(sizes.values()), prod(sizes[k] for k in new_scenes & set(sizes))
        return frames <= most_frames and frames * frame_cost + scenes * scene_cost <= BYTES

    steps: dict[str, int] = {}
    for name, control in explorer.controls.items():
        wider = steps | {name: _FEWEST_STEPS if _slides(control) else _MOST_OPTIONS}
        lesser = name == "row" or (name in ("seed", "sample", "round") and len(steps) > 2)
        finest = grid(dict.fromkeys(wider, _MOST_STEPS))
        if not steps or (not lesser and fits(wider) and _all_work(explorer, finest)):
            steps = wider
    for count in range(_FEWEST_STEPS + 1, _MOST_STEPS + 1):
        for name in steps:
            if _slides(explorer.controls[name]) and fits(steps | {name: count}):
                steps[name] = count
    return grid(steps)


def _all_work(explorer: Explorer, grid: Grid) -> bool:
    """One control's range may depend on another's value."""
    start = explorer.state()
    try:
        for values in product(*({0: each[0], 1: each[-1]}.values() for each in grid.values())):
            explorer.set(**dict(zip(grid, values, strict=True)))
    except RegkitError:
        return False
    finally:
        with suppress(RegkitError):
            explorer.restore(start)
    return True


def _bytes(drawing: dict[str, Any], *, whole: bool = False) -> float:
    """Compressed among many like it, a frame's words cost little, and its numbers most."""
    words = len(zlib.compress(json.dumps(drawing | {"numbers": 0}).encode()))
    return len(zlib.compress(drawing["numbers"])) + words * (1 if whole else 0.25)


def _slides(control: Control) -> bool:
    return hasattr(control, "min")


def _values(control: Control, count: int) -> list[Any]:
    """So many of its values, from end to end, with its present one among them."""
    if isinstance(control, widgets.SelectMultiple):
        return list(
            dict.fromkeys([control.value, (), *((each,) for each in choices(control)[: 3 * count])])
        )
    if _slides(control):
        places = (
            np.round(np.linspace(control.min, control.max, count) / control.step) * control.step
        )
        every = [type(control.value)(round(v, 10)) for v in places.clip(control.min, control.max)]
        every[int(np.abs(places - control.value).argmin())] = control.value
        return sorted(set(every))
    every = choices(control) if hasattr(control, "options") else [False, True]
    places = np.linspace(0, len(every) - 1, min(count, len(every))).round().astype(int).tolist()
    return [every[k] for k in sorted({*places, every.index(control.value)})]


def _describe(control: Control, values: list[Any]) -> dict[str, Any]:
    kind = "range" if "Slider" in type(control).__name__ else "select"
    if isinstance(control, widgets.Checkbox):
        kind, names = "checkbox", ["no", "yes"]
    elif _slides(control):
        names = [
            f"{value:z{getattr(control, 'readout_format', 'd')}}"
            if isinstance(value, float)
            else str(value)
            for value in values
        ]
    else:
        texts = dict(zip(choices(control), control._options_labels, strict=True))
        several = isinstance(control, widgets.SelectMultiple)
        names = [
            ", ".join(map(texts.__getitem__, v)) or "none" if several else texts[v] for v in values
        ]
    return {
        "label": control.description,
        "kind": kind,
        "names": names,
        "start": values.index(control.value),
    }


def _clicks(explorer: Explorer, grid: Grid) -> dict[str, dict[int, int]]:
    """For a click on each handle, and in each panel: where it puts the controls that are shown."""
    targets: dict[str, tuple[int, int | None]] = {
        f"h{k}": (0, k) for k in range(len(explorer.handles()))
    }
    targets |= {f"p{k}": (k, None) for k in range(len(explorer._canvas.scene["panels"]))}
    clicks = {}
    for target, place in targets.items():
        changes = explorer.clicked(*place)
        if changes and all(value in grid.get(name, []) for name, value in changes.items()):
            clicks[target] = {list(grid).index(k): grid[k].index(v) for k, v in changes.items()}
    return clicks
