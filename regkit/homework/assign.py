"""``regkit assign``: one handout for the whole class."""

import io
import json
import sys
import zipfile
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regkit import wording
from regkit.display import progress_bar
from regkit.errors import RegkitError
from regkit.exercise.base import Exercise
from regkit.exercise.kinds import Choice, Goal, Written
from regkit.exercise.value import Value
from regkit.homework import records
from regkit.homework.definition import Definition, Questions, make_explorer, read_roster
from regkit.workbook.storage import write_whole

_MANY = 0.25  # of the class
_HOW = (
    "Type your ID between quotes in the next cell, and run it. Then answer each question, and run "
    "its cell. You may add cells of your own. **Only answers that you have run and saved count.**"
)
_OPENING = """import numpy as np

import regkit as rk
from regkit.homework.student import Homework

student = ...
homework = Homework({file}, student)
data = homework.data
data.head()"""
_HOW_TO_WRITE = '# write between three quotation marks: """like this"""\n'
_CLOSING = (
    "## Before you hand in\n\nSave, and run this cell. Then save again, and hand in the file."
)


def assign(file: Path, roster: Path, out: Path) -> int:
    homework, students = Definition.read(file), read_roster(roster)
    sets = {
        student: homework.for_student(student) for student in progress_bar(students, "Students")
    }
    tables = {student: records.pack_table(data) for student, (data, _) in sets.items()}
    if records.pack_table(homework.for_student(students[0])[0]) != tables[students[0]]:
        raise RegkitError("The data differ from run to run. Take every random number from `rng`.")
    everyone = [questions for _, questions in sets.values()]
    if any(_outline(questions) != _outline(everyone[0]) for questions in everyone):
        raise RegkitError("Every student must get the same questions, by name, kind and explorer.")

    for question in everyone[0].values():
        if isinstance(question, Goal):
            make_explorer(question, sets[students[0]][0])
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as entries:
        for student in sorted(students, key=records.entry_name):
            forms = {name: _form(question) for name, question in sets[student][1].items()}
            own = {"version": records.VERSION, "title": homework.title, "data": tables[student]}
            entries.writestr(records.entry_name(student), json.dumps(own | {"questions": forms}))
    notebook, data = out / f"{file.stem}.ipynb", out / f"{file.stem}.data"
    if notebook.exists() and records.RECORD.encode() in notebook.read_bytes():
        raise RegkitError(
            f"{notebook} has someone's answers in it. Move it, or choose another --out."
        )
    write_whole(data, packed.getvalue())
    write_whole(notebook, nbformat.writes(_notebook(homework, everyone, data.name)).encode())
    for name in everyone[0]:
        for doubt in _doubts([questions[name] for questions in everyone]):
            print(f"Warning, question {name!r}: {doubt}", file=sys.stderr)
    size = wording.count(len(students), "student")
    print(f"Wrote {notebook} and {data}, for {size}. Hand out both.")
    return 0


def _outline(questions: Questions) -> list[tuple[str, type, str]]:
    return [(name, type(each), getattr(each, "explorer", "")) for name, each in questions.items()]


def _form(question: Exercise) -> dict[str, Any]:
    form: dict[str, Any] = {
        "kind": type(question).__name__,
        "prompt": question.prompt,
        "form": question.form,
    }
    if isinstance(question, Value):
        form["size"] = int(np.size(question.answer))
    if isinstance(question, Choice):
        form["letters"] = question.letters
    return form


def _notebook(homework: Definition, everyone: list[Questions], data: str) -> Any:
    cells = [
        new_markdown_cell(f"# {homework.title}\n\n{homework.introduction}\n\n{_HOW}"),
        new_code_cell(_OPENING.format(file=json.dumps(data))),
    ]
    for number, (name, question) in enumerate(everyone[0].items(), start=1):
        points = f"{question.points:g} point{'' if question.points == 1 else 's'}"
        heading = f"## Question {number} ({points})"
        if len({questions[name].prompt for questions in everyone}) == 1:
            cells.append(new_markdown_cell(f"{heading}\n\n{question.prompt}"))
        else:
            cells += [new_markdown_cell(heading), new_code_cell(f'homework.ask("{name}")')]
        if isinstance(question, Goal):
            cells.append(new_code_cell(f"picture_{number} = {question.explorer}\npicture_{number}"))
            code = f'homework.hand_in("{name}", picture_{number})'
        else:
            hint = _HOW_TO_WRITE if isinstance(question, Written) else ""
            code = f'{hint}answer = ...\nhomework.hand_in("{name}", answer)'
        cells.append(new_code_cell(code, metadata={"tags": ["exercise"]}))
    cells += [new_markdown_cell(_CLOSING), new_code_cell("homework.status()")]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def _doubts(versions: list[Exercise]) -> list[str]:
    """What would let a student copy a number, or be given marks for a slip."""
    values, doubts = [each for each in versions if isinstance(each, Value)], []
    n = len(values)
    if n > 1:
        some = values[:: n // 100 + 1]
        tried = [
            [float(f"{v:.{digits}g}") for v in np.ravel(each.answer)]
            for each in some[:25]
            for digits in (each.digits or 2, 12)
        ]
        shares = [np.mean([bool(each.judge(guess)) for each in some]) for guess in tried]
        if max(shares) > max(_MANY, 1.5 / len(some)):
            guess = ", ".join(f"{v:g}" for v in tried[int(np.argmax(shares))])
            doubts.append(
                f"one answer, {guess}, would be right for {max(shares):.0%} of the students. Ask "
                "for more digits=, or let the data vary more."
            )
    alike = [message for each in values for slip, message in each.slips if each.accepts(slip)]
    if alike:
        doubts.append(
            f"a slip cannot be told from the answer, in {wording.count(len(alike), 'case')}, such "
            f"as {alike[0]!r}. Ask for more digits=, or use fewer rows."
        )
    return doubts
