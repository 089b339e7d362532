"""Regenerate the notebooks from notebooks/source: make notebooks [ONLY=07]"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jupytext
import nbformat
from jupytext.myst import MystMetadataParsingError
from nbformat import NotebookNode

from regkit.cli.kernels import WORKERS, run_notebook
from regkit.workbook.chapters import cell_id
from regkit.workbook.server import WIDGET

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
SOURCES = sorted(NOTEBOOKS.glob("source/*.md"))
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def read_source(source: Path) -> list[NotebookNode]:
    """Every cell of a chapter, the claims that hold its prose true included."""
    try:
        return list(jupytext.read(source, fmt="md:myst").cells)
    except MystMetadataParsingError as error:
        sys.exit(f"{source.name}: {error}\nPut a caption or alt that has a colon in quotes.")


def is_claim(cell: NotebookNode) -> bool:
    return "claim" in cell.metadata.get("tags", [])


def student_cells(source: Path) -> list[NotebookNode]:
    """The cells that a student sees, with ids that change only when their text does."""
    cells = [cell for cell in read_source(source) if not is_claim(cell)]
    seen: list[str] = []
    for cell in cells:
        cell.id = cell_id(cell.source, seen.count(cell.source))
        seen.append(cell.source)
    return cells


def notebook_for(source: Path) -> Path:
    return NOTEBOOKS / f"{source.stem}.ipynb"


def build(source: Path) -> Path:
    notebook = nbformat.v4.new_notebook(cells=student_cells(source), metadata=METADATA)
    run_notebook(notebook, NOTEBOOKS)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
            if "image/png" in output.get("data", {}) and "alt" in cell.metadata:
                output.metadata.setdefault("image/png", {})["alt"] = cell.metadata.alt
    nbformat.write(notebook, notebook_for(source))
    return notebook_for(source)


def main(prefixes: list[str]) -> None:
    chosen = [source for source in SOURCES if source.name.startswith(tuple(prefixes or [""]))]
    if not chosen:
        sys.exit(f"No chapter in notebooks/source begins with {' or '.join(prefixes)}.")
    with ThreadPoolExecutor(WORKERS) as pool:
        for path in pool.map(build, chosen):
            print("wrote", path.name)


if __name__ == "__main__":
    main(sys.argv[1:])
