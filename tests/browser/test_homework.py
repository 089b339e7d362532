"""One student's homework, from the handout to the gradebook, through real JupyterLab."""

import shutil

import pandas as pd
from playwright.sync_api import expect

from regkit.homework.definition import Definition
from scripts.browser import cell, command, explorer, run_all, run_cell, type_into_slider
from tests.homework.classroom import assign, grade


def retype(page, marker, old, new):
    editor = cell(page, marker).locator(".cm-content")
    editor.fill(editor.inner_text().replace(old, new))


def test_a_student_answers_saves_and_is_marked(lab, tmp_path):
    file = assign(tmp_path, "slope.py", ["0042", "0043"])
    shutil.copytree(tmp_path / "handout", lab.folder, dirs_exist_ok=True)
    data, questions = Definition.read(file).for_student("0042")
    slope, page = questions["slope"].answer, lab.open("slope.ipynb")
    retype(page, "Homework(", "student = ...", 'student = "0042"')
    retype(page, 'hand_in("slope"', "...", f"{slope:.5g}")
    run_all(page)
    for name, value in [("Height", data["mass"].mean()), ("Slope", slope)]:
        type_into_slider(explorer(page), name, round(value, 1))
    expect(explorer(page).get_by_role("status")).to_contain_text("(0.0% above")
    command(page, "docmanager:save")
    expect(run_cell(page, "status()")).to_contain_text("not saved: question 1.")
    expect(run_cell(page, 'hand_in("by_hand"')).to_contain_text("Recorded")
    retype(page, 'hand_in("slope"', "answer =", "answer = 1 *")
    command(page, "docmanager:save")
    expect(run_cell(page, "status()")).to_contain_text("not saved: question 2.")
    command(page, "docmanager:save")
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.context.close()

    (tmp_path / "in").mkdir()
    shutil.copy(lab.folder / "slope.ipynb", tmp_path / "in" / "mine.ipynb")
    assert grade(tmp_path, file) == 0
    marks = pd.read_csv(tmp_path / "out" / "grades.csv", dtype={"id": str}, index_col="id")
    assert marks.loc["0042", ["by_hand", "slope", "total"]].tolist() == [1, 2, 3]
