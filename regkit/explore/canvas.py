"""The widget that shows frames and reports the pointer. Its other half is canvas.js."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets


class Canvas(anywidget.AnyWidget):
    _esm = "".join(
        Path(__file__).with_name(name).read_text("utf-8") for name in ("shapes.js", "canvas.js")
    )
    _css = Path(__file__).with_name("canvas.css").read_text(encoding="utf-8")

    scene: Any = traitlets.Dict().tag(sync=True)  # what stays put is sent only when it changes
    # The shapes, their readout and its handles travel together, so that they always agree.
    frame: Any = traitlets.Dict().tag(sync=True)
    # As a synced trait it has one update in flight at most. Messages would queue for seconds.
    pointer: Any = traitlets.Dict().tag(sync=True, echo_update=False)
