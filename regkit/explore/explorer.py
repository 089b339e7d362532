"""The engine behind every explorer: controls in, frames out."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import ExitStack
from copy import deepcopy
from inspect import signature
from typing import Any, ClassVar, NamedTuple, Self

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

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
from regkit.explore.stage import Stage
from regkit.plot.figure import NotebookFigure, new_figure
from regkit.plot.style import styled
from regkit.workbook.server import SHAPES

Values = dict[str, Any]


class Reading:
    """What a frame shows: a sentence, and the numbers in it by name."""

    def __init__(self, sentence: str, **numbers: Any) -> None:
        self.sentence, self.numbers = sentence, numbers


class Pointer(NamedTuple):
    """What the pointer can do in a frame. Each function returns the controls' new values."""

    handles: ArrayLike  # the (x, y) of each point in the first panel that it can pick
    dragged: Callable[[int, float, float], Values] | None = None  # this handle, to this x and y
    clicked: Callable[[int, int | None], Values] | None = None  # this panel, on this handle or none


Frame = Callable[..., Reading | tuple[Reading, Pointer]]


def live(
    scene: Callable[..., Frame],
    controls: Mapping[str, Control],
    *,
    follow: Callable[[Values], Values] = dict,
    **grid: Any,
) -> "Explorer":
    """An explorer, from a function that draws what stays put and returns one that draws the rest.

    Parameters
    ----------
    scene : function
        Takes an Axes for each panel, and then by name any controls that call for a new scene. It
        returns the frame: a function that takes controls by name, adds to the panels, and returns
        a :class:`Reading`, or a ``Reading`` and a :class:`Pointer`.
    follow : function, optional
        For controls that depend on each other: the changes to make, given those asked for.
    **grid
        ``columns``, ``rows``, ``size`` and ``widths`` of the panels.
    """
    return _Live(scene, controls, follow, grid)


class _Controls(dict[str, Control]):
    """It notes which controls are asked for by name, so that a scene can depend on those."""

    seen: frozenset[str] = frozenset()

    def __getitem__(self, name: str) -> Control:
        self.seen |= {name}
        return super().__getitem__(name)


class _DrawnOnceBuilt(type):
    """The first frame waits for a subclass's ``__init__`` to end, wherever it calls ``super``."""

    def __call__(cls, *arguments: Any, **options: Any) -> Any:
        explorer = super().__call__(*arguments, **options)
        explorer._draw()
        return explorer


class Explorer(metaclass=_DrawnOnceBuilt):
    """Controls, a picture that follows them, and a sentence that reads it out.

    Most are made by :func:`live`. A subclass passes its controls to ``__init__`` and draws, with
    plain matplotlib, in :meth:`still` and :meth:`moving`. ``self["name"]`` is a control's value.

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

    redraw_on: ClassVar[tuple[str, ...]] = ()  # controls that `still` depends on but does not read

    def __init__(
        self,
        controls: Mapping[str, Control],
        *,
        extra_state: Values | None = None,
        bare: bool = False,
        **grid: Any,
    ) -> None:
        self.controls, self.extra_state = _Controls(controls), extra_state or {}
        self._grid: Values = {"size": (8.6, 3.8), **grid}
        self._start = self._opening = self.state()
        self._scene_reads: set[str] = set()
        about = self._name, self._start, [reach(each) for each in self.controls.values()]
        self._presence = Presence(about, self._open)
        self._stage = Stage(new_figure(**self._grid), bare=bare)
        self._pointer = Pointer(())
        self._last_drag: object = None
        self._setting, self._unsent = False, ExitStack()
        self._canvas = Canvas(layout={"width": "100%"})

        for name, control in self.controls.items():
            control.observe(lambda change, name=name: self._on_control(name, change.new), "value")
        self._canvas.observe(lambda change: self._guard(self._on_drag, **change.new), "pointer")
        self._canvas.on_msg(lambda _, message, __: self._guard(self._on_click, **message))
        reset = widgets.Button(description="Reset", icon="undo", layout={"width": "auto"})
        reset.add_class("regkit-reset").on_click(lambda _: self._guard(self.reset))
        self._presence.on_msg(lambda *_: expect_rounding(self.controls.values(), due=False))
        row = {"flex_flow": "row wrap", "align_items": "center", "max_width": "860px"}
        panel = widgets.HBox([*self.controls.values(), reset], layout=row)
        self.widget = widgets.VBox([panel, self._canvas, self._presence])
        self.widget.add_class("regkit-explorer").add_class("regkit-live")

    # What a subclass says

    def still(self, *axes: Any) -> None:
        """Draw what stays put, and set the limits and names of the axes."""

    def moving(self, *axes: Any) -> Reading:
        """Add what follows the controls. It may only add: the axes stay as they are."""
        raise RegkitError("An explorer needs a method `moving`, which returns a Reading.")

    def background_key(self) -> Hashable:
        """Whatever :meth:`still` depends on. When this changes, it is drawn again."""
        return tuple((name, self[name]) for name in sorted({*self.redraw_on, *self._scene_reads}))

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
        return {name: self[name] for name in self.controls}

    @property
    def untouched(self) -> bool:
        return self.state() == self._start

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
            self._scene(picture.axes)()
        return picture

    def close(self) -> None:
        """Give up its widgets, which ipywidgets would keep in memory for good."""
        for widget in [*self.widget.children[0].children, *self.widget.children, self.widget]:
            widget.close()

    def __repr__(self) -> str:
        return self.readout

    def _repr_mimebundle_(self, **_: Any) -> tuple[Values, Values]:
        """The widget, and for a page without a kernel the picture and its readout."""
        mark = self._presence.show()
        picture, metadata = self.figure().bundle()
        still = picture | {"text/plain": self.readout}
        self._remember()
        expect_rounding(self.controls.values(), due=True)
        return self.widget._repr_mimebundle_() | still, metadata | mark

    # What a subclass says, as the engine wants it

    @property
    def _name(self) -> str:
        return type(self).__name__

    def _scene(self, axes: list[Axes]) -> Callable[[], tuple[Reading, Pointer]]:
        """Draw what stays put, hold the limits that it chose, and return what draws a frame."""
        self.controls.seen = frozenset()
        try:
            frame = self._begin(axes)
        finally:
            self._scene_reads |= self.controls.seen
        for ax in axes:
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
        return frame

    def _begin(self, axes: list[Axes]) -> Callable[[], tuple[Reading, Pointer]]:
        self.still(*axes)
        drags = type(self).dragged is not Explorer.dragged
        clicks = type(self).clicked is not Explorer.clicked
        actions = self.dragged if drags else None, self.clicked if clicks else None
        return lambda: (self.moving(*axes), Pointer(self.handles(), *actions))

    # From one run of a cell to the next

    def restore(self, state: Values) -> Self:
        """Go back to a :meth:`state`. Stops if it is not one that this explorer can be in."""
        self._restore(state)
        if self.state() != state:  # a slider takes a bad value as its limit
            raise RegkitError("That is not a state of this explorer.")
        return self

    def state(self) -> Values:
        """All that a student can change, as plain JSON values."""
        settings = {name: setting(control) for name, control in self.controls.items()}
        return {"controls": settings, "extra": deepcopy(self.extra_state)}

    def _restore(self, state: Values) -> None:
        self.extra_state = deepcopy(state["extra"])
        settings = state["controls"]
        self._apply({name: from_setting(c, settings[name]) for name, c in self.controls.items()})

    def _open(self, remembered: Values | None) -> None:
        """What the cell's own code has set is the opening picture. The student's moves follow."""
        self._opening = self.state()
        if remembered not in (None, self._opening):
            try:
                self.restore(remembered)
            except Exception:
                self._restore(self._opening)

    # From the browser to a frame

    def _on_control(self, name: str, value: Any) -> None:
        if not self._setting:
            self._guard(lambda: self._apply(self.follow({name: value})))

    def _on_drag(self, handle: int, place: list[float], time: float, resting: bool = False) -> None:
        if resting and (handle, place, time) == self._last_drag:
            self._unsent.close()
        elif dragged := self._pointer.dragged:
            self._last_drag = handle, place, time
            x, y = self._stage.axes[0].transData.inverted().transform(place).tolist()
            self._apply(
                self.follow(self._within_range(dragged(handle, x, y))), dragging=not resting
            )

    def _on_click(self, click: list[float], handle: int | None, after: Values) -> None:
        self._canvas.set_state({"pointer": after})  # a click can overtake the end of a drag
        for panel, ax in enumerate(self._stage.axes):
            clicked = ax.bbox.contains(*click) and self._pointer.clicked
            if clicked and (values := clicked(panel, handle)):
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

    def _draw(self) -> None:
        with styled():
            failed = False
            try:
                self._reading, self._pointer = self._stage.draw(self.background_key, self._scene)
            except Exception as error:
                self._reading, failed = Reading(_explain(error)), True
                raise
            finally:
                self._send(failed=failed)

    def _send(self, *, failed: bool) -> None:
        places = self._stage.axes[0].transData.transform(np.reshape(self._pointer.handles, (-1, 2)))
        with self._canvas.hold_sync():
            self._canvas.scene = self._stage.scene
            self._canvas.frame = self._stage.frame | {
                "readout": self.readout,
                "failed": failed,
                "handles": np.nan_to_num(places, nan=-99).round(1).tolist(),
                "draggable": bool(self._pointer.dragged),
                "clickable": bool(self._pointer.clicked),
            }
        self._remember()

    def _remember(self) -> None:
        drawings = [self._stage.scene, self._stage.frame]
        self._presence.remember(self.state(), {"text/plain": self.readout, SHAPES: drawings})


class _Live(Explorer):
    def __init__(
        self,
        scene: Callable[..., Frame],
        controls: Mapping[str, Control],
        follow: Callable[[Values], Values],
        grid: Values,
    ) -> None:
        self._draw_scene, self._follow = scene, follow
        super().__init__(controls, **grid)

    def follow(self, changes: Values) -> Values:
        return self._follow(changes)

    def handles(self) -> Floats:
        return np.reshape(self._pointer.handles, (-1, 2))

    def dragged(self, handle: int, x: float, y: float) -> Values:
        return self._pointer.dragged(handle, x, y) if self._pointer.dragged else {}

    def clicked(self, panel: int, handle: int | None) -> Values:
        return self._pointer.clicked(panel, handle) if self._pointer.clicked else {}

    @property
    def _name(self) -> str:
        return getattr(self._draw_scene, "__qualname__", "")

    def _begin(self, axes: list[Axes]) -> Callable[[], tuple[Reading, Pointer]]:
        frame = self._draw_scene(*axes, **self._arguments(self._draw_scene, len(axes)))
        if not callable(frame):
            raise RegkitError("A scene must end with `return frame`, the function that it defines.")

        def draw() -> tuple[Reading, Pointer]:
            shown = frame(**self._arguments(frame, 0))
            reading, pointer = shown if isinstance(shown, tuple) else (shown, Pointer(()))
            if not isinstance(reading, Reading):
                raise RegkitError('A frame must end with `return Reading("A sentence.")`.')
            return reading, pointer

        return draw

    def _arguments(self, function: Callable[..., object], panels: int) -> Values:
        """The values of the controls that a function names, after its panels."""
        values = {}
        for position, (name, wanted) in enumerate(signature(function).parameters.items()):
            if wanted.kind is wanted.VAR_KEYWORD:
                return self.values
            if position < panels and wanted.kind is not wanted.KEYWORD_ONLY:
                continue
            if name in self.controls:
                values[name] = self[name]
            elif wanted.default is wanted.empty and wanted.kind is not wanted.VAR_POSITIONAL:
                raise RegkitError(
                    f"There is no control {name!r}, and no panel is left for it. "
                    f"{suggest(name, self.controls)}"
                )
        return values


def _explain(error: Exception) -> str:
    if isinstance(error, RegkitError):
        return str(error)
    return f"The picture could not be drawn: {type(error).__name__}: {error}"
