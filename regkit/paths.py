"""Where the chapters and the data are."""

from pathlib import Path
from typing import Literal


def bundled(name: Literal["data", "notebooks"]) -> Path:
    """The folder inside the installed package, else the checkout's."""
    package = Path(__file__).parent
    packaged = package / "bundled" / name
    return packaged if packaged.is_dir() else package.parent / name
