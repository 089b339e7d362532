"""A student's feedback, and the report on the class. A student's own text is only ever escaped."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

import mistune
import numpy as np
from latex2mathml.converter import convert

from regkit import wording
from regkit.display import image_tag, web_page
from regkit.exercise.base import Exercise
from regkit.exercise.kinds import Choice, Written
from regkit.exercise.value import Value
from regkit.homework.gradebook import Marks, as_mark
from regkit.plot import marks, style
from regkit.plot.figure import new_figure

_CSS = """body { max-width: 48em }
img { max-width: 100%; height: auto }
td, th { padding: 0.3em 0.8em 0.3em 0; text-align: left; vertical-align: top }
.theirs { white-space: pre-wrap; overflow-wrap: anywhere; background: #f3f3f3; padding: .4em .7em }
"""


@dataclass(frozen=True)
class Outcome:
    question: Exercise
    given: str
    mark: float | None  # None for written work, which only the instructor can mark
    fault: str


def feedback(title: str, student: str, outcomes: Mapping[str, Outcome], own: Marks) -> str:
    if not outcomes:
        said = "<p>No submission of yours could be marked. Ask your instructor.</p>"
        return web_page(f"{title}: {student}", _CSS, [said])
    total, most = sum(filter(None, own.values())), sum(o.question.points for o in outcomes.values())
    so_far = " so far" if None in own.values() else ""
    parts = [f"<p><b>{total:g} of {most:g} points{so_far}.</b></p>"]
    for number, (name, outcome) in enumerate(outcomes.items(), start=1):
        question, mark = outcome.question, own[name]
        score = "not yet marked" if mark is None else f"{mark:g} of {question.points:g}"
        parts += [f"<h2>Question {number}: {score}</h2>", _prose(question.prompt)]
        if outcome.given:
            parts.append(f'<p>Your answer:</p><p class="theirs">{escape(outcome.given)}</p>')
        parts += [_message(outcome.fault), _prose(_right_answer(question)), _prose(question.why)]
    return web_page(f"{title}: {student}", _CSS, parts)


def _right_answer(question: Exercise) -> str:
    if isinstance(question, Value):
        values = (
            f"{value:.{max(question.digits or 0, 5)}g}" for value in np.ravel(question.answer)
        )
        return f"For your data the answer is {', '.join(values)}."
    if isinstance(question, Written):
        points = "".join(f"\n- {point}" for point in question.look_for)
        return f"A model answer: {question.answer}" + (points and f"\n\nWhat counts:\n{points}")
    return f"The answer is ({question.answer})." if isinstance(question, Choice) else ""


def class_report(
    title: str,
    enrolled: int,
    outcomes: Mapping[str, Mapping[str, Outcome]],
    given: Marks,
    problems: list[str],
) -> str:
    n = len(outcomes)
    parts = [f"<p>{n:,} of {wording.count(enrolled, 'student')} were marked.</p>"]
    if problems:
        parts.append(
            f"<h2>To look into</h2><ul>{''.join(f'<li>{escape(p)}' for p in problems)}</ul>"
        )
    names = list(next(iter(outcomes.values()), {}))
    by_question = {
        name: {student: own[name] for student, own in outcomes.items()} for name in names
    }
    right = {
        name: sum(given[f"{student}/{name}"] == o.question.points for student, o in each.items())
        for name, each in by_question.items()
        if not isinstance(next(iter(each.values())).question, Written)
    }
    if right:
        parts += ["<h2>Success by question</h2>", _bars(right, n, "Students with full marks")]
    for name, each in by_question.items():
        question = next(iter(each.values())).question
        parts += [f"<h2>{escape(name)}</h2>", _prose(question.prompt)]
        parts.append(_slips(each, right[name]) if name in right else _to_mark(each, name, given))
    return web_page(f"{title}: the class", _CSS, parts)


def _slips(outcomes: Mapping[str, Outcome], right: int) -> str:
    """Messages that differ only in their numbers are one slip."""
    kinds, n = defaultdict(list), len(outcomes)
    for outcome in outcomes.values():
        if outcome.fault:
            kinds[re.sub(r"-?\d[\d.,]*", "", outcome.fault)].append(outcome.fault)
    commonest = sorted(kinds.values(), key=len, reverse=True)[:6]
    said = f"<p>{right} of {n} were right ({right / n:.0%}).</p>"
    if not commonest:
        return said
    counts = {"For example: " * (len(set(s)) > 1) + s[0]: len(s) for s in commonest}
    rows = "".join(f"<tr><th>{k} of {n}<td>{escape(text)}" for text, k in counts.items())
    return said + _bars(counts, n, "Students") + f"<table>{rows}</table>"


def _to_mark(outcomes: Mapping[str, Outcome], name: str, given: Marks) -> str:
    question = next(iter(outcomes.values())).question
    rows = "".join(
        f"<tr><th>{escape(student)}<td>{as_mark(given[f'{student}/{name}'])}"
        f'<td class="theirs">{escape(outcome.given)}'
        for student, outcome in outcomes.items()
    )
    heading = f"<tr><th>ID<th>Mark, of {question.points:g}<th>Answer"
    how = "<p>Type your marks in written.csv, and grade again.</p>"
    return f"{_prose(_right_answer(question))}{how}<table>{heading}{rows}</table>"


def _bars(counts: Mapping[str, int], n: int, name: str) -> str:
    with style.styled():
        (ax,) = (picture := new_figure(size=(7.4, 0.9 + 0.34 * len(counts)))).axes
        ax.bar_label(ax.barh(range(len(counts)), list(counts.values()), **style.BARS), padding=3)
        ax.set_yticks(range(len(counts)), [wording.shorten(text, 44) for text in counts])
        ax.set(xlim=(0, 1.08 * n), ylim=(len(counts) - 0.4, -0.6))
        ax.locator_params("x", integer=True)
        marks.name_axes(ax, f"{name}, of {n:,}", "")
    alt = "; ".join(f"{text}: {count}" for text, count in counts.items())
    return image_tag(*picture.bundle(), alt)


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, text: str, display: str = "inline") -> str:
        try:
            return convert(text, display=display)
        except Exception:  # a slip in a formula must not stop the marking
            return escape(f"${text}$")

    def block_math(self, text: str) -> str:
        return self.inline_math(text, "block")


def _message(markdown: str) -> str:
    return str(mistune.markdown(markdown))


def _prose(markdown: str) -> str:
    """What the instructor wrote, with its formulas as MathML, which needs no script."""
    return str(mistune.create_markdown(renderer=_Renderer(), plugins=["math"])(markdown))
