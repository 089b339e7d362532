"""The half of ``regkit figures`` that runs inside a notebook's kernel and saves what it shows."""

from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

from regkit.errors import RegkitError
from regkit.plot import export
from regkit.plot.figure import NotebookFigure

_shown: list[Figure] = []


def start(style: str) -> None:
    """From now on, in this kernel, figures are collected instead of being drawn for a page."""
    export.use_style(style)
    NotebookFigure.collected = _shown
    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(Figure, _shown.append)  # pyplot's


def forget() -> None:
    _shown.clear()


def save(paths: list[str], style: str) -> None:
    """Save the one figure that was shown since :func:`forget`."""
    if len(set(_shown)) != 1:
        raise RegkitError(
            "The cell names a figure, so it must show exactly one, but it shows "
            f"{len(set(_shown))}."
        )
    export.save(_shown.pop(), [Path(path) for path in paths], style)
