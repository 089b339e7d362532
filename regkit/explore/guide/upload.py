"""A button that brings a file from the browser's machine to the kernel's, as Binder needs."""

from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

import anywidget

from regkit.explore.guide.report import STYLE, save_anew
from regkit.tables.files import require_size

FOLDER = Path("uploads")


class Upload(anywidget.AnyWidget):
    """Its other half is upload.js. ipywidgets' own would fail in silence above 10 MB."""

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    _css = STYLE

    def __init__(self, arrived: Callable[[Path], object]) -> None:
        super().__init__(layout={"margin": "0 8px 0 0"})
        self._arrived, self._contents = arrived, bytearray()

    def receive(self, message: dict[str, Any], piece: bytes) -> None:
        """Take one piece. A whole file is saved, so that the script can read it again."""
        wanted = None
        try:
            require_size(message["size"])
            self._contents[message["start"] :] = piece
            if len(piece) and len(self._contents) < message["size"]:
                wanted = len(self._contents)
                return
            contents, self._contents = bytes(self._contents), bytearray()
            name = PureWindowsPath(message["name"]).name.lstrip(".") or "table"
            self._arrived(save_anew(FOLDER / name, contents))
        finally:
            self.send({"next": wanted})
