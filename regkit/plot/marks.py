"""What most figures are made of: points, segments, axis names and a key."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from regkit import wording
from regkit.arrays import Floats, Ints
from regkit.formula.tree import unquoted
from regkit.plot import style
from regkit.plot.style import Look
from regkit.stats.curves import held_note
from regkit.stats.sample import Sample

MOST_POINTS = 5000
_LONGEST_NAME = 44


def thin(x: Floats, y: Floats, most: int = MOST_POINTS) -> Ints:
    """The rows to draw: a random share, and one more for every spot that it would leave blank.

    So the dense parts keep their shading, and no row that stands apart is lost.
    """
    rows = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
    if len(rows) <= most:
        return rows
    side = int(1.5 * most**0.5)
    spots = _bins(x[rows], side) * side + _bins(y[rows], side)
    chosen = np.random.default_rng(0).choice(len(rows), most, replace=False)
    occupant = np.full(side * side, -1)
    occupant[spots] = np.arange(len(rows))
    occupant[spots[chosen]] = -1
    return rows[np.union1d(chosen, occupant[occupant >= 0])]


def _bins(values: Floats, count: int) -> Ints:
    low, high = values.min(), values.max()
    return ((values - low) * ((count - 1) / ((high - low) or 1))).astype(np.intp)


def points(
    ax: Axes, x: Floats, y: Floats, look: Look = style.POINTS, *, most: int = MOST_POINTS
) -> None:
    """A scatter whose points shrink as they crowd. A large one is thinned, and says so."""
    shown = thin(x, y, most)
    crowding = max(len(shown) / 100, 1)
    lighter = look.but(ms=look["ms"] / crowding**0.18, alpha=look.get("alpha", 1) / crowding**0.16)
    ax.plot(x[shown], y[shown], **lighter)
    if most <= len(shown) < len(x):
        footnote(ax, f"{len(shown):,} of {len(x):,} rows drawn")


def footnote(ax: Axes, text: str) -> None:
    """A remark in a panel's lower right corner."""
    look = style.NOTE.but(ha="right", va="bottom", bbox=style.HALO, zorder=4.5)
    ax.text(0.99, 0.015, text, transform=ax.transAxes, **look)


def segments(
    ax: Axes, x: ArrayLike, start: ArrayLike, stop: ArrayLike, look: Look = style.SEGMENT
) -> None:
    """Upright segments, drawn as one broken line: far quicker than ``vlines``."""
    x, start, stop, gaps = np.broadcast_arrays(x, start, stop, np.nan)
    ax.plot(np.repeat(x, 3), np.stack([start, stop, gaps], axis=-1).ravel(), **look)


def curves(ax: Axes, x: Floats, heights: Floats, look: Look) -> None:
    """A curve for each row of heights, drawn as one broken line."""
    across = np.tile(np.append(x, np.nan), len(heights))
    ax.plot(across, np.pad(heights, [(0, 0), (0, 1)]).ravel(), **look)


def cutoff(ax: Axes, height: float, text: str = "") -> None:
    """A level guide line, named at its right end."""
    ax.axhline(height, **style.GUIDE)
    if text:
        place = ax.get_yaxis_transform()
        ax.text(1, height, text, transform=place, ha="right", va="bottom", **style.NOTE)


def name_axes(ax: Axes, x: str, y: str, title: str | None = None) -> None:
    """Name the axes, as plain text of a length that fits."""
    ax.set_xlabel(wording.shorten(x, _LONGEST_NAME), parse_math=False)
    ax.set_ylabel(wording.shorten(y, _LONGEST_NAME), parse_math=False)
    if title is not None:
        ax.set_title(wording.shorten(title, _LONGEST_NAME), parse_math=False)


def name_data_axes(ax: Axes, sample: Sample, predictor: str, y: str | None = None) -> None:
    """A predictor along the bottom, with dates shown as dates; by default the response upward."""
    name = sample.describe(predictor)
    if sample.kinds.get(predictor) == "date":
        date_axis(ax)
        name = predictor
    name_axes(ax, name, y or response_name(sample))


def say_adjusted(ax: Axes, sample: Sample) -> None:
    """For a picture along the first numeric predictor: say where any others are held."""
    if note := held_note(sample, sample.numeric_predictors[0]):
        ax.set_ylabel(f"{wording.shorten(response_name(sample), 30)}, adjusted", parse_math=False)
        footnote(ax, wording.shorten(note, 50))


def date_axis(ax: Axes) -> None:
    """Show days since 1970-01-01, along the bottom, as dates."""
    ax.xaxis.set_major_locator(locator := dates.AutoDateLocator(maxticks=7, minticks=3))
    ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))


def response_name(sample: Sample) -> str:
    return sample.describe(unquoted(sample.response))


def in_response_units(sample: Sample, quantity: str) -> str:
    """A quantity's name with the response's units: "Residual (g)", "Residual (log(mpg))"."""
    name = response_name(sample)
    _, bracket, units = name.partition(" (")
    return f"{quantity} ({units}" if bracket and name.endswith(")") else f"{quantity} ({name})"


def legend(ax: Axes, looks: Mapping[str, Look], loc: Any = "best", **options: Any) -> None:
    """A legend, from names and looks."""
    samples = [
        Patch(**look) if "facecolor" in look else Line2D([], [], **look) for look in looks.values()
    ]
    names = [wording.shorten(name, _LONGEST_NAME) for name in looks]
    for text in ax.legend(samples, names, loc=loc, **options).get_texts():
        text.set_parse_math(False)


def free_corner(x: Floats, y: Floats) -> str:
    """The upper corner that a trend leaves empty: a place for a key that must not move."""
    return "upper left" if (x - x.mean()) @ (y - y.mean()) >= 0 else "upper right"


def padded(values: ArrayLike, share: float = 0.05, *, above: float = 0) -> tuple[float, float]:
    """Axis limits that hold these values with room to spare, and a share more above for a key."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    room = share * ((high - low) or abs(high) or 1)
    return low - room, high + room + above * (high - low + 2 * room)


def stay_near(ax: Axes, y: Floats) -> None:
    """Limit the height, so that a curve that runs off toward infinity cannot flatten the data."""
    ax.set_ylim(*np.clip(ax.get_ylim(), *padded(y, 0.6)))
