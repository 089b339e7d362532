"""Each chapter's prose is true, its exercises answer back, and its notebook matches its source.

nbval runs the notebooks themselves; these tests run the sources, claims included.
"""

import importlib
import re
import warnings
from contextlib import chdir
from dataclasses import dataclass, field

import nbformat
import numpy as np
import pytest

from regkit import RegkitWarning
from regkit.exercise import Choice, Exercise, Goal, Value
from scripts.chapters import NOTEBOOKS, SOURCES, is_claim, notebook_for, read_source, student_cells
from tests.chapters.prose import unsupported_numbers


def as_parameter(source):
    marks = [pytest.mark.case_studies] * (source.stem == "14-case-studies")
    return pytest.param(source, id=source.stem, marks=marks)


@pytest.fixture(params=[as_parameter(source) for source in SOURCES], scope="module")
def source(request):
    return request.param


def saved_cells(source):
    return nbformat.read(notebook_for(source), as_version=4).cells


@dataclass
class Attempts:
    """What an exercise said to its starter cell, to each known slip, and to its solution."""

    exercise: Exercise
    untouched: object
    slips: list = field(default_factory=list)
    solved: object = None


def attempt(cell, names):
    last_line = cell.source.splitlines()[-1]
    name, argument = re.fullmatch(r"(ex\.\w+)\.check\((\w+)\)", last_line).groups()
    exercise = eval(name, names)
    attempts = Attempts(exercise, eval(last_line, names))
    if isinstance(exercise, Goal):
        explorer = names[argument]
        for need in exercise.needs:
            feedback = exercise.check(explorer.reset().set(**need.slip))
            message = need.otherwise.format_map(explorer.values | explorer.numbers)
            attempts.slips.append((feedback, message))
    else:
        slips = exercise.slips.items() if isinstance(exercise, Choice) else exercise.slips
        attempts.slips = [(exercise.check(slip), message) for slip, message in slips]
    scratch = dict(names)  # later cells must run whether or not a student solves this one
    exec(exercise.solution().code, scratch)
    attempts.solved = eval(last_line, scratch)
    if isinstance(exercise, Goal):
        names[argument].reset()
    return attempts


@pytest.fixture(scope="module")
def attempts(source):
    """Run the chapter's code, claims and statsmodels lines in order, and try each exercise."""
    names, attempts = {}, []
    with warnings.catch_warnings(), chdir(NOTEBOOKS):
        warnings.simplefilter("ignore", RegkitWarning)
        for cell in read_source(source):
            if cell.cell_type == "code":
                exec(cell.source, names)
            for code in re.findall(r"statsmodels</summary>\s*```python(.*?)```", cell.source, re.S):
                exec(code, names)
            if "exercise" in cell.metadata.get("tags", []):
                attempts.append(attempt(cell, names))
    return attempts


def test_the_notebook_matches_its_source(source):
    def essence(cells):
        return [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in cells]

    assert essence(saved_cells(source)) == essence(student_cells(source)), "Run: make notebooks"


def test_every_notebook_has_a_source():
    assert sorted(NOTEBOOKS.glob("*.ipynb")) == [notebook_for(source) for source in SOURCES]


def test_claims_hold_and_every_exercise_is_set(source, attempts):
    module = importlib.import_module(f"exercises.ch{source.name[:2]}")
    written = [item for item in vars(module).values() if isinstance(item, Exercise)]
    assert [id(tried.exercise) for tried in attempts] == [id(item) for item in written]
    if source.name[:2] not in ("00", "15"):
        assert len(written) >= 5
        assert {type(item) for item in written} == {Value, Goal, Choice}


def test_a_starter_waits_and_a_solution_passes(attempts):
    for tried in attempts:
        assert tried.untouched.verdict == "waiting"
        assert tried.solved.verdict == "right", (tried.exercise.solution(), tried.solved)
        assert len(tried.exercise.hints) >= 2


def test_each_known_slip_fails_with_its_own_message(attempts):
    for tried in attempts:
        assert tried.slips
        for feedback, message in tried.slips:
            assert (feedback.verdict, feedback.message) == ("wrong", message)


def test_a_right_answer_may_be_rounded(attempts):
    for exercise in (tried.exercise for tried in attempts if isinstance(tried.exercise, Value)):
        assert exercise.check([float(f"{value:.4g}") for value in np.ravel(exercise.answer)])


def test_each_number_in_the_prose_is_in_an_output_or_a_claim(source):
    saved = iter(saved_cells(source))
    cells = [cell if is_claim(cell) else next(saved) for cell in read_source(source)]
    assert unsupported_numbers(cells) == []


def test_each_picture_shows_once_and_is_named(source):
    for cell in saved_cells(source):
        shown = [output.get("data", {}) for output in cell.get("outputs", [])]
        assert sum("image/png" in data for data in shown) == ("figure" in cell.metadata), (
            cell.source
        )
        assert not any(
            data.get("text/plain", "").startswith(("<", "[<", "Text(")) for data in shown
        )
        if "figure" in cell.metadata:
            assert re.fullmatch(r"[a-z0-9-]+", cell.metadata.figure)
            assert cell.metadata.caption
            assert cell.metadata.alt


def test_figure_names_are_unique_in_the_course():
    cells = [cell for source in SOURCES for cell in read_source(source)]
    names = [cell.metadata.figure for cell in cells if "figure" in cell.metadata]
    assert len(names) == len(set(names))


def test_links_lead_somewhere(source):
    for target in re.findall(r"\]\((?!https?:)([^)#]+\.\w+)", source.read_text(encoding="utf-8")):
        assert (NOTEBOOKS / target).exists(), target
