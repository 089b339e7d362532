"""Figures as files: for a page, for slides, or for print. The same figure gives the same bytes."""

import math
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from regkit.plot.style import SETTINGS, styled

_DOTS_PER_INCH = {"notebook": 200, "slides": 200, "print": 300}
_UNDATED: dict[str, dict[str, Any]] = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
# Not true luminance, which gives the palette's orange and green the same grey.
_TO_GREY = np.array([0.05, 0.85, 0.1])
_TO_THE_HAND = re.compile(r"^(Drag|Click) (any|the|a) .*|: drag .*")


def use_style(style: str) -> None:
    """Set the style for every later figure of this process, pyplot's included."""
    if style == "slides":
        SETTINGS.update({"font.size": 16.0, "axes.linewidth": 1.3})
        mpl.rcParams["font.size"] = SETTINGS["font.size"]


def save(figure: Figure, paths: Sequence[Path], style: str) -> None:
    """Write a figure in each format, after changing it to suit the style."""
    with styled(), mpl.rc_context({"svg.hashsalt": "regkit"}):
        for ax in figure.axes:  # a file cannot be dragged or clicked
            if _TO_THE_HAND.search(title := ax.get_title("left")):
                ax.set_title(_TO_THE_HAND.sub("", title), loc="left")
        if style == "slides":
            _for_slides(figure)
        figure.draw_without_rendering()  # makes the ticks, and settles the layout once for all
        figure.set_layout_engine("none")
        if style == "print":
            _to_greyscale(figure)
        for path in paths:
            dated = _UNDATED.get(path.suffix, {})
            figure.savefig(path, dpi=_DOTS_PER_INCH[style], metadata=dated, bbox_inches="tight")


def _for_slides(figure: Figure) -> None:
    """Heavier marks to go with the larger text, and names and keys fitted to their panels."""
    figure.set_size_inches(*(1.15 * np.array(figure.get_size_inches())))
    for line in figure.findobj(Line2D):
        line.set(linewidth=1.5 * line.get_linewidth(), markersize=1.35 * line.get_markersize())
    for ax in figure.axes:
        width, height = np.array(ax.get_position().size) * figure.get_size_inches()
        ax.xaxis.label.set_text(_wrapped(ax.get_xlabel(), width))
        ax.yaxis.label.set_text(_wrapped(ax.get_ylabel(), height))
        if title := ax.get_title("left"):
            ax.set_title(_wrapped(title, 0.9 * width), loc="left")
        if key := ax.get_legend():
            overflow = key.get_window_extent().width / (width * figure.dpi)
            for text in key.get_texts():
                text.set_fontsize(text.get_fontproperties().get_size() / max(overflow, 1))


def _wrapped(text: str, inches: float) -> str:
    """The text in lines of even length that fit a panel's side."""
    letters = 72 * inches / (0.52 * SETTINGS["font.size"])
    lines = math.ceil(len(text) / letters)
    if lines < 2 or "$" in text or "\n" in text:
        return text
    return textwrap.fill(text, len(text) // lines + 5, break_long_words=False)


def _to_greyscale(figure: Figure) -> None:
    for artist in figure.findobj():
        match artist:
            case Collection() | AxesImage() if artist.get_array() is not None:
                artist.set_cmap("gray")
                parts = []
            case Line2D():
                parts = ["markerfacecolor", "markeredgecolor", "color"]
            case Patch() | Collection():
                parts = ["facecolor", "edgecolor"]
            case Text():
                parts = ["color"]
            case _:
                parts = []
        for part in parts:
            colours = to_rgba_array(getattr(artist, f"get_{part}")()).copy()
            colours[:, :3] = np.clip(colours[:, :3] @ _TO_GREY, 0, 1)[:, None]
            if colours[:, 3].any():
                artist.set(**{part: colours if len(colours) > 1 else tuple(colours[0])})
