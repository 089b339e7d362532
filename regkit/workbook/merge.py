"""Carrying a student's answers and own cells into a new edition of a chapter."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_markdown_cell

from regkit import wording
from regkit.workbook.chapters import cell_id, exercise_in

_BLANK = ("", "answer = ...", 'answer = """', "...", '"""')
_SET_ASIDE = "**You wrote this in an earlier version of the chapter.** That part has since changed."


@dataclass
class Merged:
    cells: list[NotebookNode]
    answers: int = 0
    own: int = 0
    set_aside: int = 0
    changes: list[str] = field(default_factory=list)

    @property
    def carried(self) -> str:
        counts = {"answer": self.answers, "other cell": self.own}
        said = wording.listing([wording.count(k, noun) for noun, k in counts.items() if k])
        said = f"Carried over: {said}." if said else ""
        if self.set_aside:
            edits = wording.count(self.set_aside, "edit")
            said += f" Now shown as text, as the chapter has changed there: {edits} of yours."
        return said.strip()


def merge(
    theirs: list[NotebookNode],
    new: list[NotebookNode],
    shipped: Mapping[str, str],
    *,
    outputs: bool,
) -> Merged:
    """The new cells, with whatever the student wrote among the old ones.

    ``shipped`` has the old cells as they were given: for each id, the ``cell_id`` of its text.
    The outputs of exercises are kept only if ``outputs``, since their verdicts may have changed.
    """
    merged, cells = Merged([], changes=_changes(theirs, new, shipped)), list(new)
    given = {*shipped.values(), *(cell_id(cell.source) for cell in new)}
    places = {
        name: k for k, cell in enumerate(new) for name in (cell.id, exercise_in(cell)) if name
    }
    if not any(cell.id in shipped or cell.id in places for cell in theirs):  # some tools renumber
        for cell in theirs:
            cell.id = cell_id(cell.source) if cell_id(cell.source) in given else cell.id

    added: list[list[NotebookNode]] = [[] for _ in range(len(new) + 1)]  # before each new cell
    # An own cell stays after its neighbour. If that has gone, it waits for the next cell that
    # remains, as it may be the working for that answer.
    waiting: list[NotebookNode] = []
    destination, taken = added[0], set()
    for cell in (cell for cell in theirs if cell.source.strip()):
        place = places.get(cell.id, places.get(exercise_in(cell) or ""))
        written = cell_id(cell.source) not in given | {cell.id}
        if place is not None and place not in taken:
            taken.add(place)
            added[place] += waiting
            destination, waiting = added[place + 1], []
            is_exercise = exercise_in(new[place]) is not None
            if written or (outputs and is_exercise and cell.source == new[place].source):
                cells[place] = _with_work(new[place], cell, outputs=outputs)
            merged.answers += written and is_exercise
            merged.own += written and not is_exercise
        elif place is None and (cell.id in (*shipped, cell_id(cell.source)) or exercise_in(cell)):
            destination = waiting
            if written:  # as code it could undo a correction, or ask for an exercise that has gone
                waiting.append(_as_text(cell))
                merged.set_aside += 1
        else:
            destination.append(cell)
            merged.own += 1
    added[-1] += waiting
    merged.cells = [c for k, cell in enumerate(cells) for c in (*added[k], cell)] + added[-1]
    return merged


def _with_work(new: NotebookNode, old: NotebookNode, *, outputs: bool) -> NotebookNode:
    """The student's text in a new cell, after any lines that the new starter has gained."""
    lines = old.source.splitlines()
    starter = [] if old.id == new.id else new.source.splitlines()[:-1]
    gained = [line for line in starter if line.strip() not in _BLANK and line not in lines]
    cell = from_dict(old | {"id": new.id, "source": "\n".join([*gained, old.source])})
    cell.metadata = old.metadata | new.metadata
    if "outputs" in cell and not outputs:
        cell.update(outputs=[], execution_count=None)
    return cell


def _as_text(cell: NotebookNode) -> NotebookNode:
    fence = "```" + max(re.findall("`*", cell.source), key=len)
    body = f"{fence}python\n{cell.source}\n{fence}" if cell.cell_type == "code" else cell.source
    text = new_markdown_cell(f"{_SET_ASIDE}\n\n{body}")
    if "attachments" in cell:
        text.attachments = cell.attachments
    return text


def _changes(
    theirs: list[NotebookNode], new: list[NotebookNode], shipped: Mapping[str, str]
) -> list[str]:
    """The headings of the sections that are new or have changed."""
    before = {*shipped.values(), *(cell_id(cell.source) for cell in theirs)}
    headings, heading = {}, "the opening"
    for cell in new:
        if cell.cell_type == "markdown" and (found := re.findall(r"^## (.+)", cell.source, re.M)):
            heading = f'"{found[-1]}"'
        if cell_id(cell.source) not in before:
            headings[heading] = True
    return list(headings)
