"""What regkit can tell about the notebook that it runs in."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Cell:
    """One run of a cell."""

    notebook: Path
    id: str
    code: str
    run: str


def shell() -> Any:
    """IPython's shell, or None in plain Python."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def in_kernel() -> bool:
    return hasattr(shell(), "kernel")


def request() -> dict[str, Any]:
    """The message that the kernel is answering, if this is a kernel."""
    return shell().kernel.get_parent() if in_kernel() else {}


def students_cell() -> Cell | None:
    """The cell that a person is running. Tools that run a whole notebook name no cell."""
    asked = request()
    if not (cell_id := asked.get("metadata", {}).get("cellId")):
        return None
    notebook = Path(os.environ.get("JPY_SESSION_NAME", "notebook")).absolute()
    return Cell(notebook, cell_id, asked["content"]["code"], asked["header"]["msg_id"])
