"""Rows' names beside their points, placed at drawing time so that none overlaps another."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform

from regkit import wording
from regkit.arrays import Floats, Ints
from regkit.plot import style
from regkit.stats.fit import Fit

# The ways a name can lie from its point, the best first, and how far, in lines of text.
_DIRECTIONS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
_MANY = 500
_DISTANCES = np.array([0.7, 1.6, 2.6, 3.8])


def positions(fit: Fit) -> Floats:
    """Where the rows stand in the fit's table: from 1, or from 0 if they are labelled so."""
    labels = fit.sample.table.index
    return np.flatnonzero(fit.sample.used) + float(not labels.equals(pd.RangeIndex(len(labels))))


def largest(values: Floats, how_many: int = 3) -> Ints:
    """The positions of the largest values, the largest first. NaN never counts."""
    defined = np.flatnonzero(~np.isnan(values))
    if len(defined) > how_many:
        defined = defined[np.argpartition(-values[defined], how_many)[:how_many]]
    return defined[np.argsort(-values[defined], kind="stable")]


def name_rows(ax: Axes, x: Floats, y: Floats, labels: Iterable[object]) -> None:
    """Write each label beside its point."""
    names = [wording.shorten(str(label), 24) for label in labels]
    ax.add_artist(_RowNames(np.column_stack([x, y]), names))


class _RowNames(Artist):
    zorder = 5

    def __init__(self, places: Floats, names: list[str]) -> None:
        super().__init__()
        self.set_in_layout(False)
        self.places = places
        look = style.NOTE.but(color=style.INK, bbox=style.HALO, transform=IdentityTransform())
        self.texts = [Text(text=name, ha="center", va="center", **look) for name in names]

    def get_children(self) -> list[Artist]:
        return list(self.texts)

    def draw(self, renderer: RendererBase) -> None:
        ax = self.axes
        assert isinstance(ax, Axes)
        marked = [line.get_xydata() for line in ax.lines if line.get_marker() != "None"]
        crowd = ax.transData.transform(np.vstack([self.places, *marked]))
        words = filter(None, [ax.get_legend(), *ax.texts])
        taken = [np.array(artist.get_window_extent(renderer).extents) for artist in words]
        for text, point in zip(self.texts, crowd, strict=False):
            if not ax.bbox.padded(1).contains(*point):
                continue
            text.set_figure(ax.figure)
            size = np.array(text.get_window_extent(renderer).size)
            near = crowd[(np.abs(crowd - point) < size + 5 * size[1]).all(axis=1)]
            box = _best_box(point, size, np.array(ax.bbox.extents), taken, near)
            taken.append(box)
            text.set_position(tuple((box[:2] + box[2:]) / 2))
            text.draw(renderer)
            if len(crowd) > _MANY:  # such points are specks, so ring the one that is named
                ring = Line2D(*point[:, None], marker="o", ms=5, mfc="none", mec=style.INK, mew=0.7)
                ring.set_figure(ax.figure)
                ring.draw(renderer)
            # In a crowd, only a line shows which point is meant.
            gaps = np.hypot(*(near - np.clip(near, box[:2], box[2:])).T)
            edge = np.clip(point, box[:2] - 1, box[2:] + 1)
            mine = np.hypot(*(edge - point))
            beside = mine < size[1] and edge[1] == point[1]
            if not beside or (gaps[(near != point).any(axis=1)] < 1.5 * mine).any():
                path = _pointer(point, edge, box)
                Line2D(*path.T, lw=0.7, color=style.INK, figure=ax.figure).draw(renderer)


def _pointer(point: Floats, edge: Floats, box: Floats) -> Floats:
    """A line from a point to its name. A level one before it would read as a minus sign."""
    left, bottom, right, _ = box
    if point[0] < left and edge[1] == point[1]:
        return np.array([point, (left, bottom), (right, bottom)])
    return np.array([point, edge])


def _best_box(
    point: Floats, size: Floats, frame: Floats, taken: list[Floats], crowd: Floats
) -> Floats:
    """The nearby box that stays in the frame, clear of other text, and over the fewest points."""
    reach = size / 2 + size[1] * _DISTANCES[:, None, None]
    centres = (point + reach * _DIRECTIONS).reshape(-1, 2)
    low, high = centres - size / 2, centres + size / 2
    cost = np.arange(len(centres)) / 10
    cost += 1000 * ((low < frame[:2]) | (high > frame[2:])).any(axis=1)
    for box in taken:
        cost += 100 * ((low < box[2:] + 2) & (high > box[:2] - 2)).all(axis=1)
    covered = (np.abs(crowd - centres[:, None]) < size / 2 + size[1] / 3).all(axis=2)
    best = np.argmin(cost + np.minimum(covered.sum(axis=1), 5))
    return np.concatenate([low[best], high[best]])
