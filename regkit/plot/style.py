"""The one look of every figure. Each role differs by shape or dash as well as by colour."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import Any

import matplotlib as mpl
from cycler import cycler


class Look(dict[str, Any]):
    """Keyword arguments for matplotlib: ``ax.plot(x, y, **LINE)``."""

    def but(self, **changes: Any) -> "Look":
        return Look(self, **changes)


# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
AMBER, SKY, INK, GREY = "#E69F00", "#56B4E9", "#222222", "#737373"

POINTS = Look(ls="none", marker="o", ms=5.5, mew=0, color=BLUE, alpha=0.7)
MARKED = Look(ls="none", marker="D", ms=7.5, mec="white", color=ORANGE, zorder=4)
LEFT_OUT = MARKED.but(marker="X", ms=10)
LINE = Look(color=INK, lw=2, zorder=3)
RIVAL_LINE = LINE.but(color=GREEN, ls=(0, (4, 2)))
SMOOTH = Look(color=ORANGE, lw=1.8, zorder=3)
SEGMENT = Look(color=ORANGE, lw=1.1, zorder=1.5)
GUIDE = Look(color=GREY, lw=1, ls=(0, (2, 2)), zorder=1)
BAND = Look(facecolor=SKY, alpha=0.35, lw=0, zorder=1)
BARS = Look(facecolor=SKY, edgecolor=BLUE, lw=0.8)
HALO = Look(facecolor="white", alpha=0.75, lw=0, pad=0.5)  # keeps text legible among marks
NOTE = Look(color=GREY, fontsize="small", parse_math=False)

_COLOURS = [BLUE, ORANGE, GREEN, PURPLE, AMBER, SKY, INK, GREY]
_DASHES = ["-", (0, (4, 2)), (0, (5, 1.5, 1, 1.5)), (0, (1, 1.2)), (0, (8, 2))]
_MARKERS = "o^sDvPX"

SETTINGS: dict[Any, Any] = {
    "font.size": 10.0,
    "font.family": "DejaVu Sans",  # ships with matplotlib, and has Greek and Cyrillic
    "text.parse_math": False,  # a dollar sign in a column's name is a dollar sign
    "text.color": INK,
    "figure.facecolor": "white",
    "figure.constrained_layout.w_pad": 0.08,
    "figure.constrained_layout.h_pad": 0.06,
    "savefig.bbox": "standard",
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.grid": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # left to itself, matplotlib measures every tick to place a title
    "axes.formatter.limits": (-4, 6),
    "axes.prop_cycle": cycler(color=_COLOURS),
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": "small",
    "ytick.labelsize": "small",
    "legend.fontsize": "small",
    "legend.edgecolor": "none",
    "legend.framealpha": 0.85,
}

# JupyterLab answers widgets on a thread of their own, and matplotlib's settings are global.
_drawing = Lock()
_in_force = ContextVar("in_force", default=False)


@contextmanager
def styled() -> Iterator[None]:
    """Draw in the workbook's style, and leave the student's own settings as they were."""
    if _in_force.get():  # calls nest, and applying the settings is a fair part of a frame's time
        yield
        return
    with _drawing, mpl.rc_context(SETTINGS):
        _in_force.set(True)
        try:
            yield
        finally:
            _in_force.set(False)


def series_line(position: int) -> Look:
    """The look of the line for one of several groups or methods."""
    colour, dash = _COLOURS[position % len(_COLOURS)], _DASHES[position % len(_DASHES)]
    return LINE.but(color=colour, ls=dash)


def series_points(position: int) -> Look:
    """The look of the points that go with :func:`series_line`."""
    colour, marker = _COLOURS[position % len(_COLOURS)], _MARKERS[position % len(_MARKERS)]
    return POINTS.but(color=colour, marker=marker)
