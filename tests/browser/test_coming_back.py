"""A student's work in real JupyterLab: running a cell again, reloading, and the next day."""

import re
import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

import regkit as rk
from regkit.cli.lab import copy_workbook
from scripts.browser import (
    Lab,
    cell,
    command,
    explorer,
    pixel,
    reload,
    run_all,
    run_cell,
    serve,
    switch_to,
    type_into_slider,
)

RIGHT = "✓ Right"
expect.set_options(timeout=30_000)


def readout(page, position=0):
    return explorer(page, position).get_by_role("status")


def drag_downhill(page):
    """Solve Exercise 0.2 with two penguins, and end by clicking the one that was marked."""
    output, twin = explorer(page), rk.explore.outlier_drag(measures=False)
    marked, points = (twin["x"], twin["y"]), twin.handles()
    others = points[(points != marked).any(axis=1)]
    for start, end in [
        (others[others[:, 0].argmin()], (150, 6500)),
        (others[others[:, 0].argmax()], (243, 1700)),
    ]:
        before = output.locator("option:checked").inner_text()
        page.mouse.move(*pixel(output, twin, *start))
        page.mouse.down()
        page.mouse.move(*pixel(output, twin, *end), steps=3)
        page.mouse.up()
        expect(output.locator("option:checked")).not_to_have_text(before)  # the drag has ended
    page.mouse.click(*pixel(output, twin, *marked))
    expect(output.locator("option:checked")).to_contain_text(f"{twin['row']}")
    expect(output.get_by_role("status")).to_contain_text(re.compile("slope is -.* and -"))
    return readout(page).inner_text()


def assert_no_widget_error(page):
    expect(page.get_by_text(re.compile("Error displaying widget|Loading widget"))).to_have_count(0)


def test_shift_enter_through_a_solved_picture(lab):
    with lab.notebook("00-start.ipynb") as page:
        solved, prompt = drag_downhill(page), cell(page, "outlier_drag").locator(".jp-InputPrompt")
        first_run = prompt.inner_text()
        page.keyboard.press("Shift+Enter")
        expect(prompt).not_to_have_text(re.compile(rf"{re.escape(first_run)}|\*"))
        expect(readout(page)).to_have_text(solved)
        expect(run_cell(page, "ex.downhill")).to_contain_text(RIGHT)

        explorer(page).get_by_role("button", name="Reset").click()
        expect(readout(page)).to_have_text(rk.explore.outlier_drag(measures=False).readout)
        expect(run_cell(page, "ex.downhill")).to_contain_text("Waiting")
        expect(run_cell(page, "rk.progress")).to_contain_text("solved 1 of")  # it stays solved


def test_save_stop_the_server_and_start_again_under_a_plain_jupyter_lab(lab, tmp_path):
    copy_workbook(tmp_path / "workbook")

    @contextmanager
    def day():
        with serve(tmp_path, Path(sys.executable).parent, plain=True) as server:
            visit = Lab(lab.browser, tmp_path / "workbook", server["port"], server["token"])
            yield (page := visit.open("00-start.ipynb"))
        days.append(page)

    days = []
    with day() as page:
        expect(page.get_by_text("This picture is not running")).to_be_visible()
        run_all(page)
        solved = drag_downhill(page)
        command(page, "docmanager:save")
    expect(days[0].get_by_text("This is not live")).to_be_in_viewport(ratio=0.99)
    days[0].context.close()
    assert "widget-view" not in (tmp_path / "workbook" / "00-start.ipynb").read_text("utf-8")

    with day() as page:
        still = cell(page, "outlier_drag")
        expect(still.locator("img")).to_be_visible()
        expect(still).to_contain_text(solved)
        expect(still.get_by_text("Run All Cells")).to_have_count(1)
        assert_no_widget_error(page)
        run_all(page)
        expect(readout(page)).to_have_text(solved)
        expect(cell(page, "ex.downhill")).to_contain_text(RIGHT)
        expect(cell(page, "rk.progress")).to_contain_text("Next: Exercise 0.1")
        page.context.close()


def test_reload_with_four_chapters_open_saved_and_unsaved(lab):
    work = {  # the explorer's place, the sliders that solve it, its check, and whether it is saved
        "01-fitting.ipynb": (0, {"Height": 4040, "Slope": 49}, "check(hand)", True),
        "10-weights.ipynb": (0, {"Power": 2.3}, "check(power)", False),
        "13-multiple.ipynb": (1, {"Correlation": 0.87}, "check(twins)", True),
        "03-variation.ipynb": (0, {"Signal": 1.65}, "check(split)", False),
    }
    with lab.notebook("01-fitting.ipynb") as page:
        solved = {}
        for name, (position, sliders, _, saved) in work.items():
            switch_to(page, name)
            if solved:
                run_all(page)
            if saved:  # before the move, so the file on disk is behind
                command(page, "docmanager:save")
            for slider, value in sliders.items():
                before = readout(page, position).inner_text()
                type_into_slider(explorer(page, position), slider, value)
                expect(readout(page, position)).not_to_have_text(before)
            solved[name] = readout(page, position).inner_text()
        page.wait_for_timeout(1000)  # JupyterLab notes its open tabs after a pause
        reload(page)
        for name, (_, _, check, _) in work.items():
            switch_to(page, name)
            assert_no_widget_error(page)
            expect(page.get_by_text(solved[name])).to_be_visible()
            expect(run_cell(page, check)).to_contain_text(RIGHT)


@pytest.fixture(scope="module")
def scratch(lab):
    name = lab.write(
        "scratch.ipynb",
        "import regkit as rk\nfrom exercises import ch03 as ex\n"
        "tail = rk.explore.f_tail().set(f=2.48)",
        "tail  # shown",
        "print(repr(tail['f']))",
        "ex.hinted = next(e for e in vars(ex).values() if type(e).__name__ == 'Choice')\n"
        "ex.hinted.hint()\nex.hinted.check(...)",
        "rk.lm('mass ~ flipper', rk.load('penguins')).predict({'flipper': 900});",
    )
    with lab.notebook(name) as page:
        yield page


def run_new(page, code):
    command(page, "notebook:insert-cell-below")
    page.evaluate(
        "c => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(c)",
        code,
    )
    return run_cell(page, code.splitlines()[0])


def test_a_slider_shows_what_the_explorer_holds_and_takes_a_value_near_it(scratch):
    expect(explorer(scratch).locator(".widget-readout").first).to_have_text("2.48")
    expect(run_cell(scratch, "print(repr")).to_contain_text("2.48")
    type_into_slider(explorer(scratch), "Observed F", 2.5)
    expect(readout(scratch)).to_contain_text("= 2.50")
    explorer(scratch).get_by_role("button", name="Reset").click()
    expect(readout(scratch)).to_contain_text("= 2.48")


def test_the_keyboard_can_leave_an_explorer(scratch):
    active, before = scratch.locator(".jp-Cell.jp-mod-active"), readout(scratch).inner_text()
    explorer(scratch).locator(".noUi-handle").first.focus()
    scratch.keyboard.press("Escape")
    scratch.keyboard.press("ArrowDown")
    expect(active).to_contain_text("print(repr")
    explorer(scratch).get_by_role("button", name="Reset").focus()
    expect(active).to_contain_text("# shown")
    scratch.keyboard.press("Tab")
    expect(active).to_contain_text("print(repr")
    expect(readout(scratch)).to_have_text(before)


def test_hints_notes_and_refusals_are_plain_words(scratch):
    expect(cell(scratch, "ex.hinted =").get_by_text("1 of")).to_have_count(1)
    expect(run_new(scratch, "ex.hinted.hint()  # again").get_by_text("2 of")).to_have_count(1)
    note = cell(scratch, "900").locator(".jp-OutputArea")
    expect(note).to_have_text(re.compile(r"^\s*Note\. Extrapolating"))
    expect(note.locator("[data-mime-type*='stderr']")).to_have_count(0)
    for code, message in {
        "rk.load('pengwins')": r"RegkitError: [^\n]*penguins'\?",
        "answer = d\nex.hinted.check(answer)": 'NameError: Put the letter in quotes: answer = "d"',
        "hint() # bare\nex.hinted.check(...)": r"NameError: Write ex\.hinted\.hint\(\).*",
    }.items():
        expect(run_new(scratch, code)).to_have_text(re.compile(rf"^\s*{message}\s*$"))
    expect(run_new(scratch, "unknown + 1")).to_contain_text("Traceback")


def test_an_old_copy_and_a_picture_without_its_kernel_say_so(scratch):
    type_into_slider(explorer(scratch), "Observed F", 5)
    expect(readout(scratch)).to_contain_text("= 5.00")
    run_cell(scratch, "tail = rk")
    expect(scratch.get_by_text("This is an old copy")).to_be_visible()
    expect(run_cell(scratch, "print(repr")).to_contain_text("5.0")
    run_cell(scratch, "# shown")
    expect(readout(scratch)).to_contain_text("= 5.00")
    expect(scratch.get_by_role("alert")).to_have_count(0)
    scratch.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(scratch.get_by_text("Python has stopped or restarted")).to_be_visible()


def test_other_widgets_are_saved_as_they_were(lab):
    with lab.notebook(
        lab.write("other.ipynb", "import ipywidgets\nipywidgets.IntSlider()")
    ) as page:
        command(page, "docmanager:save")
    (output,) = nbformat.read(lab.folder / "other.ipynb", 4).cells[0].outputs
    assert "application/vnd.jupyter.widget-view+json" in output.data
