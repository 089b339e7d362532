"""How a workbook's chapters, their exercises and their cells are told apart."""

import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any


def chapters_in(folder: Path) -> list[Path]:
    """The numbered notebooks, without the copies that JupyterLab makes of them."""
    numbered = sorted(folder.glob("[0-9][0-9]*-*.ipynb"))
    return [path for path in numbered if not re.search(r"-Copy\d+$", path.stem)]


def exercises_for(chapter: Path) -> Path:
    return chapter.parent / "exercises" / f"ch{chapter.name.partition('-')[0]}.py"


def text_of(cell: Mapping[str, Any]) -> str:
    return "".join(cell["source"])


def exercise_in(cell: Mapping[str, Any]) -> str | None:
    """The name of the exercise that a cell is for."""
    found = re.search(r"\bex\.(\w+)\.\w+\(", text_of(cell))
    tagged = "exercise" in cell["metadata"].get("tags", []) and cell["cell_type"] == "code"
    return found[1] if found and tagged else None


def cell_id(text: str, earlier_copies: int = 0) -> str:
    """A shipped cell's id comes from its text, so the id shows whether the text was edited."""
    return sha256(f"{earlier_copies}{text}".encode()).hexdigest()[:10]
