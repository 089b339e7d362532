"""The half of ``regkit figures`` that runs inside a notebook's kernel and saves what it shows."""

from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

from regkit.errors import RegkitError
from regkit.plot import export
from regkit.plot.base import NotebookFigure

_shown: list[Figure] = []


def start(style: str) -> None:
    """From now on, in this kernel, figures are collected instead of being drawn for a page."""

    def collect(figure: Figure) -> tuple[dict[str, Any], dict[str, Any]]:
        if figure not in _shown:
            _shown.append(figure)
        return {}, {}

    export.use_style(style)
    NotebookFigure.bundle = collect  # type: ignore[method-assign, assignment]
    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(Figure, collect)  # pyplot's too


def forget() -> None:
    _shown.clear()


def save(paths: list[str], style: str) -> None:
    """Save the one figure that was shown since :func:`forget`."""
    if len(_shown) != 1:
        raise RegkitError(
            f"The cell names a figure, so it must show exactly one, but it shows {len(_shown)}."
        )
    export.save(_shown.pop(), [Path(path) for path in paths], style)
