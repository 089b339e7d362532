"""Which exercises a student has solved."""

import json
import re
import runpy
import warnings
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd

from regkit.errors import RegkitError
from regkit.notebook import in_kernel, students_cell
from regkit.workbook.chapters import chapters_in, exercise_in, exercises_for, text_of
from regkit.workbook.storage import HIDDEN, read_record, write_record


def progress() -> "Progress":
    """A row a chapter: its ``exercises``, how many are ``solved``, and the ``next`` one to try.

    It reads the workbook that the notebook is in. A solved exercise stays solved, unless a
    correction has since changed its answer.
    """
    cell = students_cell()
    folder = cell.notebook.parent if cell else Path()
    personal = cell is not None or not in_kernel()  # a tool that runs notebooks sees no one's work
    rows = {}
    for chapter in chapters_in(folder):
        with suppress(OSError, ValueError, KeyError):  # one damaged chapter must not hide the rest
            numbers, ticked = _read_chapter(chapter)
            solved = _solved(chapter, ticked) if personal else set()
            left = [number for name, number in numbers.items() if name not in solved]
            if numbers:
                rows[chapter.stem] = len(numbers), len(numbers) - len(left), next(iter(left), "")
    if not rows:
        raise RegkitError(
            f"There are no chapters in {folder.absolute()}. Run rk.progress() on the start page, "
            "or in a notebook that is in the same folder."
        )
    return Progress(rows.values(), pd.Index(rows, name="chapter"), ["exercises", "solved", "next"])


def record_solved(exercises: Path, name: str, answer: Any) -> None:
    """Keep a right answer to one of the exercises in this file."""
    with suppress(OSError):
        write_record(_records(exercises) / f"{name}.json", {"answer": answer})


def _records(exercises: Path) -> Path:
    return exercises.parents[1] / HIDDEN / "solved" / exercises.stem


def _read_chapter(chapter: Path) -> tuple[dict[str, str], set[str]]:
    """Each exercise's number by its name, and those that the saved notebook shows as right."""
    numbers, ticked, number = {}, set(), ""
    for cell in json.loads(chapter.read_bytes())["cells"]:
        if found := re.findall(r"\*\*Exercise (\w+\.\d+)", text_of(cell)):
            number = found[-1]
        if (name := exercise_in(cell)) and name not in numbers:
            numbers[name] = number
            said = (output.get("data", {}).get("text/plain", "") for output in cell["outputs"])
            if any("".join(text).startswith(("✓", "✎")) for text in said):
                ticked.add(name)
    return numbers, ticked


def _solved(chapter: Path, ticked: set[str]) -> set[str]:
    """The exercises that show as right, and those whose recorded answers are still right."""
    exercises = exercises_for(chapter)
    records = {path.stem: read_record(path) for path in _records(exercises).glob("*.json")}
    answers = {name: record["answer"] for name, record in records.items() if "answer" in record}
    if answers.keys() <= ticked:
        return ticked
    try:
        with warnings.catch_warnings(action="ignore"):
            defined = runpy.run_path(str(exercises))
    except Exception:  # such as data that cannot be downloaded today
        return ticked | answers.keys()
    right = {name for name in answers.keys() & defined if defined[name].judge(answers[name]).done}
    return ticked | right


class Progress(pd.DataFrame):
    """An ordinary table, which a notebook shows with links and with where to go on."""

    def _repr_html_(self) -> str:
        links = [f'<a href="{quote(name)}.ipynb">{escape(name)}</a>' for name in self.index]
        table = pd.DataFrame(self).set_axis(links)
        table["next"] = [escape(number) or "✓ done" for number in self["next"]]
        # Go on from the farthest chapter that has been begun, and then go back to any gaps.
        farthest = max((k for k, solved in enumerate(self["solved"]) if solved), default=0)
        order = [*range(farthest, len(self)), *range(farthest)]
        onward = [k for k in order if self["solved"].iloc[k] < self["exercises"].iloc[k]]
        said = f"You have solved {self['solved'].sum()} of {self['exercises'].sum()} exercises."
        if onward:
            said += f" Next: Exercise {table['next'].iloc[onward[0]]}, in {links[onward[0]]}."
        return f"<p><b>{said}</b></p>{table.to_html(border=0, escape=False)}"
