"""What ties a live widget to its cell: its memory, and a word when it is no longer the live one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from regkit.notebook import Cell, shell, students_cell
from regkit.workbook.memory import Memory, cell_key
from regkit.workbook.server import MARK
from regkit.workbook.storage import digest

_made_by: dict[str, list["Presence"]] = {}  # in the latest run of each cell


class Presence(anywidget.AnyWidget):
    """Its other half, presence.js, also minds the keyboard and notices a kernel that has gone.

    Parameters
    ----------
    about
        What the widget shows. If its ``repr`` or the cell's code changes, the memory starts afresh.
    open_with
        Called once, with what was remembered or with nothing, when the cell has set the widget up.
    """

    _esm = Path(__file__).with_name("presence.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("presence.css").read_text(encoding="utf-8")

    replaced: Any = traitlets.Bool().tag(sync=True)

    def __init__(self, about: object, open_with: Callable[[Any], None]) -> None:
        super().__init__()
        self._open_with, self._opened = open_with, False
        self.cell, self._memory = students_cell(), None
        self.on_msg(lambda *_: self.send({}))  # "Are you there?"
        if self.cell:
            key = cell_key(self.cell.id, self.cell.code, self._take_place(self.cell))
            self._memory = Memory(self.cell.notebook, key + digest(repr(about)))
            shell().events.register("post_run_cell", self._at_end_of_cell)

    def show(self) -> dict[str, Any]:
        """Get ready to be displayed, and give the metadata that marks the output as ours."""
        self.replaced = False
        self._open(self._recall())
        return {MARK: {"memory": self._memory.key} if self._memory else {}}

    @property
    def remembering(self) -> bool:
        return self._opened and not self.replaced

    def remember(self, state: Any, still: dict[str, Any]) -> None:
        """Keep the state, and the output that stands for it on a page with no kernel."""
        if self._memory and self.remembering:
            self._memory.write({"state": state, "still": still})

    def _take_place(self, cell: Cell) -> int:
        """Replace what the cell made when it last ran, and count what this run has made."""
        made = _made_by.setdefault(cell.id, [])
        while made and made[-1].cell and made[-1].cell.run != cell.run:
            made.pop().replaced = True
        made.append(self)
        return len(made)

    def _recall(self) -> Any:
        return self._memory.read().get("state") if self._memory and not self._opened else None

    def _open(self, state: Any) -> None:
        if not self._opened:
            self._open_with(state)
            self._opened = True

    def _at_end_of_cell(self, _: Any) -> None:
        """A later cell may be the one that displays it, and a check may come before that."""
        shell().events.unregister("post_run_cell", self._at_end_of_cell)
        if state := self._recall():
            self._open(state)
