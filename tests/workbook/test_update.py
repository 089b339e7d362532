"""Corrections reach a student's folder, and nothing in it is lost."""

import json
import shutil
from itertools import count

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from regkit.cli import main
from regkit.cli.lab import copy_workbook
from regkit.workbook import update
from regkit.workbook.chapters import cell_id, exercise_in
from regkit.workbook.storage import read_record
from tests.support import ROOT

CHAPTER, EXERCISES = "01-lines.ipynb", "exercises/ch01.py"
FIRST = ["# Lines", "from exercises import ch01 as ex", "## Slope", "slope = 2"]
FIRST += ["answer = ...\nex.rise.check(answer)", "## Fit", "answer = ...\nex.which.check(answer)"]
CORRECTED = [text.replace("slope = 2", "slope = 3") for text in FIRST]
REWRITTEN = ["# All about lines", "import exercises.ch01 as ex", "## Rise", "b = 3"]
REWRITTEN += ["x = 4\nanswer = ...\nex.rise.check(answer)", "## The end"]


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Make an edition of a course of one chapter the installed one."""
    package = tmp_path / "package"
    for folder in ("notebooks/exercises", "data"):
        (package / folder).mkdir(parents=True)
    monkeypatch.setattr(update, "bundled", lambda name: package / name)

    def ship(texts, exercises="key = 1", data="1"):
        cells = [
            (new_markdown_cell if t[0] == "#" else new_code_cell)(t, id=cell_id(t)) for t in texts
        ]
        for cell in cells:
            cell.metadata.tags = ["exercise"] * (".check" in cell.source)
        nbformat.write(nbformat.v4.new_notebook(cells=cells), package / "notebooks" / CHAPTER)
        (package / "notebooks" / EXERCISES).write_text(exercises)
        (package / "data" / "README.md").write_text(data)

    return ship


@pytest.fixture
def folder(tmp_path, ship):
    ship(FIRST)
    copy_workbook(tmp_path / "mine")
    return tmp_path / "mine"


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook.cells)
    nbformat.write(notebook, path)
    return path.read_bytes()


def run(cells):
    cells[3].update(execution_count=1, outputs=[new_output("stream", text="ran")])
    cells.append(new_code_cell(""))  # Shift+Enter on the last cell


def work(cells):
    cells[4].source = "answer = mine + 1\nex.rise.check(answer)"
    cells[4].outputs = [new_output("display_data", {"text/plain": "✓ Right."})]
    cells[6].source = 'answer = "b"\nex.which.check(answer)'
    cells.insert(4, new_code_cell("mine = 5"))


def texts(folder):
    notebook = nbformat.read(folder / CHAPTER, 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def kept(folder, name=CHAPTER):
    return [path.read_bytes() for path in folder.glob(f"earlier-versions/*/{name}")]


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_unopened_chapter_is_renewed_with_its_exercises_and_data(folder, ship):
    ship(CORRECTED, "key = 2", "2")
    copy_workbook(folder)
    assert texts(folder) == CORRECTED
    assert [(folder / name).read_text() for name in (EXERCISES, "data/README.md")] == [
        "key = 2",
        "2",
    ]
    assert not (folder / "earlier-versions").exists()


def test_running_is_not_editing_and_the_run_copy_is_kept(folder, ship, capsys):
    ran = edit(folder / CHAPTER, run)
    ship(CORRECTED)
    copy_workbook(folder)
    assert (texts(folder), kept(folder), kept(folder, EXERCISES)) == (
        CORRECTED,
        [ran],
        [b"key = 1"],
    )
    assert str(next(folder.glob(f"earlier-versions/*/{CHAPTER}"))) in capsys.readouterr().out


EDITS = {
    "an answer": lambda folder: edit(folder / CHAPTER, work),
    "a deleted cell": lambda folder: edit(folder / CHAPTER, list.pop),
    "moved cells": lambda folder: edit(folder / CHAPTER, list.reverse),
    "the exercises": lambda folder: (folder / EXERCISES).write_text("key = 9"),
    "damage": lambda folder: (folder / CHAPTER).write_text("{"),
}


@pytest.mark.parametrize("change", EDITS)
def test_lab_names_an_edited_chapter_and_update_renews_it(folder, ship, capsys, change):
    EDITS[change](folder)
    before = everything(folder)
    assert main(["update", str(folder)]) == 0  # nothing is out of date yet
    ship(CORRECTED, "key = 2")
    copy_workbook(folder)
    assert everything(folder) == before
    assert f"you have edited them: {CHAPTER}" in capsys.readouterr().out

    assert main(["update", str(folder)]) == 0
    assert "slope = 3" in texts(folder)
    assert (folder / EXERCISES).read_text() == "key = 2"
    for name in (CHAPTER, EXERCISES):
        assert kept(folder, name) == [before[folder / name]]
    after = everything(folder)
    main(["update", str(folder)])
    assert everything(folder) == after


def test_a_deleted_chapter_comes_back_with_its_own_exercises(folder, ship):
    (folder / CHAPTER).unlink()
    (folder / EXERCISES).write_text("key = 9")
    ship(CORRECTED, "key = 2")
    copy_workbook(folder)
    assert ((folder / EXERCISES).read_text(), kept(folder, EXERCISES)) == ("key = 2", [b"key = 9"])


@pytest.mark.parametrize(("exercises", "verdicts"), [("key = 1", 1), ("key = 2", 0)])
def test_a_correction_keeps_the_work_in_place(folder, ship, capsys, exercises, verdicts):
    edit(folder / CHAPTER, work)
    expected = [text.replace("slope = 2", "slope = 3") for text in texts(folder)]
    ship(CORRECTED, exercises)
    main(["update", str(folder)])
    assert texts(folder) == expected
    assert (folder / CHAPTER).read_text("utf-8").count("✓ Right") == verdicts
    said = capsys.readouterr().out
    assert 'Changed: "Slope"' in said
    assert "2 answers and 1 other cell" in said


@pytest.mark.parametrize("renumbered", [False, True])
def test_a_rewrite_takes_the_answers_by_their_exercises_names(folder, ship, renumbered):
    def more_work(cells):
        work(cells)
        cells.append(new_markdown_cell("My notes"))
        for k, cell in enumerate(cells if renumbered else []):
            cell.id = str(k)

    edit(folder / CHAPTER, more_work)
    ship(REWRITTEN)
    main(["update", str(folder)])
    cells = nbformat.read(folder / CHAPTER, 4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    assert code[1:] == ["b = 3", "mine = 5", "x = 4\nanswer = mine + 1\nex.rise.check(answer)"]
    assert 'answer = "b"' in cells[-2].source  # its exercise has gone, so it is text
    assert cells[-1].source == "My notes"
    assert not set(FIRST) & set(texts(folder))


def test_an_edit_to_a_corrected_cell_cannot_undo_the_correction(folder, ship):
    edit(folder / CHAPTER, lambda cells: cells[3].update(source="slope = 2  # ```mine```"))
    ship(CORRECTED)
    main(["update", str(folder)])
    cells = nbformat.read(folder / CHAPTER, 4).cells
    assert [cell.cell_type for cell in cells if "slope =" in cell.source] == ["code", "markdown"]
    assert "````python\nslope = 2  # ```mine```\n````" in cells[4].source


def test_an_old_chapter_saved_over_the_new_one_is_noticed(folder, ship):
    old = edit(folder / CHAPTER, work)
    ship(CORRECTED, "key = 2")
    main(["update", str(folder)])
    renewed = texts(folder)
    (folder / CHAPTER).write_bytes(old)
    main(["update", str(folder)])
    assert texts(folder) == renewed


@pytest.mark.parametrize("resume", [copy_workbook, lambda path: main(["update", str(path)])])
def test_stopped_at_any_write_it_loses_nothing(folder, ship, monkeypatch, resume):
    original = edit(folder / CHAPTER, work)
    ship(REWRITTEN, "key = 2", "2")
    shutil.copytree(folder, whole := folder.with_name("whole"))
    main(["update", str(whole)])

    for stop in count():
        shutil.copytree(folder, trial := folder.with_name(f"trial-{stop}"))
        writes = iter(range(stop))

        def interrupt(_):
            if next(writes, None) is None:  # noqa: B023
                raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", interrupt)
            if main(["update", str(trial)]) == 0:
                break
        assert original in [(trial / CHAPTER).read_bytes(), *kept(trial)]
        resume(trial)
        state = texts(trial), (trial / EXERCISES).read_text()
        assert state in [(texts(folder), "key = 1"), (texts(whole), "key = 2")]
        main(["update", str(trial)])
        assert texts(trial) == texts(whole)
        assert "✓ Right" not in (trial / CHAPTER).read_text("utf-8")
    assert stop > 6


def test_update_needs_a_workbook(tmp_path, capsys):
    assert main(["update", str(tmp_path)]) == 1
    assert "no workbook" in capsys.readouterr().err


def test_the_first_release_is_recorded_rightly(release):
    units = update.units(release / "notebooks", release / "data")
    given = {name: update.fingerprint(path) for unit in units for name, path in unit.items()}
    assert json.dumps(read_record(update.FIRST_RELEASE)) == json.dumps(given)


def test_a_folder_of_the_first_release_carries_every_answer_into_todays(release, tmp_path):
    shutil.copytree(release / "notebooks", mine := tmp_path / "mine")
    shutil.copytree(release / "data", mine / "data")
    (mine / "uploads").mkdir()
    (mine / "uploads" / "a.csv").write_text("mine")

    def answer(cells):
        for cell in filter(exercise_in, cells):
            cell.source = f"# my work on {exercise_in(cell)}\n{cell.source}"

    before = {path.name: edit(path, answer) for path in mine.glob("*.ipynb")}
    assert main(["update", str(mine)]) == 0
    assert (mine / "uploads" / "a.csv").read_text() == "mine"
    for name, old in before.items():
        assert old in [(mine / name).read_bytes(), *kept(mine, name)]
        cells, today = (nbformat.read(f / name, 4).cells for f in (mine, ROOT / "notebooks"))
        assert [c.id for c in today] == [c.id for c in cells if "You wrote this" not in c.source]
        for cell in filter(exercise_in, nbformat.reads(old.decode(), 4).cells):
            assert sum(f"work on {exercise_in(cell)}\n" in c.source for c in cells) == 1
    for path in ROOT.glob("notebooks/exercises/*.py"):
        assert (mine / "exercises" / path.name).read_bytes() == path.read_bytes()
