"""Each chapter's prose is true, its exercises answer back, and its notebook matches its source.

nbval runs the notebooks themselves; these tests run the sources, claims included.
"""

import importlib
import re
import warnings
from contextlib import chdir
from dataclasses import dataclass, field
from itertools import pairwise
from traceback import extract_tb

import nbformat
import numpy as np
import pytest

from regkit import RegkitWarning
from regkit.exercise.base import Exercise
from regkit.exercise.kinds import Choice, Goal, Model, Written
from regkit.exercise.value import Value
from regkit.workbook.chapters import exercise_in, exercises_for
from scripts.chapters import NOTEBOOKS, SOURCES, is_claim, notebook_for, read_source, student_cells
from tests.chapters.prose import numbers_in, output_text, unsupported_numbers


def as_parameter(source):
    marks = [pytest.mark.case_studies] * (source.stem == "14-case-studies")
    return pytest.param(source, id=source.stem, marks=marks)


@pytest.fixture(params=[as_parameter(source) for source in SOURCES], scope="module")
def source(request):
    return request.param


def saved_cells(source):
    return nbformat.read(notebook_for(source), as_version=4).cells


def exercises_of(source):
    if not exercises_for(notebook_for(source)).exists():
        return {}
    module = importlib.import_module(f"exercises.{exercises_for(notebook_for(source)).stem}")
    return {name: item for name, item in vars(module).items() if isinstance(item, Exercise)}


@dataclass
class Attempts:
    """What an exercise said to its starter cell, to each known slip, and to its solution."""

    exercise: Exercise
    untouched: object
    slips: list = field(default_factory=list)
    solved: object = None


def attempt(cell, names):
    last_line = cell.source.splitlines()[-1]
    call = re.fullmatch(r"(ex\.\w+)\.check\((\w+)\)(\s*#.*)?", last_line)
    assert call, f"End an exercise's cell with ex.NAME.check(answer), not: {last_line}"
    exercise, argument = eval(call[1], names), call[2]
    assert all(need.slip for need in getattr(exercise, "needs", ())), (
        f"Give each Need of {call[1]} a slip that draws its message."
    )
    attempts = Attempts(exercise, eval(last_line, names))
    if isinstance(exercise, Goal):
        explorer = names[argument]
        for need in exercise.needs:
            feedback = exercise.check(explorer.reset().set(**need.slip))
            message = need.otherwise.format_map(explorer.values | explorer.numbers)
            attempts.slips.append((feedback, message))
    elif isinstance(exercise, Model):
        for need in exercise.needs:
            exec(need.slip, scratch := dict(names))
            feedback = exercise.check(scratch["answer"])
            quoted = feedback.message.startswith(need.otherwise.partition("{")[0])
            attempts.slips.append((feedback, feedback.message if quoted else need.otherwise))
    elif not isinstance(exercise, Written):
        slips = exercise.slips.items() if isinstance(exercise, Choice) else exercise.slips
        attempts.slips = [(exercise.check(slip), message) for slip, message in slips]
    scratch = dict(names)  # later cells must run whether or not a student solves this one
    exec(exercise.solution().code, scratch)
    attempts.solved = eval(last_line, scratch)
    if isinstance(exercise, Goal):
        names[argument].reset()
    return attempts


def run(code, names):
    try:
        exec(compile(code, "cell", "exec"), names)
    except Exception as error:
        line = next((f.lineno for f in extract_tb(error.__traceback__) if f.filename == "cell"), 1)
        pytest.fail(
            f"Correct this line, or the prose: {code.splitlines()[line - 1]}\n{error!r}", False
        )


@pytest.fixture(scope="module")
def attempts(source):
    """Run the chapter's code, claims and statsmodels lines in order, and try each exercise."""
    names, attempts = {}, []
    with warnings.catch_warnings(), chdir(NOTEBOOKS):
        warnings.simplefilter("ignore", RegkitWarning)
        for cell in read_source(source):
            if cell.cell_type == "code":
                run(cell.source, names)
            for code in re.findall(r"statsmodels</summary>\s*```python(.*?)```", cell.source, re.S):
                run(code, names)
            if "exercise" in cell.metadata.get("tags", []):
                attempts.append(attempt(cell, names))
    return attempts


def test_the_notebook_matches_its_source(source):
    def essence(cells):
        return [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in cells]

    assert essence(saved_cells(source)) == essence(student_cells(source)), "Run: make notebooks"


def test_every_notebook_has_a_source():
    odd = [s.name for s in SOURCES if not re.fullmatch(r"\d\d[a-z]?-[\w-]+|glossary", s.stem)]
    assert odd == [], "Name a chapter as 05-name.md or 05b-name.md, or no wheel will carry it."
    assert sorted(NOTEBOOKS.glob("*.ipynb")) == [notebook_for(source) for source in SOURCES], (
        "Run: make notebooks"
    )


def test_claims_hold_and_every_exercise_is_set(source, attempts):
    written = list(exercises_of(source).values())
    assert [id(tried.exercise) for tried in attempts] == [id(item) for item in written], (
        "Set each exercise once, in the order of its file, in a cell with the tag `exercise`."
    )
    if source.name[:2].isdigit() and source.name[:2] != "00":
        assert len(written) >= 5, "A chapter needs five exercises or more."
        assert {type(item) for item in written} >= {Value, Choice, Written, Model}, (
            "A chapter needs a Value, a Choice, a Written and a Model."
        )
        assert "\n## Your turn" in source.read_text(encoding="utf-8"), "Add `## Your turn`."


def test_a_starter_waits_and_a_solution_passes(attempts):
    for tried in attempts:
        assert tried.untouched.verdict == "waiting", "Start the cell with `answer = ...`."
        assert tried.solved.done, (tried.exercise.solution(), tried.solved)
        assert len(tried.exercise.hints) >= 2, (
            f"Give two hints or more: {tried.exercise.solution()}"
        )


def test_each_known_slip_fails_with_its_own_message(attempts):
    for tried in attempts:
        assert tried.exercise.look_for if isinstance(tried.exercise, Written) else tried.slips, (
            f"Give a slip, or for a Written the points to look_for: {tried.exercise.solution()}"
        )
        for feedback, message in tried.slips:
            assert (feedback.verdict, feedback.message) == ("wrong", message), (
                "Make each slip differ from the answer and from the other slips."
            )


def test_a_right_answer_may_be_rounded(attempts):
    for exercise in (tried.exercise for tried in attempts if isinstance(tried.exercise, Value)):
        assert exercise.check(
            [float(f"{value:.{exercise.digits or 4}g}") for value in np.ravel(exercise.answer)]
        )


def test_no_slip_passes_however_it_is_rounded(source):
    for name, exercise in exercises_of(source).items():
        for slip, _ in exercise.slips if isinstance(exercise, Value) else []:
            for digits in range(1, 7):
                rounded = [float(f"{value:.{digits}g}") for value in np.ravel(slip)]
                assert not exercise.check(rounded), f"{name}: the slip {slip} passes as {rounded}"


def test_no_answer_is_printed_above_its_question(source):
    exercises, printed, nearby = exercises_of(source), set(), set()
    for cell in saved_cells(source):
        if isinstance(exercise := exercises.get(name := exercise_in(cell)), Value):
            whole = isinstance(exercise.answer, int) and abs(exercise.answer) < 100
            right = np.ravel(exercise.answer).astype(float)
            copied = [
                [
                    v
                    for v in (nearby if whole else printed)
                    if exercise.check([*right[:k], v, *right[k + 1 :]])
                ]
                for k in range(len(right))
            ]
            assert not all(copied), f"{name} can be passed by copying {copied}"
        if re.search("(?m)^## ", cell.source) and cell.cell_type == "markdown":
            nearby = set()
        text = re.sub(r"Exercise \S+|[Cc]hapters? \d+", "", cell.source).replace("{,}", ",")
        shown = numbers_in(output_text(cell) if cell.cell_type == "code" else text)
        printed |= {value for _, value, _ in shown}
        nearby |= {value for _, value, _ in shown if cell.cell_type == "code"}


def choices_in(source):
    """Each multiple-choice exercise's name, its right letter, and each option's length."""
    exercises, cells = exercises_of(source), read_source(source)
    for question, cell in pairwise(cells):
        if isinstance(exercise := exercises.get(exercise_in(cell)), Choice):
            options = re.findall(r"\*\*\((\w)\)\*\* (.*)", question.source)
            yield exercise_in(cell), exercise.answer, {k: len(text) for k, text in options}


def test_an_options_length_does_not_give_it_away(source):
    for name, letter, lengths in choices_in(source):
        assert set(lengths) == {letter, *exercises_of(source)[name].slips}
        right = lengths.pop(letter)
        assert 0.85 * min(lengths.values()) - 3 <= right <= 1.05 * max(lengths.values()) + 1, (
            f"Make the options of {name} about equally long."
        )


def test_no_letter_and_no_length_is_a_good_guess_in_the_course():
    questions = [q for each in SOURCES if each.stem != "14-case-studies" for q in choices_in(each)]
    guesses = {letter: [right == letter for _, right, _ in questions] for letter in "abcd"}
    for pick in (max, min):
        guesses[pick] = [right == pick(sizes, key=sizes.get) for _, right, sizes in questions]
    assert max(map(np.mean, guesses.values())) <= 0.36, (
        f"Vary the right letters and lengths: { {k: sum(v) for k, v in guesses.items()} }"
    )


def test_a_notice_stays_closed_until_the_reader_has_predicted(source):
    assert "**Notice.**" not in source.read_text(encoding="utf-8"), "Put it inside <details>."


def test_each_number_in_the_prose_is_in_an_output_or_a_claim(source):
    saved = iter(saved_cells(source))
    cells = [cell if is_claim(cell) else next(saved) for cell in read_source(source)]
    assert unsupported_numbers(cells) == [], "Print each of these above, or assert it in a claim."


def test_each_picture_shows_once_and_is_named(source):
    for cell in saved_cells(source):
        shown = [output.get("data", {}) for output in cell.get("outputs", [])]
        assert sum("image/png" in data for data in shown) == ("figure" in cell.metadata), (
            f"Show one picture in a cell, and name it by `figure` in the metadata: {cell.source}"
        )
        assert not any(
            data.get("text/plain", "").startswith(("<", "[<", "Text(")) for data in shown
        ), f"End the cell with a plot call or its Axes, so that no text shows: {cell.source}"
        if "figure" in cell.metadata:
            assert re.fullmatch(r"[a-z0-9-]+", cell.metadata.figure), "Name it in a-z, 0-9 and -."
            for key in ("caption", "alt"):
                assert cell.metadata.get(key), f"Give {cell.metadata.figure} its `{key}`."


def test_figure_names_are_unique_in_the_course(source):
    def names_in(path):
        return re.findall(r"(?m)^:?figure: (\S+)", path.read_text(encoding="utf-8"))

    every = [name for each in SOURCES for name in names_in(each)]
    assert len(names_in(source)) == sum("figure" in cell.metadata for cell in read_source(source))
    assert [k for k in names_in(source) if every.count(k) > 1] == [], "Rename one of each pair."


def test_the_start_page_lists_the_chapter(source):
    listed = f"({notebook_for(source).name}" in SOURCES[0].read_text(encoding="utf-8")
    assert listed or source == SOURCES[0], f"Link to it in {SOURCES[0].name}."


def test_links_lead_somewhere(source):
    for target in re.findall(r"\]\((?!https?:)([^)#]+\.\w+)", source.read_text(encoding="utf-8")):
        assert (NOTEBOOKS / target).exists(), f"Correct the link to {target}."


def test_links_to_the_glossary_find_their_entries(source):
    glossary = (NOTEBOOKS / "source" / "glossary.md").read_text(encoding="utf-8")
    entries = {title.replace(" ", "-") for title in re.findall("(?m)^### (.*)", glossary)}
    linked = set(re.findall(r"glossary\.ipynb#([^)]*)", source.read_text(encoding="utf-8")))
    assert linked <= entries, f"Add these to glossary.md: {linked - entries}"
    assert linked or source.stem in ("00-start", "glossary"), "Link new terms to the glossary."
