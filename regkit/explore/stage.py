"""A live figure: what stays put is drawn once and kept, and each frame adds only what moves."""

import io
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from matplotlib.artist import Artist
from PIL import Image

from regkit.plot.figure import NotebookFigure, plain_ticks

T = TypeVar("T")

# Room for tick labels, axis names and titles, in inches. Measuring it would take most of a redraw.
_LEFT, _RIGHT, _BELOW, _ABOVE = 0.78, 0.14, 0.52, 0.32
_BARE = 0.12  # beside a panel that shows no ticks


class Stage:
    def __init__(self, picture: NotebookFigure, *, bare: bool) -> None:
        self.picture = picture
        self.axes = picture.axes
        self._canvas: Any = picture.canvas
        self._fixtures = {artist for ax in self.axes for artist in ax.get_children()}
        self._background_key: Hashable = None
        self._background: Any = None
        self._pin_layout(_BARE if bare else _LEFT, _BARE if bare else _BELOW)

    def draw(self, key: Callable[[], Hashable], scene: Callable[..., Callable[[], T]]) -> T:
        """Draw a frame. The scene is drawn again only if its key or the density has changed."""
        if self._background_key != (key(), self.picture.dpi):
            self._background_key = None
            self._clear()
            try:
                self._frame: Callable[[], Any] = scene(self.axes)
            finally:
                self._canvas.draw()
            self._background = self._canvas.copy_from_bbox(self.picture.bbox)
            self._background_key = (key(), self.picture.dpi)
        self._canvas.restore_region(self._background)
        kept = set(self._artists())
        try:
            return self._frame()
        finally:
            added = [artist for artist in self._artists() if artist not in kept]
            for artist in sorted(added, key=Artist.get_zorder):
                artist.draw(self._canvas.get_renderer())
            for artist in added:
                artist.remove()

    def image(self, *, sharp: bool) -> bytes:
        """The frame: as JPEG while it moves, which is several times quicker, else as PNG."""
        pixels = self._canvas.buffer_rgba()
        image = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
        saved = io.BytesIO()
        if sharp:
            image.convert("RGB").save(saved, "PNG", compress_level=1)
        else:
            image.save(saved, "JPEG", quality=85, subsampling=0 if self.picture.dpi < 150 else 2)
        return saved.getvalue()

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
