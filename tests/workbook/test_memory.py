"""What is remembered between runs of a cell, in IPython's own shell."""

import json
import sys
from itertools import count
from types import SimpleNamespace

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell

import regkit as rk
from regkit.cli.lab import copy_workbook
from regkit.explore.controls import extremes
from regkit.plot.figure import NotebookFigure
from regkit.workbook import memory
from regkit.workbook.server import WIDGET, show_stills
from tests.fits import table

DRAG = "drag = rk.explore.outlier_drag()\ndrag._repr_mimebundle_()"
GUIDE = "guide = rk.explore.analysis('a.csv')\nguide._repr_mimebundle_()"
RUNS = count()


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a cell as JupyterLab asks for it or, with no id, as nbval does. Gives the variables."""
    shell = InteractiveShell(user_ns={"rk": rk})
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    monkeypatch.setattr(NotebookFigure, "bundle", lambda _: ({"image/png": b"drawn"}, {}))
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    monkeypatch.chdir(tmp_path)

    def run(code, cell="first"):
        asked = {
            "header": {"msg_id": next(RUNS)},
            "metadata": {"cellId": cell},
            "content": {"code": code},
        }
        shell.kernel = SimpleNamespace(get_parent=lambda: asked)
        exec(code, shell.user_ns)
        shell.events.trigger("post_run_cell", None)
        memory._flush()
        return shell.user_ns

    yield run
    memory._flush()


@pytest.mark.parametrize("name", rk.explore.__all__)
def test_every_explorer_comes_back_as_it_was_left(run, name):
    code = f"it = rk.explore.{name}()\nit._repr_mimebundle_()"
    first = run(code)["it"]
    opening = first.readout
    for control in first.controls.values():
        control.value = extremes(control)[-1]
    again = run(code)["it"]
    assert again is not first
    assert (again.values, again.readout) == (first.values, first.readout)
    assert again.reset().readout == opening
    assert run(code)["it"].untouched


def test_other_code_another_cell_and_a_tool_start_afresh(run):
    run(DRAG)["drag"].set(x=240)
    assert run(f"{DRAG}  # changed")["drag"].untouched
    assert run(DRAG, cell="second")["drag"].untouched
    assert run(DRAG, cell=None)["drag"].set(x=150)["x"] == 150
    assert run(DRAG)["drag"]["x"] == 240


def test_other_data_start_afresh(run):
    code = "game = rk.explore.line_up(fit)\ngame._repr_mimebundle_()"
    run("fit = rk.lm('volume ~ height', rk.load('trees'))", "fit")
    run(code)["game"].set(guess=1, reveal=True)
    run("fit = rk.lm('volume ~ diameter', rk.load('trees'))", "fit")
    assert run(code)["game"].untouched


def test_a_renamed_notebook_keeps_its_work_and_a_copy_goes_its_own_way(run, monkeypatch, tmp_path):
    run(DRAG)["drag"].set(x=240)
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "b.ipynb"))
    assert run(DRAG)["drag"]["x"] == 240
    run(DRAG)["drag"].reset()
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    assert run(DRAG)["drag"]["x"] == 240


def test_reset_goes_to_what_the_cell_opened_with(run):
    code = "it = rk.explore.tangent().set(x=100, step=50)\nit._repr_mimebundle_()"
    run(code)["it"].set(x=120)
    again = run(code)["it"]
    assert (again["x"], again.reset().values) == (120, {"x": 100, "step": 50})


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:40],
        lambda text: "[]",
        lambda text: text.replace('"version": 1', '"version": 2'),
        lambda text: text.replace("240.0", "1e9"),
        lambda text: text.replace("240.0", '"wide"'),
        lambda text: text.replace('"extra": {', '"extra": {"99": [1, 2], '),
        lambda text: json.dumps({"version": 1, "state": 5}),
    ],
)
def test_a_damaged_memory_starts_afresh(run, tmp_path, damage):
    opening = run(DRAG)["drag"].readout
    run(DRAG)["drag"].set(x=240.0)
    memory._flush()
    (record,) = tmp_path.rglob("*.json")
    record.write_text(damage(record.read_text()))
    drag = run(DRAG)["drag"]
    assert (drag.untouched, drag.readout) == (True, opening)


def test_a_memory_that_cannot_be_written_starts_afresh(run, tmp_path):
    (tmp_path / ".regkit").write_text("a file in the folder's place")
    run(DRAG)["drag"].set(x=240)
    assert run(DRAG)["drag"].untouched


def test_the_guides_words_outlive_a_change_to_its_cell(run):
    table().to_csv("a.csv", index=False)
    run(GUIDE)["guide"].set(response="x", at={"z": 1.5}, conclusion="Mine.")
    script = run("", "other")["guide"].script
    assert run(GUIDE)["guide"].script == script
    assert run(f"{GUIDE} # changed")["guide"].controls["conclusion"].value == "Mine."


def test_words_about_a_file_that_has_changed_are_offered_and_not_used(run):
    table().to_csv("a.csv", index=False)
    run(GUIDE)["guide"].set(response="x", conclusion="Mine.")
    table(30).to_csv("a.csv", index=False)
    run(GUIDE)
    guide = run(GUIDE)["guide"].set(step="report")
    assert (guide.controls["response"].value, guide.controls["conclusion"].value) == ("x", "")
    assert guide._bring_back in guide._row.children
    guide._bring_back.click()
    assert guide.controls["conclusion"].value == "Mine."


def test_progress_counts_what_is_solved_until_a_correction_changes_it(run, tmp_path, monkeypatch):
    copy_workbook(tmp_path)
    exercises = tmp_path / "exercises" / "ch07.py"
    module = SimpleNamespace(__file__=str(exercises))
    exec(exercises.read_text("utf-8"), vars(module))
    monkeypatch.setitem(sys.modules, "exercises.mine", module)
    run("", "setup")["ex"] = module

    def solved(cell="progress"):
        return run("table = rk.progress()", cell)["table"].loc["07-influence"]

    run("ex.nine_flags.check('a'); ex.own_weight.check(ex.own_weight.answer)")
    run("ex.external.check(ex.external.answer)", cell=None)
    assert solved().tolist() == [9, 1, "7.2"]
    run("ex.nine_flags.check('b'); ex.nine_flags.check('a')")
    run("ex.quiet_influence.check(rk.explore.outlier_drag().set(x=245, y=4800))")
    assert (solved()["solved"], solved(cell=None)["solved"]) == (3, 0)
    exercises.write_text(exercises.read_text("utf-8").replace('answer="b"', 'answer="a"'), "utf-8")
    assert solved()["solved"] == 2
    assert 'Next: Exercise 7.2, in <a href="07-influence.ipynb">' in rk.progress()._repr_html_()


def test_a_notebook_saved_by_the_first_release_opens_with_its_pictures(tmp_path):
    def cell(code, **data):
        output = nbformat.v4.new_output("display_data", {WIDGET: {"model_id": "a"}, **data})
        return nbformat.v4.new_code_cell(code, outputs=[output])

    picture = {"image/png": "AAAA", "text/plain": "<b>R² is 0.5"}
    cells = [cell("rk.explore.f_tail()", **picture), cell("plt.figure()", **picture)]
    notebook = nbformat.v4.new_notebook(cells=cells)
    for _ in range(2):
        show_stills(notebook, tmp_path / "a.ipynb")
    (still, note), (other,) = (cell["outputs"] for cell in notebook.cells)
    assert still["data"] == picture
    assert "&lt;b&gt;R² is 0.5" in note["data"]["text/html"]
    assert WIDGET in other["data"]
