"""The one class behind every explorer: controls in, frames out."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from contextlib import ExitStack
from copy import deepcopy
from types import MappingProxyType
from typing import Any, ClassVar, Self

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from regkit.arrays import Floats
from regkit.errors import RegkitError, suggest
from regkit.explore.canvas import Canvas
from regkit.explore.controls import (
    Control,
    expect_rounding,
    from_setting,
    moved_quietly,
    reach,
    require_value,
    setting,
)
from regkit.explore.presence import Presence
from regkit.explore.stage import Stage, draw_still
from regkit.plot.base import PIXELS_PER_INCH, NotebookFigure, new_figure
from regkit.plot.style import styled

Values = dict[str, Any]

# A live figure takes about 15 MB on a dense screen, so only the latest few are kept. The others,
# those of cells that were run again among them, are drawn afresh if they are used.
_MOST_STAGES = 4
_stages: dict["Explorer", Stage] = {}


class Reading:
    """What a frame shows: a sentence, and the numbers in it by name."""

    def __init__(self, sentence: str, **numbers: Any) -> None:
        self.sentence, self.numbers = sentence, numbers


class Explorer(ABC):
    """Controls, a picture that follows them, and a sentence that reads it out.

    A subclass passes its controls to ``__init__`` and draws, with plain matplotlib, in
    :meth:`still` and :meth:`moving`. ``self["name"]`` is a control's value.

    Parameters
    ----------
    extra_state : dict
        Whatever a student can change that no control holds, as plain JSON values. It is reset and
        remembered with the controls.
    bare : bool
        The panels have no ticks or axis names, so they can sit close together.
    **grid
        ``columns``, ``rows``, ``size`` and ``widths`` of the panels.
    """

    redraw_on: ClassVar[tuple[str, ...]] = ()  # the controls that `still` depends on

    def __init__(
        self,
        controls: Mapping[str, Control],
        *,
        extra_state: Values | None = None,
        bare: bool = False,
        **grid: Any,
    ) -> None:
        self.controls, self.extra_state = MappingProxyType(dict(controls)), extra_state or {}
        self._grid: Values = {"size": (8.6, 3.8), **grid}
        self._bare = bare
        self._start = self._opening = self._state()
        about = type(self).__name__, self._start, [reach(each) for each in self.controls.values()]
        self._presence = Presence(about, self._open)
        self._density = float(PIXELS_PER_INCH)
        self._setting, self._unsent = False, ExitStack()
        self._canvas = Canvas(layout={"width": "100%"})
        self._draw()

        for name, control in self.controls.items():
            control.observe(lambda change, name=name: self._on_control(name, change.new), "value")
        self._canvas.observe(lambda change: self._guard(self._on_drag, **change.new), "pointer")
        self._canvas.on_msg(lambda _, message, __: self._guard(self._on_message, **message))
        reset = widgets.Button(description="Reset", icon="undo", layout={"width": "auto"})
        reset.add_class("regkit-reset").on_click(lambda _: self._guard(self.reset))
        self._presence.on_msg(lambda *_: expect_rounding(self.controls.values(), due=False))
        row = {"flex_flow": "row wrap", "align_items": "center", "max_width": "860px"}
        panel = widgets.HBox([*self.controls.values(), reset], layout=row)
        self.widget = widgets.VBox([panel, self._canvas, self._presence])
        self.widget.add_class("regkit-explorer").add_class("regkit-live")

    # What a subclass says

    @abstractmethod
    def still(self, *axes: Any) -> None:
        """Draw what stays put, and set the limits and names of the axes."""

    @abstractmethod
    def moving(self, *axes: Any) -> Reading:
        """Add what follows the controls. It may only add: the axes stay as they are."""

    def background_key(self) -> Hashable:
        """Whatever :meth:`still` depends on. When this changes, it is drawn again."""
        return tuple(self[name] for name in self.redraw_on)

    def follow(self, changes: Values) -> Values:
        """The changes to make, given those asked for: for controls that depend on each other."""
        return changes

    def handles(self) -> Floats:
        """The (x, y) of each point in the first panel that the pointer can pick."""
        return np.empty((0, 2))

    def dragged(self, handle: int, x: float, y: float) -> Values:
        """The controls' values for a handle that is dragged to (x, y)."""
        return {}

    def clicked(self, panel: int, handle: int | None) -> Values:
        """The controls' values after a click in a panel, on a handle or not."""
        return {}

    # What a user calls

    def __getitem__(self, name: str) -> Any:
        return self.controls[name].value

    @property
    def values(self) -> Values:
        """Each control's value."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def untouched(self) -> bool:
        return self._state() == self._start

    @property
    def readout(self) -> str:
        """The numbers under the picture, as a sentence."""
        return self._reading.sentence

    @property
    def numbers(self) -> Values:
        """The readout's numbers by name, unrounded."""
        return dict(self._reading.numbers)

    def set(self, **values: Any) -> Self:
        """Move controls, and redraw once."""
        for name, value in values.items():
            if name not in self.controls:
                raise RegkitError(f"There is no control {name!r}. {suggest(name, self.controls)}")
            require_value(name, self.controls[name], value)
        self._apply(self.follow(values))
        return self

    def reset(self) -> Self:
        """Go back to the picture that the explorer opened with."""
        self._restore(self._opening)
        return self

    def figure(self) -> NotebookFigure:
        """The present state, as an ordinary matplotlib Figure."""
        with styled():
            picture = new_figure(**self._grid)
            draw_still(picture.axes, self.still)
            self.moving(*picture.axes)
        return picture

    def __repr__(self) -> str:
        return self.readout

    def _repr_mimebundle_(self, **_: Any) -> tuple[Values, Values]:
        """The widget, and for a page without a kernel the picture and its readout."""
        mark = self._presence.show()
        picture, metadata = self.figure().bundle()
        still = picture | {"text/plain": self.readout}
        self._presence.remember(self._state(), still)
        expect_rounding(self.controls.values(), due=True)
        return self.widget._repr_mimebundle_() | still, metadata | mark

    # From one run of a cell to the next

    def _state(self) -> Values:
        settings = {name: setting(control) for name, control in self.controls.items()}
        return {"controls": settings, "extra": deepcopy(self.extra_state)}

    def _restore(self, state: Values) -> None:
        self.extra_state = deepcopy(state["extra"])
        settings = state["controls"]
        self._apply({name: from_setting(c, settings[name]) for name, c in self.controls.items()})

    def _open(self, remembered: Values | None) -> None:
        """What the cell's own code has set is the opening picture. The student's moves follow."""
        self._opening = self._state()
        if remembered not in (None, self._opening):
            try:
                self._restore(remembered)
                restored = self._state() == remembered  # a slider takes a bad value as its limit
            except Exception:
                restored = False
            if not restored:
                self._restore(self._opening)

    # From the browser to a frame

    def _on_control(self, name: str, value: Any) -> None:
        if not self._setting:
            self._guard(lambda: self._apply(self.follow({name: value})))

    def _on_drag(self, handle: int, place: list[float], time: float) -> None:
        panel = self._stage().axes[0]
        x, y = (panel.figure.transFigure - panel.transData).transform(place)
        values = self._within_range(self.dragged(handle, float(x), float(y)))
        self._apply(self.follow(values), dragging=True)

    def _on_message(
        self, pixels: int = 0, click: list[float] | None = None, handle: int | None = None
    ) -> None:
        self._unsent.close()
        if click is None:
            self._density = float(np.clip((pixels + 0.01) / self._grid["size"][0], 30, 300))
            self._draw(sharp=True)
            return
        for panel, ax in enumerate(self._stage().axes):
            if ax.get_position().contains(*click) and (values := self.clicked(panel, handle)):
                self._apply(self.follow(values))

    def _within_range(self, values: Values) -> Values:
        return {
            name: min(max(value, control.min), control.max) if hasattr(control, "min") else value
            for name, value in values.items()
            for control in [self.controls[name]]
        }

    def _guard(self, action: Callable[..., object], **arguments: Any) -> None:
        """An error in a widget's callback is invisible, so put it under the picture."""
        try:
            with styled():
                action(**arguments)
        except Exception as error:
            self._canvas.frame = self._canvas.frame | {"readout": _explain(error), "failed": True}

    def _apply(self, values: Values, *, dragging: bool = False) -> None:
        """Move controls and draw. The browser hears of the controls last, or when a drag rests."""
        with styled():
            self._setting = True
            expect_rounding(self.controls.values(), due=False)
            try:
                for name, value in values.items():
                    if self[name] != value:
                        self._unsent.enter_context(moved_quietly(self.controls[name]))
                        self.controls[name].value = value
                self._draw()
            finally:
                self._setting = False
                if not dragging:
                    self._unsent.close()

    def _draw(self, *, sharp: bool = False) -> None:
        with styled():
            stage, failed = self._stage(), False
            stage.picture.dpi = self._density
            try:
                self._reading = stage.draw(self.background_key(), self.still, self.moving)
            except Exception as error:
                self._reading, failed = Reading(_explain(error)), True
                raise
            finally:
                self._send(stage, sharp=sharp, failed=failed)

    def _send(self, stage: Stage, *, sharp: bool, failed: bool) -> None:
        panel: Axes = stage.axes[0]
        to_fractions = panel.transData - stage.picture.transFigure
        image = stage.image(sharp=sharp)
        self._canvas.frame = {
            "image": image,
            "sharp": sharp,
            "size": [round(PIXELS_PER_INCH * side) for side in self._grid["size"]],
            "pixels": list(map(int, stage.picture.bbox.size)),
            "readout": self.readout,
            "failed": failed,
            "handles": to_fractions.transform(self.handles()).round(4).tolist(),
            "bounds": list(map(float, panel.get_position().extents)),
            "draggable": type(self).dragged is not Explorer.dragged,
            "clickable": type(self).clicked is not Explorer.clicked,
        }
        still = {"image/png" if sharp else "image/jpeg": image, "text/plain": self.readout}
        self._presence.remember(self._state(), still)

    def _stage(self) -> Stage:
        stage = _stages.pop(self, None) or Stage(new_figure(**self._grid), bare=self._bare)
        _stages[self] = stage
        if len(_stages) > _MOST_STAGES:
            del _stages[next(iter(_stages))]
            gc.collect()  # a figure is full of cycles, and would otherwise linger
        return stage


def _explain(error: Exception) -> str:
    if isinstance(error, RegkitError):
        return str(error)
    return f"The picture could not be drawn: {type(error).__name__}: {error}"
