"""A live figure: what stays put is recorded once, and each frame records only what moves."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist

from regkit.plot.figure import NotebookFigure, plain_ticks
from regkit.plot.shapes import DPI, Drawing, Recorder

T = TypeVar("T")

# Room for tick labels, axis names and titles, in inches. Measuring it would take most of a redraw.
_LEFT, _RIGHT, _BELOW, _ABOVE = 0.78, 0.14, 0.52, 0.32
_BARE = 0.12  # beside a panel that shows no ticks


class Stage:
    """After :meth:`draw`, ``scene`` and ``frame`` hold the shapes, even if the drawing failed."""

    def __init__(self, picture: NotebookFigure, *, bare: bool) -> None:
        self.picture, self.axes = picture, picture.axes
        self.scene: Drawing = {}
        self._recorder = Recorder(*picture.bbox.size)
        self._fixtures = {artist for ax in self.axes for artist in ax.get_children()}
        self._key: Hashable = None
        self._margins = (_BARE if bare else _LEFT, _RIGHT, _BARE if bare else _BELOW, _ABOVE)
        self._pin_layout(self._margins[0], self._margins[2])

    def draw(self, key: Callable[[], Hashable], scene: Callable[..., Callable[[], T]]) -> T:
        """Draw a frame. The scene is drawn again only if its key has changed."""
        self.frame = self._recorder.take()
        if self._key != (key(),):
            self._key = None
            self._clear()
            try:
                self._draw_frame: Callable[[], Any] = scene(self.axes)
            finally:
                self.picture.draw(self._recorder)
                self.scene = self._recorder.take() | self._layout()
            self._key, self._kept = (key(),), set(self._artists())
        try:
            return self._draw_frame()
        finally:
            added = [artist for artist in self._artists() if artist not in self._kept]
            try:
                for artist in sorted(added, key=Artist.get_zorder):
                    artist.draw(self._recorder)
            finally:
                for artist in added:
                    artist.remove()
            self.frame = self._recorder.take()

    def _layout(self) -> dict[str, Any]:
        """What the browser needs in order to stack the panels on a narrow page, in pixels."""
        shaped = [ax.get_box_aspect() is not None or ax.get_aspect() != "auto" for ax in self.axes]
        boxes = [np.round(ax.bbox.extents, 1).tolist() for ax in self.axes]
        return {
            "size": [round(side) for side in self.picture.bbox.size],
            "panels": [[*box, keeps] for box, keeps in zip(boxes, shaped, strict=True)],
            "columns": self.axes[0].get_gridspec().ncols,  # type: ignore[union-attr]
            "margins": [DPI * inches for inches in self._margins],
        }

    def _artists(self) -> list[Artist]:
        return [a for ax in self.axes for a in ax.get_children() if a not in self._fixtures]

    def _clear(self) -> None:
        """Empty the panels but keep their ticks, which ``Axes.clear`` is slow to make again."""
        for artist in self._artists():
            artist.remove()
        for ax in self.axes:
            ax.relim()
            ax.set_autoscale_on(True)
            plain_ticks(ax)

    def _pin_layout(self, left: float, below: float) -> None:
        width, height = self.picture.get_size_inches()
        rows, columns = self.axes[0].get_gridspec().get_geometry()  # type: ignore[union-attr]
        across, down = left + _RIGHT, below + _ABOVE
        self.picture.set_layout_engine(None)
        self.picture.subplots_adjust(
            left=left / width,
            right=1 - _RIGHT / width,
            bottom=below / height,
            top=1 - _ABOVE / height,
            wspace=across / (width / columns - across),
            hspace=down / (height / rows - down),
        )
        for ax in self.axes:
            box = ax.get_position()
            ax.xaxis.set_label_coords(0.5, -0.27 / (box.height * height))
            ax.yaxis.set_label_coords(-0.56 / (box.width * width), 0.5)
