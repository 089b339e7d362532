"""``regkit lab``: the student's own copy of the chapters, opened in JupyterLab."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from regkit import wording
from regkit.errors import RegkitError
from regkit.folders import bundled

DEFAULT_FOLDER = Path("workbook")
START_PAGE = "00-start.ipynb"


def copy_workbook(folder: Path) -> list[Path]:
    """Copy whatever the folder lacks, and return the new files. Nothing is ever overwritten."""
    if folder.exists() and not folder.is_dir():
        raise RegkitError(f"{folder} is a file. Name a folder for the chapters: regkit lab FOLDER")
    notebooks, data = bundled("notebooks"), bundled("data")
    originals = [*notebooks.glob("*.ipynb"), *notebooks.glob("exercises/*.py")]
    copies = {folder / path.relative_to(notebooks): path for path in originals}
    # The chapters' lines of R read these.
    copies |= {folder / "data" / p.name: p for p in [*data.glob("*.csv"), data / "README.md"]}
    missing = [copy for copy in sorted(copies) if not os.path.lexists(copy)]
    for copy in missing:
        copy.parent.mkdir(parents=True, exist_ok=True)
        # A half-written file would never be replaced, so it gets its name only when whole.
        partial = copy.with_name(f".{copy.name}.partial")
        shutil.copyfile(copies[copy], partial)
        partial.rename(copy)
    return missing


def open_workbook(folder: Path, jupyter_arguments: Sequence[str]) -> int:
    from jupyterlab.labapp import main as run_jupyterlab

    folder = folder.expanduser().resolve()
    copied = wording.count(len(copy_workbook(folder)), "new file")
    print(f"Your workbook is in {folder} ({copied}). Press Ctrl+C here to stop.", flush=True)
    os.chdir(folder)
    run_jupyterlab(argv=[f"--LabApp.default_url=/lab/tree/{START_PAGE}", *jupyter_arguments])
    return 0
