"""A kernel's peak memory after a chapter and 1,000 frames of its explorers."""

import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat

from benchmarks.timing import Limit
from regkit.cli.kernels import WORKERS, run_notebook
from regkit.cli.lab import copy_workbook

PLAY = """
import gc, itertools, re, pathlib
from regkit.explore.controls import extremes
from regkit.explore.explorer import Explorer

explorers = [thing for thing in gc.get_objects() if issubclass(type(thing), Explorer)]
for explorer in explorers:
    moves = [(control, end) for control in explorer.controls.values() for end in extremes(control)]
    for control, end in itertools.islice(itertools.cycle(moves), 1000 // len(explorers) + 1):
        control.value = end
print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def peak_megabytes(path: Path) -> float:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(PLAY))
    run_notebook(notebook, path.parent)
    return int(notebook.cells[-1].outputs[-1].text) * 1024 / 1e6


def run() -> Iterator[Limit]:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(WORKERS) as pool:
        copy_workbook(Path(scratch))
        paths = sorted(Path(scratch).glob("*.ipynb"))
        peak, worst = max(zip(pool.map(peak_megabytes, paths), paths, strict=True))
    yield Limit(f"Kernel's peak memory, in the worst chapter ({worst.stem})", peak, 300, "MB")
