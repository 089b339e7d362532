"""Figures that show themselves in a notebook exactly once, without pyplot's global state."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, ScalarFormatter
from PIL import Image

from regkit.errors import RegkitError
from regkit.notebook import shell
from regkit.plot.style import styled

_MOST_STEPS = 7
_DIGIT_WIDTH = 0.64  # times the font's size
PIXELS_PER_INCH = 100  # on a page, before a dense screen multiplies them
_SIZES = {1: (6.4, 3.9), 2: (8.6, 3.7)}
_waiting: list["NotebookFigure"] = []  # made by the running cell, and not yet shown


class _WidthAwareLocator(MaxNLocator):
    """matplotlib takes every label to be about three digits wide. This counts them."""

    def __init__(self) -> None:
        super().__init__(steps=[1, 2, 5, 10])

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        axis: Any = self.axis
        across = axis.axis_name == "x"
        points = axis.axes.bbox.size[0 if across else 1] * 72 / axis.figure.dpi
        room = points / axis.majorTicks[0].label1.get_fontsize()
        for steps in range(_MOST_STEPS, 1, -1):
            self.set_params(nbins=steps)
            ticks = super().tick_values(vmin, vmax)
            needed = _DIGIT_WIDTH * (_digits(ticks) + 2) if across else 2
            if room * (ticks[1] - ticks[0]) >= needed * abs(vmax - vmin):
                break
        return ticks


def _digits(ticks: Sequence[float]) -> int:
    """About how long the longest label is. Beyond seven, an offset or an exponent takes over."""
    decimals = max(-int(np.floor(np.log10(ticks[1] - ticks[0]) + 1e-9)), 0)
    return min(max(len(f"{tick:.{decimals}f}") for tick in ticks), 7)


def plain_ticks(ax: Axes) -> None:
    """Give a panel the workbook's ticks, in place of any that it had."""
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(_WidthAwareLocator())
        axis.set_major_formatter(ScalarFormatter())
        axis.isDefault_majloc = axis.isDefault_majfmt = True  # names and dates may replace them
    ax.yaxis.offsetText.set_horizontalalignment("right")  # "1e9" would run into the title


class NotebookFigure(Figure):
    """A matplotlib Figure in the workbook's style."""

    # While this is a list, figures that would be shown go into it, as `regkit figures` needs.
    collected: ClassVar[list[Figure] | None] = None

    def draw(self, renderer: RendererBase) -> None:
        with styled():  # ticks are made as they are drawn
            super().draw(renderer)

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The picture and its size on the page, as Jupyter wants them."""
        if self.collected is not None:
            self.collected.append(self)
            return {}, {}
        width, height = (round(PIXELS_PER_INCH * side) for side in self.get_size_inches())
        # With 256 colours a notebook is a third of the size, and looks the same.
        self._pixels().quantize(method=Image.Quantize.MEDIANCUT).save(png := io.BytesIO(), "PNG")
        return {"image/png": png.getvalue()}, {"image/png": {"width": width, "height": height}}

    def _pixels(self) -> Image.Image:
        """The figure for a dense screen."""
        usual, self.dpi = self.dpi, 2 * PIXELS_PER_INCH
        try:
            (canvas := FigureCanvasAgg(self)).draw()
            return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        finally:
            self.dpi = usual
            # IPython keeps each figure, and each label would keep the renderer with its pixels.
            FigureCanvasAgg(self)
            for label in self.findobj(Text):
                label._renderer = None  # type: ignore[attr-defined]

    def _ipython_display_(self) -> None:
        from IPython.display import display

        due = _waiting.index(self) + 1 if self in _waiting else 0
        pictures, _waiting[:due] = _waiting[:due] or [self], []
        for picture in pictures:  # those that the cell made earlier come first
            data, metadata = picture.bundle()
            display(data, metadata=metadata, raw=True)


class Panel(Axes):
    """An Axes that, as a cell's last line, shows its figure. Text added later is in style too."""

    annotate = styled()(Axes.annotate)
    legend = styled()(Axes.legend)
    set_title = styled()(Axes.set_title)
    text = styled()(Axes.text)

    def _ipython_display_(self) -> None:
        self.figure._ipython_display_()  # type: ignore[union-attr]


def new_figure(
    columns: int = 1,
    rows: int = 1,
    *,
    size: tuple[float, float] | None = None,
    widths: Sequence[float] | None = None,
    **options: Any,
) -> NotebookFigure:
    """An empty grid of panels. Further options go to ``Figure.subplots``."""
    width, height = _SIZES.get(columns, (8.6, 3.1))
    with styled():
        picture = NotebookFigure(
            size or (width, height if rows == 1 else 0.8 * height * rows),
            dpi=PIXELS_PER_INCH,
            layout="constrained",
        )
        FigureCanvasAgg(picture)
        picture.subplots(
            rows, columns, width_ratios=widths, subplot_kw={"axes_class": Panel}, **options
        )
        for ax in picture.axes:
            plain_ticks(ax)
    return picture


def panels(columns: int = 1, rows: int = 1, **options: Any) -> list[Axes]:
    """Empty panels, row by row, to pass as ``ax=`` or to draw on. The figure shows with the cell.

    Takes ``size`` in inches, relative ``widths``, ``sharex`` and ``sharey``.

    Examples
    --------
    >>> left, right = rk.plot.panels(2)
    >>> left.figure is right.figure
    True
    """
    picture = new_figure(columns, rows, **options)
    if shell() is not None:  # the running cell shows it as it ends, if it has not by then
        shell().events.register("post_run_cell", _end_of_cell)
        _waiting.append(picture)
    return picture.axes


@contextmanager
def drawing(ax: Axes | None) -> Iterator[Axes]:
    """The Axes that a plot should draw on, with the style in force."""
    if ax is not None and not isinstance(ax, Axes):
        raise RegkitError(
            f"ax takes one Axes, such as rk.plot.panels(2)[0], not {type(ax).__name__}."
        )
    with styled():
        yield ax or panels()[0]


@contextmanager
def drawing_panels(columns: int, rows: int = 1, **options: Any) -> Iterator[Figure]:
    """A new figure for a plot of several panels, with the style in force."""
    with styled():
        yield cast(Figure, panels(columns, rows, **options)[0].figure)


def _end_of_cell(result: Any) -> None:
    if _waiting and result is not None and result.success:
        _waiting[-1]._ipython_display_()
    _waiting.clear()
