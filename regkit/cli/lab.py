"""``regkit lab`` and ``regkit update``: the student's own copy of the chapters."""

import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from regkit import wording
from regkit.errors import RegkitError
from regkit.workbook.chapters import chapters_in
from regkit.workbook.update import Update

DEFAULT_FOLDER = Path("workbook")
START_PAGE = "00-start.ipynb"
# The simple interface opens with no list of files, which would fill a phone's screen.
START_ADDRESS = f"/doc/tree/{START_PAGE}"


def copy_workbook(folder: Path) -> list[Path]:
    """Add what the folder lacks, renew what has not been edited, and return the files written."""
    return _run(Update(folder, edited_too=False)).written


def update_workbook(folder: Path | None) -> int:
    if folder is None:
        folder = DEFAULT_FOLDER if DEFAULT_FOLDER.is_dir() or not chapters_in(Path()) else Path()
    folder = folder.expanduser().resolve()
    if not chapters_in(folder):
        raise RegkitError(
            f"There is no workbook in {folder}. Name yours, as in `regkit update FOLDER`, or make "
            "one with `regkit lab`."
        )
    if _run(Update(folder, edited_too=True)).report:
        print("If a chapter is open in JupyterLab, choose File > Reload Notebook from Disk, and")
        print("then Kernel > Restart Kernel.")
    print(f"The workbook in {folder} is up to date.")
    return 0


def open_workbook(folder: Path, jupyter_arguments: Sequence[str]) -> int:
    from jupyterlab.labapp import main as run_jupyterlab

    folder = folder.expanduser().resolve()
    try:
        copy_workbook(folder)
    except OSError as error:
        if not chapters_in(folder):
            raise
        print(f"The chapters could not be brought up to date: {error}")
    print(f"Your workbook is in {folder}. Press Ctrl+C here to stop.", flush=True)
    os.chdir(folder)
    ours = [
        f"--LabApp.default_url={START_ADDRESS}",
        # An install puts this in Jupyter's settings, but a pull into a checkout does not.
        "--ServerApp.jpserver_extensions=regkit.workbook.server=True",
    ]
    run_jupyterlab(argv=[*ours, *jupyter_arguments])
    return 0


def _run(update: Update) -> Update:
    try:
        update.run()
    finally:  # even if it was stopped, the student must hear where their copies are
        for said in update.report:
            print(said)
    if update.out_of_date:
        names = wording.listing(update.out_of_date, len(update.out_of_date))
        print(f"Out of date, and left alone because you have edited them: {names}.")
        program = "regkit" if shutil.which("regkit") else Path(sys.executable).with_name("regkit")
        command = shlex.join(map(str, [program, "update", update.folder]))
        print(f"To renew them and keep your work, run: {command}")
    return update
