"""``regkit figures``: run notebooks, and save each figure that a cell's metadata names."""

import re
import signal
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from tqdm import tqdm

from regkit import wording
from regkit.cli.gallery import Entry, read_gallery, with_earlier_formats, write_gallery
from regkit.cli.kernels import WORKERS, run_notebook
from regkit.cli.lab import DEFAULT_FOLDER, copy_workbook
from regkit.cli.scratch import scratch_copy
from regkit.errors import RegkitError

_CAPTURE = "__import__('regkit.cli.capture').cli.capture"  # leaves no name in the notebook


@dataclass
class Job:
    """One notebook's figures. They replace the earlier files only when all of them are made."""

    notebook: Path
    out: Path
    formats: Sequence[str]
    style: str
    entries: list[Entry] = field(default_factory=list)
    problem: str = ""
    skipped: bool = False
    done: bool = False
    _place: str = ""

    def prepare(self, scratch: Path, taken: dict[str, str]) -> None:
        """Read the notebook, and claim its files' names among those that are ``taken``."""
        try:
            self._scratch = scratch
            self._cells = nbformat.read(self.notebook, as_version=4)
            self._cells.cells = self._with_saving(self._cells.cells, scratch)
            for entry in self.entries:
                stem = self.notebook.stem
                if (owner := taken.setdefault(f"{stem}-{entry.name}".casefold(), stem)) != stem:
                    raise RegkitError(
                        f"Its figure {entry.name!r} would have the same file name as one of "
                        f"{owner}'s. Rename one."
                    )
        except Exception as error:  # a damaged file must not stop the others
            self.problem = f"{self._place}{error}"

    def run(self, stop: Event) -> "Job":
        if self.problem or not self.entries or stop.is_set():
            return self
        try:
            self._scratch.mkdir()
            with tempfile.TemporaryDirectory() as home:
                folder = scratch_copy(self.notebook.parent, Path(home), skip=self.out)
                run_notebook(self._cells, folder, stop, on_cell_start=self._note_place)
            for made in self._scratch.iterdir():
                made.replace(self.out / made.name)
            self.done = True
        except CellExecutionError as error:
            self.skipped = error.ename == "DataUnavailableError"
            self.problem = f"{self._place}{error.ename}: {error.evalue}"
        except Exception as error:  # nor must a dead kernel
            self.problem = f"{self._place}{error}"
        return self

    def _with_saving(self, cells: list[NotebookNode], scratch: Path) -> list[NotebookNode]:
        steps = [_step(f"{_CAPTURE}.start({self.style!r})", "")]
        for number, cell in enumerate(cells, start=1):
            if cell.cell_type != "code":
                continue
            opening = wording.shorten(cell.source, 50)
            place = self._place = cell.metadata["place"] = f"in cell {number} ({opening}): "
            if "figure" not in cell.metadata:
                steps.append(cell)
                continue
            paths = [str(scratch / name) for name in self._add_entry(cell.metadata).files]
            saving = f"{_CAPTURE}.save({paths!r}, {self.style!r})"
            steps += [_step(f"{_CAPTURE}.forget()", place), cell, _step(saving, place)]
        self._place = ""
        return steps

    def _add_entry(self, metadata: NotebookNode) -> Entry:
        name = str(metadata["figure"])
        if not re.fullmatch(r"\w[\w .-]{0,99}", name):
            raise RegkitError(f"{name!r} cannot name a file. Use letters, digits and hyphens.")
        if any(entry.name.casefold() == name.casefold() for entry in self.entries):
            raise RegkitError(f"An earlier cell also names its figure {name!r}. Rename one.")
        files = [f"{self.notebook.stem}-{name}.{kind}" for kind in self.formats]
        caption, alt = (str(metadata.get(key, "")) for key in ("caption", "alt"))
        self.entries.append(Entry(name, caption, alt, files))
        return self.entries[-1]

    def _note_place(self, cell: NotebookNode, cell_index: int) -> None:
        self._place = cell.metadata["place"]


def _step(code: str, place: str) -> NotebookNode:
    return nbformat.v4.new_code_cell(code, metadata={"place": place})


def make_figures(given: Sequence[Path], out: Path, formats: Sequence[str], style: str) -> int:
    """Write the figures and their index, report on each notebook, and give the exit status."""
    earlier = read_gallery(out)
    with tempfile.TemporaryDirectory() as scratch:
        notebooks = _find_notebooks(given, Path(scratch))
        out.mkdir(parents=True, exist_ok=True)
        jobs = [Job(notebook, out, formats, style) for notebook in notebooks]
        try:
            _run_all(jobs, out, earlier)
        finally:  # even when it is stopped, the index tells of the files that are there
            made = {job.notebook.stem: job.entries for job in jobs if job.done}
            index = write_gallery(out, earlier | with_earlier_formats(made, earlier))
    failed = sum(bool(job.problem) and not job.skipped for job in jobs)
    total = wording.count(sum(map(len, made.values())), "figure")
    print(
        f"Wrote {total}; see {index}."
        + (f" {wording.count(failed, 'notebook')} failed." if failed else "")
    )
    return int(failed > 0)


def _run_all(jobs: list[Job], out: Path, earlier: dict[str, list[Entry]]) -> None:
    taken = {
        f"{stem}-{e.name}".casefold(): stem for stem, entries in earlier.items() for e in entries
    }
    stop, usual = Event(), signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        tempfile.TemporaryDirectory(dir=out.resolve(), prefix=".unfinished-") as unfinished,
        ThreadPoolExecutor(WORKERS) as pool,  # the work itself happens in the kernels
    ):
        try:
            for number, job in enumerate(jobs):
                job.prepare(Path(unfinished, str(number)), taken)
            finished = as_completed([pool.submit(job.run, stop) for job in jobs])
            for future in tqdm(finished, total=len(jobs), unit="notebook"):
                _report(future.result())
        finally:
            stop.set()
            signal.signal(signal.SIGTERM, usual)


def _find_notebooks(given: Sequence[Path], scratch: Path) -> list[Path]:
    if not given and DEFAULT_FOLDER.is_dir():
        print(f"Using your notebooks in {DEFAULT_FOLDER}.")
        given = [DEFAULT_FOLDER]
    elif not given:
        copy_workbook(scratch)  # a chapter may write a file, and not into the package
        given = [scratch]
    notebooks: dict[str, Path] = {}
    for path in given:
        found = sorted(path.glob("*.ipynb")) if path.is_dir() else [path] * path.is_file()
        if not found:
            raise RegkitError(
                f"There is no notebook at {path}. Name .ipynb files, or their folder."
            )
        for notebook in found:
            if not notebooks.setdefault(notebook.stem, notebook).samefile(notebook):
                raise RegkitError(
                    f"Two notebooks are named {notebook.name}, so their figures would overwrite "
                    "each other. Run them one at a time, each with its own --out."
                )
    return list(notebooks.values())


def _report(job: Job) -> None:
    if job.problem:
        verdict = "skipped" if job.skipped else "failed"
        tqdm.write(f"{job.notebook.name} {verdict}: {job.problem}", file=sys.stderr)
    elif not job.entries:
        tqdm.write(
            f'{job.notebook.name} names no figure. Add "figure": "NAME" to a cell\'s metadata.'
        )
