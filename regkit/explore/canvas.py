"""The widget that shows frames and reports the pointer. Its other half is canvas.js."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets


class Canvas(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("canvas.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("canvas.css").read_text(encoding="utf-8")

    # The image, its readout and its handles travel together, so that they always agree.
    frame: Any = traitlets.Dict().tag(sync=True)
    # As a synced trait it has one update in flight at most. Messages would queue for seconds.
    pointer: Any = traitlets.Dict().tag(sync=True, echo_update=False)
