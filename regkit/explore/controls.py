"""The controls that explorers are made of: ordinary ipywidgets, in one look."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Real
from typing import Any

import ipywidgets as widgets

from regkit import wording
from regkit.errors import RegkitError, require_choice

Control = Any  # any ipywidget with a value


class _Slider(widgets.FloatSlider):
    """A slider that can rest between its steps, as on a real data point."""

    rounding_due = False

    def set_state(self, sync_data: dict[str, Any]) -> None:
        # As the browser first draws a slider, it rounds the value and reports that as a move.
        if (
            self.rounding_due
            and abs(sync_data.get("value", math.inf) - self.value) < 0.501 * self.step
        ):
            self.continuous_update = False
            self.send_state("value")
            self.continuous_update = True
        else:
            super().set_state(sync_data)


def expect_rounding(controls: Iterable[Control], *, due: bool) -> None:
    """Tell the sliders that they are about to be drawn, or that any report is now a true move."""
    for control in controls:
        if isinstance(control, _Slider):
            control.rounding_due = due


def plain_label(text: str) -> str:
    """A control's name. JupyterLab would typeset whatever lay between two true dollar signs."""
    return wording.shorten(text, 22).replace("$", "＄")


def _look(description: str) -> dict[str, Any]:
    return {
        "description": plain_label(description),
        "style": {"description_width": "initial"},
        "layout": {"flex": "1 1 300px", "max_width": "420px", "margin": "2px 14px 2px 0"},
    }


def slider(
    description: str, low: float, high: float, value: float, step: float | None = None
) -> Control:
    """A slider over real numbers. Without a step, it takes a round one and trims its ends."""
    if step is None:
        rough = (high - low) / 150
        unit = 10.0 ** math.floor(math.log10(rough))
        step = unit * max(size for size in (1, 5) if size * unit <= rough * 1.001)
        low, high = step * math.ceil(low / step), step * math.floor(high / step)
    decimals = len(f"{step:.12f}".rstrip("0").partition(".")[2])
    readable = step >= 1e-5 and max(abs(low), abs(high)) < 1e7
    return _Slider(
        value=value,
        min=min(low, value),
        max=max(high, value),
        step=step,
        readout_format=f".{decimals}f" if readable else ".4g",
        **_look(description),
    )


def whole_slider(description: str, low: int, high: int, value: int, step: int = 1) -> Control:
    """A slider over whole numbers."""
    return widgets.IntSlider(value=value, min=low, max=high, step=step, **_look(description))


def stops(description: str, options: Iterable[Any], value: Any) -> Control:
    """A slider over listed values, or over (text, value) pairs."""
    return widgets.SelectionSlider(options=list(options), value=value, **_look(description))


def menu(description: str, options: Iterable[Any], value: Any) -> Control:
    """A drop-down list of values, or of (text, value) pairs."""
    look = _look(description)
    look["layout"] |= {"flex": "0 1 auto", "width": "auto"}
    return widgets.Dropdown(options=list(options), value=value, **look)


def several(description: str, options: Iterable[Any], value: Iterable[Any] = ()) -> Control:
    """A list from which to choose any number of values."""
    look = _look(description)
    return widgets.SelectMultiple(options=list(options), value=tuple(value), rows=3, **look)


def switch(description: str, value: bool = False) -> Control:
    """A tick box."""
    layout = {"width": "auto", "margin": "2px 14px 2px 0"}
    return widgets.Checkbox(value, description=description, indent=False, layout=layout)


def text(description: str, width: str, **options: Any) -> Control:
    """A line of text, which is taken up when Enter is pressed."""
    return widgets.Text(**{"continuous_update": False} | options, **sized(description, width))


def sized(description: str, width: str) -> dict[str, Any]:
    """The options that give any other ipywidget this look. Its name is shown in full."""
    layout = {"width": width, "max_width": "98%", "margin": "2px 14px 2px 0"}
    return _look("") | {"description": description.replace("$", "＄"), "layout": layout}


def choices(control: Control) -> list[Any]:
    """The values that a list or a slider with stops can take."""
    if isinstance(control.options, Mapping):
        return list(control.options.values())
    return [option[1] if isinstance(option, tuple) else option for option in control.options]


def extremes(control: Control) -> list[Any]:
    """A control's first and last values."""
    if isinstance(control, widgets.SelectMultiple):
        return [(), tuple(choices(control))]
    if hasattr(control, "options"):
        return [choices(control)[0], choices(control)[-1]]
    return [control.min, control.max] if hasattr(control, "min") else [False, True]


def reach(control: Control) -> list[str]:
    """A control's options or ends, which tell one data set's explorer from another's."""
    if hasattr(control, "options"):
        return list(map(str, choices(control)))
    return [str(control.min), str(control.max)] if hasattr(control, "min") else []


def setting(control: Control) -> Any:
    """Where a control stands, in a form that JSON can hold. Options go by their positions."""
    value = control.index if hasattr(control, "options") else control.value
    return list(value) if isinstance(value, tuple) else value


def from_setting(control: Control, setting: Any) -> Any:
    """The value for a :func:`setting`."""
    if not hasattr(control, "options") or setting is None:
        return setting
    values = choices(control)
    return tuple(values[k] for k in setting) if isinstance(setting, list) else values[setting]


def shown_value(control: Control) -> str:
    """A slider's value, with the digits that the slider shows."""
    return f"{control.value:z,{control.readout_format}}"


def require_value(name: str, control: Control, value: Any) -> None:
    """Stop unless the control can take this value. ipywidgets would quietly change it."""
    if isinstance(control, widgets.SelectMultiple):
        if not isinstance(value, list | tuple):
            raise RegkitError(f"{name} takes a list, such as {name}=[{value!r}].")
        for item in value:
            require_choice(name, item, choices(control))
    elif hasattr(control, "options"):
        require_choice(name, value, choices(control))
    elif isinstance(control, widgets.Checkbox):
        require_choice(name, value, [False, True])
    elif hasattr(control, "min"):
        whole = isinstance(control, widgets.IntSlider)
        if not (isinstance(value, Real) and control.min <= value <= control.max) or (
            whole and value % 1
        ):
            raise RegkitError(
                f"{name} must be a {'whole ' if whole else ''}number from {control.min:.10g} to "
                f"{control.max:.10g}, not {value!r}."
            )


@contextmanager
def moved_quietly(control: Control) -> Iterator[None]:
    """Hold a control's changes back until the end, and keep the browser from echoing them.

    A slider in the browser reports each value that it is given, rounded. During a drag those
    late reports would pull the point backwards.
    """
    echoes = getattr(control, "continuous_update", False)
    try:
        with control.hold_sync():
            if echoes:
                control.continuous_update = False
            yield
    finally:
        if echoes:
            control.continuous_update = True
